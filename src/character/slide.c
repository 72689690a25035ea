#include "character/slide.h"

/* A push is blocked if the squared cosine between it and the way that the capsule can slide is less
 * than this. Otherwise two nearly parallel walls that close would shoot the capsule out sideways.
 */
#define LEAST_GAIN 0.01

static void keep_if_allowed(sg_vec3 *best, sg_vec3 motion, const sg_planes *planes) {
    double squared = sg_vec3_dot(motion, motion);
    if (squared <= sg_vec3_dot(*best, *best))
        return;
    double allowance = SG_ALONG / 2 * sqrt(squared);
    for (int i = 0; i < planes->count; i++)
        if (sg_vec3_dot(motion, planes->normals[i]) < -allowance)
            return;
    *best = motion;
}

/* The answer is free, runs along one plane or along the crease of two, or is zero. Each of those is
 * a projection of `wanted`, so the longest that is allowed is the nearest. */
sg_vec3 sg_clip_motion(sg_vec3 wanted, const sg_planes *planes) {
    if (planes->count == 0)
        return wanted;
    sg_vec3 best = SG_VEC3_ZERO;
    keep_if_allowed(&best, wanted, planes);
    for (int i = 0; i < planes->count; i++) {
        sg_vec3 normal = planes->normals[i];
        sg_vec3 across = sg_vec3_cross(normal, wanted);
        keep_if_allowed(&best, sg_vec3_cross(across, normal), planes);
        for (int j = 0; j < i; j++) {
            sg_vec3 crease = sg_vec3_unit(sg_vec3_cross(normal, planes->normals[j]));
            keep_if_allowed(&best, sg_vec3_scale(crease, sg_vec3_dot(wanted, crease)), planes);
        }
    }
    return sg_vec3_largest(best) > SG_ALONG * sg_vec3_largest(wanted) ? best : SG_VEC3_ZERO;
}

static bool asks_to_shove(const sg_collision *hit, sg_vec3 motion, sg_shove *shove) {
    if (!shove || !hit->is_character)
        return false;
    *shove = (sg_shove){hit->entity, sg_vec3_scale(motion, 1 - hit->fraction)};
    return true;
}

void sg_slide(sg_surroundings *around, sg_vec3 motion, sg_shove *shove) {
    sg_planes planes = {.count = 0};
    for (int i = 0; i < SG_MOST_COLLISIONS; i++) {
        sg_vec3 clipped = sg_clip_motion(motion, &planes);
        sg_collision hit;
        if (!sg_move_capsule(around, clipped, &hit) || asks_to_shove(&hit, clipped, shove))
            return;
        motion = sg_vec3_scale(motion, 1 - hit.fraction);
        sg_note_collision(&planes, &hit);
    }
}

bool sg_slide_to_gain(sg_surroundings *around, sg_vec3 normal, double depth, sg_shove *shove) {
    sg_planes planes = {.count = 0};
    for (int i = 0; i < SG_MOST_COLLISIONS; i++) {
        sg_vec3 way = sg_clip_motion(normal, &planes);
        double gain = sg_vec3_dot(way, normal);
        if (gain < LEAST_GAIN)
            return false;
        /* A long slide may pass the obstacle's end, so it is cut short for the caller to look
         * again. */
        double length = fmin(depth / sqrt(gain), depth + around->capsule.radius);
        sg_vec3 motion = sg_vec3_scale(way, length / sqrt(gain));
        sg_collision hit;
        if (!sg_move_capsule(around, motion, &hit))
            return true;
        if (asks_to_shove(&hit, motion, shove))
            return false;
        depth -= hit.fraction * sg_vec3_dot(motion, normal);
        sg_note_collision(&planes, &hit);
    }
    return false;
}

/* Leaves a solid upwards, or by a side of a box, whichever is the shortest that is free. */
static bool leave_another_way(sg_surroundings *around, const sg_obstacle *obstacle) {
    sg_vec3 start = around->offset, best = start;
    double shortest = INFINITY;
    around->ignored_entity = obstacle->entity;
    bool has_sides = obstacle->shape.core == SG_CORE_BOX && !obstacle->shape.box.flat;
    for (int i = 0; i < (has_sides ? 7 : 1); i++) {
        sg_vec3 way =
            i == 0 ? SG_VEC3_Y : sg_vec3_scale(obstacle->shape.box.normals[i % 3], i > 3 ? -1 : 1);
        double length = -sg_convex_gap_along(&around->capsule, start, &obstacle->shape, way);
        sg_collision hit;
        if (way.y > -0.5 && length < shortest &&
            !sg_move_capsule(around, sg_vec3_scale(way, length), &hit)) {
            shortest = length;
            best = around->offset;
        }
        around->offset = start;
    }
    around->ignored_entity = SG_NO_ENTITY;
    around->offset = best;
    return shortest < INFINITY;
}

/* The deepest overlap that is shallower than `limit`, or NULL. Overlaps count from half of the
 * tolerance, so that a move never starts where rounding alone would stop it. */
static const sg_obstacle *find_deepest(sg_surroundings *around, double limit) {
    const sg_obstacle *deepest = NULL;
    sg_cover(around, around->offset, around->offset);
    for (uint32_t i = 0; i < around->count; i++) {
        sg_obstacle *obstacle = around->obstacles[i];
        if (sg_gap_is_within(around, obstacle, -obstacle->tolerance / 2) &&
            -obstacle->gap.distance < limit &&
            (!deepest || obstacle->gap.distance < deepest->gap.distance))
            deepest = obstacle;
    }
    return deepest;
}

/* No move goes deeper into anything, so an overlap that has been resolved stays so. */
void sg_push_out(sg_surroundings *around, bool tries_other_ways, sg_shove *shove) {
    double limit = INFINITY; /* it has given up on overlaps this deep */
    for (int i = 0; i < 2 * SG_MOST_COLLISIONS && !(shove && shove->character); i++) {
        const sg_obstacle *deepest = find_deepest(around, limit);
        if (!deepest)
            return;
        sg_obstacle obstacle = *deepest; /* a move may replace the obstacles */
        double depth = -obstacle.gap.distance;
        if (sg_slide_to_gain(around, obstacle.gap.normal, depth, shove) ||
            (shove && shove->character))
            continue;
        bool is_solid = !obstacle.is_character && obstacle.shape.core != SG_CORE_TRIANGLE;
        bool is_deep = is_solid && depth >= around->capsule.radius;
        limit = tries_other_ways && is_deep && leave_another_way(around, &obstacle) ? limit : depth;
    }
}
