/* Activities: tasks, routines, timers and subscriptions. Each has an owner, and ends with its
 * owner's simulation at the latest. */
#ifndef SGL_RUNTIME_ACTIVITIES_H
#define SGL_RUNTIME_ACTIVITIES_H

#include "embed/world.h"
#include "lua/runtime/components.h"
#include "lua/runtime/tickets.h"
#include "lua/runtime/turns.h"

/* An activity's Lua values, each false if it has none. */
typedef enum sgl_activity_value {
    SGL_ACTION, /* a task's thread, or the function or the method's name to call next */
    SGL_TICKET,
    SGL_SOURCE,    /* the ticket or the event that it waits for, or is subscribed to */
    SGL_ARGUMENTS, /* a timer's, as sgl_pack makes them; or a queue of signals (see signals.h) */
    SGL_LAST_STEP, /* a routine's, unless that is its action too (`repeats_step`) */
    SGL_ACTIVITY_VALUES
} sgl_activity_value;

static inline lua_Integer sgl_activity_key(uint32_t index, sgl_activity_value which) {
    return ((lua_Integer)index - 1) * SGL_ACTIVITY_VALUES + which + 1;
}

void sgl_push_activity_value(const sgl_call *call, uint32_t index, sgl_activity_value which);

/* Pops the value. It cannot fail. */
void sgl_set_activity_value(const sgl_call *call, uint32_t index, sgl_activity_value which);

/* Pushes the name of the last step that a routine has run. */
static inline void sgl_push_step(const sgl_call *call, uint32_t index) {
    bool is_action = call->world->runtime.activities[index].repeats_step;
    sgl_push_activity_value(call, index, is_action ? SGL_ACTION : SGL_LAST_STEP);
}

/* NULL if that activity has ended, or the world is closed. */
static inline sgl_activity *sgl_activity_at(const sgl_world *world, uint32_t index,
                                            uint64_t serial) {
    const sgl_runtime *runtime = &world->runtime;
    return index < runtime->counts.activity_count && runtime->activities[index].serial == serial &&
                   serial
               ? &runtime->activities[index]
               : NULL;
}

static inline bool sgl_is_task(const sgl_activity *activity) {
    return activity->kind <= SGL_BRANCH;
}

/* Whether it is a task or a routine, which take turns in a tick. */
static inline bool sgl_is_scheduled(const sgl_activity *activity) {
    return activity->kind <= SGL_ROUTINE;
}

extern const sgl_ticket_kind sgl_task_kind, sgl_routine_kind, sgl_timer_kind, sgl_subscription_kind;

/* Whether the ticket is of one of those four kinds. */
static inline bool sgl_names_activity(const sgl_ticket *ticket) {
    return ((const sgl_ticket_kind *)ticket->type)->is_running == sgl_task_kind.is_running;
}

/* The activity that such a ticket names, or NULL if it is done. */
static inline sgl_activity *sgl_activity_of(const sgl_ticket *ticket) {
    return sgl_activity_at(ticket->world, (uint32_t)ticket->subject, ticket->serial);
}

/* Begins a call for the owner at `index`: an open world, or a component that is simulating. */
sgl_call sgl_begin_owned_call(lua_State *L, int index);

/* The number of that owner, which is checked again. Ask after the last thing that allocates. */
uint32_t sgl_check_owner(const sgl_call *call, int index);

void sgl_push_owner(const sgl_call *call, uint32_t owner);

/* Raises unless the owner at stack index `owner` has a method of the name at `name`. Like an
 * allocation, it can run a finalizer. */
void sgl_check_method(lua_State *L, int owner, int name);

/* The same for `what`, which may be a function too. */
void sgl_check_action(lua_State *L, int owner, int what);

/* For an owner that lacks the method. If its class is a stand-in for one that a load was not given,
 * this replaces the nil on top of the stack with a function that does nothing. Otherwise it
 * raises. */
void sgl_replace_missing_method(lua_State *L, int owner, int name);

/* Pushes the owner's method of that name, or raises. It is looked up for each call, so that a
 * reloaded class is followed. */
static inline void sgl_push_method(lua_State *L, int owner, int name) {
    lua_pushvalue(L, name);
    if (lua_gettable(L, owner) == LUA_TNIL)
        sgl_replace_missing_method(L, owner, name);
}

/* Makes an activity with the values at those stack indexes; `ticket` may be 0. It can raise, and
 * runs no finalizer. */
uint32_t sgl_new_activity(const sgl_call *call, sgl_activity_kind kind, uint32_t owner,
                          uint32_t parent, int action, int ticket);

/* Frees an activity that has no branches, and wakes those that await it. It runs no script. */
void sgl_end_activity(const sgl_call *call, uint32_t index, bool finished);

/* Ends it and its branches, and closes their threads. A task that is running goes on to its next
 * wait. None of these raises. */
void sgl_cancel(const sgl_call *call, uint32_t index);
void sgl_cancel_branches(const sgl_call *call, uint32_t top);
void sgl_cancel_owned(const sgl_call *call, sgl_reference owner);
void sgl_cancel_all(const sgl_call *call);

/* Makes a task or a routine one of the waiters of another activity, or of none. */
void sgl_block_on(sgl_runtime *runtime, uint32_t waiter, uint32_t blocker);
void sgl_unblock(sgl_runtime *runtime, uint32_t waiter);

/* Below this many seconds, a timer's period could hold a tick up for minutes. */
#define SGL_SHORTEST_PERIOD 1e-6

/* Calls the timers that are due. */
void sgl_fire_timers(const sgl_call *call);

#endif
