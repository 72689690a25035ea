/* Characters from C: their calls, and that no move depends on memory or on the index. How they move
 * is tested in spec/api/character. */
#include "character/character.h"
#include "space/colliders.h"
#include "support/random.h"

#define STEP (1.0 / 60)

static sg_entity spawn_floor(void) {
    return spawn_shape(scene.root, SG_SHAPE_BOX, scaled(at(0, -0.5, 0), 100, 1, 100));
}

static void set_velocity(sg_entity entity, double x, double z) {
    sg_character character = sg_default_character();
    sg_get_character(scene.world, entity, &character);
    character.velocity = (sg_vec3){x, 0, z};
    assert_ok(sg_set_character(scene.world, entity, &character));
}

static sg_entity spawn_character(sg_transform local) {
    sg_entity entity = spawn(scene.root, "", local);
    set_velocity(entity, 0, 0);
    return entity;
}

static void run(int ticks) {
    while (ticks-- > 0)
        assert_ok(sg_tick(scene.world, STEP));
}

static sg_character_state state_of(sg_entity entity) {
    sg_character_state state;
    require(sg_get_character_state(scene.world, entity, &state), "it is no character");
    return state;
}

START_TEST(a_character_gets_a_capsule_and_walks) {
    sg_entity floor = spawn_floor(), hero = spawn_character(at(0, 0.1, 0));
    sg_collider capsule;
    ck_assert(sg_get_collider(scene.world, hero, &capsule) && capsule.shape == SG_SHAPE_CAPSULE);
    ck_assert(capsule.radius == 0.4 && capsule.height == 1.8 && capsule.center.y == 0.9);
    set_velocity(hero, 3, -6);
    run(60);
    assert_vec3(global_of(hero).translation, 3, 0, -6);
    ck_assert(state_of(hero).ground == floor);
    assert_vec3(state_of(hero).actual_velocity, 3, 0, -6);
    assert_ok(sg_destroy(scene.world, floor));
    ck_assert(!state_of(hero).ground);

    sg_character gone;
    sg_character_state no_state;
    assert_ok(sg_set_character(scene.world, hero, NULL));
    ck_assert(!sg_get_character(scene.world, hero, &gone));
    ck_assert(!sg_get_character_state(scene.world, hero, &no_state));
    run(1);
    assert_vec3(global_of(hero).translation, 3, 0, -6);
}
END_TEST

START_TEST(bad_settings_change_nothing) {
    sg_entity hero = spawn(scene.root, "", at(0, 0, 0));
    sg_character good = sg_default_character(), steep = good, sunken = good, unreal = good;
    sg_collider collider;
    steep.max_slope = 50;
    sunken.step_height = -1;
    unreal.velocity.z = NAN;
    assert_status(SG_ERROR_ARGUMENT, sg_set_character(scene.world, hero, &steep));
    assert_status(SG_ERROR_ARGUMENT, sg_set_character(scene.world, hero, &sunken));
    assert_status(SG_ERROR_NOT_FINITE, sg_set_character(scene.world, hero, &unreal));
    assert_status(SG_ERROR_ROOT, sg_set_character(scene.world, scene.root, &good));
    assert_status(SG_ERROR_CLOSED, sg_set_character(NULL, hero, &good));
    assert_status(SG_ERROR_NOT_FOUND, sg_set_character_filter(scene.world, hero, NULL));
    for (size_t grants = 0;; grants++) {
        heap_ration(&scene.heap, grants);
        sg_status status = sg_set_character(scene.world, hero, &good);
        scene.heap.drought = 0;
        if (status == SG_OK)
            break;
        ck_assert(status == SG_ERROR_MEMORY && !sg_get_character(scene.world, hero, &steep));
        ck_assert(!sg_get_collider(scene.world, hero, &collider));
    }
}
END_TEST

START_TEST(a_move_that_overflows_is_refused_and_the_others_go_on) {
    sg_entity wild = spawn_character(at(0, 0, 0)), calm = spawn_character(at(9, 0, 0));
    set_velocity(wild, 1e308, 0);
    assert_status(SG_ERROR_NOT_FINITE, sg_update_characters(scene.world, 10));
    assert_vec3(global_of(wild).translation, 0, 0, 0);
    assert_vec3(global_of(calm).translation, 9, -1000, 0);
}
END_TEST

START_TEST(a_filter_chooses_what_it_collides_with) {
    spawn_floor();
    sg_entity glass = spawn_shape(scene.root, SG_SHAPE_BOX, scaled(at(2, 0, 0), 1, 9, 9));
    sg_entity hero = spawn_character(at(0, 0, 0));
    assert_ok(sg_add_tag(scene.world, glass, "glass", 5));
    set_velocity(hero, 4, 0);
    run(60);
    assert_vec3(global_of(hero).translation, 1.1, 0, 0);
    sg_query_filter filter = {.without = &(sg_text){"glass", 5}, .without_count = 1};
    heap_ration(&scene.heap, 0);
    assert_status(SG_ERROR_MEMORY, sg_set_character_filter(scene.world, hero, &filter));
    scene.heap.drought = 0;
    assert_ok(sg_set_character_filter(scene.world, hero, &filter));
    run(60);
    assert_vec3(global_of(hero).translation, 5.1, 0, 0);
}
END_TEST

