/* From a player's tracks to one pose. player.h says what is laid over what. */
#include "animation/root_motion.h"

typedef struct mixer {
    sg_stage *stage;
    const sg_clips *clips;
} mixer;

static const sg_moves NO_MOVES;

/* What any of the track's clips moves. Most often they all move the same. */
static sg_moves unmasked_moves(mixer m, const sg_track *track) {
    sg_moves moves = m.clips->list[track->clip].moves;
    const sg_clip_weight *shares = sg_shares_of(track);
    uint32_t count = track->share_count, same = 0;
    while (same < count && sg_are_same_moves(moves, m.clips->list[shares[same].clip].moves))
        same++;
    if (same == count)
        return moves;
    for (uint32_t i = 0; i < count; i++)
        sg_add_moves(&m.stage->sets[SG_BLEND_SET], m.clips->list[shares[i].clip].moves);
    return sg_close_set(&m.stage->sets[SG_BLEND_SET]);
}

static sg_moves masked(mixer m, const sg_track *track, sg_moves moves) {
    if (!track->mask)
        return moves;
    sg_move_set *set = &m.stage->sets[SG_MASKED_SET];
    for (uint32_t i = 0; i < moves.count; i++)
        if (SG_ITEMS(uint8_t, track->mask)[m.clips->targets[moves.items[i].target].node])
            sg_add_parts(set, moves.items[i].target, moves.items[i].parts);
    return sg_close_set(set);
}

static bool moves_nothing(const sg_track *track) {
    return track->clip == SG_NO_INDEX || track->spent;
}

sg_moves sg_track_moves(sg_stage *stage, const sg_clips *clips, const sg_track *track) {
    mixer m = {stage, clips};
    return moves_nothing(track) ? NO_MOVES : masked(m, track, unmasked_moves(m, track));
}

/* Writes every part in `moves`, which may be more than the clip moves. Those others get their rest
 * values, or no difference if the clip is additive. */
static void pose_clip(mixer m, const sg_track *track, const sg_clip *clip, double time,
                      sg_moves moves, sg_value *pose) {
    bool additive = track->additive;
    sg_stage *stage = m.stage;
    if (moves.items == stage->sets[SG_BLEND_SET].items) {
        if (additive)
            sg_clear_difference(pose, moves);
        else
            sg_copy_pose(pose, m.clips->rest, moves);
    }
    sg_sample_pose(stage->kernel, clip, time, stage->moments, pose);
    sg_root_bone root;
    if (track->root && sg_find_root_bone(stage->world, m.clips, track, &root))
        sg_remove_root_motion(stage, m.clips, clip, time, &root, pose);
    if (additive) {
        sg_sample_pose(stage->kernel, clip, 0, stage->moments, stage->poses[SG_FIRST_POSE]);
        sg_take_difference(pose, stage->poses[SG_FIRST_POSE], clip->moves);
    }
}

/* Writes what the track's clips move, whatever its mask, and returns that. */
static sg_moves pose_track(mixer m, const sg_track *track, sg_value *pose) {
    sg_moves moves = unmasked_moves(m, track);
    if (track->share_count == 0) {
        pose_clip(m, track, &m.clips->list[track->clip], track->time, moves, pose);
        return moves;
    }
    sg_value *next = m.stage->poses[SG_CLIP_POSE];
    double mixed = 0;
    for (uint32_t i = 0; i < track->share_count; i++) {
        const sg_clip_weight *share = &sg_shares_of(track)[i];
        const sg_clip *clip = &m.clips->list[share->clip];
        if (share->weight == 0)
            continue;
        pose_clip(m, track, clip, sg_clip_time(m.clips, track, share->clip), moves,
                  mixed > 0 ? next : pose);
        if (mixed > 0)
            sg_mix_pose(m.stage->kernel, pose, next, share->weight / (mixed + share->weight),
                        moves);
        mixed += share->weight;
    }
    return moves;
}

/* The player owns its tracks during a mix, so this may write to one. */
static void steady(mixer m, const sg_track *track, sg_fade_way way, sg_value *from,
                   const sg_value *to, sg_moves moves) {
    if (!sg_steady_fade(m.stage->world, m.clips, (sg_track *)track, way, from, to, moves))
        m.stage->out_of_memory = true;
}

/* Takes `pose` as far towards `to` as the track has faded in. */
static void fade_in(mixer m, const sg_track *track, sg_value *pose, const sg_value *to,
                    sg_moves moves) {
    double share = sg_fade_share(track);
    if (share < 1)
        steady(m, track, SG_FADE_IN, pose, to, moves);
    sg_mix_pose(m.stage->kernel, pose, to, share, moves);
}

/* Blends the track over `pose`, by `weight`. If there is a `base`, the parts that the track moves
 * are first copied from that. */
static sg_moves lay(mixer m, const sg_track *track, double weight, const sg_value *base,
                    sg_value *pose) {
    if (moves_nothing(track))
        return NO_MOVES;
    if (weight == 1 && !track->additive && !track->mask)
        return pose_track(m, track, pose);
    sg_value *own = m.stage->poses[SG_TRACK_POSE];
    sg_moves moves = masked(m, track, pose_track(m, track, own));
    if (base)
        sg_copy_pose(pose, base, moves);
    if (track->additive)
        sg_add_difference(own, pose, moves);
    if (track->overtime > SG_TIME_TOLERANCE && weight > 0)
        steady(m, track, SG_FADE_OUT, own, pose, moves);
    sg_mix_pose(m.stage->kernel, pose, own, weight, moves);
    return moves;
}

