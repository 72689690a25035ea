/* A game saved from C, resumed in a new world, and played on. */
#include <stdlib.h>
#include <string.h>

#include "core/edit/validate.h"
#include "core/transform/compose.h"
#include "core/transform/pose.h"
#include "save/load/loading.h"
#include "suite.h"
#include "support/heap.h"

static test_heap heap;
static char message[512];

static sg_world *new_world(void) {
    sg_world *world = NULL;
    sg_world_options options = {.allocate = heap_allocate, .allocator_user = &heap};
    ck_assert(sg_world_create(&options, &world) == SG_OK);
    return world;
}

static uint32_t draw(uint64_t *seed, uint32_t count) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % count;
}

static sg_entity any_entity(const sg_world *world, uint64_t *seed) {
    return sg_id_of(world, 1 + draw(seed, world->slot_count - 1));
}

/* Some of these calls fail, the same ones in equal worlds. */
static void edit(sg_world *world, uint64_t seed, int steps) {
    while (steps-- > 0) {
        sg_entity a = any_entity(world, &seed), b = any_entity(world, &seed), made = SG_NO_ENTITY;
        double x = draw(&seed, 2000) / 7.0 - 100;
        sg_transform local = {{x, -0.0, 1e-300}, {x, 1, 2, 3}, {1, 2, x}};
        sg_matrix post = sg_matrix_from_transform(&SG_TRANSFORM_IDENTITY);
        sg_light light = sg_default_light(SG_LIGHT_CAPSULE);
        post.y.x = light.intensity = x;
        sg_begin_tick(world, fabs(x));
        switch (draw(&seed, 12)) {
        case 0:
            sg_destroy(world, a);
            break;
        case 1:
            sg_set_parent(world, a, x < -60 ? SG_NO_ENTITY : b, SG_KEEP_GLOBAL);
            break;
        case 2:
            sg_set_origin(world, a, &(sg_origin){b, x < 0 ? SG_SCALE : 0, NULL, NULL},
                          SG_KEEP_LOCAL);
            break;
        case 3:
            if (a != sg_root(world))
                sg_set_option(world, a, (sg_option)draw(&seed, 3), x < 0);
            break;
        case 4:
            sg_set_local_column(world, a, (int)draw(&seed, 10), x);
            break;
        case 5:
            (x < 0 ? sg_set_local_to_world : sg_set_post_matrix)(world, a, &post);
            break;
        case 6:
            sg_set_light(world, a, x < 0 ? NULL : &light);
            break;
        default:
            sg_create(world, a, "\xff long name", draw(&seed, 11), x < -80 ? NULL : &local, &made);
        }
    }
}

static bool keep_file(void *user, const char *path, sg_bytes bytes) {
    (void)path;
    void *copy = malloc(bytes.size);
    ck_assert(copy);
    *(sg_bytes *)user = (sg_bytes){memcpy(copy, bytes.data, bytes.size), bytes.size};
    return true;
}

static bool give_file(void *user, const char *path, sg_bytes *bytes) {
    (void)path;
    *bytes = *(const sg_bytes *)user;
    return true;
}

static sg_status try_to_save(const sg_world *world, sg_bytes *file) {
    sg_save_options options = {keep_file, file, .resume = true};
    return sg_save(world, sg_root(world), "game.glb", &options, message, sizeof message);
}

static sg_bytes save(const sg_world *world) {
    sg_bytes file;
    ck_assert_msg(try_to_save(world, &file) == SG_OK, "%s", message);
    return file;
}

static sg_status resume(sg_world *world, sg_bytes file) {
    sg_load_options options = {.read = give_file, &file, .resume = true};
    sg_status status =
        sg_load_model(world, sg_root(world), "game.glb", &options, NULL, message, sizeof message);
    ck_assert_pstr_eq(sg_validate(world), NULL);
    ck_assert(status == SG_OK || (sg_is_new_world(world) && sg_world_stats(world).entities == 0));
    return status;
}

static void assert_same(sg_world *a, sg_world *b) {
    sg_bytes first = save(a), second = save(b);
    ck_assert(first.size == second.size && !memcmp(first.data, second.data, first.size));
    free((void *)first.data);
    free((void *)second.data);
    for (sg_slot slot = SG_ROOT_SLOT; slot < a->slot_count; slot++) {
        sg_transform here = SG_TRANSFORM_IDENTITY, there = SG_TRANSFORM_IDENTITY;
        ck_assert(sg_get_global(a, sg_id_of(a, slot), &here) ==
                      sg_get_global(b, sg_id_of(a, slot), &there) &&
                  sg_same_bits(&here, &there));
    }
}

START_TEST(goes_on_as_the_original_does) {
    sg_world *original = new_world(), *resumed = new_world();
    edit(original, (uint64_t)_i, 600);
    sg_bytes saved = save(original);
    ck_assert_msg(resume(resumed, saved) == SG_OK, "%s", message);
    free((void *)saved.data);
    ck_assert_uint_gt(resumed->pools[SG_POOL_LIGHT].count, 0);
    assert_same(original, resumed);
    edit(original, 100, 300);
    edit(resumed, 100, 300);
    assert_same(original, resumed);
    sg_world_release(original);
    sg_world_release(resumed);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

START_TEST(loses_nothing_when_memory_runs_out) {
    sg_world *original = new_world(), *resumed = new_world();
    edit(original, 1, 150);
    sg_bytes saved;
    for (int resuming = 0; resuming < 2; resuming++) {
        size_t grants = 0;
        for (sg_status status = SG_ERROR_MEMORY; status != SG_OK; grants++) {
            heap_ration(&heap, grants);
            status = resuming ? resume(resumed, saved) : try_to_save(original, &saved);
            heap.drought = 0;
            ck_assert_msg(status == SG_OK || status == SG_ERROR_MEMORY, "%s", message);
        }
        ck_assert_uint_gt(grants, 5);
    }
    assert_same(original, resumed);
    free((void *)saved.data);
    sg_world_release(original);
    sg_world_release(resumed);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

START_TEST(gives_a_sound_world_whatever_byte_is_damaged) {
    sg_world *original = new_world();
    edit(original, 2, 60);
    sg_bytes saved = save(original);
    unsigned char *bytes = (unsigned char *)saved.data;
    size_t refusals = 0;
    for (size_t i = 0; i < saved.size; i++) {
        sg_world *resumed = new_world();
        bytes[i] ^= 1U << _i;
        refusals += resume(resumed, saved) != SG_OK;
        bytes[i] ^= 1U << _i;
        edit(resumed, 3, 10);
        ck_assert_pstr_eq(sg_validate(resumed), NULL);
        sg_world_release(resumed);
    }
    ck_assert_uint_gt(refusals, saved.size / 10);
    free(bytes);
    sg_world_release(original);
    ck_assert_uint_eq(heap.bytes, 0);
}
END_TEST

SUITE(resume) {
    tcase_add_loop_test(tests, goes_on_as_the_original_does, 0, 8);
    tcase_add_test(tests, loses_nothing_when_memory_runs_out);
    tcase_add_loop_test(tests, gives_a_sound_world_whatever_byte_is_damaged, 0, 2);
}
