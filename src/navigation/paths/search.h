/* A* over the polygons, which builds tiles as it reaches them.
 *
 * Detour's own search cannot do that. It also gives up after 65,535 nodes, and measures through the
 * middles of edges, which bends paths across open ground that is cut into tiles. */
#ifndef SG_NAVIGATION_PATHS_SEARCH_H
#define SG_NAVIGATION_PATHS_SEARCH_H

#include "navigation/mesh/tiles.h"

/* One way into a polygon. The nodes are in the mesh's SG_SCRATCH_NODES, and the first is the start.
 */
typedef struct sg_search_node {
    uint32_t polygon, parent, sibling; /* `sibling` is an older node of the polygon, or 0 */
    bool closed;
    float entry[2], cost, estimate;
} sg_search_node;

static inline sg_search_node *sg_search_nodes(const sg_navmesh *mesh) {
    return mesh->scratch[SG_SCRATCH_NODES].items;
}

/* Marks each polygon that it reaches with the mesh's `search`. If it reaches `to`, that polygon's
 * `node` is the end of the way. If not, it has marked all that can be reached. */
sg_status sg_search_polygons(sg_navmesh *mesh, const sg_spot *from, const sg_spot *to);

static inline bool sg_was_reached(const sg_navmesh *mesh, uint32_t polygon) {
    return sg_polygon_at(mesh, polygon)->search == mesh->search;
}

#endif
