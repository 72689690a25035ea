/* Accessors as the keys of channels: each decoded and checked once, within the file's budget of
 * numbers (see format.h). */
#ifndef SGF_KEYS_H
#define SGF_KEYS_H

#include "asset/clips.h"
#include "gltf/read/data/buffers.h"

typedef struct sgf_keys {
    sgf_buffers *buffers;
    sg_arena *arena;
    struct sgf_decoded *decoded; /* by accessor */
    /* Channels that a file can do without have a budget of their own, so that they never take
     * the place of those that move nodes. */
    bool optional;
    uint64_t total_numbers[2];
} sgf_keys;

typedef enum sgf_key_type {
    SGF_KEY_VECTORS, /* VEC3, or VEC4 for a rotation */
    SGF_KEY_NUMBERS, /* SCALAR, of which a key has the channel's `stride` */
    SGF_KEY_FLAGS    /* SCALAR, where anything but 0 is 1 */
} sgf_key_type;

/* What is decoded goes to `arena`. */
bool sgf_keys_open(sgf_keys *keys, sgf_buffers *buffers, sg_arena *arena);

/* Counts that many numbers against the budget. */
bool sgf_spend_keys(sgf_keys *keys, const sgf_value *place, uint64_t numbers);

/* Gives a channel, whose `part` and `stride` are set, all that the sampler holds. Its timeline is
 * one of the clip's, or is added to `timelines`, which are the clip's and have room. */
bool sgf_read_sampler(sgf_keys *keys, const sgf_value *sampler, sgf_key_type type, sg_clip *clip,
                      sg_timeline *timelines, sg_channel *channel);

#endif
