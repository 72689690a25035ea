/* Building from the top down. A long run of entries is cut where the surface area heuristic says;
 * a short one is cut at a multiple of four, so that the many nodes near the leaves are full. */
#include <stdlib.h>

#include "space/tree/node.h"

enum {
    BINS = 16,
    SHORT_RUN = 64,
    HEURISTIC_LEVELS = 24, /* below these, cuts are even, which bounds the height */
    ANCHOR_SAMPLES = 15
};

typedef sg_tree_run run;

static inline void swap(sg_tree_entry *a, sg_tree_entry *b) {
    sg_tree_entry held = *a;
    *a = *b;
    *b = held;
}

/* The axis along which the keys lie furthest apart, and their range on it. */
static int widest_axis(run all, float *least, float *width) {
    sg_tree_box keys = SG_NO_BOX;
    for (uint32_t i = 0; i < all.count; i++) {
        sg_lanes key = all.first[i].box.low + all.first[i].box.high;
        keys = sg_tree_box_join(keys, (sg_tree_box){key, key});
    }
    sg_lanes size = keys.high - keys.low;
    int axis = size[1] > size[0];
    axis = size[2] > size[axis] ? 2 : axis;
    *least = keys.low[axis];
    *width = size[axis];
    return axis;
}

/* Every entry is swapped, which costs less than a branch that cannot be predicted. */
uint32_t sg_tree_partition(run all, sg_tree_cut cut, uint32_t done, uint32_t below) {
    for (uint32_t i = done; i < all.count; i++) {
        bool is_below = sg_entry_key(&all.first[i], cut.axis) < cut.bound;
        swap(&all.first[i], &all.first[below]);
        below += is_below;
    }
    return below;
}

static uint32_t partition(run all, int axis, float bound) {
    return sg_tree_partition(all, (sg_tree_cut){axis, bound}, 0, 0);
}

/* Moves the `wanted` least entries to the front. */
static void select_least(run all, int axis, uint32_t wanted) {
    for (uint32_t seed = 1; wanted > 0 && wanted < all.count;) {
        seed = seed * 1664525 + 1013904223;
        float pivot = sg_entry_key(&all.first[(uint64_t)seed * all.count >> 32], axis);
        uint32_t below = partition(all, axis, pivot);
        if (below == 0) {
            below = partition(all, axis, nextafterf(pivot, INFINITY));
            if (below >= wanted)
                return;
        }
        if (wanted <= below) {
            all.count = below;
        } else {
            all = (run){all.first + below, all.count - below};
            wanted -= below;
        }
    }
}

/* The bin at which a cut costs least, or 0 if none parts the entries. */
static int cheapest_cut(run all, int axis, float least, float bins_per_unit) {
    sg_tree_box boxes[BINS];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++)
        boxes[bin] = SG_NO_BOX;
    for (uint32_t i = 0; i < all.count; i++) {
        int bin = (int)((sg_entry_key(&all.first[i], axis) - least) * bins_per_unit);
        bin = bin < BINS ? bin : BINS - 1;
        boxes[bin] = sg_tree_box_join(boxes[bin], all.first[i].box);
        counts[bin]++;
    }
    float area_from[BINS];
    sg_tree_box joined = SG_NO_BOX;
    for (int bin = BINS - 1; bin > 0; bin--) {
        joined = sg_tree_box_join(joined, boxes[bin]);
        area_from[bin] = sg_tree_box_area(joined);
    }
    int best = 0;
    double best_cost = INFINITY;
    joined = SG_NO_BOX;
    for (uint32_t bin = 1, before = 0; bin < BINS; bin++) {
        joined = sg_tree_box_join(joined, boxes[bin - 1]);
        before += counts[bin - 1];
        double cost = (double)sg_tree_box_area(joined) * before +
                      (double)area_from[bin] * (all.count - before);
        if (before < all.count && cost < best_cost) {
            best_cost = cost;
            best = (int)bin;
        }
    }
    return best;
}

sg_tree_cut sg_tree_choose_cut(run all) {
    float least, width;
    int axis = widest_axis(all, &least, &width);
    int bin = width > 1e-30F ? cheapest_cut(all, axis, least, BINS / width) : 0;
    return (sg_tree_cut){axis, least + (float)bin * (width / BINS)};
}

/* Divides two or more entries, and returns how many are in the first part. An even cut is at a
 * multiple of `unit`, which is less than their count. */
static uint32_t cut(run all, uint32_t unit, bool evenly) {
    uint32_t below = evenly ? 0 : sg_tree_partition(all, sg_tree_choose_cut(all), 0, 0);
    if (below > 0 && below < all.count)
        return below;
    float least, width;
    int axis = widest_axis(all, &least, &width);
    uint32_t units = (all.count + unit - 1) / unit, half = units / 2 * unit;
    select_least(all, axis, half);
    return half;
}

