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

static inline void sg_narrow_column(sg_vec3 column, float last, float out[4]) {
    out[0] = (float)column.x;
    out[1] = (float)column.y;
    out[2] = (float)column.z;
    out[3] = last;
}

/* The matrix in float32, moved by minus `center` first. */
static inline void sg_narrow(sg_matrix matrix, sg_vec3 center, sg_render_matrix out) {
    sg_narrow_column(matrix.x, 0, out[0]);
    sg_narrow_column(matrix.y, 0, out[1]);
    sg_narrow_column(matrix.z, 0, out[2]);
    sg_narrow_column((sg_vec3){matrix.translation.x - center.x, matrix.translation.y - center.y,
                               matrix.translation.z - center.z},
                     1, out[3]);
}

static inline sg_vec3 sg_widen_column(const float column[4]) {
    return (sg_vec3){column[0], column[1], column[2]};
}

/* A render matrix in float64. */
static inline sg_matrix sg_widen(const sg_render_matrix *m) {
    return (sg_matrix){sg_widen_column((*m)[0]), sg_widen_column((*m)[1]), sg_widen_column((*m)[2]),
                       sg_widen_column((*m)[3])};
}

/* The same for a matrix that is not const, which C11 will not convert to one that is. */
static inline sg_matrix sg_widened(sg_render_matrix m) {
    return sg_widen((const sg_render_matrix *)m);
}

/* False if `m` flattens space, to within rounding, or if its inverse is not finite. */
bool sg_matrix_invert(const sg_matrix *m, sg_matrix *inverse);

/* Always gives a usable transform, zero scales and mirrors included. False if shear was lost. */
bool sg_matrix_decompose(const sg_matrix *m, sg_transform *transform);

#endif
