/* Recomposing in bulk: a wave from the rows that moved if they reach few, else a sweep of all. */
#include "core/kernels/kernel.h"
#include "core/transform/compose.h"
#include "core/transform/layout.h"
#include "core/transform/peel.h"
#include "core/transform/wave.h"

/* These are fractions of the number of rows, given as divisors. */
enum {
    WAVE_BEATS_SWEEP = 12,
    MISPLACED_TO_PATCH = 128,
    PATCH_BUDGET = 4,
    /* How many rows of patching count as one edit towards a sort. */
    PATCHES_PER_EDIT = 16
};

static void sweep_singly(sg_world *world, sg_row first) {
    sg_rows *rows = &world->rows;
    for (sg_row row = first; row < first + SG_BLOCK; row++) {
        if (!((rows->flags[row] | rows->flags[rows->origin[row]]) & SG_ROW_DIRTY))
            continue;
        rows->flags[row] |= SG_ROW_DIRTY;
        if (rows->origin[row] < row)
            sg_compose_row(world, row);
        else /* Any numbers will do until the patch: its origin may have none yet. */
            rows->global[row] = rows->local[row];
    }
}

static void sweep(sg_world *world) {
    const sg_rows *rows = &world->rows;
    for (sg_row first = SG_FIRST_ROW; first < rows->end;) {
        sg_claim claim = sg_claim_block(rows, first, first);
        if (claim == SG_BLOCK_AWKWARD)
            sweep_singly(world, first);
        first = claim == SG_BLOCK_CLAIMED ? world->kernel->sweep(rows, first) : first + SG_BLOCK;
    }
}

/* Recomposes the rows that the sweep reached before their origins. */
static bool patch_misplaced(sg_world *world) {
    const sg_rows *rows = &world->rows;
    sg_wave wave = sg_new_wave(world);
    SG_BITSET_EACH (row, &rows->misplaced)
        if ((rows->flags[row] | rows->flags[rows->origin[row]]) & SG_ROW_DIRTY)
            sg_seed_wave(&wave, rows, row);
    bool patched = sg_run_wave(world, &wave, rows->end / PATCH_BUDGET);
    world->layout.disorder += wave.length / PATCHES_PER_EDIT;
    return patched;
}

static void add_dirty_slots(const sg_rows *rows, sg_bitset *set) {
    const uint8_t *flags = rows->flags;
    const sg_slot *slots = rows->slot;
    uint64_t *words = set->levels[0];
    for (sg_row first = SG_FIRST_ROW, end = rows->end; first < end; first += SG_BLOCK)
        if (sg_block_flags(rows, first) & SG_EACH_LANE(SG_ROW_DIRTY))
#pragma GCC unroll 8
            for (size_t row = first; row < (size_t)first + SG_BLOCK; row++)
                words[slots[row] / 64] |= (uint64_t)(flags[row] & SG_ROW_DIRTY) << slots[row] % 64;
    sg_bitset_mend(set);
}

/* Clears every dirty mark, passes it on to the feeds, rendering and interpolation, and counts. */
static uint32_t clean_all(sg_world *world) {
    const sg_rows rows = world->rows;
    if (world->render.interpolate)
        add_dirty_slots(&rows, &world->render.unrecorded);
    for (sg_feed *feed = world->journal.feeds; feed; feed = feed->next)
        if (feed->topics.moved)
            add_dirty_slots(&rows, &feed->moved);
    const uint64_t undrawn_flag = world->render.matrices ? SG_ROW_UNDRAWN : 0;
    uint32_t count = 0, blocks = rows.end / SG_BLOCK;
    for (uint32_t block = SG_FIRST_ROW / SG_BLOCK; block < blocks;) {
        uint32_t word = block / 64, end = blocks < 64 * word + 64 ? blocks : 64 * word + 64;
        uint64_t dirty_blocks = 0;
        for (; block < end; block++) {
            uint64_t flags = sg_block_flags(&rows, block * SG_BLOCK);
            uint64_t dirty = flags & SG_EACH_LANE(SG_ROW_DIRTY);
            if (!dirty)
                continue;
            sg_set_block_flags(&rows, block * SG_BLOCK, (flags ^ dirty) | dirty * undrawn_flag);
            dirty_blocks |= sg_bit(block);
            count += sg_count_lanes(dirty, SG_ROW_DIRTY);
        }
        rows.undrawn.levels[0][word] |= undrawn_flag ? dirty_blocks : 0;
    }
    sg_bitset_mend(&world->rows.undrawn);
    return count;
}

static uint32_t recompose_all(sg_world *world) {
    sg_rows *rows = &world->rows;
    sg_bitset_clear(&rows->moved);
    sg_tend_layout(world);
    bool ordered = rows->misplaced.count <= rows->end / MISPLACED_TO_PATCH;
    if (ordered)
        sweep(world);
    if (!ordered || !patch_misplaced(world)) {
        sg_peel(world);
        world->layout.disorder += rows->end / PATCHES_PER_EDIT;
    }
    return clean_all(world);
}

/* Seeds the rows that moved while their origin did not. They are listed first, in the room that the
 * seeds then take, so that their cache misses overlap. */
static void seed_from_moved(sg_wave *wave, const sg_rows *rows) {
    sg_row *moved = wave->queue;
    uint32_t count = 0;
    SG_BITSET_EACH (row, &rows->moved) {
        __builtin_prefetch(&rows->origin[row]);
        __builtin_prefetch(&rows->slot[row]);
        moved[count++] = row;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!(rows->flags[rows->origin[moved[i]]] & SG_ROW_DIRTY))
            sg_seed_wave(wave, rows, moved[i]);
}

/* Returns false if what moved reaches too many rows for a wave to pay. */
static bool recompose_few(sg_world *world, uint32_t *count) {
    sg_rows *rows = &world->rows;
    uint32_t budget = rows->end / WAVE_BEATS_SWEEP;
    /* Each move is taken to reach as many rows as those of the last update did. */
    uint64_t reach = world->last_moved ? world->last_recomposed / world->last_moved : 1;
    if (rows->moved.count * reach > budget)
        return false;

    sg_wave wave = sg_new_wave(world);
    seed_from_moved(&wave, rows);
    if (!sg_run_wave(world, &wave, budget))
        return false;
    for (uint32_t i = 0; i < wave.length; i++) {
        uint8_t *flags = &rows->flags[world->nodes[wave.queue[i]].place];
        *count += *flags & SG_ROW_DIRTY;
        *flags &= ~SG_ROW_DIRTY;
        sg_note_change(world, wave.queue[i]);
    }
    sg_bitset_clear(&rows->moved);
    return true;
}

sg_status sg_update(sg_world *world) {
    SG_TRY(sg_check_writable(world));
    SG_BITSET_EACH (slot, &world->callbacks)
        SG_TRY(sg_ask_again(world, slot));

    uint32_t moved = world->rows.moved.count, count = 0;
    world->layout.disorder += world->rows.edits;
    if (moved > 0 && !recompose_few(world, &count))
        count = recompose_all(world);
    sg_trim_world(world);
    world->rows.edits = 0;
    world->last_moved = moved;
    world->last_recomposed = count;
    world->clean_clock = world->clock;
    return SG_OK;
}
