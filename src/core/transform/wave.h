/* Composing what depends on some rows, breadth first along the links, wherever the rows lie.
 *
 * The queue holds slots, in the rows' scratch. A row is marked dirty if its origin is.
 * One seed may depend on another: the later wave then composes its rows again, and rightly. */
#ifndef SG_CORE_TRANSFORM_WAVE_H
#define SG_CORE_TRANSFORM_WAVE_H

#include "core/store/world.h"

typedef struct sg_wave {
    sg_slot *queue;
    uint32_t length;
} sg_wave;

static inline sg_wave sg_new_wave(const sg_world *world) {
    return (sg_wave){world->rows.scratch, 0};
}

static inline void sg_seed_wave(sg_wave *wave, const sg_rows *rows, sg_row row) {
    wave->queue[wave->length++] = rows->slot[row];
}

/* Gives up, and returns false, once it has met more than `budget` rows. That is at most the number
 * of rows. */
bool sg_run_wave(sg_world *world, sg_wave *wave, uint32_t budget);

#endif
