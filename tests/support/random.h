/* Seeded random numbers (SplitMix64) and hashes that are the same with every compiler.
 * C leaves the order of arguments and initialisers open, so draw once per statement. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include "scenegraph.h"

typedef struct generator {
    uint64_t state;
} generator;

/* Adds SEED from the environment, to try other sequences. */
generator seeded(uint64_t seed);

/* `soak` if SOAK is set in the environment, else `quick`. */
long run_length(long quick, long soak);

uint32_t random_below(generator *random, uint32_t limit);
bool one_in(generator *random, uint32_t odds);
double random_between(generator *random, double low, double high);
sg_vec3 random_vec3(generator *random, double low, double high);

/* Its scale is near 1, and at times uneven or mirrored. */
sg_transform random_transform(generator *random);

/* Sheared, and far from flat. */
sg_matrix random_matrix(generator *random);

void hash_bytes(uint64_t *hash, const void *bytes, size_t size);

#endif
