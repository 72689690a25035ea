/* The cycle check. It climbs from the new origin and descends from the entity in step, and stops
 * when either runs out. So it costs the smaller side, and a chain grows cheaply at both ends. */
#include "core/graph/links.h"

enum { CLIMBED = SG_NODE_MARK, DESCENDED = SG_NODE_SECOND_MARK };

typedef struct search {
    sg_list *queue;
    uint32_t mark, goal; /* its own mark, and the other side's */
    uint32_t done;
    sg_slot child, follower; /* the next of each, when descending */
} search;

static sg_status reach(sg_world *world, search *side, sg_slot slot) {
    if (!slot || sg_node_has(world, slot, side->mark))
        return SG_OK;
    if (sg_node_has(world, slot, side->goal))
        return SG_ERROR_CYCLE;
    if (!sg_list_push(&world->allocator, side->queue, slot))
        return SG_ERROR_MEMORY;
    sg_node_set(world, slot, side->mark, true);
    return SG_OK;
}

static bool exhausted(const search *side) {
    return side->done == side->queue->count && !side->child && !side->follower;
}

static sg_status climb(sg_world *world, search *up) {
    sg_slot slot = up->queue->items[up->done++];
    SG_TRY(reach(world, up, world->nodes[slot].parent));
    return reach(world, up, sg_extra_of(world, slot)->origin);
}

/* One link a step, so that a wide parent is not scanned. */
static sg_status descend(sg_world *world, search *down) {
    sg_slot slot = down->child ? down->child : down->follower;
    if (down->child)
        down->child = world->nodes[slot].next;
    else if (down->follower)
        down->follower = sg_extra_of(world, slot)->next_follower;
    else {
        sg_slot opened = down->queue->items[down->done++];
        down->child = world->nodes[opened].first_child;
        down->follower = sg_extra_of(world, opened)->first_follower;
    }
    return reach(world, down, slot);
}

static void clear_marks(sg_world *world, const search *side) {
    while (side->queue->count > 0)
        sg_node_set(world, side->queue->items[--side->queue->count], side->mark, false);
}

sg_status sg_check_link(sg_world *world, sg_slot from, sg_slot to) {
    if (from == to)
        return SG_ERROR_CYCLE;
    if (to <= SG_ROOT_SLOT || !sg_is_held(world, from))
        return SG_OK;

    search up = {.queue = &world->cycle_search.climbed, .mark = CLIMBED, .goal = DESCENDED};
    search down = {.queue = &world->cycle_search.descended, .mark = DESCENDED, .goal = CLIMBED};
    sg_status status = reach(world, &up, to);
    if (status == SG_OK)
        status = reach(world, &down, from);
    while (status == SG_OK && !exhausted(&up) && !exhausted(&down)) {
        status = climb(world, &up);
        if (status == SG_OK)
            status = descend(world, &down);
    }
    clear_marks(world, &up);
    clear_marks(world, &down);
    return status;
}
