/* A tree's storage, and keeping it valid as its items come, move and go. */
#include <string.h>

#include "space/tree/node.h"

_Static_assert(sizeof(sg_tree_node) == 2 * SG_CACHE_LINE, "a node is two cache lines");

/* If more than this share of the items have left their nodes, a new build is cheaper than moving
 * them. */
enum { STRAYS_TO_BUILD = 8 };

void sg_tree_free(sg_tree *tree, sg_allocator *allocator) {
    sg_tree_cancel_rebuild(tree, allocator);
    SG_RESIZE(allocator, tree->nodes, 0);
    SG_RESIZE(allocator, tree->places, 0);
    *tree = (sg_tree){0};
}

void sg_tree_freeze(sg_tree *tree, sg_allocator *allocator) {
    SG_RESIZE(allocator, tree->places, 0);
    tree->item_capacity = 0;
}

bool sg_tree_reserve_nodes(sg_tree *tree, sg_allocator *allocator, uint32_t more) {
    uint32_t needed = tree->node_count + more, capacity = needed + needed / 8;
    if (needed <= tree->node_capacity)
        return true;
    if (capacity >= UINT32_MAX / SG_LANES || !SG_RESIZE(allocator, tree->nodes, capacity))
        return false;
    tree->node_capacity = capacity;
    return true;
}

bool sg_tree_reserve_items(sg_tree *tree, sg_allocator *allocator, uint32_t end) {
    uint32_t had = tree->item_capacity, capacity = had ? end + end / 8 : end;
    if (end <= had)
        return true;
    if ((tree->rebuild && !sg_bitset_reserve(allocator, &tree->stale, capacity)) ||
        !SG_RESIZE(allocator, tree->places, capacity))
        return false;
    memset(tree->places + had, 0, (capacity - had) * sizeof *tree->places);
    tree->item_capacity = capacity;
    return true;
}

uint32_t sg_tree_new_node(sg_tree *tree) {
    uint32_t index = tree->free_node;
    if (index)
        tree->free_node = tree->nodes[index].above;
    else
        index = tree->node_count++;
    sg_clear_lanes(&tree->nodes[index]);
    return index;
}

static sg_tree_entry entry_at(const sg_tree_node *node, unsigned lane) {
    return (sg_tree_entry){sg_lane_box(node, lane), node->child[lane]};
}

void sg_tree_fit_above(sg_tree *tree, uint32_t index) {
    while (index) {
        const sg_tree_node *node = &tree->nodes[index];
        unsigned lane = node->above % SG_LANES;
        index = node->above / SG_LANES;
        sg_tree_box box = sg_node_box(node), old = sg_lane_box(&tree->nodes[index], lane);
        if (!sg_flag_bits((box.low != old.low) | (box.high != old.high)))
            return;
        sg_set_lane_box(&tree->nodes[index], lane, box);
    }
}

static void allow_present_girth(sg_tree_node *node) {
    node->limit = SG_TREE_STRETCH * sg_tree_box_girth(sg_node_box(node));
}

static void unlink_leaf(sg_tree *tree, uint32_t item) {
    uint32_t place = tree->places[item] - 1, index = place / SG_LANES;
    sg_tree_node *node = &tree->nodes[index];
    tree->places[item] = 0;
    node->child[place % SG_LANES] = 0;
    sg_set_lane_box(node, place % SG_LANES, SG_NO_BOX);
    unsigned left = 0, last = 0;
    for (unsigned lane = 0; lane < SG_LANES; lane++)
        if (node->child[lane]) {
            left++;
            last = lane;
        }
    if (index && left == 1) {
        sg_tree_entry only_child = entry_at(node, last);
        uint32_t above = node->above;
        sg_tree_link(tree, above, &only_child);
        node->built = 0;
        node->above = tree->free_node;
        tree->free_node = index;
        index = above / SG_LANES;
    }
    sg_tree_fit_above(tree, index);
}

