/* Finding out when edits have made a tree slow enough to pay for a new one.
 *
 * A tree's cost is each node's area as a multiple of what it was built with, summed. Unlike the
 * plain sum of areas, one huge item does not hide what happens to the rest. Each batch of edits
 * inspects a few more nodes, and the sum is judged when all have had their turn. */
#include "space/tree/node.h"

/* A tree counts as worn once its cost is this many times that of a new one. */
#define WORN 1.25

enum {
    CHANGES_PER_INSPECTION = 3,
    GRACE = 32,      /* spares a tiny tree a build after every few edits */
    SMALL_TREE = 512 /* building this many items at once is as quick as a slice of a rebuild */
};

static double cost_of(const sg_tree *tree, const sg_tree_node *node) {
    if (node->built == 0)
        return 0;
    const sg_tree_node *parent = &tree->nodes[node->above / SG_LANES];
    double swelling = sg_tree_box_girth(sg_lane_box(parent, node->above % SG_LANES)) / node->built;
    return swelling * swelling;
}

static bool is_worn(sg_tree *tree, uint64_t changes) {
    sg_tree_wear *wear = &tree->wear;
    wear->credit += changes;
    if (wear->credit < GRACE)
        return false;
    for (; wear->credit >= CHANGES_PER_INSPECTION && wear->inspected + 1 < tree->node_count;
         wear->credit -= CHANGES_PER_INSPECTION)
        wear->cost += cost_of(tree, &tree->nodes[++wear->inspected]);
    if (wear->inspected + 1 < tree->node_count)
        return false;
    bool worn = wear->cost + 1 > WORN * wear->built_cost * (tree->count + 1) ||
                wear->relinks > 2 * (uint64_t)tree->count + GRACE;
    *wear = (sg_tree_wear){.relinks = wear->relinks, .built_cost = wear->built_cost};
    return worn;
}

/* Whether the items have travelled so far from the anchor that float32 blurs their boxes. A few
 * leaves stand for all, so that one stray does not decide. */
static bool has_left_anchor(const sg_tree *tree) {
    enum { SAMPLES = 8, MOST_DISTANCE = 16 };
    sg_tree_box all = SG_NO_BOX;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        const sg_tree_node *node = &tree->nodes[(2 * i + 1) * tree->node_count / SAMPLES / 2];
        for (unsigned lane = 0; node->built > 0 && lane < SG_LANES; lane++)
            if (node->child[lane] & SG_LEAF)
                all = sg_tree_box_join(all, sg_lane_box(node, lane));
    }
    float girth = sg_tree_box_girth(all);
    sg_lanes gap = sg_lanes_max(all.low, -all.high);
    return girth > 0 && fmaxf(gap[0], fmaxf(gap[1], gap[2])) > MOST_DISTANCE * girth;
}

bool sg_tree_maintain(sg_tree *tree, sg_allocator *allocator) {
    uint64_t changes = tree->wear.changes;
    tree->wear.changes = 0;
    if (!tree->rebuild) {
        if (!is_worn(tree, changes))
            return true;
        /* A replacement copies the boxes, so a new anchor takes a build from the items. */
        if (tree->count <= SMALL_TREE || has_left_anchor(tree) ||
            !sg_tree_begin_rebuild(tree, allocator))
            return false;
    }
    return sg_tree_continue_rebuild(tree, allocator, changes);
}
