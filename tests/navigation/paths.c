/* What is ground, and the paths across it. */
#include "navigation/level.h"

static bool find_nearest(sg_vec3 point, double max_distance, sg_vec3 *nearest) {
    bool found = false;
    assert_ok(sg_get_nearest_ground(scene.world, scene.root, point, max_distance, nearest, &found));
    return found;
}

START_TEST(open_ground_is_crossed_in_a_straight_line) {
    lay_floor(20);
    generator random = seeded(1);
    for (int i = 0; i < 300; i++) {
        sg_vec3 from = random_floor_point(&random, 19), to = random_floor_point(&random, 19);
        sg_path path = path_between(from, to);
        require(path.reaches && path.count == 2, "%zu corners", path.count);
        require(sg_vec3_equal(path.corners[0], from) && sg_vec3_equal(path.corners[1], to), "ends");
    }
    /* Along the tiles' borders, and through their corners. */
    ck_assert_uint_eq(PATH(0, 0, -15, 0, 0, 15).count, 2);
    ck_assert_uint_eq(PATH(-15, 0, 6.4, 15, 0, 6.4).count, 2);
    ck_assert_uint_eq(PATH(-15, 0, -15, 15, 0, 15).count, 2);
    ck_assert_uint_eq(PATH(1, 0, 1, 1, 0, 1).count, 2);
}
END_TEST

START_TEST(a_path_bends_only_at_what_is_in_its_way) {
    lay_floor(30);
    BOX(-30, 0, -0.1, 22, 3, 0.1);
    sg_path path = PATH(-20, 0, -9, -20, 0, 9);
    ck_assert(path.reaches);
    ck_assert_double_eq_tol(path_length(path), 2 * hypot(42.4, 8.5) + 1, 0.3);
    for (size_t i = 1; i + 1 < path.count; i++)
        ck_assert_double_lt(sg_vec3_distance(path.corners[i], (sg_vec3){22, 0, 0}), 1);
}
END_TEST

START_TEST(a_path_that_cannot_arrive_ends_as_near_as_it_can) {
    lay_floor(15);
    BOX(-15, 0, 4, 15, 3, 5);
    sg_path path = PATH(-10, 0, -10, 7, 0, 9);
    ck_assert(!path.reaches);
    assert_vec3(path.corners[path.count - 1], 7, 0, 3.6);
    path = PATH(0, 0, 0, -100, 0, 2);
    ck_assert(!path.reaches);
    assert_vec3(path.corners[path.count - 1], -14.6, 0, 2);
    ck_assert(!PATH(0, 0, 0, -1e300, 0, 2).reaches);
    ck_assert(!PATH(0, 0, 0, 0, 10, -5).reaches);
    ck_assert(PATH(0, 0, 0, 0, 1, 3.9).reaches);
    ck_assert_uint_eq(PATH(0, 1.7, 0, 1, 0, 0).count, 2);
    ck_assert_uint_eq(PATH(0, 1.9, 0, 1, 0, 0).count, 0);
    ck_assert_uint_eq(PATH(1e300, 0, 0, 1, 0, 0).count, 0);
}
END_TEST

START_TEST(gaps_steps_and_ceilings_are_measured) {
    lay_floor(8);
    BOX(-8, 0, 0, -0.5, 3, 0.2);
    sg_entity post = BOX(0.5, 0, 0, 8.5, 3, 0.2);
    move_to(post, (sg_vec3){4.6, 1.5, 0.1});
    ck_assert(PATH(-3, 0, -3, -3, 0, 3).reaches);
    move_to(post, (sg_vec3){4.2, 1.5, 0.1});
    ck_assert(!PATH(-3, 0, -3, -3, 0, 3).reaches);
    assert_ok(sg_destroy(scene.world, post));

    sg_entity slab = BOX(-1, 0, -1, 8, 1, 1);
    const double tops[] = {0.35, 0.4}, bottoms[] = {1.85, 1.75};
    for (int i = 0; i < 2; i++) {
        move_to(slab, (sg_vec3){3.5, tops[i] - 0.5, 0});
        ck_assert(PATH(3, 0, -3, 3, 0, 3).reaches == !i);
        move_to(slab, (sg_vec3){3.5, bottoms[i] + 0.5, 0});
        ck_assert(PATH(3, 0, -3, 3, 0, 3).reaches == !i);
    }
}
END_TEST

