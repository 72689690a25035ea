#include "core/wave.h"

#include "core/compose.h"
#include "core/links.h"

enum { LOOK_AHEAD = 24, FEWEST_FOR_KERNEL = 3 };

typedef struct batch {
    sg_row row[SG_BLOCK], origin[SG_BLOCK];
    uint32_t count;
} batch;

static inline void compose_batch(sg_world *world, batch *ready) {
    if (ready->count < FEWEST_FOR_KERNEL) {
        for (uint32_t i = 0; i < ready->count; i++)
            sg_compose_row(world, ready->row[i]);
        return;
    }
    for (uint32_t i = ready->count; i < SG_BLOCK; i++) {
        ready->row[i] = ready->row[0];
        ready->origin[i] = ready->origin[0];
    }
    world->kernel->compose(world->rows.global, world->rows.local, ready->row, ready->origin);
}

static inline void admit(sg_world *world, sg_row row, batch *ready) {
    sg_rows *rows = &world->rows;
    sg_row origin = rows->origin[row];
    unsigned own = rows->flags[row], inherited = rows->flags[origin];
    rows->flags[row] = (uint8_t)(own | (inherited & SG_ROW_DIRTY));
    if (sg_is_irregular(own, inherited)) {
        sg_compose_irregular_row(world, row);
        return;
    }
    ready->row[ready->count] = row;
    ready->origin[ready->count++] = origin;
}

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
        /* What is queued from here on may depend on this batch, so it waits for a later one. */
        uint32_t end = length - done < SG_BLOCK ? length : done + SG_BLOCK;
        batch ready;
        for (ready.count = 0; done < end; done++) {
            if (length > budget)
                return false;
            /* Each queues its next sibling, so no list is followed while its nodes are far away. */
            sg_slot slot = queue[done];
            if (done >= seeds)
                length = enqueue(world, queue, length, sg_next_dependent(world, slot));
            length = enqueue(world, queue, length, sg_first_dependent(world, slot));
            admit(world, world->nodes[slot].place, &ready);
        }
        compose_batch(world, &ready);
    }
    wave->length = length;
    return true;
}
