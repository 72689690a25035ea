/* Advancing the playing models. For each: get all the memory it needs, send its events, advance its
 * tracks, pose it, and drop what has faded out. */
#include <float.h>

#include "animation/adjustments.h"
#include "animation/root_motion.h"
#include "core/motion/arguments.h"

typedef enum presence { GONE, PARKED, ACTIVE } presence;

/* Whether any animated node is simulating, or else is merely alive. Clips that move no node can
 * still have events and take time. */
static presence presence_of(const sg_world *world, sg_slot home, sg_rig rig) {
    if (rig.clips->target_count == 0)
        return sg_simulates(world, home) ? ACTIVE : PARKED;
    presence found = GONE;
    for (uint32_t target = 0; target < rig.clips->target_count; target++) {
        sg_slot slot = sg_slot_of(world, rig.nodes[rig.clips->targets[target].node]);
        if (slot && sg_simulates(world, slot))
            return ACTIVE;
        if (slot)
            found = PARKED;
    }
    return found;
}

/* A blend's cycle lasts the weighted mean of the durations of its clips that are not free. If only
 * free ones have weight, a loop's cycle stands still, and any other takes their mean. */
static double period_of(const sg_clips *clips, const sg_track *track) {
    const sg_clip_weight *shares = sg_shares_of(track);
    double period = 0, bound_period = 0, bound_weight = 0;
    for (uint32_t i = 0; i < track->share_count; i++) {
        double part = shares[i].weight * clips->list[shares[i].clip].duration;
        period += part;
        if (track->free_clocks && !sg_free_clock_of(track, shares[i].clip)) {
            bound_period += part;
            bound_weight += shares[i].weight;
        }
    }
    if (!track->free_clocks)
        return period;
    return bound_weight > 0 ? bound_period / bound_weight : track->loop ? 0 : period;
}

double sg_track_step(const sg_clips *clips, const sg_track *track, double seconds) {
    double step = seconds * track->speed;
    if (track->share_count == 0)
        return step;
    double period = period_of(clips, track);
    return period > 0 ? step / period : track->loop ? 0 : copysign(1, track->speed);
}

/* Advances the track's time. Returns the seconds that are left over after its end. */
static double wind(const sg_clips *clips, sg_track *track, double seconds) {
    if (!sg_is_playing(track))
        return seconds;
    double length = sg_track_length(clips, track), step = sg_track_step(clips, track, seconds);
    double time = track->time + step;
    track->unstarted &= track->free_clocks ? seconds * track->speed == 0 : step == 0;
    if (track->event_lead != 0 && step != 0)
        track->event_lead = fmax(track->event_lead - fabs(step), 0);
    if (track->loop) {
        track->time = sg_wrap_time(time, length);
        return 0;
    }
    bool backwards = track->speed < 0;
    double beyond = backwards ? -time : time - length;
    track->ended = beyond >= -SG_TIME_TOLERANCE;
    track->time = !track->ended ? time : backwards ? 0 : length;
    return beyond > 0 ? seconds * fmin(beyond / fabs(step), 1) : 0;
}

static bool send_events(sg_world *world, sg_stage *stage, sg_slot home, const sg_clips *clips,
                        const sg_player *player, double seconds) {
    uint32_t before = stage->event_count;
    for (uint32_t place = 0; place < player->count; place++) {
        const sg_track *track = &sg_tracks_of(player)[place];
        if (!sg_is_playing(track) || clips->list[track->clip].cue_count == 0 ||
            !sg_is_latest(player, place))
            continue;
        sg_track wound = *track;
        wind(clips, &wound, seconds);
        /* A free clip sends its events as if it were playing alone. */
        sg_track sender = *track;
        const sg_free_clock *clock = sg_free_clock_of(track, track->clip);
        if (clock) {
            sender.share_count = 0;
            sender.time = clock->time;
        }
        double step = sg_track_step(clips, &sender, seconds);
        if ((step != 0 || wound.ended) && !sg_send_events(world, stage, home, &sender, step)) {
            sg_truncate_events(stage, before);
            return false;
        }
    }
    return true;
}

static bool plays_above(const sg_player *player) {
    for (uint32_t place = player->count; place > 0 && sg_tracks_of(player)[--place].layer > 1;)
        if (!sg_tracks_of(player)[place].spent)
            return true;
    return false;
}

static bool own_under(sg_world *world, const sg_clips *clips, sg_player *player) {
    uint32_t had = sg_block_count(player->under);
    if (!player->under && !plays_above(player))
        return true;
    if (!sg_own_block(world, &player->under, &sg_held_items, clips->target_count))
        return false;
    for (uint32_t target = had; target < clips->target_count; target++)
        SG_ITEMS(sg_held, player->under)[target].value = clips->rest[target];
    return true;
}

static double later(double time, double seconds) {
    return time + seconds < DBL_MAX ? time + seconds : DBL_MAX;
}

static void wind_tracks(const sg_clips *clips, sg_player *player, double seconds) {
    for (uint32_t place = 0; place < player->count; place++) {
        sg_track *track = &sg_tracks_of(player)[place];
        if (track->spent)
            continue;
        if (track->free_clocks && !track->ended)
            sg_wind_free_clocks(clips, track, seconds);
        double left_over = wind(clips, track, seconds);
        track->faded = later(track->faded, seconds);
        if (track->ended && track->layer > 1 && sg_is_latest(player, place))
            track->overtime = later(track->overtime, left_over);
    }
}

