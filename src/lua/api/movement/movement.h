/* What the tick needs of tweens and keyframed movements. */
#ifndef SG_LUA_API_MOVEMENT_MOVEMENT_H
#define SG_LUA_API_MOVEMENT_MOVEMENT_H

#include "lua/runtime/call.h"

/* Deals with the events of sg_update_poses: finishes tickets, calls easing functions, writes
 * scripts' fields and reports failures. It runs scripts, and can raise. */
void sgl_answer_movement_events(const sgl_call *call);

#endif
