/* Turning an entity so that it faces a point. */
#include "core/motion/arguments.h"
#include "core/transform/placement.h"
#include "maths/elementary.h"
#include "maths/euler.h"

#define WHOLE_TURN (2 * SG_PI)

/* As sg_placement_edit, with the unit world direction of `target`: zero if the entity is there. */
static sg_status take_aim(sg_world *world, sg_entity entity, sg_vec3 target, sg_placement *at,
                          sg_vec3 *direction) {
    SG_TRY(sg_placement_edit(world, entity, at));
    *direction = sg_vec3_unit(sg_placement_gap(at, target));
    return sg_vec3_is_finite(*direction) ? SG_OK : SG_ERROR_NOT_FINITE;
}

sg_status sg_look_at(sg_world *world, sg_entity entity, sg_vec3 target, const sg_vec3 *up) {
    sg_vec3 upright = up ? *up : SG_VEC3_Y;
    SG_TRY(sg_take_direction(&upright));
    sg_placement at;
    sg_vec3 direction;
    SG_TRY(take_aim(world, entity, target, &at, &direction));
    if (sg_vec3_is_zero(direction))
        return sg_check_movable(world, entity);

    /* The entity's own mirrors reverse what is drawn, so its rotation must point the other way. */
    sg_vec3 signs = sg_vec3_signs(at.local.scale);
    sg_vec3 z = sg_vec3_scale(sg_direction_from_world(&at, direction),
                              signs.z * sg_facing(world, entity).z);
    sg_vec3 y = sg_vec3_scale(sg_direction_from_world(&at, upright), signs.y);
    sg_vec3 x = sg_quat_rotate(SG_VEC3_X, at.local.rotation);
    return sg_placement_turn(world, entity, &at, sg_quat_look(z, y, x));
}

/* A turn in the origin's space, and the angle that is left after it. */
typedef struct turn {
    sg_quat rotation;
    double remaining;
} turn;

/* The angles are the world's, which under shear are not the origin's. */
static turn turn_freely(const sg_placement *at, sg_vec3 facing, sg_vec3 direction,
                        double max_angle) {
    sg_vec3 forward = sg_object_to_inertial(at, facing), up = sg_object_to_inertial(at, SG_VEC3_Y);
    sg_vec3 drawn = sg_direction_to_world(at, forward);
    double angle = sg_vec3_angle(drawn, direction);
    if (angle > max_angle) {
        sg_quat whole = sg_quat_between(drawn, direction, sg_direction_to_world(at, up));
        direction = sg_quat_rotate(drawn, sg_quat_from_axis_angle(sg_quat_axis(whole), max_angle));
    }
    return (turn){sg_quat_between(forward, sg_direction_from_world(at, direction), up),
                  fmax(angle - max_angle, 0)};
}

/* The signed angle between two vectors that lie across `axis`; 0 if either is zero. */
static double angle_about(sg_vec3 axis, sg_vec3 from, sg_vec3 to) {
    if (sg_vec3_is_zero(from) || sg_vec3_is_zero(to))
        return 0;
    return sg_atan2(sg_vec3_dot(sg_vec3_cross(from, to), axis), sg_vec3_dot(from, to));
}

/* How far round the ring the entity has turned already. */
static double bearing(const sg_placement *at, sg_vec3 facing, sg_vec3 axis, sg_vec3 heading) {
    sg_vec3 rest = sg_vec3_across(axis, sg_vec3_mul(facing, sg_vec3_signs(at->local.scale)));
    if (!sg_vec3_is_zero(rest) && !sg_vec3_is_zero(heading))
        return angle_about(axis, rest, heading);
    /* There is no heading to measure, so take the rotation's twist about the axis. */
    sg_quat q = at->local.rotation;
    return 2 * sg_atan2(sg_vec3_dot((sg_vec3){q.x, q.y, q.z}, axis), q.w);
}

static double clamp(double value, double min, double max) {
    return fmin(fmax(value, min), max);
}

static turn turn_on_ring(const sg_placement *at, sg_vec3 facing, sg_vec3 direction,
                         double max_angle, const sg_ring *ring) {
    sg_vec3 heading = sg_vec3_across(ring->axis, sg_object_to_inertial(at, facing));
    sg_vec3 wanted = sg_vec3_across(ring->axis, sg_direction_from_world(at, direction));
    double way = angle_about(ring->axis, heading, wanted), forbidden = 0;

    double reach = ring->max / 2 - ring->min / 2;
    if (reach < SG_PI) {
        /* Angles are measured from the middle of the allowed range, so that a turn between two of
         * them never crosses the forbidden arc. */
        double middle = ring->min + reach;
        double now = remainder(bearing(at, facing, ring->axis, heading) - middle, WHOLE_TURN);
        double goal = remainder(now + way, WHOLE_TURN), allowed = clamp(goal, -reach, reach);
        way = allowed - now;
        forbidden = fabs(goal - allowed);
    }
    double step = clamp(way, -max_angle, max_angle);
    return (turn){sg_quat_from_axis_angle(ring->axis, step), fabs(way - step) + forbidden};
}

static sg_status take_ring(sg_ring *ring) {
    if (!isfinite(ring->min) || !isfinite(ring->max))
        return SG_ERROR_NOT_FINITE;
    return ring->min > ring->max ? SG_ERROR_ARGUMENT : sg_take_direction(&ring->axis);
}

sg_status sg_turn_towards(sg_world *world, sg_entity entity, sg_vec3 target, double max_angle,
                          const sg_ring *ring, double *remaining) {
    SG_TRY(sg_check_amount(max_angle));
    sg_ring checked = ring ? *ring : (sg_ring){.axis = SG_VEC3_Y};
    SG_TRY(take_ring(&checked));
    sg_placement at;
    sg_vec3 direction;
    SG_TRY(take_aim(world, entity, target, &at, &direction));
    if (remaining)
        *remaining = 0;
    if (sg_vec3_is_zero(direction))
        return sg_check_movable(world, entity);

    sg_vec3 facing = sg_facing(world, entity);
    turn step = ring ? turn_on_ring(&at, facing, direction, max_angle, &checked)
                     : turn_freely(&at, facing, direction, max_angle);
    if (remaining)
        *remaining = step.remaining;
    return sg_placement_turn(world, entity, &at, sg_quat_then(at.local.rotation, step.rotation));
}
