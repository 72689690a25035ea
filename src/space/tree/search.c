/* Searching a tree. A probe tests a node's four boxes at once. */
#include "core/store/inlining.h"
#include "core/store/rows.h"
#include "space/tree/node.h"

/* A search has the children of at most two nodes waiting on each level. */
enum { STACK_SIZE = 2 * SG_LANES * (SG_TREE_MAX_HEIGHT + 1) };

/* A box in the tree's own numbers, with each coordinate in every lane. */
typedef struct probe {
    sg_lanes low[3], high[3];
    sg_lanes inverse_step[3]; /* of a cast: the inverse of its direction */
    size_t facing[3];         /* of a cast: where in a node the sides are that it meets first */
    size_t leaving[3];        /* and those that it meets last */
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

/* When a cast enters each box, and whether it does by `limit`. Its `high` is the
 * side that leads. */
static inline sg_lane_flags entry_times(const sg_tree_node *node, const probe *at, float limit,
                                        sg_lanes *times) {
    sg_lanes enter = sg_lanes_of(0), leave = sg_lanes_of(limit);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        enter = sg_lanes_max(enter, (side_at(node, at->facing[axis]) - at->high[axis]) *
                                        at->inverse_step[axis]);
        leave = sg_lanes_min(leave, (side_at(node, at->leaving[axis]) - at->low[axis]) *
                                        at->inverse_step[axis]);
    }
    *times = enter;
    return enter <= leave;
}

/* The square of the gap to each box, and whether it is at most `limit`. */
static inline sg_lane_flags squared_gaps(const sg_tree_node *node, const probe *at, float limit,
                                         sg_lanes *squares) {
    *squares = sg_lanes_of(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        sg_lanes gap =
            sg_lanes_max(node->low[axis] - at->high[axis], at->low[axis] - node->high[axis]);
        gap = sg_lanes_max(gap, sg_lanes_of(0));
        *squares += gap * gap;
    }
    return *squares <= sg_lanes_of(limit);
}

SG_PREFETCHER void prefetch_child(const sg_tree *tree, uint32_t child) {
    /* Whether it is a leaf cannot be predicted, so masks choose. A leaf without a payload fetches
     * the root, which is at hand. */
    size_t is_leaf = 0 - (size_t)(child >> 31);
    const char *bases[] = {(const char *)tree->nodes,
                           tree->payload ? tree->payload : (const char *)tree->nodes};
    size_t stride = (tree->stride & is_leaf) | (sizeof(sg_tree_node) & ~is_leaf);
    const char *start = bases[child >> 31] + (child & ~SG_LEAF) * stride;
    __builtin_prefetch(start);
    __builtin_prefetch(start + SG_CACHE_LINE);
}

typedef struct pending {
    uint32_t child;
    float distance;
} pending;

/* The children that are still to be visited, and the nearest of those last pushed. */
typedef struct work_stack {
    pending *top;
    uint32_t nearest;
} work_stack;

/* Pushes the children that were met, the nearest last, and says whether there were any. Which they
 * are cannot be predicted, so no branch sorts them: each counts those that are nearer. */
static inline bool push_in_order(work_stack *work, const sg_tree_node *node, sg_lanes distances,
                                 sg_lane_flags met) {
    /* The bits of floats that are not negative are in order. The lane makes them all differ. */
    const sg_lane_flags lanes = {0, 1, 2, 3};
    sg_lane_flags keys = (((sg_lane_flags)distances | ~met) & (INT32_MAX - 3)) | lanes;
    sg_lane_flags nearer =
        -((SG_TURNED(keys, 1) < keys) + (SG_TURNED(keys, 2) < keys) + (SG_TURNED(keys, 3) < keys));
    int32_t count = (int32_t)sg_count_flags(met);
    sg_lane_flags places = (count - 1 - nearer) & (SG_LANES - 1);
#pragma GCC unroll 4
    for (int lane = 0; lane < SG_LANES; lane++)
        work->top[places[lane]] = (pending){node->child[lane], distances[lane]};
    work->top += count;
    work->nearest = node->child[__builtin_ctz(sg_flag_bits(nearer == 0))];
    return count > 0;
}

static inline bool open_node(const sg_tree *tree, uint32_t index, const probe *at, bool is_cast,
                             float reach, work_stack *work) {
    const sg_tree_node *node = &tree->nodes[index];
#pragma GCC unroll 4
    for (int lane = 0; lane < SG_LANES; lane++)
        prefetch_child(tree, node->child[lane]);
    sg_lanes distances;
    sg_lane_flags met = is_cast ? entry_times(node, at, reach, &distances)
                                : squared_gaps(node, at, reach, &distances);
    return push_in_order(work, node, distances, met);
}

/* Goes into the nearest child first. Its time is spent waiting for memory, so a cast opens the next
 * nearest node too while it waits. A cast's distances are times, in which the caller's limit is
 * `unit`; the others are squares. */
static inline void search_in_order(const sg_tree *tree, const probe *at, bool is_cast, double unit,
                                   double limit, sg_approach_fn approach, void *user) {
    pending stack[STACK_SIZE];
    work_stack work = {stack, 0};
    float reach = narrow_limit(limit * unit);
    reach = is_cast ? reach : reach * reach;
    for (uint32_t child = 0;;) {
        if (child & SG_LEAF) {
            reach = narrow_limit(approach(user, child ^ SG_LEAF) * unit);
            reach = is_cast ? reach : reach * reach;
        } else {
            if (is_cast && work.top > stack && !(work.top[-1].child & SG_LEAF) &&
                work.top[-1].distance <= reach)
                open_node(tree, (--work.top)->child, at, is_cast, reach, &work);
            if (open_node(tree, child, at, is_cast, reach, &work)) {
                child = work.nearest;
                work.top--;
                continue;
            }
        }
        do {
            if (work.top == stack)
                return;
        } while ((--work.top)->distance > reach);
        child = work.top->child;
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
        /* A finite inverse makes no NaN, and drifts by less than the padding. */
        double inverse_step = unit / fabs(steps[axis]);
        inverse_step = inverse_step < 1e18 ? inverse_step : 1e18;
        bool back = steps[axis] < 0;
        size_t low = offsetof(sg_tree_node, low) + (size_t)axis * sizeof(sg_lanes);
        size_t high = offsetof(sg_tree_node, high) + (size_t)axis * sizeof(sg_lanes);
        sg_lanes trailing = back ? at.high[axis] : at.low[axis];
        at.high[axis] = back ? at.low[axis] : at.high[axis];
        at.low[axis] = trailing;
        at.inverse_step[axis] = sg_lanes_of((float)(back ? -inverse_step : inverse_step));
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
        for (unsigned met = sg_flag_bits(squared_gaps(node, &at, reach * reach, &squares)); met;
             met &= met - 1) {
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
    } stack[STACK_SIZE], *top = stack + (tree->count > 0);
    stack->node = 0;
    stack->inside = false;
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
