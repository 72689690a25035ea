#include "support/heap.h"

#include <check.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef union header {
    size_t size;
    long double alignment;
} header;

static bool refuses(test_heap *heap) {
    if (heap->drought == 0)
        return false;
    if (heap->grants == 0) {
        heap->drought--;
        heap->refusals++;
        return true;
    }
    heap->grants--;
    return false;
}

void *heap_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    test_heap *heap = user;
    header *old = block ? (header *)block - 1 : NULL;
    size_t held = old ? old->size : 0;
    if (old && held != old_size && !heap->lenient)
        ck_abort_msg("a block of %zu bytes was said to have %zu", held, old_size);
    if (new_size == 0) {
        heap->bytes -= held;
        free(old);
        return NULL;
    }
    bool refused = !(heap->lenient && new_size <= held) && refuses(heap);
    header *grown = refused ? NULL : realloc(old, sizeof(header) + new_size);
    if (!grown)
        return NULL;
    /* Code that counts on fresh memory being zero must not get away with it. */
    if (new_size > held)
        memset((char *)(grown + 1) + held, 0xA5, new_size - held);
    grown->size = new_size;
    heap->bytes += new_size - held;
    return grown + 1;
}

void heap_ration(test_heap *heap, size_t grants) {
    heap->drought = SIZE_MAX;
    heap->grants = grants;
}
