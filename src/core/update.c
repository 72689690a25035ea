/* Recomposing in bulk: a walk of the subtrees that moved if they are few, else one sweep. */
#include "core/compose.h"
#include "core/layout.h"
#include "core/links.h"

/* A sweep passes over a clean row about this many times faster than a walk composes one. */
enum { SWEEP_ADVANTAGE = 12 };

/* Composes the dirty rows of one block, and returns how many. */
static inline uint32_t sweep_block(sg_world *world, sg_row first) {
    sg_rows *rows = &world->rows;
    uint8_t *flags = rows->flags;
    const sg_row *origin = &rows->origin[first];
    uint64_t own = sg_block_flags(rows, first), inherited = 0;
    uint32_t outside = UINT32_MAX;
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < SG_BLOCK; lane++) {
        inherited |= (uint64_t)flags[origin[lane]] << (8 * lane);
        outside &= origin[lane] - first;
    }
    uint64_t dirty = (own | inherited) & SG_EACH_LANE(SG_ROW_DIRTY);
    if (!dirty)
        return 0;

    bool independent = outside >> 31;
    bool regular = !(own & SG_EACH_LANE(SG_ROW_IRREGULAR | SG_ROW_INHERITED)) &&
                   !(inherited & SG_EACH_LANE(SG_ROW_SHEARS | SG_ROW_INHERITED));
    if (independent && regular) {
        world->kernel->compose(&rows->global[first], &rows->local[first], rows->global, origin);
        sg_set_block_flags(rows, first, own | dirty);
        return sg_count_lanes(dirty, SG_ROW_DIRTY);
    }
    uint32_t count = 0;
    for (sg_row row = first; row < first + SG_BLOCK; row++) {
        flags[row] |= flags[rows->origin[row]] & SG_ROW_DIRTY;
        if (flags[row] & SG_ROW_DIRTY) {
            sg_compose_row(world, row);
            count++;
        }
    }
    return count;
}

static uint32_t sweep(sg_world *world, sg_row from) {
    sg_rows *rows = &world->rows;
    uint32_t count = 0;
    from -= from % SG_BLOCK;
    for (sg_row first = from; first < rows->end; first += SG_BLOCK)
        count += sweep_block(world, first);

    for (sg_row row = from; world->render.interpolate && row < rows->end; row++)
        if (rows->flags[row] & SG_ROW_DIRTY)
            sg_bitset_add(&world->render.unrecorded, rows->slot[row]);
    for (sg_row first = from; first < rows->end; first += SG_BLOCK) {
        uint64_t flags = sg_block_flags(rows, first), dirty = flags & SG_EACH_LANE(SG_ROW_DIRTY);
        if (dirty && world->render.matrices) {
            flags |= dirty * SG_ROW_UNDRAWN;
            sg_bitset_add(&rows->undrawn, first / SG_BLOCK);
        }
        sg_set_block_flags(rows, first, flags ^ dirty);
    }
    sg_bitset_clear(&rows->moved);
    return count;
}

/* Composes what depends on `top` and returns how many, or 0 if that is more than `budget`. */
static uint32_t walk(sg_world *world, sg_row top, uint32_t budget) {
    sg_rows *rows = &world->rows;
    sg_slot top_slot = rows->slot[top];
    uint32_t count = 0;
    SG_EACH_AFFECTED (slot, world, top_slot) {
        if (count++ == budget) {
            sg_mark_moved(rows, top);
            return 0;
        }
        sg_row row = world->nodes[slot].place;
        sg_compose_row(world, row);
        if (rows->flags[row] & SG_ROW_DIRTY) {
            rows->flags[row] &= ~SG_ROW_DIRTY;
            sg_bitset_remove(&rows->moved, row);
        }
        sg_note_change(world, slot);
    }
    return count;
}

static uint32_t recompose(sg_world *world) {
    sg_rows *rows = &world->rows;
    uint32_t budget = rows->end / SWEEP_ADVANTAGE, count = 0;
    /* Each move is taken to reach as many rows as those of the last update did. */
    uint64_t reach = world->last_moved ? world->last_recomposed / world->last_moved : 1;
    if (rows->moved.count * reach > budget)
        budget = 0;
    SG_BITSET_EACH (top, &rows->moved) {
        uint32_t walked = walk(world, top, budget - count);
        if (!walked)
            return count + sweep(world, top);
        count += walked;
    }
    return count;
}

sg_status sg_update(sg_world *world) {
    SG_TRY(sg_check_writable(world));
    SG_BITSET_EACH (slot, &world->callbacks)
        SG_TRY(sg_ask_again(world, slot));
    if (!sg_settle_rows(world))
        return SG_ERROR_MEMORY;
    sg_compact_rows(world);

    uint32_t moved = world->rows.moved.count;
    world->last_recomposed = recompose(world);
    world->last_moved = moved;
    world->clean_clock = world->clock;
    return SG_OK;
}
