#include "gltf/arena.h"

#include <string.h>

typedef union sgf_block {
    struct {
        union sgf_block *next;
        size_t bytes;
    } header;
    max_align_t alignment;
} sgf_block;

void *sgf_allocate(sgf_arena *arena, size_t count, size_t size, sgf_report *report) {
    size_t bytes = sizeof(sgf_block) + count * size;
    sgf_block *block = NULL;
    if (count <= (SIZE_MAX - sizeof(sgf_block)) / size)
        block = arena->allocator.allocate(arena->allocator.user, NULL, 0, bytes);
    if (!block) {
        sgf_describe_status(report, NULL, SG_ERROR_MEMORY);
        return NULL;
    }
    memset(block, 0, bytes);
    block->header.next = arena->blocks;
    block->header.bytes = bytes;
    arena->blocks = block;
    arena->bytes += bytes;
    return block + 1;
}

void sgf_arena_clear(sgf_arena *arena) {
    while (arena->blocks) {
        sgf_block *block = arena->blocks;
        arena->blocks = block->header.next;
        arena->allocator.allocate(arena->allocator.user, block, block->header.bytes, 0);
    }
    arena->bytes = 0;
}
