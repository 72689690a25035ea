/* What the binding reads of an entity's space, beyond scenegraph.h. */
#ifndef SG_CORE_TRANSFORM_SPACES_H
#define SG_CORE_TRANSFORM_SPACES_H

#include "scenegraph.h"

/* The space's X, Y and Z as unit world directions. One that a zero scale has flattened reads as
 * the rotation alone would have it. */
sg_status sg_get_axes(sg_world *world, sg_entity entity, sg_space space, sg_vec3 axes[3]);

sg_status sg_get_distance(sg_world *world, sg_entity entity, sg_vec3 target, double *distance);

/* The local transform that would keep `entity` where it is, were `other` its origin. */
sg_status sg_get_relative(sg_world *world, sg_entity entity, sg_entity other,
                          sg_transform *relative);

#endif
