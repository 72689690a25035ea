/* Whether two shapes meet. */
#include "space/shapes/axes.h"

/* A capsule is a ball that has moved along its segment. */
static bool capsule_meets(const sg_convex *capsule, const sg_convex *other) {
    sg_vec3 along = sg_vec3_sub(capsule->points[1], capsule->points[0]);
    sg_contact contact;
    return sg_convex_sweep(other, capsule->points[0], capsule->radius + capsule->blur + other->blur,
                           sg_vec3_unit(along), sg_vec3_length(along), &contact);
}

/* Two such shapes that are apart have a gap along some axis at right angles to two edges. */
static bool polyhedra_meet(const sg_convex *a, const sg_convex *b) {
    sg_vec3 edges[2 * SG_MOST_EDGES];
    int count = sg_list_edges(a, edges);
    count += sg_list_edges(b, edges + count);
    for (int i = 1; i < count; i++)
        for (int j = 0; j < i; j++) {
            sg_vec3 axis = sg_vec3_cross(edges[i], edges[j]);
            double blur = (a->blur + b->blur) * sg_vec3_largest(axis);
            sg_shadow first = sg_shadow_of(a, axis), second = sg_shadow_of(b, axis);
            if (!(first.min <= second.max + blur && second.min <= first.max + blur))
                return false;
        }
    return true;
}

bool sg_convex_overlap(const sg_convex *a, const sg_convex *b) {
    if (a->core == SG_CORE_SEGMENT)
        return capsule_meets(a, b);
    return b->core == SG_CORE_SEGMENT ? capsule_meets(b, a) : polyhedra_meet(a, b);
}
