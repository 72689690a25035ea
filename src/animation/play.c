/* Starting and stopping tracks. Each call gets all the memory it needs before it changes a track.
 */
#include <float.h>

#include "animation/stage.h"
#include "core/graph/links.h"

static sg_status check_number(double value, double least, double most) {
    if (!isfinite(value))
        return SG_ERROR_NOT_FINITE;
    return value >= least && value <= most ? SG_OK : SG_ERROR_ARGUMENT;
}

static sg_status check_request(const sg_clips *clips, const sg_play_request *request) {
    const sg_play_options *options = &request->options;
    SG_TRY(check_number(options->speed, -DBL_MAX, DBL_MAX));
    SG_TRY(check_number(options->weight, 0, 1));
    SG_TRY(check_number(options->fade, 0, DBL_MAX));
    bool has_clip = !request->weights && request->clip < clips->count;
    for (size_t i = 0; request->weights && i < request->weight_count; i++) {
        SG_TRY(check_number(request->weights[i].weight, 0, DBL_MAX));
        if (request->weights[i].clip >= clips->count)
            return SG_ERROR_ARGUMENT;
        has_clip |= request->weights[i].weight > 0;
    }
    for (size_t i = 0; i < request->extras.free_count; i++)
        if (!request->weights || request->extras.free_clips[i] >= clips->count)
            return SG_ERROR_ARGUMENT;
    return has_clip && request->weight_count <= INT32_MAX ? SG_OK : SG_ERROR_ARGUMENT;
}

/* Marks the model's nodes that are at or under the entity now. */
static sg_status make_mask(sg_world *world, sg_slot home, sg_entity entity, sg_block **mask) {
    *mask = sg_new_block(world, &sg_byte_items, sg_model_at(world, home)->nodes->count);
    if (!*mask)
        return SG_ERROR_MEMORY;
    bool any = false;
    SG_EACH_IN_SUBTREE (slot, world, (sg_slot)entity) {
        const sg_node_record *member = sg_record_of(world, SG_POOL_MODEL_NODE, slot);
        if (member && member->home == sg_id_of(world, home) && member->node != SG_NO_INDEX) {
            SG_ITEMS(uint8_t, *mask)[member->node] = 1;
            any = true;
        }
    }
    if (!any)
        sg_drop_block(world, mask);
    return any ? SG_OK : SG_ERROR_NOT_FOUND;
}

/* Applies the request's options to a new or a continuing track. On failure it is as it was. */
static sg_status apply(sg_world *world, sg_slot home, sg_track *track,
                       const sg_play_request *request, unsigned given) {
    const sg_play_options *options = &request->options;
    sg_block *mask = NULL;
    if (given & SG_GIVEN_MASK && options->mask != track->mask_entity && options->mask)
        SG_TRY(make_mask(world, home, options->mask, &mask));
    const sg_clips *clips = &sg_model_at(world, home)->asset->clips;
    const sg_play_extras *extras = &request->extras;
    sg_block *clocks = NULL;
    uint32_t heaviest = track->share_count > 0 ? track->clip : SG_NO_INDEX;
    if ((extras->free_count > 0 && !sg_make_free_clocks(world, clips, track, extras->free_clips,
                                                        extras->free_count, &clocks)) ||
        (request->weights &&
         !sg_set_shares(world, track, request->weights, request->weight_count))) {
        sg_release_block(world, mask);
        sg_release_block(world, clocks);
        return SG_ERROR_MEMORY;
    }
    if (given & SG_GIVEN_FREE) {
        sg_release_block(world, track->free_clocks);
        track->free_clocks = clocks;
    }
    if (heaviest != SG_NO_INDEX && heaviest != track->clip)
        sg_hand_over_events(clips, track, heaviest);
    track->root = given & SG_GIVEN_ROOT_MOTION ? extras->root_motion : track->root;
    if (mask) {
        sg_release_block(world, track->mask);
        track->mask = mask;
        track->mask_entity = options->mask;
    }
    track->speed = given & SG_GIVEN_SPEED ? options->speed : track->speed;
    track->weight = given & SG_GIVEN_WEIGHT ? options->weight : track->weight;
    track->loop = given & SG_GIVEN_LOOP ? options->loop : track->loop;
    track->additive = given & SG_GIVEN_ADDITIVE ? options->additive : track->additive;
    return SG_OK;
}

