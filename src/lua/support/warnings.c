/* Warnings: they go to the script's handler, or else to standard error. */
#include "lua/support/errors.h"
#include "lua/support/module.h"

/* The registry key of the handler. It holds false if there is none. */
static const char HANDLER_KEY;

static void print_warning(const char *message) {
    (void)fprintf(stderr, "scenegraph: warning: %s\n", message);
}

static void set_handler_to_top(lua_State *L) {
    lua_rawsetp(L, LUA_REGISTRYINDEX, &HANDLER_KEY);
}

/* (handler, message as a light userdata) */
static int call_handler(lua_State *L) {
    lua_pushstring(L, lua_touserdata(L, 2));
    lua_replace(L, 2);
    lua_call(L, 1, 0);
    return 0;
}

void sgl_emit_warning(lua_State *L, const char *message) {
    if (!sgl_has_stack_room(L)) {
        print_warning(message);
        return;
    }
    int handler = lua_gettop(L) + 1;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &HANDLER_KEY);
    if (!lua_isfunction(L, handler)) {
        print_warning(message);
        lua_pop(L, 1);
        return;
    }
    /* `true` stands in for the handler while it runs, so that its own warnings are printed. */
    lua_pushboolean(L, true);
    set_handler_to_top(L);
    lua_pushcfunction(L, call_handler);
    lua_pushvalue(L, handler);
    lua_pushlightuserdata(L, (void *)message);
    if (lua_pcall(L, 2, 0, 0) != LUA_OK) {
        print_warning(message);
        (void)fprintf(stderr, "scenegraph: the warning handler failed: %s\n",
                      lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "(no message)");
    }
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &HANDLER_KEY) == LUA_TBOOLEAN && lua_toboolean(L, -1)) {
        lua_pushvalue(L, handler);
        set_handler_to_top(L);
    }
    lua_settop(L, handler - 1);
}

int sgl_fail_finalizer(lua_State *L) {
    sgl_emit_warning(L, lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "error in __gc");
    return 0;
}

static int set_warning_handler(lua_State *L) {
    lua_settop(L, 1);
    if (lua_isnil(L, 1))
        lua_pushboolean(L, false);
    else if (!lua_isfunction(L, 1))
        sgl_type_error(L, 1, "fn", "a function or nil");
    set_handler_to_top(L);
    return 0;
}

static int warn(lua_State *L) {
    sgl_emit_warning(L, luaL_checkstring(L, 1));
    return 0;
}

void sgl_open_warnings(lua_State *L) {
    static const luaL_Reg functions[] = {{"SetWarningHandler", set_warning_handler}, {NULL, NULL}};
    static const luaL_Reg natives[] = {{"warn", warn}, {NULL, NULL}};
    /* From here on neither the entry nor, under LuaJIT, the function needs memory. */
    lua_pushboolean(L, false);
    set_handler_to_top(L);
    lua_pushcfunction(L, call_handler);
    sgl_add_functions(L, SGL_MODULE, functions);
    sgl_add_functions(L, SGL_NATIVE, natives);
}
