/* Moving and turning by a given amount. Aiming is in aim.c. */
#include "core/motion/arguments.h"
#include "core/transform/placement.h"
#include "maths/elementary.h"

/* `distance` world units along one of the entity's own axes, under an affine origin. */
static sg_vec3 sheared_step(const sg_placement *at, sg_vec3 axis, double distance) {
    sg_vec3 direction = sg_object_to_inertial(at, axis);
    double stretch = sg_vec3_length(sg_matrix_vector(direction, &at->origin.matrix));
    return sg_vec3_scale(direction, distance / stretch);
}

static sg_vec3 offset_from_object(const sg_placement *at, sg_vec3 offset) {
    if (!at->origin.affine)
        return sg_vec3_div(sg_object_to_inertial(at, offset), sg_vec3_abs(at->origin.pose.scale));
    return sg_vec3_add(
        sg_vec3_add(sheared_step(at, SG_VEC3_X, offset.x), sheared_step(at, SG_VEC3_Y, offset.y)),
        sheared_step(at, SG_VEC3_Z, offset.z));
}

sg_status sg_translate(sg_world *world, sg_entity entity, sg_space space, sg_vec3 offset) {
    SG_TRY(sg_check_space(space));
    sg_placement at;
    SG_TRY(space == SG_SPACE_INERTIAL ? sg_get_local(world, entity, &at.local)
                                      : sg_placement_edit(world, entity, &at));
    if (space == SG_SPACE_OBJECT)
        offset = offset_from_object(&at, offset);
    else if (space != SG_SPACE_INERTIAL)
        offset = sg_offset_from_world(&at, offset);
    return sg_placement_move(world, entity, &at, offset);
}

sg_status sg_move_forward(sg_world *world, sg_entity entity, double distance) {
    return sg_translate(world, entity, SG_SPACE_OBJECT,
                        sg_vec3_scale(sg_facing(world, entity), distance));
}

/* The local rotation after `rotation` is applied to the global one. */
static sg_quat turned_in_world(const sg_placement *at, sg_quat rotation) {
    const sg_transform *origin = &at->origin.pose;
    sg_vec3 axis = sg_quat_rotate((sg_vec3){rotation.x, rotation.y, rotation.z},
                                  sg_quat_inverse(origin->rotation));
    sg_quat inertial =
        sg_quat_mirrored((sg_quat){axis.x, axis.y, axis.z, rotation.w}, origin->scale);
    return sg_quat_then(at->local.rotation, inertial);
}

sg_status sg_rotate(sg_world *world, sg_entity entity, sg_space space, sg_quat rotation) {
    SG_TRY(sg_check_space(space));
    SG_TRY(sg_take_rotation(&rotation));
    sg_placement at;
    SG_TRY(space == SG_SPACE_WORLD ? sg_placement_edit(world, entity, &at)
                                   : sg_get_local(world, entity, &at.local));
    if (space == SG_SPACE_WORLD)
        rotation = turned_in_world(&at, rotation);
    else if (space == SG_SPACE_OBJECT)
        rotation = sg_quat_then(rotation, at.local.rotation);
    else
        rotation = sg_quat_then(at.local.rotation, rotation);
    return sg_placement_turn(world, entity, &at, rotation);
}

sg_status sg_rotate_around(sg_world *world, sg_entity entity, sg_vec3 pivot, sg_quat rotation) {
    SG_TRY(sg_take_rotation(&rotation));
    sg_placement at;
    SG_TRY(sg_placement_edit(world, entity, &at));
    sg_vec3 gap = sg_placement_gap(&at, pivot);
    sg_vec3 step = sg_offset_from_world(&at, sg_vec3_sub(gap, sg_quat_rotate(gap, rotation)));
    at.local.translation = sg_vec3_add(at.local.translation, step);
    at.local.rotation = sg_quat_tidy(turned_in_world(&at, rotation));
    return sg_set_local(world, entity, &at.local, SG_TRANSLATION | SG_ROTATION);
}

/* Takes a world step towards `target`. One that arrives lands on the target itself, which a sum
 * could miss by rounding. */
static sg_status approach(sg_world *world, sg_entity entity, sg_placement *at, sg_vec3 target,
                          sg_vec3 step, bool arrives) {
    if (arrives && !sg_vec3_is_zero(step)) {
        at->local.translation = SG_VEC3_ZERO;
        step = sg_vec3_sub(target, sg_placement_base(at));
    }
    return sg_placement_move(world, entity, at, sg_offset_from_world(at, step));
}

sg_status sg_move_towards(sg_world *world, sg_entity entity, sg_vec3 target, double max_distance,
                          double *remaining) {
    SG_TRY(sg_check_amount(max_distance));
    sg_placement at;
    SG_TRY(sg_placement_edit(world, entity, &at));
    sg_vec3 gap = sg_placement_gap(&at, target);
    double distance = sg_vec3_length(gap);
    if (!isfinite(distance))
        return SG_ERROR_NOT_FINITE;
    bool arrives = distance <= max_distance;
    if (remaining)
        *remaining = arrives ? 0 : distance - max_distance;
    sg_vec3 step = arrives ? gap : sg_vec3_scale(sg_vec3_shrink(gap, distance), max_distance);
    return approach(world, entity, &at, target, step, arrives);
}

/* expm1 keeps the digits of a short frame's small share. */
static double damped_share(double rate, double dt) {
    return -sg_expm1(-rate * dt);
}

sg_status sg_damp(sg_world *world, sg_entity entity, sg_vec3 target, double rate, double dt) {
    SG_TRY(sg_check_amount(rate));
    SG_TRY(sg_check_amount(dt));
    sg_placement at;
    SG_TRY(sg_placement_edit(world, entity, &at));
    double share = damped_share(rate, dt);
    sg_vec3 step = sg_vec3_scale(sg_placement_gap(&at, target), share);
    return approach(world, entity, &at, target, step, share == 1);
}

sg_status sg_damp_rotation(sg_world *world, sg_entity entity, sg_quat target, double rate,
                           double dt) {
    SG_TRY(sg_take_rotation(&target));
    SG_TRY(sg_check_amount(rate));
    SG_TRY(sg_check_amount(dt));
    sg_placement at;
    SG_TRY(sg_placement_edit(world, entity, &at));
    const sg_transform *origin = &at.origin.pose;
    sg_quat goal =
        sg_quat_mirrored(sg_quat_then(target, sg_quat_inverse(origin->rotation)), origin->scale);
    return sg_placement_turn(world, entity, &at,
                             sg_quat_slerp(at.local.rotation, goal, damped_share(rate, dt)));
}
