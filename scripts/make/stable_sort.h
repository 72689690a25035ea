/* Included ahead of RecastContour.cpp. It sorts lists that have ties, and each C library's qsort
 * orders ties in its own way, which would change the polygons. This keeps them in order, as glibc's
 * does. The lists are short: a region's holes, and the ways to join one to its outline. */
#include <stdlib.h>

#include <algorithm>

static void sort_stably(void *items, size_t count, size_t size,
                        int (*compare)(const void *, const void *)) {
    char *first = static_cast<char *>(items);
    for (size_t i = 1; i < count; i++) {
        for (char *at = first + i * size; at > first && compare(at - size, at) > 0; at -= size)
            std::swap_ranges(at - size, at, at);
    }
}

#define qsort sort_stably
