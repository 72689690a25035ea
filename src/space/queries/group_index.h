/* A tree over a group's members, whose items are the members' places in the group.
 *
 * A world may have thousands of groups, so they share one feed. It is drained into a short log of
 * the slots that changed, in which each tree has its own position. A tree that has fallen off the
 * end of the log reads all its members again, but only once there have been enough queries to pay
 * for that. */
#ifndef SG_SPACE_QUERIES_GROUP_INDEX_H
#define SG_SPACE_QUERIES_GROUP_INDEX_H

#include "core/motion/group.h"
#include "space/tree/tree.h"

/* The member's slot if it is enabled, else none. */
static inline sg_slot sg_member_slot(const sg_group *group, uint32_t place) {
    const sg_world *world = group->tether.world;
    sg_slot slot = sg_slot_of(world, group->members[place]);
    return sg_node_has(world, slot, SG_NODE_ACTIVE) ? slot : SG_NO_SLOT;
}

/* Of a refreshed entity. */
static inline sg_vec3 sg_position_of(const sg_world *world, sg_slot slot) {
    const sg_node *node = &world->nodes[slot];
    return (node->flags & SG_NODE_HAS_ROW ? world->rows.global : world->props.local)[node->place]
        .translation;
}

/* A tree that has every enabled member where it is now, and perhaps some that have died; or NULL
 * if the caller should try every place. The group's world is open. */
const sg_tree *sg_get_group_tree(sg_group *group);

#endif
