/* Allocating from an arena, with a refusal reported as any other failure is. */
#ifndef SGF_ARENA_H
#define SGF_ARENA_H

#include <string.h>

#include "asset/arena.h"
#include "gltf/report.h"

/* A zeroed array, which may be empty. */
static inline void *sgf_allocate(sg_arena *arena, size_t count, size_t size, sgf_report *report) {
    void *block = sg_arena_allocate(arena, count, size);
    sgf_check_memory(report, block);
    return block;
}

/* A zero-terminated copy. */
static inline char *sgf_copy_text(sg_arena *arena, const char *text, size_t length,
                                  sgf_report *report) {
    char *copy = sgf_allocate(arena, length + 1, 1, report);
    return copy ? memcpy(copy, text, length) : NULL;
}

#endif
