/* Lists of entities. */
#ifndef SG_CORE_GRAPH_SELECT_H
#define SG_CORE_GRAPH_SELECT_H

#include "scenegraph.h"

/* Filters the `*count` entities down to the live ones at or under `top`, without duplicates, and
 * sorts them depth first. It visits only them and their ancestors. */
sg_status sg_select(sg_world *world, sg_entity top, sg_entity *entities, size_t *count);

#endif
