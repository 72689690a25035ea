#include "lua/runtime/saved.h"

#include <float.h>
#include <math.h>

#include "lua/runtime/lifecycle.h"
#include "lua/runtime/routines.h"
#include "lua/runtime/signals.h"
#include "lua/support/module.h"

/* A serial must stay exact as a double, with room for all that the game gives later. */
#define MOST_SERIAL (UINT64_C(1) << 52)

/* Describing */

const sgl_turn *sgl_push_activity_list(const sgl_call *call, uint32_t *count) {
    const sgl_runtime *runtime = &call->world->runtime;
    uint32_t room = runtime->counts.activity_count;
    sgl_turn *items = lua_newuserdatauv(call->L, room * sizeof *items, 0);
    *count = 0;
    for (uint32_t index = 1; index < room && index < runtime->counts.activity_count; index++)
        if (runtime->activities[index].serial)
            items[(*count)++] = (sgl_turn){0, 0, runtime->activities[index].serial, index};
    sgl_sort_turns(items, *count);
    return items;
}

static void push_or_nil(const sgl_call *call, uint32_t index, sgl_activity_value value, bool has) {
    sgl_push_activity_value(call, index, value);
    if (!has || !lua_toboolean(call->L, -1)) {
        lua_pop(call->L, 1);
        lua_pushnil(call->L);
    }
}

bool sgl_describe_activity(const sgl_call *call, const sgl_turn *item, sgl_saved_activity *saved) {
    lua_State *L = call->L;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    if (!sgl_activity_at(call->world, item->index, item->serial))
        return false;
    const sgl_activity activity = call->world->runtime.activities[item->index];
    int first = lua_gettop(L) + 1;
    *saved = (sgl_saved_activity){.kind = activity.kind, .serial = activity.serial};
    if (activity.kind == SGL_TIMER || activity.kind == SGL_ROUTINE)
        saved->due = fmin(activity.due, DBL_MAX);
    if (activity.kind == SGL_TIMER && activity.period > 0) {
        saved->start = fmin(activity.start, DBL_MAX);
        saved->period = activity.period;
        saved->firings = activity.firings;
    }
    saved->paused = activity.paused;
    sgl_push_owner(call, activity.owner);
    push_or_nil(call, item->index, SGL_ACTION, !sgl_is_task(&activity));
    push_or_nil(call, item->index, SGL_SOURCE, !sgl_is_task(&activity));
    push_or_nil(call, item->index, SGL_ARGUMENTS, activity.has_arguments);
    if (activity.kind == SGL_ROUTINE) {
        sgl_push_step(call, item->index);
        if (sgl_has_signal(&activity)) {
            sgl_push_signals(call, item->index);
            lua_replace(L, first + SGL_SAVED_ARGUMENTS);
        }
    }
    lua_settop(L, first + SGL_SAVED_VALUES - 1);
    return true;
}

sgl_saved_ticket sgl_describe_ticket(lua_State *L, int index) {
    const sgl_ticket *ticket = lua_touserdata(L, index);
    bool running = sgl_is_running(ticket);
    lua_getiuservalue(L, index, SGL_TICKET_VALUE);
    return (sgl_saved_ticket){ticket->type->name, ticket->serial,
                              sgl_names_activity(ticket) ? 0 : ticket->subject,
                              ticket->finished && !running};
}

/* Remaking */

static void require(lua_State *L, bool holds, const char *problem) {
    if (!holds)
        sgl_error(L, "%s", problem);
}

static sgl_ticket *push_ticket(lua_State *L, int view, const sgl_ticket_kind *kind, uint64_t serial,
                               uint64_t subject) {
    require(L, serial < MOST_SERIAL && (serial > 0 || kind != &sgl_routine_kind),
            "a serial is out of range");
    sg_reserve_serial(sgl_check_world(L, view, "world")->core, serial);
    sgl_ticket *ticket = sgl_push_ticket(L, view, kind, serial, subject);
    if (kind == &sgl_routine_kind) { /* which must always have its table */
        if (lua_getiuservalue(L, -1, SGL_TICKET_VALUE) == LUA_TNIL)
            sgl_set_routine_value(L, lua_gettop(L) - 1, lua_gettop(L), lua_gettop(L));
        lua_pop(L, 1);
    }
    return ticket;
}

