/* A moving convex shape against all the pieces of one body. */
#ifndef SG_SPACE_COLLIDERS_BODY_SWEEP_H
#define SG_SPACE_COLLIDERS_BODY_SWEEP_H

#include "space/colliders/body.h"

/* As sg_body_sphere_cast, for a box, a sphere or a capsule that is placed relative to the same
 * point as the body. It sets the hit's distance, normal and depth. The direction is at unit length,
 * or zero to ask for the deepest overlap. */
bool sg_body_shape_cast(const sg_body *body, const sg_convex *shape, sg_vec3 direction,
                        double limit, sg_hit *hit);

/* A box around the shape and all that counts as touching it. */
sg_extent sg_touching_extent(const sg_convex *shape);

#endif
