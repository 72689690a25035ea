/* Lists of entities. */
#ifndef SG_CORE_GRAPH_SELECT_H
#define SG_CORE_GRAPH_SELECT_H

#include "scenegraph.h"

/* A watched entity is one that a script keeps state for. */
sg_status sg_set_watched(sg_world *world, sg_entity entity, bool watched);
bool sg_is_watched(const sg_world *world, sg_entity entity);
bool sg_any_watched(const sg_world *world);

/* Whether a watched entity was destroyed, or changed its presence, since the last call. */
bool sg_take_watched_edits(sg_world *world);

/* Keeps, of the `*count` distinct entities, the live ones that are `top` or under it, and puts
 * them in depth-first order. It visits only them and their ancestors. */
sg_status sg_select(sg_world *world, sg_entity top, sg_entity *entities, size_t *count);

#endif
