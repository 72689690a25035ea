/* Memory from the host's allocator, counted. */
#ifndef SG_CORE_STORE_MEMORY_H
#define SG_CORE_STORE_MEMORY_H

#include "scenegraph.h"

enum { SG_CACHE_LINE = 64 };

typedef struct sg_allocator {
    sg_allocate_fn allocate;
    void *user;
    size_t bytes;
} sg_allocator;

/* The world's allocator, with a count of its own, for what may outlive the world. */
sg_allocator sg_get_allocator(const sg_world *world);

/* The sg_allocate_fn of a host that gives none. */
void *sg_allocate_from_libc(void *user, void *block, size_t old_size, size_t new_size);

void *sg_allocate(sg_allocator *allocator, size_t size);
void sg_free(sg_allocator *allocator, void *block, size_t size);

/* Resizes the array whose pointer is at `address`. The pointer is NULL at first, and after a resize
 * to 0. The array stores its own size, and is aligned to a cache line if its items are whole cache
 * lines. New bytes are not initialised. On failure the array is unchanged. */
bool sg_resize_array(sg_allocator *allocator, void *address, size_t count, size_t item_size);
#define SG_RESIZE(allocator, array, count)                                                         \
    sg_resize_array(allocator, (void *)&(array), count, sizeof *(array))

/* A capacity for `needed` items. A large array grows by an eighth, since its slack counts towards
 * the bytes per entity. */
static inline uint32_t sg_grown(uint32_t needed) {
    uint32_t slack = needed < 128 ? needed + 8 : needed < 8192 ? 128 + needed / 8 : needed / 8;
    return (needed + slack + 7) & ~7U;
}

/* The capacity to cut an array back to, or its own if the slack is no more than `share` of it. */
static inline uint32_t sg_trimmed(uint32_t used, uint32_t capacity, uint32_t share) {
    return capacity > used + used / share + 2048 ? (used + used / 128 + 128) & ~7U : capacity;
}

typedef struct sg_list {
    uint32_t *items;
    uint32_t count, capacity;
} sg_list;

bool sg_list_push(sg_allocator *allocator, sg_list *list, uint32_t item);
void sg_list_free(sg_allocator *allocator, sg_list *list);

#endif
