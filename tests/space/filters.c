/* Filters with lists, all the hits of a ray and continuous colliders, from C. */
#include "space/colliders.h"

static const sg_text COLOURS[] = {{"red", 3}, {"green", 5}, {"blue", 4}};

/* Boxes along Z, at 2, 4 and 6, each with its colour as a tag. */
static void spawn_row(sg_entity row[3]) {
    for (int i = 0; i < 3; i++) {
        row[i] = spawn_shape(scene.root, SG_SHAPE_BOX, at(0, 0, 2 + 2 * i));
        assert_ok(sg_add_tag(scene.world, row[i], COLOURS[i].text, COLOURS[i].length));
    }
}

static size_t count_events(void) {
    size_t count = 0;
    assert_ok(sg_update_overlaps(scene.world));
    sg_get_overlap_events(scene.world, &count);
    return count;
}

START_TEST(every_query_takes_lists) {
    sg_world *world = scene.world;
    sg_entity row[3], found[3];
    spawn_row(row);
    sg_entity big = spawn_shape(scene.root, SG_SHAPE_BOX, scaled(at(0, 0, 0), 99, 99, 99));
    sg_query_filter filter = {COLOURS,          3, COLOURS, 1, (sg_entity[]){big, row[1]},
                              .ignore_count = 2};
    sg_hit hit;
    size_t count = 0;
    assert_ok(sg_raycast_filtered(world, SG_VEC3_ZERO, SG_VEC3_Z, 99, &filter, &hit));
    ck_assert(hit.entity == row[2] && hit.distance == 5.5);
    assert_ok(sg_sphere_cast_filtered(world, SG_VEC3_ZERO, 1, SG_VEC3_Z, 99, &filter, &hit));
    ck_assert(hit.entity == row[2] && hit.distance == 4.5);
    assert_ok(sg_overlap_sphere_filtered(world, SG_VEC3_ZERO, 99, &filter, found, 3, &count));
    ck_assert(count == 1 && *found == row[2]);
    assert_ok(sg_get_overlaps_filtered(world, big, &filter, found, 3, &count));
    ck_assert(count == 1 && *found == row[2]);
}
END_TEST

START_TEST(a_short_array_gets_the_nearest_hits) {
    enum { COUNT = 60 };
    for (int i = 0; i < COUNT; i++)
        spawn_shape(scene.root, SG_SHAPE_BOX, at(0, 0, 1 + i * 37 % COUNT));
    for (size_t capacity = 0; capacity <= COUNT; capacity += 15) {
        sg_hit hits[COUNT];
        size_t count = 0;
        /* The first rounds have no memory for an index, and meet the boxes in another order. */
        heap_ration(&scene.heap, capacity < 40 ? 0 : 999);
        assert_ok(
            sg_raycast_all(scene.world, SG_VEC3_ZERO, SG_VEC3_Z, 99, NULL, hits, capacity, &count));
        scene.heap.drought = 0;
        ck_assert_uint_eq(count, COUNT);
        for (size_t i = 0; i < capacity; i++)
            ck_assert(hits[i].distance == (double)i + 0.5 && hits[i].normal.z == -1);
    }
}
END_TEST

START_TEST(setting_a_collider_keeps_what_its_struct_cannot_say) {
    sg_world *world = scene.world;
    sg_entity row[3];
    spawn_row(row);
    sg_entity trigger = spawn_shape(scene.root, SG_SHAPE_BOX, at(0, 0, 0));
    sg_query_filter filter = {COLOURS,          3, COLOURS, 1, (sg_entity[]){trigger, row[1]},
                              .ignore_count = 2};
    sg_collider collider;
    for (size_t grants = 0;; grants++) {
        heap_ration(&scene.heap, grants);
        sg_status status = sg_set_trigger_filter(world, trigger, &filter);
        scene.heap.drought = 0;
        ck_assert(sg_get_collider(world, trigger, &collider));
        if (status == SG_OK)
            break;
        ck_assert(status == SG_ERROR_MEMORY && !collider.trigger);
    }
    assert_ok(sg_set_continuous(world, trigger, true));
    collider.size = (sg_vec3){99, 99, 99};
    assert_ok(sg_set_collider(world, trigger, &collider));
    ck_assert(sg_is_continuous(world, trigger));
    ck_assert_uint_eq(count_events(), 1);
    ck_assert(sg_get_overlap_events(world, &(size_t){0})->other == row[2]);
    assert_status(SG_ERROR_NOT_FOUND, sg_set_trigger_filter(world, scene.root, NULL));
    assert_status(SG_ERROR_NOT_FOUND, sg_set_continuous(world, scene.root, true));
}
END_TEST

START_TEST(a_continuous_collider_is_noticed_whenever_memory_runs_out) {
    sg_entity gate = spawn_shape(scene.root, SG_SHAPE_BOX, at(0, 0, 0));
    sg_entity ball = spawn_shape(scene.root, SG_SHAPE_SPHERE, at(-5, 0, 0));
    assert_ok(sg_set_trigger_filter(scene.world, gate, NULL));
    assert_ok(sg_set_continuous(scene.world, ball, true));
    set_local(ball, at(5, 0, 0));
    heap_ration(&scene.heap, (size_t)_i);
    sg_status status = sg_update_overlaps(scene.world);
    scene.heap.drought = 0;
    if (status != SG_OK)
        ck_assert_uint_eq(count_events(), 1);
    ck_assert(sg_get_overlap_events(scene.world, &(size_t){0})->begins);
    ck_assert_uint_eq(count_events(), 1);
    assert_ok(sg_set_continuous(scene.world, ball, false));
    set_local(ball, at(-5, 0, 0));
    ck_assert_uint_eq(count_events(), 0);
}
END_TEST

SUITE(space_filters) {
    use_scene(tests);
    tcase_add_test(tests, every_query_takes_lists);
    tcase_add_test(tests, a_short_array_gets_the_nearest_hits);
    tcase_add_test(tests, setting_a_collider_keeps_what_its_struct_cannot_say);
    tcase_add_loop_test(tests, a_continuous_collider_is_noticed_whenever_memory_runs_out, 0, 60);
}
