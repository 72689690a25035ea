#include "character/ride.h"

#include "character/slide.h"
#include "core/transform/compose.h"

sg_status sg_get_ground_pose(sg_world *world, sg_slot character, sg_entity ground,
                             sg_ground_pose *pose) {
    sg_frame origin;
    SG_TRY(sg_get_origin_frame(world, sg_id_of(world, character), &origin));
    pose->origin_rotation = origin.pose.rotation;
    SG_TRY(sg_get_local(world, ground, &pose->local));
    return sg_get_global(world, ground, &pose->global);
}

static double growth(double before, double now) {
    return before != 0 ? fabs(now / before) : 1;
}

/* Takes an offset from the ground's position before its move to one from its position now. */
static sg_vec3 carried(sg_vec3 arm, const sg_transform *before, const sg_transform *now) {
    sg_vec3 stretch = {growth(before->scale.x, now->scale.x), growth(before->scale.y, now->scale.y),
                       growth(before->scale.z, now->scale.z)};
    arm = sg_quat_rotate(arm, sg_quat_inverse(before->rotation));
    return sg_quat_rotate(sg_vec3_mul(arm, stretch), now->rotation);
}

/* What moves with the ground has gone ahead, and other riders have not, so neither is really in the
 * way. */
static bool rides_along(const sg_world *world, sg_slot slot, const void *vehicle) {
    return sg_character_of(world, slot) || sg_is_part_of(world, slot, *(const sg_slot *)vehicle);
}

void sg_ride(sg_surroundings *around, const sg_character_record *record,
             const sg_ground_pose *now) {
    const sg_ground_pose *before = &record->ground_pose;
    /* The lower cap's centre keeps its distance from ground that tilts. */
    sg_vec3 pivot = {0, around->capsule.points[0].y, 0};
    sg_vec3 arm = sg_vec3_add(sg_vec3_sub(record->position, before->global.translation), pivot);
    sg_vec3 motion = sg_vec3_add(sg_vec3_sub(now->global.translation, around->zero),
                                 sg_vec3_sub(carried(arm, &before->global, &now->global), pivot));
    /* A character whose parent is the ground is there already, but for rounding. */
    if (sg_vec3_largest(motion) <= around->capsule.blur + SG_SHAPE_BLUR * sg_vec3_largest(arm))
        return;
    /* If the ground moved only because its origin did, that origin is the vehicle. */
    sg_slot ground = (sg_slot)record->ground;
    sg_slot origin = sg_origin_slot(around->world, ground);
    bool is_part = origin > SG_ROOT_SLOT && sg_same_bits(&before->local, &now->local);
    sg_slot vehicle = is_part ? origin : ground;
    around->exemption = (sg_exemption){rides_along, &vehicle};
    sg_slide(around, motion, NULL);
    around->exemption = (sg_exemption){0};
}

/* The part of the turn from one rotation to another that is about the vertical. */
static sg_quat twist(sg_quat before, sg_quat now) {
    sg_quat turn = sg_quat_then(sg_quat_inverse(before), now);
    return sg_quat_rescaled((sg_quat){0, turn.y, 0, turn.w});
}

sg_quat sg_ride_turn(const sg_ground_pose *before, const sg_ground_pose *now,
                     bool has_same_origin) {
    sg_quat turn = twist(before->global.rotation, now->global.rotation);
    if (has_same_origin)
        turn = sg_quat_then(twist(now->origin_rotation, before->origin_rotation), turn);
    return fabs(turn.y) > 1e-14 ? turn : SG_QUAT_IDENTITY;
}