/* The model's player, which owns its tracks and has room for `more` of them. */
static sg_player *prepare_player(sg_world *world, sg_slot home, uint32_t more) {
    if (!sg_prepare_stage(world, &sg_model_at(world, home)->asset->clips))
        return NULL;
    sg_player *player = sg_player_at(world, home);
    if (!player && !(player = sg_add_record(world, &sg_player_pool, home)))
        return NULL;
    uint32_t room = sg_block_count(player->tracks), needed = player->count + more;
    if (room == 0 && needed <= 1)
        return player;
    if (!sg_own_block(world, &player->tracks, &sg_track_items, needed > room ? needed : room))
        return NULL;
    if (room == 0) {
        memcpy(player->tracks->items, &player->only, sizeof player->only);
        memset(&player->only, 0, sizeof player->only);
    }
    return player;
}

static void note_moves(sg_held *from, sg_moves moves) {
    for (uint32_t i = 0; i < moves.count; i++)
        from[moves.items[i].target].parts |= moves.items[i].parts;
}

/* Saves layer 1's present pose for `next` to fade from. Parts that only the outgoing clips move are
 * included, so that they fade back to the rest pose. */
static bool hold_pose(sg_world *world, sg_slot home, sg_player *player, const sg_track *next) {
    sg_rig rig = sg_rig_of(sg_model_at(world, home));
    if (!sg_own_block(world, &player->from, &sg_held_items, rig.clips->target_count))
        return false;
    sg_held *from = SG_ITEMS(sg_held, player->from);
    for (uint32_t target = 0; target < rig.clips->target_count; target++) {
        from[target].value = sg_present_value(world, rig, target);
        if (target < sg_block_count(player->under)) {
            const sg_held *under = &SG_ITEMS(sg_held, player->under)[target];
            sg_copy_value(&from[target].value, &under->value, under->parts);
        }
    }
    const sg_track *latest = sg_latest_track(player, 1);
    if (latest)
        note_moves(from, sg_track_moves(sg_stage_of(world), rig.clips, latest));
    note_moves(from, sg_track_moves(sg_stage_of(world), rig.clips, next));
    return true;
}

/* The place of the layer's first track, and how many it has. */
static uint32_t find_layer(const sg_player *player, uint32_t layer, uint32_t *count) {
    uint32_t first = 0;
    while (first < player->count && sg_tracks_of(player)[first].layer < layer)
        first++;
    for (*count = 0; first + *count < player->count; ++*count)
        if (sg_tracks_of(player)[first + *count].layer != layer)
            break;
    return first;
}

/* The track that contributes least to the pose, given the later tracks that fade in over it. */
static uint32_t faintest(const sg_track *tracks, uint32_t count) {
    uint32_t found = 0;
    double least = 1, showing = 1;
    for (uint32_t i = count; i-- > 0;) {
        double share = sg_fade_share(&tracks[i]);
        if (showing * share <= least) {
            least = showing * share;
            found = i;
        }
        showing *= 1 - share;
    }
    return found;
}

/* Makes `track` its layer's latest. The player has room for it. */
static bool push_track(sg_world *world, sg_slot home, sg_player *player, const sg_track *track) {
    uint32_t count = 0, first = find_layer(player, track->layer, &count);
    sg_track *tracks = sg_tracks_of(player) + first;
    bool goes_on = count > 0 && !tracks[count - 1].spent;
    uint32_t kept = goes_on && track->fade > 0 ? count : 0;
    if (track->layer == 1) {
        /* A fade that is cut short holds its mixed pose, so that nothing jumps. */
        kept = kept > 0 && !(player->from && tracks[count - 1].fade > 0);
        if ((goes_on || track->fade > 0) && !hold_pose(world, home, player, track))
            return false;
    }
    sg_announce_ends(world, player, track->layer);
    sg_drop_tracks(world, player, first, count - kept);
    if (kept > SG_MOST_FADING_TRACKS)
        sg_drop_tracks(world, player, first + faintest(tracks, kept--), 1);
    memmove(tracks + kept + 1, tracks + kept, (player->count++ - first - kept) * sizeof *tracks);
    tracks[kept] = *track;
    if (!player->began) {
        player->began = sg_next_serial(world);
        sg_journal_edited(&world->journal, home, SG_POOL_PLAYER);
    }
    return true;
}