/* Mixes layer 1, which has `count` tracks. */
static sg_moves mix_base(mixer m, const sg_player *player, uint32_t count, sg_value *pose) {
    const sg_value *rest = m.clips->rest;
    const sg_track *latest = &sg_tracks_of(player)[count - 1];
    if (!player->from)
        return lay(m, latest, latest->weight, rest, pose);

    const sg_held *from = SG_ITEMS(sg_held, player->from);
    sg_move_set *set = &m.stage->sets[SG_BASE_SET];
    for (uint32_t target = 0; target < player->from->count; target++)
        sg_add_parts(set, target, from[target].parts);
    sg_add_moves(set, sg_track_moves(m.stage, m.clips, latest));
    sg_moves moves = sg_close_set(set);
    for (uint32_t i = 0; i < moves.count; i++) {
        uint32_t target = moves.items[i].target;
        pose[target] = target < player->from->count ? from[target].value : rest[target];
    }
    if (count > 1)
        lay(m, latest - 1, latest[-1].weight, rest, pose);
    sg_value *to = m.stage->poses[SG_SIDE_POSE];
    sg_copy_pose(to, rest, moves);
    lay(m, latest, latest->weight, NULL, to);
    fade_in(m, latest, pose, to, moves);
    return moves;
}

/* Above layer 1, a track that has ended fades out. */
static double present_weight(const sg_track *track) {
    if (track->overtime <= SG_TIME_TOLERANCE)
        return track->weight;
    bool gone = track->overtime >= track->fade - SG_TIME_TOLERANCE;
    return gone ? 0 : track->weight * (1 - track->overtime / track->fade);
}

/* Each track is laid over the layers below, and faded in over what the older tracks made of them.
 */
static void mix_layer(mixer m, const sg_track *tracks, uint32_t count, sg_value *pose) {
    if (count == 1 && sg_fade_share(tracks) == 1) {
        lay(m, tracks, present_weight(tracks), NULL, pose);
        return;
    }
    sg_move_set *set = &m.stage->sets[SG_LAYER_SET];
    for (uint32_t i = 0; i < count; i++)
        sg_add_moves(set, sg_track_moves(m.stage, m.clips, &tracks[i]));
    sg_moves moves = sg_close_set(set);
    sg_value *below = m.stage->poses[SG_BELOW_POSE], *side = m.stage->poses[SG_SIDE_POSE];
    sg_copy_pose(below, pose, moves);
    for (uint32_t i = 0; i < count; i++) {
        sg_copy_pose(side, below, moves);
        lay(m, &tracks[i], present_weight(&tracks[i]), NULL, side);
        fade_in(m, &tracks[i], pose, side, moves);
    }
}

/* Saves layer 1's pose in `under`, which grows to hold any parts that the higher layers have begun
 * to cover. Returns all the parts to be written, including those that are no longer covered, and
 * leaves their values in `pose`. */
static sg_moves cover(mixer m, const sg_world *world, sg_rig rig, sg_player *player,
                      uint32_t first_above, sg_moves base, sg_value *pose) {
    sg_held *under = SG_ITEMS(sg_held, player->under);
    sg_move_set *all = &m.stage->sets[SG_RESULT_SET];
    sg_add_moves(all, base);
    uint8_t *covered = m.stage->sets[SG_LAYER_SET].parts;
    for (uint32_t place = first_above; place < player->count; place++) {
        sg_moves moves = sg_track_moves(m.stage, m.clips, &sg_tracks_of(player)[place]);
        for (uint32_t i = 0; i < moves.count; i++)
            covered[moves.items[i].target] |= moves.items[i].parts;
    }
    for (uint32_t target = 0; target < player->under->count; target++) {
        sg_held *held = &under[target];
        if (covered[target] & ~held->parts) {
            sg_value present = sg_present_value(world, rig, target);
            sg_copy_value(&held->value, &present, covered[target] & ~held->parts);
        }
        sg_copy_value(&held->value, &pose[target], all->parts[target]);
        sg_add_parts(all, target, held->parts | covered[target]);
        sg_copy_value(&pose[target], &held->value, all->parts[target]);
        held->parts = covered[target];
        covered[target] = 0;
    }
    return sg_close_set(all);
}

sg_status sg_mix_and_commit(sg_world *world, sg_stage *stage, sg_rig rig, sg_player *player) {
    mixer m = {stage, rig.clips};
    const sg_track *tracks = sg_tracks_of(player);
    sg_value *pose = stage->poses[SG_RESULT_POSE];
    uint32_t first = 0;
    stage->out_of_memory = false;
    while (first < player->count && tracks[first].layer == 1)
        first++;
    sg_moves moves = first > 0 ? mix_base(m, player, first, pose) : NO_MOVES;
    if (player->under) {
        moves = cover(m, world, rig, player, first, moves, pose);
        for (uint32_t place = first; place < player->count; place++)
            if (sg_is_latest(player, place)) {
                mix_layer(m, &tracks[first], place + 1 - first, pose);
                first = place + 1;
            }
    }
    SG_TRY(sg_commit_pose(world, rig, pose, moves));
    return stage->out_of_memory ? SG_ERROR_MEMORY : SG_OK;
}
