/* The player's record, and the playbacks in it. */
#include "animation/player.h"

#include <float.h>

#include "maths/quat.h"

static const sg_field share_fields[] = {
    SG_FIELD(sg_clip_weight, clip, U32), SG_FIELD(sg_clip_weight, weight, DOUBLE), {.name = NULL}};
const sg_record_type sg_share_items = {sizeof(sg_clip_weight), share_fields};

static const sg_field held_fields[] = {
    SG_FIELD(sg_held, value, DOUBLE), SG_FIELD(sg_held, parts, U32), {.name = NULL}};
const sg_record_type sg_held_items = {sizeof(sg_held), held_fields};

static const sg_field track_fields[] = {SG_FIELD(sg_track, serial, SERIAL),
                                        SG_BLOCK_FIELD(sg_track, shares, &sg_share_items),
                                        SG_BLOCK_FIELD(sg_track, mask, &sg_byte_items),
                                        SG_FIELD(sg_track, mask_entity, ENTITY),
                                        SG_FIELD(sg_track, time, DOUBLE),
                                        SG_FIELD(sg_track, speed, DOUBLE),
                                        SG_FIELD(sg_track, weight, DOUBLE),
                                        SG_FIELD(sg_track, fade, DOUBLE),
                                        SG_FIELD(sg_track, faded, DOUBLE),
                                        SG_FIELD(sg_track, overtime, DOUBLE),
                                        SG_FIELD(sg_track, layer, U32),
                                        SG_FIELD(sg_track, clip, U32),
                                        SG_FIELD(sg_track, loop, BOOL),
                                        SG_FIELD(sg_track, additive, BOOL),
                                        SG_FIELD(sg_track, unstarted, BOOL),
                                        SG_FIELD(sg_track, ended, BOOL),
                                        SG_FIELD(sg_track, spent, BOOL),
                                        {.name = NULL}};
const sg_record_type sg_track_items = {sizeof(sg_track), track_fields};

static bool is_within(double value, double most) {
    return value >= 0 && value <= most;
}

static bool is_sound_track(const sg_asset *asset, const sg_track *track) {
    const sg_clips *clips = &asset->clips;
    if (track->layer == 0 || !isfinite(track->speed) || !is_within(track->weight, 1) ||
        !is_within(track->fade, DBL_MAX) || !is_within(track->faded, DBL_MAX) ||
        !is_within(track->overtime, DBL_MAX) ||
        (track->mask && track->mask->count != asset->node_count))
        return false;
    if (track->clip == SG_NO_INDEX)
        return !track->shares;
    bool weighs = !track->shares;
    for (uint32_t i = 0; i < sg_block_count(track->shares); i++) {
        const sg_clip_weight *share = &SG_ITEMS(sg_clip_weight, track->shares)[i];
        if (share->clip >= clips->count || !is_within(share->weight, 1))
            return false;
        weighs |= share->weight > 0;
    }
    return weighs && track->serial && track->clip < clips->count &&
           is_within(track->time, sg_track_length(clips, track));
}

static bool is_sound_pose(const sg_clips *clips, const sg_block *pose) {
    if (sg_block_count(pose) > clips->target_count)
        return false;
    for (uint32_t target = 0; target < sg_block_count(pose); target++) {
        const sg_held *held = &SG_ITEMS(sg_held, pose)[target];
        const sg_transform *local = &held->value.local;
        bool is_morph = clips->targets[target].morph != SG_NO_INDEX;
        if (held->parts & ~(is_morph ? SG_MORPH : SG_ALL_PARTS) ||
            !sg_vec3_is_finite(local->translation) || !sg_vec3_is_finite(local->scale) ||
            !sg_quat_is_unit(local->rotation))
            return false;
    }
    return true;
}

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    const sg_player *player = record;
    const sg_model_record *model = sg_model_at(world, slot);
    if (!model || !model->asset || !player->tracks || player->count > player->tracks->count)
        return false;
    const sg_track *tracks = sg_tracks_of(player);
    for (uint32_t i = 0; i < player->tracks->count; i++)
        if (i >= player->count ? tracks[i].shares || tracks[i].mask
                               : !is_sound_track(model->asset, &tracks[i]) ||
                                     (i > 0 && tracks[i].layer < tracks[i - 1].layer))
            return false;
    return is_sound_pose(&model->asset->clips, player->from) &&
           is_sound_pose(&model->asset->clips, player->under);
}

