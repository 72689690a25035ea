/* Characters that walk to a target. */
#include "navigation/level.h"

#define STEP (1.0 / 60)

static sg_entity spawn_walker(double x, double y, double z) {
    sg_entity walker = spawn(scene.root, "", at(x, y, z));
    sg_character character = sg_default_character();
    assert_ok(sg_set_character(scene.world, walker, &character));
    return walker;
}

static uint64_t start(sg_entity walker, sg_walk_options options) {
    uint64_t id = 0;
    assert_ok(sg_go_to(scene.world, walker, &options, &id));
    return id;
}

#define GO(walker, x, y, z) start(walker, (sg_walk_options){.point = {x, y, z}})

static sg_vec3 place_of(sg_entity entity) {
    return global_of(entity).translation;
}

static void wait_for(double seconds) {
    for (int i = 0; i < seconds / STEP; i++)
        assert_ok(sg_tick(scene.world, STEP));
}

typedef struct tally {
    int arrived, failed;
    double seconds;
} tally;

/* Ticks until that many walks have ended. */
static tally finish(int walks) {
    tally ended = {0};
    while (ended.arrived + ended.failed < walks) {
        require(ended.seconds < 120, "%d walks have not ended",
                walks - ended.arrived - ended.failed);
        assert_ok(sg_tick(scene.world, STEP));
        ended.seconds += STEP;
        size_t count = 0;
        const sg_walk_event *events = sg_get_walk_events(scene.world, &count);
        for (size_t i = 0; i < count; i++)
            *(events[i].arrived ? &ended.arrived : &ended.failed) += 1;
    }
    return ended;
}

static void assert_near(sg_entity walker, double x, double y, double z, double within) {
    sg_vec3 place = place_of(walker);
    require(sg_vec3_distance(place, (sg_vec3){x, y, z}) <= within, "it is at (%g, %g, %g)", place.x,
            place.y, place.z);
}

START_TEST(a_walker_goes_round_a_wall_faces_the_way_and_stops) {
    lay_floor(10);
    BOX(-10, 0, 0, 4, 3, 0.2);
    sg_entity walker = spawn_walker(0, 0, 4);
    uint64_t id = start(walker, (sg_walk_options){.point = {0, 0, -4}, .speed = 2});
    sg_walk walk;
    ck_assert(sg_get_walk(scene.world, walker, &walk) && walk.id == id);
    assert_vec3(walk.corners[walk.count - 1], 0, 0, -4);
    double length = path_length(PATH(0, 0, 4, 0, 0, -4));
    tally ended = finish(1);
    ck_assert_int_eq(ended.arrived, 1);
    ck_assert_double_eq_tol(ended.seconds, length / 2, 0.3);
    wait_for(0.5);
    assert_near(walker, 0, 0, -4, 0.11);
    sg_vec3 forward;
    assert_ok(sg_get_side(scene.world, walker, SG_SIDE_FORWARD, &forward));
    ck_assert(forward.x < -0.6 && forward.z < -0.6);
    ck_assert(!sg_get_walk(scene.world, walker, &walk));
}
END_TEST

START_TEST(a_walk_ends_when_it_has_no_way_or_loses_what_it_needs) {
    for (int i = 0; i < 6; i++) {
        reopen_scene((sg_world_options){0});
        lay_floor(10);
        sg_entity walker = spawn_walker(0, 0, 0), target = spawn(scene.root, "", at(0, 0, 9));
        start(walker, (sg_walk_options){.target = target});
        wait_for(0.2);
        if (i == 0)
            BOX(-10, 0, 6, 10, 3, 7);
        if (i == 1)
            assert_ok(sg_destroy(scene.world, target));
        if (i == 2)
            assert_ok(sg_set_navigation(scene.world, scene.root, NULL));
        if (i == 3)
            assert_ok(sg_set_character(scene.world, walker, NULL));
        if (i == 4)
            move_to(walker, (sg_vec3){50, 0, 0});
        if (i == 5) { /* a wall that the navigation does not see */
            sg_entity glass = BOX(-10, 0, 3, 10, 3, 4);
            sg_query_filter filter = {.ignore = &glass, .ignore_count = 1};
            assert_ok(sg_set_navigation_filter(scene.world, scene.root, &filter));
        }
        tally ended = finish(1);
        require(ended.failed == 1 && ended.seconds < (i < 4 ? 0.6 : 5), "case %d: %g s", i,
                ended.seconds);
        sg_vec3 stop = place_of(walker);
        wait_for(0.2);
        require(i == 4 || sg_vec3_distance(stop, place_of(walker)) < 1e-3, "case %d moves on", i);
    }
}
END_TEST

