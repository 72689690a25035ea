/* Results in an array that the caller may pass, so that a steady frame makes no garbage. */
#ifndef SG_LUA_SUPPORT_OUTPUT_H
#define SG_LUA_SUPPORT_OUTPUT_H

#include "lua/support/arguments.h"

/* Leaves the caller's array at `index`, or a new one with room for `size` items. */
static inline void sgl_prepare_output(lua_State *L, int index, const char *name, int size) {
    if (lua_gettop(L) < index)
        lua_settop(L, index);
    if (lua_isnil(L, index)) {
        lua_createtable(L, size, 0);
        lua_replace(L, index);
    }
    sgl_check_table(L, index, name);
}

/* Empties what an earlier use left after the first `length` items, pushes the array, and returns
 * 1. */
static inline int sgl_finish_output(lua_State *L, int index, lua_Integer length) {
    while (lua_rawgeti(L, index, ++length) != LUA_TNIL) {
        lua_pushnil(L);
        lua_rawseti(L, index, length);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    lua_pushvalue(L, index);
    return 1;
}

#endif
