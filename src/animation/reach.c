/* Reach and Aim: turning bones towards a point, after the clips have posed them.
 *
 * Reach works out turns in the world, and sg_rotate takes those through any mirrors above a bone.
 */
#include "animation/adjustments.h"
#include "core/transform/placement.h"
#include "core/transform/spaces.h"
#include "maths/elementary.h"

/* An offset this small beside the limb's length has no direction. */
#define NEGLIGIBLE 1e-9

static sg_status check_request(sg_vec3 target, const sg_vec3 *other, double weight) {
    if (!sg_vec3_is_finite(target) || (other && !sg_vec3_is_finite(*other)) || isnan(weight))
        return SG_ERROR_NOT_FINITE;
    return weight >= 0 && weight <= 1 ? SG_OK : SG_ERROR_ARGUMENT;
}

static sg_status find_position(sg_world *world, sg_entity entity, sg_vec3 *position) {
    sg_transform global;
    SG_TRY(sg_get_global(world, entity, &global));
    *position = global.translation;
    return SG_OK;
}

/* The turn about a unit axis that takes `from` towards `to`. Both are at right angles to it. */
static sg_quat turn_about(sg_vec3 axis, sg_vec3 from, sg_vec3 to) {
    return sg_quat_from_axis_angle(
        axis, sg_atan2(sg_vec3_dot(sg_vec3_cross(from, to), axis), sg_vec3_dot(from, to)));
}

/* A limb of two bones, with its upper joint at zero. */
typedef struct limb {
    sg_vec3 middle, tip, target;
    sg_vec3 forward; /* of the middle joint: the way that a straight limb bends */
    const sg_vec3 *pole;
} limb;

/* The upper bone first swings the whole limb to point at the target, then twists it to face the
 * pole, and then opens or closes it. The middle joint turns only in the limb's plane, as a hinge.
 */
static void solve(const limb *at, sg_quat *upper_turn, sg_quat *middle_turn) {
    sg_vec3 lower = sg_vec3_sub(at->tip, at->middle);
    double a = sg_vec3_length(at->middle), b = sg_vec3_length(lower), small = NEGLIGIBLE * (a + b);
    double distance = sg_vec3_length(at->target);
    sg_vec3 line = sg_vec3_length(at->tip) > small
                       ? sg_vec3_unit(at->tip)
                       : sg_vec3_perpendicular(sg_vec3_unit(at->middle), at->forward);
    sg_vec3 aim = distance > small ? sg_vec3_unit(at->target) : line;
    sg_vec3 bend = sg_vec3_flatten(at->middle, line);
    bool straight = sg_vec3_length(bend) <= small;
    bend = straight ? sg_vec3_perpendicular(line, at->forward) : sg_vec3_unit(bend);

    sg_quat swing = sg_quat_between(line, aim, sg_vec3_cross(line, bend));
    bend = sg_quat_rotate(bend, swing);
    sg_vec3 wanted = at->pole ? sg_vec3_flatten(*at->pole, aim) : SG_VEC3_ZERO;
    if (sg_vec3_length(wanted) > small) {
        if (!straight)
            swing = sg_quat_then(swing, turn_about(aim, bend, sg_vec3_unit(wanted)));
        bend = sg_vec3_unit(wanted);
    }

    double reach = fmin(fmax(distance, fabs(a - b)), a + b);
    double along = reach > small ? (reach + (a - b) * ((a + b) / reach)) / 2 : 0;
    double aside = reach < a + b ? sqrt(fmax((a - along) * (a + along), 0)) : 0;
    sg_vec3 middle = sg_vec3_add(sg_vec3_scale(aim, along), sg_vec3_scale(bend, aside));
    sg_vec3 hinge = sg_vec3_unit(sg_vec3_cross(aim, bend));
    *upper_turn = sg_quat_then(swing, turn_about(hinge, sg_quat_rotate(at->middle, swing), middle));
    *middle_turn = turn_about(hinge, sg_quat_rotate(lower, *upper_turn),
                              sg_vec3_sub(sg_vec3_scale(aim, reach), middle));
}

