/* Animation as a C host without Lua uses it. */
#include <stdio.h>

#include "animation/rig.h"
#include "maths/quat.h"
#include "support/scene.h"

static sg_asset *asset;
static sg_entity model;

static void open_model(void) {
    asset = make_rig(1, &scene.heap);
    assert_ok(sg_instantiate(scene.world, asset, scene.root, NULL, &model));
    sg_asset_release(asset);
}

static void add_event(uint32_t clip, double time, const char *name) {
    assert_ok(sg_add_clip_event(asset, clip, time, name, strlen(name)));
}

/* The names of the events of that many steps, joined. */
static const char *events_of(int steps, double seconds) {
    static char names[256];
    size_t length = 0, count = 0;
    names[0] = 0;
    while (steps-- > 0) {
        assert_ok(sg_animate(scene.world, seconds));
        const sg_clip_event *events = sg_clip_events(scene.world, &count);
        for (size_t i = 0; i < count && length < sizeof names; i++)
            length += snprintf(names + length, sizeof names - length, "%s", events[i].name);
    }
    return names;
}

static void change(double time, double speed) {
    sg_playback playback;
    ck_assert(sg_get_playback(scene.world, model, 1, &playback));
    playback.time = time < 0 ? playback.time : time;
    playback.speed = speed;
    assert_ok(sg_set_playback(scene.world, model, 1, &playback));
}

START_TEST(names_its_clips_and_nodes) {
    uint32_t clip = 0;
    assert_ok(sg_find_clip(asset, "clip 2", 6, &clip));
    ck_assert(clip == 2 && sg_clip_duration(asset, clip) == 3 && sg_clip_count(asset) == RIG_CLIPS);
    ck_assert_str_eq(sg_clip_name(asset, clip, NULL), "clip 2");
    ck_assert_ptr_null(sg_clip_name(asset, RIG_CLIPS, NULL));
    assert_status(SG_ERROR_NOT_FOUND, sg_find_clip(asset, "clip", 4, &clip));
    sg_entity node = sg_model_node(scene.world, model, 7), holder = SG_NO_ENTITY;
    ck_assert_str_eq(sg_get_name(scene.world, node, NULL), "7");
    ck_assert(sg_model_asset(scene.world, node) == asset);
    ck_assert(sg_model_node(scene.world, node, 0) == model);
    ck_assert(!sg_model_node(scene.world, node, RIG_NODES) &&
              !sg_model_asset(scene.world, scene.root));
    sg_transform place = at(5, 0, 0);
    assert_ok(sg_instantiate(scene.world, asset, scene.root, &place, &holder));
    assert_vec3(global_of(sg_model_node(scene.world, holder, 1)).translation, 6, 2, 0);
}
END_TEST

START_TEST(blends_as_slerp_does) {
    sg_quat ends[2][RIG_NODES];
    for (uint32_t clip = 2; clip-- > 0;) {
        assert_ok(sg_sample(scene.world, model, clip, 0.3 * (clip + 1)));
        for (uint32_t node = 0; node < RIG_NODES; node++)
            ends[clip][node] = local_of(sg_model_node(scene.world, model, node)).rotation;
    }
    for (int tenths = 0; tenths <= 10; tenths++) {
        double share = tenths / 10.0;
        assert_ok(sg_stop(scene.world, model, 0, 0));
        sg_clip_weight weights[] = {{1, share}, {0, 1 - share}};
        assert_ok(sg_blend(scene.world, model, weights, 2, NULL));
        assert_ok(sg_animate(scene.world, 0.3 * (1 + share)));
        for (uint32_t node = 0; node < RIG_NODES; node++) {
            sg_quat rotation = local_of(sg_model_node(scene.world, model, node)).rotation;
            double error =
                sg_quat_distance(rotation, sg_quat_slerp(ends[0][node], ends[1][node], share));
            require(error < 1e-14 && fabs(sg_quat_dot(rotation, rotation) - 1) < 4e-15,
                    "node %u is off by %g", node, error);
        }
    }
}
END_TEST

START_TEST(sends_each_event_once_a_pass) {
    add_event(0, 0.25, "b");
    add_event(0, 0, "a");
    add_event(0, 0.25, "b");
    add_event(0, 1, "z");
    assert_ok(sg_play(scene.world, model, 0, &(sg_play_options){.loop = true}));
    ck_assert_str_eq(events_of(1, 0), "");
    ck_assert_str_eq(events_of(14, 1.0 / 60), "a");
    ck_assert_str_eq(events_of(1, 1.0 / 60), "b");
    ck_assert_str_eq(events_of(105, 1.0 / 60), "zabza");
    ck_assert_str_eq(events_of(1, 2.5), "bzabzab");
    change(-1, -1);
    ck_assert_str_eq(events_of(1, 2.5), "bazbazbaz");
    ck_assert_str_eq(events_of(60, 1.0 / 60), "baz");
    change(0.5, 1);
    ck_assert_str_eq(events_of(1, 0.25), "");
    assert_ok(sg_play(scene.world, model, 0, &(sg_play_options){.speed = -1}));
    ck_assert_str_eq(events_of(3, 2.5), "zba");
    assert_ok(sg_play(scene.world, model, 0, NULL));
    ck_assert_str_eq(events_of(20, 0.1), "abz");
}
END_TEST

