#include "lua/runtime/copy.h"

#include "lua/runtime/registered.h"
#include "lua/support/module.h"

sgl_copier sgl_new_copier(lua_State *L) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    lua_pushnil(L);
    lua_pushnil(L);
    return (sgl_copier){L, .copies = lua_gettop(L) - 1, .pending = lua_gettop(L)};
}

static bool make_if_nil(lua_State *L, int index) {
    if (!lua_isnil(L, index))
        return false;
    lua_newtable(L);
    lua_replace(L, index);
    return true;
}

void sgl_need_copies(sgl_copier *copier) {
    if (make_if_nil(copier->L, copier->copies) && copier->find_copies)
        copier->find_copies(copier);
}

/* A protected metatable is not handed on, unless the program has registered it. */
static bool push_metatable_to_share(lua_State *L, int original) {
    if (!lua_getmetatable(L, original))
        return false;
    if (sgl_is_registered(L, -1) || luaL_getmetafield(L, original, "__metatable") == LUA_TNIL)
        return true;
    lua_pop(L, 2);
    return false;
}

void sgl_push_pending_duplicate(sgl_copier *copier, int original) {
    lua_State *L = copier->L;
    make_if_nil(L, copier->pending);
    lua_pushvalue(L, original);
    lua_rawseti(L, copier->pending, ++copier->pending_count);
    lua_createtable(L, (int)lua_rawlen(L, original), 0);
    if (push_metatable_to_share(L, original))
        lua_setmetatable(L, -2);
    lua_pushvalue(L, original);
    lua_pushvalue(L, -2);
    lua_rawset(L, copier->copies);
}

/* Replaces the table on top of the stack with its duplicate. */
static void take_duplicate(sgl_copier *copier) {
    lua_State *L = copier->L;
    int original = lua_gettop(L);
    sgl_need_copies(copier);
    lua_pushvalue(L, original);
    if (lua_rawget(L, copier->copies) != LUA_TNIL) {
        lua_replace(L, original);
        return;
    }
    if (sgl_holds_state(sgl_kind_of_table(L, original))) {
        sgl_push_pending_duplicate(copier, original);
        lua_replace(L, original);
    }
    lua_settop(L, original);
}

static inline void push_duplicate(sgl_copier *copier, int index) {
    int type = lua_type(copier->L, index);
    lua_pushvalue(copier->L, index);
    if (type == LUA_TTABLE)
        take_duplicate(copier);
    else if (type == LUA_TUSERDATA && copier->translate && !sgl_is_registered(copier->L, -1))
        copier->translate(copier);
}

void sgl_copy_fields(sgl_copier *copier, int from, int to, int skipped) {
    lua_State *L = copier->L;
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, from); lua_pop(L, 1)) {
        if ((skipped && lua_rawequal(L, key, skipped)) ||
            lua_touserdata(L, key) == &sgl_own_values_key)
            continue;
        push_duplicate(copier, key);
        push_duplicate(copier, key + 1);
        lua_rawset(L, to);
    }
}

void sgl_finish_copying(sgl_copier *copier) {
    lua_State *L = copier->L;
    int from = lua_gettop(L) + 1;
    for (; copier->pending_count > 0; lua_pop(L, 2)) {
        lua_rawgeti(L, copier->pending, copier->pending_count--);
        lua_pushvalue(L, from);
        lua_rawget(L, copier->copies);
        sgl_copy_fields(copier, from, from + 1, 0);
    }
}

/* (pending, copies): fills the duplicate of each table in the list. */
static int fill_copies(lua_State *L) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    sgl_finish_copying(&(sgl_copier){L, .copies = 2, .pending = 1,
                                     .pending_count = (lua_Integer)lua_rawlen(L, 1)});
    return 0;
}

void sgl_open_copy(lua_State *L) {
    lua_pushcfunction(L, fill_copies);
    lua_setfield(L, SGL_NATIVE, "fill_copies");
    lua_pushlightuserdata(L, (void *)&sgl_own_values_key);
    lua_setfield(L, SGL_NATIVE, "OWN_VALUES");
}
