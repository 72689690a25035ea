/* The runtime's part of a saved game, for runtime/games.lua, which checks what comes back. */
#include <math.h>

#include "lua/runtime/activities.h"
#include "lua/runtime/lifecycle.h"
#include "lua/support/module.h"

static void set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static double number_in(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    double value = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return value;
}

/* Saving */

/* (world) -> { component, added, began, ... }, by the components' numbers */
static int list_components(lua_State *L) {
    const sgl_world *world = sgl_check_world(L, 1, "self");
    if (world->runtime.ticking)
        sgl_error(L, "a game cannot be saved to be resumed during a Tick; save it between ticks");
    sgl_call call = sgl_begin_call(L, 1);
    sgl_adopt(&call);
    lua_newtable(L);
    lua_Integer length = 0;
    for (uint32_t index = 1; index < world->runtime.census.component_count; index++) {
        const sgl_component *component = &world->runtime.components[index];
        if (component->orphaned || !sg_is_valid(world->core, component->entity))
            continue;
        lua_rawgeti(L, call.objects, index);
        lua_rawseti(L, -2, ++length);
        lua_pushinteger(L, (lua_Integer)component->added);
        lua_rawseti(L, -2, ++length);
        lua_pushinteger(L, (lua_Integer)component->began);
        lua_rawseti(L, -2, ++length);
    }
    return 1;
}

static void push_description(const sgl_call *call, uint32_t index) {
    static const char *const kinds[] = {"simulation", "task", "task", "timer", "subscription"};
    lua_State *L = call->L;
    const sgl_activity activity = call->world->runtime.activities[index];
    int owner = lua_gettop(L) + 1;
    sgl_push_owner(call, activity.owner);
    sgl_push_activity_value(call, index, SGL_ACTION);
    sgl_push_activity_value(call, index, SGL_SOURCE);
    lua_newtable(L);
    lua_insert(L, owner);
    if (activity.kind == SGL_SUBSCRIPTION)
        lua_setfield(L, owner, "event");
    else
        lua_pop(L, 1);
    lua_setfield(L, owner, "what");
    lua_setfield(L, owner, "owner");
    lua_pushstring(L, kinds[activity.kind]);
    lua_setfield(L, owner, "kind");
    lua_pushinteger(L, (lua_Integer)activity.serial);
    lua_setfield(L, owner, "serial");
    if (activity.kind == SGL_TIMER) {
        set_number(L, "due", activity.due);
        set_number(L, "start", activity.start);
        set_number(L, "period", activity.period);
        set_number(L, "firings", activity.firings);
    }
}

static int list_activities(lua_State *L) {
    const sgl_world *world = sgl_check_world(L, 1, "self");
    sgl_call call = sgl_begin_call(L, 1);
    lua_newtable(L);
    lua_Integer length = 0;
    for (uint32_t index = 1; index < world->runtime.census.activity_count; index++)
        if (world->runtime.activities[index].serial) {
            push_description(&call, index);
            lua_rawseti(L, -2, ++length);
        }
    return 1;
}

/* (ticket, world) -> serial, finished; or nothing for another world's */
static int describe_ticket(lua_State *L) {
    const sgl_ticket *ticket = sgl_to_ticket(L, 1);
    if (ticket->world != lua_touserdata(L, 2))
        return 0;
    lua_pushinteger(L, (lua_Integer)ticket->serial);
    lua_pushboolean(L, ticket->finished && !sgl_is_running(ticket));
    return 2;
}

/* Resuming */

static const sgl_ticket_kind *kind_named(const char *name) {
    return strcmp(name, "timer") == 0  ? &sgl_timer_kind
           : strcmp(name, "task") == 0 ? &sgl_task_kind
                                       : &sgl_subscription_kind;
}

/* (world, kind, serial, finished, results): it is done until an activity takes it up */
static int make_ticket(lua_State *L) {
    sgl_check_world(L, 1, "world");
    lua_settop(L, 5);
    sgl_push_ticket(L, 1, kind_named(lua_tostring(L, 2)), (uint64_t)lua_tointeger(L, 3), 0)
        ->finished = lua_toboolean(L, 4);
    lua_pushvalue(L, 5);
    lua_setiuservalue(L, -2, SGL_TICKET_VALUE);
    return 1;
}

static uint64_t take_serial(sg_world *core, lua_Integer serial) {
    if ((uint64_t)serial > core->last_serial)
        core->last_serial = (uint64_t)serial;
    return (uint64_t)serial;
}

static uint32_t check_record(const sgl_call *call, int index) {
    uint32_t record = sgl_record_at(call, index);
    if (!record)
        sgl_error(call->L, "a component in it is on no entity");
    return record;
}

/* (world, component, added, began, simulated) */
static int resume_component(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "world");
    sgl_call call = sgl_begin_call(L, 1);
    sgl_component *component = &world->runtime.components[check_record(&call, 2)];
    if (component->phase == SGL_OUTSIDE) {
        component->added = take_serial(world->core, lua_tointeger(L, 3));
        component->began = take_serial(world->core, lua_tointeger(L, 4));
        component->simulated = lua_toboolean(L, 5);
    }
    return 0;
}

