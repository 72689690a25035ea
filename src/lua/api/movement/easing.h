/* Easings as scripts give them: a name, or a function. */
#ifndef SG_LUA_API_MOVEMENT_EASING_H
#define SG_LUA_API_MOVEMENT_EASING_H

#include "embed/simulation.h"
#include "lua/support/compat.h"

/* Nil is linear, and a function is SG_EASING_SCRIPT. */
sg_easing sgl_check_easing(lua_State *L, int index, const char *name);

/* Calls the function at `index`, and checks its result. */
double sgl_call_easing(lua_State *L, int index, double t);

void sgl_open_easing(lua_State *L);

#endif
