#include "lua/support/module.h"

static const char CALLBACKS_KEY;

void sgl_add_functions(lua_State *L, int table, const luaL_Reg *functions) {
    lua_pushvalue(L, table);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}

void sgl_push_callback(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &CALLBACKS_KEY);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

void sgl_open_callbacks(lua_State *L) {
    luaL_getsubtable(L, SGL_NATIVE, "callbacks");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &CALLBACKS_KEY);
}
