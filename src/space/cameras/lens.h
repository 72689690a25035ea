/* A camera's position, axes and view volume, in float64. */
#ifndef SG_SPACE_LENS_H
#define SG_SPACE_LENS_H

#include "core/store/world.h"

typedef struct sg_lens {
    sg_vec3 eye, right, up, forward; /* square and at unit length, even if the entity is not */
    bool orthographic;
    double half_width, half_height; /* if not orthographic, at a depth of 1; either may be < 0 */
    double z_near, z_far;           /* `z_far` may be infinite */
} sg_lens;

/* The camera as it is now. */
sg_status sg_get_lens(sg_world *world, sg_entity camera, sg_lens *lens);

/* The camera where it is drawn, if it is displaced: see as_drawn.h. */
sg_status sg_get_culling_lens(sg_world *world, sg_entity camera, sg_lens *lens);

/* sg_get_view and sg_get_projection, before they are narrowed. */
sg_status sg_get_exact_view(sg_world *world, sg_entity camera, double view[16]);
sg_status sg_get_exact_projection(const sg_world *world, sg_entity camera, sg_depth_range range,
                                  double projection[16]);

#endif
