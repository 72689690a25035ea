/* The stages of animation: sample, blend, commit. They know nothing of files or of playbacks.
 *
 * A pose is an array with a value for each target of a model's clips. Which of its parts mean
 * anything is said by an sg_moves that goes with it, and each stage leaves the other parts alone.
 * So a stage costs what the clips move, however large the model is. Every number in a pose is
 * finite and every rotation has unit length, which lets a commit go past the setters' checks. */
#ifndef SG_ANIMATION_POSE_H
#define SG_ANIMATION_POSE_H

#include "asset/clips.h"
#include "maths/transform.h"

typedef struct sg_pose_kernel sg_pose_kernel;

/* Where a time falls: `fraction` of the way from `key` to the next, and 0 outside the keys. */
typedef struct sg_moment {
    uint32_t key;
    double fraction;
} sg_moment;

/* Writes the parts that the clip moves. `moments` is room for one for each of its timelines. */
void sg_sample_pose(const sg_pose_kernel *kernel, const sg_clip *clip, double time,
                    sg_moment *moments, sg_value *pose);

static inline void sg_copy_value(sg_value *value, const sg_value *other, unsigned parts) {
    sg_copy_parts(&value->local, &other->local, parts);
    if (parts & SG_MORPH)
        value->weight = other->weight;
}

void sg_copy_pose(sg_value *pose, const sg_value *other, sg_moves moves);

/* Takes `pose` a share of the way to `other`, from 0 to 1. */
void sg_mix_pose(const sg_pose_kernel *kernel, sg_value *pose, const sg_value *other, double share,
                 sg_moves moves);

/* Additive blending. A difference is a pose too: a rotation in the joint's own space, and numbers
 * to add. In order, these set `pose` to the zero difference, to its difference from `reference`,
 * and to `base` plus the difference that it held. */
void sg_clear_difference(sg_value *pose, sg_moves moves);
void sg_take_difference(sg_value *pose, const sg_value *reference, sg_moves moves);
void sg_add_difference(sg_value *pose, const sg_value *base, sg_moves moves);

/* The entities that a pose is for. Any of them may have been destroyed, and is then passed over. */
typedef struct sg_rig {
    const sg_clips *clips;
    const sg_entity *nodes;
} sg_rig;

/* Writes the pose to the entities. Only morph weights and properties may need memory. */
sg_status sg_commit_pose(sg_world *world, sg_rig rig, const sg_value *pose, sg_moves moves);

/* Reads one target's present value from its entity: the reverse of a commit. */
sg_value sg_present_value(const sg_world *world, sg_rig rig, uint32_t target);

#endif
