/* Ordering turns, and the queues of activities: binary heaps with the first turn on top. An
 * activity knows its place in its queue, so it can be taken out at once. */
#ifndef SGL_RUNTIME_TURNS_H
#define SGL_RUNTIME_TURNS_H

#include "lua/runtime/state.h"

static inline bool sgl_goes_before(const sgl_turn *a, const sgl_turn *b) {
    if (a->rank != b->rank)
        return a->rank < b->rank;
    return a->began != b->began ? a->began < b->began : a->serial < b->serial;
}

bool sgl_reserve_turns(sg_allocator *allocator, sgl_turns *turns, uint32_t count);

void sgl_sort_turns(sgl_turn *items, uint32_t count);

/* A queue has room for every activity. */
void sgl_enqueue(sgl_runtime *runtime, sgl_queue_name name, sgl_turn turn);

/* It does nothing if the activity is in no queue. */
void sgl_dequeue(sgl_runtime *runtime, uint32_t index);

/* Gives a queued activity a later turn. */
void sgl_postpone(sgl_runtime *runtime, uint32_t index, double rank);

/* NULL if the queue is empty. */
static inline const sgl_turn *sgl_first_turn(const sgl_runtime *runtime, sgl_queue_name name) {
    return runtime->queues[name].count > 0 ? runtime->queues[name].items : NULL;
}

#endif
