#include "core/compose.h"
#include "core/entity.h"
#include "core/hierarchy.h"
#include "core/links.h"
#include "core/origin.h"

/* The followers that outlive their origin, and the local transforms that keep them in place. */
typedef struct orphans {
    sg_list slots;
    sg_transform *locals;
} orphans;

static void set_doomed(sg_world *world, sg_slot top, bool doomed) {
    SG_EACH_IN_SUBTREE (slot, world, top)
        sg_node_set(world, slot, SG_NODE_DOOMED, doomed);
}

static bool list_orphans(sg_world *world, sg_slot top, sg_list *list) {
    bool fits = true;
    set_doomed(world, top, true);
    SG_EACH_IN_SUBTREE (slot, world, top)
        for (sg_slot follower = sg_extra_of(world, slot)->first_follower; follower && fits;
             follower = sg_extra_of(world, follower)->next_follower)
            if (!sg_node_has(world, follower, SG_NODE_DOOMED))
                fits = sg_list_push(&world->allocator, list, follower);
    set_doomed(world, top, false);
    return fits;
}

static sg_status place_orphan(sg_world *world, sg_slot slot, sg_transform *local) {
    sg_transform global;
    sg_frame parent;
    *local = sg_local_of(world, slot);
    sg_status status = sg_get_global(world, sg_id_of(world, slot), &global);
    if (status == SG_OK)
        status = sg_frame_given_by(world, world->nodes[slot].parent, 0, &parent);
    if (status == SG_OK)
        status = sg_local_in_frame(&parent, &global, SG_ALL_PARTS, local);
    /* Where no local transform can keep it in place, it keeps the one it has. */
    return status == SG_ERROR_ZERO_SCALE || status == SG_ERROR_NOT_FINITE ? SG_OK : status;
}

static sg_status release_orphans(sg_world *world, sg_slot top, orphans *found) {
    if (!list_orphans(world, top, &found->slots) ||
        !SG_RESIZE(&world->allocator, found->locals, found->slots.count))
        return SG_ERROR_MEMORY;
    for (uint32_t i = 0; i < found->slots.count; i++)
        SG_TRY(place_orphan(world, found->slots.items[i], &found->locals[i]));
    for (uint32_t i = 0; i < found->slots.count; i++) {
        sg_drop_origin(world, found->slots.items[i]);
        sg_write_local(world, found->slots.items[i], &found->locals[i], SG_ALL_PARTS);
    }
    return SG_OK;
}

void sg_free_subtree(sg_world *world, sg_slot top, sg_farewell_fn farewell, void *user) {
    if (world->follower_count > 0)
        SG_EACH_IN_SUBTREE (slot, world, top)
            sg_drop_origin(world, slot);
    /* Children first, always from the front. */
    for (sg_slot slot = top, parent;; slot = parent) {
        while (world->nodes[slot].first_child)
            slot = world->nodes[slot].first_child;
        parent = world->nodes[slot].parent;
        if (farewell)
            farewell(user, sg_id_of(world, slot));
        sg_unlink_child(world, slot);
        sg_unstore(world, slot);
        sg_free_node(world, slot);
        if (slot == top) {
            sg_relax_row(world, parent);
            return;
        }
    }
}

sg_status sg_destroy_telling(sg_world *world, sg_entity entity, sg_farewell_fn farewell,
                             void *user) {
    sg_slot top = sg_slot_of(world, entity);
    SG_TRY(sg_check_movable_slot(world, top));
    if (world->follower_count > 0) {
        orphans found = {.locals = NULL};
        sg_status status = release_orphans(world, top, &found);
        sg_list_free(&world->allocator, &found.slots);
        SG_RESIZE(&world->allocator, found.locals, 0);
        SG_TRY(status);
    }
    sg_free_subtree(world, top, farewell, user);
    return SG_OK;
}

sg_status sg_destroy(sg_world *world, sg_entity entity) {
    return sg_destroy_telling(world, entity, NULL, NULL);
}
