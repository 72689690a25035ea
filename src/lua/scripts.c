/* Running the Lua that is built into the module, out of the reach of scripts. */
#include <stdbool.h>
#include <string.h>

#include <lualib.h>

#include "lua/module.h"

#define LOADED lua_upvalueindex(1)
#define ENVIRONMENT lua_upvalueindex(2)

static int require_built_in(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    if (lua_getfield(L, LOADED, name) != LUA_TNIL)
        return 1;
    const sgl_script *script = sgl_scripts;
    while (script->name && strcmp(script->name, name) != 0)
        script++;
    if (!script->name)
        return luaL_error(L, "'%s' is not built in", name);
    if (luaL_loadbufferx(L, (const char *)script->source, script->size, script->chunk_name, "t"))
        return lua_error(L);
    lua_pushvalue(L, ENVIRONMENT);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 1);
    if (lua_isnil(L, -1))
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, LOADED, name);
    return 1;
}

/* libscenegraph.so refers to Lua weakly, so `open` is NULL if the host's link left it out. */
static void push_library(lua_State *L, lua_CFunction open) {
    volatile lua_CFunction linked = open; /* the compiler takes a function's address to be set */
    if (!linked)
        luaL_error(L, "scenegraph needs Lua's standard libraries: link with -u luaL_openlibs");
    lua_pushcfunction(L, open);
    lua_call(L, 0, 1);
}

static int open_libraries(lua_State *L) {
    static const luaL_Reg libraries[] = {
        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_MATHLIBNAME, luaopen_math},
        {LUA_STRLIBNAME, luaopen_string},   {LUA_TABLIBNAME, luaopen_table},
        {LUA_UTF8LIBNAME, luaopen_utf8},    {NULL, NULL}};
    push_library(L, luaopen_base);
    for (const luaL_Reg *library = libraries; library->name; library++) {
        push_library(L, library->func);
        lua_setfield(L, -2, library->name);
    }
    return 0;
}

/* Pushes a table with fresh standard libraries, whatever the host has removed or a script has
 * replaced. Opening them writes to the globals and the strings' metatable, so both are put back. */
static void push_environment(lua_State *L) {
    lua_newtable(L);
    int environment = lua_gettop(L), globals = environment + 1, string = environment + 2;
    lua_pushglobaltable(L);
    lua_pushliteral(L, "");
    bool had_metatable = lua_getmetatable(L, string);

    lua_pushvalue(L, environment);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pushcfunction(L, open_libraries);
    int outcome = lua_pcall(L, 0, 0, 0);
    lua_pushvalue(L, globals);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    if (had_metatable) {
        lua_pushvalue(L, string + 1);
        lua_setmetatable(L, string);
    }
    if (outcome != LUA_OK)
        lua_error(L);
    lua_settop(L, environment);
}

void sgl_open_scripts(lua_State *L) {
    static const char *const entries[] = {"scenegraph.runtime", "scenegraph.files"};
    push_environment(L);
    lua_newtable(L);
    lua_pushvalue(L, SGL_NATIVE);
    lua_setfield(L, -2, "scenegraph.native");
    lua_pushvalue(L, -2);
    lua_pushcclosure(L, require_built_in, 2);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "require");
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        lua_pushvalue(L, -1);
        lua_pushstring(L, entries[i]);
        lua_call(L, 1, 0);
    }
}
