/* Random calls against the naive model, with the validator after each. */
#include "support/kernels.h"
#include "support/trial.h"

/* Seed, steps, population, oddity, update odds, read odds. */
static const trial_plan plans[] = {
    {1, 6000, 8, 1, 4, 2, .interpolate = true},
    {2, 6000, 40, 1, 10, 3, .interpolate = false},
    {3, 5000, 200, 4, 30, 20, .interpolate = true},
    {4, 2000, 5000, 10, 150, 100, .interpolate = true},
    {5, 2000, 5000, 1000000, 40, 400, .interpolate = false},
};

static const long soak_steps[] = {300000, 450000, 200000, 25000, 25000};

START_TEST(agree_with_the_model) {
    trial_plan plan = plans[_i];
    plan.steps = run_length(plan.steps, soak_steps[_i]);
    run_trial(plan);
}
END_TEST

START_TEST(read_the_same_bits_lazily_and_on_every_kernel) {
    trial_plan plan = {10 + _i,     run_length(800, 10000), 500, _i ? 1000000 : 3, 20, 50,
                       .lazy = true};
    uint64_t lazily = run_trial(plan);
    plan.lazy = false;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
        if (use_kernel(kernel))
            ck_assert_msg(run_trial(plan) == lazily, "%s differs", kernel_names[kernel]);
}
END_TEST

/* Many short trials, since a young world allocates most. */
START_TEST(change_nothing_when_an_allocation_fails) {
    for (long round = 0; round < run_length(12, 400); round++) {
        run_trial((trial_plan){100 + round, 400, round % 3 ? 30 : 150, 1, 10, 5, .starved = true,
                               .interpolate = round % 2});
        ck_assert_uint_gt(scene.heap.refusals, 0);
    }
}
END_TEST

SUITE(random_calls) {
    use_scene(tests);
    tcase_add_loop_test(tests, agree_with_the_model, 0, sizeof plans / sizeof *plans);
    tcase_add_loop_test(tests, read_the_same_bits_lazily_and_on_every_kernel, 0, 2);
    tcase_add_test(tests, change_nothing_when_an_allocation_fails);
}