/* Turns the bones in that space, one after another, and then takes each back by 1 - weight. */
static sg_status turn_bones(sg_world *world, const sg_entity *bones, sg_space space,
                            const sg_quat *turns, uint32_t count, double weight) {
    sg_transform before[2];
    sg_quat originals[2];
    if (!sg_reserve_records(world, &sg_adjustment_pool, count))
        return SG_ERROR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        before[i] = sg_local_of(world, (sg_slot)bones[i]);
        originals[i] = sg_unadjusted_rotation(world, (sg_slot)bones[i]);
    }
    sg_status status = SG_OK;
    uint32_t turned = 0;
    while (turned < count &&
           (status = sg_rotate(world, bones[turned], space, turns[turned])) == SG_OK)
        turned++;
    for (uint32_t i = 0; i < turned; i++) {
        sg_transform local = before[i];
        if (status == SG_OK)
            local.rotation = sg_quat_slerp(local.rotation,
                                           sg_local_of(world, (sg_slot)bones[i]).rotation, weight);
        sg_set_local(world, bones[i], &local, SG_ROTATION);
        if (status == SG_OK)
            sg_note_adjustment(world, (sg_slot)bones[i], originals[i]);
    }
    return status;
}

sg_status sg_reach(sg_world *world, sg_entity tip, sg_vec3 target, const sg_vec3 *pole,
                   double weight, double *left) {
    SG_TRY(sg_check_editable(world, sg_slot_of(world, tip)));
    SG_TRY(check_request(target, pole, weight));
    sg_entity middle = sg_get_parent(world, tip), upper = sg_get_parent(world, middle);
    if (!upper || upper == sg_root(world))
        return SG_ERROR_ARGUMENT;
    sg_vec3 base, pole_offset;
    limb at = {.pole = pole ? &pole_offset : NULL};
    SG_TRY(find_position(world, upper, &base));
    SG_TRY(find_position(world, middle, &at.middle));
    SG_TRY(find_position(world, tip, &at.tip));
    SG_TRY(sg_get_side(world, middle, SG_SIDE_FORWARD, &at.forward));
    at.middle = sg_vec3_sub(at.middle, base);
    at.tip = sg_vec3_sub(at.tip, base);
    at.target = sg_vec3_sub(target, base);
    pole_offset = sg_vec3_sub(pole ? *pole : base, base);

    if (weight > 0 && !(sg_vec3_is_zero(at.middle) && sg_vec3_is_zero(at.tip))) {
        sg_quat turns[2];
        solve(&at, &turns[0], &turns[1]);
        SG_TRY(turn_bones(world, (sg_entity[]){upper, middle}, SG_SPACE_WORLD, turns, 2, weight));
    }
    return left ? sg_get_distance(world, tip, target, left) : SG_OK;
}

sg_status sg_aim(sg_world *world, sg_entity bone, sg_vec3 target, const sg_vec3 *axis,
                 double max_angle, double weight) {
    SG_TRY(sg_check_movable_slot(world, sg_slot_of(world, bone)));
    SG_TRY(isnan(max_angle) ? SG_ERROR_NOT_FINITE : check_request(target, axis, weight));
    if (max_angle < 0 || (axis && sg_vec3_is_zero(*axis)))
        return SG_ERROR_ARGUMENT;
    sg_placement at;
    SG_TRY(sg_placement_read(world, bone, &at));
    sg_vec3 gap = sg_placement_gap(&at, target), to = sg_vec3_unit(gap);
    if (weight == 0 || sg_vec3_is_zero(gap))
        return SG_OK;
    SG_TRY(sg_placement_edit(world, bone, &at));
    sg_vec3 own = sg_object_to_inertial(&at, axis ? sg_vec3_unit(*axis) : sg_facing(world, bone));
    sg_vec3 from = sg_direction_to_world(&at, own);
    if (sg_vec3_angle(from, to) > max_angle) {
        sg_vec3 about = sg_quat_axis(sg_quat_between(from, to, SG_VEC3_Y));
        to = sg_quat_rotate(from, sg_quat_from_axis_angle(about, max_angle));
    }
    /* Under shear no turn in the world is a rotation of the bone, so it turns in its origin's
     * space. */
    sg_quat turn = sg_quat_between(own, sg_direction_from_world(&at, to),
                                   sg_direction_from_world(&at, SG_VEC3_Y));
    return turn_bones(world, &bone, SG_SPACE_INERTIAL, &turn, 1, weight);
}
