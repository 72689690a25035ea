#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/scene.h"

#define SAVED "spec/persist/migrate/version1.gltf"

static char message[256];

static sg_status load_text(const char *text, unsigned chosen) {
    char path[] = "/tmp/scenegraph-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    sg_status status = sg_load(scene.world, scene.root, path, chosen, message, sizeof message);
    unlink(path);
    return status;
}

static sg_entity find(const char *path) {
    sg_entity found = SG_NO_ENTITY;
    assert_ok(sg_find(scene.world, SG_NO_ENTITY, path, strlen(path), &found));
    return found;
}

START_TEST(adds_the_chosen_scene_and_reads_no_buffer) {
    assert_ok(load_text("{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{}, {\"nodes\": [0]}],"
                        " \"buffers\": [{\"uri\": \"absent.bin\", \"byteLength\": 8}],"
                        " \"animations\": [{\"channels\": [{}]}],"
                        " \"nodes\": [{\"name\": \"A\", \"scale\": [2, 2, 2], \"children\": [1]},"
                        "             {\"name\": \"B\", \"translation\": [1, 2, 3]}]}",
                        2));
    assert_vec3(global_of(find("A.B")).translation, 2, 4, 6);
    ck_assert_str_eq(message, "");
}
END_TEST

START_TEST(restores_origins_and_options_under_a_parent) {
    sg_entity dock = spawn(scene.root, "Dock", at(100, 0, 0));
    assert_ok(sg_load(scene.world, dock, SAVED, 0, NULL, 0));
    sg_origin origin;
    ck_assert(sg_get_origin(scene.world, find("Dock.Eye"), &origin));
    ck_assert(origin.entity == find("Dock.Ship") && origin.ignored_parts == SG_SCALE);
    assert_vec3(global_of(find("Dock.Eye")).translation, 110, 5.1, 0);
    ck_assert(!sg_get_option(scene.world, find("Dock.Pool"), SG_OPTION_ENABLED));
}
END_TEST

START_TEST(says_why_it_failed) {
    assert_status(
        SG_ERROR_FILE,
        load_text("{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"children\": [1]}]}", 0));
    ck_assert_ptr_nonnull(strstr(message, "nodes[0].children[0]"));
    assert_status(SG_ERROR_FILE, sg_load(scene.world, scene.root, "absent", 0, message, 7));
    ck_assert_str_eq(message, "cannot");
    assert_status(SG_ERROR_ENTITY, sg_load(scene.world, SG_NO_ENTITY, SAVED, 0, NULL, 0));
    assert_status(SG_ERROR_CLOSED, sg_load(NULL, scene.root, SAVED, 0, NULL, 0));
    reopen_scene((sg_world_options){.max_entities = 3});
    assert_status(SG_ERROR_LIMIT, sg_load(scene.world, scene.root, SAVED, 0, NULL, 0));
    ck_assert_uint_eq(sg_world_stats(scene.world).entities, 0);
}
END_TEST

START_TEST(leaves_nothing_when_memory_runs_out) {
    size_t grants = 0;
    for (;; grants++) {
        reopen_scene((sg_world_options){0});
        heap_ration(&scene.heap, grants);
        sg_status status = sg_load(scene.world, scene.root, SAVED, 0, NULL, 0);
        scene.heap.drought = 0;
        assert_sound(scene.world);
        if (status == SG_OK)
            break;
        assert_status(SG_ERROR_MEMORY, status);
        ck_assert_uint_eq(sg_world_stats(scene.world).entities, 0);
    }
    ck_assert_uint_gt(grants, 10);
    ck_assert_uint_eq(sg_world_stats(scene.world).entities, 6);
}
END_TEST

SUITE(loading) {
    use_scene(tests);
    tcase_add_test(tests, adds_the_chosen_scene_and_reads_no_buffer);
    tcase_add_test(tests, restores_origins_and_options_under_a_parent);
    tcase_add_test(tests, says_why_it_failed);
    tcase_add_test(tests, leaves_nothing_when_memory_runs_out);
}
