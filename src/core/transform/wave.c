#include "core/transform/wave.h"

#include "core/graph/links.h"
#include "core/transform/batch.h"

enum { LOOK_AHEAD = 24 };

/* Without a branch, which could not be predicted. */
static inline uint32_t enqueue(const sg_world *world, sg_slot *queue, uint32_t length,
                               sg_slot slot) {
    __builtin_prefetch(&world->nodes[slot].flags);
    __builtin_prefetch(&world->nodes[slot].next);
    queue[length] = slot;
    return length + (slot != SG_NO_SLOT);
}

bool sg_run_wave(sg_world *world, sg_wave *wave, uint32_t budget) {
    const sg_rows *rows = &world->rows;
    sg_slot *queue = wave->queue;
    uint32_t seeds = wave->length, length = seeds, done = 0, fetched = 0;
    while (done < length) {
        for (; fetched < length && fetched < done + LOOK_AHEAD; fetched++) {
            sg_row row = world->nodes[queue[fetched]].place;
            sg_prefetch(&rows->local[row]);
            sg_prefetch(&rows->global[row]);
            __builtin_prefetch(&rows->origin[row]);
        }
        /* A seed's origin is not in the wave, so nothing else has fetched it. */
        for (uint32_t soon = done + SG_BLOCK; soon < seeds && soon < done + 2 * SG_BLOCK; soon++)
            sg_prefetch(&rows->global[rows->origin[world->nodes[queue[soon]].place]]);
        /* What is queued from here on may depend on this batch, so it waits for a later one. */
        uint32_t end = length - done < SG_BLOCK ? length : done + SG_BLOCK;
        sg_batch ready;
        for (ready.count = 0; done < end; done++) {
            if (length > budget)
                return false;
            /* Each queues its next sibling, so no list is followed while its nodes are far away. */
            sg_slot slot = queue[done];
            if (done >= seeds)
                length = enqueue(world, queue, length, sg_next_dependent(world, slot));
            length = enqueue(world, queue, length, sg_first_dependent(world, slot));
            sg_admit(world, &ready, world->nodes[slot].place);
        }
        sg_compose_batch(world, &ready);
    }
    wave->length = length;
    return true;
}
