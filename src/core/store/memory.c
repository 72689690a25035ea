#include "core/store/memory.h"

#include <string.h>

/* Stands just before an array's first item. */
typedef struct array_header {
    size_t size, offset;
} array_header;

enum { OVERHEAD = SG_CACHE_LINE + sizeof(array_header) };

void *sg_allocate(sg_allocator *allocator, size_t size) {
    void *block = allocator->allocate(allocator->user, NULL, 0, size);
    if (block)
        allocator->bytes += size;
    return block;
}

void sg_free(sg_allocator *allocator, void *block, size_t size) {
    if (!block)
        return;
    allocator->bytes -= size;
    allocator->allocate(allocator->user, block, size, 0);
}

bool sg_resize_array(sg_allocator *allocator, void *address, size_t count, size_t item_size) {
    if (count > (SIZE_MAX - OVERHEAD) / item_size)
        return false;
    char *items = NULL;
    memcpy(&items, address, sizeof items);
    array_header old = items ? ((array_header *)(void *)items)[-1] : (array_header){0, 0};
    char *block = items ? items - old.offset : NULL;
    size_t held = items ? old.size + OVERHEAD : 0, size = count * item_size;
    if (size == old.size)
        return true;

    if (size == 0) {
        sg_free(allocator, block, held);
        items = NULL;
    } else {
        block = allocator->allocate(allocator->user, block, held, size + OVERHEAD);
        if (!block)
            return false;
        allocator->bytes += size + OVERHEAD - held;
        /* Asking for no more than an allocator gives anyway spares a second copy. */
        size_t alignment = item_size % SG_CACHE_LINE == 0 ? SG_CACHE_LINE : _Alignof(max_align_t);
        size_t offset = OVERHEAD - ((uintptr_t)block + OVERHEAD) % alignment;
        items = block + offset;
        if (offset != old.offset)
            memmove(items, block + old.offset, size < old.size ? size : old.size);
        ((array_header *)(void *)items)[-1] = (array_header){size, offset};
    }
    memcpy(address, &items, sizeof items);
    return true;
}

bool sg_list_push(sg_allocator *allocator, sg_list *list, uint32_t item) {
    if (list->count == list->capacity) {
        uint32_t capacity = list->capacity ? 2 * list->capacity : 16;
        if (!SG_RESIZE(allocator, list->items, capacity))
            return false;
        list->capacity = capacity;
    }
    list->items[list->count++] = item;
    return true;
}

void sg_list_free(sg_allocator *allocator, sg_list *list) {
    SG_RESIZE(allocator, list->items, 0);
    *list = (sg_list){0};
}
