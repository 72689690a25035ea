/* "scenegraph.server": server.h for Lua. lua/scenegraph/cli/viewer/live/session.lua describes it.
 */
#include "lua/support/compat.h"
#include "server/server.h"

#define SERVER_TYPE "scenegraph.server"

/* The stack during `serve`. */
enum { SERVER = 1, HANDLER, ASK };

typedef struct request {
    const char *method;
    const char *path;
    sgv_reply reply;
} request;

/* Takes the handler and a request; gives the reply's two strings, to keep them alive. */
static int ask(lua_State *L) {
    request *asked = lua_touserdata(L, 2);
    lua_settop(L, 1);
    lua_pushstring(L, asked->method);
    lua_pushstring(L, asked->path);
    lua_call(L, 2, 3);
    asked->reply.status = (unsigned)luaL_checkinteger(L, 1);
    asked->reply.type = luaL_checkstring(L, 2);
    asked->reply.body = luaL_checklstring(L, 3, &asked->reply.size);
    return 2;
}

/* No error may unwind through libmicrohttpd. */
static sgv_reply handle(void *user, const char *method, const char *path) {
    lua_State *L = user;
    request asked = {.method = method, .path = path};
    lua_settop(L, ASK);
    lua_pushvalue(L, ASK);
    lua_pushvalue(L, HANDLER);
    lua_pushlightuserdata(L, &asked);
    return lua_pcall(L, 2, 2, 0) == LUA_OK ? asked.reply : (sgv_reply){500, "text/plain", "", 0};
}

static sgv_server *check_idle_server(lua_State *L) {
    sgv_server *server = luaL_checkudata(L, SERVER, SERVER_TYPE);
    luaL_argcheck(L, !server->handler, SERVER, "the server is answering a request");
    return server;
}

static int serve(lua_State *L) {
    sgv_server *server = check_idle_server(L);
    luaL_checktype(L, HANDLER, LUA_TFUNCTION);
    lua_settop(L, HANDLER);
    lua_pushcfunction(L, ask);
    luaL_argcheck(L, server->daemon, SERVER, "the server is closed");
    sgv_serve(server, handle, L);
    return 0;
}

static int close_server(lua_State *L) {
    sgv_stop(check_idle_server(L));
    return 0;
}

static int open_server(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"serve", serve}, {"close", close_server}, {"__gc", close_server}, {NULL, NULL}};
    sgv_server *server = lua_newuserdatauv(L, sizeof *server, 0);
    *server = (sgv_server){0};
    if (luaL_newmetatable(L, SERVER_TYPE)) {
        luaL_setfuncs(L, methods, 0);
        lua_pushvalue(L, -1);
        lua_setfield(L, -2, "__index");
    }
    lua_setmetatable(L, -2);
    const char *problem = sgv_start(server);
    if (problem) {
        lua_pushstring(L, problem);
        return lua_error(L);
    }
    lua_pushfstring(L, "http://127.0.0.1:%d/%s/", (int)server->port, server->token);
    return 2;
}

__attribute__((visibility("default"))) int luaopen_scenegraph_server(lua_State *L);

int luaopen_scenegraph_server(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, open_server);
    lua_setfield(L, -2, "open");
    return 1;
}
