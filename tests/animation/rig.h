/* A character for the tests of this folder, built in memory from seeded numbers. */
#ifndef TESTS_ANIMATION_RIG_H
#define TESTS_ANIMATION_RIG_H

#include "support/heap.h"
#include "support/random.h"

/* Node 0 and the last are top entities, and each other hangs from an earlier one. There are more
 * than a kernel takes at once, and no multiple of its width. */
enum { RIG_NODES = 39, RIG_CLIPS = 6 };

/* Clip i lasts i + 1 seconds. The first turns every node; the others move some parts of some. */
sg_asset *make_rig(uint64_t seed, test_heap *heap);

/* Empties the scene, so that the world lets go of its assets. */
void clear_models(void);

#endif
