/* Colliders that move so far in one tick that they could pass through a character.
 *
 * A character gets out of a slow collider by the shortest way, which is the way that it is pushed.
 * A fast one may end up beyond it. So in a world with characters each collider has a record of its
 * last pose, and a long move is swept. An entity loses that record when it is enabled, disabled or
 * marked as teleported. */
#ifndef SG_CHARACTER_PUSHERS_H
#define SG_CHARACTER_PUSHERS_H

#include "core/store/world.h"

extern const sg_pool_type sg_last_pose_pool;

/* Pushes the characters ahead of such colliders, and records the poses of all that have moved.
 * Call it once the characters have been carried by their ground, and before they walk. */
sg_status sg_sweep_pushers(sg_world *world, double dt);

#endif
