/* Vectors in float64. */
#ifndef SG_MATHS_VEC3_H
#define SG_MATHS_VEC3_H

#include <math.h>

#include "scenegraph.h"

#define SG_VEC3_ZERO ((sg_vec3){0, 0, 0})
#define SG_VEC3_ONE ((sg_vec3){1, 1, 1})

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
    /* hypot is slow, but survives squares that overflow or vanish. */
    return isnormal(squared) ? sqrt(squared) : hypot(hypot(v.x, v.y), v.z);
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

#endif
