/* Render matrices that a script or the host sets itself, and those that follow them. */
#include "core/graph/links.h"
#include "core/render/render.h"
#include "core/transform/compose.h"

sg_status sg_set_local_to_world(sg_world *world, sg_entity entity, const sg_matrix *matrix) {
    sg_slot top = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, top));
    if (matrix && !sg_matrix_is_finite(matrix))
        return SG_ERROR_NOT_FINITE;
    if (!matrix && !sg_extra_of(world, top)->takeover)
        return SG_OK;
    sg_extra *extra = sg_ensure_extra(world, top);
    if (!extra || !sg_hold_matrix(world, &extra->takeover, matrix))
        return SG_ERROR_MEMORY;
    if (matrix) {
        sg_bitset_add(&world->render.taken_over, top);
        return SG_OK;
    }
    sg_bitset_remove(&world->render.taken_over, top);
    sg_touch(world, top); /* so that it, and what depends on it, are drawn again */
    return SG_OK;
}

static sg_matrix follow(const sg_world *world, sg_slot slot, sg_matrix origin) {
    unsigned ignored_parts = sg_extra_of(world, slot)->ignored_parts;
    if (ignored_parts) {
        sg_transform pose;
        sg_matrix_decompose(&origin, &pose);
        pose = sg_without_parts(pose, ignored_parts);
        origin = sg_matrix_from_transform(&pose);
    }
    sg_transform local = sg_local_of(world, slot);
    sg_matrix own = sg_matrix_from_transform(&local);
    return sg_with_post(world, slot, sg_matrix_then(&own, &origin));
}

/* Returns whether the render matrix changed. */
static bool draw_as(sg_world *world, sg_slot slot, sg_matrix matrix) {
    sg_note_drawn(world, slot);
    sg_render_matrix drawn;
    sg_narrow(matrix, world->render.center, drawn);
    bool changed = memcmp((char *)drawn, (char *)world->render.matrices[slot], sizeof drawn) != 0;
    memcpy(world->render.matrices[slot], drawn, sizeof drawn);
    return changed;
}

static sg_status draw_takeover(sg_world *world, sg_slot top, size_t *written) {
    uint32_t depth = 0;
    for (sg_slot slot = top; slot;) {
        const sg_matrix *given = sg_extra_of(world, slot)->takeover;
        if (given && slot != top) {
            slot = sg_skip_affected(world, top, slot);
            continue;
        }
        sg_drawn *drawn = sg_descend_to(world, slot, &depth);
        if (!drawn)
            return SG_ERROR_MEMORY;
        drawn->matrix = given ? *given : follow(world, slot, drawn[-1].matrix);
        *written += draw_as(world, slot, drawn->matrix);
        slot = sg_next_affected(world, top, slot);
    }
    return SG_OK;
}

sg_status sg_draw_takeovers(sg_world *world, size_t *written) {
    SG_BITSET_EACH (top, &world->render.taken_over)
        SG_TRY(draw_takeover(world, top, written));
    return SG_OK;
}
