#include "core/edit/entity.h"
#include "core/edit/hierarchy.h"
#include "core/edit/origin.h"
#include "core/graph/links.h"
#include "core/transform/compose.h"

/* The followers that outlive their origin, and where they are. */
typedef struct orphans {
    sg_list slots;
    sg_transform *globals;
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

static void reverse(uint32_t *items, uint32_t first, uint32_t end) {
    for (; first + 1 < end; first++, end--) {
        uint32_t held = items[first];
        items[first] = items[end - 1];
        items[end - 1] = held;
    }
}

/* Puts each orphan after those that will place it, as they may gain shear or fall flat. */
static bool sort_orphans(sg_world *world, sg_list *list) {
    sg_list *climbed = &world->above;
    bool fits = true;
    for (uint32_t i = 0; i < list->count; i++)
        sg_node_set(world, list->items[i], SG_NODE_BELOW, true);
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t first = climbed->count;
        sg_slot slot = list->items[i];
        while (slot && !sg_node_has(world, slot, SG_NODE_ABOVE) && fits) {
            fits = sg_list_push(&world->allocator, climbed, slot);
            sg_node_set(world, slot, SG_NODE_ABOVE, fits);
            slot = sg_node_has(world, slot, SG_NODE_BELOW) ? world->nodes[slot].parent
                                                           : sg_origin_slot(world, slot);
        }
        reverse(climbed->items, first, climbed->count);
    }
    for (uint32_t i = 0, sorted = 0; i < climbed->count; i++) {
        sg_node_set(world, climbed->items[i], SG_NODE_ABOVE, false);
        if (fits && sg_node_has(world, climbed->items[i], SG_NODE_BELOW))
            list->items[sorted++] = climbed->items[i];
    }
    climbed->count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        sg_node_set(world, list->items[i], SG_NODE_BELOW, false);
    return fits;
}

/* Asks every callback that releasing it depends on. An overflow is no failure here. */
static sg_status locate_orphan(sg_world *world, sg_slot slot, sg_transform *global) {
    sg_transform spare;
    SG_TRY(sg_refresh(world, slot));
    *global = *sg_global_of(world, slot, &spare);
    return sg_refresh(world, world->nodes[slot].parent);
}

/* Where no local transform can keep it in place, it keeps the one it has. */
static void release_orphan(sg_world *world, sg_slot slot, const sg_transform *global) {
    sg_frame parent;
    sg_transform local;
    bool stays = sg_frame_given_by(world, world->nodes[slot].parent, 0, &parent) == SG_OK &&
                 sg_local_in_frame(&parent, global, SG_ALL_PARTS, &local) == SG_OK;
    sg_drop_origin(world, slot);
    if (stays)
        sg_write_local(world, slot, &local, SG_ALL_PARTS);
}

static sg_status release_orphans(sg_world *world, sg_slot top, orphans *found) {
    sg_list *slots = &found->slots;
    if (!list_orphans(world, top, slots) || (slots->count > 1 && !sort_orphans(world, slots)) ||
        !SG_RESIZE(&world->allocator, found->globals, slots->count))
        return SG_ERROR_MEMORY;
    for (uint32_t i = 0; i < slots->count; i++)
        SG_TRY(locate_orphan(world, slots->items[i], &found->globals[i]));
    world->reuses_answers = true;
    for (uint32_t i = 0; i < slots->count; i++)
        release_orphan(world, slots->items[i], &found->globals[i]);
    world->reuses_answers = false;
    return SG_OK;
}

void sg_free_subtree(sg_world *world, sg_slot top, sg_farewell_fn farewell, void *user) {
    if (world->origin_count > 0)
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
    if (world->origin_count > 0) {
        orphans found = {.globals = NULL};
        sg_status status = release_orphans(world, top, &found);
        sg_list_free(&world->allocator, &found.slots);
        SG_RESIZE(&world->allocator, found.globals, 0);
        SG_TRY(status);
    }
    sg_free_subtree(world, top, farewell, user);
    return SG_OK;
}

sg_status sg_destroy(sg_world *world, sg_entity entity) {
    return sg_destroy_telling(world, entity, NULL, NULL);
}
