/* Accessors as the packed arrays that a renderer takes. Each is decoded once, however many
 * primitives use it.
 *
 * A small file can describe huge arrays, so each file has a budget of numbers that grows with its
 * size (see format.h), and all memory and work are charged to it first. */
#ifndef SGF_ARRAYS_H
#define SGF_ARRAYS_H

#include "gltf/read/data/accessors.h"

typedef enum sgf_array_kind {
    /* In these, a NaN or an infinity is repaired. */
    SGF_DIRECTIONS,   /* three floats: normals, and what a morph target adds */
    SGF_UVS,          /* two floats */
    SGF_COLORS,       /* four floats */
    SGF_WEIGHTS,      /* four floats that add up to 1 */
    SGF_SOME_WEIGHTS, /* four floats as they are: one of several sets */
    /* In these, it fails the accessor. */
    SGF_VECTORS,     /* three floats */
    SGF_QUATERNIONS, /* four floats */
    SGF_MATRICES,    /* sixteen floats */
    SGF_JOINTS,      /* four uint16_t */
    SGF_INDICES      /* one uint32_t */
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
    uint64_t spent; /* of the budget */
    /* Triangles or vertices unpacked so far, each of which adds to the budget. */
    uint64_t draco_elements;
} sgf_arrays;

/* What is decoded goes to `arena`. */
bool sgf_arrays_open(sgf_arrays *arrays, sgf_buffers *buffers, sg_arena *arena);

/* The accessor that the index `reference` names; NULL on failure. */
const sgf_packed *sgf_read_packed(sgf_arrays *arrays, const sgf_value *reference,
                                  sgf_array_kind kind);

/* The numbers in an element of the accessor at `place`, when it is read as that kind. */
unsigned sgf_width_of(const sgf_value *place, sgf_array_kind kind);

/* Decodes an accessor of that width afresh, and does not remember it. NULL on failure. */
sgf_packed *sgf_pack_accessor(sgf_arrays *arrays, const sgf_accessor *accessor,
                              sgf_array_kind kind);

/* Scales four weights to add up to 1, without the negative ones. If none is left, the first gets
 * it all. Returns whether they were so far off that the file is at fault. */
bool sgf_balance_weights(const double given[4], float balanced[4]);

/* Charges numbers to the budget, for other work that a file can ask for. */
bool sgf_spend(sgf_arrays *arrays, const sgf_value *place, uint64_t numbers);

/* A zeroed array in the arena, charged to the budget. NULL on failure. */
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
