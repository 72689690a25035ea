#include "core/transform/pose.h"

#include "core/transform/compose.h"

sg_status sg_check_movable(const sg_world *world, sg_entity entity) {
    return sg_check_movable_slot(world, sg_slot_of(world, entity));
}

sg_status sg_get_local(const sg_world *world, sg_entity entity, sg_transform *local) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    *local = sg_local_of(world, slot);
    return SG_OK;
}

sg_status sg_set_local(sg_world *world, sg_entity entity, const sg_transform *local,
                       unsigned parts) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    sg_transform checked = SG_TRANSFORM_IDENTITY;
    SG_TRY(sg_take_parts(&checked, local, parts));
    sg_write_local(world, slot, &checked, parts);
    return SG_OK;
}

sg_status sg_get_global_parts(sg_world *world, sg_entity entity, sg_transform *global,
                              unsigned parts) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    SG_TRY(sg_refresh(world, slot));
    sg_transform spare;
    return sg_take_parts(global, sg_global_of(world, slot, &spare), parts);
}

sg_status sg_get_global(sg_world *world, sg_entity entity, sg_transform *global) {
    return sg_get_global_parts(world, entity, global, SG_ALL_PARTS);
}

static sg_status check_frame(const sg_frame *frame) {
    return sg_transform_is_finite(&frame->pose) && sg_matrix_is_finite(&frame->matrix)
               ? SG_OK
               : SG_ERROR_NOT_FINITE;
}

static const sg_frame IDENTITY_FRAME = {
    {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}, false};

static inline void own_frame(const sg_world *world, sg_slot slot, sg_frame *frame) {
    const sg_transform *global = sg_global_of(world, slot, &frame->pose);
    frame->matrix = sg_own_matrix(world, slot, global);
    frame->pose = *global;
    frame->affine = sg_is_exact(world, slot);
}

static sg_status frame_of_pose(sg_transform pose, sg_frame *frame) {
    *frame = (sg_frame){pose, sg_matrix_from_transform(&pose), false};
    return check_frame(frame);
}

/* As sg_frame_given_by, for an origin that is refreshed. */
static inline sg_status given_frame(const sg_world *world, sg_slot origin, unsigned ignored_parts,
                                    sg_frame *frame) {
    bool shears = sg_node_has(world, origin, SG_NODE_AFFINE | SG_NODE_HAS_POST);
    if (origin <= SG_ROOT_SLOT && !shears) {
        *frame = IDENTITY_FRAME;
        return SG_OK;
    }
    own_frame(world, origin, frame);
    if (ignored_parts)
        return frame_of_pose(sg_without_parts(frame->pose, ignored_parts), frame);
    if (shears) {
        frame->matrix = sg_with_post(world, origin, frame->matrix);
        frame->affine = true;
    }
    return check_frame(frame);
}

sg_status sg_frame_given_by(sg_world *world, sg_slot origin, unsigned ignored_parts,
                            sg_frame *frame) {
    SG_TRY(sg_refresh(world, origin));
    return given_frame(world, origin, ignored_parts, frame);
}

static inline sg_status origin_frame(const sg_world *world, sg_slot slot, sg_frame *frame) {
    const sg_extra *extra = sg_extra_of(world, slot);
    return extra->callback
               ? frame_of_pose(extra->callback->answer, frame)
               : given_frame(world, sg_origin_slot(world, slot), extra->ignored_parts, frame);
}

sg_status sg_get_origin_frame(sg_world *world, sg_entity entity, sg_frame *frame) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    SG_TRY(sg_extra_of(world, slot)->callback ? sg_ask_again(world, slot)
                                              : sg_refresh(world, sg_origin_slot(world, slot)));
    return origin_frame(world, slot, frame);
}

sg_status sg_get_frame(sg_world *world, sg_entity entity, sg_frame *frame) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    SG_TRY(sg_refresh(world, slot));
    own_frame(world, slot, frame);
    return check_frame(frame);
}

sg_status sg_get_world_matrix(sg_world *world, sg_entity entity, sg_matrix *matrix) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    sg_frame frame;
    SG_TRY(sg_frame_given_by(world, slot, 0, &frame));
    *matrix = frame.matrix;
    return SG_OK;
}

sg_status sg_local_in_frame(const sg_frame *origin, const sg_transform *global, unsigned parts,
                            sg_transform *local) {
    sg_matrix inverse;
    if (!sg_frame_invert(origin, &inverse))
        return SG_ERROR_ZERO_SCALE;
    sg_transform relative = sg_transform_relative(global, &origin->pose);
    /* Subtracting first keeps the digits of a point that is near a far origin. */
    if (origin->affine)
        relative.translation = sg_matrix_vector(
            sg_vec3_sub(global->translation, origin->matrix.translation), &inverse);
    return sg_take_parts(local, &relative, parts);
}

sg_status sg_set_global(sg_world *world, sg_entity entity, const sg_transform *global,
                        unsigned parts) {
    SG_TRY(sg_check_movable(world, entity));
    sg_transform wanted = SG_TRANSFORM_IDENTITY, local = SG_TRANSFORM_IDENTITY;
    sg_frame origin;
    SG_TRY(sg_take_parts(&wanted, global, parts));
    SG_TRY(sg_get_origin_frame(world, entity, &origin));
    SG_TRY(sg_local_in_frame(&origin, &wanted, parts, &local));
    sg_write_local(world, (sg_slot)entity, &local, parts);
    return SG_OK;
}

sg_status sg_set_post_matrix(sg_world *world, sg_entity entity, const sg_matrix *matrix) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    if (matrix && !sg_matrix_is_finite(matrix))
        return SG_ERROR_NOT_FINITE;
    if (!matrix && !sg_node_has(world, slot, SG_NODE_HAS_POST))
        return SG_OK;
    sg_extra *extra = sg_ensure_extra(world, slot);
    if (!extra || !sg_reserve_axes(world) || !sg_hold_matrix(world, &extra->post, matrix))
        return SG_ERROR_MEMORY;
    sg_node_set(world, slot, SG_NODE_HAS_POST, matrix != NULL);
    sg_mirror_flags(world, slot);
    sg_touch(world, slot);
    return SG_OK;
}

bool sg_get_post_matrix(const sg_world *world, sg_entity entity, sg_matrix *matrix) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_matrix *post = slot ? sg_extra_of(world, slot)->post : NULL;
    if (post)
        *matrix = *post;
    return post != NULL;
}

bool sg_has_transform(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot && sg_node_has(world, slot, SG_NODE_HAS_TRANSFORM);
}

sg_status sg_get_local_column(const sg_world *world, sg_entity entity, int column, double *value) {
    sg_slot slot = sg_slot_of(world, entity);
    if (!slot)
        return sg_absence(world);
    *value = *sg_column(sg_stored_local(world, slot), column);
    return SG_OK;
}

sg_status sg_set_local_column(sg_world *world, sg_entity entity, int column, double value) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, slot));
    if (!isfinite(value))
        return SG_ERROR_NOT_FINITE;
    sg_transform *stored = sg_stored_local(world, slot);
    *sg_column(stored, column) = value;
    if (sg_column_part(column) == SG_ROTATION) {
        sg_node_set(world, slot, SG_NODE_RAW_ROTATION, !sg_quat_is_unit(stored->rotation));
        sg_mirror_flags(world, slot);
    }
    sg_write_local(world, slot, stored, 0);
    return SG_OK;
}
