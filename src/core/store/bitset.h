/* A set of small integers that finds its next member without reading the empty stretches.
 *
 * A bit of one level is set exactly when the word that it stands for, one level down, is not 0. */
#ifndef SG_CORE_STORE_BITSET_H
#define SG_CORE_STORE_BITSET_H

#include "core/store/memory.h"

enum { SG_BITSET_LEVELS = 3 };
#define SG_BITSET_END UINT32_MAX

typedef struct sg_bitset {
    uint64_t *levels[SG_BITSET_LEVELS];
    uint32_t words[SG_BITSET_LEVELS];
    uint32_t count;
} sg_bitset;

/* Makes room for members below `capacity`. It never shrinks. */
bool sg_bitset_reserve(sg_allocator *allocator, sg_bitset *set, uint32_t capacity);
void sg_bitset_free(sg_allocator *allocator, sg_bitset *set);
void sg_bitset_clear(sg_bitset *set);

/* Rebuilds the upper levels, after many bits were set in the lowest level alone. */
void sg_bitset_mend(sg_bitset *set);

/* The first member in a word after `word` of the lowest level, or SG_BITSET_END. */
uint32_t sg_bitset_next_beyond(const sg_bitset *set, uint32_t word);

static inline uint64_t sg_bit(uint32_t index) {
    return (uint64_t)1 << (index % 64);
}

static inline bool sg_bitset_has(const sg_bitset *set, uint32_t member) {
    return set->levels[0][member / 64] & sg_bit(member);
}

static inline void sg_bitset_add(sg_bitset *set, uint32_t member) {
    set->count += !sg_bitset_has(set, member);
    for (int level = 0; level < SG_BITSET_LEVELS; level++, member /= 64) {
        uint64_t before = set->levels[level][member / 64];
        set->levels[level][member / 64] = before | sg_bit(member);
        if (before)
            return;
    }
}

/* Returns whether it was a member. */
static inline bool sg_bitset_remove(sg_bitset *set, uint32_t member) {
    if (!sg_bitset_has(set, member))
        return false;
    set->count--;
    for (int level = 0; level < SG_BITSET_LEVELS; level++, member /= 64)
        if ((set->levels[level][member / 64] &= ~sg_bit(member)) != 0)
            break;
    return true;
}

/* The first member that is at least `from`, or SG_BITSET_END. */
static inline uint32_t sg_bitset_next(const sg_bitset *set, uint32_t from) {
    if (set->count == 0 || from / 64 >= set->words[0])
        return SG_BITSET_END;
    uint64_t rest = set->levels[0][from / 64] >> (from % 64);
    return rest ? from + (uint32_t)__builtin_ctzll(rest) : sg_bitset_next_beyond(set, from / 64);
}

/* In rising order. The body may add and remove members. */
#define SG_BITSET_EACH(member, set)                                                                \
    for (uint32_t member = sg_bitset_next(set, 0); (member) != SG_BITSET_END;                      \
         (member) = sg_bitset_next(set, (member) + 1))

#endif
