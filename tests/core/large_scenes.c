/* Sizes at which recursion overflows the stack, and quadratic work does not end. */
#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/edit/hierarchy.h"
#include "support/random.h"
#include "support/scene.h"

enum { MILLION = 1000000, LONG_CHAIN = 200000, SMALL_STACK = 256 * 1024 };

static void assert_ends_at(sg_entity top, sg_entity leaf, double depth) {
    assert_vec3(global_of(leaf).translation, depth, 0, 0);
    set_local(top, at(2, 0, 0));
    assert_ok(sg_update(scene.world));
    assert_vec3(global_of(leaf).translation, depth + 1, 0, 0);
    assert_sound(scene.world);
}

static void assert_path_finds(sg_entity entity) {
    size_t length;
    sg_entity found;
    assert_ok(sg_get_path(scene.world, SG_NO_ENTITY, entity, NULL, 0, &length));
    char *path = malloc(length + 1);
    assert_ok(sg_get_path(scene.world, SG_NO_ENTITY, entity, path, length + 1, &length));
    assert_ok(sg_find(scene.world, SG_NO_ENTITY, path, length, &found));
    free(path);
    ck_assert_uint_eq(found, entity);
}

static void *chain_built_downwards(void *unused) {
    sg_entity top = spawn(scene.root, "n", at(1, 0, 0)), leaf = top, copy;
    for (int i = 1; i < MILLION; i++)
        leaf = spawn(leaf, "n", at(1, 0, 0));
    assert_ends_at(top, leaf, MILLION);
    assert_path_finds(leaf);
    assert_status(SG_ERROR_CYCLE, sg_set_parent(scene.world, top, leaf, SG_KEEP_LOCAL));
    assert_ok(sg_update_local_to_world(scene.world, NULL, NULL));
    assert_ok(sg_clone(scene.world, top, &copy));
    assert_ok(sg_destroy(scene.world, top));
    ck_assert_uint_eq(sg_world_stats(scene.world).detached, MILLION);
    return unused;
}

static void *chain_built_upwards(void *unused) {
    sg_entity leaf = spawn(scene.root, "n", at(1, 0, 0)), top = leaf;
    for (int i = 1; i < LONG_CHAIN; i++) {
        sg_entity above = spawn(scene.root, "n", at(1, 0, 0));
        assert_ok(sg_set_parent(scene.world, top, above, SG_KEEP_LOCAL));
        top = above;
    }
    assert_ends_at(top, leaf, LONG_CHAIN);
    assert_ok(sg_set_option(scene.world, top, SG_OPTION_AFFINE, true));
    set_local(top, at(1, 0, 0));
    assert_ends_at(top, leaf, LONG_CHAIN);
    return unused;
}

static void *chain_of_origins(void *unused) {
    sg_entity top = spawn(scene.root, "n", at(1, 0, 0)), leaf = top;
    for (int i = 1; i < LONG_CHAIN / 2; i++) {
        sg_entity above = spawn(scene.root, "n", at(1, 0, 0));
        sg_entity below = spawn(scene.root, "n", at(1, 0, 0));
        follow(top, above);
        follow(below, leaf);
        top = above;
        leaf = below;
    }
    assert_ends_at(top, leaf, LONG_CHAIN - 1);
    assert_ok(sg_destroy(scene.world, top));
    assert_vec3(global_of(leaf).translation, LONG_CHAIN, 0, 0);
    return unused;
}

static void *chain_read_while_it_grows(void *unused) {
    sg_entity leaf = scene.root;
    for (int i = 1; i <= LONG_CHAIN; i++) {
        leaf = spawn(leaf, "", at(1, 0, 0));
        assert_vec3(global_of(leaf).translation, i, 0, 0);
    }
    for (int i = LONG_CHAIN; i > 0; i--) {
        sg_entity parent = sg_get_parent(scene.world, leaf);
        assert_ok(sg_destroy(scene.world, leaf));
        leaf = parent;
    }
    ck_assert_uint_eq(leaf, scene.root);
    return unused;
}

