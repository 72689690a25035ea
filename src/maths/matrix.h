/* Affine matrices in float64. */
#ifndef SG_MATHS_MATRIX_H
#define SG_MATHS_MATRIX_H

#include "maths/transform.h"

#define SG_MATRIX_IDENTITY ((sg_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline bool sg_matrix_is_finite(const sg_matrix *m) {
    return sg_vec3_is_finite(m->x) && sg_vec3_is_finite(m->y) && sg_vec3_is_finite(m->z) &&
           sg_vec3_is_finite(m->translation);
}

static inline sg_matrix sg_matrix_from_transform(const sg_transform *t) {
    sg_matrix m;
    SG_FORMULA_AXES(double, m, t->rotation, t->scale);
    m.translation = t->translation;
    return m;
}

static inline sg_vec3 sg_matrix_vector(sg_vec3 v, const sg_matrix *m) {
    return sg_vec3_add(sg_vec3_add(sg_vec3_scale(m->x, v.x), sg_vec3_scale(m->y, v.y)),
                       sg_vec3_scale(m->z, v.z));
}

static inline sg_vec3 sg_matrix_point(sg_vec3 point, const sg_matrix *m) {
    return sg_vec3_add(sg_matrix_vector(point, m), m->translation);
}

/* The matrix a, then b. */
static inline sg_matrix sg_matrix_then(const sg_matrix *a, const sg_matrix *b) {
    return (sg_matrix){sg_matrix_vector(a->x, b), sg_matrix_vector(a->y, b),
                       sg_matrix_vector(a->z, b), sg_matrix_point(a->translation, b)};
}

/* False if `m` flattens space, to within rounding, or if its inverse is not finite. */
bool sg_matrix_invert(const sg_matrix *m, sg_matrix *inverse);

/* Always gives a usable transform, zero scales and mirrors included. False if shear was lost. */
bool sg_matrix_decompose(const sg_matrix *m, sg_transform *transform);

#endif
