/* Keyframed movements: the record of `keyframed_movement_component`.
 *
 * A run leads from the local transform that the entity has at its first step through each key in
 * turn. It writes only the parts that some key has, and a key that lacks one of those holds it
 * where the key before left it. */
#ifndef SG_MOVEMENT_KEYFRAMES_H
#define SG_MOVEMENT_KEYFRAMES_H

#include "movement/events.h"
#include "movement/movement.h"

typedef struct sg_key {
    double duration;
    sg_transform pose;
    uint8_t parts, easing;
    /* sg_link_keys works these out. `pose` then has the latest value of each part so far. */
    uint8_t parts_so_far; /* those of this key and of all before it */
    double end;           /* the time within a pass at which it is reached */
} sg_key;

typedef struct sg_keyframes_record {
    bool playing;
    bool started;  /* the run has been stepped, so `start` is set */
    bool finished; /* the run has reached its last key, and does not repeat */
    uint8_t mode;
    uint32_t key; /* the place in `route` of the key at which the present segment ends */
    sg_movement movement;
    sg_block *keys; /* those of the next run; NULL for none */
    /* The keys of the present run, or NULL if there is none. They differ from `keys` once the
     * component's class has been reloaded with others. */
    sg_block *route;
    sg_transform start;
} sg_keyframes_record;

extern const sg_pool_type sg_keyframes_pool;
extern const sg_record_type sg_key_items;

/* By sg_keyframe_mode, and then NULL. */
extern const char *const sg_keyframe_modes[];

/* Completes keys whose first four fields are set. SG_ERROR_NOT_FINITE if they take too long. */
sg_status sg_link_keys(sg_key *keys, uint32_t count);

/* Replaces the keys of an entity that has the record with a copy of linked ones. Any run goes on
 * with the keys that it started with. */
sg_status sg_replace_keys(sg_world *world, sg_entity entity, const sg_key *keys, uint32_t count);

/* Whether those are the record's keys. */
bool sg_has_keys(const sg_keyframes_record *keyframes, const sg_key *keys, uint32_t count);

/* NULL if the entity has none. */
const sg_keyframes_record *sg_keyframes_of(const sg_world *world, sg_entity entity);

/* How far a run has got, for a component that takes it from one entity to another. */
typedef struct sg_run_state {
    double time;
    bool playing, started, finished;
    sg_transform start;
} sg_run_state;

/* Returns whether the entity has a run. */
bool sg_get_run(const sg_world *world, sg_entity entity, sg_run_state *run);

/* Starts a run of the entity's keys at that point. SG_ERROR_NOT_FOUND if it has no keys. */
sg_status sg_set_run(sg_world *world, sg_entity entity, const sg_run_state *run);

/* Ends any run, and leaves the entity where it is. */
sg_status sg_end_run(sg_world *world, sg_entity entity);

/* Advances the runs that are playing. One for which there is no memory waits. */
sg_status sg_step_keyframes(sg_world *world, double dt, sg_movement_events *events);

/* The answer to SG_MOVEMENT_NEEDS_SCRIPT is in two steps, with the script's easing between them.
 * That may do anything, so both first check that the run is still waiting for it. */

/* Returns whether the run is waiting for an easing, and gives the index of the key and the fraction
 * of its duration that has passed. */
bool sg_keyframes_need_easing(const sg_world *world, sg_entity entity, uint32_t *key,
                              double *share);
sg_status sg_ease_keyframes(sg_world *world, sg_entity entity, double share);

#endif
