/* The stages of a tick that move entities. Each is an sgl_work whose context points to dt. */
#ifndef SG_LUA_API_MOVEMENT_MOVEMENT_H
#define SG_LUA_API_MOVEMENT_MOVEMENT_H

#include "lua/runtime/call.h"

void sgl_step_movers(const sgl_call *call, void *dt);
void sgl_step_late_movers(const sgl_call *call, void *dt);
void sgl_step_tweens(const sgl_call *call, void *dt);

#endif
