/* Rewinding the outcomes of tickets. Once a tween or the like has ended, only its ticket says
 * whether it finished, and after a Restore it may end differently. So a snapshot notes the outcome
 * of each listed ticket, by serial. It does not hold the ticket, which can still be collected. */
#include "lua/persist/snapshot/snapshot.h"
#include "lua/runtime/rewinds.h"

/* Lists the tickets of running activities. A Restore can only revive one that was running at some
 * snapshot, so they need not be listed sooner. Subscriptions are left out, as they never finish. */
static void list_running_tickets(const sgl_call *call, uint64_t listed_up_to) {
    const sgl_runtime *runtime = &call->world->runtime;
    for (uint32_t index = 1; index < runtime->counts.activity_count; index++) {
        const sgl_activity *activity = &runtime->activities[index];
        if (activity->serial <= listed_up_to || activity->kind == SGL_SUBSCRIPTION)
            continue;
        sgl_push_activity_value(call, index, SGL_TICKET);
        if (lua_isuserdata(call->L, -1))
            lua_rawseti(call->L, -2, (lua_Integer)activity->serial);
        else
            lua_pop(call->L, 1);
    }
}

void sgl_keep_outcomes(const sgl_call *call, sgl_contents *contents) {
    lua_State *L = call->L;
    lua_getiuservalue(L, call->view, SGL_WORLD_TICKETS);
    list_running_tickets(call, contents->last_serial);
    contents->last_serial = sg_last_serial(call->world->core);
    contents->outcome_count = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        sgl_ticket *ticket = lua_touserdata(L, -1);
        const sg_playback *last = sgl_last_playback(ticket);
        if (!ticket->finished && !last)
            continue;
        if (contents->outcome_count == contents->outcome_capacity) {
            uint32_t capacity = sg_grown(2 * contents->outcome_count);
            if (!SG_RESIZE(&contents->allocator, contents->outcomes, capacity))
                sgl_status_error(L, SG_ERROR_MEMORY);
            contents->outcome_capacity = capacity;
        }
        contents->outcomes[contents->outcome_count++] =
            (sgl_outcome){ticket->serial, ticket->finished, last ? *last : (sg_playback){0}};
    }
    lua_pop(L, 1);
}

void sgl_restore_outcomes(const sgl_call *call, const sgl_contents *contents) {
    lua_State *L = call->L;
    lua_getiuservalue(L, call->view, SGL_WORLD_TICKETS);
    for (uint32_t i = 0; i < contents->outcome_count; i++, lua_pop(L, 1)) {
        const sgl_outcome *outcome = &contents->outcomes[i];
        if (lua_rawgeti(L, -1, (lua_Integer)outcome->serial) == LUA_TNIL)
            continue;
        sgl_ticket *ticket = lua_touserdata(L, -1);
        sg_playback *last = sgl_last_playback(ticket);
        ticket->finished = outcome->finished;
        if (last)
            *last = outcome->last;
    }
    lua_pop(L, 1);
}
