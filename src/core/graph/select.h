/* Lists of entities. */
#ifndef SG_CORE_GRAPH_SELECT_H
#define SG_CORE_GRAPH_SELECT_H

#include "scenegraph.h"

/* Keeps, of the `*count` entities, once each,, the live ones that are `top` or under it, and puts
 * them in depth-first order. It visits only them and their ancestors. */
sg_status sg_select(sg_world *world, sg_entity top, sg_entity *entities, size_t *count);

#endif
