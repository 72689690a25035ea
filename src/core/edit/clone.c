#include "core/edit/clone.h"

#include "core/edit/entity.h"
#include "core/edit/hierarchy.h"
#include "core/edit/origin.h"
#include "core/graph/links.h"
#include "core/store/inlining.h"
#include "core/transform/compose.h"

enum {
    COPIED_FLAGS = SG_NODE_HAS_TRANSFORM | SG_NODE_RAW_ROTATION | SG_NODE_AFFINE |
                   SG_NODE_FACES_NEGATIVE_Z | SG_NODE_DISABLED | SG_NODE_WATCHED
};

static sg_status copy_node(sg_world *world, sg_slot original, sg_slot parent, sg_slot *copy) {
    SG_TRY(sg_new_node(world, parent, world->nodes[original].flags & COPIED_FLAGS, copy));
    sg_name name = sg_share_name(world, original);
    sg_transform local = *sg_stored_local(world, original);
    sg_give_name(world, *copy, &name);
    sg_adopt(world, *copy, parent, &local);
    return SG_OK;
}

/* Copies the hierarchy, and notes in each original's extra which entity is its copy. */
SG_FLAT static sg_status copy_nodes(sg_world *world, sg_slot top, sg_slot *top_copy,
                                    bool *has_extras) {
    sg_slot original = top, parent = SG_NO_SLOT, copy = SG_NO_SLOT;
    for (;;) {
        SG_TRY(copy_node(world, original, parent, &copy));
        if (original == top)
            *top_copy = copy;
        if (world->nodes[original].extra) {
            sg_extra_of(world, original)->twin = copy;
            *has_extras = true;
        }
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
        sg_entity original = sg_id_of(world, slot);
        sg_entity copy = sg_id_of(world, sg_extra_of(world, slot)->twin);
        sg_matrix post;
        sg_origin origin;
        if (sg_get_post_matrix(world, original, &post))
            SG_TRY(sg_set_post_matrix(world, copy, &post));
        if (!sg_get_origin(world, original, &origin) || origin.callback)
            continue;
        sg_slot twin = sg_extra_of(world, (sg_slot)origin.entity)->twin;
        if (twin)
            origin.entity = sg_id_of(world, twin);
        SG_TRY(sg_attach_origin(world, (sg_slot)copy, &origin));
    }
    return SG_OK;
}

sg_status sg_clone_subtree(sg_world *world, sg_entity entity, bool playing, sg_entity *copy) {
    *copy = SG_NO_ENTITY;
    sg_slot top = sg_slot_of(world, entity), top_copy = SG_NO_SLOT;
    SG_TRY(sg_check_movable_slot(world, top));
    bool has_extras = false;
    sg_status status = copy_nodes(world, top, &top_copy, &has_extras);
    if (status == SG_OK && has_extras)
        status = copy_extras(world, top);
    if (has_extras)
        SG_EACH_IN_SUBTREE (slot, world, top)
            sg_extra_of(world, slot)->twin = SG_NO_SLOT;
    if (status == SG_OK)
        status = sg_clone_belongings(world, top, top_copy, playing);
    if (status == SG_OK)
        *copy = sg_id_of(world, top_copy);
    else if (top_copy)
        sg_free_subtree(world, top_copy, NULL, NULL);
    return status;
}

sg_status sg_clone(sg_world *world, sg_entity entity, sg_entity *copy) {
    return sg_clone_subtree(world, entity, false, copy);
}
