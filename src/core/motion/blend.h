/* What movers and tweens share: posing an entity part of the way between two transforms.
 *
 * A step poses all that it can by itself, and leaves a request in each record that needs its
 * caller. The caller may run scripts as it answers them, and those may add and remove records. So
 * requests are taken from the end of the pool down, where no removal can make the walk skip one. */
#ifndef SG_CORE_MOTION_BLEND_H
#define SG_CORE_MOTION_BLEND_H

#include "core/transform/compose.h"
#include "maths/arc.h"
#include "maths/easing.h"

/* In place of a named easing: the caller has the curve. */
enum { SG_EASING_CALLER = 255 };

typedef enum sg_pose_request_kind {
    SG_NO_REQUEST,
    SG_REQUEST_EASING,   /* to ease `progress`, and pose the entity with the result */
    SG_REQUEST_OVERFLOW, /* to report that the pose was not finite, and was left as it is */
    SG_REQUEST_END       /* to tell whoever waits that a tween has reached its end */
} sg_pose_request_kind;

typedef struct sg_pose_request {
    uint32_t cursor; /* starts at UINT32_MAX */
    sg_pose_request_kind kind;
    sg_entity entity;
    uint64_t subject; /* a tween's serial, or the place of a mover's key */
    double progress;
} sg_pose_request;

static inline bool sg_is_easing(sg_easing easing) {
    return easing < SG_EASING_COUNT || easing == SG_EASING_CALLER;
}

/* Whether it can be stored as a local transform. */
static inline bool sg_is_pose(const sg_transform *pose) {
    return sg_transform_is_finite(pose) && sg_quat_is_unit(pose->rotation);
}

/* Sets `parts` of the local transform. Returns false, and sets none, if one is not finite. */
static inline __attribute__((always_inline)) bool
sg_write_blend(sg_world *world, sg_slot slot, const sg_transform *from, const sg_transform *to,
               const sg_slerp_arc *arc, unsigned parts, double t) {
    sg_transform pose = SG_TRANSFORM_IDENTITY;
    bool finite = true;
    if (parts & SG_TRANSLATION) {
        pose.translation = sg_vec3_lerp(from->translation, to->translation, t);
        finite &= sg_vec3_is_finite(pose.translation);
    }
    if (parts & SG_ROTATION) {
        pose.rotation = sg_along_arc(from->rotation, to->rotation, arc, t);
        if (!sg_quat_is_unit(pose.rotation)) {
            finite &= sg_quat_is_finite(pose.rotation);
            pose.rotation = sg_quat_rescaled(pose.rotation);
        }
    }
    if (parts & SG_SCALE) {
        pose.scale = sg_vec3_lerp(from->scale, to->scale, t);
        finite &= sg_vec3_is_finite(pose.scale);
    }
    if (finite)
        sg_write_local(world, slot, &pose, parts);
    return finite;
}

#endif
