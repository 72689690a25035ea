/* Four rows at a time. */
#include "core/kernels/kernel.h"

#ifdef SG_X86_KERNELS
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
enum { WIDTH = 4 };
typedef __m256d lanes;
#include "core/kernels/lanes.h"

INLINE lanes negative_signs(lanes value) {
    return _mm256_and_pd(_mm256_cmp_pd(value, _mm256_setzero_pd(), _CMP_LT_OQ),
                         _mm256_set1_pd(-0.0));
}

INLINE lanes flip(lanes value, lanes signs) {
    return _mm256_xor_pd(value, signs);
}

/* Two numbers of each of four rows: those of rows 0 and 2, and those of rows 1 and 3. Transposed,
 * it is the first number of all four, and the second. */
typedef struct pair {
    lanes first, second;
} pair;

INLINE pair transposed(pair p) {
    return (pair){_mm256_unpacklo_pd(p.first, p.second), _mm256_unpackhi_pd(p.first, p.second)};
}

/* A blend runs on any vector port, where an insertion would compete with the transposing. */
INLINE lanes load_halves(const double *low, const double *high) {
    return _mm256_blend_pd(_mm256_castpd128_pd256(_mm_loadu_pd(low)),
                           _mm256_broadcast_pd((const __m128d *)(const void *)high), 0xC);
}

/* No such load or store spans two cache lines. */
INLINE pair load_pair(const sg_transform *rows, const uint32_t *at, int column) {
    return (pair){load_halves(NUMBER(&rows[at[0]], column), NUMBER(&rows[at[2]], column)),
                  load_halves(NUMBER(&rows[at[1]], column), NUMBER(&rows[at[3]], column))};
}

INLINE void store_pair(sg_transform *rows, const uint32_t *at, int column, pair p) {
    _mm256_storeu2_m128d(NUMBER(&rows[at[2]], column), NUMBER(&rows[at[0]], column), p.first);
    _mm256_storeu2_m128d(NUMBER(&rows[at[3]], column), NUMBER(&rows[at[1]], column), p.second);
}

INLINE void load_columns(const sg_transform *rows, const uint32_t *at, int column, lanes *a,
                         lanes *b) {
    pair p = transposed(load_pair(rows, at, column));
    *a = p.first;
    *b = p.second;
}

INLINE void store_columns(sg_transform *rows, const uint32_t *at, int column, lanes a, lanes b) {
    store_pair(rows, at, column, transposed((pair){a, b}));
}

INLINE pose load_poses(const sg_transform *rows, const uint32_t *at) {
    pose p;
    load_columns(rows, at, 0, &p.translation.x, &p.translation.y);
    load_columns(rows, at, 2, &p.translation.z, &p.rotation.x);
    load_columns(rows, at, 4, &p.rotation.y, &p.rotation.z);
    load_columns(rows, at, 6, &p.rotation.w, &p.scale.x);
    load_columns(rows, at, 8, &p.scale.y, &p.scale.z);
    return p;
}

/* SG_FORMULA_COMPOSE in stages, so that it fits in sixteen registers: each number is loaded just
 * before its use, and stored as soon as it is known. What only multiplies or adds two rows number
 * by number is not transposed at all. */
INLINE void compose_lanes(sg_transform *out, const sg_transform *locals, const uint32_t *row,
                          const sg_transform *globals, const uint32_t *origins) {
    const uint32_t origin[WIDTH] = {origins[0], origins[1], origins[2], origins[3]};
    pose inner, outer, both;
    pair own = load_pair(locals, row, 8), given = load_pair(globals, origin, 8);
    store_pair(out, row, 8, (pair){own.first * given.first, own.second * given.second});
    given = transposed(given);
    outer.scale.y = given.first;
    outer.scale.z = given.second;

    load_columns(globals, origin, 6, &outer.rotation.w, &outer.scale.x);
    load_columns(locals, row, 0, &inner.translation.x, &inner.translation.y);
    load_columns(locals, row, 2, &inner.translation.z, &inner.rotation.x);
    triple offset = {inner.translation.x * outer.scale.x, inner.translation.y * outer.scale.y,
                     inner.translation.z * outer.scale.z};
    load_columns(globals, origin, 2, &outer.translation.z, &outer.rotation.x);
    load_columns(globals, origin, 4, &outer.rotation.y, &outer.rotation.z);
    SG_FORMULA_ROTATE(lanes, offset, offset, outer.rotation);
    own = transposed((pair){offset.x, offset.y});
    given = load_pair(globals, origin, 0);
    store_pair(out, row, 0, (pair){own.first + given.first, own.second + given.second});
    both.translation.z = offset.z + outer.translation.z;

    load_columns(locals, row, 4, &inner.rotation.y, &inner.rotation.z);
    lanes signs = _mm256_or_pd(_mm256_or_pd(outer.scale.x, outer.scale.y), outer.scale.z);
    if (__builtin_expect(_mm256_movemask_pd(signs), 0))
        mirror(&inner, &outer.scale);
    load_columns(locals, row, 6, &inner.rotation.w, &inner.scale.x);
    SG_FORMULA_THEN(both.rotation, inner.rotation, outer.rotation);
    store_columns(out, row, 2, both.translation.z, both.rotation.x);
    store_columns(out, row, 4, both.rotation.y, both.rotation.z);
    store_columns(out, row, 6, both.rotation.w, inner.scale.x * outer.scale.x);
}

