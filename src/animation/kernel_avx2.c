/* Four joints at a time. */
#include "animation/kernel.h"

#ifdef SG_X86_KERNELS
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
enum { WIDTH = 4 };
#define EACH_LANE(F) F(0), F(1), F(2), F(3)
#define SQUARE_ROOT(value) _mm256_sqrt_pd(value)
#include "animation/kernel_body.h"

const sg_pose_kernel sg_pose_kernel_avx2 = {sample_rotations, mix_rotations};
#endif
