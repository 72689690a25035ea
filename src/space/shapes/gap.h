/* The gap between two convex shapes, and casts of one against the other.
 *
 * `moving` is a capsule, a sphere or a box, and is taken as shifted by `offset`. Normals are at
 * unit length, and point from `still` towards `moving`. */
#ifndef SG_SPACE_SHAPES_GAP_H
#define SG_SPACE_SHAPES_GAP_H

#include "space/shapes/shape.h"

/* A direction this close to a surface, as a sine, runs along it. */
#define SG_ALONG 1e-9

/* The distance between the shapes, or if they overlap, minus the shortest move that parts them.
 * Between a box and a box or triangle that are apart, it may be less than the distance.
 *
 * The gap is a convex function of `offset`, and the normal is its gradient. So after any further
 * move, the gap is at least what it was plus the part of that move along the normal. */
sg_contact sg_convex_gap(const sg_convex *moving, sg_vec3 offset, const sg_convex *still);

/* The gap between the shapes' projections on a unit axis. If it is negative, moving that far along
 * the axis separates them. */
double sg_convex_gap_along(const sg_convex *moving, sg_vec3 offset, const sg_convex *still,
                           sg_vec3 axis);

/* Finds where the gap first falls to `target` along a unit direction, if it does by `limit`.
 * `start` is what sg_convex_gap gives at `offset`. */
bool sg_convex_cast(const sg_convex *moving, sg_vec3 offset, const sg_convex *still,
                    sg_contact start, double target, sg_vec3 direction, double limit,
                    sg_contact *hit);

#endif