static void *chain_disabled_upwards_and_enabled_downwards(void *unused) {
    reopen_scene((sg_world_options){.interpolate = true});
    sg_entity leaf = scene.root;
    for (int i = 0; i < LONG_CHAIN; i++)
        leaf = spawn(leaf, "", at(1, 0, 0));
    for (sg_entity link = leaf; link != scene.root; link = sg_get_parent(scene.world, link))
        assert_ok(sg_set_option(scene.world, link, SG_OPTION_ENABLED, false));
    ck_assert(!sg_is_active(scene.world, leaf));
    for (sg_entity link = scene.root; link != leaf;) {
        link = sg_first_child(scene.world, link);
        assert_ok(sg_set_option(scene.world, link, SG_OPTION_ENABLED, true));
    }
    ck_assert(sg_is_active(scene.world, leaf));
    return unused;
}

/* Each link has a child, with a child of its own, that follows one origin. */
static void *chain_that_loses_an_origin_without_memory(void *unused) {
    sg_entity origin = spawn(scene.root, "", at(0, 5, 0)), link = scene.root, tip = SG_NO_ENTITY;
    for (int i = 0; i < LONG_CHAIN / 2; i++) {
        link = spawn(link, "", at(1, 0, 0));
        sg_entity follower = spawn(link, "", at(0, 1, 0));
        follow(follower, origin);
        tip = spawn(follower, "", at(0, 1, 0));
    }
    heap_ration(&scene.heap, 0);
    assert_ok(sg_destroy(scene.world, origin));
    scene.heap.drought = 0;
    assert_vec3(global_of(tip).translation, 0, 7, 0);
    return unused;
}

START_TEST(depth_needs_no_stack) {
    void *(*const chains[])(void *) = {chain_built_downwards,
                                       chain_built_upwards,
                                       chain_of_origins,
                                       chain_read_while_it_grows,
                                       chain_disabled_upwards_and_enabled_downwards,
                                       chain_that_loses_an_origin_without_memory};
    pthread_attr_t attributes;
    pthread_t thread;
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, SMALL_STACK), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, chains[_i], NULL), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
}
END_TEST

static void churn(generator *random, sg_entity *entities, uint32_t count, long ticks) {
    for (long tick = 0; tick < ticks; tick++) {
        uint32_t i = random_below(random, count);
        char name[32];
        (void)snprintf(name, sizeof name, "%ld", tick);
        if (sg_is_valid(scene.world, entities[i]))
            assert_ok(sg_destroy(scene.world, entities[i]));
        sg_entity other = entities[random_below(random, count)];
        bool lives = sg_is_valid(scene.world, other);
        entities[i] = spawn(lives && tick % 2 ? other : scene.root, name, at(1, 0, 0));
        if (lives && tick % 5 == 0)
            follow(entities[i], other);
        assert_ok(sg_end_tick(scene.world));
        assert_ok(sg_update_local_to_world(scene.world, NULL, NULL));
    }
}

START_TEST(churn_holds_memory_flat) {
    reopen_scene((sg_world_options){.interpolate = true});
    sg_entity entities[100] = {0};
    generator random = seeded(1);
    churn(&random, entities, 100, 5000);
    size_t settled = scene.heap.bytes;
    churn(&random, entities, 100, 100000);
    ck_assert_uint_le(scene.heap.bytes, 2 * settled);
}
END_TEST

START_TEST(a_steady_frame_allocates_nothing) {
    reopen_scene((sg_world_options){.interpolate = true});
    sg_entity entities[1000];
    for (int i = 0; i < 1000; i++)
        entities[i] = spawn(i < 10 ? scene.root : entities[(i - 10) / 3], "", at(1, 0, 0));
    for (int frame = 0; frame < 60; frame++) {
        if (frame == 10)
            heap_ration(&scene.heap, 0);
        for (int i = 0; i < 1000; i++)
            set_local(entities[i], at(frame, 0, 0));
        assert_ok(sg_end_tick(scene.world));
        assert_ok(sg_update_local_to_world(scene.world, &(sg_render_options){.alpha = 0.5}, NULL));
    }
    ck_assert_uint_eq(scene.heap.refusals, 0);
    scene.heap.drought = 0;
}
END_TEST

SUITE(large_scenes) {
    use_scene(tests);
    tcase_add_loop_test(tests, depth_needs_no_stack, 0, 6);
    tcase_add_test(tests, churn_holds_memory_flat);
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
}