static bool is_used_up(const sg_track *track) {
    if (track->clip == SG_NO_INDEX || (track->ended && track->layer == 1))
        return true;
    return track->overtime > SG_TIME_TOLERANCE &&
           track->overtime >= track->fade - SG_TIME_TOLERANCE;
}

/* Drops the tracks that have been faded over. Returns whether any has work left. */
static bool tidy(sg_world *world, sg_player *player) {
    sg_track *tracks = sg_tracks_of(player);
    bool busy = false;
    for (uint32_t place = 0, oldest = 0; place < player->count; place++) {
        oldest = tracks[oldest].layer == tracks[place].layer ? oldest : place;
        if (sg_fade_share(&tracks[place]) == 1) {
            if (oldest < place)
                sg_drop_tracks(world, player, oldest, place - oldest);
            place = oldest;
            if (sg_is_latest(player, place)) {
                tracks[place].spent = is_used_up(&tracks[place]);
                if (player->from && tracks[place].layer == 1)
                    sg_drop_block(world, &player->from);
            }
        }
        busy |= sg_is_latest(player, place) && !tracks[place].spent;
    }
    if (player->under && !plays_above(player))
        sg_drop_block(world, &player->under);
    if (player->tracks)
        sg_pack_tracks(world, player);
    return busy;
}

/* Makes the player's blocks its own, and finds whether any track has root motion. */
static bool prepare_tracks(sg_world *world, sg_player *player, bool *has_root) {
    if (!sg_own_tracks(world, player))
        return false;
    for (uint32_t place = 0; place < player->count; place++) {
        sg_track *track = &sg_tracks_of(player)[place];
        *has_root |= track->root != SG_NO_ENTITY;
        if (!sg_own_free_clocks(world, track))
            return false;
    }
    return true;
}

static sg_status step_model(sg_world *world, sg_stage *stage, sg_slot home, sg_player *player,
                            double seconds, sg_travel_fn move_holder) {
    sg_rig rig = sg_rig_of(sg_model_at(world, home));
    presence nodes = presence_of(world, home, rig);
    if (nodes == GONE) {
        sg_announce_ends(world, player, 0);
        sg_remove_record(world, SG_POOL_PLAYER, home);
    }
    if (nodes != ACTIVE)
        return SG_OK;
    bool travels = false;
    if (!sg_prepare_stage(world, rig.clips) || !prepare_tracks(world, player, &travels) ||
        !own_under(world, rig.clips, player) ||
        !send_events(world, stage, home, rig.clips, player, seconds))
        return SG_ERROR_MEMORY;
    sg_travel travel;
    travels = travels && sg_find_travel(stage, rig.clips, player, seconds, &travel);
    wind_tracks(rig.clips, player, seconds);
    sg_status status = sg_mix_and_commit(world, stage, rig, player);
    if (!tidy(world, player)) {
        player->began = 0;
        sg_journal_edited(&world->journal, home, SG_POOL_PLAYER);
    }
    sg_status moved = travels ? move_holder(world, &travel) : SG_OK;
    return status != SG_OK ? status : moved;
}

enum { TURNS_AHEAD = 8, TABLE_BYTES_AHEAD = 256 };

/* A crowd's node tables are scattered over the heap, so each costs a TLB miss. Prefetching several
 * at once lets those misses overlap. */
SG_PREFETCHER void prefetch_tables(const sg_world *world, const sg_stage *stage, uint32_t first) {
    const char *tables[TURNS_AHEAD];
    uint32_t count = 0;
    for (uint32_t i = first; i < first + TURNS_AHEAD && i < stage->turn_count; i++)
        tables[count++] = (const char *)sg_model_at(world, stage->turns[i].home)->nodes;
    for (size_t byte = 0; byte < TABLE_BYTES_AHEAD; byte += SG_CACHE_LINE)
        for (uint32_t i = 0; i < count; i++)
            __builtin_prefetch(tables[i] + byte);
}

sg_status sg_step_models(sg_world *world, double seconds, sg_travel_fn move_holder) {
    SG_TRY(sg_check_writable(world));
    SG_TRY(sg_check_amount(seconds));
    sg_undo_adjustments(world);
    if (!sg_stage_of(world) && world->pools[SG_POOL_PLAYER].count == 0)
        return SG_OK;
    sg_stage *stage = sg_prepare_stage(world, NULL);
    if (!stage)
        return SG_ERROR_MEMORY;
    sg_truncate_events(stage, 0);
    if (!sg_list_turns(world, stage))
        return SG_ERROR_MEMORY;
    sg_status status = SG_OK;
    for (uint32_t turn = 0; turn < stage->turn_count; turn++) {
        if (turn % TURNS_AHEAD == 0)
            prefetch_tables(world, stage, turn + 1);
        sg_slot home = stage->turns[turn].home;
        sg_status own =
            step_model(world, stage, home, sg_player_at(world, home), seconds, move_holder);
        status = status != SG_OK ? status : own;
    }
    return status;
}
