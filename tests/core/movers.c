/* Movers and tweens as records. The specs cover their timing through the binding. */
#include "core/motion/mover.h"
#include "core/motion/tween.h"
#include "support/random.h"
#include "support/scene.h"

static uint64_t tween(sg_entity entity, sg_transform to, unsigned parts, sg_easing easing) {
    uint64_t serial = 0;
    assert_ok(sg_start_tween(scene.world, entity, &to, parts, 1, easing, &serial));
    return serial;
}

static sg_entity spawn_mover(sg_easing easing) {
    sg_entity entity = spawn(scene.root, "", at(0, 0, 0));
    const sg_mover_key key = {.end = 1, .easing = easing, .pose = at(8, 0, 0)};
    assert_ok(sg_set_mover(scene.world, entity, &key, 1));
    sg_mover_of(scene.world, entity)->playing = true;
    return entity;
}

START_TEST(an_arc_agrees_with_slerp) {
    generator random = seeded(1);
    for (int i = 0; i < 2000; i++) {
        sg_quat a = sg_quat_normalized(random_transform(&random).rotation);
        sg_quat b = sg_quat_normalized(random_transform(&random).rotation);
        if (i % 2)
            b = sg_quat_then(a, turn(SG_VEC3_X, (i % 4 == 1 ? 360 : 0) + pow(10, -i % 20)));
        double t = random_between(&random, -0.5, 1.5);
        sg_slerp_arc arc = sg_arc_between(a, b);
        sg_quat along = sg_along_arc(a, b, &arc, t);
        require(sg_quat_distance(along, sg_quat_slerp(a, b, t)) < 1e-13, "case %d", i);
    }
}
END_TEST

/* CSS's ease-out, whose x is flat at the start, and ease-in, whose x is flat at the end. */
START_TEST(bezier_easings_pass_through_their_curves) {
    const struct {
        sg_easing easing;
        double x1, x2;
    } curves[] = {{4, 0.42, 1}, {5, 0, 0.58}};
    for (int i = 1; i < 1000; i++) {
        double s = i / 1000.0, x1 = curves[_i].x1, x2 = curves[_i].x2;
        double x = 3 * s * (1 - s) * (x1 + s * (x2 - x1)) + s * s * s, y = s * s * (3 - 2 * s);
        require(fabs(sg_ease(curves[_i].easing, x) - y) < 1e-12, "at %g", s);
    }
}
END_TEST

START_TEST(a_clone_plays_on_and_has_no_tween) {
    sg_entity original = spawn_mover(SG_EASING_LINEAR), copy;
    sg_step_movers(scene.world, 0.25, false);
    tween(original, at(0, 0, 0), SG_SCALE, SG_EASING_LINEAR);
    assert_ok(sg_clone(scene.world, original, &copy));
    assert_ok(sg_destroy(scene.world, original));
    ck_assert_ptr_null(sg_record_of(scene.world, SG_POOL_TWEEN, (sg_slot)copy));
    sg_step_movers(scene.world, 0.25, false);
    assert_vec3(local_of(copy).translation, 2, 0, 0);
    assert_ok(sg_set_parent(scene.world, copy, scene.root, SG_KEEP_LOCAL));
    sg_step_movers(scene.world, 0.25, false);
    assert_vec3(local_of(copy).translation, 4, 0, 0);
}
END_TEST

START_TEST(each_request_is_taken_once_whatever_its_answer_destroys) {
    enum { COUNT = 200 };
    sg_entity entities[COUNT];
    generator random = seeded(2);
    for (int i = 0; i < COUNT; i++) {
        entities[i] = spawn_mover(SG_EASING_CALLER);
        tween(entities[i], at(8, 0, 0), SG_TRANSLATION, SG_EASING_CALLER);
    }
    ck_assert(_i ? sg_step_tweens(scene.world, 0.5) : sg_step_movers(scene.world, 0.5, false));
    sg_pose_request request = {.cursor = UINT32_MAX};
    while ((_i ? sg_take_tween_request : sg_take_mover_request)(scene.world, &request)) {
        assert_vec3(local_of(request.entity).translation, 0, 0, 0);
        (void)sg_destroy(scene.world, entities[random_below(&random, COUNT)]);
        assert_ok(
            (_i ? sg_ease_tween : sg_ease_mover)(scene.world, &request, request.progress / 2));
    }
    for (int i = 0; i < COUNT; i++)
        if (sg_is_valid(scene.world, entities[i]))
            assert_vec3(local_of(entities[i]).translation, 2, 0, 0);
}
END_TEST

START_TEST(records_are_sound_at_every_step) {
    sg_entity entity = spawn_mover(SG_EASING_LINEAR);
    tween(entity, at(1, 0, 0), SG_TRANSLATION, SG_EASING_LINEAR);
    tween(entity, at(1, 0, 0), SG_ROTATION | SG_SCALE, SG_EASING_CALLER);
    const sg_pool_type *types[] = {&sg_mover_pool, &sg_tween_pool};
    sg_slot slot = (sg_slot)entity;
    for (int step = 0; step < 4; step++) {
        for (int i = 0; i < 2; i++)
            ck_assert(types[i]->is_sound(scene.world, slot,
                                         sg_record_of(scene.world, types[i]->kind, slot)));
        sg_step_movers(scene.world, 0.4, false);
        sg_step_tweens(scene.world, 0.4);
    }
    sg_mover *mover = sg_mover_of(scene.world, entity);
    mover->start.rotation.w = 2;
    ck_assert(!sg_mover_pool.is_sound(scene.world, slot, mover));
}
END_TEST

START_TEST(a_start_without_memory_changes_nothing) {
    sg_entity entity = spawn_mover(SG_EASING_LINEAR);
    const sg_mover_key key = {.end = 1, .pose = at(99, 0, 0)};
    uint64_t serial = 0;
    heap_ration(&scene.heap, 0);
    assert_status(SG_ERROR_MEMORY, sg_set_mover(scene.world, entity, &key, 1));
    assert_status(SG_ERROR_MEMORY,
                  sg_start_tween(scene.world, entity, &key.pose, SG_TRANSLATION, 1, 0, &serial));
    sg_step_movers(scene.world, 0.5, false);
    ck_assert(!sg_step_tweens(scene.world, 9));
    scene.heap.drought = 0;
    assert_vec3(local_of(entity).translation, 4, 0, 0);
}
END_TEST

SUITE(movers) {
    use_scene(tests);
    tcase_add_test(tests, an_arc_agrees_with_slerp);
    tcase_add_loop_test(tests, bezier_easings_pass_through_their_curves, 0, 2);
    tcase_add_test(tests, a_clone_plays_on_and_has_no_tween);
    tcase_add_loop_test(tests, each_request_is_taken_once_whatever_its_answer_destroys, 0, 2);
    tcase_add_test(tests, records_are_sound_at_every_step);
    tcase_add_test(tests, a_start_without_memory_changes_nothing);
}
