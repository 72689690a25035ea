/* An allocator that counts, checks the sizes it is told, and refuses on request. */
#ifndef TESTS_SUPPORT_HEAP_H
#define TESTS_SUPPORT_HEAP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct test_heap {
    size_t bytes, refusals;
    size_t grants, drought; /* so many requests succeed, then so many fail */
    /* LuaJIT counts on shrinking, and misreports a closure that it had no memory to finish. */
    bool lenient;
} test_heap;

/* An sg_allocate_fn and a lua_Alloc, whose `user` is a test_heap. Freeing is no request. */
void *heap_allocate(void *user, void *block, size_t old_size, size_t new_size);

/* Refuses every request after `grants` more, until `drought` is set to zero. */
void heap_ration(test_heap *heap, size_t grants);

#endif
