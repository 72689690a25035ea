/* Naming an entity in a message, in bounded time and space. */
#ifndef SG_CORE_GRAPH_BRIEF_PATH_H
#define SG_CORE_GRAPH_BRIEF_PATH_H

#include "core/store/world.h"

/* Whether sg_get_path is quick for this entity. It costs the entity's depth, and at each level a
 * count of the earlier siblings that have the same name. */
bool sg_has_cheap_path(const sg_world *world, sg_slot slot);

enum { SG_BRIEF_PATH = 160 };

/* Writes as many of the last names of the entity's path as fit, quoted; nothing if it is dead. */
void sg_write_brief_path(const sg_world *world, sg_entity id, char path[SG_BRIEF_PATH]);

#endif
