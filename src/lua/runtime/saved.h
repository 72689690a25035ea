/* Activities, tickets and events as plain data, for saving a game and resuming it.
 *
 * To save, describe each activity of the list that sgl_push_activity_list gives, and each ticket
 * that any value holds. An event has no state: store only which values are the same event.
 *
 * To resume:
 *   1. make each event with sgl_push_event (events.h), and each ticket with sgl_remake_ticket;
 *   2. fill in all tables and components, and then the tickets, with sgl_set_ticket_value;
 *   3. with the components on their entities, and before any hook, make the activities again,
 *      oldest first. An activity finds its ticket by serial, if there is one.
 *
 * All of these may raise, and may run a finalizer. The numbers and values that they are given may
 * come from a damaged file: what would be unsound raises. Only the caller checks that the methods
 * still exist. If resuming fails, end what was made with sgl_cancel. */
#ifndef SG_LUA_RUNTIME_SAVED_H
#define SG_LUA_RUNTIME_SAVED_H

#include "lua/runtime/events.h"

/* Members that a kind does not use are zero. A task (see sgl_is_task) has only `kind`, `serial` and
 * its owner, and cannot be made again. */
typedef struct sgl_saved_activity {
    sgl_activity_kind kind;
    uint64_t serial;
    /* The Time at which a timer fires, or the seconds that a paused one has left. For a routine,
     * the Time at which its wait ends, or 0 if it waits for anything else. Always finite. */
    double due;
    double start, period, firings; /* of a timer that repeats */
    bool paused;
} sgl_saved_activity;

/* An activity's Lua values, in their order on the stack. Each is nil if it has none. */
enum {
    SGL_SAVED_OWNER,  /* a component, or the world */
    SGL_SAVED_ACTION, /* the method's name or the function to call; a routine may have none */
    SGL_SAVED_SOURCE, /* a subscription's event, or the event or ticket that a routine waits for */
    /* A timer's arguments, as a plain table with their number in `n`. For a routine, a list of such
     * tables: the signals that are queued for it. */
    SGL_SAVED_ARGUMENTS,
    SGL_SAVED_STEP, /* a routine's Step */
    SGL_SAVED_VALUES
};

/* Pushes a userdata that holds the activities of the call's world, oldest first, and returns that
 * array. Each item gives an `index` and a `serial`. */
const sgl_turn *sgl_push_activity_list(const sgl_call *call, uint32_t *count);

/* Describes an item of that list, and pushes its SGL_SAVED_VALUES values. Returns false, and pushes
 * nothing, if a finalizer has ended it since. */
bool sgl_describe_activity(const sgl_call *call, const sgl_turn *item, sgl_saved_activity *saved);

/* Pops those values, and makes the timer, subscription or routine again. */
void sgl_remake_activity(const sgl_call *call, const sgl_saved_activity *saved);

typedef struct sgl_saved_ticket {
    const char *kind; /* its type's name, such as "timer" */
    uint64_t serial;
    uint64_t subject; /* 0 for an activity; otherwise its kind's own, such as a tween's entity */
    bool finished;    /* it is done, and ran to its end */
} sgl_saved_ticket;

/* Describes the ticket at stack index `index`, and pushes its value: nil, or a plain table of a
 * task's results or of a routine's component and Step. Other kinds push their own SGL_TICKET_VALUE.
 * Check first that its `world` is the one being saved. */
sgl_saved_ticket sgl_describe_ticket(lua_State *L, int index);

/* Pushes the ticket again, for the world at stack index `view`. An activity's is done until its
 * activity is made. It suits the kinds whose ticket is a bare sgl_ticket or starts as zeros. */
sgl_ticket *sgl_remake_ticket(lua_State *L, int view, const sgl_saved_ticket *saved);

/* Pops what sgl_describe_ticket pushed, and gives it to the ticket at `index`. It does nothing for
 * a ticket that is no task's or routine's. */
void sgl_set_ticket_value(lua_State *L, int index);

#endif
