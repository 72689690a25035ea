#include "core/motion/group.h"
#include "support/scene.h"

static sg_entity members[3];

/* Members at x = 0, 1 and 2. */
static sg_group *make_group(void) {
    sg_group *group = NULL;
    assert_ok(sg_group_create(scene.world, &group));
    for (int i = 0; i < 3; i++) {
        members[i] = spawn(scene.root, "", at(i, 0, 0));
        assert_ok(sg_group_add(group, members[i], NULL));
    }
    return group;
}

START_TEST(members_keep_their_places_until_it_is_compacted) {
    sg_group *group = make_group();
    bool changed = true;
    assert_ok(sg_group_add(group, members[0], &changed));
    ck_assert(!changed);
    assert_ok(sg_group_remove(group, members[0], &changed));
    ck_assert(changed && !sg_group_contains(group, members[0]));
    assert_ok(sg_destroy(scene.world, members[1]));
    ck_assert_uint_eq(sg_group_places(group), 3);
    ck_assert(!sg_group_at(group, 0) && !sg_group_at(group, 1) && !sg_group_at(group, 3));
    assert_ok(sg_group_compact(group));
    ck_assert_uint_eq(sg_group_places(group), 1);
    ck_assert_uint_eq(sg_group_at(group, 0), members[2]);
    sg_group_free(group);
}
END_TEST

START_TEST(jobs_reach_the_enabled_members) {
    sg_group *group = make_group();
    sg_vec3 positions[3] = {{5, 0, 0}, {6, 0, 0}, {7, 0, 0}};
    assert_ok(sg_set_option(scene.world, members[1], SG_OPTION_ENABLED, false));
    assert_ok(sg_group_set_local_positions(group, positions, 3));
    assert_ok(sg_group_rotate(group, SG_SPACE_OBJECT, (sg_quat){0, 2, 0, 2}));
    assert_ok(sg_group_move_forward(group, -1));
    assert_ok(sg_group_look_at(group, (sg_vec3){5, 0, 0}, NULL));
    assert_ok(sg_group_translate(group, SG_SPACE_OBJECT, (sg_vec3){0, 0, -2}));
    assert_ok(sg_group_move_towards(group, SG_VEC3_ZERO, 0.5));
    assert_ok(sg_group_get_global_positions(group, positions, 3));
    assert_vec3(positions[0], 1.5, 0, 0);
    assert_vec3(positions[1], 1, 0, 0);
    assert_vec3(positions[2], 7.5, 0, 0);
    sg_group_free(group);
}
END_TEST

START_TEST(a_job_that_fails_moves_nobody) {
    sg_group *group = make_group();
    sg_vec3 positions[3] = {{5, 0, 0}, {6, 0, 0}, {NAN, 0, 0}};
    set_local(members[2], at(1e308, 0, 0));
    assert_status(SG_ERROR_NOT_FINITE,
                  sg_group_translate(group, SG_SPACE_WORLD, (sg_vec3){1e308, 0, 0}));
    assert_status(SG_ERROR_NOT_FINITE, sg_group_set_local_positions(group, positions, 3));
    assert_status(SG_ERROR_ARGUMENT, sg_group_set_local_positions(group, positions, 2));
    assert_status(SG_ERROR_ARGUMENT, sg_group_get_global_positions(group, positions, 2));
    assert_status(SG_ERROR_ARGUMENT, sg_group_move_towards(group, SG_VEC3_X, -1));
    assert_status(SG_ERROR_ARGUMENT, sg_group_look_at(group, SG_VEC3_X, &SG_VEC3_ZERO));
    assert_vec3(local_of(members[0]).translation, 0, 0, 0);
    sg_group_free(group);
}
END_TEST

START_TEST(a_world_lists_its_groups_and_they_outlive_it) {
    sg_group *groups[3] = {make_group(), make_group(), make_group()};
    sg_group_free(groups[1]);
    int listed = 0;
    SG_EACH_GROUP (group, scene.world)
        ck_assert_ptr_eq(group, groups[listed++ ? 0 : 2]);
    ck_assert_int_eq(listed, 2);
    sg_group_free(groups[0]);

    sg_world *world = NULL;
    assert_ok(sg_world_create(NULL, &world));
    assert_ok(sg_group_create(world, &groups[0]));
    assert_ok(sg_group_add(groups[0], sg_root(world), NULL));
    sg_world_release(world);
    assert_status(SG_ERROR_CLOSED, sg_group_move_forward(groups[0], 1));
    ck_assert_uint_eq(sg_group_places(groups[0]), 0);
    sg_group_free(groups[0]);
    sg_group_free(groups[2]);
}
END_TEST

SUITE(groups) {
    use_scene(tests);
    tcase_add_test(tests, members_keep_their_places_until_it_is_compacted);
    tcase_add_test(tests, jobs_reach_the_enabled_members);
    tcase_add_test(tests, a_job_that_fails_moves_nobody);
    tcase_add_test(tests, a_world_lists_its_groups_and_they_outlive_it);
}