START_TEST(sends_only_the_events_of_the_heaviest_clip_of_the_latest_track) {
    add_event(0, 0.5, "a");
    add_event(1, 0.5, "b");
    assert_ok(sg_play(scene.world, model, 0, &(sg_play_options){.loop = true}));
    assert_ok(sg_blend(scene.world, model, (sg_clip_weight[]){{0, 1}, {1, 3}}, 2,
                       &(sg_play_options){.fade = 100}));
    ck_assert_str_eq(events_of(1, 1.75 * 0.24), "");
    ck_assert_str_eq(events_of(1, 1.75 * 0.76), "b");
    assert_ok(sg_blend(scene.world, model, (sg_clip_weight[]){{0, 3}, {1, 1}}, 2, NULL));
    ck_assert_str_eq(events_of(2, 1.25), "aa");
    assert_ok(sg_stop(scene.world, model, 1, 100));
    ck_assert_str_eq(events_of(2, 1.25), "");
}
END_TEST

START_TEST(orders_events_by_model_and_keeps_them_when_it_goes) {
    sg_entity other = SG_NO_ENTITY;
    assert_ok(sg_instantiate(scene.world, asset, scene.root, NULL, &other));
    add_event(0, 0.1, "a");
    add_event(1, 0.2, "b");
    assert_ok(sg_play(scene.world, other, 0, &(sg_play_options){.layer = 2}));
    assert_ok(sg_play(scene.world, model, 0, NULL));
    assert_ok(sg_play(scene.world, other, 1, NULL));
    ck_assert_str_eq(events_of(1, 0.5), "baa");
    sg_playback playback;
    ck_assert(sg_get_playback(scene.world, other, 2, &playback));
    while (sg_first_child(scene.world, scene.root))
        assert_ok(sg_destroy(scene.world, sg_first_child(scene.world, scene.root)));
    size_t count = 0;
    const sg_clip_event *event = sg_clip_events(scene.world, &count) + 1;
    ck_assert(event->model == other && event->playback == playback.id && event->layer == 2);
    ck_assert_str_eq(sg_clip_name(event->asset, event->clip, NULL), "clip 0");
}
END_TEST

START_TEST(bounds_the_events_of_an_endless_step) {
    size_t count = 0;
    add_event(0, 0.5, "a");
    assert_ok(sg_play(scene.world, model, 0, &(sg_play_options){.loop = true, .speed = 1e308}));
    assert_ok(sg_animate(scene.world, 1e308));
    sg_clip_events(scene.world, &count);
    ck_assert_uint_eq(count, 65536);
}
END_TEST

START_TEST(borrows_clips_without_a_ring_of_references) {
    sg_asset *lender = make_rig(2, &scene.heap);
    uint32_t first = 0;
    sg_entity own = SG_NO_ENTITY;
    assert_ok(sg_add_clips(asset, lender, &first));
    assert_status(SG_ERROR_CYCLE, sg_add_clips(lender, asset, &(uint32_t){0}));
    assert_status(SG_ERROR_CYCLE, sg_add_clips(lender, lender, &(uint32_t){0}));
    assert_ok(sg_instantiate(scene.world, lender, scene.root, NULL, &own));
    sg_asset_release(lender);
    assert_ok(sg_sample(scene.world, own, 3, 0.7));
    assert_ok(sg_sample(scene.world, model, first + 3, 0.7));
    for (uint32_t node = 0; node < RIG_NODES; node++) {
        sg_transform expected = local_of(sg_model_node(scene.world, own, node));
        sg_transform borrowed = local_of(sg_model_node(scene.world, model, node));
        require(same_bits(&expected, &borrowed, sizeof expected), "node %u differs", node);
    }
}
END_TEST

START_TEST(refuses_bad_arguments) {
    sg_world *w = scene.world;
    assert_status(SG_ERROR_CLOSED, sg_play(NULL, model, 0, NULL));
    assert_status(SG_ERROR_CLOSED, sg_animate(NULL, 1));
    assert_status(SG_ERROR_ENTITY, sg_stop(w, SG_NO_ENTITY, 0, 0));
    assert_status(SG_ERROR_NOT_FOUND, sg_sample(w, scene.root, 0, 0));
    assert_status(SG_ERROR_ARGUMENT, sg_play(w, model, RIG_CLIPS, NULL));
    assert_status(SG_ERROR_ARGUMENT, sg_play(w, model, 0, &(sg_play_options){.weight = 2}));
    assert_status(SG_ERROR_NOT_FINITE, sg_play(w, model, 0, &(sg_play_options){.fade = NAN}));
    assert_status(SG_ERROR_ENTITY, sg_play(w, model, 0, &(sg_play_options){.mask = 1U << 30}));
    assert_status(SG_ERROR_ARGUMENT, sg_blend(w, model, (sg_clip_weight[]){{0, 0}}, 1, NULL));
    assert_status(SG_ERROR_ARGUMENT, sg_blend(w, model, (sg_clip_weight[]){{99, 1}}, 1, NULL));
    assert_status(SG_ERROR_ARGUMENT, sg_animate(w, -1));
    assert_status(SG_ERROR_ARGUMENT, sg_add_clip_event(asset, 0, 1.01, "", 0));
    assert_status(SG_ERROR_NOT_FOUND, sg_set_playback(w, model, 1, &(sg_playback){0}));
    ck_assert(!sg_get_playback(w, model, 1, &(sg_playback){0}));
}
END_TEST

SUITE(animation) {
    use_scene(tests);
    tcase_add_checked_fixture(tests, open_model, clear_models);
    tcase_add_test(tests, names_its_clips_and_nodes);
    tcase_add_test(tests, blends_as_slerp_does);
    tcase_add_test(tests, sends_each_event_once_a_pass);
    tcase_add_test(tests, sends_only_the_events_of_the_heaviest_clip_of_the_latest_track);
    tcase_add_test(tests, orders_events_by_model_and_keeps_them_when_it_goes);
    tcase_add_test(tests, bounds_the_events_of_an_endless_step);
    tcase_add_test(tests, borrows_clips_without_a_ring_of_references);
    tcase_add_test(tests, refuses_bad_arguments);
}