/* Cuts a run into a node's children, always the longest next, and counts them. */
static int divide(run all, uint32_t level, run parts[SG_LANES]) {
    uint32_t unit = 1;
    while (unit < (all.count + SG_LANES - 1) / SG_LANES)
        unit *= SG_LANES;
    bool evenly = all.count <= SHORT_RUN || level >= HEURISTIC_LEVELS;
    parts[0] = all;
    for (int count = 1; count < SG_LANES; count++) {
        run *longest = parts;
        for (int i = 1; i < count; i++)
            longest = parts[i].count > longest->count ? &parts[i] : longest;
        if (evenly && longest->count <= unit)
            return count;
        uint32_t first = cut(*longest, evenly ? unit : 1, evenly);
        parts[count] = (run){longest->first + first, longest->count - first};
        longest->count = first;
    }
    return SG_LANES;
}

/* It recurses no deeper than SG_TREE_MAX_HEIGHT. */
bool sg_tree_build_node(sg_tree *tree, sg_allocator *allocator, run all, uint32_t level,
                        sg_tree_entry *made) {
    if (!sg_tree_reserve_nodes(tree, allocator, 1))
        return false;
    uint32_t index = sg_tree_new_node(tree);
    tree->height = level < tree->height ? tree->height : level + 1;
    run parts[SG_LANES];
    int count = (int)all.count;
    if (all.count > SG_LANES)
        count = divide(all, level, parts);
    else
        for (int lane = 0; lane < count; lane++)
            parts[lane] = (run){all.first + lane, 1};

    for (int lane = 0; lane < count; lane++) {
        sg_tree_entry child = *parts[lane].first;
        if (parts[lane].count > 1 &&
            !sg_tree_build_node(tree, allocator, parts[lane], level + 1, &child))
            return false;
        sg_tree_link(tree, index * SG_LANES + (uint32_t)lane, &child);
    }
    sg_tree_node *node = &tree->nodes[index];
    *made = (sg_tree_entry){sg_node_box(node), index};
    node->built = count ? sg_tree_box_girth(made->box) : 0;
    node->limit = SG_TREE_STRETCH * node->built;
    return true;
}

static int compare_numbers(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The median of a few items' centres, which a stray far away does not move. */
static sg_vec3 choose_anchor(const uint32_t *items, uint32_t count, sg_measure_fn measure,
                             void *user) {
    double axes[3][ANCHOR_SAMPLES] = {{0}};
    size_t found = 0;
    for (uint32_t i = 0; i < count && found < ANCHOR_SAMPLES; i++) {
        sg_extent extent;
        if (!measure(user, items ? items[i] : i, &extent) || !sg_vec3_is_finite(extent.center))
            continue;
        axes[0][found] = extent.center.x;
        axes[1][found] = extent.center.y;
        axes[2][found++] = extent.center.z;
        i += count / ANCHOR_SAMPLES;
    }
    for (int axis = 0; axis < 3; axis++)
        qsort(axes[axis], found, sizeof(double), compare_numbers);
    return (sg_vec3){axes[0][found / 2], axes[1][found / 2], axes[2][found / 2]};
}

bool sg_tree_build(sg_tree *tree, sg_allocator *allocator, const uint32_t *items, uint32_t count,
                   sg_measure_fn measure, void *user) {
    sg_tree_free(tree, allocator);
    sg_tree_entry *entries = NULL, root;
    if (!SG_RESIZE(allocator, entries, count))
        return false;
    tree->anchor = choose_anchor(items, count, measure, user);
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t item = items ? items[i] : i;
        sg_extent extent;
        if (!measure(user, item, &extent))
            continue;
        entries[tree->count++] = (sg_tree_entry){sg_tree_box_of(tree, &extent), SG_LEAF | item};
        end = item < end ? end : item + 1;
    }
    bool built = sg_tree_reserve_items(tree, allocator, end) &&
                 sg_tree_reserve_nodes(tree, allocator, tree->count / 3 + 1) &&
                 sg_tree_build_node(tree, allocator, (run){entries, tree->count}, 0, &root);
    SG_RESIZE(allocator, entries, 0);
    if (!built) {
        sg_tree_free(tree, allocator);
        return false;
    }
    if (SG_RESIZE(allocator, tree->nodes, tree->node_count))
        tree->node_capacity = tree->node_count;
    tree->wear.built_cost = (double)tree->node_count / (tree->count + 1);
    return true;
}
