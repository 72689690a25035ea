/* Boxes along the axes. An empty one has its corners the wrong way round, so that joining needs no
 * special case. */
#ifndef SG_ASSET_BOX_H
#define SG_ASSET_BOX_H

#include "maths/matrix.h"

#define SG_EMPTY_BOX ((sg_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool sg_box_is_empty(const sg_box *box) {
    return !(box->min.x <= box->max.x);
}

static inline bool sg_box_is_finite(const sg_box *box) {
    return sg_vec3_is_finite(box->min) && sg_vec3_is_finite(box->max);
}

static inline sg_vec3 sg_lowest(sg_vec3 a, sg_vec3 b) {
    return (sg_vec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline sg_vec3 sg_highest(sg_vec3 a, sg_vec3 b) {
    return (sg_vec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline void sg_box_join(sg_box *box, sg_box other) {
    *box = (sg_box){sg_lowest(box->min, other.min), sg_highest(box->max, other.max)};
}

static inline void sg_box_add_point(sg_box *box, sg_vec3 point) {
    sg_box_join(box, (sg_box){point, point});
}

/* Around every sum of a point of each. */
static inline sg_box sg_box_sum(sg_box a, sg_box b) {
    return (sg_box){sg_vec3_add(a.min, b.min), sg_vec3_add(a.max, b.max)};
}

static inline sg_box sg_box_between(sg_vec3 a, sg_vec3 b) {
    return (sg_box){sg_lowest(a, b), sg_highest(a, b)};
}

/* The least box around one that a matrix has moved. */
static inline sg_box sg_box_moved(const sg_box *box, const sg_matrix *m) {
    sg_box x = sg_box_between(sg_vec3_scale(m->x, box->min.x), sg_vec3_scale(m->x, box->max.x));
    sg_box y = sg_box_between(sg_vec3_scale(m->y, box->min.y), sg_vec3_scale(m->y, box->max.y));
    sg_box z = sg_box_between(sg_vec3_scale(m->z, box->min.z), sg_vec3_scale(m->z, box->max.z));
    return sg_box_sum(sg_box_sum(sg_box_sum(x, y), z), (sg_box){m->translation, m->translation});
}

#endif
