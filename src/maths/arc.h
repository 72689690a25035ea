/* Slerp between two rotations that stay the same for many steps, at one sine and cosine a step. */
#ifndef SG_MATHS_ARC_H
#define SG_MATHS_ARC_H

#include "maths/elementary.h"
#include "maths/transform.h"

/* The short way between two unit quaternions. All is zero if they are one rotation. */
typedef struct sg_slerp_arc {
    double angle, cotangent;
    double cosecant; /* negative if the way leads to minus the second */
} sg_slerp_arc;

static inline sg_slerp_arc sg_arc_between(sg_quat a, sg_quat b) {
    double angle = sg_quat_distance(a, b) / 2;
    if (angle < 1e-100)
        return (sg_slerp_arc){0, 0, 0};
    sg_sine_cosine whole = sg_sin_cos(angle);
    double cosecant = 1 / whole.sine;
    return (sg_slerp_arc){angle, whole.cosine * cosecant,
                          sg_quat_dot(a, b) < 0 ? -cosecant : cosecant};
}

/* `t` is not clamped. The result is of unit length but for rounding. */
static inline sg_quat sg_along_arc(sg_quat a, sg_quat b, const sg_slerp_arc *arc, double t) {
    if (arc->angle == 0)
        return a;
    sg_sine_cosine part = sg_sin_cos(t * arc->angle);
    double of_a = part.cosine - part.sine * arc->cotangent, of_b = part.sine * arc->cosecant;
    return (sg_quat){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                     a.w * of_a + b.w * of_b};
}

#endif
