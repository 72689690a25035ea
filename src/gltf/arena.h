/* Blocks from the host's allocator that are freed together, so that no error path can leak one. */
#ifndef SGF_ARENA_H
#define SGF_ARENA_H

#include "core/store/memory.h"
#include "gltf/report.h"

typedef struct sgf_arena {
    sg_allocator allocator;
    union sgf_block *blocks;
    size_t bytes;
} sgf_arena;

/* A zeroed array, which may be empty. */
void *sgf_allocate(sgf_arena *arena, size_t count, size_t size, sgf_report *report);

/* Frees every block. The arena can be used again. */
void sgf_arena_clear(sgf_arena *arena);

#endif
