/* Levels and prefabs, saved and loaded from C. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/host.h"
#include "support/scene.h"

static char message[512], folder[32], path[64];

static void make_folder(void) {
    (void)snprintf(folder, sizeof folder, "/tmp/scenegraph-XXXXXX");
    ck_assert(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/level.glb", folder);
}

static void remove_folder(void) {
    unlink(path);
    ck_assert(rmdir(folder) == 0);
}

static sg_entity find(const char *name) {
    sg_entity found = SG_NO_ENTITY;
    assert_ok(sg_find(scene.world, SG_NO_ENTITY, name, strlen(name), &found));
    return found;
}

static sg_status save(sg_entity top, sg_save_options options) {
    return sg_save(scene.world, top, path, &options, message, sizeof message);
}

static sg_status load_model(const char *from, sg_load_options options, sg_entity *model) {
    return sg_load_model(scene.world, scene.root, from, &options, model, message, sizeof message);
}

static void assert_arm_is_whole(void) {
    const sg_geometry *geometry = NULL;
    sg_collider collider;
    assert_ok(sg_get_geometry(scene.world, find("Arm"), &geometry, message, sizeof message));
    ck_assert(geometry && sg_has_tag(scene.world, find("Arm"), "limb", 4));
    ck_assert(sg_get_collider(scene.world, find("Arm"), &collider));
    ck_assert(collider.shape == SG_SHAPE_MESH);
}

START_TEST(a_level_comes_back_with_its_models) {
    sg_entity model;
    assert_ok(load_model("docs/arm.gltf", (sg_load_options){.colliders = true}, &model));
    assert_ok(sg_add_tag(scene.world, find("Arm"), "limb", 4));
    assert_ok(save(scene.root, (sg_save_options){0}));
    reopen_scene((sg_world_options){0});
    assert_ok(load_model(path, (sg_load_options){0}, &model));
    ck_assert_str_eq(message, "");
    assert_arm_is_whole();
    sg_transform rest = local_of(find("Shoulder.Elbow"));
    assert_ok(sg_play(scene.world, model, 0, NULL));
    assert_ok(sg_tick(scene.world, 0.5));
    ck_assert(local_of(find("Shoulder.Elbow")).rotation.w != rest.rotation.w);
}
END_TEST

START_TEST(a_scripts_level_gives_all_that_needs_no_lua) {
    test_heap heap = {0};
    lua_State *L = open_host(&heap);
    lua_pushstring(L, path);
    lua_setglobal(L, "path");
    run_code(L, "local world = require('scenegraph').world() "
                "assert(world:Load('docs/arm.gltf', { Colliders = true })) "
                "world:Find('Arm'):AddTag('limb') world:Find('Fence').Data.Height = 2 "
                "assert(world:Save(path))");
    close_host(L, &heap);
    if (_i == 0) {
        assert_ok(sg_load(scene.world, scene.root, path, 0, message, sizeof message));
        ck_assert_msg(strstr(message, "needs Lua") && strstr(message, "Fence"), "%s", message);
    } else {
        sg_asset *asset = NULL;
        sg_entity model;
        assert_ok(sg_asset_read(path, NULL, &asset, message, sizeof message));
        assert_ok(sg_instantiate(scene.world, asset, scene.root, NULL, &model));
        sg_asset_release(asset);
    }
    assert_arm_is_whole();
}
END_TEST

START_TEST(a_prefab_loses_a_reference_only_if_it_is_partial) {
    sg_entity guard = spawn(scene.root, "Guard", at(1, 2, 3));
    sg_collider zone = sg_default_collider(SG_SHAPE_SPHERE);
    zone.trigger = true;
    zone.senses.ignore = spawn(scene.root, "Friend", at(0, 0, 0));
    assert_ok(sg_set_collider(scene.world, guard, &zone));
    assert_status(SG_ERROR_FILE, save(guard, (sg_save_options){0}));
    ck_assert_msg(strstr(message, "Friend") && access(path, F_OK) != 0, "%s", message);
    assert_ok(save(guard, (sg_save_options){.partial = true}));
    ck_assert(strstr(message, "Friend"));

    sg_entity holder;
    const sg_transform raised = at(0, 10, 0);
    assert_ok(load_model(path, (sg_load_options){.holder = &raised}, &holder));
    assert_vec3(global_of(sg_first_child(scene.world, holder)).translation, 1, 12, 3);
}
END_TEST

START_TEST(refuses_what_makes_no_sense) {
    sg_entity part = spawn(scene.root, "Part", at(0, 0, 0)), model = part;
    assert_status(SG_ERROR_ARGUMENT, save(part, (sg_save_options){.resume = true}));
    assert_status(SG_ERROR_ENTITY, save(part + 1, (sg_save_options){0}));
    assert_ok(save(scene.root, (sg_save_options){.resume = true}));
    assert_status(SG_ERROR_ARGUMENT,
                  load_model(path, (sg_load_options){.resume = true, .colliders = true}, &model));
    assert_status(SG_ERROR_FILE, load_model(path, (sg_load_options){.resume = true}, &model));
    ck_assert(model == SG_NO_ENTITY && strstr(message, "new world"));

    FILE *notes = fopen(path, "w");
    ck_assert(notes && fputs("notes", notes) >= 0 && fclose(notes) == 0);
    assert_status(SG_ERROR_FILE, save(part, (sg_save_options){0}));
    assert_ok(save(part, (sg_save_options){.overwrite = true}));
}
END_TEST

START_TEST(a_load_that_runs_out_of_memory_leaves_nothing) {
    assert_ok(load_model("docs/arm.gltf", (sg_load_options){.colliders = true}, NULL));
    assert_ok(sg_add_tag(scene.world, find("Arm"), "limb", 4));
    assert_ok(save(scene.root, (sg_save_options){0}));
    reopen_scene((sg_world_options){0});
    size_t grants = 0;
    for (sg_status status = SG_ERROR_MEMORY; status != SG_OK; grants++) {
        require(sg_world_stats(scene.world).entities == 0, "%zu grants left entities", grants);
        heap_ration(&scene.heap, grants);
        status = load_model(path, (sg_load_options){0}, NULL);
        scene.heap.drought = 0;
        require(status == SG_OK || status == SG_ERROR_MEMORY, "%s", message);
    }
    ck_assert_uint_gt(grants, 10);
    assert_arm_is_whole();
}
END_TEST

SUITE(levels) {
    use_scene(tests);
    tcase_add_checked_fixture(tests, make_folder, remove_folder);
    tcase_add_test(tests, a_level_comes_back_with_its_models);
    tcase_add_loop_test(tests, a_scripts_level_gives_all_that_needs_no_lua, 0, 2);
    tcase_add_test(tests, a_prefab_loses_a_reference_only_if_it_is_partial);
    tcase_add_test(tests, refuses_what_makes_no_sense);
    tcase_add_test(tests, a_load_that_runs_out_of_memory_leaves_nothing);
}
