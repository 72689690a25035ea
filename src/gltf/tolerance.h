/* Whether numbers are the same but for rounding, whatever their size. */
#ifndef SGF_TOLERANCE_H
#define SGF_TOLERANCE_H

#include "maths/matrix.h"

static inline bool sgf_vectors_agree(sg_vec3 a, sg_vec3 b, double precision) {
    sg_vec3 difference = sg_vec3_sub(a, b);
    return sg_vec3_is_finite(difference) &&
           sg_vec3_largest(difference) <= precision * sg_vec3_largest(b);
}

static inline bool sgf_axes_agree(const sg_matrix *a, const sg_matrix *b, double precision) {
    return sgf_vectors_agree(a->x, b->x, precision) && sgf_vectors_agree(a->y, b->y, precision) &&
           sgf_vectors_agree(a->z, b->z, precision);
}

static inline bool sgf_matrices_agree(const sg_matrix *a, const sg_matrix *b, double precision) {
    return sgf_axes_agree(a, b, precision) &&
           sgf_vectors_agree(a->translation, b->translation, precision);
}

static inline bool sgf_is_identity(const sg_transform *t) {
    return sg_vec3_equal(t->translation, SG_VEC3_ZERO) && sg_vec3_equal(t->scale, SG_VEC3_ONE) &&
           t->rotation.x == 0 && t->rotation.y == 0 && t->rotation.z == 0;
}

#endif
