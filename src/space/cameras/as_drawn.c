#include "space/cameras/as_drawn.h"

#include "space/colliders/body.h"
#include "space/tree/index.h"

/* The render matrix of a refreshed entity, or NULL if it has none or has moved since. */
static inline const sg_render_matrix *current_render_matrix(const sg_world *world, sg_slot slot) {
    const sg_render *render = &world->render;
    if (slot >= render->matrix_count || render->matrices[slot][3][3] == 0)
        return NULL;
    bool moved = sg_node_has(world, slot, SG_NODE_HAS_ROW)
                     ? world->rows.flags[world->nodes[slot].place] & (SG_ROW_UNDRAWN | SG_ROW_DIRTY)
                     : sg_is_undrawn(world, slot);
    return moved ? NULL : (const sg_render_matrix *)&render->matrices[slot];
}

bool sg_find_drawn_matrix(const sg_world *world, sg_slot slot, sg_matrix *matrix) {
    const sg_render *render = &world->render;
    if (render->taken_over.count > 0 && sg_bitset_has(&render->taken_over, slot)) {
        *matrix = *sg_extra_of(world, slot)->takeover;
        return true;
    }
    const sg_render_matrix *drawn =
        sg_may_be_displaced(world) ? current_render_matrix(world, slot) : NULL;
    if (!drawn || !sg_is_between_ticks(world) || !sg_bitset_has(&render->blending, slot)) {
        *matrix = sg_placed_matrix(world, slot);
        if (!drawn)
            return false;
        sg_render_matrix own;
        sg_narrow(*matrix, render->center, own);
        bool same = true;
        for (int i = 0; i < 16; i++)
            same &= own[i / 4][i % 4] == (*drawn)[i / 4][i % 4];
        if (same)
            return false;
    }
    *matrix = sg_widen(drawn);
    matrix->translation = sg_vec3_add(matrix->translation, render->center);
    return true;
}

/* A box around what the morphs add to a vertex. */
static sg_box morphing_of(const sg_mesh_record *mesh, const sg_mesh_use *use) {
    sg_box whole = sg_own_box(mesh), plain = use->mesh->box;
    if (!mesh->weights || sg_box_is_empty(&whole))
        return (sg_box){SG_VEC3_ZERO, SG_VEC3_ZERO};
    return (sg_box){sg_vec3_sub(whole.min, plain.min), sg_vec3_sub(whole.max, plain.max)};
}

/* The box at that place among the joints' boxes, and the matrix that takes it into the world. */
static sg_status find_joint_box(sg_world *world, sg_slot slot, uint32_t place, sg_box *box,
                                sg_matrix *matrix) {
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    const sg_mesh_use *use = sg_mesh_use_of(mesh);
    sg_joint_box own = sg_joint_box_at(use, place);
    sg_slot joint = sg_slot_of(world, SG_ITEMS(sg_entity, mesh->joints)[own.joint]);
    SG_TRY(sg_refresh(world, joint ? joint : slot));
    sg_find_drawn_matrix(world, joint ? joint : slot, matrix);
    if (joint) {
        sg_matrix undo = sg_widened(use->skin->inverse_binds[own.joint]);
        *matrix = sg_matrix_then(&undo, matrix);
    }
    *box = mesh->weights ? sg_box_sum(own.box, morphing_of(mesh, use)) : own.box;
    return SG_OK;
}

sg_status sg_drawn_skin_point(sg_world *world, sg_slot slot, sg_vec3 *point) {
    if (!sg_may_be_displaced(world) ||
        sg_count_joint_boxes(sg_mesh_use_of(sg_mesh_of(world, slot))) == 0)
        return sg_skin_point(world, slot, point);
    sg_box box;
    sg_matrix matrix;
    SG_TRY(find_joint_box(world, slot, 0, &box, &matrix));
    *point = sg_matrix_point(sg_extent_between(box.min, box.max).center, &matrix);
    return SG_OK;
}

sg_status sg_drawn_skin_box(sg_world *world, sg_slot slot, sg_box *box) {
    if (!sg_may_be_displaced(world))
        return sg_mesh_box(world, slot, box, &(bool){true});
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    uint32_t count = sg_count_joint_boxes(sg_mesh_use_of(mesh));
    sg_box all = SG_EMPTY_BOX, part;
    sg_matrix matrix;
    for (uint32_t place = 0; place < count; place++) {
        SG_TRY(find_joint_box(world, slot, place, &part, &matrix));
        sg_box_join(&all, sg_box_moved(&part, &matrix));
    }
    if (count > 0 && sg_mesh_use_of(mesh)->mesh->has_rigid_part) {
        SG_TRY(sg_refresh(world, slot));
        sg_find_drawn_matrix(world, slot, &matrix);
        part = sg_own_box(mesh);
        sg_box_join(&all, sg_box_moved(&part, &matrix));
    }
    *box = sg_box_is_finite(&all) ? all : SG_EMPTY_BOX;
    return SG_OK;
}

/* The joints' drawn positions, and as far around them as any of their boxes can reach. */
sg_status sg_drawn_skin_loose_box(sg_world *world, sg_slot slot, sg_box *box) {
    if (!sg_may_be_displaced(world))
        return sg_skin_loose_box(world, slot, box);
    const sg_mesh_record *mesh = sg_mesh_of(world, slot);
    const sg_mesh_use *use = sg_mesh_use_of(mesh);
    if (mesh->weights || use->mesh->has_rigid_part || world->clock != world->clean_clock)
        return sg_drawn_skin_box(world, slot, box);
    sg_box places = SG_EMPTY_BOX;
    double most_squared = 0;
    for (uint32_t i = 0; i < mesh->joints->count; i++) {
        sg_slot joint = sg_slot_of(world, SG_ITEMS(sg_entity, mesh->joints)[i]);
        const sg_render_matrix *drawn = joint ? current_render_matrix(world, joint) : NULL;
        if (!drawn || sg_is_volatile(world, joint) ||
            sg_bitset_has(&world->render.taken_over, joint))
            return sg_drawn_skin_box(world, slot, box);
        sg_box_add_point(&places, sg_widen_column((*drawn)[3]));
        /* No matrix stretches by more than the root of the sum of its squares. */
        float squares[4] = {0};
        for (int axis = 0; axis < 3; axis++)
            for (int row = 0; row < 4; row++)
                squares[row] += (*drawn)[axis][row] * (*drawn)[axis][row];
        double squared = squares[0] + squares[1] + squares[2];
        most_squared = squared > most_squared ? squared : most_squared;
    }
    double rounding = 0x1p-22 * (sg_vec3_largest(places.min) + sg_vec3_largest(places.max));
    double reach = use->reach * sqrt(most_squared) * (1 + 0x1p-20) + rounding;
    sg_vec3 center = world->render.center, around = {reach, reach, reach};
    *box = sg_box_sum(places, (sg_box){sg_vec3_sub(center, around), sg_vec3_add(center, around)});
    return sg_box_is_finite(box) ? SG_OK : sg_drawn_skin_box(world, slot, box);
}
