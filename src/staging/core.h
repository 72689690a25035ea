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

/* The fixed step. A frame asks sg_advance how many steps are due, runs each between sg_begin_tick
 * and sg_end_tick, and draws with the alpha. These calls run no scripts: for a world that has
 * components, call its Advance or Tick in Lua, which make them. */

enum { SG_MAX_STEPS = 8 };

/* In seconds, and above zero; a sixtieth at first. */
SG_API sg_status sg_set_fixed_step(sg_world *world, double seconds);
SG_API double sg_get_fixed_step(const sg_world *world);

/* Adds real time, and gives the steps that fit, dropping any after SG_MAX_STEPS. `alpha`, which may
 * be NULL, gets the fraction of a step that is left over for the next call. */
SG_API sg_status sg_advance(sg_world *world, double seconds, unsigned *steps, double *alpha);

/* Adds `dt` to the world's time, which is the sum of its ticks and does not drift. */
SG_API sg_status sg_begin_tick(sg_world *world, double dt);
SG_API double sg_get_time(const sg_world *world);

/* Groups: ordered sets of entities that do one job to all of them. A member keeps its place until
 * the group is compacted. A group may outlive its world, and then counts as closed. */

typedef struct sg_group sg_group;

SG_API sg_status sg_group_create(sg_world *world, sg_group **group);

/* NULL is allowed. */
SG_API void sg_group_free(sg_group *group);

/* `changed`, which may be NULL, gets false if it already was, or was not, a member. */
SG_API sg_status sg_group_add(sg_group *group, sg_entity entity, bool *changed);
SG_API sg_status sg_group_remove(sg_group *group, sg_entity entity, bool *changed);
SG_API bool sg_group_contains(const sg_group *group, sg_entity entity);

/* Places count from 0. One whose member was removed or destroyed holds SG_NO_ENTITY. */
SG_API size_t sg_group_places(const sg_group *group);
SG_API sg_entity sg_group_at(const sg_group *group, size_t place);

/* Closes up the empty places. */
SG_API sg_status sg_group_compact(sg_group *group);

/* These act on each enabled member in order, passing over those under a zero scale. If one fails,
 * the others are put back. */
SG_API sg_status sg_group_translate(sg_group *group, sg_space space, sg_vec3 offset);
SG_API sg_status sg_group_rotate(sg_group *group, sg_space space, sg_quat rotation);
SG_API sg_status sg_group_move_forward(sg_group *group, double distance);
SG_API sg_status sg_group_move_towards(sg_group *group, sg_vec3 target, double max_distance);
SG_API sg_status sg_group_look_at(sg_group *group, sg_vec3 target, const sg_vec3 *up);

/* `count` must be the number of places. The setter passes over empty places and disabled members,
 * and the getter gives zeros for an empty place. */
SG_API sg_status sg_group_set_local_positions(sg_group *group, const sg_vec3 *positions,
                                              size_t count);
SG_API sg_status sg_group_get_global_positions(const sg_group *group, sg_vec3 *positions,
                                               size_t count);

/* Watchers keep a physics engine, a renderer or a network in step with the scene, at the cost of
 * what changed. A watcher may outlive its world, and then counts as closed. */

typedef struct sg_watcher sg_watcher;

/* Apply `left` first, then `entered`, then `moved`: after a script rewinds the world, one id can
 * both leave and enter. The arrays are good until the watcher's next call. */
typedef struct sg_changes {
    const sg_entity *moved; /* in the scene, and entered or perhaps at a new global transform */
    const sg_entity *entered, *left;
    size_t moved_count, entered_count, left_count;
} sg_changes;

/* It starts from the scene as it is, so its first poll gives what has changed since. */
SG_API sg_status sg_watcher_create(sg_world *world, sg_watcher **watcher);

/* NULL is allowed. */
SG_API void sg_watcher_free(sg_watcher *watcher);

/* Runs sg_update, and gives the net changes since the last poll that succeeded. */
SG_API sg_status sg_watcher_poll(sg_watcher *watcher, sg_changes *changes);
