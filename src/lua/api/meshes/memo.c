/* A memo is a table in its asset's library, so it lasts exactly as long as that does. */
#include "lua/api/animation/objects.h"
#include "lua/api/meshes/meshes.h"

bool sgl_recall(lua_State *L, int entity, const sg_asset *asset, const void *key) {
    int top = lua_gettop(L);
    bool found = sgl_find_library(L, entity, asset) &&
                 lua_getiuservalue(L, -1, SGL_LIBRARY_MEMO) == LUA_TTABLE &&
                 lua_rawgetp(L, -1, key) != LUA_TNIL;
    if (found)
        lua_replace(L, top + 1);
    lua_settop(L, top + found);
    return found;
}

void sgl_push_mesh_library(lua_State *L, int entity, int holder) {
    lua_getiuservalue(L, entity, 1);
    sgl_push_library_for(L, lua_gettop(L), holder);
    lua_replace(L, -2);
}

void sgl_push_memo_and_read(lua_State *L, int entity, int holder) {
    sgl_push_mesh_library(L, entity, holder);
    int library = lua_gettop(L);
    lua_getiuservalue(L, library, SGL_LIBRARY_SOURCE);
    lua_getfield(L, -1, "read");
    lua_replace(L, -2);
    lua_getiuservalue(L, library, SGL_LIBRARY_MEMO);
    lua_replace(L, library);
}
