/* A host and its scripts on one world. */
#include "support/shared_scene.h"

START_TEST(each_side_sees_the_other_at_once) {
    sg_entity ship = spawn(scene.root, "Ship", at(1, 0, 0));
    sg_entity gun =
        entity_from("gun = world:Spawn{ Parent = world:Find 'Ship', Translation = {0, 2, 0} }"
                    "return gun");
    ck_assert_uint_eq(sg_get_parent(scene.world, gun), ship);
    set_local(ship, at(5, 0, 0));
    run_code(L, "assert(gun.GlobalPosition == sg.vector3(5, 2, 0)) return gun.Id");
    ck_assert_uint_eq(lua_tointeger(L, -1), gun);
}
END_TEST

START_TEST(a_world_and_an_entity_each_have_one_view) {
    sg_entity entity = entity_from("return world:Spawn{}");
    lua_getglobal(L, "world");
    sg_lua_push_world(L, scene.world);
    ck_assert(lua_rawequal(L, -1, -2));
    ck_assert_ptr_eq(sg_lua_to_world(L, -1), scene.world);
    sg_lua_push_entity(L, -1, entity);
    ck_assert(lua_rawequal(L, -1, 1));
    assert_ok(sg_destroy(scene.world, entity));
    sg_lua_push_entity(L, 2, entity);
    ck_assert(lua_isnil(L, -1));
    ck_assert_uint_eq(sg_lua_to_entity(L, 1), SG_NO_ENTITY);
}
END_TEST

START_TEST(other_values_are_neither_world_nor_entity) {
    run_code(L, "local closed = sg.world() local entity = closed:Spawn{} closed:Close()"
                "return closed, entity, nil, 1, 'text', {}, io.stdout, sg.vector3(1, 2, 3)");
    for (int i = 1; i <= lua_gettop(L) + 1; i++) {
        ck_assert_ptr_null(sg_lua_to_world(L, i));
        ck_assert_uint_eq(sg_lua_to_entity(L, i), SG_NO_ENTITY);
    }
}
END_TEST

START_TEST(an_entity_in_a_slot_that_the_host_freed_starts_clean) {
    sg_entity old = entity_from("old = world:Spawn{ Data = {1}, Tags = {'old'} }"
                                "old:SetOrigin{ GetTransform = sg.transform } return old");
    assert_ok(sg_destroy(scene.world, old));
    spawn(scene.root, "Heir", at(0, 0, 0));
    run_code(L, "local heir = world:Find 'Heir' assert(heir ~= old and not old:IsValid())"
                "assert(not (heir:GetOrigin() or heir:ContainsTag 'old' or heir.Data[1]))");
}
END_TEST

START_TEST(a_script_sees_the_origin_that_the_host_set) {
    sg_entity follower = entity_from("a, b = world:Spawn{}, world:Spawn{ Name = 'B' }"
                                     "a:SetOrigin{ GetTransform = error } return a");
    follow(follower, entity_from("return b"));
    run_code(L, "assert(a:GetOrigin().Entity == b)");
    assert_ok(sg_set_origin(scene.world, follower, NULL, SG_KEEP_LOCAL));
    run_code(L, "assert(a:GetOrigin() == nil)");
}
END_TEST

/* "Cart" and its child "Wheel", whose hooks add their initials to the log. */
static sg_entity logging_cart(void) {
    return entity_from(
        "local probe = sg.component:Extend 'probe' log = '' "
        "for hook, letter in pairs{ OnAddedToScene = 'a', OnBeginSimulation = 'b',"
        "    OnPrePhysics = 'p', OnEndSimulation = 'e', OnRemovingFromScene = 'r' } do"
        "  probe[hook] = function(self) log = log .. letter .. self.Label end "
        "end "
        "local cart = world:Spawn{ Tags = {'cart'}, Components = { probe{ Label = 'C' } },"
        "    Children = { { Components = { probe{ Label = 'W' } } } } }"
        "log = '' return cart");
}

static void assert_tick_logs(const char *expected) {
    run_code(L, "assert(log == '') world:Tick() local seen = log log = '' return seen");
    ck_assert_str_eq(lua_tostring(L, -1), expected);
}