sgl_ticket *sgl_remake_ticket(lua_State *L, int view, const sgl_saved_ticket *saved) {
    const sgl_ticket_kind *kind = sgl_find_ticket_kind(L, saved->kind);
    if (!kind)
        sgl_error(L, "'%s' is not a kind of object", saved->kind);
    bool is_activity = kind->is_running == sgl_task_kind.is_running;
    sgl_ticket *ticket = push_ticket(L, lua_absindex(L, view), kind, saved->serial,
                                     is_activity ? 0 : saved->subject);
    ticket->finished = saved->finished;
    return ticket;
}

void sgl_set_ticket_value(lua_State *L, int index) {
    index = lua_absindex(L, index);
    int value = lua_gettop(L);
    if (lua_istable(L, value) && sgl_test(L, index, &sgl_task_kind.type)) {
        sgl_to_ticket(L, index)->world->has_had_ticket_table = true;
        lua_setiuservalue(L, index, SGL_TICKET_VALUE);
    } else if (lua_istable(L, value) && sgl_test(L, index, &sgl_routine_kind.type)) {
        lua_rawgeti(L, value, SGL_ROUTINE_OWNER);
        require(L, lua_rawgeti(L, value, SGL_ROUTINE_STEP) == LUA_TSTRING,
                "a routine's step must be a name");
        sgl_set_routine_value(L, index, value + 1, value + 2);
    }
    lua_settop(L, value - 1);
}

static bool is_time(double seconds) {
    return isfinite(seconds) && seconds >= 0;
}

static void check_timer(lua_State *L, const sgl_saved_activity *timer, double now) {
    require(L,
            is_time(timer->period) && isfinite(timer->start) && is_time(timer->firings) &&
                timer->firings < (double)MOST_SERIAL && timer->firings == floor(timer->firings),
            "a timer's times must be finite, and its firings a whole number");
    /* One that was far behind the Time would hold the first tick up while it caught up. */
    double second_due = timer->start + (timer->firings + 2) * timer->period;
    require(L,
            timer->period == 0 || (timer->period >= SGL_SHORTEST_PERIOD &&
                                   (timer->paused || second_due >= now - SGL_SHORTEST_PERIOD)),
            "a timer's period does not fit its times");
}

/* The values start at stack index `at`. */
static void check_activity(const sgl_call *call, const sgl_saved_activity *saved, int at) {
    lua_State *L = call->L;
    int action = at + SGL_SAVED_ACTION, source = at + SGL_SAVED_SOURCE;
    int arguments = lua_type(L, at + SGL_SAVED_ARGUMENTS);
    bool is_routine = saved->kind == SGL_ROUTINE, is_named = lua_type(L, action) == LUA_TSTRING;
    require(L, saved->kind >= SGL_ROUTINE && saved->kind <= SGL_SUBSCRIPTION && saved->serial > 0,
            "an activity must be a timer, a subscription or a routine, and have a serial");
    require(L, is_named || (is_routine ? lua_isnil(L, action) : sgl_is_callable(L, action)),
            "an activity must name a method");
    require(L, is_time(saved->due), "an activity's due time must be finite, and 0 or more");
    require(L, arguments == LUA_TNIL || arguments == LUA_TTABLE, "arguments must be in a table");
    if (saved->kind == SGL_TIMER)
        check_timer(L, saved, sg_get_time(call->world->core));
    else if (!is_routine)
        require(L, sgl_is_event(L, source), "a subscription's event must be an event");
    else {
        require(L, lua_type(L, at + SGL_SAVED_STEP) == LUA_TSTRING,
                "a routine's step must be a name");
        require(L,
                lua_isnil(L, source) ||
                    (saved->due == 0 && (sgl_is_event(L, source) || sgl_to_ticket(L, source))),
                "a routine must wait for one thing that has Await, or for seconds");
    }
}

static uint32_t check_owner(const sgl_call *call, sgl_activity_kind kind, int index) {
    sgl_world *world = sgl_check_world(call->L, call->view, "world");
    if (kind != SGL_ROUTINE && lua_rawequal(call->L, index, call->view))
        return 0;
    uint32_t owner = sgl_record_at(call, index);
    require(call->L, owner != 0, "a component in it is on no entity");
    require(call->L, sgl_natural_phase(world, &world->runtime.components[owner]) == SGL_RUNNING,
            "the owner of a timer, a subscription or a routine in it is not simulating");
    return owner;
}

