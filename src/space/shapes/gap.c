#include "space/shapes/gap.h"

#include "space/shapes/axes.h"

double sg_convex_gap_along(const sg_convex *moving, sg_vec3 offset, const sg_convex *still,
                           sg_vec3 axis) {
    return sg_shadow_of(moving, axis).min + sg_vec3_dot(offset, axis) -
           sg_shadow_of(still, axis).max - moving->radius - still->radius;
}

typedef struct axis_search {
    const sg_convex *moving, *still;
    sg_vec3 offset;
    sg_contact widest;
} axis_search;

/* Of gaps that are equal but for rounding, the first is kept, and upwards comes first. */
static void try_axis(axis_search *search, sg_vec3 axis) {
    if (sg_vec3_is_zero(axis))
        return;
    axis = sg_vec3_unit(axis.y < 0 ? sg_vec3_negate(axis) : axis);
    sg_shadow moving = sg_shadow_of(search->moving, axis),
              still = sg_shadow_of(search->still, axis);
    double shift = sg_vec3_dot(search->offset, axis);
    double ahead = moving.min + shift - still.max, behind = still.min - moving.max - shift;
    double rounding = (search->moving->blur + search->still->blur) / 16;
    if (ahead > search->widest.distance + rounding)
        search->widest = (sg_contact){ahead, axis};
    if (behind > search->widest.distance + rounding)
        search->widest = (sg_contact){behind, sg_vec3_negate(axis)};
}

static void try_faces(axis_search *search, const sg_vec3 *edges, int count) {
    for (int i = 1; i < count; i++)
        for (int j = 0; j < i; j++)
            try_axis(search, sg_vec3_cross(edges[i], edges[j]));
}

/* The separating axis test: the widest gap along any axis at right angles to two edges. */
static sg_contact widest_gap(const sg_convex *moving, sg_vec3 offset, const sg_convex *still) {
    axis_search search = {moving, still, offset, {-INFINITY, SG_VEC3_Y}};
    sg_vec3 own[SG_MOST_EDGES], other[SG_MOST_EDGES];
    int own_count = sg_list_edges(moving, own), other_count = sg_list_edges(still, other);
    try_faces(&search, other, other_count);
    try_faces(&search, own, own_count);
    for (int i = 0; i < own_count; i++)
        for (int j = 0; j < other_count; j++)
            try_axis(&search, sg_vec3_cross(own[i], other[j]));
    /* Two parallel segments have no such axis. */
    if (moving->core == SG_CORE_SEGMENT)
        try_axis(&search, sg_vec3_perpendicular(sg_vec3_unit(own[0]), SG_VEC3_X));
    search.widest.distance -= moving->radius + still->radius;
    return search.widest;
}

static void keep_nearer(sg_vec3 *nearest, sg_vec3 from, sg_vec3 along) {
    double reached = -sg_vec3_dot(from, along), whole = sg_vec3_dot(along, along);
    if (reached > 0)
        from = sg_vec3_add(from, sg_vec3_scale(along, reached < whole ? reached / whole : 1));
    if (sg_vec3_dot(from, from) < sg_vec3_dot(*nearest, *nearest))
        *nearest = from;
}

/* From a line to the nearest edge of the shape's core. Seen along its unit `axis`, the line is a
 * point, so this is a problem in a plane. */
