/* The tree against a plain list of boxes, under seeded random edits. */
#include "space/tree/tree.h"
#include "support/random.h"
#include "support/scene.h"

enum { ITEMS = 1200 };

static struct {
    generator random;
    sg_allocator allocator;
    sg_tree tree;
    sg_vec3 base;
    sg_extent boxes[ITEMS];
    bool present[ITEMS], visited[ITEMS];
    double limit;
} trial;

static bool measure(void *user, uint32_t item, sg_extent *extent) {
    (void)user;
    *extent = trial.boxes[item];
    return trial.present[item];
}

static void build(void) {
    require(sg_tree_build(&trial.tree, &trial.allocator, NULL, ITEMS, measure, NULL), "no build");
}

/* On a grid, so that many touch exactly; some are points, some huge, and some far away. */
static sg_extent random_extent(void) {
    sg_vec3 center = random_vec3(&trial.random, -30, 30), half = random_vec3(&trial.random, 0, 3);
    sg_extent extent = {
        sg_vec3_add(trial.base, (sg_vec3){round(center.x), round(center.y / 8), round(center.z)}),
        {floor(half.x), floor(half.y), floor(half.z)}};
    if (one_in(&trial.random, 200))
        extent.half.x = 1e200;
    if (one_in(&trial.random, 200))
        extent.center.z = 1e14 * center.z;
    return extent;
}

static bool visit(void *user, uint32_t item) {
    (void)user;
    require(trial.present[item] && !trial.visited[item], "%u is gone, or came twice", item);
    trial.visited[item] = true;
    return true;
}

static double approach(void *user, uint32_t item) {
    visit(user, item);
    return trial.limit;
}

static double gap_between(const sg_extent *a, const sg_extent *b) {
    sg_vec3 gap =
        sg_vec3_sub(sg_vec3_abs(sg_vec3_sub(a->center, b->center)), sg_vec3_add(a->half, b->half));
    return sg_vec3_length((sg_vec3){fmax(gap.x, 0), fmax(gap.y, 0), fmax(gap.z, 0)});
}

static void require_visited_near(const sg_extent *probe, double radius) {
    for (uint32_t item = 0; item < ITEMS; item++)
        require(!trial.present[item] || trial.visited[item] ||
                    gap_between(probe, &trial.boxes[item]) > radius,
                "%u was passed over", item);
}

static void check_searches(void) {
    sg_extent probe = random_extent();
    trial.limit = random_below(&trial.random, 12);
    memset(trial.visited, 0, sizeof trial.visited);
    sg_tree_around(&trial.tree, &probe, trial.limit, visit, NULL);
    require_visited_near(&probe, trial.limit);

    memset(trial.visited, 0, sizeof trial.visited);
    sg_tree_nearest(&trial.tree, probe.center, trial.limit, approach, NULL);
    require_visited_near(&(sg_extent){probe.center, SG_VEC3_ZERO}, trial.limit);

    sg_vec3 step = random_vec3(&trial.random, -2.5, 2.5);
    step = (sg_vec3){round(step.x), round(step.y / 4), step.z < 0 ? -1 : 1};
    memset(trial.visited, 0, sizeof trial.visited);
    sg_tree_cast(&trial.tree, &probe, step, trial.limit, approach, NULL);
    for (int i = 0; i <= trial.limit; i++, probe.center = sg_vec3_add(probe.center, step))
        require_visited_near(&probe, 0);
}

static void edit(void) {
    uint32_t item = random_below(&trial.random, ITEMS);
    bool fit = true;
    if (one_in(&trial.random, 100)) {
        for (item = 0; item < ITEMS; item++) {
            trial.boxes[item].center.x += one_in(&trial.random, 300) ? 40 : item % 3 - 1.0;
            if (trial.present[item])
                sg_tree_stage(&trial.tree, item, &trial.boxes[item]);
        }
        fit = sg_tree_refit(&trial.tree, &trial.allocator);
    } else if ((trial.present[item] = !one_in(&trial.random, 3))) {
        trial.boxes[item].center.z += 1;
        if (one_in(&trial.random, 2))
            trial.boxes[item] = random_extent();
        fit = sg_tree_set(&trial.tree, &trial.allocator, item, &trial.boxes[item]);
    } else {
        sg_tree_remove(&trial.tree, item);
    }
    if (!fit || !sg_tree_maintain(&trial.tree, &trial.allocator))
        build();
}

static void open_trial(uint64_t seed, sg_vec3 base) {
    memset(&trial, 0, sizeof trial);
    trial.random = seeded(seed);
    trial.allocator = sg_get_allocator(scene.world);
    trial.base = base;
}

START_TEST(misses_nothing_under_random_edits) {
    static const sg_vec3 bases[] = {{0, 0, 0}, {1e9, -3e9, 7}, {0, 0, 1e13}};
    open_trial(1 + (uint64_t)_i, bases[_i]);
    for (uint32_t item = 0; item < ITEMS; item++) {
        trial.boxes[item] = random_extent();
        trial.present[item] = _i > 0;
    }
    build();
    for (long step = run_length(4000, 400000); step > 0; step--) {
        edit();
        if (step % 20 == 0)
            check_searches();
    }
    sg_tree_free(&trial.tree, &trial.allocator);
}
END_TEST

