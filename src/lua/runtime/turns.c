#include "lua/runtime/turns.h"

#include <stdlib.h>

bool sgl_reserve_turns(sg_allocator *allocator, sgl_turns *turns, uint32_t count) {
    if (count <= turns->capacity)
        return true;
    uint32_t capacity = sgl_grown(count);
    if (capacity > INT32_MAX || !SG_RESIZE(allocator, turns->items, capacity))
        return false;
    turns->capacity = capacity;
    return true;
}

static int compare_turns(const void *a, const void *b) {
    return sgl_goes_before(b, a) - sgl_goes_before(a, b);
}

void sgl_sort_turns(sgl_turn *items, uint32_t count) {
    qsort(items, count, sizeof *items, compare_turns);
}

/* Places count from 1, so a parent's is half its child's. */
static void put(sgl_runtime *runtime, sgl_turn *items, uint32_t place, sgl_turn turn) {
    items[place - 1] = turn;
    runtime->activities[turn.index].place = place;
}

/* Puts the turn where it belongs, starting from the vacant `place`. */
static void sift(sgl_runtime *runtime, const sgl_turns *queue, uint32_t place, sgl_turn turn) {
    sgl_turn *items = queue->items;
    for (; place > 1 && sgl_goes_before(&turn, &items[place / 2 - 1]); place /= 2)
        put(runtime, items, place, items[place / 2 - 1]);
    for (uint32_t child; (child = 2 * place) <= queue->count; place = child) {
        child += child < queue->count && sgl_goes_before(&items[child], &items[child - 1]);
        if (!sgl_goes_before(&items[child - 1], &turn))
            break;
        put(runtime, items, place, items[child - 1]);
    }
    put(runtime, items, place, turn);
}

void sgl_enqueue(sgl_runtime *runtime, sgl_queue_name name, sgl_turn turn) {
    sgl_turns *queue = &runtime->queues[name];
    runtime->activities[turn.index].queue = (uint8_t)name;
    sift(runtime, queue, ++queue->count, turn);
}

void sgl_dequeue(sgl_runtime *runtime, uint32_t index) {
    sgl_activity *activity = &runtime->activities[index];
    uint32_t place = activity->place;
    if (!place)
        return;
    sgl_turns *queue = &runtime->queues[activity->queue];
    activity->place = 0;
    if (place <= --queue->count)
        sift(runtime, queue, place, queue->items[queue->count]);
}

void sgl_postpone(sgl_runtime *runtime, uint32_t index, double rank) {
    const sgl_activity *activity = &runtime->activities[index];
    const sgl_turns *queue = &runtime->queues[activity->queue];
    sgl_turn turn = queue->items[activity->place - 1];
    turn.rank = rank;
    sift(runtime, queue, activity->place, turn);
}
