/* Four joints at a time. */
#include "animation/kernel.h"

#ifdef SG_X86_KERNELS
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
#define INLINE TARGET static inline __attribute__((always_inline))
#define EACH_LANE(F) F(0), F(1), F(2), F(3)
enum { WIDTH = 4 };
typedef __m256d lanes;

INLINE lanes square_root(lanes value) {
    return _mm256_sqrt_pd(value);
}

INLINE lanes dots(const char *a, const char *b, const size_t *offsets) {
#define LOAD(first, i) _mm256_loadu_pd((const double *)((first) + offsets[i]))
#define PRODUCTS(i) (LOAD(a, i) * LOAD(b, i))
    lanes products[WIDTH] = {EACH_LANE(PRODUCTS)};
    /* Each holds x + y for two lanes, and then z + w for the same two. */
    lanes first = _mm256_hadd_pd(products[0], products[1]);
    lanes second = _mm256_hadd_pd(products[2], products[3]);
    return _mm256_blend_pd(first, second, 0xc) + _mm256_permute2f128_pd(first, second, 0x21);
}

#include "animation/kernel_body.h"

const sg_pose_kernel sg_pose_kernel_avx2 = {sample_rotations, mix_rotations};
#endif
