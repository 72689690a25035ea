#include "lua/persist/records/records.h"

#include "lua/support/module.h"

enum { PRESENT = 1, DATA, REPLACES, UNDO };

/* `UNDO` gets each key, with a table of its earlier value, before that is changed. */
static int merge(lua_State *L) {
    int key = UNDO + 1;
    for (lua_pushnil(L); lua_next(L, DATA); lua_settop(L, key)) {
        lua_pushvalue(L, key);
        if (lua_rawget(L, PRESENT) != LUA_TNIL && !lua_toboolean(L, REPLACES))
            continue;
        lua_pushvalue(L, key);
        lua_createtable(L, 1, 0);
        lua_pushvalue(L, key + 2);
        lua_rawseti(L, -2, 1);
        lua_rawset(L, UNDO);
        lua_copy(L, key + 1, key + 2);
        lua_copy(L, key, key + 1);
        lua_rawset(L, PRESENT);
    }
    return 0;
}

/* It allocates nothing: a key that never got in is left alone. */
static void undo_merge(lua_State *L, int present, int undo) {
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, undo); lua_settop(L, key)) {
        lua_pushvalue(L, key);
        if (lua_rawget(L, present) == LUA_TNIL)
            continue;
        lua_pushvalue(L, key);
        lua_rawgeti(L, key + 1, 1);
        lua_rawset(L, present);
    }
}

static void note_conflicts(sgl_decoder *d, int present, int data) {
    lua_State *L = d->L;
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, data); lua_settop(L, key)) {
        lua_pushvalue(L, key);
        if (lua_rawget(L, present) == LUA_TNIL)
            continue;
        sgl_push_callback(L, "are_equal");
        lua_insert(L, key + 1);
        lua_call(L, 2, 1);
        if (!lua_toboolean(L, -1))
            SGL_NOTE(d, SG_PROBLEM_NOTE,
                     "the simulation entity has Data.%.100s already, and keeps its own value",
                     lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key)
                                                     : "(a key that is no string)");
    }
}

void sgl_merge_root_data(sgl_decoder *d, int data) {
    lua_State *L = d->L;
    int root = lua_gettop(L) + 1, present = root + 1, undo = root + 2;
    sgl_push_entity(L, d->call->view, sg_root(d->loading->world));
    if (!sgl_push_data(L, root, sgl_check_entity(L, root, "the simulation entity", NULL)->id)) {
        sgl_set_data(L, root, data);
    } else if (!lua_rawequal(L, present, data)) {
        if (!d->loading->resuming)
            note_conflicts(d, present, data);
        lua_newtable(L);
        lua_pushcfunction(L, merge);
        lua_pushvalue(L, present);
        lua_pushvalue(L, data);
        lua_pushboolean(L, d->loading->resuming);
        lua_pushvalue(L, undo);
        if (lua_pcall(L, UNDO, 0, 0) != LUA_OK) {
            undo_merge(L, present, undo);
            lua_error(L);
        }
        if ((d->loading->resuming || !lua_getmetatable(L, present)) && lua_getmetatable(L, data))
            lua_setmetatable(L, present);
    }
    lua_settop(L, root - 1);
}