START_TEST(hooks_catch_up_with_the_host_at_the_next_tick) {
    sg_entity cart = logging_cart();
    assert_ok(sg_set_option(scene.world, cart, SG_OPTION_ENABLED, false));
    assert_tick_logs("eCeW");
    assert_ok(sg_set_option(scene.world, cart, SG_OPTION_ENABLED, true));
    assert_tick_logs("bCbWpCpW");
    assert_ok(sg_set_parent(scene.world, cart, SG_NO_ENTITY, SG_KEEP_LOCAL));
    assert_tick_logs("eCeWrCrW");
    assert_ok(sg_set_parent(scene.world, cart, scene.root, SG_KEEP_LOCAL));
    assert_tick_logs("aCaWbCbWpCpW");
    sg_entity road = spawn(scene.root, "Road", at(0, 0, 0));
    assert_ok(sg_set_parent(scene.world, cart, road, SG_KEEP_LOCAL));
    assert_tick_logs("pCpW");
    assert_ok(sg_destroy(scene.world, road));
    run_code(L, "world:Spawn{ Tags = {'heir'} }:Destroy()"
                "assert(#world:GetSimulationEntity():FindDescendantEntitiesWithTag 'cart' == 0)");
    assert_tick_logs("eCeWrCrW");
    assert_tick_logs("");
}
END_TEST

START_TEST(both_sides_see_one_set_of_tags_classes_and_lights) {
    sg_entity lamp =
        entity_from("torch = sg.spot_light_component:Extend('torch', { Range = 5, OnEndSimulation ="
                    "    function(self) ended = self.Entity end }){ Intensity = 2 }"
                    "lamp = world:Spawn{ Tags = {'lit'}, Components = { torch } } return lamp");
    sg_light light;
    ck_assert(sg_has_tag(scene.world, lamp, "lit", 3) &&
              sg_has_class(scene.world, lamp, "torch", 5));
    ck_assert(sg_has_class(scene.world, lamp, "light_component", 15));
    ck_assert(sg_get_light(scene.world, lamp, &light) && light.type == SG_LIGHT_SPOT);
    ck_assert(light.intensity == 2 && light.range == 5);

    sg_camera camera = sg_default_camera();
    camera.z_far = 50;
    light.range = 0;
    light.color[1] = 0.5;
    assert_ok(sg_set_light(scene.world, lamp, &light));
    assert_ok(sg_set_camera(scene.world, lamp, &camera));
    assert_ok(sg_add_tag(scene.world, lamp, "eye", 3));
    run_code(L, "assert(torch.Range == nil and torch.Color[2] == 0.5 and lamp:ContainsTag 'eye')"
                "assert(lamp:GetComponent(sg.camera_component).ZFar == 50)"
                "assert(lamp:Clone():GetComponent(sg.light_component).Range == nil)");

    assert_ok(sg_set_light(scene.world, lamp, NULL));
    run_code(
        L, "assert(not lamp:GetComponent(sg.light_component)) world:Tick()"
           "assert(ended == lamp and not torch.Entity) lamp:AddComponents{ torch } world:Close()");
    ck_assert(!sg_has_class(scene.world, lamp, "torch", 5) &&
              sg_get_light(scene.world, lamp, &light));
}
END_TEST

static int destroy_doomed(lua_State *state) {
    lua_getglobal(state, "doomed");
    assert_ok(sg_destroy(scene.world, sg_lua_to_entity(state, -1)));
    return 0;
}

START_TEST(hooks_catch_up_with_the_hosts_physics_and_before_a_close) {
    logging_cart();
    lua_setglobal(L, "doomed");
    lua_register(L, "destroy_doomed", destroy_doomed);
    run_code(L, "world.Physics = destroy_doomed");
    assert_tick_logs("pCpWeCeWrCrW");
    assert_ok(sg_destroy(scene.world, logging_cart()));
    run_code(L, "world:Close() return log");
    ck_assert_str_eq(lua_tostring(L, -1), "eCeWrCrW");
}
END_TEST

static sg_entity lua_follower(void) {
    return entity_from(
        "local e = world:Spawn{ Translation = {1, 0, 0} } x = 10 "
        "e:SetOrigin{ GetTransform = function() return { Translation = {x + 0, 0, 0} } end }"
        "return e");
}

