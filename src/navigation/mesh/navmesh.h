/* A navigation's mesh: a grid of tiles over its level, each built when a query first needs it.
 *
 * A change in the level only drops the tiles around it. A tile's contents depend on the shapes over
 * it alone, and the grid on the level's present bounds alone. A query calls sg_need_tile before it
 * looks into a tile, and sg_need_neighbours before it leaves a polygon. So it sees what it would
 * see if every tile had just been built, whatever was queried before.
 *
 * Detour works in float32, so positions in the mesh are in cells from the grid's corner. */
#ifndef SG_NAVIGATION_MESH_NAVMESH_H
#define SG_NAVIGATION_MESH_NAVMESH_H

#include "navigation/mesh/level.h"
#include "navigation/mesh/settings.h"
#include "navigation/recast/recast.h"

/* A level that needs more tiles than SG_MAX_TILES gets larger ones. The rest are in cells. */
enum {
    SG_MAX_TILES = 4096,
    SG_MIN_TILE_SIDE = 32,
    SG_MAX_TILE_SIDE = 128,
    SG_SQUARE_LEVEL_LENGTH = 8000, /* fits in those, however it lies on the grid */
    SG_MAX_LEVEL_LENGTH = 32768,
    SG_MAX_LEVEL_HEIGHT = 8000
};

typedef struct sg_polygon {
    float min[3], max[3];
    float area; /* as seen from above */
    uint8_t borders;
    uint32_t node; /* its newest node in a search, if `search` is the mesh's */
    uint64_t search;
} sg_polygon;

typedef struct sg_tile {
    sg_tile_data data;
    sg_polygon *polygons;
    double base; /* the height of its own zero, in cells from the world's */
    double area;
    bool built;
} sg_tile;

typedef struct sg_grid {
    sg_vec3 corner; /* in whole cells from the world's zero */
    int side, columns, rows;
} sg_grid;

/* A point of the ground. */
typedef struct sg_spot {
    float at[3];
    uint32_t polygon;
} sg_spot;

/* An array that grows, and is kept between queries so that they allocate nothing. */
typedef struct sg_scratch {
    void *items;
    size_t size;
} sg_scratch;

typedef enum sg_scratch_kind {
    SG_SCRATCH_SHAPES,
    SG_SCRATCH_NODES,
    SG_SCRATCH_OPEN,
    SG_SCRATCH_POLYGONS,
    SG_SCRATCH_STRING,
    SG_SCRATCH_SPOTS,
    SG_SCRATCH_CORNERS,
    SG_SCRATCH_KINDS
} sg_scratch_kind;

typedef struct sg_navmesh {
    sg_world *world;
    const sg_recast *recast;
    sg_navigation settings;
    double cell;
    sg_level level;

    sg_grid grid;
    bool grid_is_stale;
    int polygon_bits;
    sg_detour *detour; /* NULL, like `tiles`, while the grid is empty */
    sg_tile *tiles;    /* row by row */
    uint32_t unbuilt;
    uint64_t builds; /* of tiles, in all */

    uint64_t search;
    sg_scratch scratch[SG_SCRATCH_KINDS];
    struct sg_navmesh *next;
} sg_navmesh;

/* The mesh of an entity's navigation, in step with the world. It builds no tile. */
sg_status sg_get_navmesh(sg_world *world, sg_entity entity, sg_navmesh **found);

/* Frees the mesh of that slot's navigation, if it has one. */
void sg_drop_navmesh(sg_world *world, sg_slot slot);

/* A hash of all that the mesh depends on. */
uint64_t sg_navmesh_hash(const sg_navmesh *mesh);

/* Room for `size` bytes, with the contents kept; NULL if there is no memory. */
void *sg_grow_scratch(sg_navmesh *mesh, sg_scratch_kind kind, size_t size);

static inline void *sg_reserve_scratch(sg_navmesh *mesh, sg_scratch_kind kind, size_t size) {
    return size < mesh->scratch[kind].size ? mesh->scratch[kind].items
                                           : sg_grow_scratch(mesh, kind, size);
}

static inline sg_vec3 sg_to_cells(const sg_navmesh *mesh, sg_vec3 point) {
    return sg_vec3_sub(sg_vec3_shrink(point, mesh->cell), mesh->grid.corner);
}

static inline sg_vec3 sg_from_cells(const sg_navmesh *mesh, const float at[3]) {
    return sg_vec3_scale(sg_vec3_add((sg_vec3){at[0], at[1], at[2]}, mesh->grid.corner),
                         mesh->cell);
}

static inline uint32_t sg_tile_count(const sg_navmesh *mesh) {
    return (uint32_t)(mesh->grid.columns * mesh->grid.rows);
}

static inline uint32_t sg_first_polygon(const sg_navmesh *mesh, uint32_t tile) {
    return SG_FIRST_POLYGON + (tile << mesh->polygon_bits);
}

static inline uint32_t sg_tile_of(const sg_navmesh *mesh, uint32_t polygon) {
    return (polygon - SG_FIRST_POLYGON) >> mesh->polygon_bits;
}

static inline sg_polygon *sg_polygon_at(const sg_navmesh *mesh, uint32_t polygon) {
    return &mesh->tiles[sg_tile_of(mesh, polygon)]
                .polygons[polygon & ((1U << mesh->polygon_bits) - 1)];
}

#endif
