/* Finding the point of the ground that is nearest to another. */
#ifndef SG_NAVIGATION_PATHS_SPOTS_H
#define SG_NAVIGATION_PATHS_SPOTS_H

#include "navigation/mesh/tiles.h"

typedef enum sg_spot_rule {
    SG_SPOT_NEAREST,
    /* For a point that stands for a walker or its goal, which is often above the ground. The drop
     * to ground that is below it counts half, so a ledge beside it does not win. */
    SG_SPOT_UNDERFOOT,
    /* As SG_SPOT_UNDERFOOT, among the polygons that the last search reached. */
    SG_SPOT_SEARCHED
} sg_spot_rule;

/* Leaves the spot's polygon 0 if there is no ground within `max_distance`. */
sg_status sg_find_spot(sg_navmesh *mesh, sg_vec3 point, double max_distance, sg_spot_rule rule,
                       sg_spot *spot);

/* The spot in the world. One straight above or below `point` keeps that point's exact x and z. */
sg_vec3 sg_spot_near(const sg_navmesh *mesh, const sg_spot *spot, sg_vec3 point);

#endif
