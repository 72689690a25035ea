/* Where transforms are stored.
 *
 * An entity that has an origin other than the root, or that anything hangs from, has a row: a
 * local and a global transform. Any other is a prop, and stores its local transform alone.
 *
 * The order of the rows affects speed alone. It is best when each row comes a little after its
 * origin's: an update is then one forward loop, and neighbours do not depend on each other, so a
 * kernel can take eight at once. A new row takes such a place, and layout.h restores the order
 * after many edits. A row that comes before its origin's is in `misplaced`.
 *
 * `end` is a multiple of SG_BLOCK. A free row below it is in `holes`, has no flags and holds
 * harmless numbers, so a kernel need not avoid it. */
#ifndef SG_CORE_STORE_ROWS_H
#define SG_CORE_STORE_ROWS_H

#include <string.h>

#include "core/store/bitset.h"
#include "core/store/node.h"

typedef uint32_t sg_row;

/* Rows stay below this, so the top bit of a row's number is free. */
#define SG_ROW_LIMIT ((uint32_t)1 << 31)

enum {
    SG_BLOCK = 8,
    SG_ROW_GAP = 32,
    SG_ROWS_AHEAD = 48, /* how far a forward loop prefetches */
    /* Two identities: the root, and the origin of what has none. */
    SG_ROOT_ROW = 0,
    SG_VOID_ROW = 1,
    SG_FIRST_ROW = SG_BLOCK
};

enum {
    SG_ROW_DIRTY = 1,     /* it, or what it depends on, is known to have moved since the update */
    SG_ROW_IRREGULAR = 2, /* a raw rotation, a partial origin or a callback */
    SG_ROW_SHEARS = 4,    /* Affine or a post matrix: what depends on it is exact */
    /* Inherited, and set as the row is composed. */
    SG_ROW_EXACT = 8,     /* placed by the matrix product, kept in `axes` */
    SG_ROW_VOLATILE = 16, /* depends on a callback */
    SG_ROW_INHERITED = SG_ROW_EXACT | SG_ROW_VOLATILE,
    SG_ROW_UNDRAWN = 32 /* its render matrix is out of date, and its block is in `undrawn` */
};

/* The flag in each byte of a block's flags. */
#define SG_EACH_LANE(flag) (UINT64_C(0x0101010101010101) * (flag))

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define SG_LITTLE_ENDIAN(word) __builtin_bswap64(word)
#else
#define SG_LITTLE_ENDIAN(word) (word)
#endif

typedef struct sg_axes {
    sg_vec3 x, y, z;
} sg_axes;

typedef struct sg_rows {
    sg_transform *local, *global;
    sg_row *origin;
    uint8_t *flags;
    uint32_t *stamp; /* the clock when it was last known to be fresh, or 0; see changes.h */
    sg_slot *slot;
    uint32_t *scratch; /* room for a number a row; it means nothing between calls */
    sg_axes *axes;     /* NULL until something shears */
    uint32_t end, capacity;
    uint32_t edits; /* rows placed, freed or relinked since the last update */
    sg_bitset holes, moved, misplaced, undrawn;
} sg_rows;

static inline void sg_set_origin_row(sg_rows *rows, sg_row row, sg_row origin) {
    rows->origin[row] = origin;
    if (origin > row)
        sg_bitset_add(&rows->misplaced, row);
    else
        sg_bitset_remove(&rows->misplaced, row);
}

/* For a function that only prefetches. GCC sees no effect in it, and drops a call that it has not
 * inlined yet. */
#define SG_PREFETCHER static inline __attribute__((always_inline))

/* Prefetches both cache lines of a transform. */
SG_PREFETCHER void sg_prefetch(const sg_transform *transform) {
    __builtin_prefetch(&transform->translation.x);
    __builtin_prefetch(&transform->scale.z);
}

/* Prefetches for a forward loop. The hardware prefetcher stops at each page boundary, which costs
 * some processors a third of their speed. */
SG_PREFETCHER void sg_prefetch_run(const sg_transform *first, size_t count) {
#pragma GCC unroll 10
    for (size_t byte = 0; byte < count * sizeof *first; byte += SG_CACHE_LINE)
        __builtin_prefetch((const char *)first + byte);
}