START_TEST(slopes_are_walked_up_to_the_limit_whatever_the_step) {
    for (int i = 0; i < 8; i++) {
        reopen_scene((sg_world_options){0});
        lay_floor(8);
        sg_navigation settings = sg_default_navigation();
        settings.step_height = i < 4 ? 0.35 : 0;
        navigate_with(settings);
        double degrees = (double[]){20, 50, 52, 70}[i % 4], angle = degrees * acos(-1) / 180;
        spawn_ramp(degrees, 6);
        double y = 6 * sin(angle), z = 6 * cos(angle);
        BOX(-2, y - 0.2, z, 2, y, z + 3);
        require(PATH(0, 0, -3, 0, y, z + 1.5).reaches == (degrees <= 50), "case %d", i);
        BOX(4, 0, -7, 7, 0.15, -4);
        require(PATH(0, 0, -3, 5.5, 0.15, -5.5).reaches == (i < 4), "the curb of case %d", i);
    }
}
END_TEST

START_TEST(solids_have_no_ground_inside) {
    for (int i = 0; i < 4; i++) {
        reopen_scene((sg_world_options){0});
        lay_floor(12);
        sg_transform pose = scaled(at(0, 1, 0), i == 3 ? -10 : 10, 10, 10);
        if (i == 3)
            pose.rotation = turn((sg_vec3){0.6, 0, 0.8}, 20);
        spawn_shape(scene.root, (sg_shape)(i % 3), pose);
        sg_vec3 nearest;
        require(!find_nearest((sg_vec3){0, 0, 0}, 3.5, &nearest), "shape %d", i);
        ck_assert(find_nearest((sg_vec3){0, 20, 0}, 16, &nearest));
        ck_assert(!path_between((sg_vec3){-10, 0, -10}, nearest).reaches);
        ck_assert_double_gt(path_length(PATH(-8, 0, 0, 8, 0, 0)), 19);
    }
}
END_TEST

/* Voxels see a steep face as stairs. */
START_TEST(a_steep_face_a_little_higher_than_a_step_is_not_climbed) {
    for (int i = 0; i < 8; i++) {
        reopen_scene((sg_world_options){0});
        lay_floor(8);
        sg_transform pose = scaled(at(0.025 * i, 0.55 - 1.366, 0), 2, 2, 20);
        pose.rotation = turn(SG_VEC3_Z, 30);
        spawn_shape(scene.root, SG_SHAPE_BOX, pose);
        require(!PATH(5, 0, 0, -5, 0, 0).reaches, "case %d", i);
    }
}
END_TEST

START_TEST(floors_above_each_other_stay_apart) {
    lay_floor(10);
    /* Steep stairs and a landing, along a border between tiles. */
    for (int step = 0; step < 7; step++)
        BOX(0.2 + 0.2 * step, 0.3 * step + 0.2, -1.5, 0.4 + 0.2 * step, 0.3 * step + 0.3, 1.5);
    BOX(1.6, 2, -1.5, 9, 2.1, 1.5);
    sg_path path = PATH(4, 0, -0.5, 4, 2.1, 0.5);
    ck_assert(path.reaches);
    ck_assert_double_gt(path_length(path), 8);
    ck_assert_uint_eq(PATH(4, 0, -4, 4, 0, 4).count, 2);
}
END_TEST

START_TEST(a_tower_of_cluttered_floors_is_built) {
    navigate_with(sg_default_navigation());
    for (int floor = 0; floor < 24; floor++)
        BOX(0, 2.5 * floor - 0.2, 0, 6, 2.5 * floor, 6);
    BOX(2.9, 0, 2.9, 3.1, 60, 3.1);
    sg_path path = PATH(1, 50, 3, 5, 50, 3);
    ck_assert(path.reaches && path.count > 2);
    ck_assert(!PATH(1, 50, 3, 5, 47.5, 3).reaches);
    for (int floor = 24; floor < 70; floor++)
        BOX(0, 2.5 * floor - 0.2, 0, 6, 2.5 * floor, 6);
    assert_status(SG_ERROR_TOO_LARGE, sg_prepare_navigation(scene.world, scene.root));
}
END_TEST

