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

START_TEST(a_watcher_that_cannot_be_made_leaves_nothing) {
    sg_watcher *watcher = NULL;
    size_t grants = 0, bytes = scene.heap.bytes;
    for (; !watcher; grants++) {
        ck_assert_uint_eq(scene.heap.bytes, bytes);
        heap_ration(&scene.heap, grants);
        sg_status status = sg_watcher_create(scene.world, &watcher);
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
    tcase_add_test(tests, a_watcher_that_cannot_be_made_leaves_nothing);
    tcase_add_test(tests, a_watcher_outlives_its_world);
}
