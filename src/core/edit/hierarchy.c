#include "core/edit/hierarchy.h"

#include "core/graph/links.h"
#include "core/graph/names.h"
#include "core/render/render.h"
#include "core/transform/compose.h"
#include "core/transform/pose.h"

static void renumber_children(sg_world *world, sg_slot parent) {
    uint32_t order = 0;
    for (sg_slot child = world->nodes[parent].first_child; child; child = world->nodes[child].next)
        world->nodes[child].order = order++;
}

void sg_link_child(sg_world *world, sg_slot child, sg_slot parent) {
    sg_node *nodes = world->nodes;
    sg_slot first = nodes[parent].first_child, last = first ? nodes[first].previous : child;
    if (first && nodes[last].order == UINT32_MAX)
        renumber_children(world, parent);
    nodes[child].order = first ? nodes[last].order + 1 : 0;
    nodes[child].parent = parent;
    nodes[child].previous = last;
    if (first)
        nodes[last].next = nodes[first].previous = child;
    else
        nodes[parent].first_child = child;
    sg_index_name(world, child);
}

void sg_unlink_child(sg_world *world, sg_slot child) {
    sg_node *nodes = world->nodes, *node = &nodes[child];
    if (!node->parent)
        return;
    sg_unindex_name(world, child);
    sg_slot *first = &nodes[node->parent].first_child;
    nodes[node->next ? node->next : *first].previous = node->previous;
    if (*first == child)
        *first = node->next;
    else
        nodes[node->previous].next = node->next;
    node->parent = node->next = node->previous = SG_NO_SLOT;
}

void sg_spread_presence(sg_world *world, sg_slot top) {
    sg_slot slot = top;
    while (slot) {
        sg_node *node = &world->nodes[slot];
        uint32_t before = node->flags & (SG_NODE_IN_SCENE | SG_NODE_ACTIVE);
        uint32_t after = sg_presence_under(world, node->parent, node->flags);
        if (before == after) {
            slot = sg_skip_subtree(world, top, slot);
            continue;
        }
        node->flags ^= before ^ after;
        world->detached_count += !(after & SG_NODE_IN_SCENE) - !(before & SG_NODE_IN_SCENE);
        sg_journal_presence(&world->journal, slot);
        if (world->pools[SG_POOL_TRAIL].count > 0)
            sg_remove_record(world, SG_POOL_TRAIL, slot);
        if (world->pools[SG_POOL_LAST_POSE].count > 0)
            sg_remove_record(world, SG_POOL_LAST_POSE, slot);
        /* What stays disabled has its turn when it is enabled. */
        if (slot == top && (after & ~before))
            sg_unblend(world, top, SG_NODE_DISABLED);
        slot = sg_next_in_subtree(world, top, slot);
    }
}

/* Makes every check that can refuse a change of parent, except for memory. If the local transform
 * must change, it sets `rebased` and `local`. */
static sg_status plan_move(sg_world *world, sg_entity entity, sg_entity parent, sg_keep keep,
                           sg_transform *local, bool *rebased) {
    sg_slot slot = sg_slot_of(world, entity), to = sg_slot_of(world, parent);
    SG_TRY(sg_check_movable_slot(world, slot));
    if (parent && !to)
        return SG_ERROR_ENTITY;
    if (keep > SG_KEEP_GLOBAL)
        return SG_ERROR_ARGUMENT;
    if (to == world->nodes[slot].parent)
        return SG_OK;
    SG_TRY(sg_check_link(world, slot, to));
    *rebased = keep == SG_KEEP_GLOBAL && !sg_node_has(world, slot, SG_NODE_HAS_ORIGIN);
    if (!*rebased)
        return SG_OK;
    sg_transform global;
    sg_frame frame;
    SG_TRY(sg_get_global(world, entity, &global));
    SG_TRY(sg_frame_given_by(world, to, 0, &frame));
    return sg_local_in_frame(&frame, &global, SG_ALL_PARTS, local);
}

sg_status sg_check_parent(sg_world *world, sg_entity entity, sg_entity parent, sg_keep keep) {
    sg_transform local;
    bool rebased = false;
    return plan_move(world, entity, parent, keep, &local, &rebased);
}

sg_status sg_set_parent(sg_world *world, sg_entity entity, sg_entity parent, sg_keep keep) {
    sg_transform local;
    bool rebased = false;
    SG_TRY(plan_move(world, entity, parent, keep, &local, &rebased));
    sg_slot slot = (sg_slot)entity, from = world->nodes[slot].parent, to = (sg_slot)parent;
    if (from == to)
        return SG_OK;
    if ((to > SG_ROOT_SLOT && !sg_reserve_rows(world, 2)) || !sg_reserve_child_name(world, to))
        return SG_ERROR_MEMORY;

    sg_unlink_child(world, slot);
    if (to) {
        sg_ensure_row(world, to);
        sg_link_child(world, slot, to);
    }
    sg_relink(world, slot);
    if (rebased)
        sg_write_local(world, slot, &local, SG_ALL_PARTS);
    sg_relax_row(world, from);
    sg_journal_edited(&world->journal, slot, SG_TOPIC_LINEAGE);
    sg_spread_presence(world, slot);
    return SG_OK;
}

sg_status sg_move_before(sg_world *world, sg_entity entity, sg_entity sibling) {
    sg_slot slot = sg_slot_of(world, entity), next = sg_slot_of(world, sibling);
    SG_TRY(sg_check_movable_slot(world, slot));
    sg_slot parent = world->nodes[slot].parent;
    if (!parent || next == slot || world->nodes[next].parent != parent)
        return SG_ERROR_ARGUMENT;
    /* The entity is moved to the end, and then so is each sibling that belongs after it. */
    for (sg_slot moving = slot;; moving = next, next = world->nodes[next].next) {
        sg_unlink_child(world, moving);
        sg_link_child(world, moving, parent);
        if (next == slot)
            break;
    }
    renumber_children(world, parent);
    return SG_OK;
}

sg_entity sg_get_parent(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot ? sg_id_of(world, world->nodes[slot].parent) : SG_NO_ENTITY;
}

sg_entity sg_first_child(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot ? sg_id_of(world, world->nodes[slot].first_child) : SG_NO_ENTITY;
}

sg_entity sg_next_sibling(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot ? sg_id_of(world, world->nodes[slot].next) : SG_NO_ENTITY;
}

sg_entity sg_next_descendant(const sg_world *world, sg_entity top, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity), top_slot = sg_slot_of(world, top);
    return slot && top_slot ? sg_id_of(world, sg_next_in_subtree(world, top_slot, slot))
                            : SG_NO_ENTITY;
}

bool sg_is_in_scene(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot && sg_node_has(world, slot, SG_NODE_IN_SCENE);
}

bool sg_is_simulating(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot && sg_simulates(world, slot);
}

bool sg_is_active(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot && sg_node_has(world, slot, SG_NODE_ACTIVE);
}
