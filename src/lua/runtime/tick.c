/* One step of a world's simulation. It visits only those who have work, and makes no garbage. */

#include "lua/runtime/lifecycle.h"
#include "lua/runtime/steps.h"
#include "lua/runtime/tasks.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

/* Rosters */

static void drop_leavers(sgl_runtime *runtime, sgl_roster *roster) {
    sgl_turns *turns = &roster->turns;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < turns->count; i++)
        if (runtime->components[turns->items[i].index].began == turns->items[i].began)
            turns->items[kept++] = turns->items[i];
    turns->count = kept;
    roster->has_leavers = false;
}

/* The newcomers are staged beyond the place where the merged roster will end. */
static void admit_arrivals(sgl_runtime *runtime, int which) {
    sgl_turns *turns = &runtime->rosters[which].turns;
    sgl_turn *items = turns->items, *staged = items + turns->count + runtime->arrivals.count;
    uint32_t newcomers = 0, old = turns->count;
    bool sorted = true;
    SG_BITSET_EACH (index, &runtime->arrivals) {
        sgl_component *component = &runtime->components[index];
        if (!component->began || component->listed >> which & 1 ||
            !(sgl_hooks_of(component) >> (SGL_ON_PRE_PHYSICS + which) & 1))
            continue;
        component->listed |= 1 << which;
        staged[newcomers] = (sgl_turn){component->class->order, component->began, 0, index};
        sorted &= newcomers == 0 || sgl_goes_before(&staged[newcomers - 1], &staged[newcomers]);
        newcomers++;
    }
    if (!sorted)
        sgl_sort_turns(staged, newcomers);
    turns->count += newcomers;
    for (uint32_t place = turns->count; newcomers > 0;)
        items[--place] = old > 0 && sgl_goes_before(&staged[newcomers - 1], &items[old - 1])
                             ? items[--old]
                             : staged[--newcomers];
}

static bool has_arrivals(const sgl_runtime *runtime, int which) {
    SG_BITSET_EACH (index, &runtime->arrivals)
        if (runtime->components[index].began &&
            sgl_hooks_of(&runtime->components[index]) >> (SGL_ON_PRE_PHYSICS + which) & 1)
            return true;
    return false;
}

/* Settles who takes part in this tick. Whoever begins after this waits for the next. */
static bool admit(sgl_world *world) {
    sgl_runtime *runtime = &world->runtime;
    for (int which = 0; which < SGL_ROSTERS; which++) {
        sgl_roster *roster = &runtime->rosters[which];
        if (roster->has_leavers)
            drop_leavers(runtime, roster);
        if (runtime->census.rosters_reordered) /* they are all among the arrivals */
            while (roster->turns.count > 0)
                runtime->components[roster->turns.items[--roster->turns.count].index].listed = 0;
    }
    runtime->census.rosters_reordered = false;
    for (int which = 0; which < SGL_ROSTERS; which++) {
        sgl_turns *turns = &runtime->rosters[which].turns;
        if (!has_arrivals(runtime, which))
            continue;
        if (!sgl_reserve_turns(&world->core->allocator, turns,
                               turns->count + 2 * runtime->arrivals.count))
            return false;
        admit_arrivals(runtime, which);
        if (turns->capacity > sgl_grown(turns->count + turns->count / 2) &&
            SG_RESIZE(&world->core->allocator, turns->items, sgl_grown(turns->count)))
            turns->capacity = sgl_grown(turns->count);
    }
    sg_bitset_clear(&runtime->arrivals);
    return true;
}

typedef struct roll_call {
    sgl_hook hook;
    uint32_t next;
} roll_call;

static void call_roster(const sgl_call *call, sgl_frame *frame, void *context) {
    lua_State *L = call->L;
    const sgl_runtime *runtime = &call->world->runtime;
    roll_call *roll = context;
    const sgl_turns *turns = &runtime->rosters[roll->hook - SGL_ON_PRE_PHYSICS].turns;
    sgl_push_constant(call, (int)roll->hook + 1);
    int key = lua_gettop(L);
    while (roll->next < turns->count) {
        const sgl_turn *turn = &turns->items[roll->next++];
        if (roll->next + SGL_AHEAD < turns->count)
            sgl_prefetch_component(&runtime->components[turn[SGL_AHEAD].index]);
        if (runtime->components[turn->index].began != turn->began)
            continue;
        sgl_set_frame_component(frame, turn->index);
        if (sgl_push_looped_hook(call, turn->index, key)) {
            lua_pushvalue(L, SGL_ARGUMENT);
            lua_call(L, 2, 0);
        }
        lua_settop(L, key);
    }
}

/* The steps. `dt` is a stack index. */

static void run_roster(const sgl_call *call, sgl_hook hook, int dt) {
    if (call->world->runtime.rosters[hook - SGL_ON_PRE_PHYSICS].turns.count > 0)
        sgl_run_loop(call, sgl_hook_names[hook], call_roster, &(roll_call){hook, 0}, dt);
}

static void run_step(const sgl_call *call, sgl_work work) {
    if (call->world->core && !sgl_protect(call, work, &(double){call->world->runtime.dt}, 0, 0))
        sgl_fail(call);
}

static void run_posing(const sgl_call *call, sg_pool_kind pool, sgl_work work) {
    if (call->world->core && call->world->core->pools[pool].count > 0)
        run_step(call, work);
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
    follow_journal(call);
    sgl_follow_classes(call);
    sg_status status = !world->core   ? SG_OK
                       : admit(world) ? sg_begin_tick(world->core, runtime->dt)
                                      : SG_ERROR_MEMORY;
    if (status != SG_OK) {
        runtime->ticking = false;
        sgl_status_error(call->L, status);
    }
    runtime->tick_number++;
    run_posing(call, SG_POOL_MOVER, sgl_step_movers);
    run_step(call, sgl_step_models);
    run_posing(call, SG_POOL_MOVER, sgl_step_late_movers);
    run_posing(call, SG_POOL_TWEEN, sgl_step_tweens);
    run_step(call, sgl_send_clip_events);
    run_roster(call, SGL_ON_PRE_PHYSICS, dt);
    sgl_fire_timers(call);
    sgl_resume_tasks(call);
    run_physics(call, dt);
    run_roster(call, SGL_ON_POST_PHYSICS, dt);
    if (world->core && world->core->pools[SG_POOL_COLLIDER].count > 0)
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
