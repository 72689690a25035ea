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

/* As sg_vec3_tidy. */
static inline sg_quat sg_quat_tidy(sg_quat q) {
    return (sg_quat){q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w + 0.0};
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

/* True for q and -q too, which are one rotation. */
static inline bool sg_quat_equal(sg_quat a, sg_quat b) {
    return (a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w) ||
           (a.x == -b.x && a.y == -b.y && a.z == -b.z && a.w == -b.w);
}

/* The angle of the shortest turn from a to b, from 0 to pi. */
double sg_quat_distance(sg_quat a, sg_quat b);

/* `axis` has unit length. */
sg_quat sg_quat_from_axis_angle(sg_vec3 axis, double angle);

/* The short way round, so the angle is from 0 to pi. The identity's axis is +Y. */
double sg_quat_angle(sg_quat q);
sg_vec3 sg_quat_axis(sg_quat q);

/* The rotation that takes +X, +Y and +Z to these orthonormal, right-handed axes. */
sg_quat sg_quat_from_axes(sg_vec3 x, sg_vec3 y, sg_vec3 z);

/* The shortest arc between two unit vectors. Between opposites it turns about the axis nearest to
 * the unit vector `up`, so what stood upright still does. */
sg_quat sg_quat_between(sg_vec3 from, sg_vec3 to, sg_vec3 up);

/* Takes +Z to `forward`, and +Y as near to `up` as it can. Where those two are parallel, it takes
 * +X as near to `left` as it can. All three have unit length. */
sg_quat sg_quat_look(sg_vec3 forward, sg_vec3 up, sg_vec3 left);

#endif
