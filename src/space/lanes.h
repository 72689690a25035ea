/* Four floats at once. The compiler's vector types do the arithmetic; these are the few steps that
 * they lack. No argument may be NaN. */
#ifndef SG_SPACE_LANES_H
#define SG_SPACE_LANES_H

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

/* A bit for each lane in which a <= b. */
static inline unsigned sg_lanes_at_most(sg_lanes a, sg_lanes b) {
#ifdef __SSE__
    return (unsigned)_mm_movemask_ps(_mm_cmple_ps(a, b));
#else
    unsigned mask = 0;
    for (int lane = 0; lane < SG_LANES; lane++)
        mask |= (unsigned)(a[lane] <= b[lane]) << lane;
    return mask;
#endif
}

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