START_TEST(root_motion_collides_and_is_used_once) {
    sg_entity floor = spawn_floor(), hero = spawn_character(at(0, 0, 0));
    spawn_shape(scene.root, SG_SHAPE_BOX, scaled(at(2, 0, 0), 1, 9, 9));
    ck_assert(!sg_add_root_motion(scene.world, (sg_slot)floor, SG_VEC3_X));
    ck_assert(sg_add_root_motion(scene.world, (sg_slot)hero, (sg_vec3){5, 5, 0}));
    ck_assert(sg_add_root_motion(scene.world, (sg_slot)hero, SG_VEC3_Z));
    run(2);
    assert_vec3(global_of(hero).translation, 1.1, 0, 1);
}
END_TEST

START_TEST(one_without_a_collider_moves_as_the_default_capsule) {
    spawn_floor();
    spawn_shape(scene.root, SG_SHAPE_BOX, scaled(at(2, 0, 0), 1, 9, 9));
    sg_entity hero = spawn_character(at(0, 0.5, 0));
    assert_ok(sg_set_collider(scene.world, hero, NULL));
    set_velocity(hero, 4, 0);
    run(60);
    assert_vec3(global_of(hero).translation, 1.1, 0, 0);
}
END_TEST

enum { WALKERS = 8, TICKS = 90 };

/* How the world is disturbed between ticks. */
typedef enum trouble { NONE, NO_INDEX, OTHER_TREE, REWOUND } trouble;

static void play_tick(int tick, sg_entity disc, const sg_entity *walkers) {
    generator dice = seeded((uint64_t)tick / 15);
    assert_ok(sg_rotate(scene.world, disc, SG_SPACE_WORLD, turn(SG_VEC3_Y, 2)));
    for (int i = 0; i < WALKERS; i++) {
        sg_vec3 velocity = random_vec3(&dice, -7, 7);
        set_velocity(walkers[i], velocity.x, velocity.z);
    }
    run(1);
}

static uint64_t play(trouble kind) {
    reopen_scene((sg_world_options){0});
    generator dice = seeded(5);
    spawn_floor();
    sg_entity disc = spawn_shape(scene.root, SG_SHAPE_BOX, scaled(at(0, 0, 0), 5, 0.5, 5));
    for (int i = 0; i < 30; i++) {
        sg_transform local = random_transform(&dice);
        local.translation = sg_vec3_mul(random_vec3(&dice, -6, 6), (sg_vec3){1, 0.05, 1});
        spawn_shape(scene.root, (sg_shape)(i % 3), local);
    }
    sg_entity walkers[WALKERS];
    for (int i = 0; i < WALKERS; i++)
        walkers[i] = spawn_character(at(i - 4, 1.5, i % 3));
    play_tick(0, disc, walkers);

    uint64_t hash = 0;
    sg_snapshot *snapshot = NULL;
    for (int tick = 1; tick < TICKS; tick++) {
        if (kind == NO_INDEX || kind == OTHER_TREE)
            sg_close_service(scene.world, SG_SERVICE_COLLIDERS);
        if (kind == REWOUND) {
            assert_ok(sg_snapshot_take(scene.world, &snapshot));
            play_tick(tick + 1000, disc, walkers);
            assert_ok(sg_snapshot_restore(scene.world, snapshot));
        }
        if (kind == NO_INDEX)
            heap_ration(&scene.heap, 0);
        play_tick(tick, disc, walkers);
        scene.heap.drought = 0;
        for (int i = 0; i < WALKERS; i++) {
            sg_transform global = global_of(walkers[i]);
            hash_bytes(&hash, &global, sizeof global);
        }
    }
    sg_snapshot_free(snapshot);
    return hash;
}

START_TEST(no_move_depends_on_the_index_or_on_a_rewind) {
    uint64_t expected = play(NONE);
    ck_assert(play((trouble)_i) == expected);
}
END_TEST

START_TEST(without_memory_a_character_waits) {
    for (int i = 0; i < 100; i++)
        spawn_floor();
    sg_entity hero = spawn_character(at(0, 0, 0));
    set_velocity(hero, 60, 0);
    int failures = 0;
    for (sg_status status = SG_ERROR_MEMORY; status != SG_OK; failures++) {
        assert_vec3(global_of(hero).translation, 0, 0, 0);
        heap_ration(&scene.heap, (size_t)failures);
        status = sg_update_characters(scene.world, STEP);
        scene.heap.drought = 0;
        ck_assert(status == SG_OK || status == SG_ERROR_MEMORY);
    }
    ck_assert_int_gt(failures, 2);
    assert_vec3(global_of(hero).translation, 1, 0, 0);
}
END_TEST

SUITE(characters) {
    use_scene(tests);
    tcase_add_test(tests, a_character_gets_a_capsule_and_walks);
    tcase_add_test(tests, bad_settings_change_nothing);
    tcase_add_test(tests, a_move_that_overflows_is_refused_and_the_others_go_on);
    tcase_add_test(tests, a_filter_chooses_what_it_collides_with);
    tcase_add_test(tests, root_motion_collides_and_is_used_once);
    tcase_add_test(tests, one_without_a_collider_moves_as_the_default_capsule);
    tcase_add_loop_test(tests, no_move_depends_on_the_index_or_on_a_rewind, NO_INDEX, REWOUND + 1);
    tcase_add_test(tests, without_memory_a_character_waits);
}
