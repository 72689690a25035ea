#include "lua/runtime/events.h"

#include "lua/runtime/schedule.h"
#include "lua/runtime/signals.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

typedef struct sgl_event {
    const sgl_type *type;
    uint32_t listed;   /* places of LISTENERS in use */
    uint32_t sweep_at; /* the count at which the next listener sweeps the list first */
} sgl_event;

/* An event's user values, both nil until they are needed. */
enum {
    LISTENERS = 1, /* weak; it may also have holes, repeats and those that no longer listen */
    SUBSCRIBERS,
    EVENT_VALUES = SUBSCRIBERS
};

static const sgl_type event_type = {"event", sizeof(sgl_event)};

bool sgl_is_event(lua_State *L, int index) {
    return sgl_test(L, index, &event_type) != NULL;
}

void sgl_check_event(lua_State *L, int index) {
    sgl_check(L, index, "self", &event_type);
}

void sgl_push_event(lua_State *L) {
    sgl_event *event = sgl_new(L, &event_type, EVENT_VALUES);
    event->listed = event->sweep_at = 0;
}

/* An event's list of listeners. `event` is a stack index. */

static bool listens_to(const sgl_ticket *ticket, const sgl_event *event) {
    const sgl_activity *listener = sgl_activity_of(ticket);
    return listener && listener->event == event;
}

/* Drops the listeners that have stopped, and any duplicates. */
static void sweep(lua_State *L, int event) {
    sgl_event *self = lua_touserdata(L, event);
    /* Odd, and so never that of a new ticket. */
    uint32_t number = (sgl_shared_state(L)->sweeps += 2) + 1, kept = 0;
    lua_getiuservalue(L, event, LISTENERS);
    for (uint32_t place = 1; place <= self->listed; place++) {
        lua_rawgeti(L, -1, place);
        sgl_ticket *ticket = lua_touserdata(L, -1);
        if (ticket && ticket->sweep != number && listens_to(ticket, self)) {
            ticket->sweep = number;
            lua_rawseti(L, -2, ++kept);
        } else
            lua_pop(L, 1);
    }
    lua_pop(L, 1);
    self->listed = kept;
    self->sweep_at = 2 * kept + 8;
}

static void sweep_if_long(lua_State *L, int event) {
    const sgl_event *self = lua_touserdata(L, event);
    if (self->listed > self->sweep_at)
        sweep(L, event);
}

/* Pops a ticket, and appends it. */
static void add_listener(lua_State *L, int event) {
    sgl_event *self = lua_touserdata(L, event);
    lua_getiuservalue(L, event, LISTENERS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)self->listed + 1);
    self->listed++;
    lua_pop(L, 1);
}

/* Listening */

void sgl_prepare_listening(const sgl_call *call, uint32_t index, int event) {
    lua_State *L = call->L;
    uint64_t serial = call->world->runtime.activities[index].serial;
    int top = lua_gettop(L);
    sgl_push_activity_value(call, index, SGL_ARGUMENTS);
    if (lua_getiuservalue(L, event, LISTENERS) == LUA_TNIL || !lua_toboolean(L, top + 1)) {
        lua_newtable(L);
        sgl_push_weak_table(L, "v");
        /* A finalizer may have done the same meanwhile. */
        if (lua_getiuservalue(L, event, LISTENERS) == LUA_TNIL) {
            lua_pushvalue(L, top + 4);
            lua_setiuservalue(L, event, LISTENERS);
        }
        if (sgl_activity_at(call->world, index, serial)) {
            sgl_push_activity_value(call, index, SGL_ARGUMENTS);
            lua_pushvalue(L, lua_toboolean(L, -1) ? -1 : top + 3);
            sgl_set_activity_value(call, index, SGL_ARGUMENTS);
        }
    }
    lua_settop(L, top);
}

void sgl_listen(const sgl_call *call, uint32_t index, int event) {
    lua_State *L = call->L;
    sgl_activity *listener = &call->world->runtime.activities[index];
    if (listener->event == lua_touserdata(L, event))
        return;
    sweep_if_long(L, event);
    sgl_push_activity_value(call, index, SGL_TICKET);
    add_listener(L, event);
    sgl_stop_listening(call, index);
    listener->event = lua_touserdata(L, event);
    lua_pushvalue(L, event);
    sgl_set_activity_value(call, index, SGL_SOURCE);
}

/* Gives the `count` values after the event at index 1 to all its listeners, or raises and gives
 * them to none. Nothing here runs a finalizer, and a listener's world holds its ticket. */
