/* Gaps, moves and rays against the obstacles that have been gathered. */
#include "character/surroundings.h"

static sg_contact gap_along(const sg_surroundings *around, const sg_convex *shape, sg_vec3 axis) {
    return (sg_contact){sg_convex_gap_along(&around->capsule, around->offset, shape, axis), axis};
}

/* The shortest way off a triangle may be sideways, but that only leads into its neighbours. The way
 * out of a surface is along its normal. */
static void leave_by_face(const sg_surroundings *around, sg_obstacle *obstacle) {
    sg_vec3 face = sg_triangle_normal(obstacle->shape.points);
    if (sg_vec3_is_zero(face))
        return;
    sg_vec3 up = face.y < 0 ? sg_vec3_negate(face) : face;
    sg_contact above = gap_along(around, &obstacle->shape, up);
    sg_contact below = gap_along(around, &obstacle->shape, sg_vec3_negate(up));
    obstacle->gap = below.distance > above.distance + obstacle->tolerance ? below : above;
}

/* Characters that were placed on one spot each take a horizontal direction of their own, so that
 * they spread out. Multiples of these two numbers fill a square evenly. */
static void leave_by_own_way(const sg_surroundings *around, sg_obstacle *obstacle) {
    sg_vec3 way = {fmod(around->slot * 0.7548776662, 1) - 0.5, 0,
                   fmod(around->slot * 0.5698402910, 1) - 0.5};
    obstacle->gap = gap_along(around, &obstacle->shape, sg_vec3_unit(way));
}

void sg_measure_obstacle(const sg_surroundings *around, sg_obstacle *obstacle) {
    const sg_convex *shape = &obstacle->shape;
    obstacle->measured_at = around->offset;
    obstacle->gap = sg_convex_gap(&around->capsule, around->offset, shape);
    bool cuts_axis =
        obstacle->gap.distance + around->capsule.radius + shape->radius <= obstacle->tolerance;
    if (cuts_axis && shape->core == SG_CORE_TRIANGLE)
        leave_by_face(around, obstacle);
    else if (cuts_axis && obstacle->is_character)
        leave_by_own_way(around, obstacle);
}

static void update_gap(const sg_surroundings *around, sg_obstacle *obstacle) {
    if (!sg_vec3_equal(obstacle->measured_at, around->offset))
        sg_measure_obstacle(around, obstacle);
}

bool sg_gap_is_within(const sg_surroundings *around, sg_obstacle *obstacle, double most) {
    if (sg_least_gap(obstacle, around->offset) > most)
        return false;
    update_gap(around, obstacle);
    return obstacle->gap.distance <= most;
}

/* Finds where a move by up to `length` touches the obstacle, if it would then sink into it. */
static bool cast_at(const sg_surroundings *around, sg_obstacle *obstacle, sg_vec3 direction,
                    double length, sg_contact *hit) {
    sg_vec3 end = sg_vec3_add(around->offset, sg_vec3_scale(direction, length));
    double tolerance = obstacle->tolerance;
    if (sg_least_gap(obstacle, around->offset) >= -tolerance &&
        sg_least_gap(obstacle, end) >= -tolerance)
        return false;
    update_gap(around, obstacle);
    sg_contact gap = obstacle->gap;
    if (-sg_vec3_dot(gap.normal, direction) <= SG_ALONG ||
        !sg_convex_cast(&around->capsule, around->offset, &obstacle->shape, gap, -tolerance,
                        direction, length, hit))
        return false;
    if (gap.distance <= tolerance)
        *hit = (sg_contact){0, gap.normal};
    else /* Only rounding can make this miss, and then the deeper contact stands. */
        sg_convex_cast(&around->capsule, around->offset, &obstacle->shape, gap, 0, direction,
                       length, hit);
    return true;
}

bool sg_move_capsule(sg_surroundings *around, sg_vec3 motion, sg_collision *hit) {
    if (sg_vec3_is_zero(motion))
        return false;
    sg_vec3 end = sg_vec3_add(around->offset, motion);
    sg_cover(around, around->offset, end);
    double length = sg_vec3_length(motion), nearest = INFINITY;
    sg_vec3 direction = sg_vec3_shrink(motion, length);
    for (uint32_t i = 0; i < around->count && nearest > 0; i++) {
        sg_obstacle *obstacle = around->obstacles[i];
        sg_contact contact;
        if (obstacle->entity != around->ignored_entity &&
            cast_at(around, obstacle, direction, length, &contact) && contact.distance < nearest) {
            nearest = contact.distance;
            *hit = (sg_collision){obstacle->entity, obstacle->is_character, contact.normal,
                                  fmin(nearest / length, 1)};
        }
    }
    bool stopped = nearest < INFINITY;
    around->offset = stopped ? sg_vec3_add(around->offset, sg_vec3_scale(direction, nearest)) : end;
    return stopped;
}

/* The offset at which the capsule would just contain a point. */
static sg_vec3 offset_reaching(const sg_surroundings *around, sg_vec3 point) {
    sg_vec3 way = sg_vec3_sub(point, sg_lower_center(around));
    double beyond = sg_vec3_length(way) - around->capsule.radius;
    return beyond > 0 ? sg_vec3_add(around->offset, sg_vec3_scale(sg_vec3_unit(way), beyond))
                      : around->offset;
}

static void shift(sg_convex *shape, sg_vec3 by) {
    if (shape->core == SG_CORE_BOX)
        shape->box.center = sg_vec3_add(shape->box.center, by);
    else
        for (int i = 0; i < (shape->core == SG_CORE_TRIANGLE ? 3 : 2); i++)
            shape->points[i] = sg_vec3_add(shape->points[i], by);
}

bool sg_probe(sg_surroundings *around, sg_vec3 from, sg_vec3 direction, double length,
              sg_contact *hit) {
    sg_vec3 to = sg_vec3_add(from, sg_vec3_scale(direction, length));
    sg_cover(around, offset_reaching(around, from), offset_reaching(around, to));
    bool found = false;
    for (uint32_t i = 0; i < around->count; i++) {
        if (around->obstacles[i]->is_character)
            continue;
        sg_convex shape = around->obstacles[i]->shape;
        sg_contact contact;
        shift(&shape, sg_vec3_negate(from));
        if (sg_convex_raycast(&shape, direction, length, &contact) &&
            (!found || contact.distance < hit->distance)) {
            *hit = contact;
            found = true;
        }
    }
    return found;
}
