#include "lua/runtime/bridge.h"

#include "embed/entities.h"
#include "lua/runtime/handles.h"

static const sgl_type bridge_type = {"bridge", sizeof(sgl_bridge)};

/* Its user values, both tables. */
enum {
    VIEW = 1, /* the world as a weak key, which lasts as long as its memory */
    HELD,     /* by address */
    USER_VALUES = HELD
};

sgl_bridge *sgl_push_bridge(lua_State *L) {
    lua_State *main_thread = sgl_lasting_thread(L);
    sgl_bridge *bridge = sgl_new(L, &bridge_type, USER_VALUES);
    *bridge = (sgl_bridge){.type = &bridge_type, .main_thread = main_thread};
    sgl_push_weak_table(L, "k");
    lua_setiuservalue(L, -2, VIEW);
    lua_newtable(L);
    lua_setiuservalue(L, -2, HELD);
    return bridge;
}

/* Pushes the world's bridge, and then one of its user values. */
static sgl_bridge *push_table(lua_State *L, int view, int user_value) {
    lua_getiuservalue(L, view, SGL_WORLD_BRIDGE);
    lua_getiuservalue(L, -1, user_value);
    return lua_touserdata(L, -2);
}

/* Storing nil under a key that is absent may allocate. */
static void remove_entry(lua_State *L, int table, const void *key) {
    if (lua_rawgetp(L, table, key) != LUA_TNIL) {
        lua_pushnil(L);
        lua_rawsetp(L, table, key);
    }
    lua_pop(L, 1);
}

void sgl_anchor_bridge(lua_State *L, int view) {
    sgl_world *world = lua_touserdata(L, view);
    sgl_bridge *bridge = push_table(L, view, VIEW);
    bridge->core = world->core;
    bridge->view = world;
    lua_pushvalue(L, view);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, bridge);
    sgl_answer_engine(L, world);
}

/* Cuts the bridge on top of the stack, and pops it. */
static void cut(lua_State *L) {
    sgl_bridge *bridge = lua_touserdata(L, -1);
    sg_world *core = bridge->core;
    if (core) {
        bridge->core = NULL;
        lua_getiuservalue(L, -1, HELD);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            sgl_held *block = lua_touserdata(L, -1);
            block->release(block);
        }
        lua_pop(L, 1);
        sg_cut(&bridge->scripts.tether);
        sg_close_feed(core, &bridge->feed);
        sg_drop_callbacks(core, bridge);
        sg_world_release(core);
        remove_entry(L, LUA_REGISTRYINDEX, bridge);
    }
    lua_pop(L, 1);
}

void sgl_cut_bridge(lua_State *L, int view) {
    lua_getiuservalue(L, view, SGL_WORLD_BRIDGE);
    cut(L);
}

void sgl_hold(lua_State *L, int view) {
    push_table(L, view, HELD);
    lua_pushvalue(L, -3);
    lua_rawsetp(L, -2, lua_touserdata(L, -1));
    lua_pop(L, 3);
}

void sgl_drop_held(lua_State *L, int view, sgl_held *block) {
    block->release(block);
    push_table(L, view, HELD);
    remove_entry(L, lua_gettop(L), block);
    lua_pop(L, 2);
}

static int collect_bridge(lua_State *L) {
    const sgl_bridge *bridge = sgl_check(L, 1, "self", &bridge_type);
    if (!bridge->core || sg_check_writable(bridge->core) == SG_ERROR_BUSY)
        return 0;
    lua_getiuservalue(L, 1, VIEW);
    lua_pushnil(L);
    if (lua_next(L, -2)) { /* a later finalizer could still reach that world */
        lua_copy(L, -2, 1);
        sgl_release_core(L);
    } else {
        lua_settop(L, 1);
        cut(L);
    }
    return 0;
}

void sgl_open_bridge(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", collect_bridge}, {NULL, NULL}};
    sgl_define(L, &bridge_type, metamethods);
}
