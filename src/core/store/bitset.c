#include "core/store/bitset.h"

#include <string.h>

bool sg_bitset_reserve(sg_allocator *allocator, sg_bitset *set, uint32_t capacity) {
    /* From the top down, so that a failure leaves no word without its summary. */
    for (int level = SG_BITSET_LEVELS - 1; level >= 0; level--) {
        uint32_t words = (capacity >> (6 * (level + 1))) + 1, had = set->words[level];
        if (words <= had)
            continue;
        if (!SG_RESIZE(allocator, set->levels[level], words))
            return false;
        memset(set->levels[level] + had, 0, (words - had) * sizeof(uint64_t));
        set->words[level] = words;
    }
    return true;
}

void sg_bitset_free(sg_allocator *allocator, sg_bitset *set) {
    for (int level = 0; level < SG_BITSET_LEVELS; level++)
        SG_RESIZE(allocator, set->levels[level], 0);
    *set = (sg_bitset){0};
}

void sg_bitset_clear(sg_bitset *set) {
    for (uint32_t at = sg_bitset_next(set, 0); at != SG_BITSET_END;
         at = sg_bitset_next_beyond(set, at / 64)) {
        /* Down to one member, whose removal mends the levels above. */
        set->levels[0][at / 64] = sg_bit(at);
        sg_bitset_remove(set, at);
    }
    set->count = 0;
}

uint32_t sg_bitset_next_beyond(const sg_bitset *set, uint32_t word) {
    int level = 1;
    uint32_t at = word + 1;
    for (;;) {
        if (at / 64 >= set->words[level])
            return SG_BITSET_END;
        uint64_t rest = set->levels[level][at / 64] >> (at % 64);
        if (rest) {
            at += (uint32_t)__builtin_ctzll(rest);
            break;
        }
        at = at / 64 + 1;
        if (level + 1 < SG_BITSET_LEVELS)
            level++;
        else
            at *= 64;
    }
    while (level-- > 0)
        at = at * 64 + (uint32_t)__builtin_ctzll(set->levels[level][at]);
    return at;
}

void sg_bitset_mend(sg_bitset *set) {
    set->count = 0;
    for (uint32_t word = 0; word < set->words[0]; word++) {
        if (!set->levels[0][word])
            continue;
        set->count += (uint32_t)__builtin_popcountll(set->levels[0][word]);
        for (uint32_t level = 1, below = word; level < SG_BITSET_LEVELS; level++, below /= 64)
            set->levels[level][below / 64] |= sg_bit(below);
    }
}
