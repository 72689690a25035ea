/* The parts of a separating axis test. They look at a shape's core, and leave out its radius. */
#ifndef SG_SPACE_SHAPES_AXES_H
#define SG_SPACE_SHAPES_AXES_H

#include "space/shapes/shape.h"

enum { SG_MOST_EDGES = 6 };

/* Lists the directions of a shape's edges. A box with no volume borrows the world's axes, as if it
 * were very thin, so that a box's directions always span space. */
static inline int sg_list_edges(const sg_convex *shape, sg_vec3 edges[SG_MOST_EDGES]) {
    if (shape->core != SG_CORE_BOX) {
        int count = shape->core == SG_CORE_TRIANGLE ? 3 : 1;
        for (int i = 0; i < count; i++)
            edges[i] = sg_vec3_sub(shape->points[(i + 1) % 3], shape->points[i]);
        return count;
    }
    const sg_convex_box *box = &shape->box;
    for (int i = 0; i < 3; i++)
        edges[i] = box->sheared ? box->axes[i] : box->normals[i];
    if (!box->sheared || (!box->flat && box->reach[0] * box->reach[1] * box->reach[2] != 0))
        return 3;
    edges[3] = SG_VEC3_X;
    edges[4] = SG_VEC3_Y;
    edges[5] = SG_VEC3_Z;
    return SG_MOST_EDGES;
}

/* The interval that a shape covers along an axis. */
typedef struct sg_shadow {
    double min, max;
} sg_shadow;

static inline sg_shadow sg_shadow_of(const sg_convex *shape, sg_vec3 axis) {
    if (shape->core == SG_CORE_BOX) {
        double middle = sg_vec3_dot(shape->box.center, axis), reach = 0;
        for (int i = 0; i < 3; i++)
            reach += fabs(sg_vec3_dot(shape->box.axes[i], axis));
        return (sg_shadow){middle - reach, middle + reach};
    }
    double first = sg_vec3_dot(shape->points[0], axis);
    sg_shadow shadow = {first, first};
    for (int i = 1; i < (shape->core == SG_CORE_TRIANGLE ? 3 : 2); i++) {
        double along = sg_vec3_dot(shape->points[i], axis);
        shadow.min = along < shadow.min ? along : shadow.min;
        shadow.max = along > shadow.max ? along : shadow.max;
    }
    return shadow;
}

#endif
