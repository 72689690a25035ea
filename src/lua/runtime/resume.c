/* The runtime's part of a saved game, for runtime/games.lua, which checks what comes back. */
#include <math.h>

#include "lua/runtime/lifecycle.h"
#include "lua/runtime/saved.h"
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

static const char *const VALUE_KEYS[SGL_SAVED_VALUES] = {"owner", "what", "event", "arguments",
                                                         "step"};

static int list_activities(lua_State *L) {
    static const char *const kinds[] = {"simulation", "task",  "task",
                                        "routine",    "timer", "subscription"};
    sgl_check_world(L, 1, "self");
    sgl_call call = sgl_begin_call(L, 1);
    uint32_t count = 0;
    const sgl_turn *items = sgl_push_activity_list(&call, &count);
    lua_newtable(L);
    int list = lua_gettop(L);
    lua_Integer length = 0;
    for (uint32_t i = 0; i < count; i++, lua_settop(L, list)) {
        sgl_saved_activity saved;
        lua_newtable(L);
        if (!sgl_describe_activity(&call, &items[i], &saved))
            continue;
        for (int value = SGL_SAVED_VALUES; value-- > 0;)
            lua_setfield(L, list + 1, VALUE_KEYS[value]);
        lua_pushstring(L, kinds[saved.kind]);
        lua_setfield(L, -2, "kind");
        lua_pushinteger(L, (lua_Integer)saved.serial);
        lua_setfield(L, -2, "serial");
        if (saved.kind == SGL_TIMER || saved.kind == SGL_ROUTINE) {
            set_number(L, "due", saved.due);
            set_number(L, "start", saved.start);
            set_number(L, "period", saved.period);
            set_number(L, "firings", saved.firings);
        }
        if (saved.paused)
            set_number(L, "paused", 1);
        lua_rawseti(L, list, ++length);
    }
    return 1;
}

/* (ticket, world) -> serial, finished, value; or nothing for another world's */
static int describe_ticket(lua_State *L) {
    if (sgl_to_ticket(L, 1)->world != lua_touserdata(L, 2))
        return 0;
    sgl_saved_ticket saved = sgl_describe_ticket(L, 1);
    lua_pushinteger(L, (lua_Integer)saved.serial);
    lua_pushboolean(L, saved.finished);
    lua_pushvalue(L, -3);
    return 3;
}

/* Resuming */

/* (world, kind, serial, finished, value): it is done until an activity takes it up */
static int make_ticket(lua_State *L) {
    lua_settop(L, 5);
    sgl_remake_ticket(L, 1,
                      &(sgl_saved_ticket){lua_tostring(L, 2), (uint64_t)lua_tointeger(L, 3), 0,
                                          lua_toboolean(L, 4)});
    lua_pushvalue(L, 5);
    sgl_set_ticket_value(L, 6);
    return 1;
}

static uint64_t take_serial(sg_world *core, lua_Integer serial) {
    return sg_reserve_serial(core, (uint64_t)serial);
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
    for (sg_slot slot = SG_ROOT_SLOT; slot < sg_slot_count(world->core); slot++) {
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

/* (world, description) */
static int resume_activity(lua_State *L) {
    enum { DESCRIPTION = 2 };
    sgl_check_world(L, 1, "world");
    sgl_call call = sgl_begin_call(L, 1);
    sgl_saved_activity saved = {.serial = (uint64_t)number_in(L, DESCRIPTION, "serial"),
                                .due = number_in(L, DESCRIPTION, "due"),
                                .start = number_in(L, DESCRIPTION, "start"),
                                .period = number_in(L, DESCRIPTION, "period"),
                                .firings = number_in(L, DESCRIPTION, "firings"),
                                .paused = number_in(L, DESCRIPTION, "paused") != 0};
    int first = lua_gettop(L) + 1;
    for (int value = 0; value < SGL_SAVED_VALUES; value++)
        lua_getfield(L, DESCRIPTION, VALUE_KEYS[value]);
    saved.kind = !lua_isnil(L, first + SGL_SAVED_STEP)    ? SGL_ROUTINE
                 : lua_isnil(L, first + SGL_SAVED_SOURCE) ? SGL_TIMER
                                                          : SGL_SUBSCRIPTION;
    sgl_remake_activity(&call, &saved);
    return 0;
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