/* (world): a component that the file did not list may have a serial out of order. */
static int order_components(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "world");
    sgl_component *components = world->runtime.components;
    for (sg_slot slot = SG_ROOT_SLOT; slot < world->core->slot_count; slot++) {
        uint32_t unsorted = sgl_first_component(world, slot);
        if (unsorted)
            world->runtime.first_components[slot] = 0;
        while (unsorted) {
            uint32_t index = unsorted, *link = &world->runtime.first_components[slot];
            unsorted = components[index].next;
            if (components[index].class->is_transform && !components[index].class->hooks)
                components[index].added = sg_next_serial(world->core);
            while (*link && components[*link].added < components[index].added)
                link = &components[*link].next;
            take_serial(world->core, (lua_Integer)components[index].added);
            components[index].next = *link;
            *link = index;
        }
    }
    return 0;
}

/* (world, description) -> ticket, for a timer or a subscription */
static int resume_activity(lua_State *L) {
    enum { DESCRIPTION = 2, OWNER, WHAT, EVENT };
    sgl_check_world(L, 1, "world");
    lua_settop(L, DESCRIPTION);
    lua_getfield(L, DESCRIPTION, "owner");
    lua_getfield(L, DESCRIPTION, "what");
    bool is_timer = lua_getfield(L, DESCRIPTION, "event") == LUA_TNIL;
    sgl_activity saved = {.serial = (uint64_t)number_in(L, DESCRIPTION, "serial"),
                          .due = number_in(L, DESCRIPTION, "due"),
                          .start = number_in(L, DESCRIPTION, "start"),
                          .period = number_in(L, DESCRIPTION, "period"),
                          .firings = number_in(L, DESCRIPTION, "firings")};
    sgl_ticket *ticket =
        sgl_push_ticket(L, 1, is_timer ? &sgl_timer_kind : &sgl_subscription_kind, saved.serial, 0);
    sgl_world *world = sgl_check_world(L, 1, "world");
    sgl_call call = sgl_begin_call(L, 1);
    uint32_t owner = lua_rawequal(L, OWNER, 1) ? 0 : check_record(&call, OWNER);
    if (owner && sgl_natural_phase(world, &world->runtime.components[owner]) != SGL_RUNNING)
        sgl_error(L, "the owner of a timer or a subscription in it is not simulating");
    uint32_t index =
        sgl_new_activity(&call, is_timer ? SGL_TIMER : SGL_SUBSCRIPTION, owner, 0, WHAT, EVENT + 1);
    sgl_activity *activity = &world->runtime.activities[index];
    ticket->serial = activity->serial = take_serial(world->core, (lua_Integer)saved.serial);
    if (is_timer) {
        activity->due = saved.due;
        activity->start = saved.start;
        activity->period = saved.period;
        activity->firings = saved.firings;
        sgl_enqueue(&world->runtime, SGL_TIMERS, (sgl_turn){saved.due, 0, saved.serial, index});
    } else {
        lua_pushvalue(L, EVENT);
        sgl_set_activity_value(&call, index, SGL_SOURCE);
    }
    lua_settop(L, EVENT + 1);
    return 1;
}

void sgl_resume_phase(sgl_world *world, uint32_t index) {
    sgl_component *component = &world->runtime.components[index];
    sgl_phase natural = sgl_natural_phase(world, component);
    if (component->phase != SGL_OUTSIDE)
        return;
    component->target = (uint8_t)natural;
    component->phase = natural == SGL_RUNNING && !component->simulated ? SGL_BEGUN : natural;
    if (natural != SGL_RUNNING)
        component->began = 0;
    else if (!component->began)
        component->began = sg_next_serial(world->core);
    sg_bitset_add(&world->runtime.arrivals, index);
}

static int has_new_runtime(lua_State *L) {
    const sgl_runtime *runtime = &sgl_check_world(L, 1, "world")->runtime;
    bool is_new = runtime->tick_number == 0 && !runtime->census.first_activity;
    for (uint32_t index = 1; index < runtime->census.component_count; index++)
        is_new &=
            !runtime->components[index].entity || runtime->components[index].class->is_transform;
    lua_pushboolean(L, is_new);
    return 1;
}

static int dead_entity(lua_State *L) {
    sgl_check_world(L, 1, "world");
    sgl_push_dead_entity(L, 1, SG_NO_ENTITY);
    return 1;
}

void sgl_open_resume(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"list_components", list_components},   {"list_activities", list_activities},
        {"describe_ticket", describe_ticket},   {"make_ticket", make_ticket},
        {"resume_component", resume_component}, {"order_components", order_components},
        {"resume_activity", resume_activity},   {"has_new_runtime", has_new_runtime},
        {"dead_entity", dead_entity},           {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
}
