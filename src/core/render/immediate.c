/* Entities that are not interpolated, and what hangs from them.
 *
 * Such an entity is immediate: it is drawn with its present local transform, on top of its origin
 * as drawn. What depends on it is drawn on top of that in turn, so it blends its local transform
 * and not its global one. The pool is only a list of them; its records hold nothing of use. */
#include "core/graph/links.h"
#include "core/render/render.h"
#include "core/transform/compose.h"

typedef struct immediacy {
    uint8_t unused;
} immediacy;

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world, (void)record;
    return slot != SG_ROOT_SLOT;
}

static const sg_field no_fields[] = {{0}};

const sg_pool_type sg_immediate_pool = {.name = "immediate",
                                        .kind = SG_POOL_IMMEDIATE,
                                        .record = {sizeof(immediacy), no_fields},
                                        .is_sound = is_sound};

sg_status sg_set_immediate(sg_world *world, sg_slot slot, bool on) {
    SG_TRY(sg_check_movable_slot(world, slot));
    if (!on)
        sg_remove_record(world, SG_POOL_IMMEDIATE, slot);
    else if (!sg_add_record(world, &sg_immediate_pool, slot))
        return SG_ERROR_MEMORY;
    sg_touch(world, slot); /* so that it, and what depends on it, are drawn again */
    return SG_OK;
}

/* Only global transforms are recorded, so the earlier local one is worked out from two of them.
 * Where that cannot be done, the present one serves. */
static sg_transform drawn_local(const sg_world *world, sg_slot slot, double alpha) {
    const uint32_t no_past = SG_NODE_UNBLENDED | SG_NODE_NEWLY_RECORDED;
    sg_transform local = sg_local_of(world, slot);
    sg_slot origin = sg_origin_slot(world, slot);
    if (alpha == 1 || sg_is_immediate(world, slot) || sg_is_exact(world, slot) ||
        sg_node_has(world, slot, no_past) || sg_node_has(world, origin, no_past))
        return local;
    const sg_history *history = world->render.history;
    sg_transform frame =
        sg_without_parts(history[origin].previous, sg_extra_of(world, slot)->ignored_parts);
    sg_transform before = sg_transform_relative(&history[slot].previous, &frame);
    return sg_transform_is_finite(&before) ? sg_transform_lerp(&before, &local, alpha) : local;
}

/* Composes as sg_compose_irregular_row does, but on the origin's interpolated transform. */
static sg_drawn draw_on(const sg_world *world, sg_slot slot, const sg_drawn *origin, double alpha) {
    const sg_extra *extra = sg_extra_of(world, slot);
    sg_transform local = drawn_local(world, slot, alpha);
    sg_transform frame = extra->callback ? extra->callback->answer
                                         : sg_without_parts(origin->pose, extra->ignored_parts);
    sg_drawn drawn = {.slot = slot, .pose = sg_transform_compose(&local, &frame)};
    if (sg_is_exact(world, slot)) {
        sg_matrix inner = sg_matrix_from_transform(&local);
        sg_matrix outer = sg_with_post(world, origin->slot, origin->matrix);
        drawn.matrix = sg_matrix_then(&inner, &outer);
        drawn.pose.translation = drawn.matrix.translation;
    } else
        drawn.matrix = sg_matrix_from_transform(&drawn.pose);
    return drawn;
}

/* For an entity with nothing immediate above it. */
static sg_drawn blend_origin(const sg_world *world, sg_slot slot, double alpha) {
    sg_slot origin = sg_origin_slot(world, slot);
    return origin ? sg_blend_global(world, origin, alpha)
                  : (sg_drawn){SG_NO_SLOT, SG_TRANSFORM_IDENTITY, SG_MATRIX_IDENTITY};
}

static sg_slot next_immediate_above(const sg_world *world, sg_slot slot) {
    do
        slot = sg_origin_slot(world, slot);
    while (slot && !sg_is_immediate(world, slot));
    return slot;
}

sg_matrix sg_blended_matrix(const sg_world *world, sg_slot slot, double alpha) {
    if (alpha == 1 || world->pools[SG_POOL_IMMEDIATE].count == 0)
        return sg_blend_global(world, slot, alpha).matrix;
    /* The scratch of each origin's row is left naming the entity below it. */
    sg_slot *below = world->rows.scratch, top = SG_NO_SLOT;
    for (sg_slot at = slot; at; at = sg_origin_slot(world, at)) {
        top = sg_is_immediate(world, at) ? at : top;
        below[world->nodes[sg_origin_slot(world, at)].place] = at;
    }
    if (!top)
        return sg_blend_global(world, slot, alpha).matrix;
    sg_drawn drawn = blend_origin(world, top, alpha);
    for (sg_slot at = top; drawn.slot != slot;) {
        drawn = draw_on(world, at, &drawn, alpha);
        at = at == slot ? at : below[world->nodes[at].place];
    }
    return drawn.matrix;
}

static void note_undrawn_unless_taken_over(sg_world *world, sg_slot slot) {
    if (!sg_extra_of(world, slot)->takeover)
        sg_note_undrawn(world, slot);
}

static sg_status draw_from(sg_world *world, sg_slot top, size_t *written) {
    sg_render *render = &world->render;
    sg_slot origin = sg_origin_slot(world, top);
    if (origin > SG_ROOT_SLOT && sg_is_undrawn(world, origin))
        note_undrawn_unless_taken_over(world, top);
    sg_drawn base = blend_origin(world, top, render->alpha);
    uint32_t depth = 0;
    for (sg_slot slot = top; slot; slot = sg_next_affected(world, top, slot)) {
        sg_drawn *drawn = sg_descend_to(world, slot, &depth);
        if (!drawn)
            return SG_ERROR_MEMORY;
        *drawn = draw_on(world, slot, slot == top ? &base : drawn - 1, render->alpha);
        if (!sg_is_undrawn(world, slot))
            continue;
        SG_EACH_DEPENDENT (dependent, world, slot)
            note_undrawn_unless_taken_over(world, dependent);
        sg_narrow(sg_with_post(world, slot, drawn->matrix), render->center, render->matrices[slot]);
        sg_note_drawn(world, slot);
        ++*written;
    }
    return SG_OK;
}

sg_status sg_draw_immediates(sg_world *world, size_t *written) {
    const sg_pool *pool = &world->pools[SG_POOL_IMMEDIATE];
    for (uint32_t place = 0; world->render.interpolate && place < pool->count; place++)
        if (!next_immediate_above(world, pool->owners[place]))
            SG_TRY(draw_from(world, pool->owners[place], written));
    return SG_OK;
}
