/* Rotations, as unit quaternions in float64. */
#ifndef SG_MATHS_QUAT_H
#define SG_MATHS_QUAT_H

#include "maths/formulas.h"
#include "maths/vec3.h"

#define SG_QUAT_IDENTITY ((sg_quat){0, 0, 0, 1})

static inline double sg_quat_dot(sg_quat a, sg_quat b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

static inline bool sg_quat_is_finite(sg_quat q) {
    return (q.x * 0 + q.y * 0) + (q.z * 0 + q.w * 0) == 0;
}

static inline bool sg_quat_is_zero(sg_quat q) {
    return q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0;
}

static inline bool sg_quat_is_unit(sg_quat q) {
    return fabs(sg_quat_dot(q, q) - 1) <= 1e-14;
}

/* A finite q of any size at unit length; all zero gives the identity. */
sg_quat sg_quat_rescaled(sg_quat q);

/* As sg_quat_rescaled, but what is unit already stays as it is, so round trips are exact. */
static inline sg_quat sg_quat_normalized(sg_quat q) {
    return sg_quat_is_unit(q) ? q : sg_quat_rescaled(q);
}

static inline sg_quat sg_quat_inverse(sg_quat q) {
    return (sg_quat){-q.x, -q.y, -q.z, q.w};
}

/* The rotation a, then b. */
static inline sg_quat sg_quat_then(sg_quat a, sg_quat b) {
    sg_quat both;
    SG_FORMULA_THEN(both, a, b);
    return both;
}

static inline sg_vec3 sg_quat_rotate(sg_vec3 v, sg_quat q) {
    SG_FORMULA_ROTATE(double, v, v, q);
    return v;
}

/* q as seen through the mirrors in `scale`. It is its own inverse. */
static inline sg_quat sg_quat_mirrored(sg_quat q, sg_vec3 scale) {
    bool x = scale.x < 0, y = scale.y < 0, z = scale.z < 0;
    if (!(x | y | z))
        return q;
    return (sg_quat){y != z ? -q.x : q.x, x != z ? -q.y : q.y, x != y ? -q.z : q.z, q.w};
}

/* The short way round; t is not clamped. */
sg_quat sg_quat_slerp(sg_quat a, sg_quat b, double t);

#endif