START_TEST(a_walker_finds_a_new_way_when_a_door_closes_or_opens) {
    double seconds[3];
    for (int i = 0; i < 3; i++) {
        reopen_scene((sg_world_options){0});
        lay_floor(12);
        BOX(-12, 0, 2, -1, 3, 2.4);
        BOX(1, 0, 2, 9, 3, 2.4);
        sg_entity door = BOX(-1, 0, 2, 1, 3, 2.4), walker = spawn_walker(0, 0, -6);
        assert_ok(sg_set_option(scene.world, door, SG_OPTION_ENABLED, i == 2));
        GO(walker, 0, 0, 6);
        wait_for(0.3);
        assert_ok(sg_set_option(scene.world, door, SG_OPTION_ENABLED, i == 1));
        tally ended = finish(1);
        ck_assert_int_eq(ended.arrived, 1);
        seconds[i] = ended.seconds;
    }
    ck_assert(seconds[1] > seconds[0] + 2 && seconds[2] < seconds[0] + 0.5);
}
END_TEST

START_TEST(walks_rebuild_a_lifts_tiles_twice_a_second_and_nothing_at_rest) {
    lay_floor(20);
    sg_entity lift = BOX(2, 0, 2, 4, 0.1, 4);
    assert_ok(sg_prepare_navigation(scene.world, scene.root));
    for (int i = 0; i < 4; i++) {
        start(spawn_walker(1.5 * i, 0, -15), (sg_walk_options){.point = {1.5 * i, 0, 15}});
        wait_for(0.1);
    }
    const sg_navmesh *mesh = scene_navmesh();
    uint64_t builds = mesh->builds, searches = mesh->search;
    size_t bytes = scene.heap.bytes;
    wait_for(1);
    ck_assert(mesh->builds == builds && mesh->search == searches && scene.heap.bytes == bytes);
    for (int tick = 0; tick < 120; tick++) {
        move_to(lift, (sg_vec3){3, tick / 1000.0, 3});
        assert_ok(sg_tick(scene.world, STEP));
    }
    ck_assert_uint_eq(mesh->builds - builds, 4);
}
END_TEST

START_TEST(a_walker_follows_an_entity_until_it_is_near) {
    lay_floor(15);
    BOX(-3, 0, -3, 3, 3, 3);
    sg_entity hunter = spawn_walker(-6, 0, 0), prey = spawn_walker(0, 0, -6);
    start(prey, (sg_walk_options){.point = {5, 0, 14}, .speed = 2});
    start(hunter, (sg_walk_options){.target = prey});
    ck_assert_int_eq(finish(1).arrived, 1);
    ck_assert_double_eq_tol(sg_vec3_distance(place_of(hunter), place_of(prey)), 0.85, 0.1);
    assert_ok(sg_cancel_walk(scene.world, prey));

    sg_entity chest = BOX(-11, 0, -11, -9, 1, -9);
    start(hunter, (sg_walk_options){.target = chest, .within = 2});
    ck_assert_int_eq(finish(1).arrived, 1);
    assert_near(hunter, -10, 0, -10, 2.01);
}
END_TEST

static void jump(sg_entity walker) {
    sg_character character;
    ck_assert(sg_get_character(scene.world, walker, &character));
    character.vertical_speed = 16;
    assert_ok(sg_set_character(scene.world, walker, &character));
}

START_TEST(a_jump_does_not_end_a_walk) {
    for (int i = 0; i < 2; i++) {
        reopen_scene((sg_world_options){0});
        lay_floor(12);
        sg_entity both[] = {spawn_walker(0, 0, -10), spawn_walker(0, 0, 10)};
        start(both[0], (sg_walk_options){.target = both[1]});
        wait_for(0.1);
        jump(both[i]);
        BOX(8, 0, 8, 9, 1, 9);
        ck_assert_int_eq(finish(1).arrived, 1);
    }
}
END_TEST

START_TEST(a_goal_by_a_wall_or_a_ledge_is_reached) {
    lay_floor(5);
    BOX(-5, 0, 3, 5, 3, 4);
    sg_entity walker = spawn_walker(0, 3, 0);
    GO(walker, 1, 0, 2.95);
    ck_assert_int_eq(finish(1).arrived, 1);
    assert_near(walker, 1, 0, 2.6, 0.3);
    GO(walker, 4.9, 1, 0);
    ck_assert_int_eq(finish(1).arrived, 1);
    assert_near(walker, 4.9, 0, 0, 0.12);
    GO(walker, 5.1, 0, -3);
    ck_assert_int_eq(finish(1).arrived, 1);
    wait_for(0.5);
    assert_near(walker, 5.1, 0, -3, 0.65);
}
END_TEST

