/* Moving and turning an entity in a stated space.
 *
 * Points and directions are in world space unless a space is given, and arguments are finite. A
 * call that needs the world gives SG_ERROR_ZERO_SCALE under an origin that has no inverse. */
#ifndef SG_CORE_MOTION_H
#define SG_CORE_MOTION_H

#include "scenegraph.h"

typedef enum sg_space {
    SG_SPACE_OBJECT,   /* the entity's own axes as drawn, in world units */
    SG_SPACE_INERTIAL, /* its origin's axes and units */
    SG_SPACE_WORLD
} sg_space;

sg_status sg_translate(sg_world *world, sg_entity entity, sg_space space, sg_vec3 offset);
sg_status sg_rotate(sg_world *world, sg_entity entity, sg_space space, sg_quat rotation);
sg_status sg_move_forward(sg_world *world, sg_entity entity, double distance);

/* `remaining` may be NULL. */
sg_status sg_move_towards(sg_world *world, sg_entity entity, sg_vec3 target, double max_distance,
                          double *remaining);

/* Carries the entity round `pivot`, and turns it as it goes. */
sg_status sg_rotate_around(sg_world *world, sg_entity entity, sg_vec3 pivot, sg_quat rotation);

/* These leave exp(-rate * dt) of the way to a global position or rotation. */
sg_status sg_damp(sg_world *world, sg_entity entity, sg_vec3 target, double rate, double dt);
sg_status sg_damp_rotation(sg_world *world, sg_entity entity, sg_quat target, double rate,
                           double dt);

/* `up` is a world direction; NULL means +Y. Looking along it keeps the heading. */
sg_status sg_look_at(sg_world *world, sg_entity entity, sg_vec3 target, const sg_vec3 *up);

/* What a turret turns on. Its angles are measured from where the entity faces when it has no
 * rotation, and a range of a whole turn or more is no limit. */
typedef struct sg_ring {
    sg_vec3 axis; /* inertial, and of unit length */
    double min, max;
} sg_ring;

/* Turns by the shortest arc, or on `ring` if that is not NULL. `remaining` is the angle still to
 * turn, including any that the ring's limits forbid. */
sg_status sg_turn_towards(sg_world *world, sg_entity entity, sg_vec3 target, double max_angle,
                          const sg_ring *ring, double *remaining);

#endif
