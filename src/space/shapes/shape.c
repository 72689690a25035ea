/* Making shapes, and measuring the distance to them. */
#include "space/shapes/shape.h"

/* A volume or an area this small, relative to the lengths that span it, is rounding error and
 * counts as zero. */
#define FLAT 1e-13

static double size_of(sg_vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

void sg_make_capsule(sg_convex *shape, sg_vec3 a, sg_vec3 b, double radius, double blur) {
    shape->core = SG_CORE_SEGMENT;
    shape->points[0] = a;
    shape->points[1] = b;
    shape->radius = radius;
    shape->blur = blur + SG_SHAPE_BLUR * (size_of(a) + size_of(b) + radius);
}

void sg_make_triangle(sg_convex *shape, sg_vec3 a, sg_vec3 b, sg_vec3 c, double blur) {
    shape->core = SG_CORE_TRIANGLE;
    shape->points[0] = a;
    shape->points[1] = b;
    shape->points[2] = c;
    shape->radius = 0;
    shape->blur = blur + SG_SHAPE_BLUR * (size_of(a) + size_of(b) + size_of(c));
}

void sg_make_box(sg_convex *shape, const sg_extent *box, const sg_transform *transform,
                 double blur) {
    sg_matrix turn;
    SG_FORMULA_AXES(double, turn, transform->rotation, SG_VEC3_ONE);
    turn.translation = transform->translation;
    sg_vec3 half = sg_vec3_abs(sg_vec3_mul(box->half, transform->scale));
    shape->core = SG_CORE_BOX;
    shape->radius = 0;
    shape->box = (sg_convex_box){sg_matrix_point(sg_vec3_mul(box->center, transform->scale), &turn),
                                 {sg_vec3_scale(turn.x, half.x), sg_vec3_scale(turn.y, half.y),
                                  sg_vec3_scale(turn.z, half.z)},
                                 {turn.x, turn.y, turn.z},
                                 {half.x, half.y, half.z},
                                 false,
                                 false};
    shape->blur = blur + SG_SHAPE_BLUR * (size_of(shape->box.center) + size_of(half));
}

void sg_make_sheared_box(sg_convex *shape, const sg_extent *box, const sg_matrix *matrix,
                         double blur) {
    sg_convex_box *made = &shape->box;
    shape->core = SG_CORE_BOX;
    shape->radius = 0;
    *made = (sg_convex_box){.center = sg_matrix_point(box->center, matrix),
                            .axes = {sg_vec3_scale(matrix->x, box->half.x),
                                     sg_vec3_scale(matrix->y, box->half.y),
                                     sg_vec3_scale(matrix->z, box->half.z)},
                            .sheared = true};
    sg_vec3 units[3] = {sg_vec3_unit(matrix->x), sg_vec3_unit(matrix->y), sg_vec3_unit(matrix->z)};
    /* Nearly parallel faces would meet far from where rounding puts their normals. */
    made->flat = !(fabs(sg_vec3_dot(units[0], sg_vec3_cross(units[1], units[2]))) > 1e-7);
    double size = size_of(made->center);
    for (int i = 0; i < 3; i++) {
        made->normals[i] = sg_vec3_unit(sg_vec3_cross(units[(i + 1) % 3], units[(i + 2) % 3]));
        made->reach[i] = fabs(sg_vec3_dot(made->normals[i], made->axes[i]));
        size += size_of(made->axes[i]);
    }
    shape->blur = blur + SG_SHAPE_BLUR * size;
}

sg_extent sg_convex_extent(const sg_convex *shape) {
    double margin = shape->radius + shape->blur;
    sg_extent extent;
    if (shape->core == SG_CORE_BOX) {
        const sg_convex_box *box = &shape->box;
        sg_matrix matrix = {box->axes[0], box->axes[1], box->axes[2], box->center};
        extent = sg_extent_placed((sg_extent){SG_VEC3_ZERO, SG_VEC3_ONE}, &matrix);
    } else {
        sg_vec3 min = shape->points[0], max = min;
        for (int i = 1; i < (shape->core == SG_CORE_SEGMENT ? 2 : 3); i++) {
            min = sg_lowest(min, shape->points[i]);
            max = sg_highest(max, shape->points[i]);
        }
        extent = sg_extent_between(min, max);
    }
    extent.half = sg_vec3_add(extent.half, (sg_vec3){margin, margin, margin});
    return extent;
}

void sg_box_triangle(const sg_convex *box, int index, sg_convex *triangle) {
    const sg_vec3 *axes = box->box.axes;
    int axis = index / 4;
    sg_vec3 face = sg_vec3_add(box->box.center, sg_vec3_scale(axes[axis], index & 1 ? -1 : 1));
    sg_vec3 u = axes[(axis + 1) % 3], v = axes[(axis + 2) % 3], diagonal = sg_vec3_add(u, v);
    sg_vec3 corner = sg_vec3_scale(sg_vec3_sub(u, v), index & 2 ? -1 : 1);
    /* Opposite faces wind opposite ways, and the halves of one face the same way. */
    diagonal = sg_vec3_scale(diagonal, (index ^ index >> 1) & 1 ? 1 : -1);
    sg_make_triangle(triangle, sg_vec3_add(face, diagonal), sg_vec3_sub(face, diagonal),
                     sg_vec3_add(face, corner), box->blur);
}

/* From the nearest point of a segment to zero. */
static sg_vec3 away_from_segment(sg_vec3 a, sg_vec3 b) {
    sg_vec3 along = sg_vec3_sub(b, a);
    double reached = -sg_vec3_dot(a, along), whole = sg_vec3_dot(along, along);
    if (reached <= 0)
        return sg_vec3_negate(a);
    if (reached >= whole)
        return sg_vec3_negate(b);
    return sg_vec3_negate(sg_vec3_add(a, sg_vec3_scale(along, reached / whole)));
}

/* The length of an offset and its direction, for which `otherwise` stands in if it has none. */
static double measure(sg_vec3 offset, sg_vec3 otherwise, sg_vec3 *normal) {
    double length = sg_vec3_length(offset);
    *normal = length > 0 ? sg_vec3_shrink(offset, length) : otherwise;
    return length;
}

static double segment_distance(const sg_convex *shape, sg_vec3 point, sg_vec3 *normal) {
    sg_vec3 a = sg_vec3_sub(shape->points[0], point), b = sg_vec3_sub(shape->points[1], point);
    double distance = measure(away_from_segment(a, b), SG_VEC3_Y, normal);
    /* On the axis, the shortest way out is sideways. */
    if (distance <= shape->blur && !sg_vec3_equal(a, b))
        *normal = sg_vec3_perpendicular(sg_vec3_unit(sg_vec3_sub(b, a)), SG_VEC3_Y);
    return distance;
}

static double triangle_distance(const sg_convex *shape, sg_vec3 point, sg_vec3 *normal) {
    const sg_vec3 *points = shape->points;
    sg_vec3 corners[3], edges[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = sg_vec3_sub(points[i], point);
        edges[i] = sg_vec3_sub(points[(i + 1) % 3], points[i]);
    }
    sg_vec3 face;
    double area = measure(sg_vec3_cross(edges[0], edges[1]), SG_VEC3_Y, &face);
    bool over_face = area > FLAT * size_of(edges[0]) * size_of(edges[1]);
    for (int i = 0; over_face && i < 3; i++)
        over_face = sg_vec3_dot(sg_vec3_cross(corners[i], edges[i]), face) >= 0;
    if (over_face) {
        double height = -sg_vec3_dot(corners[0], face);
        *normal = height < -shape->blur ? sg_vec3_negate(face) : face;
        return fabs(height);
    }
    sg_vec3 nearest = away_from_segment(corners[2], corners[0]);
    for (int i = 0; i < 2; i++) {
        sg_vec3 away = away_from_segment(corners[i], corners[i + 1]);
        if (sg_vec3_dot(away, away) < sg_vec3_dot(nearest, nearest))
            nearest = away;
    }
    double distance = measure(nearest, face, normal);
    if (distance <= shape->blur)
        *normal = face;
    return distance;
}

static double distance_by_triangles(const sg_convex *shape, sg_vec3 point, sg_vec3 *normal) {
    double least = INFINITY;
    *normal = SG_VEC3_Y;
    for (int i = 0; i < SG_BOX_TRIANGLES; i++) {
        sg_convex triangle;
        sg_vec3 away;
        sg_box_triangle(shape, i, &triangle);
        double distance = triangle_distance(&triangle, point, &away);
        if (distance < least) {
            least = distance;
            *normal = away;
        }
    }
    return least;
}

static double box_distance(const sg_convex *shape, sg_vec3 point, sg_vec3 *normal) {
    const sg_convex_box *box = &shape->box;
    if (box->flat)
        return distance_by_triangles(shape, point, normal);
    sg_vec3 offset = sg_vec3_sub(point, box->center), outside = SG_VEC3_ZERO;
    double most = -INFINITY;
    *normal = SG_VEC3_Y;
    for (int i = 0; i < 3; i++) {
        double along = sg_vec3_dot(offset, box->normals[i]), beyond = fabs(along) - box->reach[i];
        sg_vec3 outward = sg_vec3_scale(box->normals[i], copysign(1, along));
        outside = sg_vec3_add(outside, sg_vec3_scale(outward, beyond > 0 ? beyond : 0));
        if (beyond > most) {
            most = beyond;
            *normal = outward;
        }
    }
    if (most <= 0)
        return most;
    if (!box->sheared)
        return measure(outside, *normal, normal);
    sg_vec3 away;
    double distance = distance_by_triangles(shape, point, &away);
    /* Within a triangle's blur, at most four times the box's, it cannot tell which side is out. */
    if (distance > 4 * shape->blur)
        *normal = away;
    return distance;
}

double sg_convex_distance(const sg_convex *shape, sg_vec3 point, sg_vec3 *normal) {
    switch (shape->core) {
    case SG_CORE_SEGMENT:
        return segment_distance(shape, point, normal) - shape->radius;
    case SG_CORE_BOX:
        return box_distance(shape, point, normal);
    default:
        return triangle_distance(shape, point, normal);
    }
}
