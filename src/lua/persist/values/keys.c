#include "lua/persist/values/keys.h"

#include <stdlib.h>

/* The registry's key of a weak table. It has a weak table of ranks for each table that needs one.
 */
static const char ranks_key = 0;
enum { LAST_RANK = 1 };

/* Replaces the key on top of the stack with its weak table in `owner`, which is made if need be. */
static void find_weak_table(lua_State *L, int owner) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, owner) == LUA_TNIL) {
        sgl_push_weak_table(L, "k");
        lua_copy(L, -1, -2);
        lua_pushvalue(L, -3);
        lua_insert(L, -2);
        lua_rawset(L, owner);
    }
    lua_remove(L, -2);
}

lua_Integer sgl_rank_key(lua_State *L, int table, int key) {
    int all = lua_gettop(L) + 1, ranks = all + 1;
    lua_pushlightuserdata(L, (void *)&ranks_key);
    find_weak_table(L, LUA_REGISTRYINDEX);
    lua_pushvalue(L, table);
    find_weak_table(L, all);
    lua_pushvalue(L, key);
    if (lua_rawget(L, ranks) == LUA_TNIL) {
        lua_rawgeti(L, ranks, LAST_RANK);
        lua_pushinteger(L, lua_tointeger(L, -1) + 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, ranks, LAST_RANK);
        lua_pushvalue(L, key);
        lua_pushvalue(L, -2);
        lua_rawset(L, ranks);
    }
    lua_Integer rank = lua_tointeger(L, -1);
    lua_settop(L, all - 1);
    return rank;
}

static sgl_key describe_key(sgl_encoder *e, int table, int key) {
    lua_State *L = e->L;
    sgl_key described = {.kind = SGL_STRING_KEY};
    if (lua_type(L, key) == LUA_TSTRING)
        described.text.text = lua_tolstring(L, key, &described.text.length);
    else if (lua_type(L, key) == LUA_TBOOLEAN)
        described = (sgl_key){SGL_BOOLEAN_KEY, .number = lua_toboolean(L, key)};
    else if (lua_type(L, key) == LUA_TNUMBER)
        described = (sgl_key){SGL_NUMBER_KEY, lua_tonumber(L, key),
                              .integer = lua_isinteger(L, key) ? lua_tointeger(L, key) : 0};
    else if (sgl_form_of(e, key) == SGL_ENTITY)
        described = (sgl_key){SGL_ENTITY_KEY_KIND,
                              .number = sg_saved_node(e->saver, sg_lua_to_entity(L, key))};
    else
        described = (sgl_key){SGL_OBJECT_KEY, .number = (double)sgl_rank_key(L, table, key)};
    return described;
}

static bool is_stored_as_nil(sgl_encoder *e, int index) {
    return !e->saver->is_game && lua_type(e->L, index) == LUA_TUSERDATA &&
           sgl_form_of(e, index) == SGL_RUNNING_STATE;
}

void sgl_gather_keys(sgl_encoder *e, int table, bool is_component, int skipped) {
    lua_State *L = e->L;
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
        if ((is_component && !sgl_is_own_field(e, key, skipped)) || is_stored_as_nil(e, key) ||
            is_stored_as_nil(e, key + 1))
            continue;
        if (e->key_count == e->key_capacity) {
            uint32_t capacity = sg_grown(e->key_count + e->key_count / 2 + 1);
            if (!SG_RESIZE(&e->saver->arena.allocator, e->keys, capacity))
                sgl_status_error(L, SG_ERROR_MEMORY);
            e->key_capacity = capacity;
        }
        sgl_key *added = &e->keys[e->key_count];
        *added = describe_key(e, table, key);
        added->pair = 2 * (lua_Integer)e->key_count++ + 1;
        lua_pushvalue(L, key);
        lua_rawseti(L, e->pairs, added->pair);
        lua_rawseti(L, e->pairs, added->pair + 1);
    }
}

static int in_order(const void *first, const void *second) {
    const sgl_key *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->kind == SGL_STRING_KEY)
        return sg_compare_texts(a->text, b->text);
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : (a->integer > b->integer) - (a->integer < b->integer);
}

/* A list is usually in order already. */
void sgl_sort_keys(sgl_encoder *e, uint32_t first) {
    for (uint32_t i = first + 1; i < e->key_count; i++) {
        if (in_order(&e->keys[i - 1], &e->keys[i]) > 0) {
            qsort(e->keys + first, e->key_count - first, sizeof *e->keys, in_order);
            return;
        }
    }
}
