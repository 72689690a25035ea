#include "core/transform/peel.h"

#include "core/transform/batch.h"

enum { LOOK_AHEAD = 32 };

/* Lists every row from SG_FIRST_ROW on, without a branch that could be mispredicted. The stamps
 * count dependents; that of a layer's last row is left saying where the layer starts. */
static uint32_t list_layers(const sg_rows *rows) {
    const sg_row *origin = rows->origin, end = rows->end;
    sg_row *order = rows->order;
    uint32_t *dependents = rows->stamp, length = 0;
    memset(dependents, 0, end * sizeof *dependents);
    dependents[SG_ROOT_ROW] = dependents[SG_VOID_ROW] = 1;
    for (sg_row row = SG_FIRST_ROW; row < end; row++)
        dependents[origin[row]]++;
    for (sg_row row = SG_FIRST_ROW; row < end; row++) {
        order[length] = row;
        length += dependents[row] == 0;
    }
    for (uint32_t done = 0; done < length;) {
        uint32_t start = done;
        for (uint32_t layer_end = length; done < layer_end; done++) {
            sg_row above = origin[order[done]];
            order[length] = above;
            length += --dependents[above] == 0;
        }
        rows->stamp[order[done - 1]] = start;
    }
    return length;
}

SG_PREFETCHER void prefetch_ahead(const sg_rows *rows, uint32_t place) {
    if (place < LOOK_AHEAD)
        return;
    sg_row later = rows->order[place - LOOK_AHEAD], soon = rows->order[place - LOOK_AHEAD / 2];
    sg_prefetch(&rows->local[later]);
    sg_prefetch(&rows->global[later]);
    __builtin_prefetch(&rows->origin[later]);
    sg_prefetch(&rows->global[rows->origin[soon]]);
}

void sg_peel(sg_world *world) {
    const sg_rows rows = world->rows;
    sg_batch ready = {.count = 0};
    for (uint32_t place = list_layers(&rows); place > 0; sg_compose_batch(world, &ready))
        for (uint32_t start = rows.stamp[rows.order[place - 1]]; place > start;) {
            sg_row row = rows.order[--place];
            prefetch_ahead(&rows, place);
            if ((rows.flags[row] | rows.flags[rows.origin[row]]) & SG_ROW_DIRTY)
                sg_admit(world, &ready, row);
            if (ready.count == SG_BLOCK)
                sg_compose_batch(world, &ready);
        }
}
