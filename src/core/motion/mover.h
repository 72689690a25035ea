/* Keyframed movers.
 *
 * A run leads from the local transform that the entity has at its first step through each key in
 * turn. A loop repeats that run, and a pingpong retraces it. An entity has a record from when a run
 * is started until it is stopped; the keys are shared with clones. */
#ifndef SG_CORE_MOTION_MOVER_H
#define SG_CORE_MOTION_MOVER_H

#include "core/motion/blend.h"

typedef enum sg_mover_mode { SG_MOVER_ONESHOT, SG_MOVER_LOOP, SG_MOVER_PINGPONG } sg_mover_mode;

typedef struct sg_mover_key {
    double end; /* the time within a run at which it is reached */
    sg_easing easing;
    sg_slerp_arc arc; /* from the key before */
    sg_transform pose;
} sg_mover_key;

typedef struct sg_mover {
    sg_block *keys; /* one or more */
    double time;    /* within a lap */
    uint8_t mode, request;
    bool playing;
    bool late;     /* it is stepped after clips, and not before */
    bool started;  /* `start` and `first_arc` are set */
    bool finished; /* a oneshot has reached its last key */
    sg_slerp_arc first_arc;
    sg_transform start;
} sg_mover;

extern const sg_pool_type sg_mover_pool;

/* Gives the entity a paused mover at the start of a run, in place of any it had. Of each key it
 * reads `end`, `easing` and `pose`. */
sg_status sg_set_mover(sg_world *world, sg_entity entity, const sg_mover_key *keys, uint32_t count);

/* NULL if it has none. A caller may set `mode`, `playing`, `late`, `time` and `finished`. */
sg_mover *sg_mover_of(const sg_world *world, sg_entity entity);
void sg_start_mover_at(sg_mover *mover, const sg_transform *start);

/* Moves on the late movers, or the others, that play and simulate. Returns whether any has a
 * request. */
bool sg_step_movers(sg_world *world, double dt, bool late);

/* Takes the next request, if there is one. */
bool sg_take_mover_request(sg_world *world, sg_pose_request *request);

/* Answers SG_REQUEST_EASING. It does nothing if the mover has stopped playing or simulating. */
sg_status sg_ease_mover(sg_world *world, const sg_pose_request *request, double eased);

#endif