/* Added clips can shear a node that the model's own file never does. */
static sg_status allow_shear(sg_world *world, sg_slot home) {
    sg_rig rig = sg_rig_of(sg_model_at(world, home));
    for (uint32_t i = 0; i < rig.clips->shearing_count; i++) {
        sg_entity node = rig.nodes[rig.clips->shearing[i]];
        if (sg_is_valid(world, node) && !sg_get_option(world, node, SG_OPTION_AFFINE))
            SG_TRY(sg_set_option(world, node, SG_OPTION_AFFINE, true));
    }
    return SG_OK;
}

bool sg_goes_on(const sg_track *latest, const sg_play_request *request) {
    if (!request->options.keep || !latest || latest->clip == SG_NO_INDEX ||
        (latest->ended && request->options.loop))
        return false;
    return request->weights ? latest->share_count > 0
                            : latest->share_count == 0 && latest->clip == request->clip;
}

static sg_status check_root_bone(const sg_world *world, sg_slot home, sg_entity bone) {
    if (!sg_is_valid(world, bone))
        return SG_ERROR_ENTITY;
    sg_entity holder = sg_model_at(world, home)->holder;
    return sg_home_of(world, bone) == home && bone != holder && sg_is_valid(world, holder)
               ? SG_OK
               : SG_ERROR_ARGUMENT;
}

sg_status sg_start(sg_world *world, sg_slot home, const sg_play_request *request) {
    const sg_play_options *options = &request->options;
    const sg_clips *clips = &sg_model_at(world, home)->asset->clips;
    if (options->mask && !sg_is_valid(world, options->mask))
        return SG_ERROR_ENTITY;
    if (request->extras.root_motion)
        SG_TRY(check_root_bone(world, home, request->extras.root_motion));
    SG_TRY(allow_shear(world, home));
    sg_player *player = sg_player_at(world, home);
    if (sg_goes_on(sg_latest_track(player, options->layer), request)) {
        if (!sg_own_tracks(world, player))
            return SG_ERROR_MEMORY;
        return apply(world, home, sg_latest_track(player, options->layer), request, request->given);
    }
    sg_track track = {
        .layer = options->layer, .clip = request->clip, .fade = options->fade, .unstarted = true};
    if (options->speed < 0)
        track.time = request->weights ? 1 : clips->list[track.clip].duration;
    SG_TRY(apply(world, home, &track, request, ~0U));
    track.serial = sg_next_serial(world);
    player = prepare_player(world, home, 1);
    if (player && push_track(world, home, player, &track))
        return SG_OK;
    sg_release_records(world, &sg_track_items, &track, 1);
    return SG_ERROR_MEMORY;
}

static sg_status start(sg_world *world, sg_entity model, sg_play_request *request,
                       const sg_play_extras *extras) {
    sg_slot home = SG_NO_SLOT;
    SG_TRY(sg_find_home(world, model, &home));
    sg_play_options *options = &request->options;
    request->given = SG_GIVEN_LOOP | SG_GIVEN_ADDITIVE | (options->mask ? SG_GIVEN_MASK : 0) |
                     (options->speed != 0 ? SG_GIVEN_SPEED : 0) |
                     (options->weight != 0 ? SG_GIVEN_WEIGHT : 0);
    if (extras) {
        request->extras = *extras;
        request->given |= SG_GIVEN_ROOT_MOTION | SG_GIVEN_FREE;
    }
    options->layer = options->layer ? options->layer : 1;
    options->speed = options->speed != 0 ? options->speed : 1;
    options->weight = options->weight != 0 ? options->weight : 1;
    SG_TRY(check_request(&sg_model_at(world, home)->asset->clips, request));
    return sg_start(world, home, request);
}

sg_status sg_play_extended(sg_world *world, sg_entity model, uint32_t clip,
                           const sg_play_options *options, const sg_play_extras *extras) {
    sg_play_request request = {.clip = clip};
    if (options)
        request.options = *options;
    return start(world, model, &request, extras);
}

