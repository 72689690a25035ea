/* The grid of a navigation mesh: building, dropping and placing its tiles. */
#ifndef SG_NAVIGATION_MESH_TILES_H
#define SG_NAVIGATION_MESH_TILES_H

#include "navigation/mesh/navmesh.h"

sg_status sg_need_tile(sg_navmesh *mesh, uint32_t index);
sg_status sg_need_all_tiles(sg_navmesh *mesh);

/* Builds the tiles across the borders that a polygon touches, which completes its portals. */
sg_status sg_need_neighbours(sg_navmesh *mesh, uint32_t polygon);

/* Gets the corners of a polygon of a tile that is built, in the world, and returns their number. */
int sg_polygon_corners(const sg_navmesh *mesh, uint32_t polygon,
                       sg_vec3 corners[SG_POLYGON_CORNERS]);

/* Drops the tiles that a box of the world can affect. An sg_level_change_fn for a mesh. */
void sg_drop_tiles_near(void *user, const sg_box *box);

/* Drops every tile, and the grid. */
void sg_drop_grid(sg_navmesh *mesh);

/* Fits the grid to the level's bounds, and keeps the tiles that are in both. */
sg_status sg_fit_grid(sg_navmesh *mesh);

/* Builds the data of the tile whose corner is that many cells from the world's zero, and sets its
 * `base`. This one is in voxels.c. */
sg_status sg_voxelize_tile(sg_navmesh *mesh, double x, double z, sg_tile *tile);

/* The cells by which walkers keep clear of edges. */
static inline int sg_radius_in_cells(const sg_navmesh *mesh) {
    return (int)fmax(ceil(mesh->settings.radius / mesh->cell - 1e-6), 1);
}

/* How many cells beyond its own a tile looks at. Recast's outermost ones are unreliable. */
static inline int sg_tile_border(const sg_navmesh *mesh) {
    return sg_radius_in_cells(mesh) + 2;
}

#endif
