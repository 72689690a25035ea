/* An entity's local transform beside its origin's frame, and the ways between them and the world.
 *
 * The motion verbs bring their request into the origin's space and change the local transform
 * there. Going through the global one would round a small step to the size of the coordinates.
 *
 * Offsets take the origin's scale. Directions take only its mirrors, as the rule that never shears
 * has it, unless the origin is affine. */
#ifndef SG_CORE_TRANSFORM_PLACEMENT_H
#define SG_CORE_TRANSFORM_PLACEMENT_H

#include "core/store/world.h"
#include "core/transform/pose.h"

typedef struct sg_placement {
    sg_transform local;
    sg_frame origin;
    sg_matrix inverse; /* of an affine origin's matrix; only after sg_placement_edit */
} sg_placement;

static inline sg_status sg_placement_read(sg_world *world, sg_entity entity, sg_placement *at) {
    SG_TRY(sg_get_local(world, entity, &at->local));
    return sg_get_origin_frame(world, entity, &at->origin);
}

/* As sg_placement_read, and fails if the origin's frame has no inverse. */
static inline sg_status sg_placement_edit(sg_world *world, sg_entity entity, sg_placement *at) {
    SG_TRY(sg_placement_read(world, entity, at));
    return sg_frame_invert(&at->origin, &at->inverse) ? SG_OK : SG_ERROR_ZERO_SCALE;
}

static inline sg_status sg_placement_move(sg_world *world, sg_entity entity, sg_placement *at,
                                          sg_vec3 inertial_offset) {
    at->local.translation = sg_vec3_add(at->local.translation, inertial_offset);
    return sg_set_local(world, entity, &at->local, SG_TRANSLATION);
}

static inline sg_status sg_placement_turn(sg_world *world, sg_entity entity, sg_placement *at,
                                          sg_quat local_rotation) {
    at->local.rotation = sg_quat_tidy(local_rotation);
    return sg_set_local(world, entity, &at->local, SG_ROTATION);
}

/* The object direction that the entity faces. */
static inline sg_vec3 sg_facing(const sg_world *world, sg_entity entity) {
    return (sg_vec3){0, 0, sg_get_option(world, entity, SG_OPTION_FACE_NEGATIVE_Z) ? -1 : 1};
}

/* An object direction as drawn, so with the entity's own mirrors, in its origin's space. */
static inline sg_vec3 sg_object_to_inertial(const sg_placement *at, sg_vec3 direction) {
    return sg_transform_direction(direction, &at->local);
}

/* Both of these take and give unit vectors. */

static inline sg_vec3 sg_direction_to_world(const sg_placement *at, sg_vec3 direction) {
    if (at->origin.affine) {
        sg_vec3 drawn = sg_matrix_vector(direction, &at->origin.matrix);
        if (!sg_vec3_is_zero(drawn))
            return sg_vec3_unit(drawn);
    }
    return sg_transform_direction(direction, &at->origin.pose);
}

static inline sg_vec3 sg_direction_from_world(const sg_placement *at, sg_vec3 direction) {
    if (at->origin.affine)
        return sg_vec3_unit(sg_matrix_vector(direction, &at->inverse));
    const sg_transform *pose = &at->origin.pose;
    return sg_vec3_mul(sg_quat_rotate(direction, sg_quat_inverse(pose->rotation)),
                       sg_vec3_signs(pose->scale));
}

static inline sg_vec3 sg_offset_from_world(const sg_placement *at, sg_vec3 offset) {
    return sg_frame_vector_from_world(&at->origin, &at->inverse, offset);
}

/* Where the origin's zero point is in the world. */
static inline sg_vec3 sg_placement_base(const sg_placement *at) {
    return at->origin.matrix.translation;
}

/* The world offset from the entity to `target`; zero if that is the entity's global position. */
static inline sg_vec3 sg_placement_gap(const sg_placement *at, sg_vec3 target) {
    const sg_frame *origin = &at->origin;
    sg_vec3 base = sg_placement_base(at), position = at->local.translation;
    sg_vec3 arm = origin->affine ? sg_matrix_vector(position, &origin->matrix)
                                 : sg_quat_rotate(sg_vec3_mul(position, origin->pose.scale),
                                                  origin->pose.rotation);
    if (sg_vec3_equal(sg_vec3_add(arm, base), target))
        return SG_VEC3_ZERO;
    return sg_vec3_sub(sg_vec3_sub(target, base), arm);
}

#endif
