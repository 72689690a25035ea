#include "support/scene.h"

static size_t render(sg_render_options options) {
    size_t written = SIZE_MAX;
    assert_ok(sg_update_local_to_world(scene.world, &options, &written));
    return written;
}

static sg_vec3 drawn_at(sg_entity entity) {
    const sg_render_matrix *matrix = sg_get_local_to_world(scene.world, entity);
    ck_assert_ptr_nonnull(matrix);
    return (sg_vec3){(*matrix)[3][0], (*matrix)[3][1], (*matrix)[3][2]};
}

START_TEST(the_buffer_is_aligned_and_places_stay) {
    size_t count = 1;
    sg_entity first = spawn(scene.root, "", at(1, 2, 3));
    ck_assert_ptr_null(sg_render_matrices(scene.world, &count));
    ck_assert_uint_eq(count, 0);
    for (int round = 0; round < 12; round++) {
        sg_entity last = first;
        for (int i = 0; i < 1 << round; i++)
            last = spawn(first, "", at(0, 0, 0));
        ck_assert_ptr_null(sg_get_local_to_world(scene.world, last));
        assert_ok(sg_update_local_to_world(scene.world, NULL, NULL));
        const sg_render_matrix *buffer = sg_render_matrices(scene.world, &count);
        ck_assert_uint_eq((uintptr_t)buffer % 64, 0);
        ck_assert_uint_lt(sg_render_index(last), count);
        ck_assert_ptr_eq(buffer + sg_render_index(last), sg_get_local_to_world(scene.world, last));
        assert_vec3(drawn_at(first), 1, 2, 3);
    }
}
END_TEST

START_TEST(the_buffer_outlasts_edits) {
    size_t count;
    sg_entity entity = spawn(scene.root, "", at(1, 0, 0));
    render((sg_render_options){.alpha = 1});
    const sg_render_matrix *buffer = sg_render_matrices(scene.world, &count);
    for (int i = 0; i < 5000; i++)
        spawn(entity, "", at(0, 0, 0));
    assert_ok(sg_end_tick(scene.world));
    ck_assert_ptr_eq(sg_render_matrices(scene.world, &count), buffer);
    ck_assert_float_eq(buffer[sg_render_index(entity)][3][0], 1);
}
END_TEST

START_TEST(only_changes_are_written) {
    sg_entity parent = spawn(scene.root, "", at(1, 0, 0)), child = spawn(parent, "", at(1, 0, 0));
    spawn(scene.root, "", at(0, 0, 0));
    ck_assert_uint_ge(render((sg_render_options){.alpha = 1}), 3);
    ck_assert_uint_eq(render((sg_render_options){.alpha = 1}), 0);
    set_local(parent, at(5, 0, 0));
    assert_vec3(drawn_at(child), 2, 0, 0);
    ck_assert_uint_eq(render((sg_render_options){.alpha = 1}), 2);
    assert_vec3(drawn_at(child), 6, 0, 0);
}
END_TEST

START_TEST(the_center_is_subtracted_in_float64) {
    sg_entity camera = spawn(scene.root, "", at(1e7, 0, 0));
    sg_entity object = spawn(scene.root, "", at(1e7 + 0.25, 0, 0));
    render((sg_render_options){.alpha = 1, .center = {5, 5, 5}, .center_entity = camera});
    assert_vec3(drawn_at(object), 0.25, 0, 0);
    render((sg_render_options){.alpha = 1, .center = {1e7, 1, 0}});
    assert_vec3(drawn_at(object), 0.25, -1, 0);
}
END_TEST

START_TEST(bad_options_are_refused) {
    const sg_render_options bad[] = {
        {.alpha = -0.1}, {.alpha = 1.1}, {.alpha = NAN}, {.alpha = 1, .center = {0, INFINITY, 0}}};
    ck_assert_int_ne(sg_update_local_to_world(scene.world, &bad[_i], NULL), SG_OK);
    ck_assert_ptr_null(sg_render_matrices(scene.world, &(size_t){0}));
}
END_TEST

START_TEST(alpha_blends_the_last_two_ticks) {
    reopen_scene((sg_world_options){.interpolate = true});
    sg_entity mover = spawn(scene.root, "", at(0, 0, 0)),
              jumper = spawn(scene.root, "", at(0, 0, 0));
    sg_entity rider = spawn(scene.root, "", at(1, 0, 0));
    follow(rider, jumper);
    assert_ok(sg_end_tick(scene.world));
    set_local(mover, at(10, 0, 0));
    set_local(jumper, at(100, 0, 0));
    assert_ok(sg_reset_interpolation(scene.world, jumper));
    sg_entity newcomer = spawn(scene.root, "", at(5, 0, 0));
    assert_ok(sg_end_tick(scene.world));
    render((sg_render_options){.alpha = 0.25});
    assert_vec3(drawn_at(mover), 2.5, 0, 0);
    assert_vec3(drawn_at(jumper), 100, 0, 0);
    assert_vec3(drawn_at(rider), 101, 0, 0);
    assert_vec3(drawn_at(newcomer), 5, 0, 0);
}
END_TEST

START_TEST(a_matrix_can_be_taken_over) {
    sg_entity parent = spawn(scene.root, "", at(1, 0, 0)), child = spawn(parent, "", at(1, 0, 0));
    sg_matrix matrix = {{2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {50, 0, 0}};
    assert_ok(sg_set_local_to_world(scene.world, parent, &matrix));
    matrix.x.x = NAN;
    assert_status(SG_ERROR_NOT_FINITE, sg_set_local_to_world(scene.world, parent, &matrix));
    render((sg_render_options){.alpha = 1});
    assert_vec3(drawn_at(child), 52, 0, 0);
    assert_vec3(global_of(child).translation, 2, 0, 0);
    assert_ok(sg_set_local_to_world(scene.world, parent, NULL));
    render((sg_render_options){.alpha = 1});
    assert_vec3(drawn_at(child), 2, 0, 0);
}
END_TEST

SUITE(render) {
    use_scene(tests);
    tcase_add_test(tests, the_buffer_is_aligned_and_places_stay);
    tcase_add_test(tests, the_buffer_outlasts_edits);
    tcase_add_test(tests, only_changes_are_written);
    tcase_add_test(tests, the_center_is_subtracted_in_float64);
    tcase_add_loop_test(tests, bad_options_are_refused, 0, 4);
    tcase_add_test(tests, alpha_blends_the_last_two_ticks);
    tcase_add_test(tests, a_matrix_can_be_taken_over);
}
