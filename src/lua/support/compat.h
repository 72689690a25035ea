/* All that differs between Lua 5.4, Lua 5.5 and LuaJIT 2.1. Include this in place of Lua's headers.
 *
 * The binding is written against Lua 5.4's API, which compat_luajit.h supplies to LuaJIT. Here are
 * the few things that no one spelling does on all three. */
#ifndef SG_LUA_SUPPORT_COMPAT_H
#define SG_LUA_SUPPORT_COMPAT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include <luaconf.h>

/* With weak references the module loads into any Lua, and so can say that it is the wrong one. The
 * libraries that every Lua has stay strong, so that they are taken from a static Lua. */
#ifdef __ELF__
#undef LUA_API
#define LUA_API extern __attribute__((weak))
#endif
#include <lauxlib.h>
#include <lua.h>
#if LUA_VERSION_NUM == 501 && __has_include(<luajit.h>)
#include <luajit.h>
#endif
#ifdef __ELF__
#undef LUA_API
#define LUA_API extern
#endif
#include <lualib.h>

#if LUA_VERSION_NUM == 501 && defined(LUA_JITLIBNAME)
#define SGL_LUAJIT 1
#elif LUA_VERSION_NUM == 504 || LUA_VERSION_NUM == 505
#define SGL_LUAJIT 0
#else
#error "scenegraph needs the headers of Lua 5.4, Lua 5.5 or LuaJIT 2.1"
#endif

#if SGL_LUAJIT
#include "lua/support/compat_luajit.h"

static inline int sgl_finalize_held(lua_State *L) {
    lua_getiuservalue(L, 1, 1);
    luaL_callmeta(L, -1, "__gc");
    return 0;
}

#endif

#ifdef __ELF__
#if SGL_LUAJIT
#define SGL_BUILT_FOR "LuaJIT 2.1"
#else
#pragma weak luaopen_utf8
#define SGL_BUILT_FOR LUA_VERSION
#endif

/* Each version of Lua is recognised by a function that earlier ones lack. These are never
 * called. */
#define SGL_LANDMARK(name) void sgl_has_##name(void) __asm__(#name) __attribute__((weak))
SGL_LANDMARK(lua_pushexternalstring);
SGL_LANDMARK(lua_toclose);
SGL_LANDMARK(lua_stringtonumber);
SGL_LANDMARK(lua_lessthan);
SGL_LANDMARK(lua_loadx);

/* Call it first in a luaopen_ function. It raises if this is not the Lua that was compiled for. */
static inline void sgl_check_lua(lua_State *L) {
    const char *running = sgl_has_lua_pushexternalstring         ? "Lua 5.5"
                          : sgl_has_lua_toclose                  ? "Lua 5.4"
                          : sgl_has_lua_stringtonumber           ? "Lua 5.3"
                          : sgl_has_lua_loadx && lua_isyieldable ? "LuaJIT 2.1"
                          : sgl_has_lua_loadx                    ? "LuaJIT 2.0"
                          : sgl_has_lua_lessthan                 ? "Lua 5.1"
                                                                 : "Lua 5.2";
    if (strcmp(running, SGL_BUILT_FOR) != 0)
        luaL_error(L,
                   "scenegraph was built for %s, but this is %s: build it again with make LUA=...",
                   SGL_BUILT_FOR, running);
    luaL_checkversion(L);
}
#else
#define sgl_check_lua luaL_checkversion
#endif

/* Call it as the module opens, so that lua_resume needs no memory of its own. */
static inline void sgl_prepare_resuming(lua_State *L) {
#if SGL_LUAJIT
    lua_pushcfunction(L, sgl_idle);
    lua_setfield(L, LUA_REGISTRYINDEX, SGL_IDLE_KEY);
#else
    (void)L;
#endif
}

/* As lua_checkstack for a few values, where nothing may be raised. LuaJIT's would raise in place
 * of failing, and is not needed, since its stacks grow as values are pushed. */
static inline bool sgl_has_stack_room(lua_State *L) {
    return SGL_LUAJIT || lua_checkstack(L, LUA_MINSTACK);
}

/* From the __gc of the userdata at index 1: asks for it to be finalized again in a later cycle. */
static inline void sgl_finalize_again(lua_State *L) {
#if SGL_LUAJIT
    lua_newuserdatauv(L, 0, 1);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, sgl_finalize_held);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
#else
    lua_getmetatable(L, 1);
    lua_setmetatable(L, 1);
#endif
}

/* Between these two no finalizer runs, and nothing may raise. Give the second what the first
 * returned. */
