/* Accessors as the packed arrays that a renderer takes. Each is decoded once, however many
 * primitives use it, and all of them within the file's allowance. */
#ifndef SGF_ARRAYS_H
#define SGF_ARRAYS_H

#include "gltf/read/data/buffers.h"

typedef enum sgf_array_kind {
    SGF_VECTORS,  /* three floats */
    SGF_UVS,      /* two floats */
    SGF_COLORS,   /* four floats */
    SGF_WEIGHTS,  /* four floats that add up to 1 */
    SGF_TURNS,    /* four floats */
    SGF_MATRICES, /* sixteen floats */
    SGF_JOINTS,   /* four uint16_t */
    SGF_INDICES   /* one uint32_t */
} sgf_array_kind;

typedef struct sgf_packed {
    const void *items;
    uint32_t count;
    uint32_t highest; /* of joints and indices */
    sgf_array_kind kind;
    uint32_t accessor;
    struct sgf_packed *same_accessor, *older;
} sgf_packed;

typedef struct sgf_arrays {
    sgf_buffers *buffers;
    sg_arena *arena;
    sgf_packed **by_accessor, *newest;
    uint64_t spent; /* numbers */
} sgf_arrays;

/* What is decoded goes to `arena`. */
bool sgf_arrays_open(sgf_arrays *arrays, sgf_buffers *buffers, sg_arena *arena);

/* The accessor that the index `reference` names; NULL on failure. */
const sgf_packed *sgf_read_packed(sgf_arrays *arrays, const sgf_value *reference,
                                  sgf_array_kind kind);

/* Takes numbers from the allowance, for other memory or work that a file can ask for. */
bool sgf_spend(sgf_arrays *arrays, const sgf_value *place, uint64_t numbers);
void *sgf_buy(sgf_arrays *arrays, const sgf_value *place, size_t count, size_t size);

typedef struct sgf_arrays_mark {
    size_t bytes;
    const sgf_packed *newest;
} sgf_arrays_mark;

static inline sgf_arrays_mark sgf_mark_arrays(const sgf_arrays *arrays) {
    return (sgf_arrays_mark){arrays->arena->bytes, arrays->newest};
}

/* Frees all that the arena has got since the mark. */
void sgf_rewind_arrays(sgf_arrays *arrays, sgf_arrays_mark mark);

#endif
