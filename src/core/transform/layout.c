#include "core/transform/layout.h"

#include "core/graph/links.h"

enum {
    /* These are fractions of the number of rows, given as divisors. */
    DISORDER_TO_START = 8,
    EDITS_WHILE_CALM = 1024,
    EDITS_OF_A_BUILD = 2,
    SORTED_PER_UPDATE = 8,

    LOOK_AHEAD = 16
};

static void draw_in(sg_world *world, sg_slot slot) {
    sg_row row = world->nodes[slot].place, *end = &world->layout.sorted_end;
    if (row > *end)
        sg_swap_rows(world, *end, row);
    *end += row >= *end;
}

static bool start_tree(sg_world *world) {
    while (world->layout.next_tree < world->slot_count) {
        sg_slot slot = world->layout.next_tree++;
        if (sg_node_has(world, slot, SG_NODE_HAS_ROW) &&
            sg_origin_slot(world, slot) <= SG_ROOT_SLOT) {
            draw_in(world, slot);
            return true;
        }
    }
    return false;
}

SG_PREFETCHER void prefetch_ahead(const sg_world *world, sg_row queue, sg_row end) {
    if (queue + LOOK_AHEAD >= end)
        return;
    const sg_node *nodes = world->nodes;
    __builtin_prefetch(&nodes[nodes[world->rows.slot[queue + LOOK_AHEAD]].first_child]);
    sg_row soon = nodes[nodes[world->rows.slot[queue + LOOK_AHEAD / 2]].first_child].place;
    sg_prefetch(&world->rows.local[soon]);
    sg_prefetch(&world->rows.global[soon]);
}

/* Returns false when the sort is done. */
static bool sort_until(sg_world *world, sg_row limit) {
    sg_layout *layout = &world->layout;
    while (layout->queue < limit) {
        if (layout->sorted_end - layout->queue < SG_ROW_GAP && start_tree(world))
            continue;
        if (layout->queue == layout->sorted_end)
            return false;
        prefetch_ahead(world, layout->queue, layout->sorted_end);
        sg_slot origin = world->rows.slot[layout->queue++];
        SG_EACH_DEPENDENT (dependent, world, origin)
            draw_in(world, dependent);
    }
    return true;
}

static void sort_rows(sg_world *world, uint32_t count) {
    sg_rows *rows = &world->rows;
    sg_layout *layout = &world->layout;
    if (layout->sorted_end == 0 || layout->sorted_end > rows->end)
        *layout = (sg_layout){0, SG_FIRST_ROW, SG_FIRST_ROW, SG_ROOT_SLOT + 1};
    /* While rows move, origins are held as slots, so no swap has to visit any dependents. */
    for (sg_row row = SG_FIRST_ROW; row < rows->end; row++)
        rows->origin[row] = rows->slot[rows->origin[row]];
    if (!sort_until(world, layout->queue + count))
        *layout = (sg_layout){0};
    for (sg_row row = SG_FIRST_ROW; row < rows->end; row++)
        sg_set_origin_row(rows, row, world->nodes[rows->origin[row]].place);
}

void sg_tend_layout(sg_world *world) {
    uint32_t rows = world->rows.end, edits = world->rows.edits;
    sg_layout *layout = &world->layout;
    /* After a level is built, the building has cost many times what the whole sort will. */
    if (edits > rows / EDITS_OF_A_BUILD) {
        layout->sorted_end = 0;
        sort_rows(world, rows);
        return;
    }
    /* While there are many edits, they would undo the order before the sort paid for itself. */
    bool wanted = layout->sorted_end || layout->disorder > rows / DISORDER_TO_START;
    if (wanted && edits <= rows / EDITS_WHILE_CALM + 2)
        sort_rows(world, rows / SORTED_PER_UPDATE + SG_ROW_GAP);
}
