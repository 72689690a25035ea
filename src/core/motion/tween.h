/* Tweens: taking parts of a local transform from their present values to given ones.
 *
 * No two tweens of an entity share a part, so one record holds them all, each at the place of its
 * lowest part. A tween is known by its entity and its serial. The record goes with its last tween.
 */
#ifndef SG_CORE_MOTION_TWEEN_H
#define SG_CORE_MOTION_TWEEN_H

#include "core/motion/blend.h"

extern const sg_pool_type sg_tween_pool;

/* Cancels each tween of the entity that shares one of `parts`. */
sg_status sg_start_tween(sg_world *world, sg_entity entity, const sg_transform *to, unsigned parts,
                         double seconds, sg_easing easing, uint64_t *serial);

bool sg_has_tween(const sg_world *world, sg_entity entity, uint64_t serial);

/* Leaves the entity where it is. It does nothing if the tween is over. */
sg_status sg_cancel_tween(sg_world *world, sg_entity entity, uint64_t serial);

/* Moves on the tweens of all that simulate, and returns whether any has a request. */
bool sg_step_tweens(sg_world *world, double dt);

/* Takes the next request, if there is one. That removes a tween that has ended or overflowed. */
bool sg_take_tween_request(sg_world *world, sg_pose_request *request);

/* Answers SG_REQUEST_EASING. It does nothing if the tween is over, or has stopped simulating. */
sg_status sg_ease_tween(sg_world *world, const sg_pose_request *request, double eased);

#endif
