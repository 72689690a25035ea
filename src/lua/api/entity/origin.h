/* The origin objects that a world keeps for its entities. */
#ifndef SG_LUA_API_ENTITY_ORIGIN_H
#define SG_LUA_API_ENTITY_ORIGIN_H

#include <stdbool.h>

#include "lua/support/compat.h"

/* Gives a fresh copy's entities the Lua origins of the original's. On failure it leaves an error
 * on the stack. */
bool sgl_copy_origins(lua_State *L, int original, int copy);

/* Pushes an sg.entity_origin of the entity at `entity`. */
void sgl_push_entity_origin(lua_State *L, int entity, unsigned ignored_parts);

/* If the value at `index` is an sg.entity_origin, pushes its entity and returns true. */
bool sgl_unpack_entity_origin(lua_State *L, int index, unsigned *ignored_parts);

#endif
