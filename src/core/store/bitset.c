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

/* Zeroes a word of a level, and returns its bits. */
static inline uint64_t take_word(const sg_bitset *set, int level, uint32_t word) {
    uint64_t bits = set->levels[level][word];
    set->levels[level][word] = 0;
    return bits;
}

void sg_bitset_clear(sg_bitset *set) {
    _Static_assert(SG_BITSET_LEVELS == 3, "one loop a level");
    for (uint32_t top = 0; set->count > 0 && top < set->words[2]; top++)
        for (uint64_t high = take_word(set, 2, top); high; high &= high - 1) {
            uint32_t middle = 64 * top + (uint32_t)__builtin_ctzll(high);
            for (uint64_t low = take_word(set, 1, middle); low; low &= low - 1)
                set->levels[0][64 * middle + (uint32_t)__builtin_ctzll(low)] = 0;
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