static sg_vec3 to_nearest_edge(const sg_convex *shape, sg_vec3 on_line, sg_vec3 axis) {
    sg_vec3 nearest = {INFINITY, 0, 0}, seen[3];
    if (shape->core != SG_CORE_BOX) {
        int count = shape->core == SG_CORE_TRIANGLE ? 3 : 2;
        for (int i = 0; i < count; i++)
            seen[i] = sg_vec3_flatten(sg_vec3_sub(shape->points[i], on_line), axis);
        for (int i = 1; i < count; i++)
            for (int j = 0; j < i; j++)
                keep_nearer(&nearest, seen[j], sg_vec3_sub(seen[i], seen[j]));
        return nearest;
    }
    sg_vec3 center = sg_vec3_flatten(sg_vec3_sub(shape->box.center, on_line), axis);
    for (int i = 0; i < 3; i++)
        seen[i] = sg_vec3_flatten(shape->box.axes[i], axis);
    for (int i = 0; i < 3; i++)
        for (int side = 0; side < 4; side++) {
            sg_vec3 aside = sg_vec3_add(sg_vec3_scale(seen[(i + 1) % 3], side & 1 ? -1 : 1),
                                        sg_vec3_scale(seen[(i + 2) % 3], side & 2 ? -1 : 1));
            keep_nearer(&nearest, sg_vec3_add(sg_vec3_sub(center, seen[i]), aside),
                        sg_vec3_scale(seen[i], 2));
        }
    return nearest;
}

/* The distance to a convex shape is a convex function along the capsule's segment. So an end is the
 * nearest point if the distance grows from there inwards. Otherwise the nearest point lies between
 * the ends, and is that of the whole line. */
static sg_contact capsule_gap(const sg_convex *capsule, sg_vec3 offset, const sg_convex *still) {
    sg_vec3 along = sg_vec3_sub(capsule->points[1], capsule->points[0]);
    for (int end = 0; end < 2; end++) {
        sg_vec3 normal;
        double gap = sg_convex_distance(still, sg_vec3_add(capsule->points[end], offset), &normal);
        double growth = sg_vec3_dot(normal, along) * (end ? -1 : 1);
        if (sg_vec3_is_zero(along) || (growth >= 0 && gap + still->radius > 4 * still->blur))
            return (sg_contact){gap - capsule->radius, normal};
    }
    sg_vec3 to_edge =
        to_nearest_edge(still, sg_vec3_add(capsule->points[0], offset), sg_vec3_unit(along));
    double distance = sg_vec3_length(to_edge), radii = capsule->radius + still->radius;
    sg_vec3 normal = sg_vec3_shrink(to_edge, -distance);
    /* If the line passes through the core, the rest of the core lies beyond it. */
    if (distance > still->blur &&
        sg_convex_gap_along(capsule, offset, still, normal) + radii > distance / 2)
        return (sg_contact){distance - radii, normal};
    return widest_gap(capsule, offset, still);
}

sg_contact sg_convex_gap(const sg_convex *moving, sg_vec3 offset, const sg_convex *still) {
    if (moving->core == SG_CORE_SEGMENT)
        return capsule_gap(moving, offset, still);
    if (still->core != SG_CORE_SEGMENT)
        return widest_gap(moving, offset, still);
    // NOLINTNEXTLINE(readability-suspicious-call-argument): the roles are swapped on purpose
    sg_contact gap = capsule_gap(still, sg_vec3_negate(offset), moving);
    return (sg_contact){gap.distance, sg_vec3_negate(gap.normal)};
}

/* Newton's method, which never passes the first root of a convex function. A NaN misses. */
bool sg_convex_cast(const sg_convex *moving, sg_vec3 offset, const sg_convex *still,
                    sg_contact start, double target, sg_vec3 direction, double limit,
                    sg_contact *hit) {
    enum { MOST_STEPS = 80 };
    double travelled = 0, blur = moving->blur + still->blur;
    sg_contact gap = start;
    for (int step = 0; step < MOST_STEPS; step++) {
        double left = gap.distance - target, closing = -sg_vec3_dot(gap.normal, direction);
        if (left <= blur / 8) {
            if (step > 0 && closing > 0.25)
                travelled = fmax(travelled + left / closing, 0);
            *hit = (sg_contact){travelled, gap.normal};
            return travelled <= limit;
        }
        travelled += left / closing;
        if (!(closing > 0 && travelled <= limit + blur && isfinite(travelled)))
            return false;
        gap =
            sg_convex_gap(moving, sg_vec3_add(offset, sg_vec3_scale(direction, travelled)), still);
        /* Far from the start, rounding hides what is left of the gap. */
        blur = fmax(blur, SG_SHAPE_BLUR * travelled);
    }
    return false;
}