START_TEST(the_host_reads_through_a_lua_origin) {
    sg_entity follower = lua_follower(), copy;
    sg_transform global;
    int top = lua_gettop(L);
    assert_vec3(global_of(follower).translation, 11, 0, 0);
    assert_ok(sg_clone(scene.world, follower, &copy));
    assert_ok(sg_update(scene.world));
    run_code(L, "x = nil");
    assert_status(SG_ERROR_ORIGIN, sg_get_global(scene.world, follower, &global));
    ck_assert_int_eq(lua_gettop(L), top);
}
END_TEST

START_TEST(the_world_outlives_its_scripts) {
    sg_entity follower = lua_follower();
    if (_i)
        run_code(L, "world:Close()");
    close_lua();
    L = open_host(&lua_heap);
    assert_ok(sg_update(scene.world));
    ck_assert(!sg_get_origin(scene.world, follower, &(sg_origin){0}));
}
END_TEST

/* At one of these depths Lua 5.4 has no stack for a finalizer, and frees the userdata anyway. */
enum { SHALLOWEST = 190, DEEPEST = 201 };

static void collect_at_depth(int depth) {
    lua_settop(L, 0);
    lua_pushinteger(L, depth);
    lua_setglobal(L, "depth");
    run_code(L, "local function dive(n) "
                "  if n > 0 then pcall(dive, n - 1) else collectgarbage() collectgarbage() end "
                "end "
                "dive(depth) collectgarbage() collectgarbage()");
}

START_TEST(the_world_outlives_a_view_whose_finalizer_is_skipped) {
    sg_entity follower = lua_follower(), copy;
    run_code(L, "world = nil");
    collect_at_depth(_i);
    assert_ok(sg_clone(scene.world, follower, &copy));
    assert_ok(sg_destroy(scene.world, copy));
    bool follows = sg_get_origin(scene.world, follower, &(sg_origin){0});
    assert_status(follows ? SG_ERROR_ORIGIN : SG_OK,
                  sg_get_global(scene.world, follower, &(sg_transform){0}));
    close_lua();
    L = open_host(&lua_heap);
    ck_assert(!sg_get_origin(scene.world, follower, &(sg_origin){0}));
    assert_ok(sg_clone(scene.world, follower, &copy));
}
END_TEST

START_TEST(the_world_outlives_a_snapshot_whose_finalizer_is_skipped) {
    run_code(L, "e = world:Spawn{} kept = world:Snapshot() world:Snapshot() e:Destroy()");
    collect_at_depth(_i);
    ck_assert(entity_from("world:Snapshot() world:Restore(kept) return e"));
}
END_TEST

START_TEST(the_world_outlives_a_snapshot_that_is_taken_as_lua_closes) {
    run_code(L,
             "last = require('spec.support.dialect').finalizer(function() world:Snapshot() end)");
    close_lua();
    share_scene();
    ck_assert(entity_from("local e = world:Spawn{} world:Restore(world:Snapshot()) return e"));
}
END_TEST

SUITE(shared_world) {
    use_scene(tests);
    tcase_add_checked_fixture(tests, share_scene, close_lua);
    tcase_add_test(tests, each_side_sees_the_other_at_once);
    tcase_add_test(tests, a_world_and_an_entity_each_have_one_view);
    tcase_add_test(tests, other_values_are_neither_world_nor_entity);
    tcase_add_test(tests, an_entity_in_a_slot_that_the_host_freed_starts_clean);
    tcase_add_test(tests, a_script_sees_the_origin_that_the_host_set);
    tcase_add_test(tests, hooks_catch_up_with_the_host_at_the_next_tick);
    tcase_add_test(tests, hooks_catch_up_with_the_hosts_physics_and_before_a_close);
    tcase_add_test(tests, both_sides_see_one_set_of_tags_classes_and_lights);
    tcase_add_test(tests, the_host_reads_through_a_lua_origin);
    tcase_add_loop_test(tests, the_world_outlives_its_scripts, 0, 2);
    tcase_add_loop_test(tests, the_world_outlives_a_view_whose_finalizer_is_skipped, SHALLOWEST,
                        DEEPEST);
    tcase_add_loop_test(tests, the_world_outlives_a_snapshot_whose_finalizer_is_skipped, SHALLOWEST,
                        DEEPEST);
    tcase_add_test(tests, the_world_outlives_a_snapshot_that_is_taken_as_lua_closes);
}
