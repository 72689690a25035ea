/* How a kept key or value is recognised, for keep.c and give_back.c. */
#ifndef SG_LUA_PERSIST_SNAPSHOT_VALUES_H
#define SG_LUA_PERSIST_SNAPSHOT_VALUES_H

#include <math.h>

#include "lua/persist/snapshot/tables.h"

typedef struct value {
    uint64_t bits;
    sgl_kept_type type;
} value;

/* LuaJIT counts it as an integer. */
static inline bool is_negative_zero(lua_State *L, int index) {
    return SGL_LUAJIT && lua_tonumber(L, index) == 0 && signbit(lua_tonumber(L, index));
}

static inline value value_at(lua_State *L, int index, int type) {
    value found = {0, SGL_KEPT_OBJECT};
    if (type == LUA_TNUMBER && lua_isinteger(L, index) && !is_negative_zero(L, index))
        found = (value){(uint64_t)lua_tointeger(L, index), SGL_KEPT_INTEGER};
    else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        memcpy(&found.bits, &number, sizeof number);
        found.type = SGL_KEPT_FLOAT;
    } else if (type == LUA_TBOOLEAN)
        found = (value){(uint64_t)lua_toboolean(L, index), SGL_KEPT_BOOLEAN};
    else if (type == LUA_TSTRING)
        found.bits = (uintptr_t)lua_tostring(L, index);
    else if (type != LUA_TLIGHTUSERDATA) /* which could have an object's address */
        found.bits = (uintptr_t)lua_topointer(L, index);
    else
        found.bits = ~(uint64_t)(uintptr_t)lua_touserdata(L, index);
    return found;
}

static inline bool is_same(value now, uint64_t bits, uint8_t type) {
    return now.bits == bits && now.type == (type > SGL_KEPT_OBJECT ? SGL_KEPT_OBJECT : type);
}

/* A field's key is held at this place, and its value at the next. */
static inline lua_Integer place_of(uint32_t field) {
    return 2 * (lua_Integer)field + 1;
}

#endif
