/* Recording global transforms at each tick, and blending between them. */
#include "core/graph/links.h"
#include "core/render/render.h"
#include "core/transform/compose.h"

static void record(sg_world *world, sg_slot slot) {
    sg_history *history = &world->render.history[slot];
    sg_transform spare;
    history->latest = *sg_global_of(world, slot, &spare);
    if (sg_node_has(world, slot, SG_NODE_UNBLENDED)) {
        history->previous = history->latest;
        sg_node_set(world, slot, SG_NODE_UNBLENDED, false);
        /* Only what hangs from an immediate entity needs to know. The next tick clears it. */
        if (world->pools[SG_POOL_IMMEDIATE].count > 0) {
            sg_node_set(world, slot, SG_NODE_NEWLY_RECORDED, true);
            sg_bitset_add(&world->render.blending, slot);
        }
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
        if (sg_node_has(world, slot, SG_NODE_NEWLY_RECORDED))
            sg_node_set(world, slot, SG_NODE_NEWLY_RECORDED, false);
        if (render->matrices && render->alpha != 1)
            sg_note_undrawn(world, slot);
    }
    sg_bitset_clear(&render->blending);
    SG_BITSET_EACH (slot, &render->unrecorded)
        record(world, slot);
    sg_bitset_clear(&render->unrecorded);
    return SG_OK;
}

enum { REACHED = SG_NODE_MARK };

void sg_restart_trail(const sg_world *world, sg_slot slot, sg_trail *trail) {
    sg_transform spare;
    trail->start =
        sg_with_post(world, slot, sg_own_matrix(world, slot, sg_global_of(world, slot, &spare)));
}

/* After a teleport, a continuous collider's trail restarts at its new position. If the entity has
 * not moved yet, the teleport is still to come, so it has no trail for now. This runs no origin
 * callback. */
static void cut_trail(sg_world *world, sg_slot slot) {
    sg_trail *trail = sg_record_of(world, SG_POOL_TRAIL, slot);
    if (!trail)
        return;
    sg_vec3 before = trail->start.translation;
    world->reuses_answers = true;
    sg_refresh(world, slot);
    world->reuses_answers = false;
    sg_restart_trail(world, slot, trail);
    if (sg_vec3_equal(before, trail->start.translation))
        sg_remove_record(world, SG_POOL_TRAIL, slot);
}

/* Sets or clears a mark on `start` and all that depends on it, up to what has been done already. */
static void mark_affected(sg_world *world, sg_slot start, uint32_t passed_over, bool reached) {
    for (sg_slot slot = start; slot;) {
        if (sg_node_has(world, slot, REACHED) == reached || sg_node_has(world, slot, passed_over)) {
            slot = sg_skip_affected(world, start, slot);
            continue;
        }
        sg_node_set(world, slot, REACHED, reached);
        if (reached && !passed_over) {
            cut_trail(world, slot);
            sg_remove_record(world, SG_POOL_LAST_POSE, slot);
        }
        if (reached && slot != SG_ROOT_SLOT && world->render.interpolate) {
            sg_node_set(world, slot, SG_NODE_UNBLENDED, true);
            sg_note_change(world, slot);
        }
        slot = sg_next_affected(world, start, slot);
    }
}

static void mark_subtree(sg_world *world, sg_slot top, uint32_t passed_over, bool reached) {
    for (sg_slot slot = top; slot;)
        if (sg_node_has(world, slot, passed_over))
            slot = sg_skip_subtree(world, top, slot);
        else {
            mark_affected(world, slot, passed_over, reached);
            slot = sg_next_in_subtree(world, top, slot);
        }
}

void sg_unblend(sg_world *world, sg_slot top, uint32_t passed_over) {
    bool has_moves = world->pools[SG_POOL_TRAIL].count + world->pools[SG_POOL_LAST_POSE].count > 0;
    if (!world->render.interpolate && (passed_over || !has_moves))
        return;
    mark_subtree(world, top, passed_over, true);
    mark_subtree(world, top, passed_over, false);
}

sg_status sg_reset_interpolation(sg_world *world, sg_entity entity) {
    sg_slot top = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, top));
    sg_unblend(world, top, 0);
    return SG_OK;
}

sg_drawn sg_blend_global(const sg_world *world, sg_slot slot, double alpha) {
    sg_transform spare;
    const sg_transform *now = sg_global_of(world, slot, &spare);
    if (alpha == 1 || sg_node_has(world, slot, SG_NODE_UNBLENDED) ||
        sg_same_bits(&world->render.history[slot].previous, now))
        return (sg_drawn){slot, *now, sg_own_matrix(world, slot, now)};
    sg_transform pose = sg_transform_lerp(&world->render.history[slot].previous, now, alpha);
    sg_matrix blended = sg_matrix_from_transform(&pose);
    if (!sg_is_exact(world, slot))
        return (sg_drawn){slot, pose, blended};

    /* A pose has no shear, so the present shear is carried over to the blended one. */
    sg_matrix own = sg_own_matrix(world, slot, now), unsheared = sg_matrix_from_transform(now),
              undo;
    if (sg_matrix_invert(&unsheared, &undo)) {
        sg_matrix shear = sg_matrix_then(&own, &undo);
        own = sg_matrix_then(&shear, &blended);
    }
    own.translation = pose.translation;
    return (sg_drawn){slot, pose, own};
}
