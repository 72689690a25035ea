/* What a model is playing. The record is at the model's home, from its first Play on.
 *
 * Tracks are sorted by layer, then by age. A layer's last track is its latest, and the only one
 * that is a playback or sends events; those before it are being faded over, and go when that is
 * done. A track with no clip stands for nothing, so fading over to it stops a layer.
 *
 * Layer 1 is played over the pose at rest, and fades from the pose that `from` holds. The layers
 * above are laid over what layer 1 would have left in the entities without them, which `under`
 * holds. If a tick read those poses back from the entities instead, it would mix each layer in
 * again on top of its own last result, and a half-weight layer would creep to full weight.
 *
 * Posing a crowd is limited by memory traffic, so the usual model, with one track of a few clips,
 * fits in the record and needs no separate block. */
#ifndef SG_ANIMATION_PLAYER_H
#define SG_ANIMATION_PLAYER_H

#include "animation/model.h"
#include "core/motion/time.h"

enum {
    SG_FEW_SHARES = 4,
    SG_MOST_FADING_TRACKS = 8, /* of one layer; the faintest gives way to a new one */
    SG_MOST_EVENTS = 65536     /* from one playback in one step */
};

/* The time, in seconds, of a clip of a blend that does not follow the shared cycle. */
typedef struct sg_free_clock {
    uint32_t clip;
    double time;
} sg_free_clock;

typedef enum sg_fade_way { SG_FADE_IN, SG_FADE_OUT, SG_FADE_WAYS } sg_fade_way;

/* See fades.c. All zero unless the joint is being watched. */
typedef struct sg_fade_turn {
    sg_quat difference; /* from the side that is fading in to the other */
    bool held;
} sg_fade_turn;

typedef struct sg_track {
    uint64_t serial;
    /* A blend's weights, called shares: one for each clip that it has ever had, sorted by the
     * clip's number. They add up to 1. */
    sg_block *many_shares; /* NULL while they fit in `few_shares` */
    sg_clip_weight few_shares[SG_FEW_SHARES];
    sg_block *mask; /* a byte for each node, or NULL for all */
    sg_entity mask_entity;
    double time; /* of a blend, in cycles */
    double speed, weight;
    double fade, faded;   /* seconds to fade in, and how many have passed */
    double overtime;      /* seconds since it ended, while it was the latest */
    uint32_t share_count; /* 0 unless it is a blend */
    uint32_t layer;
    uint32_t clip; /* of a blend, the heaviest; SG_NO_INDEX for none */
    bool loop, additive;
    bool unstarted; /* an event at `time` is still to be sent */
    bool ended;
    bool spent; /* it moves nothing any more, and stays only to be the latest */

    sg_entity root;        /* the bone whose motion moves the holder, or none */
    sg_block *free_clocks; /* NULL unless a blend has free clips */
    sg_block *fade_turns;  /* by target and sg_fade_way; NULL until a fade needs it */
    double event_lead;     /* how far its events have been sent ahead of `time`: see events.c */
} sg_track;

/* One target of a pose that is kept between ticks. `parts` says which parts of the value count. */
typedef struct sg_held {
    sg_value value;
    uint32_t parts;
} sg_held;

typedef struct sg_player {
    uint64_t began;   /* a serial that orders the models which have work; 0 if it has none */
    sg_block *tracks; /* NULL while they fit in `only`; places not in use are all zero */
    sg_block *from;   /* NULL unless layer 1 is changing over; the parts that either side moves */
    sg_block *under;  /* NULL unless the layers above cover something; the parts that they do */
    uint32_t count;
    sg_track only;
} sg_player;

extern const sg_pool_type sg_player_pool;
extern const sg_record_type sg_track_items, sg_share_items, sg_held_items, sg_free_clock_items,
    sg_fade_turn_items;

static inline sg_player *sg_player_at(const sg_world *world, sg_slot home) {
    return sg_record_of(world, SG_POOL_PLAYER, home);
}

static inline sg_track *sg_tracks_of(const sg_player *player) {
    return player->tracks ? SG_ITEMS(sg_track, player->tracks) : (sg_track *)&player->only;
}

static inline sg_clip_weight *sg_shares_of(const sg_track *track) {
    return track->many_shares ? SG_ITEMS(sg_clip_weight, track->many_shares)
                              : (sg_clip_weight *)track->few_shares;
}

/* Unshares the player's tracks from clones and snapshots. Call it before editing them. */
static inline bool sg_own_tracks(sg_world *world, sg_player *player) {
    return !player->tracks || player->tracks->references == 1 ||
           sg_own_block(world, &player->tracks, &sg_track_items, player->tracks->count);
}

static inline bool sg_is_latest(const sg_player *player, uint32_t place) {
    const sg_track *tracks = sg_tracks_of(player);
    return place + 1 == player->count || tracks[place + 1].layer != tracks[place].layer;
}

static inline bool sg_is_playing(const sg_track *track) {
    return track && track->clip != SG_NO_INDEX && !track->ended;
}

