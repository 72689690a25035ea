#include "support/scene.h"

typedef struct probe {
    sg_transform answer;
    bool fails;
    sg_entity reads, asked_by;
    sg_status read_status;
    int calls;
} probe;

static bool ask_probe(void *user, sg_entity follower, sg_transform *global) {
    probe *origin = user;
    origin->calls++;
    origin->asked_by = follower;
    *global = origin->answer;
    if (origin->reads)
        origin->read_status = sg_get_global(scene.world, origin->reads, global);
    return !origin->fails && origin->read_status == SG_OK;
}

static sg_entity spawn_follower(sg_origin_fn callback, void *user) {
    sg_entity follower = spawn(scene.root, "", at(1, 0, 0));
    sg_origin origin = {.callback = callback, .user = user};
    assert_ok(sg_set_origin(scene.world, follower, &origin, SG_KEEP_LOCAL));
    return follower;
}

START_TEST(an_origin_is_one_thing) {
    sg_entity a = spawn(scene.root, "", at(5, 0, 0)), b = spawn(scene.root, "", at(1, 0, 0));
    sg_origin both = {.entity = a, .callback = ask_probe}, read;
    sg_origin placeless = {.entity = a, .ignored_parts = SG_TRANSLATION};
    sg_origin upright = {.entity = a, .ignored_parts = SG_ROTATION};
    assert_status(SG_ERROR_ARGUMENT, sg_set_origin(scene.world, b, &both, SG_KEEP_LOCAL));
    assert_status(SG_ERROR_ARGUMENT, sg_set_origin(scene.world, b, &placeless, SG_KEEP_LOCAL));
    ck_assert_int_ne(sg_set_origin(scene.world, b, &(sg_origin){0}, SG_KEEP_LOCAL), SG_OK);
    assert_status(SG_ERROR_ARGUMENT, sg_set_origin(scene.world, b, &upright, (sg_keep)7));
    ck_assert(!sg_get_origin(scene.world, b, &read));
    assert_ok(sg_set_origin(scene.world, b, &upright, SG_KEEP_GLOBAL));
    ck_assert(sg_get_origin(scene.world, b, &read));
    ck_assert(read.entity == a && read.ignored_parts == SG_ROTATION && !read.callback);
    assert_vec3(local_of(b).translation, -4, 0, 0);
}
END_TEST

START_TEST(a_callback_is_asked_by_each_read_that_depends_on_it) {
    probe origin = {.answer = at(10, 0, 0)};
    sg_entity follower = spawn_follower(ask_probe, &origin);
    sg_entity child = spawn(follower, "", at(1, 0, 0));
    sg_entity other = spawn(spawn(scene.root, "", at(0, 0, 0)), "", at(0, 0, 0));
    origin.calls = 0;
    assert_ok(sg_update(scene.world));
    ck_assert_int_eq(origin.calls, 1);
    origin.answer = at(20, 0, 0);
    assert_vec3(global_of(child).translation, 22, 0, 0);
    assert_vec3(global_of(other).translation, 0, 0, 0);
    ck_assert_int_eq(origin.calls, 2);
    ck_assert_uint_eq(origin.asked_by, follower);
}
END_TEST

START_TEST(a_failing_callback_leaves_the_world_sound) {
    probe origin = {.answer = at(10, 0, 0)};
    sg_entity follower = spawn_follower(ask_probe, &origin),
              child = spawn(follower, "", at(1, 0, 0));
    sg_transform global;
    origin.fails = true;
    assert_status(SG_ERROR_ORIGIN, sg_get_global(scene.world, child, &global));
    assert_status(SG_ERROR_ORIGIN, sg_update(scene.world));
    assert_status(SG_ERROR_ORIGIN, sg_end_tick(scene.world));
    assert_status(SG_ERROR_ORIGIN, sg_update_local_to_world(scene.world, NULL, NULL));
    assert_status(SG_ERROR_ORIGIN, sg_set_origin(scene.world, follower, NULL, SG_KEEP_GLOBAL));
    assert_sound(scene.world);
    origin = (probe){.answer = at(NAN, 0, 0)};
    ck_assert_int_ne(sg_get_global(scene.world, child, &global), SG_OK);
    origin.answer = at(30, 0, 0);
    assert_vec3(global_of(child).translation, 32, 0, 0);
}
END_TEST

