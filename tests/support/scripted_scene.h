/* A long scene without trigonometry, whose every number is the same on every machine. */
#ifndef TESTS_SUPPORT_SCRIPTED_SCENE_H
#define TESTS_SUPPORT_SCRIPTED_SCENE_H

#include <stdint.h>

/* Recorded replays and lockstep games depend on it: a release must not change it. */
#define SCRIPTED_SCENE_HASH UINT64_C(0x32C0512CE5F1621D)

/* Plays it, and hashes every status, global transform, world matrix and render matrix. */
uint64_t hash_scripted_scene(void);

#endif