/* NULL if the layer has none, or `player` is NULL. */
static inline sg_track *sg_latest_track(const sg_player *player, uint32_t layer) {
    for (uint32_t place = player ? player->count : 0; place-- > 0;)
        if (sg_tracks_of(player)[place].layer == layer)
            return &sg_tracks_of(player)[place];
    return NULL;
}

/* How far it has faded in, from 0 to 1. */
static inline double sg_fade_share(const sg_track *track) {
    return track->faded < track->fade - SG_TIME_TOLERANCE ? track->faded / track->fade : 1;
}

/* The range of the track's `time`. */
static inline double sg_track_length(const sg_clips *clips, const sg_track *track) {
    return track->share_count ? 1 : clips->list[track->clip].duration;
}

/* Where a loop of that length is after `time`. */
static inline double sg_wrap_time(double time, double length) {
    if (time >= 0 && time < length)
        return time;
    time = length > 0 && isfinite(time) ? fmod(time, length) : 0;
    return time < 0 ? time + length : time;
}

/* NULL unless the clip is free. */
static inline sg_free_clock *sg_free_clock_of(const sg_track *track, uint32_t clip) {
    for (uint32_t i = 0; i < sg_block_count(track->free_clocks); i++)
        if (SG_ITEMS(sg_free_clock, track->free_clocks)[i].clip == clip)
            return &SG_ITEMS(sg_free_clock, track->free_clocks)[i];
    return NULL;
}

/* How many seconds a blend is into one of its clips. */
static inline double sg_clip_time(const sg_clips *clips, const sg_track *track, uint32_t clip) {
    const sg_free_clock *clock = sg_free_clock_of(track, clip);
    return clock ? clock->time : track->time * clips->list[clip].duration;
}

/* Unshares the track's free clocks from clones and snapshots. Call it before editing them. */
static inline bool sg_own_free_clocks(sg_world *world, sg_track *track) {
    return !track->free_clocks || sg_own_block(world, &track->free_clocks, &sg_free_clock_items,
                                               track->free_clocks->count);
}

/* Sets `made` to a reference to the clocks that a blend needs if exactly those clips are free. A
 * clip that becomes free continues from its present time. */
bool sg_make_free_clocks(sg_world *world, const sg_clips *clips, const sg_track *track,
                         const uint32_t *free_clips, size_t count, sg_block **made);
void sg_wind_free_clocks(const sg_clips *clips, sg_track *track, double seconds);

bool sg_are_sound_free_clocks(const sg_clips *clips, const sg_track *track);
bool sg_are_sound_fade_turns(const sg_track *track);

/* How far the track's `time` goes on in that many seconds. */
double sg_track_step(const sg_clips *clips, const sg_track *track, double seconds);

/* Call it when a blend's heaviest clip has changed from `earlier`. */
void sg_hand_over_events(const sg_clips *clips, sg_track *track, uint32_t earlier);

sg_playback sg_playback_of(const sg_clips *clips, const sg_track *track);

/* Tells scripts that the playback of that layer, or of each for 0, is about to go. Their objects
 * for it can then keep its last state. `player` may be NULL. */
void sg_announce_ends(sg_world *world, const sg_player *player, uint32_t layer);

/* Removes tracks that the player owns. */
void sg_drop_tracks(sg_world *world, sg_player *player, uint32_t first, uint32_t count);

/* Gives up the block of tracks, if they fit in the record. */
void sg_pack_tracks(sg_world *world, sg_player *player);

static inline void sg_drop_block(sg_world *world, sg_block **block) {
    sg_release_block(world, *block);
    *block = NULL;
}

/* A call of Play or Blend. The options hold their defaults, and `given` says which of them a track
 * that continues (Restart = false, or Blend) takes in place of its own. */
typedef struct sg_play_request {
    sg_play_options options;
    unsigned given;
    uint32_t clip;                 /* unless there are weights */
    const sg_clip_weight *weights; /* NULL unless it is a blend */
    size_t weight_count;
    sg_play_extras extras;
} sg_play_request;

enum {
    SG_GIVEN_SPEED = 1,
    SG_GIVEN_WEIGHT = 2,
    SG_GIVEN_MASK = 4,
    SG_GIVEN_LOOP = 8,
    SG_GIVEN_ADDITIVE = 16,
    SG_GIVEN_ROOT_MOTION = 32,
    SG_GIVEN_FREE = 64
};

/* Whether the request continues the layer's latest track, which may be NULL. */
bool sg_goes_on(const sg_track *latest, const sg_play_request *request);

/* The request's clips and numbers have been checked. It is SG_ERROR_NOT_FOUND if the mask holds
 * none of the model's nodes, and SG_ERROR_ARGUMENT if the root bone is none of them or the model
 * has no holder. */
sg_status sg_start(sg_world *world, sg_slot home, const sg_play_request *request);

/* Gives a blend those weights, which have been checked, and 0 for its other clips. */
bool sg_set_shares(sg_world *world, sg_track *track, const sg_clip_weight *weights, size_t count);

#endif