static void signal_listeners(lua_State *L, const sgl_event *event, int count) {
    sweep(L, 1);
    lua_getiuservalue(L, 1, LISTENERS);
    int list = lua_gettop(L);
    for (int is_written = false; is_written <= true; is_written++)
        for (uint32_t place = 1; place <= event->listed; place++, lua_settop(L, list)) {
            lua_rawgeti(L, list, place);
            const sgl_ticket *ticket = lua_touserdata(L, -1);
            /* Only a collection for lack of memory can have taken it, with its whole world. */
            sgl_activity *listener = ticket ? sgl_activity_of(ticket) : NULL;
            if (!listener || listener->state == SGL_TASK_RUNNING)
                continue;
            if (is_written) {
                listener->signals_written += 1 + (uint32_t)count;
                sgl_wake(&ticket->world->runtime, (uint32_t)ticket->subject);
                continue;
            }
            lua_getiuservalue(L, list + 1, SGL_TICKET_WORLD);
            lua_getiuservalue(L, -1, SGL_WORLD_ACTIVITIES);
            lua_rawgeti(L, -1, sgl_activity_key((uint32_t)ticket->subject, SGL_ARGUMENTS));
            sgl_write_signal(L, listener, 2, count);
        }
}

/* Snapshots */

lua_Integer sgl_note_listeners(const sgl_call *call, int list) {
    const sgl_runtime *runtime = &call->world->runtime;
    lua_Integer length = 0;
    for (uint32_t index = 1; index < runtime->counts.activity_count; index++) {
        const sgl_activity *activity = &runtime->activities[index];
        if (activity->kind == SGL_SUBSCRIPTION ||
            (activity->kind == SGL_ROUTINE && activity->event)) {
            sgl_push_activity_value(call, index, SGL_SOURCE);
            lua_rawseti(call->L, list, ++length);
            sgl_push_activity_value(call, index, SGL_TICKET);
            lua_rawseti(call->L, list, ++length);
        }
    }
    return length;
}

/* Runs the body with each event of the list at `list`, and then its ticket, pushed above `top`. */
#define EACH_NOTED(L, list, top)                                                                   \
    for (lua_Integer place = 1;                                                                    \
         lua_settop(L, top), lua_rawgeti(L, list, place) != LUA_TNIL &&                            \
                                 lua_rawgeti(L, list, place + 1) != LUA_TNIL;                      \
         place += 2)

void sgl_relist_listeners(lua_State *L, int list) {
    lua_pushnil(L);
    int ended = lua_gettop(L), event = ended + 1, ticket = ended + 2;
    lua_Integer length = 0;
    EACH_NOTED (L, list, ended) {
        if (!sgl_test(L, ticket, &sgl_subscription_kind.type))
            sweep_if_long(L, event);
        else if (!sgl_is_running(lua_touserdata(L, ticket))) {
            if (length == 0) {
                lua_newtable(L);
                lua_replace(L, ended);
            }
            lua_rawseti(L, ended, length + 2);
            lua_rawseti(L, ended, length + 1);
            length += 2;
        }
    }
    if (length > 0) {
        sgl_push_callback(L, "relist");
        lua_pushvalue(L, ended);
        lua_call(L, 1, 0);
    }
    /* These come last, since any sweep before the Restore would drop them again. */
    EACH_NOTED (L, list, ended) {
        const sgl_ticket *routine = sgl_test(L, ticket, &sgl_routine_kind.type);
        if (routine && !listens_to(routine, lua_touserdata(L, event)))
            add_listener(L, event);
    }
    lua_settop(L, ended - 1);
}

/* For runtime/events.lua */

static int new_event(lua_State *L) {
    sgl_push_event(L);
    return 1;
}

static int event_to_string(lua_State *L) {
    lua_pushliteral(L, "event");
    return 1;
}

/* (event [, list]) -> its list of subscribers, or nil */
static int subscribers_of(lua_State *L) {
    sgl_check(L, 1, "self", &event_type);
    if (lua_gettop(L) == 2)
        lua_setiuservalue(L, 1, SUBSCRIBERS);
    lua_getiuservalue(L, 1, SUBSCRIBERS);
    return 1;
}

/* (event, ...) -> its list of subscribers, or nil. It queues the signal for those that listen. */
static int begin_signal(lua_State *L) {
    const sgl_event *event = sgl_check(L, 1, "self", &event_type);
    sgl_check_depth(L, sgl_shared_state(L));
    if (event->listed > 0)
        signal_listeners(L, event, lua_gettop(L) - 1);
    lua_getiuservalue(L, 1, SUBSCRIBERS);
    return 1;
}

void sgl_open_events(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__tostring", event_to_string}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"event", new_event}, {NULL, NULL}};
    static const luaL_Reg natives[] = {
        {"subscribers_of", subscribers_of}, {"begin_signal", begin_signal}, {NULL, NULL}};
    sgl_add_functions(L, SGL_MODULE, functions);
    sgl_add_functions(L, SGL_NATIVE, natives);
    sgl_define(L, &event_type, metamethods);
    sgl_push_members(L, &event_type);
    lua_setfield(L, SGL_NATIVE, "event_members");
}