/* A block's flags as one word, the first row's in the lowest byte. */
static inline uint64_t sg_block_flags(const sg_rows *rows, sg_row first) {
    uint64_t word = 0;
    memcpy(&word, &rows->flags[first], sizeof word);
    return SG_LITTLE_ENDIAN(word);
}

static inline void sg_set_block_flags(const sg_rows *rows, sg_row first, uint64_t word) {
    word = SG_LITTLE_ENDIAN(word);
    memcpy(&rows->flags[first], &word, sizeof word);
}

static inline uint32_t sg_count_lanes(uint64_t word, unsigned flag) {
    return (uint32_t)((word / flag & SG_EACH_LANE(1)) * SG_EACH_LANE(1) >> 56);
}

/* Whether plain composition is not enough for a row, given its flags and its origin's. It takes
 * the flags of a whole block too. */
static inline bool sg_is_irregular(uint64_t own, uint64_t origin) {
    return (own & SG_EACH_LANE(SG_ROW_IRREGULAR | SG_ROW_INHERITED)) |
           (origin & SG_EACH_LANE(SG_ROW_SHEARS | SG_ROW_INHERITED));
}

typedef enum sg_claim { SG_BLOCK_CLEAN, SG_BLOCK_CLAIMED, SG_BLOCK_AWKWARD } sg_claim;

/* Claims a dirty block for a kernel if no row is irregular and every origin comes before `limit`.
 * Each row whose origin is dirty is then marked dirty too. */
static inline sg_claim sg_claim_block(const sg_rows *rows, sg_row first, sg_row limit) {
    uint64_t own = sg_block_flags(rows, first), inherited = 0;
    sg_row latest = 0;
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < SG_BLOCK; lane++) {
        sg_row origin = rows->origin[first + lane];
        inherited |= (uint64_t)rows->flags[origin] << (8 * lane);
        latest = origin > latest ? origin : latest;
    }
    uint64_t dirty = (own | inherited) & SG_EACH_LANE(SG_ROW_DIRTY);
    if (!dirty)
        return SG_BLOCK_CLEAN;
    if (latest >= limit || sg_is_irregular(own, inherited))
        return SG_BLOCK_AWKWARD;
    sg_set_block_flags(rows, first, own | dirty);
    return SG_BLOCK_CLAIMED;
}

static inline void sg_mark_undrawn(sg_rows *rows, sg_row row) {
    rows->flags[row] |= SG_ROW_UNDRAWN;
    sg_bitset_add(&rows->undrawn, row / SG_BLOCK);
}

/* Dense: the last prop fills the place of one that leaves. */
typedef struct sg_props {
    sg_transform *local;
    sg_slot *slot;
    uint32_t count, capacity;
} sg_props;

bool sg_rows_init(sg_world *world);
void sg_rows_free(sg_world *world);

/* After these succeed, that many entities can be given a row, or one a prop, without failing. */
bool sg_reserve_rows(sg_world *world, uint32_t count);
bool sg_reserve_prop(sg_world *world);
bool sg_reserve_axes(sg_world *world);

/* Gives back spare room, as sg_trimmed decides. */
void sg_trim_rows(sg_world *world, uint32_t share);

/* Exchanges two rows, either of which may be free. Neither is in `moved`, and the caller mends
 * `origin` and `misplaced`. */
void sg_swap_rows(sg_world *world, sg_row a, sg_row b);

/* Stores a new entity's transform, in room that was reserved; or frees a dying entity's. */
void sg_store(sg_world *world, sg_slot slot, const sg_transform *local);
void sg_unstore(sg_world *world, sg_slot slot);

/* Turns a prop into a row, in room that was reserved. */
void sg_ensure_row(sg_world *world, sg_slot slot);

/* Turns a row back into a prop, if it can be one and there is memory. */
void sg_relax_row(sg_world *world, sg_slot slot);

/* Brings the storage in line after the entity's parent or origin changed. The new origin has a
 * row, and one more is reserved. */
void sg_relink(sg_world *world, sg_slot slot);

/* The part of that which points an entity's row at its origin's. The caller advances the clock. */
void sg_relink_row(sg_world *world, sg_slot slot);

/* Copies the node's flags that composition needs to its row, if it has one. */
void sg_mirror_flags(sg_world *world, sg_slot slot);

#endif