START_TEST(a_loop_through_a_callback_is_caught) {
    probe origin = {.answer = at(0, 0, 0)};
    sg_entity follower = spawn_follower(ask_probe, &origin);
    sg_transform global;
    origin.reads = spawn(follower, "", at(1, 0, 0));
    ck_assert_int_ne(sg_get_global(scene.world, follower, &global), SG_OK);
    assert_status(SG_ERROR_ORIGIN_LOOP, origin.read_status);
    origin.reads = spawn(spawn(scene.root, "", at(2, 0, 0)), "", at(3, 0, 0));
    assert_ok(sg_update(scene.world));
    assert_vec3(global_of(follower).translation, 6, 0, 0);
}
END_TEST

static bool meddle(void *user, sg_entity follower, sg_transform *global) {
    sg_world *world = scene.world;
    sg_entity victim = *(sg_entity *)user, made;
    sg_matrix matrix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    *global = at(10, 0, 0);
    assert_status(SG_ERROR_BUSY, sg_create(world, victim, "", 0, NULL, &made));
    assert_status(SG_ERROR_BUSY, sg_destroy(world, follower));
    assert_status(SG_ERROR_BUSY, sg_clone(world, victim, &made));
    assert_status(SG_ERROR_BUSY, sg_set_parent(world, victim, follower, SG_KEEP_LOCAL));
    assert_status(SG_ERROR_BUSY, sg_set_option(world, victim, SG_OPTION_AFFINE, true));
    assert_status(SG_ERROR_BUSY, sg_set_name(world, victim, "A", 1));
    assert_status(SG_ERROR_BUSY, sg_set_local(world, victim, global, SG_ALL_PARTS));
    assert_status(SG_ERROR_BUSY, sg_set_global(world, victim, global, SG_ALL_PARTS));
    assert_status(SG_ERROR_BUSY, sg_set_post_matrix(world, victim, &matrix));
    assert_status(SG_ERROR_BUSY, sg_set_origin(world, follower, NULL, SG_KEEP_LOCAL));
    assert_status(SG_ERROR_BUSY, sg_update(world));
    assert_status(SG_ERROR_BUSY, sg_end_tick(world));
    assert_status(SG_ERROR_BUSY, sg_update_local_to_world(world, NULL, NULL));
    assert_status(SG_ERROR_BUSY, sg_set_local_to_world(world, victim, &matrix));
    assert_status(SG_ERROR_BUSY, sg_reset_interpolation(world, victim));
    return true;
}

START_TEST(a_callback_cannot_change_the_world) {
    sg_entity victim = spawn(scene.root, "", at(0, 0, 0));
    sg_entity follower = spawn_follower(meddle, &victim);
    assert_ok(sg_update(scene.world));
    assert_vec3(global_of(follower).translation, 11, 0, 0);
}
END_TEST

START_TEST(a_failing_callback_never_leaves_a_destroy_half_done) {
    probe origin = {.answer = at(10, 0, 0)};
    sg_entity doomed = spawn_follower(ask_probe, &origin);
    sg_entity follower = spawn(scene.root, "", at(1, 0, 0));
    follow(follower, doomed);
    origin.fails = true;
    sg_status status = sg_destroy(scene.world, doomed);
    ck_assert_int_eq(sg_is_valid(scene.world, doomed), status != SG_OK);
    ck_assert_int_eq(sg_get_origin(scene.world, follower, &(sg_origin){0}), status != SG_OK);
}
END_TEST

SUITE(origins) {
    use_scene(tests);
    tcase_add_test(tests, an_origin_is_one_thing);
    tcase_add_test(tests, a_callback_is_asked_by_each_read_that_depends_on_it);
    tcase_add_test(tests, a_failing_callback_leaves_the_world_sound);
    tcase_add_test(tests, a_loop_through_a_callback_is_caught);
    tcase_add_test(tests, a_callback_cannot_change_the_world);
    tcase_add_test(tests, a_failing_callback_never_leaves_a_destroy_half_done);
}
