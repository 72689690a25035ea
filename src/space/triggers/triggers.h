/* What is in which trigger.
 *
 * The overlaps are lasting state: one block, in a record of the root, sorted by trigger and then by
 * the other entity. So they outlive both, and an end is reported even for the dead. An update looks
 * again at the colliders that changed, merges what it finds into the block, and lists the
 * differences as events.
 *
 * The components of a trigger's entity have serial numbers that rise as they are added. Those above
 * `told_end` and up to `told_begin` have had OnOverlapBegin, and are yet to get OnOverlapEnd. */
#ifndef SG_SPACE_TRIGGERS_H
#define SG_SPACE_TRIGGERS_H

#include "core/store/world.h"

typedef struct sg_overlap {
    sg_entity trigger, other;
    uint64_t told_begin, told_end;
    bool ended;  /* the last update reported its end, and the next forgets it */
    bool broken; /* a script saw it end early; the next update reports that */
} sg_overlap;

extern const sg_pool_type sg_overlaps_pool;

/* All of them, in order. */
const sg_overlap *sg_overlaps(const sg_world *world, uint32_t *count);

/* The place of the first that is not before this pair. */
uint32_t sg_seek_overlap(const sg_world *world, sg_entity trigger, sg_entity other);

/* The first place from `from` on that has this `other`, or the count. */
uint32_t sg_seek_overlap_with(sg_world *world, sg_entity other, uint32_t from);

/* For writing all but its entities; NULL if there is no memory. */
sg_overlap *sg_edit_overlap(sg_world *world, uint32_t place);

#endif
