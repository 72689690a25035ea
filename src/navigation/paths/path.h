/* The way between two points, as corners. */
#ifndef SG_NAVIGATION_PATHS_PATH_H
#define SG_NAVIGATION_PATHS_PATH_H

#include "navigation/mesh/navmesh.h"

/* sg_find_path, on a mesh that is in step with its world. */
sg_status sg_find_path_on(sg_navmesh *mesh, sg_vec3 from, sg_vec3 to, sg_path *path);

#endif