sg_status sg_play(sg_world *world, sg_entity model, uint32_t clip, const sg_play_options *options) {
    return sg_play_extended(world, model, clip, options, NULL);
}

sg_status sg_blend_extended(sg_world *world, sg_entity model, const sg_clip_weight *weights,
                            size_t count, const sg_play_options *options,
                            const sg_play_extras *extras) {
    sg_play_request request = {.clip = SG_NO_INDEX, .weights = weights, .weight_count = count};
    if (options)
        request.options = *options;
    request.options.loop = request.options.keep = true;
    return start(world, model, &request, extras);
}

sg_status sg_blend(sg_world *world, sg_entity model, const sg_clip_weight *weights, size_t count,
                   const sg_play_options *options) {
    return sg_blend_extended(world, model, weights, count, options, NULL);
}

/* Only layer 1 can fail, and it comes first. A layer that is stopping already keeps its pace. */
static bool stop_layer(sg_world *world, sg_slot home, sg_player *player, uint32_t layer,
                       double fade) {
    uint32_t count = 0, first = find_layer(player, layer, &count);
    const sg_track *latest = sg_latest_track(player, layer);
    if (fade > 0 && latest && !latest->spent)
        return latest->clip == SG_NO_INDEX ||
               push_track(world, home, player,
                          &(sg_track){.layer = layer, .clip = SG_NO_INDEX, .fade = fade});
    sg_drop_tracks(world, player, first, count);
    if (layer == 1)
        sg_drop_block(world, &player->from);
    return true;
}

/* The lowest layer above `layer` that has a track, or 0. */
static uint32_t next_layer(const sg_player *player, uint32_t layer) {
    for (uint32_t place = 0; place < player->count; place++)
        if (sg_tracks_of(player)[place].layer > layer)
            return sg_tracks_of(player)[place].layer;
    return 0;
}

sg_status sg_stop(sg_world *world, sg_entity model, uint32_t layer, double fade) {
    sg_slot home = SG_NO_SLOT;
    SG_TRY(sg_find_home(world, model, &home));
    SG_TRY(check_number(fade, 0, DBL_MAX));
    sg_player *player = sg_player_at(world, home);
    if (!player)
        return SG_OK;
    sg_announce_ends(world, player, layer);
    if (layer || fade > 0) {
        if (!prepare_player(world, home, layer ? 1 : player->count))
            return SG_ERROR_MEMORY;
        for (uint32_t next = layer ? layer : next_layer(player, 0); next;
             next = layer ? 0 : next_layer(player, next))
            if (!stop_layer(world, home, player, next, fade))
                return SG_ERROR_MEMORY;
        if (player->count > 0 || player->under)
            return SG_OK;
    }
    sg_remove_record(world, SG_POOL_PLAYER, home);
    return SG_OK;
}

sg_status sg_sample(sg_world *world, sg_entity model, uint32_t clip, double time) {
    sg_slot home = SG_NO_SLOT;
    SG_TRY(sg_find_home(world, model, &home));
    SG_TRY(check_number(time, -DBL_MAX, DBL_MAX));
    sg_rig rig = sg_rig_of(sg_model_at(world, home));
    if (clip >= rig.clips->count)
        return SG_ERROR_ARGUMENT;
    SG_TRY(allow_shear(world, home));
    sg_stage *stage = sg_prepare_stage(world, rig.clips);
    sg_player *player = sg_player_at(world, home);
    uint32_t held = player ? sg_block_count(player->under) : 0;
    if (!stage || (held > 0 && !sg_own_block(world, &player->under, &sg_held_items, held)))
        return SG_ERROR_MEMORY;
    sg_value *pose = stage->poses[SG_RESULT_POSE];
    sg_moves moves = rig.clips->list[clip].moves;
    sg_sample_pose(stage->kernel, &rig.clips->list[clip], time, stage->moments, pose);
    /* It is also what the layers above are laid over from now on. */
    for (const sg_move *move = moves.items; held > 0 && move < moves.items + moves.count; move++)
        if (move->target < held)
            sg_copy_value(&SG_ITEMS(sg_held, player->under)[move->target].value,
                          &pose[move->target], move->parts);
    return sg_commit_pose(world, rig, pose, moves);
}
