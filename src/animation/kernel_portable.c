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

INLINE lanes dots(const sg_value *a, const sg_value *b, const uint32_t *target) {
#define DOT(i) sg_quat_dot(a[target[i]].local.rotation, b[target[i]].local.rotation)
    return (lanes){EACH_LANE(DOT)};
}

#include "animation/kernel_body.h"

const sg_pose_kernel sg_pose_kernel_portable = {sample_rotations, mix_rotations};
