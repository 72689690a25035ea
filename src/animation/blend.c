/* The second stage: poses from other poses. */
#include "animation/kernel.h"
#include "maths/quat.h"

void sg_copy_pose(sg_value *pose, const sg_value *other, sg_moves moves) {
    for (uint32_t i = 0; i < moves.count; i++)
        sg_copy_value(&pose[moves.items[i].target], &other[moves.items[i].target],
                      moves.items[i].parts);
}

/* Two numbers near the ends of float64's range can be further apart than it reaches. */
static inline double mix(double a, double b, double share) {
    double mixed = a + (b - a) * share;
    return isfinite(mixed) ? mixed : a * (1 - share) + b * share;
}

static inline sg_vec3 mix_vectors(sg_vec3 a, sg_vec3 b, double share) {
    return (sg_vec3){mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share)};
}

void sg_mix_pose(const sg_pose_kernel *kernel, sg_value *pose, const sg_value *other, double share,
                 sg_moves moves) {
    if (share >= 1)
        sg_copy_pose(pose, other, moves);
    if (share <= 0 || share >= 1)
        return;
    kernel->mix_rotations(pose, other, share, moves);
    for (uint32_t i = 0; i < moves.count; i++) {
        unsigned parts = moves.items[i].parts;
        if (parts == SG_ROTATION)
            continue;
        sg_value *a = &pose[moves.items[i].target];
        const sg_value *b = &other[moves.items[i].target];
        if (parts & SG_TRANSLATION)
            a->local.translation = mix_vectors(a->local.translation, b->local.translation, share);
        if (parts & SG_SCALE)
            a->local.scale = mix_vectors(a->local.scale, b->local.scale, share);
        if (parts & SG_MORPH)
            a->weight = mix(a->weight, b->weight, share);
    }
}

void sg_clear_difference(sg_value *pose, sg_moves moves) {
    static const sg_value none = {.local.rotation.w = 1};
    for (uint32_t i = 0; i < moves.count; i++)
        sg_copy_value(&pose[moves.items[i].target], &none, moves.items[i].parts);
}

/* pose += sign * other, where a rotation is added by turning in the joint's own space. */
static inline void offset(sg_value *pose, const sg_value *other, double sign, sg_moves moves) {
    for (uint32_t i = 0; i < moves.count; i++) {
        unsigned parts = moves.items[i].parts;
        sg_value *a = &pose[moves.items[i].target];
        const sg_value *b = &other[moves.items[i].target];
        if (parts & SG_TRANSLATION)
            a->local.translation =
                sg_vec3_add(a->local.translation, sg_vec3_scale(b->local.translation, sign));
        if (parts & SG_ROTATION)
            a->local.rotation = sg_quat_normalized(
                sg_quat_then(a->local.rotation,
                             sign < 0 ? sg_quat_inverse(b->local.rotation) : b->local.rotation));
        if (parts & SG_SCALE)
            a->local.scale = sg_vec3_add(a->local.scale, sg_vec3_scale(b->local.scale, sign));
        if (parts & SG_MORPH)
            a->weight += b->weight * sign;
    }
}

void sg_take_difference(sg_value *pose, const sg_value *reference, sg_moves moves) {
    offset(pose, reference, -1, moves);
}

/* Keys come from float32, so a difference is too small to carry any sum past float64's range. */
void sg_add_difference(sg_value *pose, const sg_value *base, sg_moves moves) {
    offset(pose, base, 1, moves);
}
