#include "core/store/world.h"
#include "core/watch/watcher.h"
#include "support/trial.h"

START_TEST(a_mirror_keeps_in_step_with_random_edits) {
    run_trial((trial_plan){20 + _i, run_length(1500, 100000), _i ? 300 : 20, _i ? 8 : 1, 20, 5,
                           .watched = true, .starved = _i == 0});
}
END_TEST

START_TEST(an_id_that_a_rewind_reissued_leaves_and_enters) {
    sg_entity still = spawn(scene.root, "", at(0, 0, 0));
    sg_entity reissued = spawn(scene.root, "", at(0, 0, 0));
    sg_watcher *watcher = NULL;
    sg_changes changes;
    assert_ok(sg_watcher_create(scene.world, &watcher));

    assert_ok(sg_destroy(scene.world, reissued));
    scene.world->nodes[(sg_slot)reissued].generation--;
    sg_bitset_add(&scene.world->journal.feeds->reborn, (sg_slot)reissued);
    ck_assert_uint_eq(spawn(scene.root, "", at(0, 0, 0)), reissued);
    assert_ok(sg_watcher_poll(watcher, &changes));
    ck_assert(changes.left_count == 1 && changes.left[0] == reissued);
    ck_assert(changes.entered_count == 1 && changes.entered[0] == reissued);

    assert_ok(sg_set_option(scene.world, still, SG_OPTION_ENABLED, false));
    assert_ok(sg_watcher_poll(watcher, &changes));
    ck_assert_uint_eq(changes.left_count + changes.entered_count + changes.moved_count, 0);
    sg_watcher_free(watcher);
}
END_TEST

START_TEST(a_poll_that_is_undone_keeps_the_move_of_one_that_left) {
    sg_entity parent = spawn(scene.root, "", at(0, 0, 0));
    sg_entity follower = spawn(parent, "", at(0, 0, 0));
    sg_watcher *watcher = NULL;
    sg_changes changes;
    sg_transform away = at(1, 2, 3);
    assert_ok(
        sg_set_origin(scene.world, follower, &(sg_origin){.entity = scene.root}, SG_KEEP_LOCAL));
    assert_ok(sg_watcher_create(scene.world, &watcher));

    assert_ok(sg_set_parent(scene.world, parent, SG_NO_ENTITY, SG_KEEP_LOCAL));
    assert_ok(sg_set_local(scene.world, follower, &away, SG_ALL_PARTS));
    assert_ok(sg_watcher_poll(watcher, &changes));
    sg_watcher_undo_poll(watcher);
    assert_ok(sg_set_parent(scene.world, parent, scene.root, SG_KEEP_LOCAL));
    assert_ok(sg_watcher_poll(watcher, &changes));
    ck_assert(changes.moved_count == 2 && changes.moved[1] == follower);
    sg_watcher_free(watcher);
}
END_TEST

START_TEST(a_filter_finds_a_tag_and_a_record_that_the_host_added) {
    sg_entity lamp = spawn(scene.root, "", at(0, 0, 0)), other = spawn(lamp, "", at(0, 0, 0));
    const sg_filter filter = {"lit", 3, "spot_light_component", 20, SG_NO_ENTITY, false};
    const sg_light spot = sg_default_light(SG_LIGHT_SPOT), rect = sg_default_light(SG_LIGHT_RECT);
    sg_watcher *watcher = NULL;
    sg_changes changes;
    size_t count = 0;
    assert_ok(sg_watcher_create_filtered(scene.world, &filter, &watcher));
    assert_ok(sg_add_tag(scene.world, lamp, "lit", 3));
    assert_ok(sg_set_light(scene.world, lamp, &spot));
    assert_ok(sg_set_light(scene.world, other, &spot));
    assert_ok(sg_watcher_poll(watcher, &changes));
    ck_assert(changes.entered_count == 1 && changes.entered[0] == lamp);
    ck_assert(!sg_watcher_changed(watcher, &count) && count == 0);

    assert_ok(sg_set_option(scene.world, lamp, SG_OPTION_ENABLED, false));
    assert_ok(sg_watcher_poll(watcher, &changes));
    sg_watcher_undo_poll(watcher);
    assert_ok(sg_watcher_poll(watcher, &changes));
    ck_assert(sg_watcher_changed(watcher, &count)[0] == lamp && count == 1);
    ck_assert(!sg_watcher_saw_restore(watcher));

    assert_ok(sg_set_light(scene.world, lamp, &rect));
    assert_ok(sg_watcher_poll(watcher, &changes));
    ck_assert(changes.left_count == 1 && changes.left[0] == lamp);
    sg_watcher_free(watcher);
}
END_TEST

