/* The mesh follows the level, builds only what is asked about, and its history changes no answer.
 */
#include "navigation/level.h"

/* A wall with a doorway at x = 0, and a long way round it. */
static sg_entity build_doorway(void) {
    lay_floor(20);
    BOX(-20, 0, 2, -1, 3, 2.4);
    BOX(1, 0, 2, 16, 3, 2.4);
    return BOX(-1, 0, 2, 1, 3, 2.4);
}

static bool is_open(void) {
    sg_path path = PATH(0, 0, -2, 0, 0, 6);
    ck_assert(path.reaches);
    return path.count == 2;
}

START_TEST(every_kind_of_edit_opens_and_closes_a_door) {
    sg_world *world = scene.world;
    sg_entity door = build_doorway(), frame = spawn(scene.root, "", at(0, 0, 0));
    assert_ok(sg_set_parent(world, door, frame, SG_KEEP_LOCAL));
    ck_assert(!is_open());
    sg_collider collider = sg_default_collider(SG_SHAPE_BOX);
    sg_query_filter filter = {.without = &(sg_text){"ghost", 5}, .without_count = 1};
    for (int open = 1; open >= 0; open--) {
        move_to(frame, (sg_vec3){0, open * 2.5, 0});
        ck_assert(is_open() == open);
    }
    for (int open = 1; open >= 0; open--) {
        assert_ok(sg_set_option(world, frame, SG_OPTION_ENABLED, !open));
        ck_assert(is_open() == open);
    }
    for (int open = 1; open >= 0; open--) {
        assert_ok(sg_set_parent(world, frame, open ? SG_NO_ENTITY : scene.root, SG_KEEP_LOCAL));
        ck_assert(is_open() == open);
    }
    for (int open = 1; open >= 0; open--) {
        collider.trigger = open;
        assert_ok(sg_set_collider(world, door, &collider));
        ck_assert(is_open() == open);
    }
    assert_ok(sg_add_tag(world, frame, "ghost", 5));
    ck_assert(!is_open());
    assert_ok(sg_set_navigation_filter(world, scene.root, &filter));
    ck_assert(is_open());
    sg_snapshot *ghostly = NULL;
    assert_ok(sg_snapshot_take(world, &ghostly));
    assert_ok(sg_remove_tag(world, frame, "ghost", 5));
    ck_assert(!is_open());
    assert_ok(sg_snapshot_restore(world, ghostly));
    ck_assert(is_open());
    sg_snapshot_free(ghostly);
    sg_navigation wide = sg_default_navigation();
    wide.radius = 1.2;
    navigate_with(wide);
    ck_assert(!is_open());
}
END_TEST

static bool follow_pose(void *pose, sg_entity follower, sg_transform *global) {
    (void)follower;
    sg_path path;
    assert_status(SG_ERROR_BUSY,
                  sg_find_path(scene.world, scene.root, SG_VEC3_ZERO, SG_VEC3_X, &path));
    *global = *(const sg_transform *)pose;
    return global->scale.x > 0;
}

START_TEST(a_door_may_hang_on_an_origin_callback) {
    sg_entity door = build_doorway();
    sg_transform pose = at(0, 0, 0);
    ck_assert(!is_open());
    sg_origin origin = {.callback = follow_pose, .user = &pose};
    assert_ok(sg_set_origin(scene.world, door, &origin, SG_KEEP_LOCAL));
    for (int i = 0; i < 4; i++) {
        pose.translation.y = i % 2 * 3;
        ck_assert(is_open() == i % 2);
    }
    pose.scale.x = 0;
    assert_status(SG_ERROR_ORIGIN, sg_prepare_navigation(scene.world, scene.root));
    pose = at(0, 0, 0);
    ck_assert(!is_open());
}
END_TEST

START_TEST(only_a_question_builds_and_only_what_it_needs) {
    sg_entity door = build_doorway();
    sg_navmesh *mesh = scene_navmesh();
    ck_assert_uint_eq(mesh->builds, 0);
    PATH(-15, 0, -15, -16, 0, -16);
    ck_assert_uint_eq(mesh->builds, 1);
    assert_ok(sg_prepare_navigation(scene.world, scene.root));
    uint64_t all = mesh->builds;
    ck_assert_uint_eq(all, sg_tile_count(mesh));

    move_to(door, local_of(door).translation);
    assert_ok(sg_add_tag(scene.world, scene.root, "any", 3));
    ck_assert(!is_open());
    move_to(door, (sg_vec3){0, 4, 2.2});
    assert_ok(sg_tick(scene.world, 0.1));
    ck_assert(PATH(-15, 0, -15, 15, 0, -15).reaches);
    ck_assert_uint_eq(mesh->builds, all);
    ck_assert(is_open());
    ck_assert_uint_eq(mesh->builds, all + 2);

    /* The grid grows, and keeps its tiles. */
    BOX(-90, 300, -70, -89, 301, -69);
    ck_assert(is_open());
    ck_assert_uint_eq(mesh->builds, all + 2);
}
END_TEST

