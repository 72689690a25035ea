/* Events. An event belongs to no world, and holds nothing that a snapshot or a saved game needs. It
 * only lists, weakly, the tickets of its listeners (see signals.h) and of its subscribers.
 * runtime/events.lua keeps the second list. */
#ifndef SG_LUA_RUNTIME_EVENTS_H
#define SG_LUA_RUNTIME_EVENTS_H

#include "lua/runtime/activities.h"

bool sgl_is_event(lua_State *L, int index);
void sgl_check_event(lua_State *L, int index); /* as a method's self */
void sgl_push_event(lua_State *L);

/* Listening takes two calls, with the stack index of the event. The first makes tables, and so can
 * run a finalizer: check after it that the activity is still there. The second can only raise. The
 * activity must have a ticket. */
void sgl_prepare_listening(const sgl_call *call, uint32_t index, int event);
void sgl_listen(const sgl_call *call, uint32_t index, int event);

/* An event forgets listeners that have stopped, so a snapshot notes them, and a Restore lists them
 * again. The first call fills the table at `list` with the event and the ticket of each listener
 * and subscriber, and returns its length. Make the second call before the Restore: it can raise and
 * run a finalizer, and does no harm if the Restore then fails. */
lua_Integer sgl_note_listeners(const sgl_call *call, int list);
void sgl_relist_listeners(lua_State *L, int list);

#endif
