#include <cglm/cglm.h>

#include "support/random.h"
#include "support/scene.h"

START_TEST(a_child_turns_with_its_parent) {
    sg_transform local = at(750, 100, 0);
    sg_entity a = spawn(scene.root, "A", local), b = spawn(a, "B", at(-250, 100, 0));
    assert_vec3(global_of(b).translation, 500, 200, 0);
    local.rotation = turn((sg_vec3){0, 0, 1}, -90);
    set_local(a, local);
    assert_vec3(global_of(b).translation, 850, 350, 0);
}
END_TEST

START_TEST(a_setter_reads_only_the_parts_named) {
    sg_entity entity = spawn(spawn(scene.root, "", at(1, 0, 0)), "", at(0, 0, 0));
    const sg_transform unread = {{NAN, NAN, NAN}, {NAN, NAN, NAN, NAN}, {NAN, NAN, NAN}};
    sg_transform moved = unread, turned = unread, scaled = unread;
    moved.translation = (sg_vec3){5, 0, 0};
    turned.rotation = (sg_quat){0, 3, 0, 4};
    scaled.scale = (sg_vec3){1, 2, 3};
    sg_status (*set)(sg_world *, sg_entity, const sg_transform *, unsigned) =
        _i ? sg_set_global : sg_set_local;
    assert_ok(set(scene.world, entity, &moved, SG_TRANSLATION));
    assert_ok(set(scene.world, entity, &turned, SG_ROTATION));
    assert_ok(set(scene.world, entity, &scaled, SG_SCALE));
    assert_status(SG_ERROR_NOT_FINITE, set(scene.world, entity, &moved, SG_ALL_PARTS));
    assert_status(SG_ERROR_ARGUMENT, set(scene.world, entity, &(sg_transform){0}, SG_ROTATION));
    assert_status(SG_ERROR_ARGUMENT, set(scene.world, entity, &moved, 8));
    sg_transform local = local_of(entity);
    assert_vec3(local.translation, _i ? 4 : 5, 0, 0);
    assert_vec3(local.scale, 1, 2, 3);
    ck_assert_double_eq_tol(local.rotation.y, 0.6, 1e-15);
}
END_TEST

START_TEST(creation_checks_the_transform) {
    sg_entity made;
    sg_transform local = at(INFINITY, 0, 0);
    assert_status(SG_ERROR_NOT_FINITE, sg_create(scene.world, scene.root, "", 0, &local, &made));
    local = (sg_transform){0};
    assert_status(SG_ERROR_ARGUMENT, sg_create(scene.world, scene.root, "", 0, &local, &made));
    ck_assert_uint_eq(sg_world_stats(scene.world).entities, 0);
    local.rotation.w = 5;
    ck_assert_double_eq(local_of(spawn(scene.root, "", local)).rotation.w, 1);
}
END_TEST

START_TEST(an_overflow_is_reported_and_can_be_undone) {
    sg_transform huge = {{0, 0, 0}, {0, 0, 0, 1}, {1e200, 1, 1}}, global;
    sg_entity top = spawn(scene.root, "", huge), child = spawn(top, "", huge);
    sg_matrix matrix;
    assert_status(SG_ERROR_NOT_FINITE, sg_get_global(scene.world, child, &global));
    (void)sg_update(scene.world);
    assert_status(SG_ERROR_NOT_FINITE, sg_get_global(scene.world, child, &global));
    assert_status(SG_ERROR_NOT_FINITE, sg_get_world_matrix(scene.world, child, &matrix));
    assert_status(SG_ERROR_NOT_FINITE,
                  sg_set_parent(scene.world, child, scene.root, SG_KEEP_GLOBAL));
    set_local(top, at(1, 0, 0));
    ck_assert_double_eq(global_of(child).scale.x, 1e200);
}
END_TEST

START_TEST(a_post_matrix_is_checked_and_kept) {
    sg_entity entity = spawn(scene.root, "", at(1, 0, 0));
    sg_matrix post = {{2, 0, 0}, {1, 1, 0}, {0, 0, 1}, {0, 5, 0}}, bad = post, read;
    bad.z.y = NAN;
    assert_ok(sg_set_post_matrix(scene.world, entity, &post));
    assert_status(SG_ERROR_NOT_FINITE, sg_set_post_matrix(scene.world, entity, &bad));
    ck_assert(sg_get_post_matrix(scene.world, entity, &read));
    ck_assert(same_bits(&read, &post, sizeof post));
    assert_ok(sg_get_world_matrix(scene.world, entity, &read));
    assert_vec3(read.translation, 1, 5, 0);
    assert_vec3(global_of(entity).translation, 1, 0, 0);
    assert_ok(sg_set_post_matrix(scene.world, entity, NULL));
    ck_assert(!sg_get_post_matrix(scene.world, entity, &read));
}
END_TEST

START_TEST(an_affine_chain_is_the_product_that_cglm_makes) {
    generator random = seeded(1);
    mat4 product = GLM_MAT4_IDENTITY_INIT;
    sg_entity entity = scene.root;
    for (int depth = 0; depth < 6; depth++) {
        sg_transform t = random_transform(&random);
        entity = spawn(entity, "", t);
        assert_ok(sg_set_option(scene.world, entity, SG_OPTION_AFFINE, depth == 0));
        glm_translate(product, (vec3){t.translation.x, t.translation.y, t.translation.z});
        glm_quat_rotate(product, (versor){t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w},
                        product);
        glm_scale(product, (vec3){t.scale.x, t.scale.y, t.scale.z});
    }
    sg_matrix m;
    assert_ok(sg_get_world_matrix(scene.world, entity, &m));
    const sg_vec3 columns[] = {m.x, m.y, m.z, m.translation};
    for (int i = 0; i < 4; i++) {
        vec3 column = {columns[i].x, columns[i].y, columns[i].z};
        ck_assert_float_lt(glm_vec3_distance(column, product[i]), 1e-3F);
    }
}
END_TEST

START_TEST(update_recomposes_only_what_moved) {
    enum { TREES = 500, CHILDREN = 9 };
    sg_entity top = SG_NO_ENTITY, prop = spawn(scene.root, "", at(0, 0, 0));
    for (int tree = 0; tree < TREES; tree++) {
        top = spawn(scene.root, "", at(0, 0, 0));
        for (int child = 0; child < CHILDREN; child++)
            spawn(top, "", at(1, 0, 0));
    }
    assert_ok(sg_update(scene.world));
    set_local(prop, at(1, 0, 0));
    assert_ok(sg_update(scene.world));
    ck_assert_uint_eq(sg_world_stats(scene.world).recomposed, 0);
    set_local(top, at(1, 0, 0));
    assert_ok(sg_update(scene.world));
    ck_assert_uint_ge(sg_world_stats(scene.world).recomposed, CHILDREN);
    ck_assert_uint_lt(sg_world_stats(scene.world).recomposed, TREES * CHILDREN / 50);
}
END_TEST

SUITE(poses) {
    use_scene(tests);
    tcase_add_test(tests, a_child_turns_with_its_parent);
    tcase_add_loop_test(tests, a_setter_reads_only_the_parts_named, 0, 2);
    tcase_add_test(tests, creation_checks_the_transform);
    tcase_add_test(tests, an_overflow_is_reported_and_can_be_undone);
    tcase_add_test(tests, a_post_matrix_is_checked_and_kept);
    tcase_add_test(tests, an_affine_chain_is_the_product_that_cglm_makes);
    tcase_add_test(tests, update_recomposes_only_what_moved);
}
