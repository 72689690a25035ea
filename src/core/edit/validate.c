#include "core/edit/validate.h"

#include "core/edit/hierarchy.h"
#include "core/graph/links.h"
#include "core/graph/names.h"
#include "core/transform/compose.h"

#define REQUIRE(invariant)                                                                         \
    do {                                                                                           \
        if (!(invariant))                                                                          \
            return #invariant;                                                                     \
    } while (0)

static const char *check_siblings(const sg_world *world, sg_slot parent) {
    const sg_node *nodes = world->nodes;
    sg_slot first = nodes[parent].first_child, last = SG_NO_SLOT;
    for (sg_slot child = first; child; last = child, child = nodes[child].next) {
        REQUIRE(nodes[child].parent == parent && sg_node_has(world, child, SG_NODE_LIVE));
        REQUIRE(!last || (nodes[child].previous == last && nodes[last].order < nodes[child].order));
        sg_name_key name = sg_key_of(world, child);
        sg_slot leader = sg_first_named(world, parent, &name);
        REQUIRE(leader && nodes[leader].order <= nodes[child].order);
        sg_slot namesake = sg_next_namesake(world, child, &name);
        REQUIRE(!namesake ||
                (nodes[namesake].parent == parent && sg_has_name(world, namesake, &name)));
        REQUIRE(leader == child || sg_next_namesake(world, leader, &name));
    }
    REQUIRE(nodes[first].previous == last);
    return NULL;
}

static const char *check_origin(const sg_world *world, sg_slot slot) {
    const sg_extra *extra = sg_extra_of(world, slot);
    REQUIRE(sg_node_has(world, slot, SG_NODE_HAS_ORIGIN) == (extra->origin || extra->callback));
    REQUIRE(sg_bitset_has(&world->callbacks, slot) == (extra->callback != NULL));
    REQUIRE(sg_bitset_has(&world->render.taken_over, slot) == (extra->takeover != NULL));
    REQUIRE(sg_node_has(world, slot, SG_NODE_HAS_POST) == (extra->post != NULL));
    sg_slot last = SG_NO_SLOT;
    for (sg_slot follower = extra->first_follower; follower;
         last = follower, follower = sg_extra_of(world, follower)->next_follower) {
        REQUIRE(sg_extra_of(world, follower)->origin == slot);
        REQUIRE(sg_extra_of(world, follower)->previous_follower == last);
    }
    return NULL;
}

static const char *check_storage(const sg_world *world, sg_slot slot) {
    const sg_rows *rows = &world->rows;
    const sg_node *node = &world->nodes[slot];
    const sg_transform *local = sg_stored_local(world, slot);
    REQUIRE(sg_transform_is_finite(local));
    REQUIRE(sg_quat_is_unit(local->rotation) != sg_node_has(world, slot, SG_NODE_RAW_ROTATION));
    REQUIRE((node->flags & SG_NODE_HAS_TRANSFORM) ||
            (sg_same_bits(local, &SG_TRANSFORM_IDENTITY) && !(node->flags & SG_NODE_HAS_ORIGIN)));
    if (!(node->flags & SG_NODE_HAS_ROW)) {
        REQUIRE(node->place < world->props.count && world->props.slot[node->place] == slot);
        REQUIRE(node->parent <= SG_ROOT_SLOT && !(node->flags & SG_NODE_HAS_ORIGIN));
        REQUIRE(!sg_is_held(world, slot));
        return NULL;
    }
    sg_row row = node->place, origin = rows->origin[row];
    REQUIRE(row < rows->end && rows->slot[row] == slot);
    REQUIRE(origin == world->nodes[sg_origin_slot(world, slot)].place);
    REQUIRE(!(rows->flags[row] & SG_ROW_SHEARS) ==
            !(node->flags & (SG_NODE_AFFINE | SG_NODE_HAS_POST)));
    return NULL;
}

static const char *check_row(const sg_world *world, sg_row row) {
    const sg_rows *rows = &world->rows;
    unsigned flags = rows->flags[row];
    sg_row origin = rows->origin[row];
    bool moved = sg_bitset_has(&rows->moved, row);
    REQUIRE(sg_bitset_has(&rows->holes, row) == !rows->slot[row]);
    REQUIRE(rows->slot[row] || (!flags && origin == SG_VOID_ROW));
    REQUIRE(sg_bitset_has(&rows->misplaced, row) == (origin > row));
    REQUIRE(!moved || (flags & SG_ROW_DIRTY));
    REQUIRE(moved || !(flags & SG_ROW_DIRTY) || (rows->flags[origin] & SG_ROW_DIRTY));
    REQUIRE(!(flags & SG_ROW_UNDRAWN) || sg_bitset_has(&rows->undrawn, row / SG_BLOCK));
    if (rows->slot[row] && sg_is_fresh(world, row) &&
        !(flags & (SG_ROW_IRREGULAR | SG_ROW_EXACT))) {
        sg_transform composed = sg_transform_compose(&rows->local[row], &rows->global[origin]);
        REQUIRE(!sg_transform_is_finite(&composed) || sg_same_bits(&composed, &rows->global[row]));
    }
    return NULL;
}

static const char *check_entity(const sg_world *world, sg_slot slot) {
    const sg_node *node = &world->nodes[slot];
    REQUIRE(!(node->flags & (SG_NODE_MARK | SG_NODE_SECOND_MARK)));
    REQUIRE(slot == SG_ROOT_SLOT || (node->flags & (SG_NODE_IN_SCENE | SG_NODE_ACTIVE)) ==
                                        sg_presence_under(world, node->parent, node->flags));
    const char *broken = check_siblings(world, slot);
    broken = broken ? broken : check_origin(world, slot);
    return broken ? broken : check_storage(world, slot);
}

/* An entity in a loop is not reached from above, so this also shows that there is none. */
static const char *check_counts(const sg_world *world) {
    uint32_t live = 0, detached = 0, followers = 0, descended = 0, affected = 0;
    for (sg_slot top = SG_ROOT_SLOT; top < world->slot_count; top++) {
        if (!sg_node_has(world, top, SG_NODE_LIVE))
            continue;
        live++;
        detached += !sg_node_has(world, top, SG_NODE_IN_SCENE);
        followers += sg_node_has(world, top, SG_NODE_HAS_ORIGIN);
        SG_EACH_IN_SUBTREE (slot, world, world->nodes[top].parent ? SG_NO_SLOT : top)
            descended++;
        SG_EACH_AFFECTED (slot, world, sg_origin_slot(world, top) ? SG_NO_SLOT : top)
            affected++;
    }
    REQUIRE(live == world->entity_count + 1 && live == descended && live == affected);
    REQUIRE(detached == world->detached_count);
    REQUIRE(followers == world->origin_count);
    REQUIRE(world->entity_count ==
            world->props.count + world->rows.end - SG_FIRST_ROW - world->rows.holes.count);
    return NULL;
}

const char *sg_validate(const sg_world *world) {
    REQUIRE(world->nodes[SG_NO_SLOT].flags == 0 && !world->nodes[SG_NO_SLOT].previous);
    REQUIRE(world->rows.end % SG_BLOCK == 0 && world->rows.end <= world->rows.capacity);
    const char *broken = NULL;
    for (sg_slot slot = SG_ROOT_SLOT; !broken && slot < world->slot_count; slot++)
        if (sg_node_has(world, slot, SG_NODE_LIVE))
            broken = check_entity(world, slot);
    for (sg_row row = SG_FIRST_ROW; !broken && row < world->rows.end; row++)
        broken = check_row(world, row);
    return broken ? broken : check_counts(world);
}
