/* A tree of boxes with four children to a node, for colliders, triangles, meshes and group members.
 *
 * The tree only rules items out, and float64 code decides about the rest. So its boxes can be
 * float32: they are measured from an anchor among the items, and padded by more than any rounding.
 * A search visits every item that could matter and perhaps a few more, in an order that depends on
 * the tree's history. No answer may depend on that order.
 *
 * An item that moves changes its box and those above it. If that stretches its node, it is taken
 * out and put in again, and a full node splits as a B-tree's does, so the height stays small. When
 * the nodes have swollen by a share of their size, the tree is worn. A new one is then built beside
 * it, a slice after each batch of edits, and takes its place when it has caught up.
 *
 * An edit that returns false has spoilt the tree, which must be built again or freed. */
#ifndef SG_SPACE_TREE_H
#define SG_SPACE_TREE_H

#include "core/store/bitset.h"
#include "maths/matrix.h"

/* A box along the axes. */
typedef struct sg_extent {
    sg_vec3 center, half;
} sg_extent;

#define SG_BOUNDLESS ((sg_extent){{0, 0, 0}, {INFINITY, INFINITY, INFINITY}})

/* The box along the axes that holds `extent` under the matrix. */
static inline sg_extent sg_extent_placed(sg_extent extent, const sg_matrix *matrix) {
    sg_matrix sizes = {sg_vec3_abs(matrix->x), sg_vec3_abs(matrix->y), sg_vec3_abs(matrix->z),
                       SG_VEC3_ZERO};
    return (sg_extent){sg_matrix_point(extent.center, matrix),
                       sg_matrix_vector(extent.half, &sizes)};
}

static inline sg_extent sg_extent_between(sg_vec3 min, sg_vec3 max) {
    min = sg_vec3_scale(min, 0.5);
    max = sg_vec3_scale(max, 0.5);
    return (sg_extent){sg_vec3_add(min, max), sg_vec3_abs(sg_vec3_sub(max, min))};
}

/* See wear.c. */
typedef struct sg_tree_wear {
    uint64_t changes;        /* edits since sg_tree_maintain */
    uint64_t relinks;        /* leaves that were put in a new node since the tree was built */
    uint64_t credit;         /* changes that have not been spent on inspecting nodes */
    uint32_t inspected;      /* how many nodes `cost` covers */
    double cost, built_cost; /* the second is for each item */
} sg_tree_wear;

/* All zero is an empty tree. Items are numbers below 2^31. */
typedef struct sg_tree {
    struct sg_tree_node *nodes; /* the root is the first */
    uint32_t node_count, node_capacity, free_node;
    uint32_t *places; /* by item: 1 + the place of its leaf, or 0 */
    uint32_t item_capacity, count, height;
    sg_vec3 anchor;
    const char *payload; /* an array by item that a cast should fetch ahead, or NULL */
    size_t stride;
    sg_tree_wear wear;
    struct sg_tree_rebuild *rebuild; /* NULL unless a replacement is being built */
    sg_bitset stale;                 /* the items that the replacement has wrong, or lacks */
} sg_tree;

/* Gives an item's box, or returns false if it has no place in the tree. */
typedef bool (*sg_measure_fn)(void *user, uint32_t item, sg_extent *extent);

/* Replaces the tree's contents. The candidates are `count` of `items`, or if that is NULL the
 * numbers below `count`. On failure the tree is empty. */
bool sg_tree_build(sg_tree *tree, sg_allocator *allocator, const uint32_t *items, uint32_t count,
                   sg_measure_fn measure, void *user);
void sg_tree_free(sg_tree *tree, sg_allocator *allocator);

/* Gives back what only edits need. */
void sg_tree_freeze(sg_tree *tree, sg_allocator *allocator);

static inline bool sg_tree_has(const sg_tree *tree, uint32_t item) {
    return item < tree->item_capacity && tree->places[item];
}

/* Adds an item to a tree that has been built, or moves it. */
bool sg_tree_set(sg_tree *tree, sg_allocator *allocator, uint32_t item, const sg_extent *extent);
void sg_tree_remove(sg_tree *tree, uint32_t item);

/* For moving many: sg_tree_stage each, which is in the tree, and then sg_tree_refit. */
void sg_tree_stage(sg_tree *tree, uint32_t item, const sg_extent *extent);
bool sg_tree_refit(sg_tree *tree, sg_allocator *allocator);

/* Whether staging that many items is cheaper than setting them. */
static inline bool sg_tree_prefers_refit(const sg_tree *tree, uint32_t moves) {
    return moves > 16 && moves > tree->count / 16;
}

/* Call it after each batch of edits, and before each search while `rebuild` is set. Its work is in
 * proportion to the batch, however large the tree is. */
bool sg_tree_maintain(sg_tree *tree, sg_allocator *allocator);

/* Searches */

/* Looks at an item, and returns how far the search must still reach. */
typedef double (*sg_approach_fn)(void *user, uint32_t item);

/* Looks at an item, and returns whether the search must go on. */
typedef bool (*sg_visit_fn)(void *user, uint32_t item);

/* Visits, roughly from near to far, what a box meets as it moves by up to `limit` times
 * `direction`, which is not zero. */
void sg_tree_cast(const sg_tree *tree, const sg_extent *moving, sg_vec3 direction, double limit,
                  sg_approach_fn approach, void *user);

/* Visits, roughly from near to far, what is within `limit` of a point. */
void sg_tree_nearest(const sg_tree *tree, sg_vec3 point, double limit, sg_approach_fn approach,
                     void *user);

/* Visits what is within `radius` of a box. */
void sg_tree_around(const sg_tree *tree, const sg_extent *extent, double radius, sg_visit_fn visit,
                    void *user);

typedef enum sg_verdict { SG_OUTSIDE, SG_ACROSS, SG_INSIDE } sg_verdict;

/* A search of any other region. `judge` says where a box lies, and `visit` is told whether its
 * item is known to be wholly inside. */
typedef struct sg_region {
    sg_verdict (*judge)(void *user, const sg_extent *extent);
    void (*visit)(void *user, uint32_t item, bool inside);
    void *user;
} sg_region;

void sg_tree_search(const sg_tree *tree, const sg_region *region);

#endif
