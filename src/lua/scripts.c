/* Running the Lua that is built into the module, out of the reach of scripts.
 *
 * It has its own copy of the standard libraries, which each file receives as locals. It has no
 * globals, because LuaJIT lets any script read and replace a function's environment. */
#include "lua/compiled/compiled.h"
#include "lua/support/module.h"

#define LOADED lua_upvalueindex(1)
#define LIBRARIES lua_upvalueindex(2)

/* Goes before a file's first line. `require` is the one below. */
#define NAMES                                                                                      \
    "assert, collectgarbage, coroutine, error, getmetatable, ipairs, math, next, pairs, pcall, "   \
    "rawequal, rawget, rawlen, rawset, require, select, setmetatable, string, table, tonumber, "   \
    "tostring, type, unpack, utf8, xpcall"
#define OPENING "local " NAMES " = ...; "

static void load_script(lua_State *L, const sgl_script *script) {
    lua_pushliteral(L, OPENING);
    lua_pushlstring(L, (const char *)script->source, script->size);
    lua_concat(L, 2);
    lua_pushglobaltable(L);
    lua_newtable(L);
    sgl_replace_globals(L);
    int outcome =
        luaL_loadbufferx(L, lua_tostring(L, -2), lua_rawlen(L, -2), script->chunk_name, "t");
    lua_insert(L, -2);
    sgl_replace_globals(L);
    if (outcome != LUA_OK)
        lua_error(L);
    sgl_forbid_compiling(L);
}

/* Pushes the value of each of NAMES, and returns how many there are. */
static int push_locals(lua_State *L) {
    int count = 0;
    for (const char *name = NAMES; *name; name += strspn(name, ", "), count++) {
        size_t length = strcspn(name, ",");
        luaL_checkstack(L, 1, NULL);
        lua_pushlstring(L, name, length);
        lua_rawget(L, LIBRARIES);
        name += length;
    }
    return count;
}

static int require_built_in(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    if (lua_getfield(L, LOADED, name) != LUA_TNIL)
        return 1;
    const sgl_script *script = sgl_scripts;
    while (script->name && strcmp(script->name, name) != 0)
        script++;
    if (!script->name)
        return luaL_error(L, "'%s' is not built in", name);
    load_script(L, script);
    lua_call(L, push_locals(L), 1);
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

/* All that the built-in Lua has of the coroutine library. */
static int yield(lua_State *L) {
    return lua_yield(L, lua_gettop(L));
}

/* LuaJIT opens a library into the tables that it finds under these keys of the registry. */
static const char *const PACKAGE_TABLES[] = {LUA_LOADED_TABLE, LUA_PRELOAD_TABLE};

static int open_libraries(lua_State *L) {
    const luaL_Reg libraries[] = {
        {"math", luaopen_math},
        {"string", luaopen_string},
        {"table", luaopen_table},
#if SGL_LUAJIT
        {"debug", luaopen_debug}, /* only for the compiled path */
#endif
        {sgl_utf8_opener() ? "utf8" : NULL, sgl_utf8_opener()},
        {NULL, NULL}
    };
    for (int i = 0; i < 2; i++) {
        lua_newtable(L);
        lua_setfield(L, LUA_REGISTRYINDEX, PACKAGE_TABLES[i]);
    }
    push_library(L, luaopen_base);
    lua_pushglobaltable(L);
    for (const luaL_Reg *library = libraries; library->name; library++) {
        push_library(L, library->func);
        lua_setfield(L, -2, library->name);
    }
    /* LuaJIT's base library has brought its own. Naming Lua's would tie the module to that Lua. */
    if (!luaL_getsubtable(L, -1, "coroutine")) {
        lua_pushcfunction(L, yield);
        lua_setfield(L, -2, "yield");
    }
    return 0;
}

/* Pushes a table with fresh standard libraries, whatever the host has removed or a script has
 * replaced. Opening them writes to the globals, the package tables and the strings' metatable, so
 * all are put back. */
static void push_libraries(lua_State *L) {
    lua_newtable(L);
    int libraries = lua_gettop(L), globals = libraries + 1, packages = libraries + 2,
        string = libraries + 4;
    lua_pushglobaltable(L);
    for (int i = 0; i < 2; i++)
        luaL_getsubtable(L, LUA_REGISTRYINDEX, PACKAGE_TABLES[i]);
    lua_pushliteral(L, "");
    bool had_metatable = lua_getmetatable(L, string);

    lua_pushcfunction(L, open_libraries);
    lua_pushvalue(L, libraries);
    sgl_replace_globals(L);
    int outcome = lua_pcall(L, 0, 0, 0);
    lua_pushvalue(L, globals);
    sgl_replace_globals(L);
    for (int i = 0; i < 2; i++) {
        lua_pushvalue(L, packages + i);
        lua_setfield(L, LUA_REGISTRYINDEX, PACKAGE_TABLES[i]);
    }
    if (had_metatable) {
        lua_pushvalue(L, string + 1);
        lua_setmetatable(L, string);
    }
    if (outcome != LUA_OK)
        lua_error(L);
    lua_settop(L, libraries);
}

void sgl_open_scripts(lua_State *L) {
    push_libraries(L);
    lua_newtable(L);
    lua_pushvalue(L, SGL_NATIVE);
    lua_setfield(L, -2, "scenegraph.native");
    lua_pushvalue(L, -2);
    lua_pushcclosure(L, require_built_in, 2);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "require");
    lua_pushvalue(L, -1);
    lua_pushliteral(L, "scenegraph.runtime");
    lua_call(L, 1, 0);
#if SGL_LUAJIT
    if (sgl_push_compiled_parts(L)) {
        lua_insert(L, -2);
        lua_pushliteral(L, "scenegraph.runtime.compiled");
        lua_call(L, 1, 1);
        lua_insert(L, -2);
        lua_pushvalue(L, -3);
        lua_call(L, 2, 0);
    }
#endif
}