static inline bool sgl_pause_collector(lua_State *L) {
    bool was_running = lua_gc(L, LUA_GCISRUNNING, 0) == 1;
    if (was_running)
        lua_gc(L, LUA_GCSTOP, 0);
    return was_running;
}

static inline void sgl_resume_collector(lua_State *L, bool was_running) {
    if (was_running)
        lua_gc(L, LUA_GCRESTART, 0);
}

/* Makes the collector work as if Lua had allocated that much. Finalizers may run. */
static inline void sgl_charge_collector(lua_State *L, size_t bytes) {
    size_t kilobytes = bytes / 1024 < INT_MAX ? bytes / 1024 : INT_MAX;
    if (kilobytes == 0 || lua_gc(L, LUA_GCISRUNNING, 0) != 1)
        return;
#if LUA_VERSION_NUM >= 505
    /* Here a call does one step at most, whatever it is told. It returns 1 as a cycle ends. */
    enum { KILOBYTES_A_STEP = 8 };
    for (size_t told = 0; told < kilobytes; told += KILOBYTES_A_STEP)
        if (lua_gc(L, LUA_GCSTEP, (size_t)KILOBYTES_A_STEP * 1024) == 1)
            break;
#else
    lua_gc(L, LUA_GCSTEP, (int)kilobytes);
#endif
}

/* Closes a thread that is suspended, finished or dead of an error. Returns LUA_OK, or pushes on `L`
 * the error that it died of or that closing it raised. Take a traceback first.
 * LuaJIT has nothing to close, and leaves a suspended thread as it is: drop it, never reuse it. */
static inline int sgl_close_thread(lua_State *L, lua_State *thread) {
    int status = lua_status(thread) == LUA_YIELD ? LUA_OK : lua_status(thread);
    if (status != LUA_OK) { /* kept here, as Lua 5.4.0 to 5.4.2 forget it on closing */
        if (sgl_has_stack_room(thread))
            lua_pushvalue(thread, -1);
        lua_xmove(thread, L, 1);
    }
#if !SGL_LUAJIT
#if LUA_VERSION_NUM >= 505
    int closed = lua_closethread(thread, L);
#else
    int closed = lua_resetthread(thread);
#endif
    if (closed != LUA_OK) {
        lua_pop(L, status != LUA_OK);
        lua_xmove(thread, L, 1);
        status = closed;
    }
#endif
    return status;
}

/* A thread that lives as long as the state and is never suspended. It may allocate. */
static inline lua_State *sgl_lasting_thread(lua_State *L) {
#if SGL_LUAJIT
    if (lua_getfield(L, LUA_REGISTRYINDEX, "scenegraph.thread") == LUA_TNIL) {
        if (!lua_pushthread(L)) { /* only the main thread can tell that it is the one */
            lua_pop(L, 1);
            lua_newthread(L);
        }
        lua_copy(L, -1, -2);
        lua_setfield(L, LUA_REGISTRYINDEX, "scenegraph.thread");
    }
#else
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
#endif
    lua_State *thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    return thread;
}

/* Pops a table, and makes it the globals of what is loaded or opened from here on. */
static inline void sgl_replace_globals(lua_State *L) {
#if SGL_LUAJIT
    lua_replace(L, LUA_GLOBALSINDEX);
#else
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
#endif
}

/* Keeps LuaJIT's compiler away from the chunk on top of the stack. Until April 2022, and so in LÖVE
 * 11.4 and Debian 12, it now and then makes code for `next` that crashes. */
static inline void sgl_forbid_compiling(lua_State *L) {
#if SGL_LUAJIT
    luaJIT_setmode(L, -1, LUAJIT_MODE_ALLFUNC | LUAJIT_MODE_OFF);
#else
    (void)L;
#endif
}

static inline lua_State *sgl_new_state(lua_Alloc allocate, void *user) {
#if LUA_VERSION_NUM >= 505
    return lua_newstate(allocate, user, luaL_makeseed(NULL));
#else
    return lua_newstate(allocate, user);
#endif
}

/* The stream of one of the io library's files, or NULL if it is closed. */
static inline FILE *sgl_check_file(lua_State *L, int index) {
#if SGL_LUAJIT
    return *(FILE **)luaL_checkudata(L, index, LUA_FILEHANDLE);
#else
    const luaL_Stream *stream = luaL_checkudata(L, index, LUA_FILEHANDLE);
    return stream->closef ? stream->f : NULL;
#endif
}

/* Opens the utf8 library, or is NULL: LuaJIT has none, and a static Lua may have left it out. */
static inline lua_CFunction sgl_utf8_opener(void) {
#if SGL_LUAJIT
    return NULL;
#else
    return luaopen_utf8;
#endif
}

#endif