START_TEST(a_goal_on_the_floor_above_is_not_near) {
    lay_floor(12);
    spawn_ramp(30, 5);
    BOX(-2, 2.3, 4.3, 8, 2.5, 9);
    sg_entity walker = spawn_walker(6, 0, 7);
    start(walker, (sg_walk_options){.point = {6, 2.5, 7}, .within = 1.5});
    ck_assert_int_eq(finish(1).arrived, 1);
    assert_near(walker, 6, 2.5, 7, 1.5);
}
END_TEST

START_TEST(walkers_pass_each_other) {
    lay_floor(12);
    enum { COUNT = 24 };
    for (int i = 0; i < COUNT; i++) {
        double x = 8 * cos(i * 2 * acos(-1) / COUNT), z = 8 * sin(i * 2 * acos(-1) / COUNT);
        GO(spawn_walker(x, 0, z), -x, 0, -z);
    }
    tally ended = finish(COUNT);
    ck_assert_int_eq(ended.arrived, COUNT);
    ck_assert_double_lt(ended.seconds, 12);
}
END_TEST

START_TEST(two_crowds_get_through_one_doorway) {
    lay_floor(12);
    BOX(-12, 0, -0.2, -1.1, 3, 0.2);
    BOX(1.1, 0, -0.2, 12, 3, 0.2);
    for (int i = 0; i < 20; i++) {
        double x = i % 5 * 2 - 4, z = (i < 10 ? 1 : -1) * (i % 10 < 5 ? 5 : 7);
        GO(spawn_walker(x, 0, z), x, 0, -1.4 * z);
    }
    tally ended = finish(20);
    ck_assert_int_eq(ended.arrived, 20);
    ck_assert_double_lt(ended.seconds, 25);
}
END_TEST

START_TEST(a_walker_passes_on_the_side_that_has_room) {
    for (int i = 0; i < 4; i++) {
        reopen_scene((sg_world_options){0});
        navigate_with(sg_default_navigation());
        double side = i % 2 ? 1 : -1;
        BOX(-1.2, -1, -8, 1.2, 0, 8);
        if (i >= 2) {
            BOX(1.2, 0, -8, 2, 3, 8);
            BOX(-2, 0, -8, -1.2, 3, 8);
        }
        spawn_walker(0.5 * side, 0, 0);
        sg_entity walker = spawn_walker(0.7 * side, 0, -6);
        GO(walker, 0.7 * side, 0, 6);
        require(finish(1).arrived == 1, "case %d", i);
    }
}
END_TEST

START_TEST(nobody_steps_off_a_bridge) {
    navigate_with(sg_default_navigation());
    BOX(-0.6, -1, -8, 0.6, 0, 8);
    sg_entity one = spawn_walker(0, 0, -6), other = spawn_walker(0.05, 0, 6);
    GO(one, 0, 0, 7);
    GO(other, 0, 0, -7);
    finish(2);
    wait_for(1);
    ck_assert(place_of(one).y > -0.1 && place_of(other).y > -0.1);
}
END_TEST

START_TEST(every_path_among_clutter_can_be_walked) {
    generator random = seeded(4);
    for (long round = 0; round < run_length(3, 300); round++) {
        reopen_scene((sg_world_options){0});
        lay_floor(12);
        spawn_ramp(random_between(&random, 10, 45), 5);
        for (int i = 0; i < 40; i++) {
            sg_entity obstacle = spawn_obstacle(&random, 12);
            sg_quat tilt = turn(SG_VEC3_X, random_between(&random, -60, 60));
            if (one_in(&random, 2))
                assert_ok(sg_rotate(scene.world, obstacle, SG_SPACE_OBJECT, tilt));
        }
        sg_entity walker = spawn_walker(0, 0, 0);
        for (int i = 0; i < 8; i++) {
            sg_vec3 ends[2];
            bool found = false;
            for (int end = 0; end < 2; end++)
                assert_ok(sg_get_random_ground(scene.world, scene.root, end ? ends : NULL, 15,
                                               &ends[end], &found));
            move_to(walker, sg_vec3_add(ends[0], (sg_vec3){0, 0.1, 0}));
            wait_for(0.2);
            sg_path path = path_between(place_of(walker), ends[1]);
            double length = path_length(path);
            if (!path.reaches)
                continue;
            start(walker, (sg_walk_options){.point = ends[1]});
            tally ended = finish(1);
            sg_vec3 stop = place_of(walker);
            require(ended.arrived == 1 && ended.seconds < length / 3.5 * 1.2 + 1.5,
                    "round %ld, walk %d: %g s for %g, at (%g, %g, %g) for (%g, %g, %g)", round, i,
                    ended.seconds, length, stop.x, stop.y, stop.z, ends[1].x, ends[1].y, ends[1].z);
        }
    }
}
END_TEST

