/* Two joints at a time, in the compiler's own vectors, for any processor. */
#include "animation/kernel.h"

#define TARGET
enum { WIDTH = 2 };
#define EACH_LANE(F) F(0), F(1)
#define SQUARE_ROOT(value) ((lanes){sqrt((value)[0]), sqrt((value)[1])})
#include "animation/kernel_body.h"

const sg_pose_kernel sg_pose_kernel_portable = {sample_rotations, mix_rotations};
