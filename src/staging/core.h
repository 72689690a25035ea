/* Moving and aiming. Points and directions are in world space unless a space is given. Rotations
 * and directions are normalised. An amount or a rate may not be negative. A call that needs the
 * world gives SG_ERROR_ZERO_SCALE under an origin that has no inverse. */

typedef enum sg_space {
    SG_SPACE_OBJECT,   /* the entity's own axes as drawn, in world units */
    SG_SPACE_INERTIAL, /* its origin's axes and units */
    SG_SPACE_WORLD
} sg_space;

SG_API sg_status sg_translate(sg_world *world, sg_entity entity, sg_space space, sg_vec3 offset);
SG_API sg_status sg_rotate(sg_world *world, sg_entity entity, sg_space space, sg_quat rotation);
SG_API sg_status sg_move_forward(sg_world *world, sg_entity entity, double distance);

/* Never overshoots. `remaining`, which may be NULL, gets the distance still to go. */
SG_API sg_status sg_move_towards(sg_world *world, sg_entity entity, sg_vec3 target,
                                 double max_distance, double *remaining);

/* Carries the entity round `pivot`, and turns it as it goes. */
SG_API sg_status sg_rotate_around(sg_world *world, sg_entity entity, sg_vec3 pivot,
                                  sg_quat rotation);

/* These leave exp(-rate * dt) of the way to a global position or rotation. */
SG_API sg_status sg_damp(sg_world *world, sg_entity entity, sg_vec3 target, double rate, double dt);
SG_API sg_status sg_damp_rotation(sg_world *world, sg_entity entity, sg_quat target, double rate,
                                  double dt);

/* An `up` of NULL means +Y. Looking along it keeps the heading. */
SG_API sg_status sg_look_at(sg_world *world, sg_entity entity, sg_vec3 target, const sg_vec3 *up);

/* What a turret turns on. Its angles are measured from where the entity faces when it has no
 * rotation, and a range of a whole turn or more is no limit. */
typedef struct sg_ring {
    sg_vec3 axis; /* in inertial space */
    double min, max;
} sg_ring;

/* Turns by the shortest arc, or on `ring` if that is not NULL. `remaining`, which may be NULL, gets
 * the angle still to turn, including any that the ring's limits forbid. */
SG_API sg_status sg_turn_towards(sg_world *world, sg_entity entity, sg_vec3 target,
                                 double max_angle, const sg_ring *ring, double *remaining);

typedef enum sg_side { SG_SIDE_FORWARD, SG_SIDE_RIGHT, SG_SIDE_UP } sg_side;

/* That side of the entity, by its facing, as a unit world direction. */
SG_API sg_status sg_get_side(sg_world *world, sg_entity entity, sg_side side, sg_vec3 *direction);

typedef enum sg_quantity {
    SG_POINT,
    SG_VECTOR,   /* takes no translation */
    SG_DIRECTION /* a vector that keeps its length */
} sg_quantity;

/* These convert `value` in place, by the entity's world matrix or its inverse. */
SG_API sg_status sg_to_world(sg_world *world, sg_entity entity, sg_quantity quantity,
                             sg_vec3 *value);
SG_API sg_status sg_from_world(sg_world *world, sg_entity entity, sg_quantity quantity,
                               sg_vec3 *value);
