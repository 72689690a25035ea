/* The origin objects that a world keeps for its entities. */
#ifndef SG_LUA_API_ENTITY_ORIGIN_H
#define SG_LUA_API_ENTITY_ORIGIN_H

#include <stdbool.h>

#include "lua/support/compat.h"

/* Gives a fresh copy's entities the Lua origins of the original's. On failure it leaves an error
 * on the stack. */
bool sgl_copy_origins(lua_State *L, int original, int copy);

#endif
