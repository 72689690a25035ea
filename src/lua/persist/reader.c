/* A script's Read, called from inside the reader. */
#include "lua/persist/assets.h"

/* Places on the stack, from the function's. */
enum { FUNCTION, CALLER, ANSWER };

/* Returns the bytes, or raises the cause. */
static int call_read(lua_State *L) {
    lua_pushstring(L, lua_touserdata(L, 2));
    lua_remove(L, 2);
    lua_call(L, 1, 2);
    if (lua_type(L, 1) == LUA_TSTRING) {
        lua_settop(L, 1);
        return 1;
    }
    if (lua_toboolean(L, 1))
        lua_pushfstring(L, "Read must return a string, got a %s", luaL_typename(L, 1));
    return lua_error(L);
}

sgl_reader sgl_push_reader(lua_State *L, int index) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushvalue(L, index);
    lua_pushcfunction(L, call_read);
    lua_pushnil(L);
    return (sgl_reader){L, lua_gettop(L) - ANSWER};
}

bool sgl_read_file(void *reader, const char *path, sg_bytes *bytes) {
    const sgl_reader *self = reader;
    lua_State *L = self->L;
    lua_pushvalue(L, self->function + CALLER);
    lua_pushvalue(L, self->function + FUNCTION);
    lua_pushlightuserdata(L, (void *)path);
    bool done = lua_pcall(L, 2, 1, 0) == LUA_OK;
    if (lua_type(L, -1) == LUA_TSTRING)
        bytes->data = lua_tolstring(L, -1, &bytes->size);
    lua_replace(L, self->function + ANSWER);
    return done;
}
