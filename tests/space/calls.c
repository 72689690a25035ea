/* What a C host meets that a script does not. spec/api/space has the geometry. */
#include <cglm/cglm.h>

#include "space/colliders.h"

START_TEST(bad_questions_are_refused) {
    sg_world *world = scene.world;
    sg_vec3 nan = {NAN, 0, 0}, zero = SG_VEC3_ZERO;
    sg_hit hit;
    size_t count = 0;
    assert_status(SG_ERROR_CLOSED, sg_raycast(NULL, zero, SG_VEC3_Z, 1, NULL, &hit));
    assert_status(SG_ERROR_ARGUMENT, sg_raycast(world, zero, zero, 1, NULL, &hit));
    assert_status(SG_ERROR_ARGUMENT, sg_raycast(world, zero, SG_VEC3_Z, -1, NULL, &hit));
    assert_status(SG_ERROR_NOT_FINITE, sg_raycast(world, nan, SG_VEC3_Z, 1, NULL, &hit));
    assert_status(SG_ERROR_NOT_FINITE, sg_raycast(world, zero, SG_VEC3_Z, NAN, NULL, &hit));
    assert_status(SG_ERROR_ARGUMENT, sg_sphere_cast(world, zero, -1, zero, 1, NULL, &hit));
    assert_status(SG_ERROR_NOT_FINITE, sg_sphere_cast(world, zero, 1, nan, 1, NULL, &hit));
    assert_status(SG_ERROR_NOT_FINITE,
                  sg_overlap_sphere(world, zero, INFINITY, NULL, NULL, 0, &count));
    assert_status(SG_ERROR_NOT_FOUND, sg_get_overlaps(world, scene.root, NULL, NULL, 0, &count));
    assert_status(SG_ERROR_ENTITY, sg_get_overlaps(world, 99, NULL, NULL, 0, &count));
    assert_status(SG_ERROR_NOT_FOUND, sg_get_visible(world, scene.root, NULL, 0, &count));
    assert_status(SG_ERROR_CLOSED, sg_update_overlaps(NULL));
    ck_assert_ptr_null(sg_get_overlap_events(NULL, &count));
}
END_TEST

START_TEST(a_collider_that_is_refused_leaves_the_old_one) {
    sg_entity entity = spawn_shape(scene.root, SG_SHAPE_SPHERE, at(0, 0, 0));
    sg_collider wanted = sg_default_collider(SG_SHAPE_CAPSULE), held;
    wanted.radius = -1;
    assert_status(SG_ERROR_ARGUMENT, sg_set_collider(scene.world, entity, &wanted));
    wanted.radius = NAN;
    assert_status(SG_ERROR_NOT_FINITE, sg_set_collider(scene.world, entity, &wanted));
    wanted = (sg_collider){SG_SHAPE_CAPSULE, SG_VEC3_Y, .trigger = true,
                           .senses = {"red", 3, "door", 4, .triggers = true}};
    for (size_t grants = 0;; grants++) {
        heap_ration(&scene.heap, grants);
        sg_status status = sg_set_collider(scene.world, entity, &wanted);
        scene.heap.drought = 0;
        ck_assert(sg_get_collider(scene.world, entity, &held));
        if (status == SG_OK)
            break;
        assert_status(SG_ERROR_MEMORY, status);
        ck_assert(held.shape == SG_SHAPE_SPHERE && !held.trigger);
    }
    assert_vec3(held.center, 0, 1, 0);
    ck_assert_mem_eq(held.senses.tag, "red", 3);
    ck_assert_mem_eq(held.senses.class_name, "door", 4);
}
END_TEST

START_TEST(a_short_array_gets_the_lowest_ids) {
    enum { COUNT = 90 };
    sg_entity all[COUNT], found[COUNT];
    for (int i = 0; i < COUNT; i++)
        all[i] = spawn_shape(scene.root, SG_SHAPE_BOX, at(i * 37 % COUNT, 0, 0));
    for (size_t capacity = 0; capacity <= COUNT; capacity += 15) {
        size_t count = 0;
        assert_ok(sg_overlap_sphere(scene.world, SG_VEC3_ZERO, 200, NULL, found, capacity, &count));
        ck_assert_uint_eq(count, COUNT);
        ck_assert(same_bits(found, all, capacity * sizeof *found));
    }
}
END_TEST

START_TEST(a_world_without_colliders_pays_nothing) {
    spawn(scene.root, "", at(0, 0, 5));
    size_t bytes = scene.heap.bytes;
    ck_assert(!cast_ray(SG_VEC3_ZERO, SG_VEC3_Z).entity);
    assert_ok(sg_update_overlaps(scene.world));
    ck_assert_uint_eq(scene.heap.bytes, bytes);
}
END_TEST

