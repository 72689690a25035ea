/* Whether two shapes meet. */
#include "space/shapes/shape.h"

/* A capsule is a ball that has moved along its segment. */
static bool capsule_meets(const sg_convex *capsule, const sg_convex *other) {
    sg_vec3 along = sg_vec3_sub(capsule->points[1], capsule->points[0]);
    sg_contact contact;
    return sg_convex_sweep(other, capsule->points[0], capsule->radius + capsule->blur + other->blur,
                           sg_vec3_unit(along), sg_vec3_length(along), &contact);
}

enum { MOST_EDGES = 6 };

/* Lists the directions of a shape's edges. A box with no volume borrows the world's axes, as if it
 * were very thin, so that the directions always span space. */
static int list_edges(const sg_convex *shape, sg_vec3 edges[MOST_EDGES]) {
    const sg_convex_box *box = &shape->box;
    int count = 0;
    for (int i = 0; i < 3; i++)
        if (shape->core == SG_CORE_TRIANGLE)
            edges[count++] = sg_vec3_sub(shape->points[(i + 1) % 3], shape->points[i]);
        else
            edges[count++] = box->sheared ? box->axes[i] : box->normals[i];
    if (shape->core == SG_CORE_BOX && box->sheared &&
        (box->flat || box->reach[0] * box->reach[1] * box->reach[2] == 0)) {
        edges[count++] = SG_VEC3_X;
        edges[count++] = SG_VEC3_Y;
        edges[count++] = SG_VEC3_Z;
    }
    return count;
}

static void project(const sg_convex *shape, sg_vec3 axis, double *min, double *max) {
    if (shape->core == SG_CORE_BOX) {
        double middle = sg_vec3_dot(shape->box.center, axis), reach = 0;
        for (int i = 0; i < 3; i++)
            reach += fabs(sg_vec3_dot(shape->box.axes[i], axis));
        *min = middle - reach;
        *max = middle + reach;
        return;
    }
    *min = *max = sg_vec3_dot(shape->points[0], axis);
    for (int i = 1; i < 3; i++) {
        double along = sg_vec3_dot(shape->points[i], axis);
        *min = along < *min ? along : *min;
        *max = along > *max ? along : *max;
    }
}

/* Two such shapes that are apart have a gap along some axis at right angles to two edges. */
static bool polyhedra_meet(const sg_convex *a, const sg_convex *b) {
    sg_vec3 edges[2 * MOST_EDGES];
    int count = list_edges(a, edges);
    count += list_edges(b, edges + count);
    for (int i = 1; i < count; i++)
        for (int j = 0; j < i; j++) {
            sg_vec3 axis = sg_vec3_cross(edges[i], edges[j]);
            double a_min, a_max, b_min, b_max, blur = (a->blur + b->blur) * sg_vec3_largest(axis);
            project(a, axis, &a_min, &a_max);
            project(b, axis, &b_min, &b_max);
            if (!(a_min <= b_max + blur && b_min <= a_max + blur))
                return false;
        }
    return true;
}

bool sg_convex_overlap(const sg_convex *a, const sg_convex *b) {
    if (a->core == SG_CORE_SEGMENT)
        return capsule_meets(a, b);
    return b->core == SG_CORE_SEGMENT ? capsule_meets(b, a) : polyhedra_meet(a, b);
}