static void remake_timer(const sgl_call *call, uint32_t index, const sgl_saved_activity *saved,
                         int at) {
    sgl_activity *timer = &call->world->runtime.activities[index];
    timer->start = saved->start;
    timer->period = saved->period;
    timer->firings = saved->firings;
    timer->paused = saved->paused;
    timer->has_arguments = lua_istable(call->L, at + SGL_SAVED_ARGUMENTS);
    if (timer->has_arguments) {
        lua_pushvalue(call->L, at + SGL_SAVED_ARGUMENTS);
        sgl_set_activity_value(call, index, SGL_ARGUMENTS);
    }
    if (!timer->paused)
        sgl_enqueue(&call->world->runtime, SGL_TIMERS,
                    (sgl_turn){timer->due, 0, timer->serial, index});
}

/* What it awaits may be made later, so it is lined up, and its first turn blocks it if need be. */
static void remake_routine(const sgl_call *call, const sgl_ticket *ticket, int at) {
    lua_State *L = call->L;
    uint32_t index = (uint32_t)ticket->subject;
    int source = at + SGL_SAVED_SOURCE;
    lua_pushvalue(L, at + SGL_SAVED_STEP);
    sgl_set_activity_value(call, index, SGL_LAST_STEP);
    sgl_activity_of(ticket)->last_tick = call->world->runtime.tick_number;
    if (sgl_is_event(L, source)) {
        sgl_prepare_listening(call, index, source);
        if (sgl_activity_of(ticket))
            sgl_listen(call, index, source);
        if (sgl_activity_of(ticket) && lua_istable(L, at + SGL_SAVED_ARGUMENTS))
            sgl_queue_signals(call, index, at + SGL_SAVED_ARGUMENTS);
    } else if (!lua_isnil(L, source)) {
        lua_pushvalue(L, source);
        sgl_set_activity_value(call, index, SGL_SOURCE);
        sgl_activity_of(ticket)->awaited = lua_touserdata(L, source);
    }
    sgl_activity *routine = sgl_activity_of(ticket);
    if (!routine || routine->jumps > 0) /* a finalizer has taken it over */
        return;
    if (routine->event && !sgl_has_signal(routine))
        routine->state = SGL_TASK_BLOCKED;
    else
        sgl_line_up(call->world, index, NULL);
}

void sgl_remake_activity(const sgl_call *call, const sgl_saved_activity *saved) {
    lua_State *L = call->L;
    int at = lua_gettop(L) - SGL_SAVED_VALUES + 1, held = at + SGL_SAVED_VALUES;
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    check_activity(call, saved, at);
    sgl_ticket *ticket = push_ticket(L, call->view,
                                     saved->kind == SGL_TIMER     ? &sgl_timer_kind
                                     : saved->kind == SGL_ROUTINE ? &sgl_routine_kind
                                                                  : &sgl_subscription_kind,
                                     saved->serial, 0);
    if (saved->kind == SGL_ROUTINE)
        sgl_set_routine_value(L, held, at + SGL_SAVED_OWNER, at + SGL_SAVED_STEP);
    require(L, !sgl_is_running(ticket), "two activities have the same serial");
    lua_pushboolean(L, false);
    int action = lua_isnil(L, at + SGL_SAVED_ACTION) ? held + 1 : at + SGL_SAVED_ACTION;
    uint32_t owner = check_owner(call, saved->kind, at + SGL_SAVED_OWNER);
    uint32_t index = sgl_new_activity(call, saved->kind, owner, 0, action, held);
    ticket->serial = call->world->runtime.activities[index].serial = saved->serial;
    call->world->runtime.activities[index].due = saved->due;
    ticket->finished = false;
    if (saved->kind == SGL_TIMER)
        remake_timer(call, index, saved, at);
    else if (saved->kind == SGL_ROUTINE)
        remake_routine(call, ticket, at);
    else {
        lua_pushvalue(L, at + SGL_SAVED_SOURCE);
        sgl_set_activity_value(call, index, SGL_SOURCE);
        sgl_push_callback(L, "add_subscriber");
        lua_pushvalue(L, at + SGL_SAVED_SOURCE);
        lua_pushvalue(L, held);
        lua_call(L, 2, 0);
    }
    lua_settop(L, at - 1);
}