START_TEST(a_destroyed_trigger_still_reports_its_end) {
    sg_entity trigger = spawn(scene.root, "", at(0, 0, 0));
    sg_entity other = spawn_shape(scene.root, SG_SHAPE_SPHERE, at(1, 0, 0));
    sg_collider collider = sg_default_collider(SG_SHAPE_BOX);
    collider.trigger = true;
    assert_ok(sg_set_collider(scene.world, trigger, &collider));
    for (int step = 0; step < 4; step++) {
        size_t count = 0;
        if (step == 2)
            assert_ok(sg_destroy(scene.world, trigger));
        assert_ok(sg_update_overlaps(scene.world));
        const sg_overlap_event *event = sg_get_overlap_events(scene.world, &count);
        ck_assert_uint_eq(count, step % 2 == 0);
        ck_assert(!count || (event->trigger == trigger && event->other == other &&
                             event->begins == (step == 0)));
    }
}
END_TEST

static bool stand_on_the_ground(void *user, sg_entity follower, sg_transform *global) {
    sg_hit hit;
    sg_status status = sg_raycast(user, (sg_vec3){0, 100, 0}, (sg_vec3){0, -1, 0}, INFINITY,
                                  &(sg_filter){.ignore = follower}, &hit);
    global->translation.y = 100 - hit.distance;
    return status == SG_OK;
}

START_TEST(an_origin_callback_may_ask_and_be_asked_about) {
    sg_entity ground = spawn_shape(scene.root, SG_SHAPE_BOX, at(0, 0, 0));
    sg_entity rider = spawn_shape(scene.root, SG_SHAPE_SPHERE, at(0, 0.5, 0));
    sg_origin origin = {.callback = stand_on_the_ground, .user = scene.world};
    assert_ok(sg_set_origin(scene.world, rider, &origin, SG_KEEP_LOCAL));
    for (int height = 0; height < 30; height += 10) {
        set_local(ground, at(0, height, 0));
        sg_hit hit = cast_ray((sg_vec3){0, 50, 0}, (sg_vec3){0, -1, 0});
        ck_assert(hit.entity == rider && hit.distance == 48.5 - height);
    }
}
END_TEST

START_TEST(the_matrices_are_cglms_in_both_depth_ranges) {
    sg_entity camera = spawn(scene.root, "", scaled(at(1, 2, 3), 2, 3, 4));
    sg_camera lens = {_i, .y_fov = 1, .aspect_ratio = 2, .x_mag = 4, .y_mag = 3, 0.5, 50};
    assert_ok(sg_set_camera(scene.world, camera, &lens));
    assert_ok(sg_look_at(scene.world, camera, (sg_vec3){-4, 0, 9}, NULL));
    mat4 got[3], wanted[3];
    assert_ok(sg_get_view(scene.world, camera, got[0]));
    assert_ok(sg_get_projection(scene.world, camera, SG_DEPTH_MINUS_ONE_TO_ONE, got[1]));
    assert_ok(sg_get_projection(scene.world, camera, SG_DEPTH_ZERO_TO_ONE, got[2]));
    glm_lookat((vec3){1, 2, 3}, (vec3){-4, 0, 9}, GLM_YUP, wanted[0]);
    if (lens.orthographic)
        glm_ortho(-4, 4, -3, 3, 0.5F, 50, wanted[1]);
    else
        glm_perspective(1, 2, 0.5F, 50, wanted[1]);
    mat4 halved = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0.5F, 0}, {0, 0, 0.5F, 1}};
    glm_mat4_mul(halved, wanted[1], wanted[2]);
    for (int i = 0; i < 48; i++)
        ck_assert_float_eq_tol(got[i / 16][i / 4 % 4][i % 4], wanted[i / 16][i / 4 % 4][i % 4],
                               1e-5F);
}
END_TEST

SUITE(space_calls) {
    use_scene(tests);
    tcase_add_test(tests, bad_questions_are_refused);
    tcase_add_test(tests, a_collider_that_is_refused_leaves_the_old_one);
    tcase_add_test(tests, a_short_array_gets_the_lowest_ids);
    tcase_add_test(tests, a_world_without_colliders_pays_nothing);
    tcase_add_test(tests, a_destroyed_trigger_still_reports_its_end);
    tcase_add_test(tests, an_origin_callback_may_ask_and_be_asked_about);
    tcase_add_loop_test(tests, the_matrices_are_cglms_in_both_depth_ranges, 0, 2);
}
