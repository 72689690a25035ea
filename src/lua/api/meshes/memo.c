/* A world's memos, by their assets' addresses. One goes once nothing else uses its asset, which is
 * looked for whenever a new one is made. */
#include "lua/api/meshes/meshes.h"

#include "lua/support/module.h"

/* Past a few, a look waits until their number has doubled, so that making many takes linear time.
 */
enum { UNTIL_NEXT_LOOK = 1, FEW = 64 };

static const sg_asset *asset_of_memo(lua_State *L, int memo) {
    lua_rawgeti(L, memo, SGL_MEMO_ASSET);
    const sgl_asset *holder = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return holder->asset;
}

/* A finalizer can reach a memo that has let its asset go, and another may have that address. */
static bool push_known_memo(lua_State *L, int memos, const sg_asset *asset) {
    if (lua_rawgetp(L, memos, asset) == LUA_TTABLE && asset_of_memo(L, -1) == asset)
        return true;
    lua_pop(L, 1);
    return false;
}

bool sgl_recall(lua_State *L, int owner, const sg_asset *asset, const void *key) {
    int top = lua_gettop(L);
    sgl_push_world_value(L, owner, SGL_WORLD_ASSETS);
    bool found = lua_istable(L, -1) && push_known_memo(L, lua_gettop(L), asset) &&
                 lua_rawgetp(L, -1, key) != LUA_TNIL;
    if (found)
        lua_replace(L, top + 1);
    lua_settop(L, top + found);
    return found;
}

static void forget_unused(lua_State *L, int memos) {
    lua_rawgeti(L, memos, UNTIL_NEXT_LOOK);
    lua_Integer wait = lua_tointeger(L, -1), kept = 0;
    lua_pop(L, 1);
    for (lua_pushnil(L); wait <= 0 && lua_next(L, memos); lua_pop(L, 1)) {
        if (!lua_istable(L, -1))
            continue;
        const sg_asset *asset = asset_of_memo(L, -1);
        if (asset && asset->shared.references > 1) {
            kept++;
            continue;
        }
        lua_pushvalue(L, -2);
        lua_pushnil(L);
        lua_rawset(L, memos);
    }
    if (wait > 0)
        lua_pop(L, 1);
    lua_pushinteger(L, wait > 0 ? wait - 1 : kept > FEW ? kept : 0);
    lua_rawseti(L, memos, UNTIL_NEXT_LOOK);
}

void sgl_push_memo(lua_State *L, int owner, int holder) {
    const sgl_asset *held = lua_touserdata(L, holder);
    sgl_push_world_value(L, owner, SGL_WORLD_ASSETS);
    int memos = lua_gettop(L), world = memos - 1;
    if (!lua_istable(L, memos)) {
        lua_newtable(L);
        lua_copy(L, -1, memos);
        lua_setiuservalue(L, world, SGL_WORLD_ASSETS);
    }
    if (!push_known_memo(L, memos, held->asset)) {
        lua_createtable(L, 2, 0);
        sgl_asset *own = sgl_push_empty_asset(L);
        if (!held->asset)
            sgl_error(L, "the model has been collected");
        sgl_hold_asset(own, held->asset);
        lua_rawseti(L, -2, SGL_MEMO_ASSET);
        forget_unused(L, memos);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, memos, held->asset);
    }
    lua_replace(L, world);
    lua_settop(L, world);
}
