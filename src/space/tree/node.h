/* The inside of a tree, for the files that build, edit and search it.
 *
 * A node holds its children's boxes, one in each lane. An unused lane has an empty box, which no
 * search meets. A place is 4 * node + lane. Every node but the root has two children or more. */
#ifndef SG_SPACE_TREE_NODE_H
#define SG_SPACE_TREE_NODE_H

#include "space/tree/lanes.h"
#include "space/tree/tree.h"

#define SG_LEAF (UINT32_C(1) << 31)
enum { SG_TREE_MAX_HEIGHT = 64 };

/* Within this distance of the anchor, no product of two coordinates overflows float32. An item
 * beyond it gets a box that reaches SG_EVERYWHERE, and so every search visits it. */
#define SG_TREE_RANGE 1e15
#define SG_EVERYWHERE 1e16F

/* The padding, as a share of the largest coordinate. It covers the rounding of a box to float32,
 * and the three roundings in a search's arithmetic. */
#define SG_TREE_PADDING 0x1p-21

/* How many times its girth a node may grow to before its leaves are put in afresh. */
#define SG_TREE_STRETCH 2.0F

typedef struct sg_tree_node {
    sg_lanes low[3], high[3];
    uint32_t child[SG_LANES]; /* a node, SG_LEAF | an item, or 0 */
    uint32_t above;           /* its own place; in a free node, the next free one */
    float built;              /* its girth when it was built; 0 in a free node */
    float limit;              /* the girth at which it counts as stretched */
} sg_tree_node;

/* One box, as x, y, z and an unused lane. */
typedef struct sg_tree_box {
    sg_lanes low, high;
} sg_tree_box;

typedef struct sg_tree_entry {
    sg_tree_box box;
    uint32_t child;
} sg_tree_entry;

#define SG_NO_BOX ((sg_tree_box){sg_lanes_of(INFINITY), sg_lanes_of(-INFINITY)})

static inline sg_tree_box sg_tree_box_of(const sg_tree *tree, const sg_extent *extent) {
    sg_vec3 center = sg_vec3_sub(extent->center, tree->anchor), half = extent->half;
    double size = fabs(center.x) + fabs(center.y) + fabs(center.z) + half.x + half.y + half.z;
    if (!(size < SG_TREE_RANGE))
        return (sg_tree_box){sg_lanes_of(-SG_EVERYWHERE), sg_lanes_of(SG_EVERYWHERE)};
    sg_lanes middle = {(float)center.x, (float)center.y, (float)center.z, 0};
    sg_lanes reach = (sg_lanes){(float)half.x, (float)half.y, (float)half.z, 0} +
                     sg_lanes_of((float)(size * SG_TREE_PADDING + 1e-15));
    return (sg_tree_box){middle - reach, middle + reach};
}

static inline sg_tree_box sg_tree_box_join(sg_tree_box a, sg_tree_box b) {
    return (sg_tree_box){sg_lanes_min(a.low, b.low), sg_lanes_max(a.high, b.high)};
}

/* Its width, height and depth, added up. */
static inline float sg_tree_box_girth(sg_tree_box box) {
    sg_lanes size = box.high - box.low;
    return size[0] + size[1] + size[2];
}

/* Half of the surface: in proportion to the chance that a ray meets it. */
static inline float sg_tree_box_area(sg_tree_box box) {
    sg_lanes size = box.high - box.low;
    return size[0] * size[1] + size[2] * (size[0] + size[1]);
}

static inline sg_tree_box sg_lane_box(const sg_tree_node *node, unsigned lane) {
    return (sg_tree_box){{node->low[0][lane], node->low[1][lane], node->low[2][lane], 0},
                         {node->high[0][lane], node->high[1][lane], node->high[2][lane], 0}};
}

static inline void sg_set_lane_box(sg_tree_node *node, unsigned lane, sg_tree_box box) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        node->low[axis][lane] = box.low[axis];
        node->high[axis][lane] = box.high[axis];
    }
}

