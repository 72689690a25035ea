/* Rays and moving balls against one shape. Every test is written so that NaN, which only an
 * overflow can make, misses. */
#include "space/shapes/shape.h"

/* The distance to a convex shape is a convex function of the way travelled. So Newton's method
 * closes in on the first touch and never passes it: in one step for a face, in a few for a curve,
 * and by halves for a path that only grazes. */
bool sg_convex_sweep(const sg_convex *shape, sg_vec3 from, double radius, sg_vec3 direction,
                     double limit, sg_contact *hit) {
    enum { MOST_STEPS = 80 };
    double travelled = 0, close = shape->blur / 16;
    for (int step = 0; step < MOST_STEPS; step++) {
        sg_vec3 at = sg_vec3_add(from, sg_vec3_scale(direction, travelled)), normal;
        double gap = sg_convex_distance(shape, at, &normal) - radius;
        double closing = -sg_vec3_dot(normal, direction);
        if (gap <= close) {
            /* A ball of no size has arrived on the surface, where the last normal is the surer. */
            if (step == 0 || radius + shape->radius > shape->blur)
                hit->normal = normal;
            if (step > 0 && closing > 0.25)
                travelled = fmax(travelled + gap / closing, 0);
            hit->distance = travelled;
            return travelled <= limit;
        }
        hit->normal = normal;
        travelled += gap / closing;
        if (!(closing > 0 && travelled <= limit + shape->blur && isfinite(travelled)))
            return false;
    }
    return false;
}

static bool ray_meets_round(const sg_convex *shape, sg_vec3 direction, double limit,
                            sg_contact *hit) {
    sg_vec3 normal;
    double gap = sg_convex_distance(shape, SG_VEC3_ZERO, &normal);
    return gap >= -shape->blur && sg_vec3_dot(normal, direction) < 0 &&
           sg_convex_sweep(shape, SG_VEC3_ZERO, 0, direction, limit, hit);
}

/* The ray is in the box while it is between all three pairs of planes. The planes are moved out by
 * the blur to decide that, so no ray slips between two boxes that abut. */
static bool ray_meets_box(const sg_convex *shape, sg_vec3 direction, double limit,
                          sg_contact *hit) {
    const sg_convex_box *box = &shape->box;
    double enter = -INFINITY, leave = INFINITY, at_face = 0, slack_there = 0, inward = 0;
    int face = -1;
    for (int i = 0; i < 3; i++) {
        double middle = sg_vec3_dot(box->center, box->normals[i]);
        double speed = sg_vec3_dot(direction, box->normals[i]);
        if (fabs(speed) < 1e-100) {
            if (!(fabs(middle) <= box->reach[i] + shape->blur))
                return false;
            continue;
        }
        double reach = copysign(box->reach[i], speed), slack = shape->blur / fabs(speed);
        double first = (middle - reach) / speed, last = (middle + reach) / speed + slack;
        leave = last < leave ? last : leave;
        if (first - slack > enter) {
            enter = first - slack;
            at_face = first;
            slack_there = slack;
            inward = speed;
            face = i;
        }
    }
    if (face < 0 || !(enter <= leave && leave >= 0 && at_face >= -slack_there))
        return false;
    hit->distance = at_face < 0 ? 0 : at_face < leave ? at_face : leave;
    hit->normal = sg_vec3_scale(box->normals[face], inward > 0 ? -1 : 1);
    return hit->distance <= limit;
}

/* Whether the ray passes well outside, which rules most triangles out in a third of the time. */
static bool ray_clears_triangle(const sg_convex *shape, sg_vec3 direction) {
    sg_vec3 first = sg_vec3_sub(shape->points[1], shape->points[0]);
    sg_vec3 second = sg_vec3_sub(shape->points[2], shape->points[0]);
    sg_vec3 moment = sg_vec3_cross(direction, shape->points[0]);
    double a = sg_vec3_dot(moment, first), b = -sg_vec3_dot(moment, second);
    double c = sg_vec3_dot(sg_vec3_cross(first, second), direction) - a - b;
    double margin = 4 * shape->blur * (sg_vec3_largest(first) + sg_vec3_largest(second));
    return ((a > margin) | (b > margin) | (c > margin)) &
           ((a < -margin) | (b < -margin) | (c < -margin));
}

static bool faces_up(sg_vec3 normal) {
    return normal.y > 1e-3;
}

