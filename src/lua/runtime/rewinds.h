/* What a rewind does to handles and tickets, whether a script or C restores the snapshot. */
#ifndef SGL_RUNTIME_REWINDS_H
#define SGL_RUNTIME_REWINDS_H

#include "lua/runtime/tickets.h"

/* The start of a playback's ticket. */
typedef struct sgl_playback_ticket {
    sgl_ticket ticket;
    sg_playback last; /* as it was last seen, which is all there is once its track has gone */
} sgl_playback_ticket;

/* NULL for a ticket of another kind. */
static inline sg_playback *sgl_last_playback(sgl_ticket *ticket) {
    return ticket->type->size >= sizeof(sgl_playback_ticket) &&
                   strcmp(ticket->type->name, "playback") == 0
               ? &((sgl_playback_ticket *)ticket)->last
               : NULL;
}

/* Each of these takes the absolute stack index of an open world. */

/* Has each listed playback read its track, before all tracks go in a Restore or a Close. A ticket
 * whose serial is at most `last_serial` may be about to run again, and forgets that it finished. */
void sgl_settle_tickets(lua_State *L, int view, uint64_t last_serial);

/* If the entity has a handle, lists that under its birth number. It can raise. */
void sgl_note_handle(lua_State *L, int view, sg_entity entity, uint32_t number);

/* The stack indexes of the world's handles by slot and by birth number. */
typedef struct sgl_rebirths {
    lua_State *L;
    int handles, births;
} sgl_rebirths;

sgl_rebirths sgl_push_rebirths(lua_State *L, int view);

/* Makes room for the handles that a snapshot brings back. It can raise. */
void sgl_reserve_handles(lua_State *L, int view, const sg_snapshot *snapshot);

/* An sg_rebirth_fn, whose `user` is an sgl_rebirths. It invalidates the slot's handle, and revives
 * that of the entity with that birth number. */
void sgl_swap_handle(void *user, sg_slot slot, uint32_t number);

#endif
