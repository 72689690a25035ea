/* Making and freeing single entities. */
#ifndef SG_CORE_EDIT_ENTITY_H
#define SG_CORE_EDIT_ENTITY_H

#include "core/store/world.h"

bool sg_entities_init(sg_world *world);
void sg_entities_free(sg_world *world);

/* Makes an unnamed entity's node, with no parent and no stored transform yet, and reserves all
 * that sg_adopt needs to put it under `parent`. Until then sg_free_node can undo it. */
sg_status sg_new_node(sg_world *world, sg_slot parent, uint32_t flags, sg_slot *slot);
void sg_adopt(sg_world *world, sg_slot slot, sg_slot parent, const sg_transform *local);

/* Extends the world to `count` slots. The new ones are retired: no entity ever gets one. */
sg_status sg_add_retired_slots(sg_world *world, uint32_t count);

/* The slot that the next new entity will take. */
static inline sg_slot sg_upcoming_slot(const sg_world *world) {
    return world->free_slot ? world->free_slot : world->slot_count;
}

/* Frees a node that nothing is linked to any more, with its name and its extra. */
void sg_free_node(sg_world *world, sg_slot slot);

/* Without a transform component, the local transform is the identity and has no origin. */
sg_status sg_set_has_transform(sg_world *world, sg_entity entity, bool present);

#endif
