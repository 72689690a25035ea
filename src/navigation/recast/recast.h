/* Recast and Detour, as one table of C functions.
 *
 * Every length here is in cells. A tile is built around its own corner and then placed at whole
 * numbers, so its vertices are exact in float32 wherever it goes. */
#ifndef SG_NAVIGATION_RECAST_RECAST_H
#define SG_NAVIGATION_RECAST_RECAST_H

#include "scenegraph.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "core/store/memory.h"

/* Recast's bounds on a tile's height and on a walker's, in voxels. */
enum { SG_MAX_TILE_VOXELS = 8190, SG_MAX_WALKER_VOXELS = 254 };

/* A polygon's id is SG_FIRST_POLYGON + (its tile's index << polygon_bits) + its place in the tile.
 * So an id does not depend on the order in which tiles were added, and 0 is no polygon. */
enum { SG_POLYGON_ID_BITS = 22, SG_FIRST_POLYGON = 1 << SG_POLYGON_ID_BITS };
enum { SG_POLYGON_CORNERS = 6, SG_POLYGON_PORTALS = 4 * SG_POLYGON_CORNERS };

typedef struct sg_voxel_settings {
    int side, border; /* of the tile, and of the margin around it that erosion needs */
    int radius;
    float voxel_height;
    int height, step; /* in voxels */
} sg_voxel_settings;

/* A tile's solid volume, while it is being built. */
typedef struct sg_voxels sg_voxels;

/* Detour's tile, in memory from an sg_allocator. A tile without ground has no bytes. */
typedef struct sg_tile_data {
    unsigned char *bytes;
    uint32_t size, polygon_count;
} sg_tile_data;

/* A dtNavMesh and its query object. */
typedef struct sg_detour sg_detour;

/* The stretch of an edge through which a polygon meets another, as x and z. */
typedef struct sg_portal {
    uint32_t polygon;
    float a[2], b[2];
} sg_portal;

/* The tile borders that a polygon touches. */
enum { SG_BORDER_MAX_X = 1, SG_BORDER_MAX_Z = 2, SG_BORDER_MIN_X = 4, SG_BORDER_MIN_Z = 8 };

typedef struct sg_outline {
    float corners[SG_POLYGON_CORNERS][3];
    float low, high; /* of its surface, which may bulge between the corners */
    int count;
    unsigned borders;
} sg_outline;

/* In place of a surface's `rise`, which is the height that it gains over one cell. */
#define SG_TOO_STEEP (-1.0f)

typedef struct sg_recast {
    /* NULL if there is no memory. A later lack of it is reported by finish_tile. */
    sg_voxels *(*open_voxels)(const sg_voxel_settings *settings);
    /* All meshes come before any solid, and end_shape follows them together. */
    void (*add_triangle)(sg_voxels *voxels, const float corners[9], float rise, bool solid);
    /* For a solid, which is convex, it fills the space between the triangles. */
    void (*end_shape)(sg_voxels *voxels, bool solid);
    /* Adds a solid box along the axes. */
    void (*add_block)(sg_voxels *voxels, const float min[3], const float max[3], float rise);
    /* Frees the voxels too. SG_ERROR_TOO_LARGE if Recast cannot number the tile's parts. */
    sg_status (*finish_tile)(sg_voxels *voxels, sg_allocator *allocator, sg_tile_data *tile);
    /* What those would give for level ground at that height and nothing else, at once. */
    sg_status (*make_flat_tile)(const sg_voxel_settings *settings, float height,
                                sg_allocator *allocator, sg_tile_data *tile);

    /* NULL if there is no memory. Tiles stay their caller's to free. */
    sg_detour *(*open_mesh)(int side, int polygon_bits);
    void (*close_mesh)(sg_detour *mesh);
    /* `first` is the id of its first polygon, and `base` the height of its own zero. */
    void (*add_tile)(sg_detour *mesh, const sg_tile_data *tile, uint32_t first, int column, int row,
                     float base);
    void (*remove_tile)(sg_detour *mesh, uint32_t first);

    void (*get_outline)(const sg_detour *mesh, uint32_t polygon, sg_outline *outline);
    /* Returns their number. They are in the order of the edges. */
    int (*get_portals)(const sg_detour *mesh, uint32_t polygon, sg_portal *portals);
    /* The polygon's point that is nearest as seen from above. */
    void (*get_closest)(const sg_detour *mesh, uint32_t polygon, const float point[3],
                        float closest[3]);
    /* The shortest line through a corridor of polygons: its corners, and the polygon that it enters
     * at each. Both arrays have room for `length` + 2. Returns the number of corners. */
    int (*pull_string)(const sg_detour *mesh, const float from[3], const float to[3],
                       const uint32_t *corridor, int length, float *corners, uint32_t *polygons);
} sg_recast;

extern const sg_recast scenegraph_recast;

#ifdef __cplusplus
}
#endif

#endif
