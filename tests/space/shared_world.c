/* A host's colliders and edits, as a script's triggers hear of them. */
#include "space/colliders.h"
#include "support/host.h"

static test_heap lua_heap;
static lua_State *L;
static sg_entity gate, guest;

static void tick_and_hear(const char *expected) {
    run_code(L, "world:Tick() local text = heard; heard = '' return text");
    ck_assert_str_eq(lua_tostring(L, -1), expected);
}

static void open_overlap(void) {
    L = open_host(&lua_heap);
    sg_lua_push_world(L, scene.world);
    lua_setglobal(L, "world");
    run_code(
        L,
        "sg, heard = require 'scenegraph', ''\n"
        "local ear = sg.component:Extend 'ear'\n"
        "function ear:OnOverlapBegin(other) heard, guest = heard .. '+', other end\n"
        "function ear:OnOverlapEnd(other) heard = heard .. (other:IsValid() and '-' or 'x') end\n"
        "return world:Spawn{ Components = { ear{}, sg.collider_component{ Trigger = true } } }");
    gate = sg_lua_to_entity(L, -1);
    guest = spawn_shape(scene.root, SG_SHAPE_CAPSULE, at(0, 1, 0));
    tick_and_hear("+");
}

static void close_lua(void) {
    close_host(L, &lua_heap);
}

START_TEST(what_the_host_does_ends_an_overlap_in_the_next_tick) {
    sg_entity chosen = _i % 2 ? gate : guest;
    assert_ok(_i < 2   ? sg_destroy(scene.world, chosen)
              : _i < 4 ? sg_set_collider(scene.world, chosen, NULL)
                       : sg_set_option(scene.world, chosen, SG_OPTION_ENABLED, false));
    tick_and_hear(_i == 0 ? "x" : "-");
    size_t count = 0;
    const sg_overlap_event *event = sg_get_overlap_events(scene.world, &count);
    ck_assert(count == 1 && event->trigger == gate && event->other == guest && !event->begins);
    tick_and_hear("");
}
END_TEST

START_TEST(each_side_reads_the_others_collider) {
    sg_collider collider = {SG_SHAPE_SPHERE, SG_VEC3_X, .radius = 2, .trigger = true,
                            .senses = {.tag = "red", .tag_length = 3}};
    assert_ok(sg_set_collider(scene.world, guest, &collider));
    run_code(L, "local c = guest:GetComponent(sg.collider_component)\n"
                "assert(c.Shape == 'sphere' and c.Radius == 2 and c.Center.X == 1)\n"
                "assert(c.Trigger.Tag == 'red')\n"
                "c.Trigger, c.Size = false, 3");
    ck_assert(sg_get_collider(scene.world, guest, &collider) && !collider.trigger);
    assert_vec3(collider.size, 3, 3, 3);

    sg_filter filter = {.class_name = "ear", .class_name_length = 3, .triggers = true};
    sg_hit hit;
    assert_ok(sg_raycast(scene.world, (sg_vec3){0, 0, -9}, SG_VEC3_Z, INFINITY, &filter, &hit));
    ck_assert(hit.entity == gate);
}
END_TEST

SUITE(space_shared) {
    use_scene(tests);
    tcase_add_checked_fixture(tests, open_overlap, close_lua);
    tcase_add_loop_test(tests, what_the_host_does_ends_an_overlap_in_the_next_tick, 0, 6);
    tcase_add_test(tests, each_side_reads_the_others_collider);
}