/* A ray that starts on a triangle could be leaving either side of it, and so does not hit it. The
 * exception is a ray down into the front of one that faces up: that is a probe for the ground. The
 * point may be the end of a long ray, whose rounding the blur does not cover. */
static bool ray_leaves_triangle(const sg_convex *shape, sg_vec3 normal, sg_vec3 direction) {
    const sg_vec3 *points = shape->points;
    double size = sg_vec3_largest(sg_vec3_sub(points[1], points[0])) +
                  sg_vec3_largest(sg_vec3_sub(points[2], points[0]));
    return fabs(sg_vec3_dot(normal, points[0])) <= 2 * shape->blur + 1e-10 * size &&
           !(faces_up(normal) && sg_vec3_dot(normal, direction) < 0);
}

/* The corners are seen along the ray, where it is the point zero, which must be on the inner side
 * of all three edges. Each edge is moved out by the blur, so neighbours overlap a little and no
 * ray slips between them. That also covers a triangle that is too thin, from there, to be met. */
static bool ray_meets_triangle(const sg_convex *shape, sg_vec3 direction, double limit,
                               sg_contact *hit) {
    if (ray_clears_triangle(shape, direction))
        return false;
    const sg_vec3 *points = shape->points;
    sg_vec3 seen[3], min = {INFINITY, INFINITY, INFINITY}, max = sg_vec3_negate(min);
    double first = INFINITY, last = -INFINITY, blur = shape->blur;
    for (int i = 0; i < 3; i++) {
        double depth = sg_vec3_dot(points[i], direction);
        seen[i] = sg_vec3_sub(points[i], sg_vec3_scale(direction, depth));
        min = sg_lowest(min, seen[i]);
        max = sg_highest(max, seen[i]);
        first = depth < first ? depth : first;
        last = depth > last ? depth : last;
    }
    /* Edges that are moved out meet far beyond a sharp corner. This cuts that spike off. */
    if (min.x > blur || min.y > blur || min.z > blur || max.x < -blur || max.y < -blur ||
        max.z < -blur)
        return false;

    sg_vec3 face =
        sg_vec3_cross(sg_vec3_sub(points[1], points[0]), sg_vec3_sub(points[2], points[0]));
    double area = sg_vec3_dot(face, direction), side = copysign(1, area);
    if (!(fabs(area) > blur / 8 * sg_vec3_largest(sg_vec3_sub(max, min))))
        return false;
    for (int i = 0; i < 3; i++) {
        sg_vec3 edge = sg_vec3_sub(seen[(i + 1) % 3], seen[i]);
        double inside = side * sg_vec3_dot(sg_vec3_cross(seen[i], edge), direction);
        if (!(inside >= -blur * sg_vec3_largest(edge)))
            return false;
    }
    double distance = sg_vec3_dot(face, points[0]) / area;
    distance = distance < first ? first : distance > last ? last : distance;
    sg_vec3 normal = sg_vec3_unit(face);
    if (!(distance >= -blur) || ray_leaves_triangle(shape, normal, direction))
        return false;
    /* From below, a ray stops just short of a floor. A ray down from there is then clearly under
     * the floor, and is not taken for a probe. */
    if (faces_up(normal) && side > 0)
        distance -= 3 * blur / sg_vec3_dot(normal, direction);
    if (!(distance <= limit))
        return false;
    *hit = (sg_contact){distance > 0 ? distance : 0, sg_vec3_scale(normal, -side)};
    return true;
}

static bool ray_meets_flat_box(const sg_convex *shape, sg_vec3 direction, double limit,
                               sg_contact *hit) {
    bool found = false;
    for (int i = 0; i < SG_BOX_TRIANGLES; i++) {
        sg_convex triangle;
        sg_box_triangle(shape, i, &triangle);
        found |= ray_meets_triangle(&triangle, direction, found ? hit->distance : limit, hit);
    }
    return found;
}

bool sg_convex_raycast(const sg_convex *shape, sg_vec3 direction, double limit, sg_contact *hit) {
    switch (shape->core) {
    case SG_CORE_SEGMENT:
        return ray_meets_round(shape, direction, limit, hit);
    case SG_CORE_BOX:
        return shape->box.flat ? ray_meets_flat_box(shape, direction, limit, hit)
                               : ray_meets_box(shape, direction, limit, hit);
    default:
        return ray_meets_triangle(shape, direction, limit, hit);
    }
}
