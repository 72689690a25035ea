#include "support/scene.h"

/* The one-letter names under `top`, depth first. */
static const char *walk(sg_entity top) {
    static char names[32];
    size_t count = 0;
    for (sg_entity each = top; (each = sg_next_descendant(scene.world, top, each));)
        names[count++] = *sg_get_name(scene.world, each, NULL);
    names[count] = '\0';
    return names;
}

static sg_entity add(sg_entity parent, const char *name) {
    return spawn(parent, name, at(1, 0, 0));
}

START_TEST(a_walk_stays_under_its_top) {
    sg_entity a = add(scene.root, "a"), b = add(a, "b"), d = add(a, "d");
    add(b, "c");
    add(scene.root, "e");
    ck_assert_str_eq(walk(scene.root), "abcde");
    ck_assert_str_eq(walk(a), "bcd");
    ck_assert_str_eq(walk(b), "c");
    ck_assert_str_eq(walk(d), "");
}
END_TEST

START_TEST(a_detached_subtree_lives_on) {
    sg_entity a = add(scene.root, "a"), b = add(a, "b"), c = add(b, "c");
    assert_ok(sg_set_parent(scene.world, b, SG_NO_ENTITY, SG_KEEP_LOCAL));
    ck_assert(!sg_is_in_scene(scene.world, c));
    ck_assert_uint_eq(sg_world_stats(scene.world).detached, 2);
    assert_vec3(global_of(c).translation, 2, 0, 0);
    assert_ok(sg_set_parent(scene.world, b, scene.root, SG_KEEP_LOCAL));
    ck_assert_str_eq(walk(scene.root), "abc");
    ck_assert_uint_eq(sg_world_stats(scene.world).detached, 0);
}
END_TEST

START_TEST(a_cycle_is_refused) {
    sg_entity a = add(scene.root, "a"), b = add(a, "b"), c = add(b, "c");
    assert_status(SG_ERROR_CYCLE, sg_set_parent(scene.world, a, c, SG_KEEP_LOCAL));
    assert_status(SG_ERROR_CYCLE, sg_set_parent(scene.world, a, a, SG_KEEP_GLOBAL));
    assert_status(SG_ERROR_ARGUMENT, sg_set_parent(scene.world, c, a, (sg_keep)7));
    ck_assert_str_eq(walk(a), "bc");
}
END_TEST

START_TEST(a_clone_keeps_its_origins_inside) {
    sg_entity outside = add(scene.root, "o"), a = add(scene.root, "a");
    sg_entity b = add(a, "b"), c = add(a, "c"), copy;
    follow(b, c);
    follow(c, outside);
    assert_ok(sg_clone(scene.world, a, &copy));
    ck_assert(!sg_is_in_scene(scene.world, copy));
    ck_assert_str_eq(walk(copy), "bc");
    sg_entity new_b = sg_first_child(scene.world, copy);
    set_local(sg_next_sibling(scene.world, new_b), at(10, 0, 0));
    assert_vec3(global_of(new_b).translation, 12, 0, 0);
    assert_vec3(global_of(b).translation, 3, 0, 0);
}
END_TEST

START_TEST(a_name_is_any_bytes) {
    size_t length = 0;
    sg_entity entity = add(scene.root, "a"), found;
    assert_ok(sg_set_name(scene.world, entity, "x\0y!", 3));
    ck_assert_mem_eq(sg_get_name(scene.world, entity, &length), "x\0y", 4);
    ck_assert_uint_eq(length, 3);
    assert_ok(sg_find(scene.world, SG_NO_ENTITY, "x\0y", 3, &found));
    ck_assert_uint_eq(found, entity);
    assert_status(SG_ERROR_NOT_FOUND, sg_find(scene.world, SG_NO_ENTITY, "x", 1, &found));
}
END_TEST

START_TEST(a_name_may_come_from_the_world_itself) {
    sg_entity entity = add(scene.root, "a name that only this entity has, and a long one at that");
    for (size_t length = 2; length > 1;) {
        const char *name = sg_get_name(scene.world, entity, &length);
        assert_ok(sg_set_name(scene.world, entity, name + 1, --length));
        assert_ok(sg_create(scene.world, entity, sg_get_name(scene.world, entity, NULL), length / 2,
                            NULL, &(sg_entity){0}));
    }
    ck_assert_str_eq(sg_get_name(scene.world, entity, NULL), "t");
}
END_TEST

START_TEST(a_path_is_written_only_if_it_fits) {
    sg_entity car = add(scene.root, "Car"), wheel = add(car, "W.1");
    char path[10] = "untouched";
    size_t length = 0;
    assert_ok(sg_get_path(scene.world, SG_NO_ENTITY, wheel, path, 8, &length));
    ck_assert_uint_eq(length, 8);
    ck_assert_str_eq(path, "untouched");
    assert_ok(sg_get_path(scene.world, SG_NO_ENTITY, wheel, path, 9, &length));
    ck_assert_str_eq(path, "Car.W\\.1");
    assert_ok(sg_get_path(scene.world, wheel, car, path, sizeof path, &length));
    ck_assert_str_eq(path, "[parent]");
    assert_status(SG_ERROR_NOT_FOUND, sg_get_path(scene.world, SG_NO_ENTITY, add(SG_NO_ENTITY, "x"),
                                                  path, sizeof path, &length));
}
END_TEST

START_TEST(finding_tells_absent_from_malformed) {
    sg_entity car = add(scene.root, "Car"), wheel = add(car, "Wheel"), found;
    assert_ok(sg_find(scene.world, car, ".Wheel and more", 6, &found));
    ck_assert_uint_eq(found, wheel);
    assert_status(SG_ERROR_NOT_FOUND, sg_find(scene.world, car, "Wheel", 5, &found));
    assert_status(SG_ERROR_NOT_FOUND, sg_find(scene.world, car, "[parent]", 8, &found));
    assert_status(SG_ERROR_PATH, sg_find(scene.world, car, "Car[1]", 5, &found));
}
END_TEST

SUITE(hierarchy) {
    use_scene(tests);
    tcase_add_test(tests, a_walk_stays_under_its_top);
    tcase_add_test(tests, a_detached_subtree_lives_on);
    tcase_add_test(tests, a_cycle_is_refused);
    tcase_add_test(tests, a_clone_keeps_its_origins_inside);
    tcase_add_test(tests, a_name_is_any_bytes);
    tcase_add_test(tests, a_name_may_come_from_the_world_itself);
    tcase_add_test(tests, a_path_is_written_only_if_it_fits);
    tcase_add_test(tests, finding_tells_absent_from_malformed);
}
