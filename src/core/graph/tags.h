/* Finding entities by their labels. */
#ifndef SG_CORE_GRAPH_TAGS_H
#define SG_CORE_GRAPH_TAGS_H

#include "core/store/world.h"

/* Lists the entities among `top` and its descendants that hold the label or a subclass, depth
 * first. Its time follows the size of the subtree or the number of holders, whichever is less. If
 * `count` comes back above `room`, call again with that much room. */
sg_status sg_find_holders(sg_world *world, sg_slot top, sg_label label, sg_entity *found,
                          size_t room, size_t *count);

/* How many entities a walk can pass for the price of sorting one holder into place. */
enum { SG_STEPS_PER_HOLDER = 16 };

/* Whether the entity holds a class of that name, or a subclass of one. It looks only at classes
 * whose names are hidden, or only at the others. */
bool sg_holds_class_named(const sg_world *world, sg_slot slot, const char *name, size_t length,
                          bool hidden);

#endif