/* Around all of its children. */
static inline sg_tree_box sg_node_box(const sg_tree_node *node) {
    sg_lanes low[SG_LANES] = {node->low[0], node->low[1], node->low[2], {0}};
    sg_lanes high[SG_LANES] = {node->high[0], node->high[1], node->high[2], {0}};
    sg_lanes_transpose(low);
    sg_lanes_transpose(high);
    return (sg_tree_box){
        sg_lanes_min(sg_lanes_min(low[0], low[1]), sg_lanes_min(low[2], low[3])),
        sg_lanes_max(sg_lanes_max(high[0], high[1]), sg_lanes_max(high[2], high[3]))};
}

static inline void sg_clear_lanes(sg_tree_node *node) {
    for (int axis = 0; axis < 3; axis++) {
        node->low[axis] = sg_lanes_of(INFINITY);
        node->high[axis] = sg_lanes_of(-INFINITY);
    }
    for (int lane = 0; lane < SG_LANES; lane++)
        node->child[lane] = 0;
}

/* Puts a leaf or a node at a place, and updates its link back to that place. */
static inline void sg_tree_link(sg_tree *tree, uint32_t place, const sg_tree_entry *entry) {
    sg_tree_node *node = &tree->nodes[place / SG_LANES];
    sg_set_lane_box(node, place % SG_LANES, entry->box);
    node->child[place % SG_LANES] = entry->child;
    if (entry->child & SG_LEAF)
        tree->places[entry->child ^ SG_LEAF] = place + 1;
    else
        tree->nodes[entry->child].above = place;
}

/* Room for that many more nodes, and for items below `end`. */
bool sg_tree_reserve_nodes(sg_tree *tree, sg_allocator *allocator, uint32_t more);
bool sg_tree_reserve_items(sg_tree *tree, sg_allocator *allocator, uint32_t end);

/* An empty node, in room that was reserved. */
uint32_t sg_tree_new_node(sg_tree *tree);

/* Makes the boxes above a node fit it, as far up as they change. */
void sg_tree_fit_above(sg_tree *tree, uint32_t index);

/* sg_tree_set and sg_tree_stage, for a box that is measured from the anchor already. */
bool sg_tree_set_box(sg_tree *tree, sg_allocator *allocator, uint32_t item, sg_tree_box box);

static inline void sg_tree_stage_box(sg_tree *tree, uint32_t item, sg_tree_box box) {
    uint32_t place = tree->places[item] - 1;
    sg_set_lane_box(&tree->nodes[place / SG_LANES], place % SG_LANES, box);
}

/* Building a replacement for the tree, in slices. `changes` is the number of edits since the last
 * slice, and sets the size of this one. See rebuild.c. */
bool sg_tree_begin_rebuild(sg_tree *tree, sg_allocator *allocator);
bool sg_tree_continue_rebuild(sg_tree *tree, sg_allocator *allocator, uint64_t changes);
void sg_tree_cancel_rebuild(sg_tree *tree, sg_allocator *allocator);

/* The parts of a build */

typedef struct sg_tree_run {
    sg_tree_entry *first;
    uint32_t count;
} sg_tree_run;

/* Entries whose key along the axis is below `bound` go first. */
typedef struct sg_tree_cut {
    int axis;
    float bound;
} sg_tree_cut;

/* Twice the centre, which orders entries as well. */
static inline float sg_entry_key(const sg_tree_entry *entry, int axis) {
    return entry->box.low[axis] + entry->box.high[axis];
}

/* The cut that the surface area heuristic prefers. It may leave one side empty. */
sg_tree_cut sg_tree_choose_cut(sg_tree_run all);

/* Goes on with a partition of which the first `done` entries are sorted, `below` of them to the
 * front. Returns how many are at the front when all are. */
uint32_t sg_tree_partition(sg_tree_run all, sg_tree_cut cut, uint32_t done, uint32_t below);

/* Makes the subtree for a run, which it reorders. `level` is the depth of its top node. */
bool sg_tree_build_node(sg_tree *tree, sg_allocator *allocator, sg_tree_run all, uint32_t level,
                        sg_tree_entry *made);

#endif