/* The node that takes a new leaf: the way down follows the child that grows least. */
static uint32_t choose_node(const sg_tree *tree, sg_tree_box box) {
    for (uint32_t index = 0;;) {
        const sg_tree_node *node = &tree->nodes[index];
        uint32_t best = SG_LEAF;
        float best_cost = INFINITY;
        for (unsigned lane = 0; lane < SG_LANES; lane++) {
            if (!node->child[lane])
                continue;
            sg_tree_box held = sg_lane_box(node, lane), both = sg_tree_box_join(held, box);
            /* Pairing with a leaf costs all of the pair's area. Between equals, the smaller wins.
             */
            float kept = node->child[lane] & SG_LEAF ? 0 : 0.99F * sg_tree_box_area(held);
            float cost = sg_tree_box_area(both) - kept;
            if (cost < best_cost) {
                best_cost = cost;
                best = node->child[lane];
            }
        }
        if (best & SG_LEAF)
            return index;
        index = best;
    }
}

/* The two of five entries that are best apart from the other three, as a mask. */
static unsigned choose_pair(const sg_tree_entry entries[SG_LANES + 1]) {
    unsigned best = 3;
    float best_cost = INFINITY;
    for (unsigned a = 0; a < SG_LANES; a++)
        for (unsigned b = a + 1; b <= SG_LANES; b++) {
            sg_tree_box rest = SG_NO_BOX;
            for (unsigned i = 0; i <= SG_LANES; i++)
                if (i != a && i != b)
                    rest = sg_tree_box_join(rest, entries[i].box);
            float cost = sg_tree_box_area(rest) +
                         sg_tree_box_area(sg_tree_box_join(entries[a].box, entries[b].box));
            if (cost < best_cost) {
                best_cost = cost;
                best = 1U << a | 1U << b;
            }
        }
    return best;
}

/* Shares a full node's children and one more between two nodes, and returns the new one. */
static sg_tree_entry split(sg_tree *tree, uint32_t index, const sg_tree_entry *extra) {
    uint32_t sibling = sg_tree_new_node(tree);
    sg_tree_node *node = &tree->nodes[index];
    sg_tree_entry entries[SG_LANES + 1] = {entry_at(node, 0), entry_at(node, 1), entry_at(node, 2),
                                           entry_at(node, 3), *extra};
    unsigned pair = choose_pair(entries);
    uint32_t next[2] = {index * SG_LANES, sibling * SG_LANES};
    sg_clear_lanes(node);
    for (unsigned i = 0; i <= SG_LANES; i++)
        sg_tree_link(tree, next[pair >> i & 1]++, &entries[i]);
    tree->nodes[sibling].built = node->built;
    allow_present_girth(node);
    allow_present_girth(&tree->nodes[sibling]);
    return (sg_tree_entry){sg_node_box(&tree->nodes[sibling]), sibling};
}

/* Moves the root's children to a new node under it, and returns that. */
static uint32_t lower_root(sg_tree *tree) {
    uint32_t index = sg_tree_new_node(tree);
    sg_tree_node *root = tree->nodes;
    sg_tree_entry lowered = {sg_node_box(root), index};
    for (unsigned lane = 0; lane < SG_LANES; lane++) {
        sg_tree_entry child = entry_at(root, lane);
        sg_tree_link(tree, index * SG_LANES + lane, &child);
    }
    tree->nodes[index].built = sg_tree_box_girth(lowered.box);
    sg_clear_lanes(root);
    sg_tree_link(tree, 0, &lowered);
    tree->height++;
    return index;
}

static bool link_leaf(sg_tree *tree, sg_allocator *allocator, sg_tree_entry entry) {
    if (tree->height == SG_TREE_MAX_HEIGHT ||
        !sg_tree_reserve_nodes(tree, allocator, tree->height + 1))
        return false;
    tree->wear.relinks++;
    for (uint32_t index = choose_node(tree, entry.box);;) {
        for (unsigned lane = 0; lane < SG_LANES; lane++)
            if (!tree->nodes[index].child[lane]) {
                sg_tree_link(tree, index * SG_LANES + lane, &entry);
                allow_present_girth(&tree->nodes[index]);
                sg_tree_fit_above(tree, index);
                return true;
            }
        index = index ? index : lower_root(tree);
        entry = split(tree, index, &entry);
        const sg_tree_node *node = &tree->nodes[index];
        index = node->above / SG_LANES;
        sg_set_lane_box(&tree->nodes[index], node->above % SG_LANES, sg_node_box(node));
    }
}

