#include "core/transform/peel.h"

#include "core/transform/batch.h"

enum { LOOK_AHEAD = 32 };

/* Set in the list on the first row of each layer. */
#define STARTS_LAYER SG_ROW_LIMIT

/* Lists every row from SG_FIRST_ROW on in the scratch, leaves first, without a branch that could be
 * mispredicted. */
static uint32_t list_layers(const sg_rows *rows) {
    const sg_row *origin = rows->origin, end = rows->end;
    sg_row *listed = rows->scratch;
    /* A second array would cost every entity four bytes, so these counts borrow the stamps. Each
     * falls back to 0, which leaves its row unstamped. */
    uint32_t *unlisted_dependents = rows->stamp, length = 0;
    memset(unlisted_dependents, 0, end * sizeof *unlisted_dependents);
    /* An extra count that never falls keeps these two rows out of the list. */
    unlisted_dependents[SG_ROOT_ROW] = unlisted_dependents[SG_VOID_ROW] = 1;
    for (sg_row row = SG_FIRST_ROW; row < end; row++)
        unlisted_dependents[origin[row]]++;
    for (sg_row row = SG_FIRST_ROW; row < end; row++) {
        listed[length] = row;
        length += unlisted_dependents[row] == 0;
    }
    for (uint32_t done = 0; done < length;) {
        uint32_t start = done;
        for (uint32_t layer_end = length; done < layer_end; done++) {
            sg_row above = origin[listed[done]];
            listed[length] = above;
            length += --unlisted_dependents[above] == 0;
        }
        listed[start] |= STARTS_LAYER;
    }
    unlisted_dependents[SG_ROOT_ROW] = unlisted_dependents[SG_VOID_ROW] = 0;
    return length;
}

static inline sg_row listed_at(const sg_rows *rows, uint32_t place) {
    return rows->scratch[place] & ~STARTS_LAYER;
}

SG_PREFETCHER void prefetch_ahead(const sg_rows *rows, uint32_t place) {
    if (place < LOOK_AHEAD)
        return;
    sg_row later = listed_at(rows, place - LOOK_AHEAD),
           soon = listed_at(rows, place - LOOK_AHEAD / 2);
    sg_prefetch(&rows->local[later]);
    sg_prefetch(&rows->global[later]);
    __builtin_prefetch(&rows->origin[later]);
    sg_prefetch(&rows->global[rows->origin[soon]]);
}

void sg_peel(sg_world *world) {
    const sg_rows rows = world->rows;
    sg_batch ready = {.count = 0};
    for (uint32_t place = list_layers(&rows); place-- > 0;) {
        sg_row row = listed_at(&rows, place);
        prefetch_ahead(&rows, place);
        if ((rows.flags[row] | rows.flags[rows.origin[row]]) & SG_ROW_DIRTY)
            sg_admit(world, &ready, row);
        if (ready.count == SG_BLOCK || (rows.scratch[place] & STARTS_LAYER))
            sg_compose_batch(world, &ready);
    }
}
