/* Searching a tree. A probe tests a node's four boxes at once. */
#include "core/store/inlining.h"
#include "space/tree_node.h"

enum { STACK_SIZE = (SG_LANES - 1) * SG_TREE_MAX_HEIGHT + SG_LANES };

/* A box in the tree's own numbers, with each coordinate in every lane. */
typedef struct probe {
    sg_lanes low[3], high[3];
    sg_lanes pace[3];  /* of a cast: the inverse of its direction */
    size_t facing[3];  /* of a cast: where in a node the sides are that it meets first */
    size_t leaving[3]; /* and those that it meets last */
} probe;

static inline void place_probe(probe *at, const sg_tree *tree, sg_extent extent) {
    /* Far from zero, float64 rounds too. */
    double blur = sg_vec3_largest(tree->anchor) * 0x1p-46;
    extent.half = sg_vec3_add(extent.half, (sg_vec3){blur, blur, blur});
    sg_tree_box box = sg_tree_box_of(tree, &extent);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        at->low[axis] = sg_lanes_of(box.low[axis]);
        at->high[axis] = sg_lanes_of(box.high[axis]);
    }
}

/* Rounded up, and small enough to square. */
static inline float narrow_limit(double limit) {
    return limit < 100 * SG_EVERYWHERE ? (float)(limit * (1 + 0x1p-20)) : 100 * SG_EVERYWHERE;
}

static inline sg_lanes side_at(const sg_tree_node *node, size_t offset) {
    return *(const sg_lanes *)(const void *)((const char *)node + offset);
}

/* When a cast enters each box, and a bit for each that it enters by `limit`. Its `high` is the
 * side that leads. */
static inline unsigned entry_times(const sg_tree_node *node, const probe *at, float limit,
                                   sg_lanes *times) {
    sg_lanes enter = sg_lanes_of(0), leave = sg_lanes_of(limit);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        enter = sg_lanes_max(enter,
                             (side_at(node, at->facing[axis]) - at->high[axis]) * at->pace[axis]);
        leave = sg_lanes_min(leave,
                             (side_at(node, at->leaving[axis]) - at->low[axis]) * at->pace[axis]);
    }
    *times = enter;
    return sg_lanes_at_most(enter, leave);
}

/* The square of the gap to each box, and a bit for each that is at most `limit`. */
static inline unsigned squared_gaps(const sg_tree_node *node, const probe *at, float limit,
                                    sg_lanes *squares) {
    *squares = sg_lanes_of(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        sg_lanes gap =
            sg_lanes_max(node->low[axis] - at->high[axis], at->low[axis] - node->high[axis]);
        gap = sg_lanes_max(gap, sg_lanes_of(0));
        *squares += gap * gap;
    }
    return sg_lanes_at_most(*squares, sg_lanes_of(limit));
}

static inline void prefetch_child(const sg_tree *tree, uint32_t child) {
    const char *node = (const char *)&tree->nodes[child & SG_LEAF ? 0 : child];
    __builtin_prefetch(node);
    __builtin_prefetch(node + SG_CACHE_LINE);
}

typedef struct pending {
    uint32_t child;
    float distance;
} pending;

/* Goes into the nearest child first. A cast's distances are times, in which the caller's limit is
 * `unit`; the others are squares. */
static inline void search_in_order(const sg_tree *tree, const probe *at, bool is_cast, double unit,
                                   double limit, sg_approach_fn approach, void *user) {
    pending stack[STACK_SIZE], *top = stack;
    float reach = narrow_limit(limit * unit);
    reach = is_cast ? reach : reach * reach;
    for (uint32_t child = 0;;) {
        if (child & SG_LEAF) {
            reach = narrow_limit(approach(user, child ^ SG_LEAF) * unit);
            reach = is_cast ? reach : reach * reach;
        } else {
            const sg_tree_node *node = &tree->nodes[child];
            sg_lanes distances;
            unsigned met = is_cast ? entry_times(node, at, reach, &distances)
                                   : squared_gaps(node, at, reach, &distances);
            if (met) {
                int lane = __builtin_ctz(met);
                pending nearest = {node->child[lane], distances[lane]}, *siblings = top;
                for (met &= met - 1; met; met &= met - 1) {
                    lane = __builtin_ctz(met);
                    pending other = {node->child[lane], distances[lane]}, *place = top++;
                    if (other.distance < nearest.distance) {
                        *place = nearest;
                        nearest = other;
                    } else {
                        for (; place > siblings && place[-1].distance < other.distance; place--)
                            *place = place[-1];
                        *place = other;
                    }
                    prefetch_child(tree, place->child);
                }
                child = nearest.child;
                continue;
            }
        }
        do {
            if (top == stack)
                return;
        } while ((--top)->distance > reach);
        child = top->child;
    }
}

