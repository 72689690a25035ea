/* The shim over Recast and Detour. Their allocator is process-wide and may be the host's too, so it
 * is left alone: only finished tiles are copied into the world's memory. */
#include "navigation/recast/recast.h"

#include "navigation/recast/navmesh.hpp"
#include "navigation/recast/polygons.hpp"
#include "navigation/recast/voxels.hpp"

const sg_recast scenegraph_recast = {
    open_voxels, add_triangle, end_shape,   add_block,   finish_tile, make_flat_tile, open_mesh,
    close_mesh,  add_tile,     remove_tile, get_outline, get_portals, get_closest,    pull_string};
