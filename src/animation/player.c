#include "animation/player.h"

#include <string.h>

#include "core/edit/hierarchy.h"
#include "core/transform/compose.h"

size_t sgf_player_bytes(const sgf_asset *asset) {
    return asset->node_count * sizeof(sg_entity) + asset->clips.target_count * sizeof(sgf_blend) +
           asset->clips.most_channels * sizeof(uint32_t) * 2;
}

void sgf_player_init(sgf_player *player, const sgf_asset *asset, void *room) {
    memset(room, 0, sgf_player_bytes(asset));
    *player = (sgf_player){.asset = asset, .entities = room};
    player->current.cursors = (uint32_t *)(player->entities + asset->node_count);
    player->previous.cursors = player->current.cursors + asset->clips.most_channels;
    player->blends = (sgf_blend *)(player->previous.cursors + asset->clips.most_channels);
}

static sg_entity entity_of(const sgf_player *player, uint32_t target) {
    return player->entities[player->asset->clips.targets[target]];
}

/* Samples are finite and their rotations unit, so they go past the setter's checks. */
sg_status sgf_player_sample(sgf_player *player, sg_world *world, const sgf_clip *clip,
                            double time) {
    SG_TRY(sg_check_writable(world));
    sg_transform pose = SG_TRANSFORM_IDENTITY;
    for (uint32_t i = 0; i < clip->channel_count;) {
        sg_slot slot = sg_slot_of(world, entity_of(player, clip->channels[i].target));
        unsigned parts = 0;
        i = sgf_sample_target(clip, i, time, player->current.cursors, &pose, &parts);
        if (slot)
            sg_write_local(world, slot, &pose, parts);
    }
    return SG_OK;
}

static void add_parts(sgf_player *player, const sgf_clip *clip) {
    for (uint32_t i = 0; i < clip->channel_count; i++)
        player->blends[clip->channels[i].target].parts |= clip->channels[i].part;
}

static void begin_blend(sgf_player *player, const sg_world *world, const sgf_clip *next) {
    for (uint32_t target = 0; target < player->asset->clips.target_count; target++) {
        sgf_blend *blend = &player->blends[target];
        if (sg_get_local(world, entity_of(player, target), &blend->from) != SG_OK)
            blend->from = SG_TRANSFORM_IDENTITY;
        if (!player->blending)
            blend->parts = 0;
    }
    if (player->current.clip)
        add_parts(player, player->current.clip);
    add_parts(player, next);

    /* A fade that is cut short holds its mixed pose, so that nothing jumps. */
    uint32_t *spare = player->previous.cursors;
    player->previous = player->current;
    player->current.cursors = spare;
    if (player->blending && player->fade_duration > 0)
        player->previous.clip = NULL;
    player->blending = true;
}

void sgf_player_play(sgf_player *player, const sg_world *world, const sgf_clip *clip, bool loop,
                     double speed, double fade) {
    if (fade > 0 || player->current.clip)
        begin_blend(player, world, clip);
    player->current =
        (sgf_playback){clip, speed < 0 ? clip->duration : 0, speed, loop, player->current.cursors};
    player->fade_time = 0;
    player->fade_duration = fade;
}

void sgf_player_stop(sgf_player *player) {
    player->current.clip = player->previous.clip = NULL;
    player->blending = false;
}

/* Sums of a step such as 1/60 fall a little short of where they should be. */
#define TIME_SLACK 1e-9

/* Returns whether the clip has ended. */
static bool wind(sgf_playback *playback, double seconds) {
    double duration = playback->clip->duration, time = playback->time + seconds * playback->speed;
    if (playback->loop) {
        if (time < 0 || time >= duration) {
            time = duration > 0 && isfinite(time) ? fmod(time, duration) : 0;
            time += time < 0 ? duration : 0;
        }
        playback->time = time;
        return false;
    }
    bool backwards = playback->speed < 0;
    bool ended = backwards ? time <= TIME_SLACK : time >= duration - TIME_SLACK;
    playback->time = !ended ? time : backwards ? 0 : duration;
    return ended;
}

/* Moves `*channel` past the target's channels, if they come next. */
static void sample_if_next(const sgf_playback *playback, uint32_t target, uint32_t *channel,
                           sg_transform *pose) {
    const sgf_clip *clip = playback->clip;
    unsigned parts = 0;
    if (clip && *channel < clip->channel_count && clip->channels[*channel].target == target)
        *channel =
            sgf_sample_target(clip, *channel, playback->time, playback->cursors, pose, &parts);
}

static sg_status pose_blended(sgf_player *player, sg_world *world, double weight) {
    const sgf_asset *asset = player->asset;
    uint32_t outgoing = 0, incoming = 0;
    sg_status status = SG_OK;
    for (uint32_t target = 0; target < asset->clips.target_count && status == SG_OK; target++) {
        sgf_blend *blend = &player->blends[target];
        sg_entity entity = entity_of(player, target);
        if (blend->parts == 0)
            continue;
        sg_transform to = asset->nodes[asset->clips.targets[target]].local;
        sample_if_next(&player->previous, target, &outgoing, &blend->from);
        sample_if_next(&player->current, target, &incoming, &to);
        sg_transform pose = weight < 1 ? sg_transform_lerp(&blend->from, &to, weight) : to;
        if (sg_is_valid(world, entity))
            status = sg_set_local(world, entity, &pose, blend->parts);
    }
    return status;
}

typedef enum presence { GONE, PARKED, ACTIVE } presence;

static presence presence_of(const sgf_player *player, const sg_world *world) {
    presence found = GONE;
    for (uint32_t target = 0; target < player->asset->clips.target_count; target++) {
        sg_entity entity = entity_of(player, target);
        if (sg_is_active(world, entity) && sg_is_in_scene(world, entity))
            return ACTIVE;
        if (sg_is_valid(world, entity))
            found = PARKED;
    }
    return found;
}

sg_status sgf_player_advance(sgf_player *player, sg_world *world, double seconds) {
    presence nodes = player->current.clip ? presence_of(player, world) : GONE;
    if (nodes == GONE)
        sgf_player_stop(player);
    if (nodes != ACTIVE)
        return SG_OK;
    bool ended = wind(&player->current, seconds);
    sg_status status;
    if (player->blending) {
        if (player->previous.clip)
            wind(&player->previous, seconds);
        player->fade_time += seconds;
        player->blending = player->fade_time < player->fade_duration - TIME_SLACK;
        status = pose_blended(player, world,
                              player->blending ? player->fade_time / player->fade_duration : 1);
    } else {
        status = sgf_player_sample(player, world, player->current.clip, player->current.time);
    }
    if (ended && !player->blending)
        sgf_player_stop(player);
    return status;
}