START_TEST(each_navigation_has_its_own_level) {
    sg_entity rooms[2];
    sg_navigation settings = sg_default_navigation();
    for (int i = 0; i < 2; i++) {
        rooms[i] = spawn(scene.root, "", at(10 * i, 0, 0));
        spawn_shape(rooms[i], SG_SHAPE_BOX, scaled(at(0, -0.5, 0), 10, 1, 10));
        assert_ok(sg_set_navigation(scene.world, rooms[i], &settings));
    }
    navigate_with(settings);
    sg_path path;
    for (int i = 0; i < 3; i++) {
        sg_entity asked = i < 2 ? rooms[i] : scene.root;
        assert_ok(sg_find_path(scene.world, asked, SG_VEC3_ZERO, (sg_vec3){10, 0, 0}, &path));
        ck_assert(path.reaches == (i == 2) && (path.count == 0) == (i == 1));
    }
    size_t bytes = scene.heap.bytes;
    assert_ok(sg_destroy(scene.world, rooms[0]));
    ck_assert_uint_lt(scene.heap.bytes, bytes - 1000);
    ck_assert_uint_eq(PATH(0, 0, 0, 10, 0, 0).count, 0);
}
END_TEST

enum { OBSTACLES = 24, HALF = 12 };

/* Hashes the answers to some questions. With `starved`, each allocation first fails. */
static uint64_t ask(generator random, bool starved) {
    uint64_t hash = 0;
    assert_ok(sg_seed_random(scene.world, 7));
    for (int i = 0; i < 6; i++) {
        sg_vec3 from = random_floor_point(&random, HALF), to = random_floor_point(&random, HALF);
        sg_vec3 points[3] = {{0}};
        sg_path path = {0};
        bool found;
        for (int call = 0, grants = 0; call < 4;) {
            if (starved)
                heap_ration(&scene.heap, (size_t)grants++);
            sg_world *world = scene.world;
            sg_status status =
                call == 0   ? sg_get_nearest_ground(world, scene.root, to, 3, &points[0], &found)
                : call == 1 ? sg_get_random_ground(world, scene.root, &from, 5, &points[1], &found)
                : call == 2 ? sg_find_path(world, scene.root, from, to, &path)
                : i == 5    ? sg_get_random_ground(world, scene.root, NULL, 0, &points[2], &found)
                            : SG_OK;
            scene.heap.drought = 0;
            require(status == SG_OK || (starved && status == SG_ERROR_MEMORY), "status %d", status);
            if (status == SG_OK && call == 2)
                hash_bytes(&hash, path.corners, path.count * sizeof *path.corners);
            grants *= status != SG_OK;
            call += status == SG_OK;
        }
        hash_bytes(&hash, points, sizeof points);
        hash_bytes(&hash, &path.reaches, sizeof path.reaches);
    }
    return hash;
}

START_TEST(history_changes_no_answer) {
    generator random = seeded(2);
    lay_floor(HALF);
    sg_entity obstacles[OBSTACLES];
    for (int i = 0; i < OBSTACLES; i++)
        obstacles[i] = spawn_obstacle(&random, HALF);
    for (long round = 0; round < run_length(12, 500); round++) {
        for (int edit = 0; edit < 4; edit++) {
            sg_entity *one = &obstacles[random_below(&random, OBSTACLES)];
            assert_ok(sg_destroy(scene.world, *one));
            *one = spawn_obstacle(&random, one_in(&random, 8) ? 4 * HALF : HALF);
            sg_vec3 from = random_floor_point(&random, HALF);
            path_between(from, random_floor_point(&random, HALF));
        }
        uint64_t worn = ask(random, false);
        sg_drop_navmesh(scene.world, (sg_slot)scene.root);
        if (round % 3 == 1)
            assert_ok(sg_prepare_navigation(scene.world, scene.root));
        require(ask(random, round % 12 == 0) == worn, "round %ld", round);
    }
}
END_TEST

/* An oracle: a grid of the places where a ball of some radius fits, flooded from one of them. */
enum { GRID = 8 * HALF };
typedef struct clearing {
    unsigned char cells[GRID][GRID];
} clearing;

