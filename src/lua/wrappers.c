/* Userdata types for the Lua half: an opaque shell around a Lua value. */
#include "lua/module.h"
#include "lua/object.h"

#define METATABLE lua_upvalueindex(1)

static int wrap(lua_State *L) {
    lua_settop(L, 1);
    lua_newuserdatauv(L, 0, 1);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, 2, 1);
    lua_pushvalue(L, METATABLE);
    lua_setmetatable(L, 2);
    return 1;
}

static int unwrap(lua_State *L) {
    if (lua_type(L, 1) == LUA_TUSERDATA && lua_getmetatable(L, 1) && lua_rawequal(L, -1, METATABLE))
        lua_getiuservalue(L, 1, 1);
    else
        lua_pushnil(L);
    return 1;
}

static int new_type(lua_State *L) {
    luaL_checktype(L, 1, LUA_TSTRING);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    lua_pushvalue(L, 1);
    lua_setfield(L, 2, "__name");
    lua_pushvalue(L, 1);
    lua_setfield(L, 2, "__metatable");
    if (lua_getfield(L, 2, "members") == LUA_TTABLE)
        sgl_list_members(L, -1);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, wrap, 1);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, unwrap, 1);
    return 2;
}

static int type_name(lua_State *L) {
    const sgl_type *type = sgl_type_of(L, 1);
    lua_pushstring(L, type ? type->name : NULL);
    return 1;
}

void sgl_open_wrappers(lua_State *L) {
    static const luaL_Reg natives[] = {{"new_type", new_type}, {"type", type_name}, {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
}
