/* A* over the polygons, which builds tiles as it reaches them.
 *
 * Detour's own search cannot do that. It also gives up after 65,535 nodes, and measures through the
 * middles of edges, which bends paths across open ground that is cut into tiles. */
#ifndef SG_NAVIGATION_PATHS_SEARCH_H
#define SG_NAVIGATION_PATHS_SEARCH_H

#include "navigation/mesh/tiles.h"

/* Marks each polygon that it reaches with the mesh's `search`, and with its parent. If it does not
 * reach `to`, it has marked all that can be reached. */
sg_status sg_search_polygons(sg_navmesh *mesh, const sg_spot *from, const sg_spot *to);

static inline bool sg_was_reached(const sg_navmesh *mesh, uint32_t polygon) {
    return sg_polygon_at(mesh, polygon)->search == mesh->search;
}

#endif
