/* One step of a world's simulation. It visits only those who have work, and makes no garbage. */

#include "lua/api/animation/objects.h"
#include "lua/api/movement/movement.h"
#include "lua/api/navigation/navigation.h"
#include "lua/runtime/lifecycle.h"
#include "lua/runtime/overlaps.h"
#include "lua/runtime/rosters.h"
#include "lua/runtime/tasks.h"
#include "lua/runtime/trace.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

static void run_step(const sgl_call *call, sgl_work work) {
    if (call->world->core && !sgl_protect(call, work, &(double){call->world->runtime.dt}, 0, 0))
        sgl_fail(call);
}

static void update_poses(const sgl_call *call, void *dt) {
    sgl_sweep_models(call->L, call->view);
    sg_status status = sg_update_poses(call->world->core, *(const double *)dt);
    sgl_answer_movement_events(call);
    SGL_TRY(call->L, call->world, status);
}

static void adopt(const sgl_call *call, void *unused) {
    (void)unused;
    sgl_adopt(call);
}

static void follow_journal(const sgl_call *call) {
    if (call->world->bridge->feed.edited.count > 0)
        run_step(call, adopt);
    sgl_catch_up(call);
}

static void run_physics(const sgl_call *call, int dt) {
    lua_State *L = call->L;
    if (lua_getiuservalue(L, call->view, SGL_WORLD_PHYSICS) == LUA_TNIL) {
        lua_pop(L, 1);
        return;
    }
    lua_pushvalue(L, dt);
    sgl_call_script(call, 0, "Physics", 1);
    sgl_catch_up(call); /* that is likely to be the host's own code */
}

static void update_characters(const sgl_call *call, void *dt) {
    sgl_world *world = call->world;
    sg_status status =
        SGL_CALL(call->L, world, sg_update_characters(world->core, *(const double *)dt));
    sgl_finish_walks(call->L, call->view, world);
    sgl_check_status(call->L, status);
}

static void end_tick(const sgl_call *call, void *unused) {
    (void)unused;
    SGL_TRY(call->L, call->world, sg_end_tick(call->world->core));
}

static void run_tick(const sgl_call *call, int dt) {
    sgl_world *world = call->world;
    sgl_runtime *runtime = &world->runtime;
    runtime->dt = lua_tonumber(call->L, dt);
    runtime->whole_dt = lua_isinteger(call->L, dt) && runtime->dt < 0x1p53;
    runtime->ticking = true;
    if (world->traces)
        sgl_trace_tick(world);
    follow_journal(call);
    sgl_follow_classes(call);
    sg_status status = !world->core                ? SG_OK
                       : sgl_update_rosters(world) ? sg_begin_tick(world->core, runtime->dt)
                                                   : SG_ERROR_MEMORY;
    if (status != SG_OK) {
        runtime->ticking = false;
        sgl_status_error(call->L, status);
    }
    runtime->tick_number++;
    run_step(call, update_poses);
    run_step(call, sgl_send_clip_events);
    sgl_run_roster(call, SGL_ON_PRE_PHYSICS, dt);
    sgl_fire_timers(call);
    sgl_resume_tasks(call);
    run_step(call, update_characters);
    run_physics(call, dt);
    sgl_run_roster(call, SGL_ON_POST_PHYSICS, dt);
    if (world->core && sg_record_count(world->core, SG_POOL_COLLIDER) > 0)
        follow_journal(call);
    run_step(call, sgl_step_triggers);
    run_step(call, end_tick);
    runtime->ticking = false;
}

/* The members of a world */

static sgl_world *check_tickable(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "self");
    SGL_TRY(L, world, sg_check_writable(world->core));
    lua_settop(L, 2);
    if (world->runtime.ticking)
        sgl_error(L, "the world is already in a Tick, and ticks cannot be nested");
    if (sgl_is_too_deep(world->runtime.shared))
        sgl_refuse_nesting(L);
    return world;
}

static void check_time(lua_State *L, sg_status status) {
    if (status == SG_ERROR_NOT_FINITE)
        sgl_error(L, "Time would be infinite");
    if (status != SG_OK)
        sgl_status_error(L, status);
}

/* A tick whose steps could not even start would still have moved the time on. */
static sgl_call begin_ticking(lua_State *L) {
    sgl_call call = sgl_begin_call(L, 1);
    if (!sgl_can_nest(&call))
        sgl_refuse_nesting(L);
    sgl_check_world(L, 1, "self");
    return call;
}

static int tick(lua_State *L) {
    const sgl_world *world = check_tickable(L);
    if (lua_isnil(L, 2)) {
        lua_pushnumber(L, sg_get_fixed_step(world->core));
        lua_replace(L, 2);
    }
    check_time(L, sg_check_time(world->core, sgl_check_seconds(L, 2, "dt")));
    sgl_call call = begin_ticking(L);
    run_tick(&call, 2);
    return sgl_finish_call(&call, 0);
}

static int advance(lua_State *L) {
    const sgl_world *world = check_tickable(L);
    double seconds = sgl_check_seconds(L, 2, "seconds"), alpha = 0;
    unsigned steps = 0;
    sgl_call call = begin_ticking(L);
    check_time(L, sg_advance(world->core, seconds, &steps, &alpha));
    lua_pushnumber(L, sg_get_fixed_step(world->core));
    for (; steps > 0 && world->core; steps--)
        run_tick(&call, call.failure + 1);
    lua_pushnumber(L, alpha);
    return sgl_finish_call(&call, 1);
}

static int get_time(lua_State *L) {
    lua_pushnumber(L, sg_get_time(sgl_check_world(L, 1, "self")->core));
    return 1;
}

static int get_fixed_step(lua_State *L) {
    lua_pushnumber(L, sg_get_fixed_step(sgl_check_world(L, 1, "self")->core));
    return 1;
}

static int callback_value(lua_State *L) {
    sgl_check_world(L, 1, "self");
    return strcmp(lua_tostring(L, 2), "Physics") == 0 ? SGL_WORLD_PHYSICS : SGL_WORLD_ON_ERROR;
}

static int get_callback(lua_State *L) {
    lua_getiuservalue(L, 1, callback_value(L));
    return 1;
}

static int set_callback(lua_State *L) {
    int value = callback_value(L);
    if (!lua_isnil(L, 3) && !sgl_is_callable(L, 3))
        sgl_type_error(L, 3, lua_tostring(L, 2), "a function or nil");
    lua_setiuservalue(L, 1, value);
    return 0;
}

void sgl_open_tick(lua_State *L) {
    static const luaL_Reg methods[] = {{"Tick", tick}, {"Advance", advance}, {NULL, NULL}};
    static const sgl_property properties[] = {{"Time", get_time, NULL},
                                              {"FixedStep", get_fixed_step, NULL},
                                              {"Physics", get_callback, set_callback},
                                              {"OnError", get_callback, set_callback},
                                              {NULL, NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, methods);
    sgl_add_properties(L, &sgl_world_type, properties);
}
