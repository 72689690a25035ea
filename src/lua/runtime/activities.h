/* Activities: tasks, timers and subscriptions. Each has an owner, and ends with its owner's
 * simulation at the latest. */
#ifndef SGL_RUNTIME_ACTIVITIES_H
#define SGL_RUNTIME_ACTIVITIES_H

#include "core/motion/time.h"
#include "lua/runtime/components.h"
#include "lua/runtime/tickets.h"
#include "lua/runtime/turns.h"

/* An activity's Lua values, each false if it has none. */
typedef enum sgl_activity_value {
    SGL_ACTION, /* a task's thread, or the function or the method's name to call */
    SGL_TICKET,
    SGL_SOURCE, /* the ticket that a task awaits, or the event of a subscription */
    SGL_ACTIVITY_VALUES
} sgl_activity_value;

static inline lua_Integer sgl_activity_key(uint32_t index, sgl_activity_value value) {
    return ((lua_Integer)index - 1) * SGL_ACTIVITY_VALUES + value + 1;
}

void sgl_push_activity_value(const sgl_call *call, uint32_t index, sgl_activity_value value);

/* Pops the value. It cannot fail. */
void sgl_set_activity_value(const sgl_call *call, uint32_t index, sgl_activity_value value);

/* NULL if that activity has ended, or the world is closed. */
static inline sgl_activity *sgl_activity_at(const sgl_world *world, uint32_t index,
                                            uint64_t serial) {
    const sgl_runtime *runtime = &world->runtime;
    return index < runtime->census.activity_count && runtime->activities[index].serial == serial &&
                   serial
               ? &runtime->activities[index]
               : NULL;
}

static inline bool sgl_is_task(const sgl_activity *activity) {
    return activity->kind <= SGL_BRANCH;
}

extern const sgl_ticket_kind sgl_task_kind, sgl_timer_kind, sgl_subscription_kind;

/* Begins a call for the owner at `index`: an open world, or a component that is simulating. */
sgl_call sgl_begin_owned_call(lua_State *L, int index);

/* The number of that owner, which is checked again. Ask after the last thing that allocates. */
uint32_t sgl_check_owner(const sgl_call *call, int index);

void sgl_push_owner(const sgl_call *call, uint32_t owner);

/* Room for activities below `count`, of which `tasks` are tasks. */
bool sgl_reserve_activities(sgl_world *world, uint32_t count, uint32_t tasks);

/* Makes an activity with the values at those stack indexes; `ticket` may be 0. It can raise, and
 * runs no finalizer. */
uint32_t sgl_new_activity(const sgl_call *call, sgl_activity_kind kind, uint32_t owner,
                          uint32_t parent, int action, int ticket);

/* Frees an activity that has no branches, and wakes the tasks that await it. It runs no script. */
void sgl_end_activity(const sgl_call *call, uint32_t index, bool finished);

/* Ends it and its branches, and closes their threads. A task that is running goes on to its next
 * wait. None of these raises. */
void sgl_cancel(const sgl_call *call, uint32_t index);
void sgl_cancel_branches(const sgl_call *call, uint32_t top);
void sgl_cancel_owned(const sgl_call *call, sgl_reference owner);
void sgl_cancel_all(const sgl_call *call);

/* Makes the task one of the waiters of another activity. */
void sgl_block_on(sgl_runtime *runtime, uint32_t task, uint32_t blocker);

/* Calls the timers that are due. */
void sgl_fire_timers(const sgl_call *call);

#endif
