/* A world's userdata: its life, and how a host shares it. */
#include "embed/world.h"
#include "lua/runtime/call.h"
#include "lua/runtime/handles.h"
#include "lua/runtime/runtime.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

/* Pushes a world that has no core yet, and so counts as closed. An error before it gets one leaks
 * nothing. */
static sgl_world *push_closed_world(lua_State *L) {
    sgl_bridge *bridge = sgl_push_bridge(L);
    sgl_world *world = sgl_new(L, &sgl_world_type, SGL_WORLD_USER_VALUES);
    *world = (sgl_world){.type = &sgl_world_type, .bridge = bridge};
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, SGL_WORLD_BRIDGE);
    world->runtime.shared = sgl_shared_state(L);
    for (int table = SGL_WORLD_HANDLES; table <= SGL_WORLD_TICKETS; table++) {
        lua_newtable(L);
        if (table >= SGL_WORLD_BIRTHS) { /* it is weak as the views are */
            sgl_push_views(L);
            lua_getmetatable(L, -1);
            lua_setmetatable(L, -3);
            lua_pop(L, 1);
        }
        lua_setiuservalue(L, -2, table);
    }
    return world;
}

/* Finishes the world on top of the stack, which has its core now. */
static void start_world(lua_State *L, sgl_world *world) {
    sgl_start_runtime(L, world);
    lua_pushvalue(L, -1);
    sgl_set_view(L, world->core);
}

static int new_world(lua_State *L) {
    enum { FIXED_STEP, FACING, INTERPOLATE, MAX_ENTITIES, SEED };
    static const char *const keys[] = {"FixedStep",   "Facing", "Interpolate",
                                       "MaxEntities", "Seed",   NULL};
    lua_settop(L, 1);
    int at = sgl_push_options(L, 1, "options", keys);
    sg_world_options options = {0};
    options.allocate = lua_getallocf(L, &options.allocator_user);
    bool has_step = !lua_isnil(L, at + FIXED_STEP);
    if (has_step && sgl_check_number(L, at + FIXED_STEP, "FixedStep") <= 0)
        sgl_type_error(L, at + FIXED_STEP, "FixedStep", "a positive number");
    if (!lua_isnil(L, at + FACING))
        options.face_negative_z = sgl_check_facing(L, at + FACING);
    if (!lua_isnil(L, at + INTERPOLATE))
        options.interpolate = sgl_check_boolean(L, at + INTERPOLATE, "Interpolate");
    if (!lua_isnil(L, at + MAX_ENTITIES)) {
        lua_Integer most = sgl_check_integer(L, at + MAX_ENTITIES, "MaxEntities");
        if (most < 1 || most > SG_MAX_ENTITIES)
            sgl_type_error(L, at + MAX_ENTITIES, "MaxEntities",
                           lua_pushfstring(L, "from 1 to %d", SG_MAX_ENTITIES));
        options.max_entities = (uint32_t)most;
    }
    lua_Integer seed = lua_isnil(L, at + SEED) ? 0 : sgl_check_integer(L, at + SEED, "Seed");

    sgl_world *world = push_closed_world(L);
    SGL_TRY(L, world, sg_world_create(&options, &world->core));
    if (has_step)
        sg_set_fixed_step(world->core, lua_tonumber(L, at + FIXED_STEP));
    start_world(L, world);
    if (seed != 0)
        SGL_TRY(L, world, sg_seed_random(world->core, (uint64_t)seed));
    return 1;
}

/* Closes a world that is being collected, and sets the flag at index 2, unless the stack has no
 * room for hooks. The collector has already removed it from the weak table of views, so it is put
 * back for any Lua origin that an end hook reads. */
static int close_collected(lua_State *L) {
    const sg_world *core = sg_lua_to_world(L, 1);
    bool *began = lua_touserdata(L, 2);
    sgl_call call = sgl_begin_call(L, 1);
    if (!sgl_can_nest(&call))
        return 0;
    *began = true;
    sgl_push_view(L, core);
    if (lua_isnil(L, -1)) {
        lua_pushvalue(L, 1);
        sgl_set_view(L, core);
    }
    return sgl_close_world(L);
}

/* The core goes even if a hook raises. That error becomes a warning. */
static int collect_world(lua_State *L) {
    sgl_world *world = sgl_check(L, 1, "self", &sgl_world_type);
    if (sgl_postpone_collection(L, world))
        return 0;
    int status = LUA_OK;
    if (world->core) {
        bool began = false;
        lua_pushcfunction(L, close_collected);
        lua_pushvalue(L, 1);
        lua_pushlightuserdata(L, &began);
        status = lua_pcall(L, 2, 0, 0);
        if (!began && status != LUA_ERRMEM) {
            sgl_finalize_again(L);
            return 0;
        }
    }
    int raised = lua_gettop(L);
    sgl_release_core(L);
    lua_settop(L, raised);
    return status == LUA_OK ? 0 : sgl_fail_finalizer(L);
}

