/* Eight rows at a time. */
#include "core/kernels/kernel.h"

#ifdef SG_X86_KERNELS
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512dq")))
enum { WIDTH = 8 };
typedef __m512d lanes;
#include "core/kernels/lanes.h"

INLINE lanes negative_signs(lanes value) {
    return _mm512_maskz_mov_pd(_mm512_cmp_pd_mask(value, _mm512_setzero_pd(), _CMP_LT_OQ),
                               _mm512_set1_pd(-0.0));
}

INLINE lanes flip(lanes value, lanes signs) {
    return _mm512_xor_pd(value, signs);
}

/* One step of a transposition: swaps the odd pieces of `a` with the even pieces of `b`. */
INLINE void swap_ones(lanes *a, lanes *b) {
    lanes even = _mm512_unpacklo_pd(*a, *b);
    *b = _mm512_unpackhi_pd(*a, *b);
    *a = even;
}

INLINE void swap_twos(lanes *a, lanes *b) {
    lanes even = _mm512_permutex2var_pd(*a, _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13), *b);
    *b = _mm512_permutex2var_pd(*a, _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15), *b);
    *a = even;
}

/* Transposes the low halves of the four, and the high halves. */
INLINE void transpose_halves(lanes *a, lanes *b, lanes *c, lanes *d) {
    swap_ones(a, b);
    swap_ones(c, d);
    swap_twos(a, c);
    swap_twos(b, d);
}

/* Four numbers of the row at[0], then of the row at[4]. */
INLINE lanes load_halves(const sg_transform *rows, const uint32_t *at, int column) {
    return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu_pd(NUMBER(&rows[at[0]], column))),
                              _mm256_loadu_pd(NUMBER(&rows[at[4]], column)), 1);
}

/* The last two numbers of the rows at[0], at[2], at[4] and at[6]. */
INLINE lanes load_ends(const sg_transform *rows, const uint32_t *at) {
    lanes ends = _mm512_castpd128_pd512(_mm_loadu_pd(NUMBER(&rows[at[0]], 8)));
    ends = _mm512_insertf64x2(ends, _mm_loadu_pd(NUMBER(&rows[at[2]], 8)), 1);
    ends = _mm512_insertf64x2(ends, _mm_loadu_pd(NUMBER(&rows[at[4]], 8)), 2);
    return _mm512_insertf64x2(ends, _mm_loadu_pd(NUMBER(&rows[at[6]], 8)), 3);
}

INLINE pose load_poses(const sg_transform *rows, const uint32_t *at) {
    pose p = {
        {load_halves(rows, at, 0), load_halves(rows, at + 1, 0), load_halves(rows, at + 2, 0)},
        {load_halves(rows, at + 3, 0), load_halves(rows, at, 4), load_halves(rows, at + 1, 4),
         load_halves(rows, at + 2, 4)},
        {load_halves(rows, at + 3, 4), load_ends(rows, at), load_ends(rows, at + 1)}};
    transpose_halves(&p.translation.x, &p.translation.y, &p.translation.z, &p.rotation.x);
    transpose_halves(&p.rotation.y, &p.rotation.z, &p.rotation.w, &p.scale.x);
    swap_ones(&p.scale.y, &p.scale.z);
    return p;
}

/* The first eight numbers of the rows at[0] and at[4]. */
INLINE void store_starts(sg_transform *rows, const uint32_t *at, lanes first_four,
                         lanes next_four) {
    _mm512_storeu_pd(&rows[at[0]], _mm512_shuffle_f64x2(first_four, next_four, 0x44));
    _mm512_storeu_pd(&rows[at[4]], _mm512_shuffle_f64x2(first_four, next_four, 0xEE));
}

INLINE void store_ends(sg_transform *rows, const uint32_t *at, lanes ends) {
    _mm_storeu_pd(NUMBER(&rows[at[0]], 8), _mm512_castpd512_pd128(ends));
    _mm_storeu_pd(NUMBER(&rows[at[2]], 8), _mm512_extractf64x2_pd(ends, 1));
    _mm_storeu_pd(NUMBER(&rows[at[4]], 8), _mm512_extractf64x2_pd(ends, 2));
    _mm_storeu_pd(NUMBER(&rows[at[6]], 8), _mm512_extractf64x2_pd(ends, 3));
}

INLINE void store_poses(sg_transform *rows, const uint32_t *at, pose p) {
    transpose_halves(&p.translation.x, &p.translation.y, &p.translation.z, &p.rotation.x);
    transpose_halves(&p.rotation.y, &p.rotation.z, &p.rotation.w, &p.scale.x);
    swap_ones(&p.scale.y, &p.scale.z);
    store_starts(rows, at, p.translation.x, p.rotation.y);
    store_starts(rows, at + 1, p.translation.y, p.rotation.z);
    store_starts(rows, at + 2, p.translation.z, p.rotation.w);
    store_starts(rows, at + 3, p.rotation.x, p.scale.x);
    store_ends(rows, at, p.scale.y);
    store_ends(rows, at + 1, p.scale.z);
}

/* Each lane holds its `a` and its `b`, as two floats. */
INLINE lanes narrow_pair(lanes a, lanes b) {
    __m512i zipped = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    return _mm512_castps_pd(_mm512_permutex2var_ps(_mm512_castps256_ps512(_mm512_cvtpd_ps(a)),
                                                   zipped,
                                                   _mm512_castps256_ps512(_mm512_cvtpd_ps(b))));
}

INLINE void store_matrices(sg_render_matrix *matrices, const uint32_t *slot, const matrix *m) {
    lanes zero = _mm512_setzero_pd(), one = _mm512_set1_pd(1);
    lanes pairs[] = {narrow_pair(m->x.x, m->x.y),
                     narrow_pair(m->x.z, zero),
                     narrow_pair(m->y.x, m->y.y),
                     narrow_pair(m->y.z, zero),
                     narrow_pair(m->z.x, m->z.y),
                     narrow_pair(m->z.z, zero),
                     narrow_pair(m->translation.x, m->translation.y),
                     narrow_pair(m->translation.z, one)};
    transpose_halves(&pairs[0], &pairs[1], &pairs[2], &pairs[3]);
    transpose_halves(&pairs[4], &pairs[5], &pairs[6], &pairs[7]);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        _mm512_store_pd(matrices[slot[i]], _mm512_shuffle_f64x2(pairs[i], pairs[i + 4], 0x44));
        _mm512_store_pd(matrices[slot[i + 4]], _mm512_shuffle_f64x2(pairs[i], pairs[i + 4], 0xEE));
    }
}

#include "core/kernels/compose_lanes.h"
#include "core/kernels/draw_lanes.h"

const sg_kernel sg_kernel_avx512 = {"avx512", sweep, compose, draw};
#endif
