/* Walking along parent and origin links, with no recursion and no stack.
 *
 * An entity's dependents are those placed relative to it: its children that have no origin of
 * their own, then its followers. */
#ifndef SG_CORE_GRAPH_LINKS_H
#define SG_CORE_GRAPH_LINKS_H

#include "core/store/world.h"

/* What follows the subtree of `slot` in a depth-first walk of the hierarchy under `top`. */
static inline sg_slot sg_skip_subtree(const sg_world *world, sg_slot top, sg_slot slot) {
    while (slot && slot != top && !world->nodes[slot].next)
        slot = world->nodes[slot].parent;
    return slot == top ? SG_NO_SLOT : world->nodes[slot].next;
}

static inline sg_slot sg_next_in_subtree(const sg_world *world, sg_slot top, sg_slot slot) {
    sg_slot child = world->nodes[slot].first_child;
    return child ? child : sg_skip_subtree(world, top, slot);
}

/* `top` and its descendants, parents first. */
#define SG_EACH_IN_SUBTREE(slot, world, top)                                                       \
    for (sg_slot slot = (top); slot; (slot) = sg_next_in_subtree(world, top, slot))

static inline bool sg_is_in_subtree(const sg_world *world, sg_slot slot, sg_slot top) {
    while (slot && slot != top)
        slot = world->nodes[slot].parent;
    return slot != SG_NO_SLOT;
}

/* Whether `slot` is in the subtree of `top`, or moves with it by way of an origin. */
static inline bool sg_is_part_of(const sg_world *world, sg_slot slot, sg_slot top) {
    if (sg_is_in_subtree(world, slot, top))
        return true;
    if (world->origin_count == 0)
        return false;
    while (slot && slot != top)
        slot = sg_origin_slot(world, slot);
    return slot != SG_NO_SLOT;
}

static inline sg_slot sg_dependent_from(const sg_world *world, sg_slot origin, sg_slot child) {
    if (world->origin_count == 0)
        return child;
    while (sg_node_has(world, child, SG_NODE_HAS_ORIGIN))
        child = world->nodes[child].next;
    return child ? child : sg_extra_of(world, origin)->first_follower;
}

static inline sg_slot sg_first_dependent(const sg_world *world, sg_slot origin) {
    return sg_dependent_from(world, origin, world->nodes[origin].first_child);
}

static inline sg_slot sg_next_dependent(const sg_world *world, sg_slot dependent) {
    const sg_node *node = &world->nodes[dependent];
    return node->flags & SG_NODE_HAS_ORIGIN ? world->extras[node->extra].next_follower
                                            : sg_dependent_from(world, node->parent, node->next);
}

#define SG_EACH_DEPENDENT(slot, world, origin)                                                     \
    for (sg_slot slot = sg_first_dependent(world, origin); slot;                                   \
         (slot) = sg_next_dependent(world, slot))

/* As sg_skip_subtree and sg_next_in_subtree, over all that depends on `top`, directly or not. */
static inline sg_slot sg_skip_affected(const sg_world *world, sg_slot top, sg_slot slot) {
    for (; slot != top; slot = sg_origin_slot(world, slot)) {
        sg_slot next = sg_next_dependent(world, slot);
        if (next)
            return next;
    }
    return SG_NO_SLOT;
}

static inline sg_slot sg_next_affected(const sg_world *world, sg_slot top, sg_slot slot) {
    sg_slot dependent = sg_first_dependent(world, slot);
    return dependent ? dependent : sg_skip_affected(world, top, slot);
}

#define SG_EACH_AFFECTED(slot, world, top)                                                         \
    for (sg_slot slot = (top); slot; (slot) = sg_next_affected(world, top, slot))

/* SG_ERROR_CYCLE if a parent or origin link from `from` to `to` would close a loop. */
sg_status sg_check_link(sg_world *world, sg_slot from, sg_slot to);

#endif
