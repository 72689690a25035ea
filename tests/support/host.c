#include "support/host.h"

#include "lua/support/compat.h"
#include <check.h>
#include <string.h>

#include "core/edit/validate.h"
#include "support/random.h"

static test_heap *heap_of(lua_State *L) {
    void *heap = NULL;
    lua_getallocf(L, &heap);
    return heap;
}

static int validate(lua_State *L) {
    const sg_world *world = sg_lua_to_world(L, 1);
    const char *broken = world ? sg_validate(world) : NULL;
    return broken ? luaL_error(L, "the world is unsound: %s", broken) : 0;
}

static int starve(lua_State *L) {
    test_heap *heap = heap_of(L);
    size_t refusals = heap->refusals;
    heap->grants = (size_t)luaL_checkinteger(L, 1);
    heap->drought = (size_t)luaL_checkinteger(L, 2);
    int status = lua_pcall(L, lua_gettop(L) - 3, LUA_MULTRET, 0);
    heap->drought = 0;
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, heap->refusals > refusals);
    lua_replace(L, 1);
    lua_pushboolean(L, status == LUA_OK);
    lua_replace(L, 2);
    return lua_gettop(L);
}

static int bytes(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)heap_of(L)->bytes);
    return 1;
}

static int length(lua_State *L) {
    lua_pushinteger(L, run_length(luaL_checkinteger(L, 1), luaL_checkinteger(L, 2)));
    return 1;
}

static int userdata(lua_State *L) {
    if (lua_isnone(L, 1)) {
        lua_pushlightuserdata(L, L);
    } else {
        size_t size = (size_t)luaL_checkinteger(L, 1);
        memset(lua_newuserdatauv(L, size, 0), 0x41, size);
    }
    return 1;
}

static int open_host_module(lua_State *L) {
    static const luaL_Reg functions[] = {{"validate", validate}, {"starve", starve},
                                         {"bytes", bytes},       {"length", length},
                                         {"userdata", userdata}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}

lua_State *open_host(test_heap *heap) {
    heap->lenient = SGL_LUAJIT;
    lua_State *L = sgl_new_state(heap_allocate, heap);
    luaL_openlibs(L);
    luaL_requiref(L, "host", open_host_module, false);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_scenegraph);
    lua_setfield(L, -2, "scenegraph");
    lua_settop(L, 0);
    run_code(L, "package.path = './?.lua;lua/?.lua'; require 'spec.support.standard'");
    /* LuaJIT's compiler does not survive a failing allocator. */
    run_code(L, "require('scenegraph.compat').interpret_only()");
    return L;
}

void close_host(lua_State *L, const test_heap *heap) {
    lua_close(L);
    if (heap->bytes != 0)
        ck_abort_msg("%zu bytes leaked", heap->bytes);
}

static int add_traceback(lua_State *L) {
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

void run_code(lua_State *L, const char *code) {
    lua_pushcfunction(L, add_traceback);
    int handler = lua_gettop(L);
    if (luaL_loadstring(L, code) != LUA_OK || lua_pcall(L, 0, LUA_MULTRET, handler) != LUA_OK)
        ck_abort_msg("%.3000s", lua_tostring(L, -1));
    lua_remove(L, handler);
}

static void run_after(const char *prelude, const char *script, const char *function) {
    test_heap heap = {0};
    lua_State *L = open_host(&heap);
    run_code(L, prelude);
    run_code(L, lua_pushfstring(L, "require('tests.lua.%s').%s()", script, function));
    close_host(L, &heap);
}

void run_script(const char *script, const char *function) {
    run_after("", script, function);
}

/* The module takes its compiled path if the compiler is on as it opens. */
void run_script_on_each_path(const char *script, const char *function) {
    run_script(script, function);
    if (SGL_LUAJIT)
        run_after("jit.on(); local sg = require 'scenegraph'; jit.off(); jit.flush()\n"
                  "assert(debug.getinfo(sg.vector3).what == 'Lua')",
                  script, function);
}
