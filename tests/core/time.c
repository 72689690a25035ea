#include "support/scene.h"

static unsigned advance(double seconds, double expected_alpha) {
    unsigned steps = 0;
    double alpha = -1;
    assert_ok(sg_advance(scene.world, seconds, &steps, &alpha));
    ck_assert_double_eq_tol(alpha, expected_alpha, 1e-9);
    return steps;
}

START_TEST(advance_carries_the_remainder_and_drops_a_backlog) {
    assert_ok(sg_set_fixed_step(scene.world, 0.5));
    ck_assert_uint_eq(advance(1.25, 0.5), 2);
    ck_assert_uint_eq(advance(0.125, 0.75), 0);
    ck_assert_uint_eq(advance(0.125, 0), 1);
    ck_assert_uint_eq(advance(100.25, 0.5), SG_MAX_STEPS);
    ck_assert_uint_eq(advance(0, 0.5), 0);
}
END_TEST

START_TEST(a_step_that_is_due_but_for_rounding_is_taken) {
    assert_ok(sg_set_fixed_step(scene.world, 0.1));
    ck_assert_uint_eq(advance(0.3, 0), 3);
}
END_TEST

START_TEST(an_hour_of_ticks_is_an_hour) {
    for (int i = 0; i < 60 * 3600; i++)
        assert_ok(sg_begin_tick(scene.world, sg_get_fixed_step(scene.world)));
    ck_assert_double_eq_tol(sg_get_time(scene.world), 3600, 1e-12);
}
END_TEST

START_TEST(bad_times_change_nothing) {
    unsigned steps = 1;
    assert_status(SG_ERROR_ARGUMENT, sg_set_fixed_step(scene.world, 0));
    assert_status(SG_ERROR_NOT_FINITE, sg_set_fixed_step(scene.world, NAN));
    assert_status(SG_ERROR_ARGUMENT, sg_begin_tick(scene.world, -1));
    assert_status(SG_ERROR_ARGUMENT, sg_advance(scene.world, -1, &steps, NULL));
    assert_status(SG_ERROR_CLOSED, sg_advance(NULL, 1, &steps, NULL));
    assert_ok(sg_set_fixed_step(scene.world, 1e308));
    assert_ok(sg_begin_tick(scene.world, 1e308));
    assert_status(SG_ERROR_NOT_FINITE, sg_begin_tick(scene.world, 1e308));
    assert_status(SG_ERROR_NOT_FINITE, sg_advance(scene.world, 1.5e308, &steps, NULL));
    ck_assert_uint_eq(steps, 0);
    ck_assert_double_eq(sg_get_time(scene.world), 1e308);
    ck_assert_uint_eq(advance(0, 0), 0);
}
END_TEST

SUITE(time) {
    use_scene(tests);
    tcase_add_test(tests, advance_carries_the_remainder_and_drops_a_backlog);
    tcase_add_test(tests, a_step_that_is_due_but_for_rounding_is_taken);
    tcase_add_test(tests, an_hour_of_ticks_is_an_hour);
    tcase_add_test(tests, bad_times_change_nothing);
}
