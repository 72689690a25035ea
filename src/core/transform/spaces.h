/* Reading an entity's axes, and converting between its space and the world. */
#ifndef SG_CORE_SPACES_H
#define SG_CORE_SPACES_H

#include "core/motion/motion.h"

/* The space's X, Y and Z as unit world directions. One that a zero scale has flattened reads as
 * the rotation alone would have it. */
sg_status sg_get_axes(sg_world *world, sg_entity entity, sg_space space, sg_vec3 axes[3]);

typedef enum sg_side { SG_SIDE_FORWARD, SG_SIDE_RIGHT, SG_SIDE_UP } sg_side;

/* One of the object axes, signed by the entity's facing. */
sg_status sg_get_side(sg_world *world, sg_entity entity, sg_side side, sg_vec3 *direction);

sg_status sg_get_distance(sg_world *world, sg_entity entity, sg_vec3 target, double *distance);

typedef enum sg_quantity {
    SG_POINT,
    SG_VECTOR,   /* takes no translation */
    SG_DIRECTION /* a vector that keeps its length */
} sg_quantity;

/* These convert `value` in place, by the world matrix or its inverse. */
sg_status sg_to_world(sg_world *world, sg_entity entity, sg_quantity quantity, sg_vec3 *value);
sg_status sg_from_world(sg_world *world, sg_entity entity, sg_quantity quantity, sg_vec3 *value);

/* The local transform that would keep `entity` where it is, were `other` its origin. */
sg_status sg_get_relative(sg_world *world, sg_entity entity, sg_entity other,
                          sg_transform *relative);

#endif
