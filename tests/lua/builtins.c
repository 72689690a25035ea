/* Built-in components as a host and a file see them. */
#include "lua/runtime/builtins.h"

#include "core/parts/light.h"
#include "lua/runtime/lifecycle.h"
#include "pools/types.h"
#include "support/shared_scene.h"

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

/* (component, blank) -> blank, values: does what saving and loading do, with a clone of the entity
 * in place of the file's records. */
static int reload(lua_State *state) {
    enum { SAVED = 1, BLANK, VALUES, ENTITY };
    sgl_field_marks marks = sgl_push_unrecorded_values(state, SAVED);
    sg_entity copy = SG_NO_ENTITY;
    assert_ok(sg_clone(scene.world, sgl_push_entity_field(state, SAVED)->id, &copy));
    sgl_push_entity(state, ENTITY, copy);
    lua_replace(state, ENTITY);
    sgl_call call = sgl_begin_call(state, ENTITY);
    sgl_batch batch = sgl_open_batch(call.world);
    sgl_attach(&call, ENTITY, BLANK);
    sgl_close_batch(call.world, batch);
    sgl_take_record_values(state, BLANK, marks);
    if (!lua_isnil(state, VALUES))
        sgl_set_builtin_fields(state, BLANK, VALUES);
    lua_settop(state, VALUES);
    return 2;
}

static void offer_reload(void) {
    lua_register(L, "reload", reload);
    run_code(L, "function placed(component) world:Spawn{ Components = { component } } return "
                "component end");
}

START_TEST(a_loaded_component_has_its_own_values_and_its_new_classs_defaults) {
    offer_reload();
    run_code(
        L,
        "local old, new = sg.collider_component:Extend 'old', sg.collider_component:Extend('new',"
        "    { Radius = 7, Height = 8, Shape = 'sphere' })"
        "local loaded, values = reload(placed(old{ Height = 2, Size = 3 }), new{})"
        "assert(values == nil and loaded.Radius == 7 and loaded.Shape == 'sphere')"
        "assert(tostring(loaded.Height) == '2' and loaded.Size == sg.vector3(3, 3, 3))"
        "new.Radius, new.Height = 9, 9 assert(loaded.Radius == 9 and loaded.Height == 2)"
        "assert(reload(placed(new{}), sg.collider_component{}).Radius == 9)"
        "loaded = reload(placed(old{ Radius = 4.0 }), old{})"
        "assert(tostring(loaded.Radius) == tostring(4.0))"
        "assert(not pcall(reload, placed(sg.camera_component{ ZFar = 5 }),"
        "    sg.camera_component:Extend('far', { ZNear = 10 }){}))");
}
END_TEST

START_TEST(what_the_host_wrote_is_loaded_even_if_it_is_the_built_in_default) {
    offer_reload();
    sg_entity lamp =
        entity_from("bright = sg.light_component:Extend('bright', { Intensity = 5, Range = 3 })"
                    "lamp = placed(bright{}) return lamp.Entity");
    sg_light light = sg_default_light(SG_LIGHT_PLAIN);
    assert_ok(sg_set_light(scene.world, lamp, &light));
    run_code(L, "local loaded = reload(lamp, bright{}) assert(loaded.Intensity == 1 and "
                "loaded.Range == nil)");
}
END_TEST

START_TEST(only_what_no_record_can_hold_is_saved_from_lua) {
    offer_reload();
    run_code(
        L,
        "local function through(class, fields) return reload(placed(class(fields)), class{}) end "
        "local hero, handle = sg.component:Extend 'hero', {}"
        "local loaded, values = through(sg.collider_component, { Trigger = { Tag = 'a' } })"
        "assert(values == nil and loaded.Trigger.Tag == 'a')"
        "loaded, values = through(sg.collider_component, { Trigger = { Component = hero } })"
        "assert(values.Trigger.Component == hero and loaded.Trigger.Component == hero)"
        "loaded = through(sg.light_component, { Color = { 1, 1.0, 0 } })"
        "assert(loaded.Color[1] .. loaded.Color[2] == 1 .. 1.0)"
        "loaded = through(sg.particle_system_component, { Effect = handle, Rate = 3 })"
        "assert(loaded.Effect == handle and loaded.Rate == 3 and loaded.Lifetime == 1)"
        "local holder = world:Spawn{} local model = world:Load('docs/arm.gltf', { Parent = holder "
        "})"
        "local mesh = model.Nodes[1]:GetComponent(sg.mesh_component)"
        "loaded, values = reload(mesh, sg.mesh_component{})"
        "assert(values == nil and loaded.Mesh == mesh.Mesh and loaded:GetGeometry())"
        "local from_file = loaded "
        "mesh.Mesh = handle loaded = reload(mesh, sg.mesh_component{})"
        "assert(loaded.Mesh == handle and loaded:GetGeometry())"
        "loaded.Entity:Destroy() from_file.Entity:Destroy() holder:Destroy()");
}
END_TEST

SUITE(builtins) {
    use_scene(tests);
    tcase_add_checked_fixture(tests, share_scene, close_lua);
    tcase_add_test(tests, every_default_record_is_valid);
    tcase_add_test(tests, a_record_is_checked_against_its_description);
    tcase_add_test(tests, a_name_means_the_scripts_class_before_a_new_built_in_one);
    tcase_add_test(tests, a_script_sees_the_filter_that_the_host_set);
    tcase_add_test(tests, a_loaded_component_has_its_own_values_and_its_new_classs_defaults);
    tcase_add_test(tests, what_the_host_wrote_is_loaded_even_if_it_is_the_built_in_default);
    tcase_add_test(tests, only_what_no_record_can_hold_is_saved_from_lua);
}
