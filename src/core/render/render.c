#include "core/render/render.h"

#include "core/transform/compose.h"

bool sg_render_reserve(sg_world *world, uint32_t slots) {
    sg_render *render = &world->render;
    return sg_bitset_reserve(&world->allocator, &render->undrawn_props, slots) &&
           sg_bitset_reserve(&world->allocator, &render->taken_over, slots) &&
           (!render->interpolate ||
            (sg_bitset_reserve(&world->allocator, &render->unrecorded, slots) &&
             sg_bitset_reserve(&world->allocator, &render->blending, slots)));
}

void sg_render_forget(sg_render *render, sg_slot slot) {
    if (slot < render->matrix_count)
        memset(render->matrices[slot], 0, sizeof(sg_render_matrix));
    if (render->undrawn_props.count > 0)
        sg_bitset_remove(&render->undrawn_props, slot);
    if (render->taken_over.count > 0)
        sg_bitset_remove(&render->taken_over, slot);
    if (render->interpolate) {
        sg_bitset_remove(&render->unrecorded, slot);
        sg_bitset_remove(&render->blending, slot);
    }
}

void sg_render_free(sg_world *world) {
    sg_render *render = &world->render;
    SG_RESIZE(&world->allocator, render->matrices, 0);
    SG_RESIZE(&world->allocator, render->stack, 0);
    SG_RESIZE(&world->allocator, render->history, 0);
    sg_bitset_free(&world->allocator, &render->undrawn_props);
    sg_bitset_free(&world->allocator, &render->taken_over);
    sg_bitset_free(&world->allocator, &render->unrecorded);
    sg_bitset_free(&world->allocator, &render->blending);
}

static bool reserve_matrices(sg_world *world) {
    sg_render *render = &world->render;
    uint32_t had = render->matrix_count, count = world->slot_capacity;
    if (had >= world->slot_count)
        return true;
    if (!SG_RESIZE(&world->allocator, render->matrices, count))
        return false;
    memset(render->matrices + had, 0, (count - had) * sizeof(sg_render_matrix));
    render->matrix_count = count;
    return true;
}

void sg_mark_all_undrawn(sg_world *world) {
    sg_rows *rows = &world->rows;
    for (sg_row first = SG_FIRST_ROW; first < rows->end; first += SG_BLOCK) {
        for (sg_row row = first; row < first + SG_BLOCK; row++)
            rows->flags[row] |= rows->slot[row] ? SG_ROW_UNDRAWN : 0;
        sg_bitset_add(&rows->undrawn, first / SG_BLOCK);
    }
    for (uint32_t prop = 0; prop < world->props.count; prop++)
        sg_bitset_add(&world->render.undrawn_props, world->props.slot[prop]);
}

sg_drawn *sg_descend_to(sg_world *world, sg_slot slot, uint32_t *depth) {
    sg_render *render = &world->render;
    while (*depth > 0 && render->stack[*depth - 1].slot != sg_origin_slot(world, slot))
        --*depth;
    if (*depth == render->stack_capacity) {
        if (!SG_RESIZE(&world->allocator, render->stack, sg_grown(*depth)))
            return NULL;
        render->stack_capacity = sg_grown(*depth);
    }
    render->stack[*depth].slot = slot;
    return &render->stack[(*depth)++];
}

/* Takes a new center and alpha, and marks what they change. */
static void set_view(sg_world *world, sg_vec3 center, double alpha, bool first) {
    sg_render *render = &world->render;
    if (first || !sg_vec3_equal(center, render->center))
        sg_mark_all_undrawn(world);
    else if (alpha != render->alpha) {
        SG_BITSET_EACH (slot, &render->blending)
            sg_note_undrawn(world, slot);
        SG_BITSET_EACH (slot, &render->unrecorded)
            if (!sg_node_has(world, slot, SG_NODE_UNBLENDED))
                sg_note_undrawn(world, slot);
    }
    render->center = center;
    render->alpha = alpha;
}

sg_status sg_update_local_to_world(sg_world *world, const sg_render_options *options,
                                   size_t *written) {
    sg_render_options view = options ? *options : (sg_render_options){.alpha = 1};
    SG_TRY(sg_check_writable(world));
    if (!(view.alpha >= 0 && view.alpha <= 1))
        return SG_ERROR_ARGUMENT;
    if (view.center_entity && !sg_is_valid(world, view.center_entity))
        return SG_ERROR_ENTITY;
    SG_TRY(sg_update(world));

    double alpha = world->render.interpolate ? view.alpha : 1;
    if (view.center_entity)
        view.center = sg_blended_matrix(world, (sg_slot)view.center_entity, alpha).translation;
    if (!sg_vec3_is_finite(view.center))
        return SG_ERROR_NOT_FINITE;
    bool first = !world->render.matrices;
    if (!reserve_matrices(world))
        return SG_ERROR_MEMORY;
    set_view(world, view.center, alpha, first);

    size_t count = 0;
    SG_TRY(sg_draw_takeovers(world, &count));
    SG_TRY(sg_draw_immediates(world, &count));
    count += sg_draw_undrawn(world);
    if (written)
        *written = count;
    return SG_OK;
}

const sg_render_matrix *sg_render_matrices(const sg_world *world, size_t *count) {
    *count = 0;
    if (!world)
        return NULL;
    uint32_t held = world->render.matrix_count;
    *count = held < world->slot_count ? held : world->slot_count;
    return (const sg_render_matrix *)world->render.matrices;
}

size_t sg_render_index(sg_entity entity) {
    return (sg_slot)entity;
}

const sg_render_matrix *sg_get_local_to_world(const sg_world *world, sg_entity entity) {
    size_t count = 0;
    const sg_render_matrix *matrices = sg_render_matrices(world, &count);
    sg_slot slot = sg_slot_of(world, entity);
    return slot && slot < count && matrices[slot][3][3] != 0 ? &matrices[slot] : NULL;
}
