/* The player's record, and the playbacks in it. */
#include "animation/player.h"

#include <float.h>

#include "core/store/scripts.h"
#include "maths/quat.h"

static const sg_field share_fields[] = {
    SG_FIELD(sg_clip_weight, clip, U32), SG_FIELD(sg_clip_weight, weight, DOUBLE), {.name = NULL}};
const sg_record_type sg_share_items = {sizeof(sg_clip_weight), share_fields};

static const sg_field held_fields[] = {
    SG_FIELD(sg_held, value, DOUBLE), SG_FIELD(sg_held, parts, U32), {.name = NULL}};
const sg_record_type sg_held_items = {sizeof(sg_held), held_fields};

/* A track's fields are listed once, for a block's tracks and for the one in the record. */
#define TRACK_FIELDS(FIELD, BLOCK)                                                                 \
    BLOCK(many_shares, &sg_share_items), BLOCK(mask, &sg_byte_items), FIELD(serial, SERIAL),       \
        FIELD(few_shares[0].clip, U32), FIELD(few_shares[0].weight, DOUBLE),                       \
        FIELD(few_shares[1].clip, U32), FIELD(few_shares[1].weight, DOUBLE),                       \
        FIELD(few_shares[2].clip, U32), FIELD(few_shares[2].weight, DOUBLE),                       \
        FIELD(few_shares[3].clip, U32), FIELD(few_shares[3].weight, DOUBLE),                       \
        FIELD(mask_entity, ENTITY), FIELD(time, DOUBLE), FIELD(speed, DOUBLE),                     \
        FIELD(weight, DOUBLE), FIELD(fade, DOUBLE), FIELD(faded, DOUBLE), FIELD(overtime, DOUBLE), \
        FIELD(share_count, U32), FIELD(layer, U32), FIELD(clip, U32), FIELD(loop, BOOL),           \
        FIELD(additive, BOOL), FIELD(unstarted, BOOL), FIELD(ended, BOOL), FIELD(spent, BOOL),     \
        FIELD(root, ENTITY), BLOCK(free_clocks, &sg_free_clock_items),                             \
        BLOCK(fade_turns, &sg_fade_turn_items), FIELD(event_lead, DOUBLE)
#define TRACK_FIELD(member, type) SG_FIELD(sg_track, member, type)
#define TRACK_BLOCK(member, items) SG_BLOCK_FIELD(sg_track, member, items)
#define ONLY_FIELD(member, type) SG_FIELD(sg_player, only.member, type)
#define ONLY_BLOCK(member, items) SG_BLOCK_FIELD(sg_player, only.member, items)
_Static_assert(SG_FEW_SHARES == 4, "TRACK_FIELDS lists each of them");

static const sg_field track_fields[] = {TRACK_FIELDS(TRACK_FIELD, TRACK_BLOCK), {.name = NULL}};
const sg_record_type sg_track_items = {sizeof(sg_track), track_fields};

static bool is_within(double value, double most) {
    return value >= 0 && value <= most;
}

static bool is_sound_track(const sg_asset *asset, const sg_track *track) {
    const sg_clips *clips = &asset->clips;
    if (track->layer == 0 || !isfinite(track->speed) || !is_within(track->weight, 1) ||
        !is_within(track->fade, DBL_MAX) || !is_within(track->faded, DBL_MAX) ||
        !is_within(track->overtime, DBL_MAX) || !is_within(fabs(track->event_lead), 1) ||
        !sg_are_sound_free_clocks(clips, track) || !sg_are_sound_fade_turns(track) ||
        (track->mask && track->mask->count != asset->node_count) ||
        track->share_count > (track->many_shares ? track->many_shares->count : SG_FEW_SHARES))
        return false;
    if (track->clip == SG_NO_INDEX)
        return track->share_count == 0;
    bool weighs = track->share_count == 0;
    for (uint32_t i = 0; i < track->share_count; i++) {
        const sg_clip_weight *share = &sg_shares_of(track)[i];
        if (share->clip >= clips->count || (i > 0 && share->clip <= share[-1].clip) ||
            !is_within(share->weight, 1))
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

static bool has_blocks(const sg_track *track) {
    return track->many_shares || track->mask || track->free_clocks || track->fade_turns;
}

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    const sg_player *player = record;
    const sg_model_record *model = sg_model_at(world, slot);
    uint32_t room = player->tracks ? player->tracks->count : 1;
    if (!model || !model->asset || player->count > room ||
        (player->tracks && has_blocks(&player->only)))
        return false;
    const sg_track *tracks = sg_tracks_of(player);
    for (uint32_t i = 0; i < room; i++)
        if (i >= player->count ? has_blocks(&tracks[i])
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
                                         TRACK_FIELDS(ONLY_FIELD, ONLY_BLOCK),
                                         {.name = NULL}};

const sg_pool_type sg_player_pool = {"player",
                                     SG_POOL_PLAYER,
                                     {sizeof(sg_player), player_fields},
                                     .cloned = finish_copy,
                                     .is_sound = is_sound};

void sg_announce_ends(sg_world *world, const sg_player *player, uint32_t layer) {
    for (uint32_t place = 0; player && place < player->count; place++) {
        const sg_track *track = &sg_tracks_of(player)[place];
        if (track->serial && (layer == 0 || track->layer == layer) && sg_is_latest(player, place))
            SG_EACH_SCRIPTS (view, world)
                view->type->ending(view, track->serial);
    }
}

void sg_drop_tracks(sg_world *world, sg_player *player, uint32_t first, uint32_t count) {
    sg_track *tracks = sg_tracks_of(player);
    sg_release_records(world, &sg_track_items, tracks + first, count);
    player->count -= count;
    memmove(tracks + first, tracks + first + count, (player->count - first) * sizeof *tracks);
    memset(tracks + player->count, 0, count * sizeof *tracks);
}

void sg_pack_tracks(sg_world *world, sg_player *player) {
    if (!player->tracks || player->count > 1)
        return;
    memcpy(&player->only, player->tracks->items, player->count * sizeof player->only);
    sg_retain_records(world, &sg_track_items, &player->only, player->count);
    sg_drop_block(world, &player->tracks);
}

sg_playback sg_playback_of(const sg_clips *clips, const sg_track *track) {
    double time = track->share_count ? sg_clip_time(clips, track, track->clip) : track->time;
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
    sg_free_clock *clock = sg_free_clock_of(track, track->clip);
    if (clock)
        clock->time = time;
    else
        track->time = track->share_count && duration > 0 ? time / duration : time;
    track->event_lead = 0;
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
    if (!sg_own_tracks(world, player) || !sg_own_free_clocks(world, sg_latest_track(player, layer)))
        return SG_ERROR_MEMORY;
    const sg_clips *clips = &sg_model_at(world, home)->asset->clips;
    sg_track *track = sg_latest_track(player, layer);
    if (playback->time != sg_playback_of(clips, track).time)
        seek(clips, track, playback->time);
    track->speed = playback->speed;
    track->weight = playback->weight;
    return SG_OK;
}
