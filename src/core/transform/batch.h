/* Gathering rows that lie anywhere, and do not depend on each other, for a kernel. */
#ifndef SG_CORE_TRANSFORM_BATCH_H
#define SG_CORE_TRANSFORM_BATCH_H

#include "core/kernels/kernel.h"
#include "core/transform/compose.h"

typedef struct sg_batch {
    sg_row row[SG_BLOCK], origin[SG_BLOCK];
    uint32_t count;
} sg_batch;

/* Marks the row dirty if its origin is, and adds it to the batch, which has room. The origin has
 * been composed, so a row that no kernel can take is composed at once. */
static inline void sg_admit(sg_world *world, sg_batch *batch, sg_row row) {
    sg_rows *rows = &world->rows;
    sg_row origin = rows->origin[row];
    unsigned own = rows->flags[row], inherited = rows->flags[origin];
    rows->flags[row] = (uint8_t)(own | (inherited & SG_ROW_DIRTY));
    if (sg_is_irregular(own, inherited)) {
        sg_compose_irregular_row(world, row);
        return;
    }
    batch->row[batch->count] = row;
    batch->origin[batch->count++] = origin;
}

/* Composes the batch, and empties it. */
static inline void sg_compose_batch(sg_world *world, sg_batch *batch) {
    enum { FEWEST_FOR_KERNEL = 3 };
    uint32_t count = batch->count;
    batch->count = 0;
    if (count < FEWEST_FOR_KERNEL) {
        for (uint32_t i = 0; i < count; i++)
            sg_compose_row(world, batch->row[i]);
        return;
    }
    for (uint32_t i = count; i < SG_BLOCK; i++) {
        batch->row[i] = batch->row[0];
        batch->origin[i] = batch->origin[0];
    }
    world->kernel->compose(world->rows.global, world->rows.local, batch->row, batch->origin);
}

#endif
