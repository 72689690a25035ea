/* A small game that uses every part of the engine, through the public header alone. */
#ifndef TESTS_PROGRAMS_GAME_H
#define TESTS_PROGRAMS_GAME_H

#include "scenegraph.h"

enum { WALKERS = 6, DANCERS = 4, SPINNERS = 8 };

/* Ids stay the same when a world is rewound or resumed, so this never changes. */
typedef struct game_cast {
    sg_entity level, lift, door, turret, camera, bullet, biped;
    sg_entity walkers[WALKERS], dancers[DANCERS], spinners[SPINNERS];
} game_cast;

/* What has happened so far. */
typedef struct game_record {
    uint64_t hash;
    size_t arrivals, overlaps, clip_events, movements, hits;
} game_record;

/* Ends the program if a call fails. */
#define MUST(call) require((call) == SG_OK, #call)
void require(bool holds, const char *what);

/* An sg_read_fn for the manual's models and for the saved game. */
bool read_file(void *user, const char *path, sg_bytes *bytes);

game_cast build_level(sg_world *world);
void play_tick(sg_world *world, const game_cast *cast, int tick, game_record *record);

/* The descendant of `top` that has that name. */
sg_entity named(const sg_world *world, sg_entity top, const char *name);

/* The number of the model's clip that has that name. */
uint32_t clip_of(const sg_world *world, sg_entity model, const char *name);

#endif
