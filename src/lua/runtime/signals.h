/* The signals that wait for a task or a routine.
 *
 * A task or a routine listens to an event from when it awaits it until it waits for anything else.
 * Each signal that comes while it listens, and is not itself running, joins its queue. The queue is
 * the table at SGL_ARGUMENTS: for each signal, the number of values and then the values. */
#ifndef SG_LUA_RUNTIME_SIGNALS_H
#define SG_LUA_RUNTIME_SIGNALS_H

#include "lua/runtime/activities.h"

/* Discards its queue. It cannot fail. */
void sgl_stop_listening(const sgl_call *call, uint32_t index);

static inline bool sgl_has_signal(const sgl_activity *listener) {
    return listener->signals_read < listener->signals_written;
}

/* Pushes the values of its oldest signal, which leaves the queue, and returns how many they are. */
int sgl_take_signal(const sgl_call *call, uint32_t index);

/* Pushes a list of its signals, each as sgl_pack makes it. The queue stays as it is. */
void sgl_push_signals(const sgl_call *call, uint32_t index);

/* Adds the signals of such a list, at stack index `list`, to its queue. */
void sgl_queue_signals(const sgl_call *call, uint32_t index, int list);

/* Writes a signal after the end of the queue on top of the stack, and pops that. The signal is in
 * the queue only once `signals_written` has been moved past it. */
void sgl_write_signal(lua_State *L, const sgl_activity *listener, int first, int count);

#endif
