/* Built-in components as a host and a file see them. */
#include "lua/runtime/builtins.h"

#include "core/parts/light.h"
#include "pools/types.h"
#include "support/host.h"
#include "support/scene.h"

static test_heap lua_heap;
static lua_State *L;

static void share_scene(void) {
    L = open_host(&lua_heap);
    run_code(L, "sg = require 'scenegraph'");
    sg_lua_push_world(L, scene.world);
    lua_setglobal(L, "world");
}

static void close_lua(void) {
    close_host(L, &lua_heap);
}

static sg_entity entity_from(const char *code) {
    run_code(L, code);
    return sg_lua_to_entity(L, -1);
}

static bool has_class(sg_entity entity, const char *name) {
    return sg_has_class(scene.world, entity, name, strlen(name));
}

START_TEST(every_default_record_is_valid) {
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++) {
        if (!(*type)->classes)
            continue;
        sgl_record_copy record;
        sg_default_record(*type, record.bytes);
        ck_assert_msg(sg_fields_are_valid(&(*type)->record, record.bytes), "%s", (*type)->name);
    }
}
END_TEST

START_TEST(a_record_is_checked_against_its_description) {
    sg_light bad[5];
    for (size_t i = 0; i < 5; i++)
        bad[i] = sg_default_light(SG_LIGHT_SPOT);
    bad[0].type = (sg_light_type)(SG_LIGHT_CAPSULE + 1);
    bad[1].color[2] = NAN;
    bad[2].range = -1;
    bad[3].width = 0;
    bad[4].inner_cone_angle = 1;
    for (size_t i = 0; i < 5; i++)
        ck_assert(!sg_is_sound_record(scene.world, &sg_light_pool, SG_ROOT_SLOT, &bad[i]));
    sg_light good = sg_default_light(SG_LIGHT_SPOT);
    ck_assert(sg_is_sound_record(scene.world, &sg_light_pool, SG_ROOT_SLOT, &good));
}
END_TEST

START_TEST(a_name_means_the_scripts_class_before_a_new_built_in_one) {
    sg_entity built_in =
        entity_from("return world:Spawn{ Components = { sg.character_component{} } }");
    ck_assert(has_class(built_in, "character_component"));
    sg_entity own = entity_from("return world:Spawn{ Components = {"
                                "    sg.component:Extend('character_component'){},"
                                "    sg.component:Extend('navigation_component'){},"
                                "    sg.component:Extend('collider_component'){} } }");
    sg_entity later =
        entity_from("return world:Spawn{ Components = { sg.navigation_component{} } }");
    ck_assert(has_class(own, "character_component") && has_class(own, "navigation_component"));
    ck_assert(!has_class(built_in, "character_component") &&
              !has_class(later, "navigation_component"));
    ck_assert(has_class(own, "collider_component") && has_class(built_in, "collider_component"));
}
END_TEST

START_TEST(a_script_sees_the_filter_that_the_host_set) {
    sg_entity gate = entity_from("hero = sg.component:Extend('hero')"
                                 "gate = sg.collider_component{ Trigger = { Component = hero } }"
                                 "return world:Spawn{ Components = { gate } }");
    sg_collider collider;
    ck_assert(sg_get_collider(scene.world, gate, &collider));
    collider.senses = (sg_filter){"red", 3, "hero", 4, gate, true};
    assert_ok(sg_set_collider(scene.world, gate, &collider));
    run_code(L, "local seen = gate.Trigger assert(seen == gate.Trigger and seen.Component == hero)"
                "assert(seen.Tag == 'red' and seen.Ignore == gate.Entity and seen.Triggers)");
    collider.senses = (sg_filter){0};
    assert_ok(sg_set_collider(scene.world, gate, &collider));
    run_code(L,
             "assert(gate.Trigger == true) gate:RemoveFromEntity() assert(gate.Trigger == true)");
}
END_TEST

SUITE(builtins) {
    use_scene(tests);
    tcase_add_checked_fixture(tests, share_scene, close_lua);
    tcase_add_test(tests, every_default_record_is_valid);
    tcase_add_test(tests, a_record_is_checked_against_its_description);
    tcase_add_test(tests, a_name_means_the_scripts_class_before_a_new_built_in_one);
    tcase_add_test(tests, a_script_sees_the_filter_that_the_host_set);
}
