/* How a kept key or value is recognised, and pushed again. */
#ifndef SG_LUA_PERSIST_SNAPSHOT_VALUES_H
#define SG_LUA_PERSIST_SNAPSHOT_VALUES_H

#include <math.h>

#include "lua/persist/snapshot/tables.h"
#include "lua/runtime/components.h"

/* The first kept table is the world's table of Data, by slot. */
enum { DATA_BY_SLOT = 0 };

typedef struct value {
    uint64_t bits;
    sgl_kept_type type;
} value;

/* LuaJIT counts it as an integer. */
static inline bool is_negative_zero(lua_State *L, int index) {
    return SGL_LUAJIT && lua_tonumber(L, index) == 0 && signbit(lua_tonumber(L, index));
}

static inline value value_at(lua_State *L, int index, int type) {
    value found = {0, type == LUA_TSTRING  ? SGL_KEPT_STRING
                      : type == LUA_TTABLE ? SGL_KEPT_TABLE
                                           : SGL_KEPT_REFERENCE};
    if (type == LUA_TNUMBER && lua_isinteger(L, index) && !is_negative_zero(L, index))
        found = (value){(uint64_t)lua_tointeger(L, index), SGL_KEPT_INTEGER};
    else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        memcpy(&found.bits, &number, sizeof number);
        found.type = SGL_KEPT_FLOAT;
    } else if (type == LUA_TBOOLEAN)
        found = (value){(uint64_t)lua_toboolean(L, index), SGL_KEPT_BOOLEAN};
    else if (type != LUA_TLIGHTUSERDATA) /* which could have a table's address */
        found.bits = (uintptr_t)lua_topointer(L, index);
    else
        found.bits = ~(uint64_t)(uintptr_t)lua_touserdata(L, index);
    return found;
}

/* Calls into Lua are most of the cost, and a field seldom changes its type. So these ask the least
 * that can confirm the kept type. */

static inline bool has_address(lua_State *L, int index, uint64_t bits) {
    return (uintptr_t)lua_topointer(L, index) == bits;
}

static inline bool is_still_integer(lua_State *L, int index, uint8_t type) {
    return !SGL_LUAJIT && type == SGL_KEPT_INTEGER && lua_isinteger(L, index);
}

/* Whether the value is the one that was kept. A weakly kept value never counts as the same, since
 * its address may have been reused. */
static inline bool is_same(lua_State *L, int index, uint64_t bits, uint8_t type) {
    if (type == SGL_KEPT_STRING || type == SGL_KEPT_TABLE)
        return has_address(L, index, bits);
    if (is_still_integer(L, index, type))
        return (uint64_t)lua_tointeger(L, index) == bits;
    value now = value_at(L, index, lua_type(L, index));
    return now.bits == bits && now.type == type;
}

/* A large world's tables are not in the cache. This prefetches a table that is needed soon, and the
 * memory just after it, which often holds its fields. */
SG_PREFETCHER void prefetch_ahead(const sgl_kept *kept, uint32_t table) {
    enum { AHEAD = 6, LINES = 3 };
    for (size_t line = 0; line < LINES && table + AHEAD < kept->table_count; line++)
        __builtin_prefetch((const char *)kept->tables[table + AHEAD].address +
                           line * SG_CACHE_LINE);
}

/* A field's key is held at this place, and its value at the next. */
static inline lua_Integer place_of(uint32_t field) {
    return 2 * (lua_Integer)field + 1;
}

static inline void push_kept(const sgl_table_store *store, uint64_t bits, uint8_t type,
                             lua_Integer place) {
    double number = 0;
    if (type == SGL_KEPT_FLOAT)
        lua_pushnumber(store->L, *(double *)memcpy(&number, &bits, sizeof number));
    else if (type == SGL_KEPT_INTEGER)
        lua_pushinteger(store->L, (lua_Integer)bits);
    else if (type == SGL_KEPT_BOOLEAN)
        lua_pushboolean(store->L, bits != 0);
    else
        lua_rawgeti(store->L, type == SGL_KEPT_WEAKLY ? store->held_weakly : store->held_fields,
                    place);
}

static inline void push_key(const sgl_table_store *store, uint32_t index) {
    const sgl_kept_field *field = &store->kept->fields[index];
    push_kept(store, field->key, field->key_type, place_of(index));
}

static inline void push_value(const sgl_table_store *store, uint32_t index) {
    const sgl_kept_field *field = &store->kept->fields[index];
    push_kept(store, field->value, field->value_type, place_of(index) + 1);
}

/* Whether the key at `key` is in the set of transient fields at `transients`, unless that is 0. */
static inline bool is_transient(lua_State *L, int transients, int key) {
    if (!transients)
        return false;
    lua_pushvalue(L, key);
    bool found = lua_rawget(L, transients) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

#endif