SG_FLAT void sg_tree_cast(const sg_tree *tree, const sg_extent *moving, sg_vec3 direction,
                          double limit, sg_approach_fn approach, void *user) {
    if (tree->count == 0)
        return;
    probe at;
    place_probe(&at, tree, *moving);
    double unit = sg_vec3_largest(direction), steps[3] = {direction.x, direction.y, direction.z};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        /* A finite pace makes no NaN, and drifts by less than the padding. */
        double pace = unit / fabs(steps[axis]);
        pace = pace < 1e18 ? pace : 1e18;
        bool back = steps[axis] < 0;
        size_t low = offsetof(sg_tree_node, low) + (size_t)axis * sizeof(sg_lanes);
        size_t high = offsetof(sg_tree_node, high) + (size_t)axis * sizeof(sg_lanes);
        sg_lanes trailing = back ? at.high[axis] : at.low[axis];
        at.high[axis] = back ? at.low[axis] : at.high[axis];
        at.low[axis] = trailing;
        at.pace[axis] = sg_lanes_of((float)(back ? -pace : pace));
        at.facing[axis] = back ? high : low;
        at.leaving[axis] = back ? low : high;
    }
    search_in_order(tree, &at, true, unit, limit, approach, user);
}

SG_FLAT void sg_tree_nearest(const sg_tree *tree, sg_vec3 point, double limit,
                             sg_approach_fn approach, void *user) {
    if (tree->count == 0)
        return;
    probe at;
    place_probe(&at, tree, (sg_extent){point, SG_VEC3_ZERO});
    search_in_order(tree, &at, false, 1, limit, approach, user);
}

void sg_tree_around(const sg_tree *tree, const sg_extent *extent, double radius, sg_visit_fn visit,
                    void *user) {
    if (tree->count == 0)
        return;
    probe at;
    place_probe(&at, tree, *extent);
    float reach = narrow_limit(radius);
    uint32_t stack[STACK_SIZE], *top = stack;
    for (*top++ = 0; top > stack;) {
        const sg_tree_node *node = &tree->nodes[*--top];
        sg_lanes squares;
        for (unsigned met = squared_gaps(node, &at, reach * reach, &squares); met; met &= met - 1) {
            uint32_t child = node->child[__builtin_ctz(met)];
            if (child & SG_LEAF) {
                if (!visit(user, child ^ SG_LEAF))
                    return;
            } else {
                prefetch_child(tree, child);
                *top++ = child;
            }
        }
    }
}

static sg_verdict judge_lane(const sg_tree *tree, const sg_tree_node *node, unsigned lane,
                             const sg_region *region) {
    sg_tree_box box = sg_lane_box(node, lane);
    if (box.high[0] >= SG_EVERYWHERE)
        return SG_ACROSS;
    sg_extent extent = sg_extent_between((sg_vec3){box.low[0], box.low[1], box.low[2]},
                                         (sg_vec3){box.high[0], box.high[1], box.high[2]});
    double blur = sg_vec3_largest(tree->anchor) * 0x1p-46;
    extent.center = sg_vec3_add(extent.center, tree->anchor);
    extent.half = sg_vec3_add(extent.half, (sg_vec3){blur, blur, blur});
    return region->judge(region->user, &extent);
}

void sg_tree_search(const sg_tree *tree, const sg_region *region) {
    struct {
        uint32_t node;
        bool inside;
    } stack[STACK_SIZE] = {{0, false}}, *top = stack + (tree->count > 0);
    while (top > stack) {
        const sg_tree_node *node = &tree->nodes[(--top)->node];
        bool inside = top->inside;
        for (unsigned lane = 0; lane < SG_LANES; lane++) {
            uint32_t child = node->child[lane];
            sg_verdict verdict = !child   ? SG_OUTSIDE
                                 : inside ? SG_INSIDE
                                          : judge_lane(tree, node, lane, region);
            if (verdict == SG_OUTSIDE)
                continue;
            if (child & SG_LEAF) {
                region->visit(region->user, child ^ SG_LEAF, verdict == SG_INSIDE);
            } else {
                prefetch_child(tree, child);
                top->node = child;
                top++->inside = verdict == SG_INSIDE;
            }
        }
    }
}
