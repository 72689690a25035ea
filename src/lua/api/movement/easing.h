/* Easings as scripts give them: a name, or a function. */
#ifndef SG_LUA_API_MOVEMENT_EASING_H
#define SG_LUA_API_MOVEMENT_EASING_H

#include "core/motion/blend.h"
#include "lua/runtime/call.h"

/* Nil is linear, and a function is SG_EASING_CALLER. */
sg_easing sgl_check_easing(lua_State *L, int index, const char *name);

/* Calls the function at `index`, and checks its result. */
double sgl_call_easing(lua_State *L, int index, double t);

/* Reports a pose that was not finite, as an error of the component, or of none for 0. */
void sgl_report_overflow(const sgl_call *call, sg_entity entity, uint32_t component,
                         const char *what);

void sgl_open_easing(lua_State *L);
void sgl_open_movers(lua_State *L);

#endif
