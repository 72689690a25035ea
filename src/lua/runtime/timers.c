/* Timers and subscriptions: activities that call a function, or a method of their owner by name. */
#include <math.h>

#include "lua/runtime/activities.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

/* Below this, a period could hold a tick up for minutes. */
#define SHORTEST_PERIOD 1e-6

/* A method is looked up at each call, so that a reloaded class is followed. */
static void check_action(lua_State *L, int owner, int action) {
    if (lua_type(L, action) != LUA_TSTRING) {
        if (!sgl_is_callable(L, action))
            sgl_type_error(L, action, "what", "a function or the name of a method");
        return;
    }
    lua_pushvalue(L, action);
    lua_gettable(L, owner);
    if (!sgl_is_callable(L, lua_gettop(L))) {
        const sgl_class *class = sgl_class_of(L, owner);
        sgl_error(L, "%s has no method '%s'", class ? class->name : "the world",
                  lua_tostring(L, action));
    }
    lua_pop(L, 1);
}

/* Replaces the action on top of the stack with the function to call, and pushes the owner. */
static void push_callee(const sgl_call *call, uint32_t owner) {
    lua_State *L = call->L;
    int action = lua_gettop(L);
    sgl_push_owner(call, owner);
    if (lua_type(L, action) == LUA_TSTRING) {
        lua_pushvalue(L, action);
        if (lua_gettable(L, action + 1) == LUA_TNIL)
            sgl_error(L, "the method '%s' is gone", lua_tostring(L, action));
        lua_replace(L, action);
    }
}

/* Timers */

static int start_timer(lua_State *L, bool repeats) {
    lua_settop(L, 3);
    sgl_call call = sgl_begin_owned_call(L, 1);
    double seconds = sgl_check_seconds(L, 2, "seconds");
    if (repeats && seconds < SHORTEST_PERIOD)
        sgl_type_error(L, 2, "seconds", "at least 0.000001");
    check_action(L, 1, 3);
    sgl_new_ticket(L, call.view, &sgl_timer_kind);
    uint32_t index =
        sgl_new_activity(&call, SGL_TIMER, sgl_check_owner(&call, 1), 0, 3, lua_gettop(L));
    sgl_runtime *runtime = &call.world->runtime;
    sgl_activity *timer = &runtime->activities[index];
    timer->start = sg_get_time(call.world->core);
    timer->period = repeats ? seconds : 0;
    timer->firings = 0;
    timer->due = timer->start + seconds;
    /* One that is set during a tick waits for the next, or timers could hold a tick up for ever. */
    if (runtime->ticking)
        timer->due = fmax(timer->due, nextafter(timer->start + SG_TIME_TOLERANCE, INFINITY));
    sgl_enqueue(runtime, SGL_TIMERS, (sgl_turn){timer->due, 0, timer->serial, index});
    return 1;
}

static int after(lua_State *L) {
    return start_timer(L, false);
}

static int every(lua_State *L) {
    return start_timer(L, true);
}

static const sgl_turn *first_due(const sgl_world *world) {
    const sgl_turn *first = sgl_first_turn(&world->runtime, SGL_TIMERS);
    return first && first->rank <= sg_get_time(world->core) + SG_TIME_TOLERANCE ? first : NULL;
}

static void fire(const sgl_call *call, sgl_frame *frame, void *any_fired) {
    sgl_runtime *runtime = &call->world->runtime;
    for (const sgl_turn *first; (first = first_due(call->world));) {
        uint32_t index = first->index;
        sgl_activity *timer = &runtime->activities[index];
        *(bool *)any_fired = true;
        sgl_set_frame_component(frame, timer->owner);
        sgl_push_activity_value(call, index, SGL_ACTION);
        if (timer->period > 0) { /* multiplying keeps the phase, where adding would drift */
            timer->due = timer->start + (++timer->firings + 1) * timer->period;
            sgl_postpone(runtime, index, timer->due);
        } else
            sgl_end_activity(call, index, true);
        push_callee(call, frame->component);
        lua_call(call->L, 1, 0);
    }
}

