/* Blocks from the host's allocator that are freed together, so that no error path can leak one. */
#ifndef SG_ASSET_ARENA_H
#define SG_ASSET_ARENA_H

#include "core/store/memory.h"

typedef struct sg_arena {
    sg_allocator allocator;
    union sg_arena_block *blocks; /* the newest first */
    size_t bytes;
} sg_arena;

/* A zeroed array, which may be empty, or NULL if the allocator refuses. */
void *sg_arena_allocate(sg_arena *arena, size_t count, size_t size);

/* Frees what was allocated since the arena held `bytes`. */
void sg_arena_rewind(sg_arena *arena, size_t bytes);

/* Frees every block. The arena can be used again. */
static inline void sg_arena_clear(sg_arena *arena) {
    sg_arena_rewind(arena, 0);
}

#endif
