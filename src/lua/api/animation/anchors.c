/* The world's table of model objects. It lists those that it keeps alive, and holds the weak table
 * and the place that the sweep has reached. */
#include "lua/api/animation/objects.h"

enum { KNOWN = -1, CURSOR = -2 };

/* Each anchoring sweeps more than one, so the list keeps in proportion in a world with no ticks. */
enum { SWEPT_AT_ONCE = 3 };

static void push_anchors(lua_State *L, int owner) {
    sgl_push_world_value(L, owner, SGL_WORLD_MODELS);
    if (lua_isnil(L, -1)) {
        lua_createtable(L, 4, 2);
        sgl_push_weak_table(L, "v");
        lua_rawseti(L, -2, KNOWN);
        lua_pushinteger(L, 0);
        lua_rawseti(L, -2, CURSOR);
        if (!((const sgl_world *)lua_touserdata(L, -3))->core)
            sgl_status_error(L, SG_ERROR_CLOSED);
        /* A finalizer may have got there first. */
        if (lua_getiuservalue(L, -3, SGL_WORLD_MODELS) == LUA_TNIL) {
            lua_copy(L, -2, -1);
            lua_pushvalue(L, -1);
            lua_setiuservalue(L, -5, SGL_WORLD_MODELS);
        }
        lua_replace(L, -3);
        lua_pop(L, 1);
    }
    lua_replace(L, -2);
}

void sgl_push_known(lua_State *L, int owner) {
    push_anchors(L, owner);
    lua_rawgeti(L, -1, KNOWN);
    lua_replace(L, -2);
}

void sgl_make_known(lua_State *L, int index) {
    const sgl_model *model = lua_touserdata(L, index);
    if (model->serial == 0)
        return;
    sgl_push_known(L, index);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, (lua_Integer)model->serial);
    lua_pop(L, 1);
}

/* Says whether the object on top of the stack stays, and tells it. An asset that anything but its
 * own userdata refers to, such as a snapshot, may get models again. */
static bool stays(lua_State *L) {
    sgl_model *model = sgl_test(L, -1, &sgl_model_type);
    if (model)
        return model->anchored = sgl_find_home(model) != SG_NO_SLOT;
    sgl_library *library = lua_touserdata(L, -1);
    return library->anchored =
               library->owner->asset && library->owner->asset->shared.references > 1;
}

/* The list is on top of the stack. */
static void sweep(lua_State *L) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    lua_rawgeti(L, -1, CURSOR);
    lua_Integer cursor = lua_tointeger(L, -1);
    lua_pop(L, 1);
    for (lua_Integer left = count < SWEPT_AT_ONCE ? count : SWEPT_AT_ONCE; left > 0; left--) {
        cursor = cursor > 1 && cursor <= count + 1 ? cursor - 1 : count;
        lua_rawgeti(L, -1, cursor);
        if (!stays(L)) {
            lua_rawgeti(L, -2, count);
            lua_rawseti(L, -3, cursor);
            lua_pushnil(L);
            lua_rawseti(L, -3, count--);
        }
        lua_pop(L, 1);
    }
    lua_pushinteger(L, cursor);
    lua_rawseti(L, -2, CURSOR);
}

void sgl_anchor(lua_State *L, int owner, int index, bool *anchored) {
    if (*anchored)
        return;
    index = lua_absindex(L, index);
    push_anchors(L, owner);
    sweep(L);
    if (!*anchored) {
        lua_pushvalue(L, index);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        *anchored = true;
    }
    lua_pop(L, 1);
}

void sgl_sweep_models(lua_State *L, int world) {
    if (lua_getiuservalue(L, world, SGL_WORLD_MODELS) == LUA_TTABLE)
        sweep(L);
    lua_pop(L, 1);
}
