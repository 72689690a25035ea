/* Finding entities by their labels. */
#ifndef SG_CORE_GRAPH_TAGS_H
#define SG_CORE_GRAPH_TAGS_H

#include "core/store/world.h"

/* At least as many as the entities that hold the label, or a subclass of it. */
size_t sg_count_holders(const sg_world *world, sg_label label);

/* Lists the holders among `top` and its descendants, depth first. `found` has room for
 * sg_count_holders. It costs the subtree or the holders, whichever is less. */
sg_status sg_find_holders(sg_world *world, sg_slot top, sg_label label, sg_entity *found,
                          size_t *count);

/* How many entities a walk can pass for the price of sorting one holder into place. */
enum { SG_STEPS_PER_HOLDER = 16 };

#endif
