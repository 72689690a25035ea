/* Parents, children, and what an entity inherits from its place among them. */
#ifndef SG_CORE_EDIT_HIERARCHY_H
#define SG_CORE_EDIT_HIERARCHY_H

#include "core/store/world.h"

/* These update only the hierarchy's links and the name index. Call sg_reserve_child_name before
 * linking. */
void sg_link_child(sg_world *world, sg_slot child, sg_slot parent);
void sg_unlink_child(sg_world *world, sg_slot child);

/* SG_NODE_IN_SCENE and SG_NODE_ACTIVE, for a node with those flags under that parent. */
static inline uint32_t sg_presence_under(const sg_world *world, sg_slot parent, uint32_t flags) {
    uint32_t inherited = parent ? world->nodes[parent].flags : SG_NODE_ACTIVE;
    return inherited & (SG_NODE_IN_SCENE | (flags & SG_NODE_DISABLED ? 0 : SG_NODE_ACTIVE));
}

/* Passes a change of SG_NODE_IN_SCENE or SG_NODE_ACTIVE down the subtree. It costs nothing if
 * neither has changed. */
void sg_spread_presence(sg_world *world, sg_slot top);

/* The status that sg_set_parent would give, given enough memory. It changes nothing. */
sg_status sg_check_parent(sg_world *world, sg_entity entity, sg_entity parent, sg_keep keep);

/* Puts the entity just before a sibling. It allocates nothing. */
sg_status sg_move_before(sg_world *world, sg_entity entity, sg_entity sibling);

bool sg_is_active(const sg_world *world, sg_entity entity);

/* Called for each entity that is being destroyed. It must not touch the world. */
typedef void (*sg_farewell_fn)(void *user, sg_entity entity);
sg_status sg_destroy_telling(sg_world *world, sg_entity entity, sg_farewell_fn farewell,
                             void *user);

/* Frees a subtree that has no followers outside itself. It cannot fail. */
void sg_free_subtree(sg_world *world, sg_slot top, sg_farewell_fn farewell, void *user);

#endif