START_TEST(paths_are_as_good_far_from_zero) {
    double lengths[2];
    for (int i = 0; i < 2; i++) {
        reopen_scene((sg_world_options){0});
        navigate_with(sg_default_navigation());
        double o = i * 1e9;
        BOX(o - 10, o - 1, -o - 10, o + 10, o, -o + 10);
        BOX(o - 10, o, -o - 0.2, o + 5, o + 3, -o + 0.2);
        sg_path path = PATH(o + 0.123, o, -o - 5, o, o, -o + 5);
        ck_assert(path.reaches);
        assert_vec3(path.corners[0], o + 0.123, o, -o - 5);
        lengths[i] = path_length(path);
    }
    ck_assert_double_eq_tol(lengths[0], lengths[1], 1e-4);
}
END_TEST

START_TEST(a_level_that_is_too_large_is_refused_until_it_shrinks) {
    lay_floor(5);
    const sg_vec3 sizes[] = {{1700, 1, 1700}, {7000, 1, 1}, {1, 1700, 1}, {1e300, 1, 1e300}};
    for (int i = 0; i < 4; i++) {
        sg_entity box = spawn_box(SG_VEC3_ZERO, sizes[i]);
        sg_path path;
        assert_status(SG_ERROR_TOO_LARGE, sg_prepare_navigation(scene.world, scene.root));
        assert_status(SG_ERROR_TOO_LARGE,
                      sg_find_path(scene.world, scene.root, SG_VEC3_ZERO, SG_VEC3_X, &path));
        assert_ok(sg_destroy(scene.world, box));
        ck_assert(PATH(-3, 0, -3, 3, 0, -3).reaches);
    }
    BOX(-800, -1, -800, 800, 0, 800);
    BOX(20, 0, 2, 21, 1500, 3);
    uint64_t before = scene_navmesh()->builds;
    ck_assert(PATH(-3, 0, -3, 30, 0, 9).reaches);
    ck_assert_uint_lt(scene_navmesh()->builds - before, 20);
}
END_TEST

START_TEST(the_nearest_ground_is_found_at_any_distance) {
    sg_vec3 nearest;
    navigate_with(sg_default_navigation());
    ck_assert(!find_nearest(SG_VEC3_ZERO, INFINITY, &nearest));
    lay_floor(10);
    ck_assert(find_nearest((sg_vec3){1.234, 5, 2}, 5, &nearest));
    assert_vec3(nearest, 1.234, 0, 2);
    ck_assert(!find_nearest((sg_vec3){1, 5, 2}, 4.9, &nearest));
    ck_assert(find_nearest((sg_vec3){1, 0, 2}, 0, &nearest));
    ck_assert(find_nearest((sg_vec3){50, -3, 2}, INFINITY, &nearest));
    assert_vec3(nearest, 9.6, 0, 2);
    ck_assert(find_nearest((sg_vec3){1e7, 0, 0}, 1e7, &nearest));
    ck_assert_double_eq_tol(nearest.x, 9.6, 1e-6);
    ck_assert(!find_nearest((sg_vec3){1e7, 0, 0}, 1e7 - 9.8, &nearest));
}
END_TEST

static bool draw(const sg_vec3 *center, double radius, sg_vec3 *point) {
    bool found = false;
    assert_ok(sg_get_random_ground(scene.world, scene.root, center, radius, point, &found));
    return found;
}