static inline void note_change(sg_tree *tree, uint32_t item) {
    tree->wear.changes++;
    if (tree->rebuild)
        sg_bitset_add(&tree->stale, item);
}

void sg_tree_stage(sg_tree *tree, uint32_t item, const sg_extent *extent) {
    sg_tree_stage_box(tree, item, sg_tree_box_of(tree, extent));
    note_change(tree, item);
}

bool sg_tree_set_box(sg_tree *tree, sg_allocator *allocator, uint32_t item, sg_tree_box box) {
    if (!sg_tree_reserve_items(tree, allocator, item + 1))
        return false;
    note_change(tree, item);
    if (sg_tree_has(tree, item)) {
        sg_tree_stage_box(tree, item, box);
        uint32_t index = (tree->places[item] - 1) / SG_LANES;
        if (sg_tree_box_girth(sg_node_box(&tree->nodes[index])) <= tree->nodes[index].limit) {
            sg_tree_fit_above(tree, index);
            return true;
        }
        unlink_leaf(tree, item);
    } else {
        tree->count++;
    }
    return link_leaf(tree, allocator, (sg_tree_entry){box, SG_LEAF | item});
}

bool sg_tree_set(sg_tree *tree, sg_allocator *allocator, uint32_t item, const sg_extent *extent) {
    return sg_tree_set_box(tree, allocator, item, sg_tree_box_of(tree, extent));
}

void sg_tree_remove(sg_tree *tree, uint32_t item) {
    if (!sg_tree_has(tree, item))
        return;
    unlink_leaf(tree, item);
    tree->count--;
    note_change(tree, item);
}

/* Fits a subtree's boxes, and counts its stretched nodes. It recurses by the tree's height. */
static sg_tree_box refit_node(sg_tree *tree, sg_tree_node *node, uint32_t *stretched) {
    for (unsigned lane = 0; lane < SG_LANES; lane++)
        if (node->child[lane] && !(node->child[lane] & SG_LEAF))
            sg_set_lane_box(node, lane,
                            refit_node(tree, &tree->nodes[node->child[lane]], stretched));
    sg_tree_box box = sg_node_box(node);
    if ((node->child[0] | node->child[1] | node->child[2] | node->child[3]) & SG_LEAF)
        *stretched += sg_tree_box_girth(box) > node->limit;
    return box;
}

bool sg_tree_refit(sg_tree *tree, sg_allocator *allocator) {
    uint32_t stretched = 0, count = 0;
    refit_node(tree, tree->nodes, &stretched);
    if (stretched == 0)
        return true;
    sg_tree_entry *strays = NULL;
    if (stretched > tree->count / STRAYS_TO_BUILD / SG_LANES ||
        !SG_RESIZE(allocator, strays, (size_t)stretched * SG_LANES))
        return false;
    for (uint32_t index = 0; index < tree->node_count; index++) {
        const sg_tree_node *node = &tree->nodes[index];
        if ((index && node->built == 0) || sg_tree_box_girth(sg_node_box(node)) <= node->limit)
            continue;
        for (unsigned lane = 0; lane < SG_LANES; lane++)
            if (node->child[lane] & SG_LEAF)
                strays[count++] = entry_at(node, lane);
    }
    /* All go out first, or a stretched node would attract the others. */
    for (uint32_t i = 0; i < count; i++)
        unlink_leaf(tree, strays[i].child ^ SG_LEAF);
    bool linked = true;
    for (uint32_t i = 0; linked && i < count; i++)
        linked = link_leaf(tree, allocator, strays[i]);
    SG_RESIZE(allocator, strays, 0);
    return linked;
}
