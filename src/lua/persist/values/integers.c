#include "lua/persist/values/integers.h"

#include <math.h>
#include <string.h>

#define LAST_EXACT (INT64_C(1) << 53)

/* The registry's key of a table from a rounded number to its integer's bytes, or to false. */
static const char rounded_key = 0;

/* Pushes what the table has for the value, or nil. */
static int push_source(lua_State *L, int index) {
    if (!SGL_LUAJIT || lua_type(L, index) != LUA_TNUMBER ||
        fabs(lua_tonumber(L, index)) < LAST_EXACT) {
        lua_pushnil(L);
        return LUA_TNIL;
    }
    lua_Number number = lua_tonumber(L, index);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &rounded_key) == LUA_TNIL)
        return LUA_TNIL;
    lua_pushnumber(L, number);
    lua_rawget(L, -2);
    lua_remove(L, -2);
    return lua_type(L, -1);
}

void sgl_push_file_integer(lua_State *L, int64_t integer) {
    if (!SGL_LUAJIT || (integer > -LAST_EXACT && integer < LAST_EXACT)) {
        lua_pushinteger(L, (lua_Integer)integer);
        return;
    }
    lua_pushnumber(L, (lua_Number)integer);
    int number = lua_gettop(L), earlier = number + 1, table = number + 2;
    push_source(L, number);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &rounded_key) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -1, table);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &rounded_key);
    }
    lua_pushvalue(L, number);
    lua_pushlstring(L, (const char *)&integer, sizeof integer);
    if (!lua_isnil(L, earlier) && !lua_rawequal(L, earlier, -1)) {
        lua_pop(L, 1);
        lua_pushboolean(L, false);
    }
    lua_rawset(L, table);
    lua_settop(L, number);
}

bool sgl_to_file_integer(lua_State *L, int index, int64_t *integer) {
    bool was_rounded = push_source(L, index) == LUA_TSTRING;
    if (was_rounded)
        memcpy(integer, lua_tostring(L, -1), sizeof *integer);
    lua_pop(L, 1);
    if (was_rounded || !lua_isinteger(L, index))
        return was_rounded;
    *integer = lua_tointeger(L, index);
    return true;
}

bool sgl_is_ambiguous_integer(lua_State *L, int index) {
    bool is_ambiguous = push_source(L, index) == LUA_TBOOLEAN;
    lua_pop(L, 1);
    return is_ambiguous;
}