static sg_vec3 cell_center(int x, int z) {
    return (sg_vec3){(x + 0.5) / 4 - HALF, 0, (z + 0.5) / 4 - HALF};
}

static bool fits(sg_vec3 place, double radius, double height, sg_entity floor) {
    size_t count = 0;
    place.y = height;
    assert_ok(sg_overlap_sphere(scene.world, place, radius, &(sg_filter){.ignore = floor}, NULL, 0,
                                &count));
    return count == 0 && fabs(place.x) < HALF - radius && fabs(place.z) < HALF - radius;
}

static void flood(clearing *free, int x, int z) {
    if (x < 0 || z < 0 || x >= GRID || z >= GRID || free->cells[x][z] != 1)
        return;
    free->cells[x][z] = 2;
    for (int way = 0; way < 4; way++)
        flood(free, x + (way == 0) - (way == 1), z + (way == 2) - (way == 3));
}

START_TEST(paths_among_clutter_keep_clear_and_miss_no_wide_way) {
    generator random = seeded(3);
    for (long round = 0; round < run_length(4, 200); round++) {
        reopen_scene((sg_world_options){0});
        sg_entity floor = lay_floor(HALF);
        for (int i = 0; i < 2 * OBSTACLES; i++) {
            sg_entity obstacle = spawn_obstacle(&random, HALF);
            sg_transform pose = local_of(obstacle);
            pose.translation.y = 0.9;
            set_local(obstacle, pose);
        }
        static clearing free;
        sg_vec3 from = SG_VEC3_ZERO;
        for (int i = 0; i < GRID * GRID; i++)
            free.cells[i / GRID][i % GRID] = fits(cell_center(i / GRID, i % GRID), 0.9, 0.9, floor);
        for (bool started = false; !started;) {
            int x = (int)random_below(&random, GRID), z = (int)random_below(&random, GRID);
            started = free.cells[x][z];
            from = cell_center(x, z);
            flood(&free, x, z);
        }
        for (int i = 0; i < 40; i++) {
            int x = (int)random_below(&random, GRID), z = (int)random_below(&random, GRID);
            sg_path path = path_between(from, cell_center(x, z));
            require(path.reaches || free.cells[x][z] != 2, "round %ld: no way to %d", round, i);
            for (size_t k = 1; k < path.count; k++) {
                sg_vec3 a = path.corners[k - 1], b = path.corners[k];
                for (int part = 0; part <= 20; part++)
                    require(fits(sg_vec3_lerp(a, b, part / 20.0), 0.15, 0.9, floor),
                            "round %ld: path %d touches something", round, i);
            }
        }
    }
}
END_TEST

/* Rooms with doors in random places have many ways of nearly one length. */
START_TEST(no_way_through_another_point_is_much_shorter) {
    generator random = seeded(5);
    lay_floor(20);
    for (int room = 0; room < 50; room++) {
        double x = room / 2 % 5 * 8 - 19.7, z = room / 10 % 5 * 8 - 19.3;
        double door = random_between(&random, 1, 5), rest = door + (one_in(&random, 3) ? 0 : 1.6);
        for (int part = 0; part < 2; part++) {
            double from = part ? rest : 0, to = part ? 8 : door;
            if (room % 2)
                BOX(x + from, 0, z, x + to, 3, z + 0.2);
            else
                BOX(x, 0, z + from, x + 0.2, 3, z + to);
        }
    }
    for (long i = 0; i < run_length(60, 600); i++) {
        sg_vec3 points[12];
        bool found = false;
        for (int k = 0; k < 12; k++)
            assert_ok(sg_get_random_ground(scene.world, scene.root, k ? points : NULL, INFINITY,
                                           &points[k], &found));
        double length = path_length(path_between(points[0], points[1]));
        for (int k = 2; k < 12; k++) {
            double other = path_length(path_between(points[0], points[k]));
            other += path_length(path_between(points[k], points[1]));
            require(length < 1.1 * other + 0.5, "path %ld: %g for %g", i, length, other);
        }
    }
}
END_TEST

SUITE(navigation_changes) {
    use_scene(tests);
    if (!has_recast())
        return;
    tcase_add_test(tests, every_kind_of_edit_opens_and_closes_a_door);
    tcase_add_test(tests, a_door_may_hang_on_an_origin_callback);
    tcase_add_test(tests, only_a_question_builds_and_only_what_it_needs);
    tcase_add_test(tests, each_navigation_has_its_own_level);
    tcase_add_test(tests, history_changes_no_answer);
    tcase_add_test(tests, paths_among_clutter_keep_clear_and_miss_no_wide_way);
    tcase_add_test(tests, no_way_through_another_point_is_much_shorter);
}
