/* Four floats at once. The compiler's vector types do the arithmetic; these are the few steps that
 * they lack. No argument may be NaN. */
#ifndef SG_SPACE_LANES_H
#define SG_SPACE_LANES_H

#include <stdint.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum { SG_LANES = 4 };

typedef float sg_lanes __attribute__((vector_size(SG_LANES * sizeof(float))));

static inline sg_lanes sg_lanes_of(float value) {
    return (sg_lanes){value, value, value, value};
}

static inline sg_lanes sg_lanes_min(sg_lanes a, sg_lanes b) {
#ifdef __SSE__
    return _mm_min_ps(a, b);
#else
    for (int lane = 0; lane < SG_LANES; lane++)
        a[lane] = a[lane] < b[lane] ? a[lane] : b[lane];
    return a;
#endif
}

static inline sg_lanes sg_lanes_max(sg_lanes a, sg_lanes b) {
#ifdef __SSE__
    return _mm_max_ps(a, b);
#else
    for (int lane = 0; lane < SG_LANES; lane++)
        a[lane] = a[lane] > b[lane] ? a[lane] : b[lane];
    return a;
#endif
}

/* What a comparison gives: -1 in each lane where it holds, else 0. */
typedef int32_t sg_lane_flags __attribute__((vector_size(sizeof(sg_lanes))));

static inline unsigned sg_flag_bits(sg_lane_flags flags) {
#ifdef __SSE__
    return (unsigned)_mm_movemask_ps((sg_lanes)flags);
#else
    return (unsigned)((flags[0] & 1) | (flags[1] & 2) | (flags[2] & 4) | (flags[3] & 8));
#endif
}

static inline unsigned sg_count_flags(sg_lane_flags flags) {
    static const uint8_t counts[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return counts[sg_flag_bits(flags)];
}

/* Each lane takes the value of the one `by` after it. */
#define SG_TURNED(flags, by)                                                                       \
    ((sg_lane_flags){(flags)[by], (flags)[((by) + 1) % 4], (flags)[((by) + 2) % 4],                \
                     (flags)[((by) + 3) % 4]})

/* Makes the rows columns. */
static inline void sg_lanes_transpose(sg_lanes rows[SG_LANES]) {
    sg_lanes a = rows[0], b = rows[1], c = rows[2], d = rows[3];
#ifdef __SSE__
    _MM_TRANSPOSE4_PS(a, b, c, d);
    rows[0] = a, rows[1] = b, rows[2] = c, rows[3] = d;
#else
    for (int lane = 0; lane < SG_LANES; lane++)
        rows[lane] = (sg_lanes){a[lane], b[lane], c[lane], d[lane]};
#endif
}

#endif