START_TEST(user_data_stays_with_one_entity) {
    sg_entity crate = spawn(scene.root, "", at(0, 0, 0)), copy = SG_NO_ENTITY;
    int body = 0;
    ck_assert(!sg_get_user_data(scene.world, crate));
    for (size_t grants = 0; !sg_get_user_data(scene.world, crate); grants++) {
        heap_ration(&scene.heap, grants);
        sg_status status = sg_set_user_data(scene.world, crate, &body);
        assert_status(sg_get_user_data(scene.world, crate) ? SG_OK : SG_ERROR_MEMORY, status);
    }
    scene.heap.drought = 0;
    ck_assert(sg_get_user_data(scene.world, crate) == &body);
    assert_ok(sg_clone(scene.world, crate, &copy));
    ck_assert(!sg_get_user_data(scene.world, copy));
    assert_ok(sg_destroy(scene.world, crate));
    ck_assert(!sg_get_user_data(scene.world, crate));
    ck_assert(!sg_get_user_data(scene.world, spawn(scene.root, "", at(0, 0, 0))));
    assert_status(SG_ERROR_ENTITY, sg_set_user_data(scene.world, crate, &body));
}
END_TEST

START_TEST(a_restore_brings_back_no_user_data) {
    sg_entity kept = spawn(scene.root, "", at(0, 0, 0)), revived = spawn(kept, "", at(0, 0, 0));
    sg_snapshot *snapshot = NULL;
    int first = 0, second = 0;
    assert_ok(sg_set_user_data(scene.world, kept, &first));
    assert_ok(sg_set_user_data(scene.world, revived, &first));
    assert_ok(sg_snapshot_take(scene.world, &snapshot));
    sg_entity later = spawn(scene.root, "", at(0, 0, 0));
    assert_ok(sg_set_user_data(scene.world, later, &second));
    assert_ok(sg_set_user_data(scene.world, kept, &second));
    assert_ok(sg_destroy(scene.world, revived));

    assert_ok(sg_snapshot_restore(scene.world, snapshot));
    ck_assert(sg_get_user_data(scene.world, kept) == &second);
    ck_assert(sg_is_valid(scene.world, revived) && !sg_get_user_data(scene.world, revived));
    ck_assert_uint_eq(spawn(scene.root, "", at(0, 0, 0)), later);
    ck_assert(!sg_get_user_data(scene.world, later));
    assert_ok(sg_set_user_data(scene.world, revived, &first));
    ck_assert(sg_get_user_data(scene.world, revived) == &first);
    sg_snapshot_free(snapshot);
}
END_TEST

START_TEST(a_watcher_that_cannot_be_made_leaves_nothing) {
    sg_watcher *watcher = NULL;
    const sg_filter filter = {"tag", 3, "class", 5, SG_NO_ENTITY, false};
    assert_ok(sg_add_tag(scene.world, scene.root, "other", 5)); /* the table of tags stays */
    size_t grants = 0, bytes = scene.heap.bytes;
    for (; !watcher; grants++) {
        ck_assert_uint_eq(scene.heap.bytes, bytes);
        heap_ration(&scene.heap, grants);
        sg_status status = sg_watcher_create_filtered(scene.world, _i ? &filter : NULL, &watcher);
        assert_status(watcher ? SG_OK : SG_ERROR_MEMORY, status);
    }
    ck_assert_uint_gt(grants, 2);
    sg_watcher_free(watcher);
}
END_TEST

START_TEST(a_watcher_outlives_its_world) {
    sg_world *world = NULL;
    sg_watcher *watcher = NULL;
    sg_changes changes;
    assert_ok(sg_world_create(NULL, &world));
    assert_ok(sg_watcher_create(world, &watcher));
    sg_world_release(world);
    assert_status(SG_ERROR_CLOSED, sg_watcher_poll(watcher, &changes));
    sg_watcher_free(watcher);
}
END_TEST

SUITE(watchers) {
    use_scene(tests);
    tcase_add_loop_test(tests, a_mirror_keeps_in_step_with_random_edits, 0, 2);
    tcase_add_test(tests, an_id_that_a_rewind_reissued_leaves_and_enters);
    tcase_add_test(tests, a_poll_that_is_undone_keeps_the_move_of_one_that_left);
    tcase_add_test(tests, a_filter_finds_a_tag_and_a_record_that_the_host_added);
    tcase_add_test(tests, user_data_stays_with_one_entity);
    tcase_add_test(tests, a_restore_brings_back_no_user_data);
    tcase_add_loop_test(tests, a_watcher_that_cannot_be_made_leaves_nothing, 0, 2);
    tcase_add_test(tests, a_watcher_outlives_its_world);
}
