#include "core/graph/select.h"

#include <stdlib.h>

#include "core/store/world.h"

enum { CHOSEN = SG_NODE_MARK, LISTED = SG_NODE_SECOND_MARK };

/* A link of the tree that the chosen entities and their ancestors form. */
typedef struct branch {
    sg_slot parent;
    uint32_t order;
    sg_slot child;
} branch;

static int compare_branches(const void *first, const void *second) {
    const branch *a = first, *b = second;
    return a->parent != b->parent ? (a->parent > b->parent) - (a->parent < b->parent)
                                  : (a->order > b->order) - (a->order < b->order);
}

/* The first child of `parent` in that tree whose order is at least `order`. */
static sg_slot child_from(const branch *sorted, size_t count, sg_slot parent, uint64_t order) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const branch *at = &sorted[middle];
        if (at->parent < parent || (at->parent == parent && at->order < order))
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && sorted[low].parent == parent ? sorted[low].child : SG_NO_SLOT;
}

static bool list_ancestry(sg_world *world, sg_slot top, const sg_entity *entities, size_t count,
                          sg_list *listed) {
    for (size_t i = 0; i < count; i++) {
        sg_slot chosen = sg_slot_of(world, entities[i]);
        for (sg_slot slot = chosen; slot && !sg_node_has(world, slot, LISTED);
             slot = slot == top ? SG_NO_SLOT : world->nodes[slot].parent) {
            if (!sg_list_push(&world->allocator, listed, slot))
                return false;
            sg_node_set(world, slot, LISTED, true);
        }
        if (chosen)
            sg_node_set(world, chosen, CHOSEN, true);
    }
    return true;
}

static size_t walk_branches(const sg_world *world, sg_slot top, const branch *sorted, size_t count,
                            sg_entity *entities) {
    size_t found = 0;
    for (sg_slot slot = top; slot;) {
        if (sg_node_has(world, slot, CHOSEN))
            entities[found++] = sg_id_of(world, slot);
        sg_slot next = child_from(sorted, count, slot, 0);
        for (; !next && slot != top; slot = world->nodes[slot].parent)
            next = child_from(sorted, count, world->nodes[slot].parent,
                              (uint64_t)world->nodes[slot].order + 1);
        slot = next;
    }
    return found;
}

sg_status sg_select(sg_world *world, sg_entity top, sg_entity *entities, size_t *count) {
    sg_slot top_slot = sg_slot_of(world, top);
    if (!top_slot)
        return sg_absence(world);
    sg_list listed = {0};
    branch *branches = NULL;
    bool fits = list_ancestry(world, top_slot, entities, *count, &listed) &&
                SG_RESIZE(&world->allocator, branches, listed.count + 1);
    if (fits) {
        for (uint32_t i = 0; i < listed.count; i++) {
            const sg_node *node = &world->nodes[listed.items[i]];
            branches[i] = (branch){node->parent, node->order, listed.items[i]};
        }
        qsort(branches, listed.count, sizeof *branches, compare_branches);
        *count = walk_branches(world, top_slot, branches, listed.count, entities);
    }
    for (uint32_t i = 0; i < listed.count; i++)
        sg_node_set(world, listed.items[i], LISTED | CHOSEN, false);
    sg_list_free(&world->allocator, &listed);
    SG_RESIZE(&world->allocator, branches, 0);
    return fits ? SG_OK : SG_ERROR_MEMORY;
}
