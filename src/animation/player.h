/* Plays an asset's clips on one copy of its scene. It allocates nothing. */
#ifndef SGF_PLAYER_H
#define SGF_PLAYER_H

#include "gltf/read/read.h"

typedef struct sgf_playback {
    const sgf_clip *clip; /* NULL for none */
    double time, speed;
    bool loop;
    uint32_t *cursors;
} sgf_playback;

/* A target during a change of clip. */
typedef struct sgf_blend {
    sg_transform from;
    unsigned parts; /* that either side moves */
} sgf_blend;

typedef struct sgf_player {
    const sgf_asset *asset;
    sg_entity *entities; /* by node */
    sgf_playback current;
    sgf_playback previous; /* keeps `from` moving while it fades out */
    sgf_blend *blends;     /* by target */
    bool blending;
    double fade_time, fade_duration;
} sgf_player;

/* The room that a player needs for its arrays, which sgf_player_init lays out. */
size_t sgf_player_bytes(const sgf_asset *asset);
void sgf_player_init(sgf_player *player, const sgf_asset *asset, void *room);

/* Nodes that were destroyed are passed over, here and below. */
sg_status sgf_player_sample(sgf_player *player, sg_world *world, const sgf_clip *clip, double time);

/* Whatever a clip that is still playing moves, and the new one does not, goes back to rest. */
void sgf_player_play(sgf_player *player, const sg_world *world, const sgf_clip *clip, bool loop,
                     double speed, double fade);
void sgf_player_stop(sgf_player *player);

/* Moves time on and poses the nodes; both wait while all of them are parked. The player stops when
 * its clip has ended, or its nodes are gone. */
sg_status sgf_player_advance(sgf_player *player, sg_world *world, double seconds);

#endif
