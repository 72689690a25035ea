/* Tickets: what a script holds for a task, a routine, a timer, a subscription, a tween, a playback
 * or a walk.
 *
 * A ticket names its subject by serial, and a serial is never given twice. Whether the subject
 * still runs is looked up on each use, so Cancel, Destroy and Restore never have to find the
 * tickets. */
#ifndef SGL_RUNTIME_TICKETS_H
#define SGL_RUNTIME_TICKETS_H

#include "lua/runtime/handles.h"

typedef struct sgl_ticket {
    const sgl_type *type; /* that of an sgl_ticket_kind */
    const void *mark;     /* tells a ticket of any kind from other userdata */
    sgl_world *world;
    uint64_t serial;
    uint64_t subject; /* where its kind looks for the serial: an entity, or an activity's number */
    bool finished;    /* it ran to its end, which is what Await gives */
    uint32_t sweep;   /* the last sweep of an event's waiters that met it; see events.c */
} sgl_ticket;

/* `type.size` is sizeof(sgl_ticket), or that of a struct that starts with one; the rest is zeroed.
 */
typedef struct sgl_ticket_kind {
    sgl_type type;
    /* Both are asked only while the world is open. The first runs no script and cannot fail. */
    bool (*is_running)(const sgl_ticket *ticket);
    void (*cancel)(lua_State *L, sgl_ticket *ticket); /* a running one, at index 1; it may raise */
} sgl_ticket_kind;

/* A ticket's user values. The last is for its kind: a task's results, say. */
enum { SGL_TICKET_WORLD = 1, SGL_TICKET_VALUE };

/* Defines the type, with Done, Cancel and Await. Its kind may add other members. Tasks and
 * routines can then wait for it. */
void sgl_define_ticket(lua_State *L, const sgl_ticket_kind *kind);

/* The kind that was defined under that type name, or NULL. */
const sgl_ticket_kind *sgl_find_ticket_kind(lua_State *L, const char *name);

/* The ticket of any kind at `index`, or NULL. */
sgl_ticket *sgl_to_ticket(lua_State *L, int index);

static inline bool sgl_is_running(const sgl_ticket *ticket) {
    return ticket->world->core && ((const sgl_ticket_kind *)ticket->type)->is_running(ticket);
}

/* For a ticket that is done: pushes what Await gives, and returns how many values that is. */
int sgl_push_outcome(lua_State *L, int index);

/* Pushes a ticket that names nothing yet. At `owner` is a world or one of its entities. Make it
 * before what it stands for, so that a lack of memory changes nothing. */
sgl_ticket *sgl_new_ticket(lua_State *L, int owner, const sgl_ticket_kind *kind);

/* For tweens and playbacks, whose state is in the core. */

/* Sets the serial of the ticket on top of the stack, and lists it for the two calls below for as
 * long as a script holds it. It can raise, but runs no finalizer: call it with the serial that the
 * core is about to give (last_serial + 1) to fail before any change. */
void sgl_list_ticket(lua_State *L, uint64_t serial);

/* Pushes the one ticket for that serial, which is made if no script holds it. */
sgl_ticket *sgl_push_ticket(lua_State *L, int owner, const sgl_ticket_kind *kind, uint64_t serial,
                            uint64_t subject);

/* Notes that it ran to its end. It cannot fail. */
void sgl_finish_ticket(lua_State *L, int owner, uint64_t serial);

#endif
