#include "support/scene.h"

START_TEST(a_new_world_has_only_its_root) {
    sg_stats stats = sg_world_stats(scene.world);
    ck_assert_uint_eq(stats.entities + stats.detached + stats.recomposed, 0);
    ck_assert(sg_is_in_scene(scene.world, scene.root));
    ck_assert_uint_eq(sg_get_parent(scene.world, scene.root), SG_NO_ENTITY);
    sg_transform global = global_of(scene.root), identity = at(0, 0, 0);
    ck_assert_mem_eq(&global, &identity, sizeof global);
}
END_TEST

START_TEST(the_library_knows_its_version) {
    ck_assert_str_eq(sg_version(), SG_VERSION);
}
END_TEST

START_TEST(the_last_release_frees_it) {
    sg_entity entity = spawn(scene.root, "A", at(1, 0, 0));
    sg_world_retain(scene.world);
    sg_world_release(scene.world);
    ck_assert(sg_is_valid(scene.world, entity));
}
END_TEST

START_TEST(creation_survives_each_failed_allocation) {
    test_heap heap = {0};
    sg_world_options options = {.allocate = heap_allocate, .allocator_user = &heap};
    sg_world *world = NULL;
    sg_status status = SG_ERROR_MEMORY;
    for (size_t grants = 0; status == SG_ERROR_MEMORY; grants++) {
        ck_assert_uint_eq(heap.bytes, 0);
        heap_ration(&heap, grants);
        status = sg_world_create(&options, &world);
    }
    assert_ok(status);
    ck_assert_uint_gt(heap.refusals, 0);
    assert_sound(world);
    sg_world_release(world);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

START_TEST(the_entity_limit_leaves_out_the_root) {
    sg_world *refused = NULL;
    assert_status(SG_ERROR_ARGUMENT,
                  sg_world_create(&(sg_world_options){.max_entities = UINT32_MAX}, &refused));
    reopen_scene((sg_world_options){.max_entities = 3});
    sg_entity a = spawn(scene.root, "A", at(0, 0, 0)), b = spawn(a, "B", at(0, 0, 0)), made;
    assert_status(SG_ERROR_LIMIT, sg_clone(scene.world, a, &made));
    assert_ok(sg_clone(scene.world, b, &made));
    assert_status(SG_ERROR_LIMIT, sg_create(scene.world, a, "", 0, NULL, &made));
    assert_ok(sg_destroy(scene.world, b));
    assert_ok(sg_create(scene.world, a, "", 0, NULL, &made));
}
END_TEST

START_TEST(options_set_the_facing) {
    reopen_scene((sg_world_options){.face_negative_z = true});
    sg_entity entity = spawn(scene.root, "", at(0, 0, 0));
    ck_assert(sg_get_option(scene.world, entity, SG_OPTION_FACE_NEGATIVE_Z));
    ck_assert(sg_get_option(scene.world, entity, SG_OPTION_ENABLED));
    ck_assert(!sg_get_option(scene.world, entity, SG_OPTION_AFFINE));
    assert_status(SG_ERROR_ARGUMENT, sg_set_option(scene.world, entity, (sg_option)99, true));
    ck_assert(!sg_get_option(scene.world, entity, (sg_option)99));
}
END_TEST

START_TEST(every_status_has_its_own_text) {
    for (int a = SG_OK; a <= SG_ERROR_FILE; a++)
        for (int b = a + 1; b <= SG_ERROR_FILE + 1; b++)
            ck_assert_str_ne(sg_status_text(a), sg_status_text(b));
    ck_assert_ptr_nonnull(sg_status_text((sg_status)-1));
}
END_TEST

static void assert_every_call_refuses(sg_world *world, sg_entity entity, sg_status status) {
    sg_transform value = at(0, 0, 0);
    sg_matrix matrix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    sg_entity made, live = spawn(scene.root, "", value);
    sg_origin origin = {.entity = entity};
    sg_render_options centered = {.alpha = 1, .center_entity = entity};
    size_t length;
    assert_status(status, sg_create(world, entity, "", 0, NULL, &made));
    assert_status(status, sg_destroy(world, entity));
    assert_status(status, sg_clone(world, entity, &made));
    assert_status(status, sg_set_parent(world, entity, live, SG_KEEP_LOCAL));
    assert_status(status, sg_set_parent(world, live, entity, SG_KEEP_GLOBAL));
    assert_status(status, sg_set_option(world, entity, SG_OPTION_AFFINE, true));
    assert_status(status, sg_set_name(world, entity, "A", 1));
    assert_status(status, sg_find(world, entity, ".A", 2, &made));
    assert_status(status, sg_get_path(world, live, entity, NULL, 0, &length));
    assert_status(status, sg_get_path(world, entity, live, NULL, 0, &length));
    assert_status(status, sg_get_local(world, entity, &value));
    assert_status(status, sg_get_global(world, entity, &value));
    assert_status(status, sg_set_local(world, entity, &value, SG_ALL_PARTS));
    assert_status(status, sg_set_global(world, entity, &value, SG_ALL_PARTS));
    assert_status(status, sg_get_world_matrix(world, entity, &matrix));
    assert_status(status, sg_set_post_matrix(world, entity, &matrix));
    assert_status(status, sg_set_origin(world, entity, NULL, SG_KEEP_LOCAL));
    assert_status(status, sg_set_origin(world, live, &origin, SG_KEEP_LOCAL));
    assert_status(status, sg_update_local_to_world(world, &centered, NULL));
    assert_status(status, sg_set_local_to_world(world, entity, &matrix));
    assert_status(status, sg_reset_interpolation(world, entity));
    ck_assert(!sg_is_valid(world, entity));
    ck_assert(!sg_is_in_scene(world, entity));
    ck_assert(!sg_get_parent(world, entity));
    ck_assert(!sg_first_child(world, entity));
    ck_assert(!sg_next_sibling(world, entity));
    ck_assert(!sg_next_descendant(world, scene.root, entity));
    ck_assert(!sg_next_descendant(world, entity, live));
    ck_assert(!sg_get_option(world, entity, SG_OPTION_ENABLED));
    ck_assert_str_eq(sg_get_name(world, entity, &length), "");
    ck_assert_uint_eq(length, 0);
    ck_assert(!sg_get_post_matrix(world, entity, &matrix));
    ck_assert(!sg_get_origin(world, entity, &origin));
    ck_assert(!sg_get_local_to_world(world, entity));
}

START_TEST(a_dead_entity_is_refused_though_its_slot_lives_again) {
    sg_entity dead = spawn(scene.root, "", at(0, 0, 0));
    assert_ok(sg_update_local_to_world(scene.world, NULL, NULL));
    assert_ok(sg_destroy(scene.world, dead));
    assert_every_call_refuses(scene.world, dead, SG_ERROR_ENTITY);
    assert_every_call_refuses(scene.world, dead, SG_ERROR_ENTITY);
}
END_TEST

START_TEST(an_id_that_was_never_given_is_refused) {
    const sg_entity ids[] = {UINT64_MAX, UINT32_MAX, scene.root + 1000,
                             scene.root + ((sg_entity)1 << 32)};
    assert_every_call_refuses(scene.world, ids[_i], SG_ERROR_ENTITY);
}
END_TEST

START_TEST(no_guess_at_a_free_slot_is_valid) {
    sg_entity dead = spawn(scene.root, "", at(0, 0, 0));
    assert_ok(sg_destroy(scene.world, dead));
    for (sg_entity generation = 0; generation < 4; generation++) {
        for (sg_entity slot = 0; slot < 64; slot++) {
            sg_entity id = generation << 32 | slot;
            ck_assert_int_eq(sg_is_valid(scene.world, id), id == scene.root);
        }
    }
}
END_TEST

START_TEST(a_null_world_counts_as_closed) {
    size_t count = 1;
    assert_every_call_refuses(NULL, scene.root, SG_ERROR_CLOSED);
    assert_status(SG_ERROR_CLOSED, sg_update(NULL));
    assert_status(SG_ERROR_CLOSED, sg_end_tick(NULL));
    ck_assert_uint_eq(sg_root(NULL), SG_NO_ENTITY);
    ck_assert_uint_eq(sg_world_stats(NULL).entities, 0);
    ck_assert_ptr_null(sg_render_matrices(NULL, &count));
    ck_assert_uint_eq(count, 0);
    sg_world_retain(NULL);
    sg_world_release(NULL);
}
END_TEST

START_TEST(the_root_stays_as_it_is) {
    sg_world *world = scene.world;
    sg_entity other = spawn(SG_NO_ENTITY, "", at(1, 0, 0)), root = scene.root;
    sg_transform moved = at(1, 0, 0);
    sg_matrix matrix = {{2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    assert_status(SG_ERROR_ROOT, sg_destroy(world, root));
    assert_status(SG_ERROR_ROOT, sg_set_parent(world, root, other, SG_KEEP_LOCAL));
    assert_status(SG_ERROR_ROOT, sg_set_local(world, root, &moved, SG_TRANSLATION));
    assert_status(SG_ERROR_ROOT, sg_set_global(world, root, &moved, SG_TRANSLATION));
    assert_status(SG_ERROR_ROOT, sg_set_post_matrix(world, root, &matrix));
    assert_status(SG_ERROR_ROOT, sg_set_option(world, root, SG_OPTION_ENABLED, false));
    assert_status(SG_ERROR_ROOT,
                  sg_set_origin(world, root, &(sg_origin){.entity = other}, SG_KEEP_LOCAL));
}
END_TEST

SUITE(worlds) {
    use_scene(tests);
    tcase_add_test(tests, a_new_world_has_only_its_root);
    tcase_add_test(tests, the_library_knows_its_version);
    tcase_add_test(tests, the_last_release_frees_it);
    tcase_add_test(tests, creation_survives_each_failed_allocation);
    tcase_add_test(tests, the_entity_limit_leaves_out_the_root);
    tcase_add_test(tests, options_set_the_facing);
    tcase_add_test(tests, every_status_has_its_own_text);
    tcase_add_test(tests, a_dead_entity_is_refused_though_its_slot_lives_again);
    tcase_add_loop_test(tests, an_id_that_was_never_given_is_refused, 0, 4);
    tcase_add_test(tests, no_guess_at_a_free_slot_is_valid);
    tcase_add_test(tests, a_null_world_counts_as_closed);
    tcase_add_test(tests, the_root_stays_as_it_is);
}
