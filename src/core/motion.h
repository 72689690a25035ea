/* Moving an entity in a stated space. */
#ifndef SG_CORE_MOTION_H
#define SG_CORE_MOTION_H

#include "scenegraph.h"

typedef enum sg_space { SG_SPACE_OBJECT, SG_SPACE_INERTIAL, SG_SPACE_WORLD } sg_space;

sg_status sg_translate(sg_world *world, sg_entity entity, sg_space space, sg_vec3 offset);
sg_status sg_rotate(sg_world *world, sg_entity entity, sg_space space, sg_quat rotation);
sg_status sg_move_forward(sg_world *world, sg_entity entity, double distance);
sg_status sg_move_towards(sg_world *world, sg_entity entity, sg_vec3 target, double max_distance,
                          double *remaining);

/* `up` is a world direction; NULL means +Y. */
sg_status sg_look_at(sg_world *world, sg_entity entity, sg_vec3 target, const sg_vec3 *up);

#endif