/* An error in one of the world's own timers ends the loop, since it is no component's. */
void sgl_fire_timers(const sgl_call *call) {
    for (bool any_fired = true; any_fired && first_due(call->world);) {
        any_fired = false;
        sgl_run_loop(call, "a timer", fire, &any_fired, 0);
    }
}

/* Subscriptions, for runtime/events.lua */

/* (event, owner, what) -> ticket */
static int subscribe(lua_State *L) {
    lua_settop(L, 3);
    sgl_call call = sgl_begin_owned_call(L, 2);
    check_action(L, 2, 3);
    sgl_new_ticket(L, call.view, &sgl_subscription_kind);
    uint32_t index =
        sgl_new_activity(&call, SGL_SUBSCRIPTION, sgl_check_owner(&call, 2), 0, 3, lua_gettop(L));
    lua_pushvalue(L, 1);
    sgl_set_activity_value(&call, index, SGL_SOURCE);
    return 1;
}

/* Stands in for a subscriber's method, so that looking it up is protected too. */
static int call_method(lua_State *L) {
    lua_pushvalue(L, 1);
    if (lua_gettable(L, 2) == LUA_TNIL)
        sgl_error(L, "the method '%s' is gone", lua_tostring(L, 1));
    lua_replace(L, 1);
    lua_call(L, lua_gettop(L) - 1, 0);
    return 0;
}

/* (ticket, failure, ...) -> the first failure. It calls the subscriber, unless the subscription has
 * ended. */
static int notify(lua_State *L) {
    const sgl_ticket *ticket = sgl_to_ticket(L, 1);
    int count = lua_gettop(L) - 2;
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    if (!sgl_is_running(ticket)) {
        lua_settop(L, 2);
        return 1;
    }
    SGL_TRY(L, ticket->world, sg_check_writable(ticket->world->core));
    sgl_call call = sgl_begin_call(L, 1);
    lua_copy(L, 2, call.failure);
    uint32_t owner = ticket->world->runtime.activities[ticket->subject].owner;
    sgl_push_activity_value(&call, (uint32_t)ticket->subject, SGL_ACTION);
    if (lua_type(L, -1) == LUA_TSTRING) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, -2);
    }
    sgl_push_owner(&call, owner);
    for (int i = 1; i <= count; i++)
        lua_pushvalue(L, 2 + i);
    sgl_call_script(&call, owner, "a subscriber", lua_gettop(L) - call.failure - 1);
    return 1;
}

/* An event's state is a table that only the Lua half sees. */
static const sgl_type event_type = {"event", sizeof(const sgl_type *)};

static int new_event(lua_State *L) {
    sgl_new(L, &event_type, 1);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    return 1;
}

static int event_to_string(lua_State *L) {
    lua_pushliteral(L, "event");
    return 1;
}

static int event_state(lua_State *L) {
    sgl_check(L, 1, "self", &event_type);
    lua_getiuservalue(L, 1, 1);
    return 1;
}

void sgl_open_timers(lua_State *L) {
    static const luaL_Reg functions[] = {{"After", after}, {"Every", every}, {NULL, NULL}};
    static const luaL_Reg natives[] = {{"subscribe", subscribe},
                                       {"new_event", new_event},
                                       {"event_state", event_state},
                                       {NULL, NULL}};
    sgl_add_functions(L, SGL_MODULE, functions);
    sgl_add_functions(L, SGL_NATIVE, natives);
    lua_pushcfunction(L, call_method);
    lua_pushcclosure(L, notify, 1);
    lua_setfield(L, SGL_NATIVE, "notify");
    sgl_define(L, &event_type, (const luaL_Reg[]){{"__tostring", event_to_string}, {NULL, NULL}});
    sgl_push_members(L, &event_type);
    lua_setfield(L, SGL_NATIVE, "event_members");
}