START_TEST(a_walk_is_cloned_and_waits_while_disabled) {
    lay_floor(10);
    sg_entity walker = spawn_walker(0, 0, 0), copy = SG_NO_ENTITY;
    assert_ok(sg_set_option(scene.world, walker, SG_OPTION_ENABLED, false));
    uint64_t id = start(walker, (sg_walk_options){.point = {0, 0, 8}, .within = 1.5});
    wait_for(4);
    assert_ok(sg_set_option(scene.world, walker, SG_OPTION_ENABLED, true));
    wait_for(0.5);
    assert_ok(sg_clone(scene.world, walker, &copy));
    move_to(copy, (sg_vec3){-8, 0, 0});
    assert_ok(sg_set_parent(scene.world, copy, scene.root, SG_KEEP_LOCAL));
    sg_walk walk;
    ck_assert(sg_get_walk(scene.world, copy, &walk) && walk.id != id);
    ck_assert_int_eq(finish(2).arrived, 2);
}
END_TEST

START_TEST(a_failed_call_keeps_the_earlier_walk) {
    sg_world *world = scene.world;
    sg_entity walker = spawn_walker(0, 0, 0), other = spawn(scene.root, "", at(0, 0, 0));
    sg_walk_options options = {.point = {9, 0, 9}};
    assert_status(SG_ERROR_NOT_FOUND, sg_go_to(world, walker, &options, NULL));
    lay_floor(10);
    uint64_t id = GO(walker, -1, 0, -1);
    assert_status(SG_ERROR_NOT_FOUND, sg_go_to(world, other, &options, NULL));
    assert_status(SG_ERROR_ARGUMENT,
                  sg_go_to(world, walker, &(sg_walk_options){.speed = -1}, NULL));
    assert_status(SG_ERROR_NOT_FINITE,
                  sg_go_to(world, walker, &(sg_walk_options){.point.x = NAN}, NULL));
    sg_navigation settings = sg_default_navigation();
    assert_ok(sg_set_navigation(world, other, &settings));
    assert_status(SG_ERROR_ARGUMENT, sg_go_to(world, walker, &options, NULL));
    options.navigation = scene.root;
    sg_walk walk;
    for (size_t grants = 0;; grants++) {
        ck_assert(sg_get_walk(world, walker, &walk) && walk.id == id);
        heap_ration(&scene.heap, grants);
        sg_status status = sg_go_to(world, walker, &options, NULL);
        scene.heap.drought = 0;
        if (status == SG_OK)
            break;
        assert_status(SG_ERROR_MEMORY, status);
    }
    BOX(0, -5, 0, 1e5, -4, 1);
    assert_status(SG_ERROR_TOO_LARGE, sg_tick(world, 0.5));
    ck_assert(!sg_get_walk(world, walker, &walk));
}
END_TEST

SUITE(navigation_walks) {
    use_scene(tests);
    if (!has_recast())
        return;
    tcase_add_test(tests, a_walker_goes_round_a_wall_faces_the_way_and_stops);
    tcase_add_test(tests, a_walk_ends_when_it_has_no_way_or_loses_what_it_needs);
    tcase_add_test(tests, a_walker_finds_a_new_way_when_a_door_closes_or_opens);
    tcase_add_test(tests, walks_rebuild_a_lifts_tiles_twice_a_second_and_nothing_at_rest);
    tcase_add_test(tests, a_walker_follows_an_entity_until_it_is_near);
    tcase_add_test(tests, a_jump_does_not_end_a_walk);
    tcase_add_test(tests, a_goal_by_a_wall_or_a_ledge_is_reached);
    tcase_add_test(tests, a_goal_on_the_floor_above_is_not_near);
    tcase_add_test(tests, walkers_pass_each_other);
    tcase_add_test(tests, two_crowds_get_through_one_doorway);
    tcase_add_test(tests, a_walker_passes_on_the_side_that_has_room);
    tcase_add_test(tests, nobody_steps_off_a_bridge);
    tcase_add_test(tests, every_path_among_clutter_can_be_walked);
    tcase_add_test(tests, a_walk_is_cloned_and_waits_while_disabled);
    tcase_add_test(tests, a_failed_call_keeps_the_earlier_walk);
}
