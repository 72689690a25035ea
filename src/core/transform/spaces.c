#include "core/transform/spaces.h"

#include "core/transform/placement.h"

static sg_status give(sg_vec3 value, sg_vec3 *result) {
    if (!sg_vec3_is_finite(value))
        return SG_ERROR_NOT_FINITE;
    *result = sg_vec3_tidy(value);
    return SG_OK;
}

sg_status sg_get_axes(sg_world *world, sg_entity entity, sg_space space, sg_vec3 axes[3]) {
    axes[0] = SG_VEC3_X;
    axes[1] = SG_VEC3_Y;
    axes[2] = SG_VEC3_Z;
    sg_placement at;
    if (space == SG_SPACE_WORLD)
        return sg_get_local(world, entity, &at.local);
    SG_TRY(sg_placement_read(world, entity, &at));
    for (int i = 0; i < 3; i++) {
        sg_vec3 axis = space == SG_SPACE_OBJECT ? sg_object_to_inertial(&at, axes[i]) : axes[i];
        SG_TRY(give(sg_direction_to_world(&at, axis), &axes[i]));
    }
    return SG_OK;
}

sg_status sg_get_side(sg_world *world, sg_entity entity, sg_side side, sg_vec3 *direction) {
    if ((unsigned)side > SG_SIDE_UP)
        return SG_ERROR_ARGUMENT;
    sg_placement at;
    SG_TRY(sg_placement_read(world, entity, &at));
    sg_vec3 axis = side == SG_SIDE_UP ? SG_VEC3_Y : sg_facing(world, entity);
    if (side == SG_SIDE_RIGHT)
        axis = sg_vec3_cross(axis, SG_VEC3_Y);
    return give(sg_direction_to_world(&at, sg_object_to_inertial(&at, axis)), direction);
}

sg_status sg_get_distance(sg_world *world, sg_entity entity, sg_vec3 target, double *distance) {
    sg_transform global;
    SG_TRY(sg_get_global_parts(world, entity, &global, SG_TRANSLATION));
    *distance = sg_vec3_distance(global.translation, target);
    return isfinite(*distance) ? SG_OK : SG_ERROR_NOT_FINITE;
}

/* The entity's frame with its post matrix: the space that its geometry is in. */
static sg_status get_drawn_frame(sg_world *world, sg_entity entity, sg_frame *frame) {
    SG_TRY(sg_get_frame(world, entity, frame));
    sg_matrix post;
    if (sg_get_post_matrix(world, entity, &post)) {
        frame->matrix = sg_matrix_then(&post, &frame->matrix);
        frame->affine = true;
    }
    return SG_OK;
}

static sg_vec3 with_length_of(sg_vec3 direction, sg_vec3 original) {
    return sg_vec3_scale(sg_vec3_unit(direction), sg_vec3_length(original));
}

sg_status sg_to_world(sg_world *world, sg_entity entity, sg_quantity quantity, sg_vec3 *value) {
    if ((unsigned)quantity > SG_DIRECTION)
        return SG_ERROR_ARGUMENT;
    sg_frame frame;
    SG_TRY(get_drawn_frame(world, entity, &frame));
    if (quantity == SG_POINT)
        return give(sg_matrix_point(*value, &frame.matrix), value);
    if (quantity == SG_VECTOR)
        return give(sg_matrix_vector(*value, &frame.matrix), value);
    sg_vec3 drawn = sg_matrix_vector(sg_vec3_unit(*value), &frame.matrix);
    if (sg_vec3_is_zero(drawn))
        return give(sg_transform_direction(*value, &frame.pose), value);
    return give(with_length_of(drawn, *value), value);
}

sg_status sg_from_world(sg_world *world, sg_entity entity, sg_quantity quantity, sg_vec3 *value) {
    if ((unsigned)quantity > SG_DIRECTION)
        return SG_ERROR_ARGUMENT;
    sg_frame frame;
    SG_TRY(get_drawn_frame(world, entity, &frame));
    sg_matrix inverse;
    if (!sg_frame_invert(&frame, &inverse))
        return SG_ERROR_ZERO_SCALE;
    /* The translation comes off first, while a near point's offset is still exact. */
    sg_vec3 v = *value;
    if (quantity == SG_POINT)
        v = sg_vec3_sub(v, frame.matrix.translation);
    else if (quantity == SG_DIRECTION)
        v = sg_vec3_unit(v);
    v = sg_frame_vector_from_world(&frame, &inverse, v);
    return give(quantity == SG_DIRECTION ? with_length_of(v, *value) : v, value);
}

sg_status sg_get_relative(sg_world *world, sg_entity entity, sg_entity other,
                          sg_transform *relative) {
    sg_transform global;
    sg_frame frame;
    SG_TRY(sg_get_global(world, entity, &global));
    SG_TRY(get_drawn_frame(world, other, &frame));
    return sg_local_in_frame(&frame, &global, SG_ALL_PARTS, relative);
}
