/* Keeping a model's or a library's Lua object alive for as long as the core uses what it stands
 * for.
 *
 * The world has a list of these anchored objects. The core does not say when it has finished with
 * one, so the list is swept: a little in each tick and with each addition, and wholly once in each
 * cycle of the collector. The same table holds the weak table by which the objects are found. */
#include "lua/api/animation/objects.h"
#include "lua/support/module.h"

/* Keys of the world's table, beside the list. */
enum { KNOWN = -1, CURSOR = -2, HAS_SWEEPER = -3 };

/* The key of that table in the weak one, through which a sweeper reaches it. */
static const char ANCHORS_KEY;

/* An unreferenced userdata whose finalizer sweeps the list and then makes another such userdata, so
 * that a sweep runs in each cycle of the collector. */
static const sgl_type sweeper_type = {"sweeper", sizeof(const sgl_type *)};

/* Anchoring an object sweeps several others, so that the list stays bounded in a world that never
 * ticks. */
enum { SWEPT_AT_ONCE = 3 };

static void push_anchors(lua_State *L, int owner) {
    sgl_push_world_value(L, owner, SGL_WORLD_MODELS);
    if (lua_isnil(L, -1)) {
        lua_createtable(L, 4, 2);
        sgl_push_weak_table(L, "v");
        lua_pushvalue(L, -2);
        lua_rawsetp(L, -2, &ANCHORS_KEY);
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

bool sgl_peek_known(lua_State *L, int owner) {
    sgl_push_world_value(L, owner, SGL_WORLD_MODELS);
    lua_replace(L, -2);
    if (lua_isnil(L, -1))
        return false;
    lua_rawgeti(L, -1, KNOWN);
    lua_replace(L, -2);
    return true;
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

/* Whether the model or library on top of the stack must stay anchored. It also sets that object's
 * `anchored` flag. A library stays while anything but a script's objects refers to its asset: an
 * entity, or a snapshot that can bring one back. */
static bool stays(lua_State *L) {
    sgl_model *model = sgl_test(L, -1, &sgl_model_type);
    if (model)
        return model->anchored = sgl_find_home(model) != SG_NO_SLOT;
    sgl_library *library = lua_touserdata(L, -1);
    const sg_asset *asset = library->owner->asset;
    return library->anchored = asset && asset->shared.references > asset->script_references;
}

/* Looks at up to `most` objects of the list on top of the stack. It allocates nothing. */
static void sweep(lua_State *L, lua_Integer most) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    lua_rawgeti(L, -1, CURSOR);
    lua_Integer cursor = lua_tointeger(L, -1);
    lua_pop(L, 1);
    for (lua_Integer left = count < most ? count : most; left > 0; left--) {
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

/* For the list on top of the stack, unless it is empty or has one. The sweeper holds only the weak
 * table, so that it does not keep a dropped world alive. */
static int add_sweeper(lua_State *L) {
    lua_rawgeti(L, -1, HAS_SWEEPER);
    bool is_needed = !lua_toboolean(L, -1) && lua_rawlen(L, -2) > 0;
    lua_pop(L, 1);
    if (!is_needed)
        return 0;
    sgl_new(L, &sweeper_type, 1);
    lua_rawgeti(L, -2, KNOWN);
    lua_setiuservalue(L, -2, 1);
    lua_pop(L, 1);
    lua_pushboolean(L, true);
    lua_rawseti(L, -2, HAS_SWEEPER);
    return 0;
}

/* An error must not escape a finalizer. Without memory, the next anchoring makes the sweeper. */
static int sweep_all(lua_State *L) {
    sgl_check(L, 1, "self", &sweeper_type);
    if (lua_getiuservalue(L, 1, 1) != LUA_TTABLE || lua_rawgetp(L, -1, &ANCHORS_KEY) != LUA_TTABLE)
        return 0;
    lua_pushinteger(L, 0);
    lua_rawseti(L, -2, CURSOR);
    sweep(L, (lua_Integer)lua_rawlen(L, -1));
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, HAS_SWEEPER);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &ANCHORS_KEY);
    lua_insert(L, -2);
    lua_pcall(L, 1, 0, 0);
    return 0;
}

void sgl_anchor(lua_State *L, int owner, int index, bool *anchored) {
    if (*anchored)
        return;
    index = lua_absindex(L, index);
    push_anchors(L, owner);
    sweep(L, SWEPT_AT_ONCE);
    if (!*anchored) {
        lua_pushvalue(L, index);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        *anchored = true;
    }
    add_sweeper(L);
    lua_pop(L, 1);
}

void sgl_sweep_models(lua_State *L, int world) {
    if (lua_getiuservalue(L, world, SGL_WORLD_MODELS) == LUA_TTABLE)
        sweep(L, SWEPT_AT_ONCE);
    lua_pop(L, 1);
}

/* Runs only as the state closes. LuaJIT finalizes the sweepers that are made during the close after
 * it has unloaded this module, so they must lose their finalizer first. */
static int stop_sweepers(lua_State *L) {
    lua_pushnil(L);
    lua_setfield(L, lua_upvalueindex(1), "__gc");
    return 0;
}

static void stop_sweepers_at_close(lua_State *L) {
    static const char key = 0;
    sgl_new(L, &sweeper_type, 1);
    lua_createtable(L, 0, 1);
    lua_getmetatable(L, -2);
    lua_pushcclosure(L, stop_sweepers, 1);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
}

void sgl_open_anchors(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", sweep_all}, {NULL, NULL}};
    sgl_define(L, &sweeper_type, metamethods);
    stop_sweepers_at_close(L);
    /* Made once, since pushing a C function allocates on LuaJIT. */
    lua_pushcfunction(L, add_sweeper);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &ANCHORS_KEY);
}
