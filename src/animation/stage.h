/* The world's scratch buffers for posing, and its list of the models that are playing. It is a
 * service: all of it is scratch, or follows from the records. */
#ifndef SG_ANIMATION_STAGE_H
#define SG_ANIMATION_STAGE_H

#include "animation/player.h"

/* Collects the union of several sg_moves. Between uses `parts` is all zero. */
typedef struct sg_move_set {
    uint8_t *parts; /* by target */
    sg_move *items;
    uint32_t count;
} sg_move_set;

/* Each step of the mixer has a pose and a set of its own, so that none overwrites its caller's. */
enum { SG_RESULT_POSE, SG_BELOW_POSE, SG_SIDE_POSE, SG_TRACK_POSE, SG_CLIP_POSE, SG_FIRST_POSE };
enum { SG_RESULT_SET, SG_BASE_SET, SG_LAYER_SET, SG_MASKED_SET, SG_BLEND_SET };
enum { SG_STAGE_POSES = SG_FIRST_POSE + 1, SG_STAGE_SETS = SG_BLEND_SET + 1 };

/* A playing model's place in the order of posing. */
typedef struct sg_turn {
    uint64_t began;
    sg_slot home;
} sg_turn;

typedef struct sg_stage {
    sg_service service;
    sg_world *world;
    const sg_pose_kernel *kernel;
    bool out_of_memory; /* during the present mix */
    sg_value *poses[SG_STAGE_POSES];
    sg_move_set sets[SG_STAGE_SETS];
    sg_moment *moments;
    uint32_t target_capacity, timeline_capacity;

    sg_feed feed;   /* of players that were added, removed or moved, or whose `began` changed */
    sg_turn *turns; /* oldest first */
    uint32_t turn_count, turn_capacity;
    uint32_t rewinds; /* the journal's, when the list was last made afresh */

    sg_clip_event *events; /* each retains its asset */
    uint32_t event_count, event_capacity;
} sg_stage;

static inline sg_stage *sg_stage_of(const sg_world *world) {
    return (sg_stage *)world->services[SG_SERVICE_ANIMATION];
}

/* The stage, with room for those clips unless they are NULL. NULL if there is no memory. */
sg_stage *sg_prepare_stage(sg_world *world, const sg_clips *clips);

/* Lists the models that have work, in order. */
bool sg_list_turns(sg_world *world, sg_stage *stage);

static inline void sg_add_parts(sg_move_set *set, uint32_t target, unsigned parts) {
    if (parts && !set->parts[target])
        set->items[set->count++].target = target;
    set->parts[target] |= parts;
}

void sg_add_moves(sg_move_set *set, sg_moves moves);

/* The union, good until something is added to the set again. */
sg_moves sg_close_set(sg_move_set *set);

/* What a track moves, within its mask. Good until the next call, or the next mix. */
sg_moves sg_track_moves(sg_stage *stage, const sg_clips *clips, const sg_track *track);

/* Poses the model as its tracks say. The player owns its tracks, and `under` if it needs one. */
sg_status sg_mix_and_commit(sg_world *world, sg_stage *stage, sg_rig rig, sg_player *player);

/* Before a fade mixes two poses, corrects those rotations of `from` that would flip. */
bool sg_steady_fade(sg_world *world, const sg_clips *clips, sg_track *track, sg_fade_way way,
                    sg_value *from, const sg_value *to, sg_moves moves);

/* A step of root motion, in the holder's own space: an offset, and a turn about Y. */
typedef struct sg_travel {
    sg_slot holder;
    sg_vec3 offset;
    sg_quat turn;
} sg_travel;

/* sg_animate is sg_step_models with a function that moves the holders by their root motion. That
 * needs characters, which are in a higher layer. */
typedef sg_status (*sg_travel_fn)(sg_world *world, const sg_travel *travel);
sg_status sg_step_models(sg_world *world, double seconds, sg_travel_fn move_holder);

/* Adds the events that the track passes as its time goes on by `step`. */
bool sg_send_events(sg_world *world, sg_stage *stage, sg_slot home, const sg_track *track,
                    double step);
void sg_truncate_events(sg_stage *stage, uint32_t count);

#endif
