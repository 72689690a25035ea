/* Root motion: taking a bone's horizontal travel and its turn about the vertical out of a clip.
 *
 * Both are measured in the holder's space. The pose keeps the bone at the horizontal position and
 * the heading of the clip's first frame, and the holder moves so that the bone takes the same path
 * through the world as it would have. */
#ifndef SG_ANIMATION_ROOT_MOTION_H
#define SG_ANIMATION_ROOT_MOTION_H

#include "animation/stage.h"

/* A track's root bone, as it stands in its model now. */
typedef struct sg_root_bone {
    sg_slot holder;
    uint32_t target;
    sg_matrix to_holder, from_holder; /* from the space of the bone's parent, and back */
    sg_vec3 up;                       /* the holder's, as an axis of rotation in that space */
} sg_root_bone;

/* False if the track has none, or if that is gone, masked out or no longer under the holder. */
bool sg_find_root_bone(const sg_world *world, const sg_clips *clips, const sg_track *track,
                       sg_root_bone *root);

/* Takes the motion out of `pose`, which holds the clip at `time`. */
void sg_remove_root_motion(const sg_stage *stage, const sg_clips *clips, const sg_clip *clip,
                           double time, const sg_root_bone *root, sg_value *pose);

/* Finds how the player's tracks move the holder in the next `seconds`. False if no track has a root
 * bone. */
bool sg_find_travel(const sg_stage *stage, const sg_clips *clips, const sg_player *player,
                    double seconds, sg_travel *travel);

#endif
