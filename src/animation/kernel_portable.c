/* Two joints at a time, in the compiler's own vectors, for any processor. */
#include "animation/kernel.h"
#include "maths/quat.h"

#define TARGET
#define INLINE static inline __attribute__((always_inline))
#define EACH_LANE(F) F(0), F(1)
enum { WIDTH = 2 };
typedef double lanes __attribute__((vector_size(WIDTH * sizeof(double))));

INLINE lanes square_root(lanes value) {
    return (lanes){sqrt(value[0]), sqrt(value[1])};
}

INLINE lanes dots(const char *a, const char *b, const size_t *offsets) {
#define DOT(i) sg_quat_dot(*(const sg_quat *)(a + offsets[i]), *(const sg_quat *)(b + offsets[i]))
    return (lanes){EACH_LANE(DOT)};
}

#include "animation/kernel_body.h"

const sg_pose_kernel sg_pose_kernel_portable = {sample_rotations, mix_rotations};
