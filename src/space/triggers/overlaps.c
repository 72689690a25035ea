/* The record of overlaps, and finding one in it. */
#include <stdlib.h>

#include "space/triggers/service.h"

/* Sorting by the other entity costs about as much as this many passes. */
enum { SCANS_TO_SORT = 32 };

static const sg_field item_fields[] = {SG_FIELD(sg_overlap, trigger, ENTITY),
                                       SG_FIELD(sg_overlap, other, ENTITY),
                                       SG_FIELD(sg_overlap, told_begin, U64),
                                       SG_FIELD(sg_overlap, told_end, U64),
                                       SG_FIELD(sg_overlap, ended, BOOL),
                                       SG_FIELD(sg_overlap, broken, BOOL),
                                       {.name = NULL}};

const sg_record_type sg_overlap_items = {sizeof(sg_overlap), item_fields};

static sg_pair pair_of(const sg_overlap *overlap) {
    return (sg_pair){overlap->trigger, overlap->other};
}

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)record;
    uint32_t count = 0;
    const sg_overlap *overlaps = sg_overlaps(world, &count);
    for (uint32_t i = 1; i < count; i++)
        if (!sg_pair_precedes(pair_of(&overlaps[i - 1]), pair_of(&overlaps[i])))
            return false;
    return slot == SG_ROOT_SLOT;
}

static const sg_field fields[] = {SG_BLOCK_FIELD(sg_overlaps_record, overlaps, &sg_overlap_items),
                                  {.name = NULL}};

const sg_pool_type sg_overlaps_pool = {"overlaps",
                                       SG_POOL_OVERLAPS,
                                       {sizeof(sg_overlaps_record), fields},
                                       .uncopied = true,
                                       .is_sound = is_sound};

const sg_overlap *sg_overlaps(const sg_world *world, uint32_t *count) {
    const sg_overlaps_record *record =
        world ? sg_record_of(world, SG_POOL_OVERLAPS, SG_ROOT_SLOT) : NULL;
    *count = record ? sg_block_count(record->overlaps) : 0;
    return *count ? SG_ITEMS(sg_overlap, record->overlaps) : NULL;
}

sg_overlap *sg_edit_overlap(sg_world *world, uint32_t place) {
    sg_overlaps_record *record = sg_record_of(world, SG_POOL_OVERLAPS, SG_ROOT_SLOT);
    if (!sg_own_block(world, &record->overlaps, &sg_overlap_items, record->overlaps->count))
        return NULL;
    sg_triggers *triggers = sg_current_triggers(world);
    if (triggers)
        triggers->has_ended = true;
    return &SG_ITEMS(sg_overlap, record->overlaps)[place];
}

uint32_t sg_seek_overlap(const sg_world *world, sg_entity trigger, sg_entity other) {
    uint32_t low = 0, high = 0;
    const sg_overlap *overlaps = sg_overlaps(world, &high);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (sg_pair_precedes(pair_of(&overlaps[middle]), (sg_pair){trigger, other}))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int compare_pairs(const void *a, const void *b) {
    const sg_pair *first = a, *second = b;
    return sg_pair_precedes(*second, *first) - sg_pair_precedes(*first, *second);
}

void sg_sort_pairs(sg_pair *pairs, uint32_t count) {
    if (count > 1)
        qsort(pairs, count, sizeof *pairs, compare_pairs);
}

bool sg_has_pair(const sg_pair *sorted, uint32_t count, sg_pair wanted) {
    return count > 0 && bsearch(&wanted, sorted, count, sizeof *sorted, compare_pairs);
}

static const sg_pair *sorted_by_other(sg_world *world, const sg_overlap *overlaps, uint32_t count) {
    sg_triggers *triggers = sg_current_triggers(world);
    if (!triggers)
        return NULL;
    if (!triggers->by_other && ++triggers->scans > SCANS_TO_SORT &&
        SG_RESIZE(&world->allocator, triggers->by_other, count)) {
        for (uint32_t place = 0; place < count; place++)
            triggers->by_other[place] = (sg_pair){overlaps[place].other, place};
        sg_sort_pairs(triggers->by_other, count);
    }
    return triggers->by_other;
}

uint32_t sg_seek_overlap_with(sg_world *world, sg_entity other, uint32_t from) {
    uint32_t count = 0, low = 0;
    const sg_overlap *overlaps = sg_overlaps(world, &count);
    const sg_pair *sorted = sorted_by_other(world, overlaps, count);
    if (!sorted) {
        while (from < count && overlaps[from].other != other)
            from++;
        return from < count ? from : count;
    }
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (sg_pair_precedes(sorted[middle], (sg_pair){other, from}))
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && sorted[low].first == other ? (uint32_t)sorted[low].second : count;
}

const sg_overlap_event *sg_get_overlap_events(const sg_world *world, size_t *count) {
    const sg_triggers *triggers =
        world ? (const sg_triggers *)world->services[SG_SERVICE_TRIGGERS] : NULL;
    *count = triggers && triggers->rewinds == world->journal.rewinds ? triggers->event_count : 0;
    return *count ? triggers->events : NULL;
}
