/* An array that overflows becomes a max-heap, so that its highest id is the next to be dropped. */
#include "space/queries/ids.h"

enum { FEW = 32 };

static void sift_down(sg_entity *heap, size_t count, size_t at, sg_entity id) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= id)
            break;
        heap[at] = heap[child];
    }
    heap[at] = id;
}

static void make_heap(sg_entity *heap, size_t count) {
    for (size_t at = count / 2; at-- > 0;)
        sift_down(heap, count, at, heap[at]);
}

void sg_offer_id(sg_ids *ids, sg_entity id) {
    if (ids->count == ids->capacity)
        make_heap(ids->items, ids->capacity);
    if (ids->count < ids->capacity)
        ids->items[ids->count] = id;
    else if (ids->capacity > 0 && id < ids->items[0])
        sift_down(ids->items, ids->capacity, 0, id);
    ids->count++;
}

/* A branchless rank sort: each id's index is the number of smaller ids. No two are equal. */
static void sort_few(sg_entity *items, size_t count) {
    sg_entity unsorted[FEW];
    for (size_t i = 0; i < count; i++)
        unsorted[i] = items[i];
    for (size_t i = 0; i < count; i++) {
        size_t place = 0;
        for (size_t j = 0; j < count; j++)
            place += unsorted[j] < unsorted[i];
        items[place] = unsorted[i];
    }
}

void sg_sort_ids(sg_ids *ids) {
    size_t count = ids->count < ids->capacity ? ids->count : ids->capacity;
    if (count <= FEW) {
        sort_few(ids->items, count);
        return;
    }
    make_heap(ids->items, count);
    while (--count > 0) {
        sg_entity last = ids->items[count];
        ids->items[count] = ids->items[0];
        sift_down(ids->items, count, 0, last);
    }
}
