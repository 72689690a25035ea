/* What the files of triggers share. None of it is lasting state. */
#ifndef SG_SPACE_TRIGGERS_SERVICE_H
#define SG_SPACE_TRIGGERS_SERVICE_H

#include "space/triggers/triggers.h"

typedef struct sg_overlaps_record {
    sg_block *overlaps;
} sg_overlaps_record;

extern const sg_record_type sg_overlap_items;

typedef struct sg_pair {
    uint64_t first, second;
} sg_pair;

typedef struct sg_triggers {
    sg_service service;
    sg_feed feed;
    bool in_step;     /* the overlaps are right for all that is not in the feed */
    bool has_ended;   /* some overlaps may be marked as ended or broken */
    uint32_t rewinds; /* the journal's, at the last update */

    sg_pair *found; /* trigger and other, during an update */
    uint32_t found_count, found_capacity;
    sg_overlap_event *events;
    uint32_t event_count, event_capacity;

    sg_pair *by_other; /* other and place, sorted; or NULL */
    uint32_t scans;    /* searches by the other entity since the overlaps changed */
} sg_triggers;

static inline bool sg_pair_precedes(sg_pair a, sg_pair b) {
    return a.first != b.first ? a.first < b.first : a.second < b.second;
}

void sg_sort_pairs(sg_pair *pairs, uint32_t count);
bool sg_has_pair(const sg_pair *sorted, uint32_t count, sg_pair wanted);

/* Whether an update has any work: there is a trigger, or an overlap whose trigger has gone. */
static inline bool sg_has_triggers_or_overlaps(const sg_world *world) {
    uint32_t overlap_count = 0;
    sg_overlaps(world, &overlap_count);
    return world->pools[SG_POOL_TRIGGER].count > 0 || overlap_count > 0;
}

/* The service, unless the overlaps have been replaced since it last saw them. */
static inline sg_triggers *sg_current_triggers(const sg_world *world) {
    sg_triggers *triggers = (sg_triggers *)world->services[SG_SERVICE_TRIGGERS];
    return triggers && triggers->in_step && triggers->rewinds == world->journal.rewinds &&
                   !sg_bitset_has(&triggers->feed.edited, SG_ROOT_SLOT)
               ? triggers
               : NULL;
}

#endif
