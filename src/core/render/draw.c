/* Making the render matrices that are out of date, eight at a time where a kernel can. */
#include "core/kernels/kernel.h"
#include "core/render/render.h"
#include "core/transform/compose.h"

static void draw_entity(sg_world *world, sg_slot slot) {
    sg_render *render = &world->render;
    sg_narrow(sg_with_post(world, slot, sg_blend_global(world, slot, render->alpha).matrix),
              render->center, render->matrices[slot]);
}

SG_PREFETCHER void prefetch_block(const sg_world *world, sg_row first) {
    const sg_rows *rows = &world->rows;
    if (first >= rows->end || !sg_bitset_has(&rows->undrawn, first / SG_BLOCK))
        return;
    sg_prefetch_run(&rows->global[first], SG_BLOCK);
#pragma GCC unroll 8
    for (sg_row row = first; row < first + SG_BLOCK; row++)
        __builtin_prefetch(world->render.matrices[rows->slot[row]]);
}

/* Whether a kernel can draw those of a block's rows that need it. */
static bool is_plain(const sg_world *world, uint64_t flags) {
    return world->render.alpha == 1 && !(flags & SG_EACH_LANE(SG_ROW_SHEARS | SG_ROW_EXACT));
}

/* Draws the plain blocks from `first` on that need it in every row, and returns the row after. */
static sg_row draw_whole_blocks(sg_world *world, sg_row first) {
    const sg_rows rows = world->rows;
    const uint64_t all = SG_EACH_LANE(SG_ROW_UNDRAWN);
    sg_row end = first;
    for (; end < rows.end; end += SG_BLOCK) {
        uint64_t flags = sg_block_flags(&rows, end);
        if ((flags & all) != all || !is_plain(world, flags))
            break;
        sg_set_block_flags(&rows, end, flags ^ all);
    }
    world->kernel->draw(world->render.matrices, &rows.slot[first], &rows.global[first], end - first,
                        &world->render.center);
    return end;
}

static uint32_t draw_block(sg_world *world, sg_row first) {
    sg_rows *rows = &world->rows;
    uint64_t flags = sg_block_flags(rows, first), undrawn = flags & SG_EACH_LANE(SG_ROW_UNDRAWN);
    if (is_plain(world, flags)) {
        /* The kernel always writes eight matrices. The unwanted ones go to slot 0, which no entity
         * has. */
        sg_slot wanted[SG_BLOCK];
        for (sg_row lane = 0; lane < SG_BLOCK; lane++)
            wanted[lane] =
                rows->flags[first + lane] & SG_ROW_UNDRAWN ? rows->slot[first + lane] : 0;
        world->kernel->draw(world->render.matrices, wanted, &rows->global[first], SG_BLOCK,
                            &world->render.center);
    } else
        for (sg_row row = first; row < first + SG_BLOCK; row++)
            if (rows->flags[row] & SG_ROW_UNDRAWN)
                draw_entity(world, rows->slot[row]);
    sg_set_block_flags(rows, first, flags ^ undrawn);
    return sg_count_lanes(undrawn, SG_ROW_UNDRAWN);
}

static size_t draw_rows(sg_world *world) {
    const sg_bitset *undrawn = &world->rows.undrawn;
    const uint64_t all = SG_EACH_LANE(SG_ROW_UNDRAWN);
    size_t written = 0;
    for (uint32_t block = sg_bitset_next(undrawn, 0); block != SG_BITSET_END;) {
        sg_row first = block * SG_BLOCK, end = first + SG_BLOCK;
        uint64_t flags = sg_block_flags(&world->rows, first);
        prefetch_block(world, first + SG_ROWS_AHEAD);
        if ((flags & all) == all && is_plain(world, flags)) {
            end = draw_whole_blocks(world, first);
            written += end - first;
        } else
            written += draw_block(world, first);
        block = sg_bitset_next(undrawn, end / SG_BLOCK);
    }
    return written;
}

/* Props that wait for a kernel. It composes them with the identity first, as a read would. */
typedef struct prop_batch {
    sg_transform local[SG_BLOCK], global[SG_BLOCK + 1];
    sg_slot slot[SG_BLOCK];
    uint32_t count;
} prop_batch;

static void draw_batch(sg_world *world, prop_batch *batch) {
    static const sg_row each[SG_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};
    static const sg_row identity[SG_BLOCK] = {8, 8, 8, 8, 8, 8, 8, 8};
    batch->global[SG_BLOCK] = SG_TRANSFORM_IDENTITY;
    world->kernel->compose(batch->global, batch->local, each, identity);
    world->kernel->draw(world->render.matrices, batch->slot, batch->global, SG_BLOCK,
                        &world->render.center);
    batch->count = 0;
}

static size_t draw_props(sg_world *world) {
    size_t written = 0;
    prop_batch batch;
    batch.count = 0;
    SG_BITSET_EACH (slot, &world->render.undrawn_props) {
        if (sg_node_has(world, slot, SG_NODE_HAS_ROW))
            continue;
        written++;
        if (world->render.alpha != 1 ||
            sg_node_has(world, slot, SG_NODE_RAW_ROTATION | SG_NODE_HAS_POST)) {
            draw_entity(world, slot);
            continue;
        }
        batch.local[batch.count] = *sg_stored_local(world, slot);
        batch.slot[batch.count++] = slot;
        if (batch.count == SG_BLOCK)
            draw_batch(world, &batch);
    }
    while (batch.count > 0)
        draw_entity(world, batch.slot[--batch.count]);
    return written;
}

size_t sg_draw_undrawn(sg_world *world) {
    sg_render *render = &world->render;
    size_t written = draw_rows(world);
    written += draw_props(world);
    sg_bitset_clear(&world->rows.undrawn);
    sg_bitset_clear(&render->undrawn_props);
    draw_entity(world, SG_ROOT_SLOT);
    memset(render->matrices[SG_NO_SLOT], 0, sizeof(sg_render_matrix));
    return written;
}