/* As sg_claim_block. The rows from `*run` up to `first` are all dirty and plain, so a block whose
 * origins lie among them need not look their flags up. */
INLINE bool claim(const sg_rows *rows, sg_row first, sg_row *run) {
    const uint64_t dirty = SG_EACH_LANE(SG_ROW_DIRTY);
    uint64_t before = sg_block_flags(rows, first - SG_BLOCK), own = sg_block_flags(rows, first);
    if ((before & (dirty | SG_EACH_LANE(SG_ROW_SHEARS))) != dirty)
        *run = first;
    __m256i origin = _mm256_loadu_si256((const __m256i *)(const void *)&rows->origin[first]);
    __m256i within = _mm256_andnot_si256(_mm256_cmpgt_epi32(_mm256_set1_epi32((int)*run), origin),
                                         _mm256_cmpgt_epi32(_mm256_set1_epi32((int)first), origin));
    if (_mm256_movemask_epi8(within) != -1 || sg_is_irregular(own, 0))
        return sg_claim_block(rows, first, first) == SG_BLOCK_CLAIMED;
    sg_set_block_flags(rows, first, own | dirty);
    return true;
}

TARGET static sg_row sweep(const sg_rows *given, sg_row first) {
    const sg_rows rows = *given;
    sg_row run = first;
    do {
#pragma GCC unroll 2
        for (size_t row = first; row < (size_t)first + SG_BLOCK; row += WIDTH) {
            prefetch_rows(&rows, row);
            compose_lanes(&rows.global[row], &rows.local[row], IN_ORDER, rows.global,
                          &rows.origin[row]);
        }
        first += SG_BLOCK;
    } while (first < rows.end && claim(&rows, first, &run));
    return first;
}

TARGET static void compose(sg_transform *globals, const sg_transform *locals, const uint32_t *rows,
                           const uint32_t *origin) {
    for (int i = 0; i < SG_BLOCK; i += WIDTH) {
        const uint32_t row[WIDTH] = {rows[i], rows[i + 1], rows[i + 2], rows[i + 3]};
        compose_lanes(globals, locals, row, globals, &origin[i]);
    }
}

INLINE __m256 narrow(lanes low, lanes high) {
    return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}

/* Two columns of each of the four matrices. `w` holds the last number of each column. */
INLINE void store_half(sg_render_matrix *const out[WIDTH], int column, const triple *a,
                       const triple *b, __m256 w) {
    __m256 x = narrow(a->x, b->x), y = narrow(a->y, b->y), z = narrow(a->z, b->z);
    __m256 xy_low = _mm256_unpacklo_ps(x, y), xy_high = _mm256_unpackhi_ps(x, y);
    __m256 zw_low = _mm256_unpacklo_ps(z, w), zw_high = _mm256_unpackhi_ps(z, w);
    _mm256_store_ps((*out[0])[column], _mm256_shuffle_ps(xy_low, zw_low, 0x44));
    _mm256_store_ps((*out[1])[column], _mm256_shuffle_ps(xy_low, zw_low, 0xEE));
    _mm256_store_ps((*out[2])[column], _mm256_shuffle_ps(xy_high, zw_high, 0x44));
    _mm256_store_ps((*out[3])[column], _mm256_shuffle_ps(xy_high, zw_high, 0xEE));
}

INLINE void store_matrices(sg_render_matrix *matrices, const uint32_t *slot, const matrix *m) {
    sg_render_matrix *const out[WIDTH] = {&matrices[slot[0]], &matrices[slot[1]],
                                          &matrices[slot[2]], &matrices[slot[3]]};
    store_half(out, 0, &m->x, &m->y, _mm256_setzero_ps());
    store_half(out, 2, &m->z, &m->translation, _mm256_setr_ps(0, 0, 0, 0, 1, 1, 1, 1));
}

#include "core/kernels/draw_lanes.h"

const sg_kernel sg_kernel_avx2 = {"avx2", sweep, compose, draw};
#endif
