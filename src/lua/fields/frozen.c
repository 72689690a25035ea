#include "lua/fields/frozen.h"

#include "lua/support/errors.h"

/* The places in a view's metatable. */
enum { MARK = 1, CONTENTS, NAME };
static const char mark;

bool sgl_push_frozen_contents(lua_State *L, int index) {
    if (!lua_istable(L, index) || !lua_getmetatable(L, index))
        return false;
    lua_rawgeti(L, -1, MARK);
    if (lua_touserdata(L, -1) != &mark) {
        lua_pop(L, 2);
        return false;
    }
    lua_rawgeti(L, -2, CONTENTS);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return true;
}

static void push_own_contents(lua_State *L) {
    if (!sgl_push_frozen_contents(L, 1))
        sgl_type_error(L, 1, "self", "a read-only view");
}

SGL_RAISES static void edit_error(lua_State *L, int view) {
    lua_getmetatable(L, view);
    lua_rawgeti(L, -1, NAME);
    const char *name = lua_tostring(L, -1);
    sgl_error(L, "%s cannot be edited in place; assign a new %s", name, name);
}

static int refuse_edit(lua_State *L) {
    push_own_contents(L);
    edit_error(L, 1);
}

void sgl_check_unedited(lua_State *L, int index) {
    if (!SGL_LUAJIT || !sgl_push_frozen_contents(L, index))
        return;
    int contents = lua_gettop(L);
    bool edited = false;
    for (lua_pushnil(L); lua_next(L, contents); lua_settop(L, contents + 1)) {
        sgl_check_unedited(L, contents + 2);
        if (lua_type(L, contents + 1) != LUA_TNUMBER)
            continue;
        lua_Integer place = lua_tointeger(L, contents + 1);
        lua_rawgeti(L, index, place);
        if (!lua_rawequal(L, -1, -2)) {
            lua_pop(L, 1);
            lua_rawseti(L, index, place);
            edited = true;
        }
    }
    if (edited)
        edit_error(L, index);
    lua_pop(L, 1);
}

static int length(lua_State *L) {
    push_own_contents(L);
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1));
    return 1;
}

static int next_entry(lua_State *L) {
    lua_settop(L, 2);
    push_own_contents(L);
    lua_insert(L, 2);
    if (!lua_next(L, 2))
        lua_pushnil(L);
    return lua_gettop(L) - 2;
}

static int entries(lua_State *L) {
    lua_pushcfunction(L, next_entry);
    lua_pushvalue(L, 1);
    return 2;
}

void sgl_freeze(lua_State *L, const char *name) {
    static const luaL_Reg metamethods[] = {
        {"__newindex", refuse_edit}, {"__len", length}, {"__pairs", entries}, {NULL, NULL}};
    int contents = lua_gettop(L);
    /* LuaJIT's `#` and ipairs ignore a metatable, so there a view holds a copy of a list's items.
     */
    int copied = SGL_LUAJIT ? (int)lua_rawlen(L, contents) : 0;
    lua_createtable(L, copied, 0);
    for (int place = 1; place <= copied; place++) {
        lua_rawgeti(L, contents, place);
        lua_rawseti(L, -2, place);
    }
    lua_createtable(L, NAME, 5);
    lua_pushlightuserdata(L, (void *)&mark);
    lua_rawseti(L, -2, MARK);
    lua_pushvalue(L, contents);
    lua_rawseti(L, -2, CONTENTS);
    lua_pushstring(L, name);
    lua_rawseti(L, -2, NAME);
    lua_pushvalue(L, contents);
    lua_setfield(L, -2, "__index");
    lua_pushliteral(L, "view");
    lua_setfield(L, -2, "__metatable");
    for (const luaL_Reg *method = metamethods; method->name; method++) {
        lua_pushcfunction(L, method->func);
        lua_setfield(L, -2, method->name);
    }
    lua_setmetatable(L, -2);
    lua_replace(L, contents);
}

/* Only the library makes views, and it nests them two deep at most. */
void sgl_thaw(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (!sgl_push_frozen_contents(L, index))
        return;
    int contents = lua_gettop(L), plain = contents + 1;
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, contents); lua_rawset(L, plain)) {
        sgl_thaw(L, -1);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_replace(L, index);
    lua_pop(L, 1);
}
