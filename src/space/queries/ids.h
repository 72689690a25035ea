/* Gathering the lowest ids of a search, in order, in the caller's own array. */
#ifndef SG_SPACE_IDS_H
#define SG_SPACE_IDS_H

#include "scenegraph.h"

typedef struct sg_ids {
    sg_entity *items;
    size_t capacity;
    size_t count; /* of all that were offered */
} sg_ids;

void sg_offer_id(sg_ids *ids, sg_entity id);

/* Sorts those that were kept. */
void sg_sort_ids(sg_ids *ids);

#endif
