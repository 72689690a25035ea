/* The vector kernels of the stages: the rotations of several joints at once. Both are built from
 * kernel_body.h, in which no lane reads another, so they give the same bits. */
#ifndef SG_ANIMATION_KERNEL_H
#define SG_ANIMATION_KERNEL_H

#include "animation/pose.h"
#include "core/kernels/kernel.h"

typedef struct sg_pose_kernel {
    /* The clip's channels that have arcs. `moments` has one for each timeline. */
    void (*sample_rotations)(const sg_clip *clip, const sg_moment *moments, sg_value *pose);
    /* Turns the rotations that `moves` names `share` of the way to those of `other`. */
    void (*mix_rotations)(sg_value *pose, const sg_value *other, double share, sg_moves moves);
} sg_pose_kernel;

extern const sg_pose_kernel sg_pose_kernel_avx2, sg_pose_kernel_portable;

/* The one that goes with a world's kernel. A quaternion fills an AVX2 register, so AVX-512 has none
 * of its own. */
static inline const sg_pose_kernel *sg_pose_kernel_for(const sg_kernel *kernel) {
#ifdef SG_X86_KERNELS
    if (kernel != &sg_kernel_portable)
        return &sg_pose_kernel_avx2;
#endif
    (void)kernel;
    return &sg_pose_kernel_portable;
}

#endif
