/* Four rows at a time. */
#include "core/kernels/kernel.h"

#ifdef SG_X86_KERNELS
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
enum { WIDTH = 4 };
typedef __m256d lanes;
#include "core/kernels/kernel_lanes.h"

INLINE lanes negative_signs(lanes value) {
    return _mm256_and_pd(_mm256_cmp_pd(value, _mm256_setzero_pd(), _CMP_LT_OQ),
                         _mm256_set1_pd(-0.0));
}

INLINE lanes flip(lanes value, lanes signs) {
    return _mm256_xor_pd(value, signs);
}

/* Two numbers of each row at a time: such a load never spans two cache lines. */
INLINE void load_pair(const sg_transform *rows, const uint32_t *at, int column, lanes *a,
                      lanes *b) {
    lanes even = _mm256_loadu2_m128d(NUMBER(&rows[at[2]], column), NUMBER(&rows[at[0]], column));
    lanes odd = _mm256_loadu2_m128d(NUMBER(&rows[at[3]], column), NUMBER(&rows[at[1]], column));
    *a = _mm256_unpacklo_pd(even, odd);
    *b = _mm256_unpackhi_pd(even, odd);
}

INLINE pose load_poses(const sg_transform *rows, const uint32_t *at) {
    pose p;
    load_pair(rows, at, 0, &p.translation.x, &p.translation.y);
    load_pair(rows, at, 2, &p.translation.z, &p.rotation.x);
    load_pair(rows, at, 4, &p.rotation.y, &p.rotation.z);
    load_pair(rows, at, 6, &p.rotation.w, &p.scale.x);
    load_pair(rows, at, 8, &p.scale.y, &p.scale.z);
    return p;
}

INLINE void store_pair(sg_transform *rows, const uint32_t *at, int column, lanes a, lanes b) {
    _mm256_storeu2_m128d(NUMBER(&rows[at[2]], column), NUMBER(&rows[at[0]], column),
                         _mm256_unpacklo_pd(a, b));
    _mm256_storeu2_m128d(NUMBER(&rows[at[3]], column), NUMBER(&rows[at[1]], column),
                         _mm256_unpackhi_pd(a, b));
}

INLINE void store_poses(sg_transform *rows, const uint32_t *at, pose p) {
    store_pair(rows, at, 0, p.translation.x, p.translation.y);
    store_pair(rows, at, 2, p.translation.z, p.rotation.x);
    store_pair(rows, at, 4, p.rotation.y, p.rotation.z);
    store_pair(rows, at, 6, p.rotation.w, p.scale.x);
    store_pair(rows, at, 8, p.scale.y, p.scale.z);
}

INLINE void store_column(sg_render_matrix *matrices, const uint32_t *slot, int column,
                         const triple *value, float last) {
    __m128 a = _mm256_cvtpd_ps(value->x), b = _mm256_cvtpd_ps(value->y);
    __m128 c = _mm256_cvtpd_ps(value->z), d = _mm_set1_ps(last);
    _MM_TRANSPOSE4_PS(a, b, c, d);
    _mm_store_ps(matrices[slot[0]][column], a);
    _mm_store_ps(matrices[slot[1]][column], b);
    _mm_store_ps(matrices[slot[2]][column], c);
    _mm_store_ps(matrices[slot[3]][column], d);
}

INLINE void store_matrices(sg_render_matrix *matrices, const uint32_t *slot, const matrix *m) {
    store_column(matrices, slot, 0, &m->x, 0);
    store_column(matrices, slot, 1, &m->y, 0);
    store_column(matrices, slot, 2, &m->z, 0);
    store_column(matrices, slot, 3, &m->translation, 1);
}

#include "core/kernels/kernel_body.h"

const sg_kernel sg_kernel_avx2 = {"avx2", sweep, compose, draw};
#endif
