/* Noting that an entity moved, at the cost of one mark per write.
 *
 * A write marks its own row dirty and, if anything hangs from it, advances the world's clock. It
 * visits nothing else. A row's global transform is fresh if its stamp is the clock, or if the
 * clock has not advanced since the last update and the row is not dirty. Rows that depend on a
 * callback are never fresh. */
#ifndef SG_CORE_STORE_CHANGES_H
#define SG_CORE_STORE_CHANGES_H

#include "core/store/world.h"

/* The clock skips 0, which is the stamp of a row that has none. */
enum { SG_FIRST_CLOCK = 1 };

void sg_restart_clock(sg_world *world);

static inline void sg_advance_clock(sg_world *world) {
    if (++world->clock == 0)
        sg_restart_clock(world);
}

static inline bool sg_is_fresh(const sg_world *world, sg_row row) {
    return world->rows.stamp[row] == world->clock ||
           (world->clock == world->clean_clock &&
            !(world->rows.flags[row] & (SG_ROW_DIRTY | SG_ROW_VOLATILE)));
}

static inline void sg_mark_moved(sg_rows *rows, sg_row row) {
    rows->flags[row] |= SG_ROW_DIRTY;
    rows->stamp[row] = 0;
    sg_bitset_add(&rows->moved, row);
}

static inline void sg_note_undrawn(sg_world *world, sg_slot slot) {
    if (sg_node_has(world, slot, SG_NODE_HAS_ROW))
        sg_mark_undrawn(&world->rows, world->nodes[slot].place);
    else
        sg_bitset_add(&world->render.undrawn_props, slot);
}

static inline bool sg_is_undrawn(const sg_world *world, sg_slot slot) {
    return sg_node_has(world, slot, SG_NODE_HAS_ROW)
               ? world->rows.flags[world->nodes[slot].place] & SG_ROW_UNDRAWN
               : sg_bitset_has(&world->render.undrawn_props, slot);
}

static inline void sg_note_drawn(sg_world *world, sg_slot slot) {
    if (sg_node_has(world, slot, SG_NODE_HAS_ROW))
        world->rows.flags[world->nodes[slot].place] &= ~SG_ROW_UNDRAWN;
    else
        sg_bitset_remove(&world->render.undrawn_props, slot);
}

/* Tells the feeds, rendering and interpolation, if they are in use, of a new global transform. */
static inline void sg_note_change(sg_world *world, sg_slot slot) {
    sg_journal_moved(&world->journal, slot);
    if (world->render.matrices)
        sg_note_undrawn(world, slot);
    if (world->render.interpolate)
        sg_bitset_add(&world->render.unrecorded, slot);
}

/* Records that the entity's global transform may have changed. */
static inline void sg_touch(sg_world *world, sg_slot slot) {
    const sg_node *node = &world->nodes[slot];
    if (!(node->flags & SG_NODE_HAS_ROW)) {
        sg_note_change(world, slot);
        return;
    }
    sg_row row = node->place;
    if (sg_is_held(world, slot)) {
        /* The origin stays fresh, so writing and reading along a chain takes linear time. */
        sg_row origin = world->rows.origin[row];
        bool origin_fresh = sg_is_fresh(world, row) || sg_is_fresh(world, origin);
        sg_advance_clock(world);
        if (origin_fresh)
            world->rows.stamp[origin] = world->clock;
    }
    sg_mark_moved(&world->rows, row);
}

#endif