static int world_to_string(lua_State *L) {
    const sgl_world *world = sgl_check(L, 1, "self", &sgl_world_type);
    lua_Integer count = (lua_Integer)sg_world_stats(world->core).entities;
    if (world->core)
        lua_pushfstring(L, "world (%I %s)", count, count == 1 ? "entity" : "entities");
    else
        lua_pushliteral(L, "world (closed)");
    return 1;
}

static int update(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "self");
    SGL_TRY(L, world, sg_update(world->core));
    return 0;
}

static void set_count(lua_State *L, const char *name, size_t count) {
    lua_pushinteger(L, (lua_Integer)count);
    lua_setfield(L, -2, name);
}

static int get_stats(lua_State *L) {
    sg_stats stats = sg_world_stats(sgl_check_world(L, 1, "self")->core);
    lua_createtable(L, 0, 5);
    set_count(L, "Entities", stats.entities);
    set_count(L, "Detached", stats.detached);
    set_count(L, "Bytes", stats.bytes);
    set_count(L, "Recomposed", stats.recomposed);
    lua_pushstring(L, stats.kernel);
    lua_setfield(L, -2, "Kernel");
    return 1;
}

static int get_simulation_entity(lua_State *L) {
    sgl_push_entity(L, 1, sg_root(sgl_check_world(L, 1, "self")->core));
    return 1;
}

static int get_entity(lua_State *L) {
    sgl_check_world(L, 1, "self");
    sgl_push_entity(L, 1, (sg_entity)sgl_check_integer(L, 2, "id"));
    return 1;
}

/* (), (m) or (m, n), as math.random. */
static int draw_random(lua_State *L) {
    /* Random(0) draws from all the integers that every Lua holds exactly. */
    const int64_t exact = INT64_C(1) << 53;
    sgl_world *world = sgl_check_world(L, 1, "self");
    int given = lua_gettop(L) - 1;
    if (given == 0) {
        double number = 0;
        SGL_TRY(L, world, sg_random(world->core, &number));
        lua_pushnumber(L, number);
        return 1;
    }
    int64_t low = 1, high = sgl_check_integer(L, 2, "m"), integer = 0;
    if (given > 1) {
        low = high;
        high = sgl_check_integer(L, 3, "n");
    } else if (high == 0) {
        low = -exact;
        high = exact - 1;
    }
    if (low > high)
        sgl_error(L, "the interval from %I to %I is empty", (lua_Integer)low, (lua_Integer)high);
    SGL_TRY(L, world, sg_random_integer(world->core, low, high, &integer));
    lua_pushinteger(L, (lua_Integer)integer);
    return 1;
}

void sgl_open_world(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", collect_world},
                                           {"__close", sgl_close_world},
                                           {"__tostring", world_to_string},
                                           {NULL, NULL}};
    static const luaL_Reg methods[] = {{"Update", update},
                                       {"Close", sgl_close_world},
                                       {"Stats", get_stats},
                                       {"GetSimulationEntity", get_simulation_entity},
                                       {"GetEntity", get_entity},
                                       {"Random", draw_random},
                                       {NULL, NULL}};
    static const luaL_Reg functions[] = {{"world", new_world}, {NULL, NULL}};
    sgl_open_bridge(L);
    sgl_define(L, &sgl_world_type, metamethods);
    sgl_add_methods(L, &sgl_world_type, methods);
    sgl_add_functions(L, SGL_MODULE, functions);
}

void sg_lua_push_world(lua_State *L, sg_world *world) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushcfunction(L, luaopen_scenegraph);
    lua_call(L, 0, 0);
    if (!world)
        sgl_status_error(L, SG_ERROR_CLOSED);
    sgl_push_view(L, world);
    if (!lua_isnil(L, -1))
        return;
    lua_pop(L, 1);
    sgl_world *view = push_closed_world(L);
    sg_world_retain(world);
    view->core = world;
    start_world(L, view);
}

void sg_lua_push_entity(lua_State *L, int world_index, sg_entity entity) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (sg_lua_to_world(L, world_index))
        sgl_push_entity(L, lua_absindex(L, world_index), entity);
    else
        lua_pushnil(L);
}
