/* Recording global transforms at each tick, and blending between them. */
#include "core/graph/links.h"
#include "core/transform/compose.h"

static void record(sg_world *world, sg_slot slot) {
    sg_history *history = &world->render.history[slot];
    sg_transform spare;
    history->latest = *sg_global_of(world, slot, &spare);
    if (sg_node_has(world, slot, SG_NODE_UNBLENDED)) {
        history->previous = history->latest;
        sg_node_set(world, slot, SG_NODE_UNBLENDED, false);
    } else if (!sg_same_bits(&history->previous, &history->latest))
        sg_bitset_add(&world->render.blending, slot);
}

sg_status sg_end_tick(sg_world *world) {
    SG_TRY(sg_update(world));
    sg_render *render = &world->render;
    if (!render->interpolate)
        return SG_OK;
    if (!SG_RESIZE(&world->allocator, render->history, world->slot_capacity))
        return SG_ERROR_MEMORY;

    SG_BITSET_EACH (slot, &render->blending) {
        render->history[slot].previous = render->history[slot].latest;
        if (render->matrices && render->alpha != 1)
            sg_note_undrawn(world, slot);
    }
    sg_bitset_clear(&render->blending);
    SG_BITSET_EACH (slot, &render->unrecorded)
        record(world, slot);
    sg_bitset_clear(&render->unrecorded);
    return SG_OK;
}

/* Sets or clears a mark on the subtree and on all that depends on it, reaching each once. */
static void mark_reached(sg_world *world, sg_slot top, bool reached) {
    SG_EACH_IN_SUBTREE (start, world, top)
        for (sg_slot slot = start; slot;) {
            if (sg_node_has(world, slot, SG_NODE_BELOW) == reached) {
                slot = sg_skip_affected(world, start, slot);
                continue;
            }
            sg_node_set(world, slot, SG_NODE_BELOW, reached);
            if (reached && slot != SG_ROOT_SLOT) {
                sg_node_set(world, slot, SG_NODE_UNBLENDED, true);
                sg_note_change(world, slot);
            }
            slot = sg_next_affected(world, start, slot);
        }
}

void sg_unblend(sg_world *world, sg_slot top) {
    if (!world->render.interpolate)
        return;
    mark_reached(world, top, true);
    mark_reached(world, top, false);
}

sg_status sg_reset_interpolation(sg_world *world, sg_entity entity) {
    sg_slot top = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, top));
    sg_unblend(world, top);
    return SG_OK;
}

sg_matrix sg_blended_matrix(const sg_world *world, sg_slot slot, double alpha) {
    sg_transform spare;
    const sg_transform *now = sg_global_of(world, slot, &spare);
    sg_matrix own = sg_own_matrix(world, slot, now);
    if (alpha == 1 || sg_node_has(world, slot, SG_NODE_UNBLENDED))
        return own;
    const sg_transform *before = &world->render.history[slot].previous;
    if (sg_same_bits(before, now))
        return own;
    sg_transform pose = sg_transform_lerp(before, now, alpha);
    sg_matrix blended = sg_matrix_from_transform(&pose);
    if (!sg_is_exact(world, slot))
        return blended;

    /* A pose has no shear, so the present shear is carried over to the blended one. */
    sg_matrix unsheared = sg_matrix_from_transform(now), undo;
    if (sg_matrix_invert(&unsheared, &undo)) {
        sg_matrix shear = sg_matrix_then(&own, &undo);
        own = sg_matrix_then(&shear, &blended);
    }
    own.translation = pose.translation;
    return own;
}
