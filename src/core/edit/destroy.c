/* Destroying a subtree. It needs no memory to succeed.
 *
 * An orphan is an entity outside the subtree that follows an origin inside it. It goes back to its
 * parent and keeps its global transform. Orphans are released from the top down, since one orphan
 * may decide where another's parent is. An orphan's row is not recomposed before it is released, so
 * it still holds the global transform to keep. */
#include "core/edit/entity.h"
#include "core/edit/hierarchy.h"
#include "core/edit/origin.h"
#include "core/graph/links.h"
#include "core/transform/compose.h"

enum { DOOMED = SG_NODE_MARK, CLIMBED = SG_NODE_SECOND_MARK };

/* The orphans are listed through their extras. */
#define SG_EACH_ORPHAN(slot, world, first)                                                         \
    for (sg_slot slot = (first); slot; (slot) = sg_extra_of(world, slot)->next)

static void set_doomed(sg_world *world, sg_slot top, bool doomed) {
    SG_EACH_IN_SUBTREE (slot, world, top)
        sg_node_set(world, slot, DOOMED, doomed);
}

/* Whether an entity outside the subtree has its origin inside it. */
static bool is_orphan(const sg_world *world, sg_slot slot) {
    return sg_node_has(world, sg_extra_of(world, slot)->origin, DOOMED);
}

static sg_slot origin_afterwards(const sg_world *world, sg_slot slot) {
    return is_orphan(world, slot) ? world->nodes[slot].parent : sg_origin_slot(world, slot);
}

/* Climbs from `start`, and appends the orphans that no earlier climb met, the highest first. `end`
 * points to the list's last link, and the new last link is returned. */
static sg_slot *append_climb(sg_world *world, sg_slot start, sg_slot *end) {
    if (sg_node_has(world, start, CLIMBED))
        return end;
    for (sg_slot slot = start; slot && !sg_node_has(world, slot, CLIMBED);
         slot = origin_afterwards(world, slot)) {
        sg_node_set(world, slot, CLIMBED, true);
        if (is_orphan(world, slot)) {
            sg_extra_of(world, slot)->next = *end;
            *end = slot;
        }
    }
    return &sg_extra_of(world, start)->next;
}

/* Lists the orphans and returns the first. Each comes after any that its position will depend
 * on. */
static sg_slot list_orphans(sg_world *world, sg_slot top) {
    sg_slot first = SG_NO_SLOT, *end = &first;
    set_doomed(world, top, true);
    SG_EACH_IN_SUBTREE (slot, world, top)
        for (sg_slot follower = sg_extra_of(world, slot)->first_follower; follower;
             follower = sg_extra_of(world, follower)->next_follower)
            if (!sg_node_has(world, follower, DOOMED))
                end = append_climb(world, follower, end);
    SG_EACH_ORPHAN (orphan, world, first)
        for (sg_slot slot = orphan; sg_node_has(world, slot, CLIMBED);
             slot = origin_afterwards(world, slot))
            sg_node_set(world, slot, CLIMBED, false);
    set_doomed(world, top, false);
    return first;
}

/* Where no local transform can keep it in place, it keeps the one it has. */
static void release_orphan(sg_world *world, sg_slot slot) {
    sg_row row = world->nodes[slot].place;
    sg_frame parent;
    sg_transform local;
    if (sg_frame_given_by(world, world->nodes[slot].parent, 0, &parent) == SG_OK &&
        sg_local_in_frame(&parent, &world->rows.global[row], SG_ALL_PARTS, &local) == SG_OK) {
        world->rows.local[row] = local;
        sg_node_set(world, slot, SG_NODE_RAW_ROTATION, false);
    }
    sg_unlink_origin(world, slot);
    sg_relink_row(world, slot);
    sg_relax_row(world, slot);
}

static sg_status release_orphans(sg_world *world, sg_slot top) {
    sg_slot first = list_orphans(world, top);
    if (!first)
        return SG_OK;
    /* This runs every origin callback that the later steps depend on, so it is the only step that
     * can fail. */
    SG_EACH_ORPHAN (orphan, world, first) {
        SG_TRY(sg_refresh(world, orphan));
        SG_TRY(sg_refresh(world, world->nodes[orphan].parent));
    }
    /* Once is enough, since what is refreshed from here on lies above all that is still to move.
     * So no chain of parents is climbed twice. */
    sg_advance_clock(world);
    world->reuses_answers = true;
    SG_EACH_ORPHAN (orphan, world, first)
        release_orphan(world, orphan);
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
    if (world->origin_count > 0)
        SG_TRY(release_orphans(world, top));
    sg_free_subtree(world, top, farewell, user);
    return SG_OK;
}

sg_status sg_destroy(sg_world *world, sg_entity entity) {
    return sg_destroy_telling(world, entity, NULL, NULL);
}
