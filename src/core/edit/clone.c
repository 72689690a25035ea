#include "core/edit/clone.h"

#include "core/edit/entity.h"
#include "core/edit/hierarchy.h"
#include "core/edit/origin.h"
#include "core/graph/links.h"
#include "core/graph/names.h"
#include "core/store/inlining.h"
#include "core/transform/compose.h"

enum {
    COPIED_FLAGS = SG_NODE_HAS_TRANSFORM | SG_NODE_RAW_ROTATION | SG_NODE_AFFINE |
                   SG_NODE_FACES_NEGATIVE_Z | SG_NODE_DISABLED
};

static sg_status copy_node(sg_world *world, sg_slot original, sg_slot parent, sg_slot *copy) {
    SG_TRY(sg_new_node(world, parent, world->nodes[original].flags & COPIED_FLAGS, copy));
    sg_name name = sg_share_name(world, original);
    sg_transform local = *sg_stored_local(world, original);
    sg_give_name(world, *copy, &name);
    sg_adopt(world, *copy, parent, &local);
    return SG_OK;
}

/* Oldest first, so that the copy lists them as the original does. */
static bool copy_tags(sg_world *world, sg_slot original, sg_slot copy) {
    const sg_labels *labels = &world->labels;
    uint32_t oldest = 0;
    SG_EACH_HOLDING (holding, labels, original)
        oldest = holding;
    for (uint32_t at = oldest; at; at = labels->holdings[at].previous_on_entity) {
        sg_label label = labels->holdings[at].label;
        if (!labels->entries[label].is_class && !sg_hold_label(world, copy, label))
            return false;
    }
    return true;
}

/* Copies the hierarchy and its tags, and tells whether it has extras or records. */
SG_FLAT static sg_status copy_nodes(sg_world *world, sg_slot top, sg_slot *top_copy,
                                    bool *has_more) {
    sg_slot original = top, parent = SG_NO_SLOT, copy = SG_NO_SLOT;
    for (;;) {
        SG_TRY(copy_node(world, original, parent, &copy));
        if (original == top)
            *top_copy = copy;
        if (!copy_tags(world, original, copy))
            return SG_ERROR_MEMORY;
        *has_more |=
            world->nodes[original].extra || sg_node_has(world, original, SG_NODE_HAD_RECORD);
        if (world->nodes[original].first_child) {
            original = world->nodes[original].first_child;
            parent = copy;
            continue;
        }
        for (; original != top && !world->nodes[original].next;
             parent = world->nodes[parent].parent)
            original = world->nodes[original].parent;
        if (original == top)
            return SG_OK;
        original = world->nodes[original].next;
    }
}

static sg_status copy_extras(sg_world *world, sg_slot top) {
    SG_EACH_IN_SUBTREE (slot, world, top) {
        if (!world->nodes[slot].extra)
            continue;
        sg_entity original = sg_id_of(world, slot);
        sg_entity copy = sg_id_of(world, world->copies[slot]);
        sg_matrix post;
        sg_origin origin;
        if (sg_get_post_matrix(world, original, &post))
            SG_TRY(sg_set_post_matrix(world, copy, &post));
        if (!sg_get_origin(world, original, &origin) || origin.callback)
            continue;
        sg_slot copied_origin = world->copies[(sg_slot)origin.entity];
        if (copied_origin)
            origin.entity = sg_id_of(world, copied_origin);
        SG_TRY(sg_attach_origin(world, (sg_slot)copy, &origin));
    }
    return SG_OK;
}

static bool reserve_copies(sg_world *world) {
    uint32_t had = world->copy_capacity;
    if (had >= world->slot_count)
        return true;
    if (!SG_RESIZE(&world->allocator, world->copies, world->slot_capacity))
        return false;
    world->copy_capacity = world->slot_capacity;
    memset(world->copies + had, 0, (world->copy_capacity - had) * sizeof *world->copies);
    return true;
}

/* Extras and records can name entities, so they need the map from each original to its copy. */
static sg_status copy_mapped(sg_world *world, sg_cloning *cloning) {
    if (!reserve_copies(world))
        return SG_ERROR_MEMORY;
    cloning->copies = world->copies;
    SG_EACH_PAIR (original, copy, world, cloning)
        world->copies[original] = copy;
    sg_status status = copy_extras(world, cloning->top);
    if (status == SG_OK)
        status = sg_clone_records(world, cloning);
    SG_EACH_IN_SUBTREE (original, world, cloning->top)
        world->copies[original] = SG_NO_SLOT;
    return status;
}

sg_status sg_clone_subtree(sg_world *world, sg_entity entity, bool playing, sg_entity *copy) {
    *copy = SG_NO_ENTITY;
    sg_cloning cloning = {.top = sg_slot_of(world, entity), .playing = playing};
    SG_TRY(sg_check_movable_slot(world, cloning.top));
    bool has_more = false;
    sg_status status = copy_nodes(world, cloning.top, &cloning.top_copy, &has_more);
    if (status == SG_OK && has_more)
        status = copy_mapped(world, &cloning);
    if (status == SG_OK)
        *copy = sg_id_of(world, cloning.top_copy);
    else if (cloning.top_copy)
        sg_free_subtree(world, cloning.top_copy, NULL, NULL);
    return status;
}

sg_status sg_clone(sg_world *world, sg_entity entity, sg_entity *copy) {
    return sg_clone_subtree(world, entity, false, copy);
}