START_TEST(random_points_are_even_and_can_be_reached) {
    sg_vec3 point, center = {1, 0, 1};
    navigate_with(sg_default_navigation());
    ck_assert(!draw(NULL, 0, &point) && !draw(&center, 1, &point));
    lay_floor(10);
    BOX(2, 0, -10, 2.2, 1, 10);
    int beyond = 0, inner = 0;
    for (int i = 0; i < 1000; i++) {
        ck_assert(draw(NULL, 0, &point));
        beyond += point.x > 2;
        require(draw(&center, i % 2 ? 0.4 : INFINITY, &point) && point.x < 1.61, "beyond the wall");
        require(i % 2 == 0 || sg_vec3_distance(point, center) <= 0.4, "outside the circle");
        inner += i % 2 && sg_vec3_distance(point, center) <= 0.2;
    }
    ck_assert_double_eq_tol(beyond / 1000.0, 7 / 18.2, 0.05);
    ck_assert_double_eq_tol(inner / 500.0, 0.25, 0.06);
    ck_assert(draw(&center, 0, &point));
    assert_vec3(point, 1, 0, 1);
    ck_assert(!draw(&(sg_vec3){1.9, 0, 0}, 0.1, &point));
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    sg_world *world = scene.world;
    sg_entity root = scene.root;
    sg_navigation good = sg_default_navigation(), read;
    sg_vec3 point = SG_VEC3_ZERO, bad = {NAN, 0, 0};
    sg_path path;
    bool found;
    assert_status(SG_ERROR_NOT_FOUND, sg_prepare_navigation(world, root));
    assert_status(SG_ERROR_NOT_FOUND, sg_set_navigation_filter(world, root, NULL));
    assert_status(SG_ERROR_CLOSED, sg_prepare_navigation(NULL, root));
    assert_status(SG_ERROR_ENTITY, sg_set_navigation(world, SG_NO_ENTITY, &good));
    const sg_navigation wrong[] = {{0, 2, 0, 1, 0},  {1, 2, 2, 1, 0},    {1, 2, 0, 2, 0},
                                   {1, 2, 0, 1, -1}, {1, 2, 0, 1, 0.01}, {0.01, 2, 0, 1, 0}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_status(SG_ERROR_ARGUMENT, sg_set_navigation(world, root, &wrong[i]));
    assert_status(SG_ERROR_NOT_FINITE,
                  sg_set_navigation(world, root, &(sg_navigation){NAN, 2, 0, 1, 0}));
    ck_assert(!sg_get_navigation(world, root, &read));
    navigate_with(good);
    ck_assert(sg_get_navigation(world, root, &read) && same_bits(&read, &good, sizeof good));
    assert_status(SG_ERROR_NOT_FINITE, sg_find_path(world, root, point, bad, &path));
    assert_status(SG_ERROR_NOT_FINITE, sg_get_nearest_ground(world, root, bad, 1, &point, &found));
    assert_status(SG_ERROR_ARGUMENT, sg_get_nearest_ground(world, root, point, -1, &point, &found));
    assert_status(SG_ERROR_NOT_FINITE, sg_get_random_ground(world, root, &bad, 1, &point, &found));
    assert_status(SG_ERROR_ARGUMENT, sg_get_random_ground(world, root, &point, -1, &point, &found));
    assert_status(has_recast() ? SG_OK : SG_ERROR_UNSUPPORTED, sg_prepare_navigation(world, root));
    assert_ok(sg_set_navigation(world, root, NULL));
    ck_assert(!sg_get_navigation(world, root, &read));
}
END_TEST

SUITE(navigation_paths) {
    use_scene(tests);
    tcase_add_test(tests, bad_arguments_are_refused);
    if (!has_recast())
        return;
    tcase_add_test(tests, open_ground_is_crossed_in_a_straight_line);
    tcase_add_test(tests, a_path_bends_only_at_what_is_in_its_way);
    tcase_add_test(tests, a_path_that_cannot_arrive_ends_as_near_as_it_can);
    tcase_add_test(tests, gaps_steps_and_ceilings_are_measured);
    tcase_add_test(tests, slopes_are_walked_up_to_the_limit_whatever_the_step);
    tcase_add_test(tests, solids_have_no_ground_inside);
    tcase_add_test(tests, a_steep_face_a_little_higher_than_a_step_is_not_climbed);
    tcase_add_test(tests, floors_above_each_other_stay_apart);
    tcase_add_test(tests, a_tower_of_cluttered_floors_is_built);
    tcase_add_test(tests, paths_are_as_good_far_from_zero);
    tcase_add_test(tests, a_level_that_is_too_large_is_refused_until_it_shrinks);
    tcase_add_test(tests, the_nearest_ground_is_found_at_any_distance);
    tcase_add_test(tests, random_points_are_even_and_can_be_reached);
}
