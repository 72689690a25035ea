#include "character/footing.h"

#include "character/slide.h"

/* How far behind or before an edge its surfaces are probed, as a share of the radius. */
#define PROBE_SETBACK 0.05
/* The Y of a normal below which a contact is a wall, and above which it is level. */
#define WALL 1e-3
#define LEVEL (1 - 1e-12)
/* The cosine between two normals that count as one. */
#define SAME_NORMAL (1 - 1e-6)

#define DOWN ((sg_vec3){0, -1, 0})

/* How far a point is above the plane of a footing, measured vertically. */
static double height_over(const sg_footing *footing, sg_vec3 point) {
    return sg_vec3_dot(sg_vec3_sub(point, footing->point), footing->normal) / footing->normal.y;
}

/* The height that a step from the walker's footing reaches at that point's place. */
static double step_ceiling(const sg_walker *walker, sg_vec3 point) {
    const sg_footing *footing = &walker->footing;
    return fmax(footing->point.y, point.y - height_over(footing, point)) + walker->step_height;
}

bool sg_is_step_up(const sg_walker *walker, sg_vec3 point) {
    return point.y <= step_ceiling(walker, point);
}

/* Either surface may slope between the two points, and that part of the drop is no step. */
bool sg_is_step_down(const sg_walker *walker, const sg_footing *lower) {
    const sg_footing *upper = &walker->footing;
    return upper->point.y - lower->point.y <= walker->step_height ||
           height_over(lower, upper->point) <= walker->step_height ||
           -height_over(upper, lower->point) <= walker->step_height;
}

/* A contact on the capsule's lower cap. */
typedef struct edge {
    sg_vec3 point;
    sg_vec3 inwards; /* horizontal, from the capsule's axis towards the point */
    double setback;
} edge;

static bool finds_ground(sg_walker *walker, sg_vec3 from, double depth, sg_contact *hit) {
    return sg_probe(&walker->around, from, DOWN, depth, hit) && sg_is_walkable(walker, hit->normal);
}

static bool has_top(sg_walker *walker, const edge *at, sg_vec3 *normal) {
    double reach = at->setback * fmin(walker->most_incline + 1, 4);
    sg_vec3 from = sg_vec3_add(at->point, sg_vec3_scale(at->inwards, at->setback));
    sg_contact hit;
    from.y += reach;
    if (!finds_ground(walker, from, 2 * reach, &hit))
        return false;
    *normal = hit.normal;
    return true;
}

/* Tells a stair from a cliff, whose edge a character should slip off and not hang from. */
static bool has_ground_below(sg_walker *walker, const edge *at) {
    sg_vec3 before = sg_vec3_sub(at->point, sg_vec3_scale(at->inwards, at->setback));
    sg_vec3 center = sg_lower_center(&walker->around);
    double depth = walker->step_height + at->setback * fmin(walker->most_incline, 2);
    sg_contact hit;
    return finds_ground(walker, before, depth, &hit) ||
           finds_ground(walker, center, center.y - at->point.y + depth, &hit);
}

/* Whether a horizontal ray passes over the obstacle at the height of a step. It goes as far as the
 * steepest walkable slope would take to rise to that height, so it meets anything steeper. */
static bool is_low(sg_walker *walker, const edge *at) {
    if (at->point.y < walker->footing.point.y - walker->step_height)
        return false;
    sg_vec3 from = sg_lower_center(&walker->around);
    from.y = step_ceiling(walker, at->point);
    double length = sg_vec3_dot(sg_vec3_sub(at->point, from), at->inwards) + at->setback +
                    (from.y - at->point.y) / fmax(walker->most_incline, 0.02);
    sg_contact hit;
    return !sg_probe(&walker->around, from, at->inwards, length, &hit);
}

static sg_vec3 contact_point(const sg_walker *walker, sg_vec3 normal) {
    return sg_vec3_sub(sg_lower_center(&walker->around),
                       sg_vec3_scale(normal, walker->around.capsule.radius));
}

bool sg_can_stand_on(sg_walker *walker, const sg_collision *contact, sg_vec3 heading,
                     sg_footing *footing) {
    sg_vec3 normal = contact->normal;
    *footing = (sg_footing){contact->entity, normal, contact_point(walker, normal)};
    if (normal.y < WALL || normal.y > LEVEL || contact->is_character)
        return sg_is_walkable(walker, normal);
    double radius = walker->around.capsule.radius;
    edge at = {footing->point, sg_vec3_unit((sg_vec3){-normal.x, 0, -normal.z}),
               PROBE_SETBACK * radius};
    if (sg_is_walkable(walker, normal)) {
        has_top(walker, &at, &footing->normal);
        return true;
    }
    bool stands = walker->footing.entity != SG_NO_ENTITY;
    bool climbs = stands && sg_vec3_dot(heading, at.inwards) > 0;
    /* On one stair's edge its feet hang below that stair, and the next is measured from the edge.
     */
    double feet = at.point.y - radius * (1 - normal.y);
    double base = stands ? fmax(feet, walker->footing.point.y) : feet;
    if (at.point.y - base > walker->step_height || (stands && !sg_is_step_up(walker, at.point)) ||
        !(climbs || has_ground_below(walker, &at)))
        return false;
    if (has_top(walker, &at, &footing->normal))
        return true;
    footing->normal = walker->footing.normal;
    footing->point = walker->footing.point;
    return stands && is_low(walker, &at);
}

/* Lists what the capsule touches, from the most level down. */
static int list_contacts(sg_surroundings *around, sg_collision contacts[SG_MOST_COLLISIONS]) {
    int count = 0;
    sg_cover(around, around->offset, around->offset);
    for (uint32_t i = 0; i < around->count; i++) {
        sg_obstacle *obstacle = around->obstacles[i];
        if (!sg_gap_is_within(around, obstacle, 2 * obstacle->tolerance))
            continue;
        sg_vec3 normal = obstacle->gap.normal;
        int place = 0;
        while (place < count && sg_vec3_dot(contacts[place].normal, normal) < SAME_NORMAL)
            place++;
        if (place == count && count < SG_MOST_COLLISIONS)
            count++;
        else if (place == count || contacts[place].normal.y >= normal.y)
            continue;
        for (; place > 0 && contacts[place - 1].normal.y < normal.y; place--)
            contacts[place] = contacts[place - 1];
        contacts[place] = (sg_collision){obstacle->entity, obstacle->is_character, normal, 0};
    }
    return count;
}

bool sg_find_footing(sg_walker *walker, sg_vec3 heading, sg_footing *footing) {
    sg_collision contacts[SG_MOST_COLLISIONS];
    sg_planes planes;
    planes.count = list_contacts(&walker->around, contacts);
    for (int i = 0; i < planes.count; i++) {
        if (sg_can_stand_on(walker, &contacts[i], heading, footing))
            return true;
        planes.normals[i] = contacts[i].normal;
    }
    if (planes.count < 2)
        return false;
    /* What the contacts take away from gravity is the direction in which they hold it up. */
    sg_vec3 support = sg_vec3_sub(sg_clip_motion(DOWN, &planes), DOWN);
    sg_vec3 normal = sg_vec3_unit(support);
    *footing = (sg_footing){contacts[0].entity, normal, contact_point(walker, normal)};
    return support.y > SG_ALONG && sg_is_walkable(walker, normal);
}
