/* Keyframed movements that pass between a host and its scripts. */
#include <string.h>

#include "support/host.h"
#include "support/scene.h"

static test_heap lua_heap;
static lua_State *L;

static void open_lua(void) {
    L = open_host(&lua_heap);
    run_code(L, "sg = require 'scenegraph'");
}

/* The scene's own check of memory is for a world that holds no file. */
static void close_lua(void) {
    close_host(L, &lua_heap);
    for (sg_entity top; (top = sg_first_child(scene.world, scene.root)) != SG_NO_ENTITY;)
        assert_ok(sg_destroy(scene.world, top));
}

static bool give_file(void *file, const char *path, sg_bytes *bytes) {
    (void)path;
    *bytes = *(const sg_bytes *)file;
    return true;
}

static sg_entity find_named(const char *name) {
    sg_entity entity = scene.root;
    while (entity && strcmp(sg_get_name(scene.world, entity, NULL), name) != 0)
        entity = sg_next_descendant(scene.world, scene.root, entity);
    ck_assert_msg(entity, "there is no %s", name);
    return entity;
}

START_TEST(a_level_that_a_script_saved_moves_without_lua) {
    run_code(L,
             "local world, file = sg.world(), nil "
             "local lift = sg.keyframed_movement_component:Extend('lift', { Mode = 'pingpong',"
             "  Keyframes = { { Transform = { Translation = { 8, 0, 0 } }, Duration = 1 } } }){} "
             "world:Spawn{ Name = 'Lift', Scale = 3, Components = { lift } } "
             "lift:Play() world:Tick(0.25) "
             "assert(world:Save('level.glb', { Write = function(_, bytes) file = bytes end })) "
             "return file");
    sg_bytes file = {0};
    file.data = lua_tolstring(L, -1, &file.size);
    const sg_load_options options = {.read = give_file, .read_user = &file};
    assert_ok(sg_load_model(scene.world, scene.root, "level.glb", &options, NULL, NULL, 0));
    assert_ok(sg_tick(scene.world, 1));
    assert_vec3(local_of(find_named("Lift")).translation, 6, 0, 0);
    assert_vec3(local_of(find_named("Lift")).scale, 3, 3, 3);
}
END_TEST

START_TEST(a_level_of_an_older_format_moves_without_lua) {
    static const char *const levels[] = {"spec/persist/migrate/version1_level.gltf",
                                         "spec/persist/migrate/version2_level.gltf"};
    assert_ok(sg_load(scene.world, scene.root, levels[_i], 0, NULL, 0));
    sg_entity looping = find_named("Mover loop"), paused = find_named("Mover paused");
    sg_transform before = local_of(looping);
    ck_assert(sg_is_playing_keyframes(scene.world, looping));
    ck_assert(!sg_is_playing_keyframes(scene.world, paused));
    ck_assert(sg_get_keyframes(scene.world, find_named("Mover unplayed"), NULL, 0, NULL) > 0);
    assert_ok(sg_tick(scene.world, 0.125));
    ck_assert(local_of(looping).translation.x != before.translation.x);
}
END_TEST

START_TEST(a_script_sees_the_hosts_keyframes_as_a_component) {
    sg_entity lift = spawn(scene.root, "Lift", at(0, 0, 0));
    const sg_keyframe key = {SG_TRANSLATION, at(8, 0, 0), 2, "ease_in_quad"};
    assert_ok(sg_set_keyframes(scene.world, lift, &key, 1, SG_KEYFRAMES_LOOP));
    sg_lua_push_world(L, scene.world);
    lua_setglobal(L, "world");
    run_code(L, "local movement = world:Find('Lift'):GetComponent(sg.keyframed_movement_component) "
                "local key = movement.Keyframes[1] "
                "assert(movement.Mode == 'loop' and key.Easing == 'ease_in_quad') "
                "assert(key.Duration == 2 and key.Transform.Translation.X == 8) "
                "movement:Play() world:Tick(1)");
    assert_vec3(local_of(lift).translation, 2, 0, 0);
}
END_TEST

SUITE(movement_with_scripts) {
    use_scene(tests);
    tcase_add_checked_fixture(tests, open_lua, close_lua);
    tcase_add_test(tests, a_level_that_a_script_saved_moves_without_lua);
    tcase_add_loop_test(tests, a_level_of_an_older_format_moves_without_lua, 0, 2);
    tcase_add_test(tests, a_script_sees_the_hosts_keyframes_as_a_component);
}
