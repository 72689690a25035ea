/* Tags, and the records of cameras and lights, through the public header. */
#include "support/random.h"
#include "support/scene.h"

static void tag(sg_entity entity, const char *text) {
    assert_ok(sg_add_tag(scene.world, entity, text, strlen(text)));
}

START_TEST(tags_are_bytes_and_are_held_once) {
    sg_entity entity = spawn(scene.root, "", at(0, 0, 0)), copy = SG_NO_ENTITY;
    size_t length = 0;
    tag(entity, "a");
    tag(entity, "a");
    assert_ok(sg_add_tag(scene.world, entity, "a\0b", 3));
    assert_ok(sg_clone(scene.world, entity, &copy));
    assert_ok(sg_remove_tag(scene.world, entity, "a", 1));
    ck_assert(!sg_has_tag(scene.world, entity, "a", 1) && sg_has_tag(scene.world, copy, "a", 1));
    ck_assert_mem_eq(sg_get_tag(scene.world, copy, 0, &length), "a\0b", 4);
    ck_assert_uint_eq(length, 3);
    ck_assert_str_eq(sg_get_tag(scene.world, copy, 1, NULL), "a");
    ck_assert_ptr_null(sg_get_tag(scene.world, copy, 2, NULL));
    assert_ok(sg_destroy(scene.world, entity));
    assert_status(SG_ERROR_ENTITY, sg_add_tag(scene.world, entity, "a", 1));
    assert_status(SG_ERROR_CLOSED, sg_find_tagged(NULL, copy, "a", 1, NULL, 0, &length));
}
END_TEST

/* A rare tag is found by climbing, a common one by walking, and little room takes a second try. */
START_TEST(finding_by_tag_agrees_with_a_walk) {
    enum { COUNT = 600 };
    static const uint32_t odds[] = {1, 3, 90};
    generator random = seeded(7 + _i);
    sg_entity all[COUNT] = {scene.root}, found[COUNT];
    for (uint32_t i = 1; i < COUNT; i++) {
        all[i] = spawn(all[random_below(&random, i)], "", at(0, 0, 0));
        tag(all[i], one_in(&random, odds[_i]) ? "wanted" : "other");
    }
    for (int round = 0; round < 60; round++) {
        sg_entity top = all[random_below(&random, round < 30 ? 8 : COUNT)];
        size_t room = one_in(&random, 2) ? COUNT : 2, count = 0, walked = 0;
        assert_ok(sg_find_tagged(scene.world, top, "wanted", 6, found, room, &count));
        for (sg_entity e = top; e; e = sg_next_descendant(scene.world, top, e))
            if (sg_has_tag(scene.world, e, "wanted", 6) && walked++ < room)
                require(found[walked - 1] == e, "another entity is at place %zu", walked);
        require(count == walked, "found %zu of %zu", count, walked);
    }
}
END_TEST

START_TEST(a_tag_or_a_record_that_finds_no_memory_is_not_added) {
    sg_entity entity = spawn(scene.root, "", at(0, 0, 0)), copy = SG_NO_ENTITY;
    sg_light light = sg_default_light(SG_LIGHT_SPOT);
    for (size_t grants = 0; !copy; grants++) {
        heap_ration(&scene.heap, grants);
        sg_status tagged = sg_add_tag(scene.world, entity, "lamp", 4);
        sg_status lit = sg_set_light(scene.world, entity, &light);
        if (tagged == SG_OK && lit == SG_OK)
            sg_clone(scene.world, entity, &copy);
        scene.heap.drought = 0;
        ck_assert(sg_has_tag(scene.world, entity, "lamp", 4) == (tagged == SG_OK));
        ck_assert(sg_get_light(scene.world, entity, &light) == (lit == SG_OK));
        ck_assert_uint_eq(sg_world_stats(scene.world).entities, copy ? 2 : 1);
    }
    ck_assert(sg_has_tag(scene.world, copy, "lamp", 4) && sg_get_light(scene.world, copy, &light));
}
END_TEST

START_TEST(cameras_and_lights_are_checked) {
    sg_entity entity = spawn(scene.root, "", at(0, 0, 0));
    sg_camera camera = sg_default_camera();
    sg_light light = sg_default_light(SG_LIGHT_SPOT);
    assert_ok(sg_set_camera(scene.world, entity, &camera));
    camera.z_far = camera.z_near;
    light.inner_cone_angle = 1;
    assert_status(SG_ERROR_ARGUMENT, sg_set_camera(scene.world, entity, &camera));
    assert_status(SG_ERROR_ARGUMENT, sg_set_light(scene.world, entity, &light));
    ck_assert(sg_get_camera(scene.world, entity, &camera) && camera.z_far == 0);
    assert_ok(sg_set_camera(scene.world, entity, NULL));
    ck_assert(!sg_get_camera(scene.world, entity, &camera));
}
END_TEST

SUITE(labels) {
    use_scene(tests);
    tcase_add_test(tests, tags_are_bytes_and_are_held_once);
    tcase_add_loop_test(tests, finding_by_tag_agrees_with_a_walk, 0, 3);
    tcase_add_test(tests, a_tag_or_a_record_that_finds_no_memory_is_not_added);
    tcase_add_test(tests, cameras_and_lights_are_checked);
}
