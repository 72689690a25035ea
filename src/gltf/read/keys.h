/* Accessors as the keys of channels: each decoded and checked once, within the file's allowance. */
#ifndef SGF_KEYS_H
#define SGF_KEYS_H

#include "gltf/read/clips.h"

typedef struct sgf_keys {
    sgf_buffers *buffers;
    sgf_arena *arena;
    struct sgf_decoded *decoded; /* by accessor */
    uint64_t total_numbers;
} sgf_keys;

/* What is decoded goes to `arena`. */
bool sgf_keys_open(sgf_keys *keys, sgf_buffers *buffers, sgf_arena *arena);

/* Gives a channel, whose part is set, all that the sampler holds. */
bool sgf_read_sampler(sgf_keys *keys, const sgf_value *sampler, sgf_channel *channel);

#endif
