/* Vectors in float64. */
#ifndef SG_MATHS_VEC3_H
#define SG_MATHS_VEC3_H

#include <math.h>

#include "maths/elementary.h"
#include "scenegraph.h"

#define SG_VEC3_ZERO ((sg_vec3){0, 0, 0})
#define SG_VEC3_ONE ((sg_vec3){1, 1, 1})
#define SG_VEC3_X ((sg_vec3){1, 0, 0})
#define SG_VEC3_Y ((sg_vec3){0, 1, 0})
#define SG_VEC3_Z ((sg_vec3){0, 0, 1})

static inline sg_vec3 sg_vec3_add(sg_vec3 a, sg_vec3 b) {
    return (sg_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sg_vec3 sg_vec3_sub(sg_vec3 a, sg_vec3 b) {
    return (sg_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sg_vec3 sg_vec3_mul(sg_vec3 a, sg_vec3 b) {
    return (sg_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline sg_vec3 sg_vec3_div(sg_vec3 a, sg_vec3 b) {
    return (sg_vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

static inline sg_vec3 sg_vec3_scale(sg_vec3 v, double factor) {
    return (sg_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double sg_vec3_dot(sg_vec3 a, sg_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sg_vec3 sg_vec3_cross(sg_vec3 a, sg_vec3 b) {
    return (sg_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Exact at both ends. */
static inline sg_vec3 sg_vec3_lerp(sg_vec3 a, sg_vec3 b, double t) {
    return t == 1 ? b : sg_vec3_add(a, sg_vec3_scale(sg_vec3_sub(b, a), t));
}

static inline double sg_vec3_length(sg_vec3 v) {
    double squared = sg_vec3_dot(v, v);
    /* sg_hypot is slower, but survives squares that overflow or vanish. */
    return isnormal(squared) ? sqrt(squared) : sg_hypot(sg_hypot(v.x, v.y), v.z);
}

/* Times zero, a finite number gives zero and any other gives NaN: one branch for all three. */
static inline bool sg_vec3_is_finite(sg_vec3 v) {
    return v.x * 0 + v.y * 0 + v.z * 0 == 0;
}

static inline bool sg_vec3_has_zero(sg_vec3 v) {
    return v.x == 0 || v.y == 0 || v.z == 0;
}

static inline bool sg_vec3_equal(sg_vec3 a, sg_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool sg_vec3_is_zero(sg_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/* Turns any -0 into 0, which prints as people expect. */
static inline sg_vec3 sg_vec3_tidy(sg_vec3 v) {
    return sg_vec3_add(v, SG_VEC3_ZERO);
}

/* Makes no -0. */
static inline sg_vec3 sg_vec3_negate(sg_vec3 v) {
    return sg_vec3_sub(SG_VEC3_ZERO, v);
}

static inline sg_vec3 sg_vec3_abs(sg_vec3 v) {
    return (sg_vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

/* -1 or 1 for each axis; zero counts as positive. */
static inline sg_vec3 sg_vec3_signs(sg_vec3 v) {
    return (sg_vec3){v.x < 0 ? -1 : 1, v.y < 0 ? -1 : 1, v.z < 0 ? -1 : 1};
}

static inline double sg_vec3_largest(sg_vec3 v) {
    v = sg_vec3_abs(v);
    double larger = v.x > v.y ? v.x : v.y;
    return larger > v.z ? larger : v.z;
}

static inline sg_vec3 sg_vec3_shrink(sg_vec3 v, double divisor) {
    return (sg_vec3){v.x / divisor, v.y / divisor, v.z / divisor};
}

static inline double sg_vec3_distance(sg_vec3 a, sg_vec3 b) {
    return sg_vec3_length(sg_vec3_sub(a, b));
}

/* A vector of any size at unit length; zero stays zero. */
static inline sg_vec3 sg_vec3_unit(sg_vec3 v) {
    if (!isnormal(sg_vec3_dot(v, v))) {
        if (sg_vec3_is_zero(v))
            return v;
        v = sg_vec3_shrink(v, sg_vec3_largest(v));
    }
    return sg_vec3_shrink(v, sqrt(sg_vec3_dot(v, v)));
}

/* The angle between two unit vectors, from 0 to pi. */
static inline double sg_vec3_angle(sg_vec3 a, sg_vec3 b) {
    return sg_atan2(sg_vec3_length(sg_vec3_cross(a, b)), sg_vec3_dot(a, b));
}

/* v without its part along the unit vector `axis`. */
static inline sg_vec3 sg_vec3_flatten(sg_vec3 v, sg_vec3 axis) {
    return sg_vec3_sub(v, sg_vec3_scale(axis, sg_vec3_dot(v, axis)));
}

/* v with its part along the unit vector `normal` reversed. */
static inline sg_vec3 sg_vec3_reflect(sg_vec3 v, sg_vec3 normal) {
    return sg_vec3_sub(v, sg_vec3_scale(normal, 2 * sg_vec3_dot(v, normal)));
}

/* The unit vector at right angles to the unit vector `v` that is nearest to the unit vector
 * `hint`, or zero if the two are parallel to within rounding. */
static inline sg_vec3 sg_vec3_across(sg_vec3 v, sg_vec3 hint) {
    sg_vec3 side = sg_vec3_cross(v, hint);
    if (sg_vec3_dot(side, side) < 1e-24)
        return SG_VEC3_ZERO;
    return sg_vec3_unit(sg_vec3_cross(side, v));
}

/* As sg_vec3_across, but never zero: +Y stands in for a useless hint, and then +X. */
static inline sg_vec3 sg_vec3_perpendicular(sg_vec3 v, sg_vec3 hint) {
    sg_vec3 across = sg_vec3_across(v, hint);
    if (sg_vec3_is_zero(across))
        across = sg_vec3_across(v, SG_VEC3_Y);
    return sg_vec3_is_zero(across) ? sg_vec3_across(v, SG_VEC3_X) : across;
}

#endif