static bool count_visit(void *count, uint32_t item) {
    (void)item;
    ++*(int *)count;
    return true;
}

START_TEST(stays_low_and_tight_when_filled_along_a_line) {
    open_trial(1, SG_VEC3_ZERO);
    build();
    for (uint32_t item = 0; item < 20000; item++)
        require(sg_tree_set(&trial.tree, &trial.allocator, item,
                            &(sg_extent){{3.0 * item, 0, 0}, SG_VEC3_ONE}),
                "too high");
    ck_assert_uint_le(trial.tree.height, 16);
    int visits = 0;
    sg_tree_around(&trial.tree, &(sg_extent){{30000, 0, 0}, SG_VEC3_ZERO}, 3, count_visit, &visits);
    ck_assert_int_eq(visits, 3);
    sg_tree_free(&trial.tree, &trial.allocator);
}
END_TEST

START_TEST(builds_over_boxes_that_coincide_or_spread_without_bound) {
    open_trial(1, SG_VEC3_ZERO);
    for (uint32_t item = 0; item < ITEMS; item++) {
        trial.present[item] = true;
        trial.boxes[item].center.x = _i ? pow(1.3, item / 2.0 - 300) : 5;
    }
    build();
    ck_assert_uint_le(trial.tree.height, 30);
    sg_tree_around(&trial.tree, &SG_BOUNDLESS, 0, visit, NULL);
    require_visited_near(&SG_BOUNDLESS, 0);
    sg_tree_free(&trial.tree, &trial.allocator);
}
END_TEST

/* Replaces a few items at a time with ones at `x` or up to 60 beyond. Returns whether it was fit.
 */
static bool replace_some(double x) {
    for (int i = 0; i < 4; i++) {
        uint32_t item = random_below(&trial.random, ITEMS);
        sg_tree_remove(&trial.tree, item);
        trial.boxes[item].center = random_vec3(&trial.random, -30, 30);
        trial.boxes[item].center.x += x + 30;
        if ((trial.present[item] = !one_in(&trial.random, 8)))
            ck_assert(sg_tree_set(&trial.tree, &trial.allocator, item, &trial.boxes[item]));
    }
    return sg_tree_maintain(&trial.tree, &trial.allocator);
}

static void fill_at_random(void) {
    open_trial(1, SG_VEC3_ZERO);
    for (uint32_t item = 0; item < ITEMS; item++) {
        trial.boxes[item] = (sg_extent){random_vec3(&trial.random, -30, 30), SG_VEC3_ONE};
        trial.present[item] = true;
    }
    build();
}

START_TEST(is_rebuilt_in_slices_and_misses_nothing_meanwhile) {
    fill_at_random();
    for (int rebuild = 0; rebuild < 3; rebuild++) {
        while (!trial.tree.rebuild)
            ck_assert(replace_some(-30));
        uint32_t worn_nodes = trial.tree.node_count, slices = 0;
        for (; trial.tree.rebuild; slices++) {
            /* The last one must end although the edits have. */
            ck_assert(rebuild < 2 ? replace_some(-30)
                                  : sg_tree_maintain(&trial.tree, &trial.allocator));
            if (slices % 16 == 0 || !trial.tree.rebuild)
                check_searches();
        }
        ck_assert_uint_gt(slices, 30);
        ck_assert_uint_lt(trial.tree.node_count, worn_nodes);
        memset(trial.visited, 0, sizeof trial.visited);
        sg_tree_around(&trial.tree, &SG_BOUNDLESS, 0, visit, NULL);
        require_visited_near(&SG_BOUNDLESS, 0);
    }
    while (!trial.tree.rebuild)
        ck_assert(replace_some(-30));
    sg_tree_free(&trial.tree, &trial.allocator);
    ck_assert_uint_eq(trial.allocator.bytes, 0);
}
END_TEST

START_TEST(takes_a_new_anchor_when_its_items_have_gone_far_away) {
    fill_at_random();
    for (int step = 0; step < 4000; step++)
        if (!replace_some(1e8))
            build();
    ck_assert_double_gt(trial.tree.anchor.x, 1e8);
    sg_tree_free(&trial.tree, &trial.allocator);
}
END_TEST

SUITE(space_tree) {
    use_scene(tests);
    tcase_add_loop_test(tests, misses_nothing_under_random_edits, 0, 3);
    tcase_add_test(tests, is_rebuilt_in_slices_and_misses_nothing_meanwhile);
    tcase_add_test(tests, takes_a_new_anchor_when_its_items_have_gone_far_away);
    tcase_add_test(tests, stays_low_and_tight_when_filled_along_a_line);
    tcase_add_loop_test(tests, builds_over_boxes_that_coincide_or_spread_without_bound, 0, 2);
}