static sg_status finish_copy(sg_world *world, const sg_cloning *cloning, sg_slot original,
                             sg_slot copy) {
    (void)original;
    if (!cloning->playing || !sg_model_at(world, copy))
        sg_discard_record(world, SG_POOL_PLAYER, copy);
    return SG_OK;
}

static const sg_field player_fields[] = {SG_FIELD(sg_player, began, SERIAL),
                                         SG_BLOCK_FIELD(sg_player, tracks, &sg_track_items),
                                         SG_BLOCK_FIELD(sg_player, from, &sg_held_items),
                                         SG_BLOCK_FIELD(sg_player, under, &sg_held_items),
                                         SG_FIELD(sg_player, count, U32),
                                         {.name = NULL}};

const sg_pool_type sg_player_pool = {"player",
                                     SG_POOL_PLAYER,
                                     {sizeof(sg_player), player_fields},
                                     .cloned = finish_copy,
                                     .is_sound = is_sound};

void sg_drop_tracks(sg_world *world, sg_player *player, uint32_t first, uint32_t count) {
    sg_track *tracks = sg_tracks_of(player);
    sg_release_records(world, &sg_track_items, tracks + first, count);
    player->count -= count;
    memmove(tracks + first, tracks + first + count, (player->count - first) * sizeof *tracks);
    memset(tracks + player->count, 0, count * sizeof *tracks);
}

sg_playback sg_playback_of(const sg_clips *clips, const sg_track *track) {
    double time = track->shares ? track->time * clips->list[track->clip].duration : track->time;
    return (sg_playback){track->serial, track->clip, time, track->speed, track->weight};
}

bool sg_get_playback(const sg_world *world, sg_entity model, uint32_t layer,
                     sg_playback *playback) {
    sg_slot home = sg_home_of(world, model);
    const sg_track *track = home ? sg_latest_track(sg_player_at(world, home), layer) : NULL;
    if (sg_is_playing(track))
        *playback = sg_playback_of(&sg_model_at(world, home)->asset->clips, track);
    return sg_is_playing(track);
}

static void seek(const sg_clips *clips, sg_track *track, double time) {
    double duration = clips->list[track->clip].duration;
    time = track->loop ? sg_wrap_time(time, duration) : fmin(fmax(time, 0), duration);
    track->time = track->shares && duration > 0 ? time / duration : time;
    track->unstarted = false;
}

sg_status sg_set_playback(sg_world *world, sg_entity model, uint32_t layer,
                          const sg_playback *playback) {
    sg_slot home = SG_NO_SLOT;
    SG_TRY(sg_find_home(world, model, &home));
    if (!isfinite(playback->time) || !isfinite(playback->speed) || !isfinite(playback->weight))
        return SG_ERROR_NOT_FINITE;
    if (!is_within(playback->weight, 1))
        return SG_ERROR_ARGUMENT;
    sg_player *player = sg_player_at(world, home);
    if (!sg_is_playing(sg_latest_track(player, layer)))
        return SG_ERROR_NOT_FOUND;
    if (!sg_own_tracks(world, player))
        return SG_ERROR_MEMORY;
    const sg_clips *clips = &sg_model_at(world, home)->asset->clips;
    sg_track *track = sg_latest_track(player, layer);
    if (playback->time != sg_playback_of(clips, track).time)
        seek(clips, track, playback->time);
    track->speed = playback->speed;
    track->weight = playback->weight;
    return SG_OK;
}
