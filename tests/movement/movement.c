/* Tweens and keyframes from C. The specs cover their timing through the binding. */
#include "movement/keyframes.h"
#include "movement/tween.h"
#include "support/random.h"
#include "support/scene.h"

static uint64_t tween(sg_entity entity, unsigned parts, sg_transform to, double seconds) {
    uint64_t id = 0;
    assert_ok(sg_tween(scene.world, entity, &(sg_tween_target){.parts = parts, .local = to},
                       seconds, NULL, &id));
    return id;
}

static sg_entity spawn_lift(void) {
    sg_entity lift = spawn(scene.root, "", at(0, 0, 0));
    const sg_keyframe key = {SG_TRANSLATION, at(8, 0, 0), 1, NULL};
    assert_ok(sg_set_keyframes(scene.world, lift, &key, 1, SG_KEYFRAMES_ONESHOT));
    assert_ok(sg_play_keyframes(scene.world, lift));
    return lift;
}

static void assert_event(sg_entity entity, uint64_t id, sg_movement_event_kind kind) {
    size_t count = 0;
    const sg_movement_event *events = sg_get_movement_events(scene.world, &count);
    ck_assert_uint_eq(count, 1);
    ck_assert(events->entity == entity && events->tween == id && events->kind == kind);
}

static bool is_sound(const sg_pool_type *type, sg_entity entity) {
    return sg_is_sound_record(scene.world, type, (sg_slot)entity,
                              sg_record_of(scene.world, type->kind, (sg_slot)entity));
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

START_TEST(one_tick_moves_a_tween_into_a_trigger) {
    sg_entity gate = spawn(scene.root, "", at(9, 0, 0)), ball = spawn(scene.root, "", at(0, 2, 0));
    sg_collider box = sg_default_collider(SG_SHAPE_BOX);
    assert_ok(sg_set_collider(scene.world, ball, &box));
    box.trigger = true;
    assert_ok(sg_set_collider(scene.world, gate, &box));
    uint64_t id = tween(ball, SG_TRANSLATION, at(9, 0, 0), 1);
    sg_tween_state state;
    size_t count = 0;

    assert_ok(sg_tick(scene.world, 0.25));
    assert_ok(sg_pause_tween(scene.world, ball, id, true));
    assert_ok(sg_tick(scene.world, 5));
    ck_assert(sg_get_tween(scene.world, ball, id, &state) && state.paused);
    ck_assert(state.remaining == 0.75 && !sg_get_movement_events(scene.world, &count));
    assert_ok(sg_pause_tween(scene.world, ball, id, false));
    assert_ok(sg_tick(scene.world, 0.75));
    assert_event(ball, id, SG_MOVEMENT_ENDED);
    ck_assert(sg_get_overlap_events(scene.world, &count)->other == ball && count == 1);
    ck_assert(sg_get_time(scene.world) == 6 && !sg_get_tween(scene.world, ball, id, NULL));
    assert_ok(sg_tick(scene.world, 1));
    ck_assert(!sg_get_movement_events(scene.world, &count));

    assert_status(SG_ERROR_ARGUMENT, sg_tick(scene.world, -1));
    assert_status(SG_ERROR_NOT_FINITE, sg_update_poses(scene.world, NAN));
    assert_status(SG_ERROR_CLOSED, sg_tick(NULL, 1));
}
END_TEST

START_TEST(a_host_plays_pauses_and_stops_keyframes) {
    sg_entity lift = spawn(scene.root, "", at(2, 0, 0));
    const sg_keyframe keys[] = {{SG_TRANSLATION, at(10, 0, 0), 1, "ease_in_quad"},
                                {SG_SCALE, {.scale = {3, 3, 3}}, 1, NULL}};
    sg_keyframe read;
    sg_keyframe_mode mode;
    assert_status(SG_ERROR_NOT_FOUND, sg_play_keyframes(scene.world, lift));
    assert_ok(sg_set_keyframes(scene.world, lift, keys, 2, SG_KEYFRAMES_PINGPONG));
    ck_assert_uint_eq(sg_get_keyframes(scene.world, lift, &read, 1, &mode), 2);
    ck_assert(mode == SG_KEYFRAMES_PINGPONG && !strcmp(read.easing, "ease_in_quad"));

    assert_ok(sg_play_keyframes(scene.world, lift));
    assert_ok(sg_tick(scene.world, 0.5));
    assert_ok(sg_pause_keyframes(scene.world, lift));
    assert_ok(sg_tick(scene.world, 9));
    ck_assert(!sg_is_playing_keyframes(scene.world, lift));
    assert_vec3(local_of(lift).translation, 4, 0, 0);
    assert_ok(sg_play_keyframes(scene.world, lift));
    assert_ok(sg_tick(scene.world, 2));
    assert_vec3(local_of(lift).scale, 2, 2, 2);
    assert_ok(sg_stop_keyframes(scene.world, lift));
    assert_vec3(local_of(lift).translation, 2, 0, 0);
    assert_ok(sg_set_keyframes(scene.world, lift, NULL, 0, SG_KEYFRAMES_ONESHOT));
    ck_assert_uint_eq(sg_get_keyframes(scene.world, lift, NULL, 0, NULL), 0);
}
END_TEST

START_TEST(a_clone_plays_on_and_has_no_tween) {
    sg_entity original = spawn_lift(), copy;
    assert_ok(sg_tick(scene.world, 0.25));
    tween(original, SG_SCALE, at(0, 0, 0), 1);
    assert_ok(sg_clone(scene.world, original, &copy));
    assert_ok(sg_destroy(scene.world, original));
    ck_assert_ptr_null(sg_record_of(scene.world, SG_POOL_TWEENS, (sg_slot)copy));
    assert_ok(sg_tick(scene.world, 0.25));
    assert_vec3(local_of(copy).translation, 2, 0, 0);
    ck_assert(!sg_is_simulating(scene.world, copy));
    assert_ok(sg_set_parent(scene.world, copy, scene.root, SG_KEEP_LOCAL));
    assert_ok(sg_tick(scene.world, 0.75));
    assert_vec3(local_of(copy).translation, 8, 0, 0);
    assert_event(copy, 0, SG_MOVEMENT_ENDED);
}
END_TEST

START_TEST(a_host_tweens_a_field_until_the_component_goes) {
    sg_entity lamp = spawn(scene.root, "", at(0, 0, 0));
    sg_light light = sg_default_light(SG_LIGHT_SPOT);
    const double three = 3, below = -1, nan = NAN;
    uint64_t id = 0;
    assert_ok(sg_set_light(scene.world, lamp, &light));
    const struct {
        sg_status status;
        const char *component, *field;
        const double *to;
    } cases[] = {{SG_OK, "spot_light_component", "Intensity", &three},
                 {SG_ERROR_NOT_FOUND, "camera_component", "YFov", &three},
                 {SG_ERROR_NOT_FOUND, "light_component", "Width", &three},
                 {SG_ERROR_ARGUMENT, "light_component", "Color", &three},
                 {SG_ERROR_ARGUMENT, "light_component", "Range", &three},
                 {SG_ERROR_ARGUMENT, "light_component", "Intensity", &below},
                 {SG_ERROR_NOT_FINITE, "light_component", "Intensity", &nan}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_status(cases[i].status,
                      sg_tween_field(scene.world, lamp, cases[i].component, cases[i].field,
                                     cases[i].to, 1, 2, NULL, &id));
    assert_ok(sg_tick(scene.world, 1));
    ck_assert(sg_get_light(scene.world, lamp, &light) && light.intensity == 2);
    assert_ok(sg_set_light(scene.world, lamp, NULL));
    assert_ok(sg_tick(scene.world, 0.5));
    ck_assert(!sg_get_tween(scene.world, lamp, id, NULL));
}
END_TEST

/* The entity's second tween is in a block that the snapshot shares, so a step must copy it. */
START_TEST(tweens_wait_for_memory_and_leave_a_snapshot_alone) {
    sg_entity door = spawn(scene.root, "", at(0, 0, 0));
    sg_snapshot *snapshot = NULL;
    tween(door, SG_TWEEN_X, at(8, 0, 0), 1);
    uint64_t second = tween(door, SG_TWEEN_Y, at(0, 4, 0), 1);
    assert_ok(sg_tick(scene.world, 0.25));
    assert_ok(sg_snapshot_take(scene.world, &snapshot));
    heap_ration(&scene.heap, 0);
    assert_status(SG_ERROR_MEMORY, sg_update_poses(scene.world, 0.25));
    assert_status(SG_ERROR_MEMORY, sg_cancel_tween(scene.world, door, second));
    scene.heap.drought = 0;
    for (int run = 0; run < 2; run++) {
        assert_ok(sg_tick(scene.world, 0.25));
        assert_vec3(local_of(door).translation, 4, 2, 0);
        assert_ok(sg_snapshot_restore(scene.world, snapshot));
    }
    sg_snapshot_free(snapshot);
}
END_TEST

START_TEST(bad_tweens_and_keys_are_refused) {
    sg_entity lift = spawn_lift();
    const sg_tween_target good = {.parts = SG_TWEEN_X};
    const sg_tween_target targets[] = {{0},
                                       {.parts = 128},
                                       {.parts = SG_TRANSLATION | SG_TWEEN_X},
                                       {.parts = SG_ROTATION},
                                       {.parts = SG_TWEEN_TURN}};
    const sg_tween_options options[] = {{.easing = "easy"}, {.repeat = 1.5}, {.repeat = NAN}};
    const sg_keyframe keys[] = {{.parts = SG_TWEEN_X}, {.duration = -1}, {.easing = "easy"}};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        assert_status(SG_ERROR_ARGUMENT, sg_tween(scene.world, lift, &targets[i], 1, NULL, NULL));
    for (size_t i = 0; i < 3; i++) {
        assert_status(SG_ERROR_ARGUMENT, sg_tween(scene.world, lift, &good, 1, &options[i], NULL));
        assert_status(SG_ERROR_ARGUMENT,
                      sg_set_keyframes(scene.world, lift, &keys[i], 1, SG_KEYFRAMES_LOOP));
    }
    assert_status(SG_ERROR_ARGUMENT, sg_set_keyframes(scene.world, lift, keys, 0, 3));
    assert_status(SG_ERROR_ROOT, sg_tween(scene.world, scene.root, &good, 1, NULL, NULL));
    assert_ok(sg_tick(scene.world, 0.5));
    assert_vec3(local_of(lift).translation, 4, 0, 0);
}
END_TEST

START_TEST(records_are_sound_at_every_step) {
    sg_entity lift = spawn_lift();
    tween(lift, SG_TWEEN_Y, at(0, 1, 0), 1);
    tween(lift, SG_ROTATION | SG_SCALE, at(1, 0, 0), 9);
    for (int step = 0; step < 4; step++) {
        ck_assert(is_sound(&sg_keyframes_pool, lift) && is_sound(&sg_tweens_pool, lift));
        assert_ok(sg_tick(scene.world, 0.4));
    }
    sg_keyframes_record *keyframes = sg_record_of(scene.world, SG_POOL_KEYFRAMES, (sg_slot)lift);
    SG_ITEMS(sg_key, keyframes->route)->pose.rotation.w = 2;
    sg_tween_at(sg_record_of(scene.world, SG_POOL_TWEENS, (sg_slot)lift), 1)->movement.time = NAN;
    ck_assert(!is_sound(&sg_keyframes_pool, lift) && !is_sound(&sg_tweens_pool, lift));
}
END_TEST

/* Each call is tried with ever more memory, and must change nothing until it succeeds. */
START_TEST(starts_and_steps_without_memory_change_nothing) {
    sg_entity lamp = spawn(scene.root, "", at(0, 0, 0));
    sg_light light = sg_default_light(SG_LIGHT_SPOT);
    assert_ok(sg_set_light(scene.world, lamp, &light));
    const sg_keyframe key = {SG_SCALE, {.scale = {3, 3, 3}}, 1, NULL};
    const sg_tween_target target = {.parts = SG_TWEEN_X, .local = at(8, 0, 0)};
    for (int call = 0; call < 4; call++) {
        sg_status status = SG_ERROR_MEMORY;
        for (size_t grants = 0; status == SG_ERROR_MEMORY; grants++) {
            heap_ration(&scene.heap, grants);
            status = call == 0   ? sg_set_keyframes(scene.world, lamp, &key, 1, SG_KEYFRAMES_LOOP)
                     : call == 1 ? sg_tween(scene.world, lamp, &target, 1, NULL, NULL)
                     : call == 2 ? sg_tween_field(scene.world, lamp, "light_component", "Intensity",
                                                  &(double){5}, 1, 1, NULL, NULL)
                                 : sg_update_poses(scene.world, 0.5);
            scene.heap.drought = 0;
            ck_assert(grants > 0 || status == SG_ERROR_MEMORY);
        }
        assert_ok(status);
        assert_ok(sg_play_keyframes(scene.world, lamp));
    }
    assert_vec3(local_of(lamp).translation, 4, 0, 0);
    assert_vec3(local_of(lamp).scale, 2, 2, 2);
    ck_assert(sg_get_light(scene.world, lamp, &light) && light.intensity == 3);
}
END_TEST

SUITE(movement) {
    use_scene(tests);
    tcase_add_test(tests, an_arc_agrees_with_slerp);
    tcase_add_loop_test(tests, bezier_easings_pass_through_their_curves, 0, 2);
    tcase_add_test(tests, one_tick_moves_a_tween_into_a_trigger);
    tcase_add_test(tests, a_host_plays_pauses_and_stops_keyframes);
    tcase_add_test(tests, a_clone_plays_on_and_has_no_tween);
    tcase_add_test(tests, a_host_tweens_a_field_until_the_component_goes);
    tcase_add_test(tests, tweens_wait_for_memory_and_leave_a_snapshot_alone);
    tcase_add_test(tests, bad_tweens_and_keys_are_refused);
    tcase_add_test(tests, records_are_sound_at_every_step);
    tcase_add_test(tests, starts_and_steps_without_memory_change_nothing);
}
