#include "lua/runtime/registered.h"

#include "lua/runtime/classes.h"
#include "lua/support/module.h"

/* The registry keys of two tables: names by value, with weak keys, and values by name. */
static const char NAMES_KEY, VALUES_KEY;

static bool push_entry(lua_State *L, const void *table_key, int key) {
    lua_pushvalue(L, key);
    lua_rawgetp(L, LUA_REGISTRYINDEX, table_key);
    lua_insert(L, -2);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 2);
        return false;
    }
    lua_replace(L, -2);
    return true;
}

bool sgl_push_registered_name(lua_State *L, int index) {
    return push_entry(L, &NAMES_KEY, index);
}

bool sgl_push_registered_value(lua_State *L, int index) {
    return push_entry(L, &VALUES_KEY, index);
}

bool sgl_is_registered(lua_State *L, int index) {
    bool found = sgl_push_registered_name(L, index);
    lua_pop(L, found);
    return found;
}

bool sgl_is_any_registered(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &VALUES_KEY);
    lua_pushnil(L);
    bool found = lua_next(L, -2);
    lua_pop(L, 1 + 2 * found);
    return found;
}

static bool is_text(lua_State *L, int index, const char *text) {
    size_t length = 0;
    const char *found = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
    return found && length == strlen(text) && memcmp(found, text, length) == 0;
}

static bool has_only_mode(lua_State *L, int index) {
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    lua_pushnil(L);
    bool only_mode =
        lua_next(L, index) && is_text(L, -2, "__mode") && lua_type(L, -1) == LUA_TSTRING;
    if (only_mode) {
        lua_pop(L, 1);
        only_mode = !lua_next(L, index);
    }
    lua_settop(L, top);
    return only_mode;
}

/* Scripts cannot reach the library's metatables. Those of a field's read-only view and of a clip
 * are known by their `__metatable`. */
static bool is_library_metatable(lua_State *L, int index) {
    int top = lua_gettop(L);
    bool found = false;
    for (lua_pushnil(L); !found && lua_next(L, index); lua_pop(L, 1))
        found = is_text(L, -2, "__metatable") && (is_text(L, -1, "view") || is_text(L, -1, "clip"));
    lua_settop(L, top);
    return found;
}

sgl_table_kind sgl_kind_of_table(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (sgl_is_registered(L, index))
        return SGL_REGISTERED_TABLE;
    if (!lua_getmetatable(L, index))
        return SGL_PLAIN_TABLE;
    int metatable = lua_gettop(L);
    sgl_table_kind kind = SGL_UNREGISTERED_OBJECT;
    if (sgl_is_registered(L, metatable))
        kind = SGL_OBJECT;
    else if (sgl_class_of(L, index))
        kind = SGL_COMPONENT_TABLE;
    else if (has_only_mode(L, metatable))
        kind = SGL_WEAK_TABLE;
    else if (sgl_to_class(L, index) || is_library_metatable(L, metatable))
        kind = SGL_LIBRARY_TABLE;
    lua_pop(L, 1);
    return kind;
}

/* (name, value) */
static int register_value(lua_State *L) {
    enum { NAME = 1, VALUE, NAMES, VALUES };
    lua_settop(L, VALUE);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &NAMES_KEY);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &VALUES_KEY);
    /* The name's entry comes first, so that a lack of memory leaves no value that can be saved
     * but not loaded. */
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, VALUE);
    lua_rawset(L, VALUES);
    lua_pushvalue(L, VALUE);
    lua_pushvalue(L, NAME);
    lua_rawset(L, NAMES);
    return 0;
}

static int holds_state(lua_State *L) {
    lua_pushboolean(L, lua_istable(L, 1) && sgl_holds_state(sgl_kind_of_table(L, 1)));
    return 1;
}

void sgl_open_registered(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"register", register_value}, {"holds_state", holds_state}, {NULL, NULL}};
    sgl_push_weak_table(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &NAMES_KEY);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &VALUES_KEY);
    sgl_add_functions(L, SGL_NATIVE, natives);
}
