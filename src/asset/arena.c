#include "asset/arena.h"

#include <string.h>

typedef union sg_arena_block {
    struct {
        union sg_arena_block *next;
        size_t bytes;
    } header;
    max_align_t alignment;
} block;

void *sg_arena_allocate(sg_arena *arena, size_t count, size_t size) {
    if (count > (SIZE_MAX - sizeof(block)) / size)
        return NULL;
    size_t bytes = sizeof(block) + count * size;
    block *made = arena->allocator.allocate(arena->allocator.user, NULL, 0, bytes);
    if (!made)
        return NULL;
    memset(made, 0, bytes);
    made->header.next = arena->blocks;
    made->header.bytes = bytes;
    arena->blocks = made;
    arena->bytes += bytes;
    return made + 1;
}

void sg_arena_rewind(sg_arena *arena, size_t bytes) {
    while (arena->bytes > bytes) {
        block *newest = arena->blocks;
        arena->blocks = newest->header.next;
        arena->bytes -= newest->header.bytes;
        arena->allocator.allocate(arena->allocator.user, newest, newest->header.bytes, 0);
    }
}
