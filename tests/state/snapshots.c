/* The C calls for snapshots and random numbers, alone and beside a script's view. */
#include "support/host.h"
#include "support/scene.h"

static sg_snapshot *take(void) {
    sg_snapshot *snapshot = NULL;
    assert_ok(sg_snapshot_take(scene.world, &snapshot));
    return snapshot;
}

static int64_t roll(void) {
    int64_t number = 0;
    assert_ok(sg_random_integer(scene.world, 0, 0xffff, &number));
    return number;
}

START_TEST(random_numbers_follow_the_seed) {
    ck_assert_int_eq(roll(), 0xcdaf);
    assert_ok(sg_seed_random(scene.world, 0));
    double fraction = 0;
    assert_ok(sg_random(scene.world, &fraction));
    ck_assert_uint_eq((uint32_t)(fraction * 0x1p32), 0xe220a839);
    int64_t number = 0;
    assert_status(SG_ERROR_ARGUMENT, sg_random_integer(scene.world, 1, 0, &number));
    assert_status(SG_ERROR_CLOSED, sg_random_integer(NULL, 0, 1, &number));
    assert_ok(sg_random_integer(scene.world, INT64_MIN, INT64_MAX, &number));
    ck_assert_uint_eq((uint64_t)number - (uint64_t)INT64_MIN, UINT64_C(0x6e789e6aa1b965f4));
}
END_TEST

START_TEST(a_host_rewinds_its_world) {
    sg_entity ship = spawn(scene.root, "A ship with a long name", at(1, 0, 0));
    assert_ok(sg_add_tag(scene.world, ship, "boss", 4));
    sg_snapshot *snapshot = take();
    for (uint32_t round = 0; round < 2; round++) {
        ck_assert_uint_eq(sg_restore_count(scene.world), round);
        ck_assert_int_eq(roll(), 0xcdaf);
        assert_ok(sg_begin_tick(scene.world, 1));
        sg_entity newcomer = spawn(scene.root, "New", at(0, 0, 0));
        assert_ok(sg_destroy(scene.world, ship));
        assert_ok(sg_snapshot_restore(scene.world, snapshot));
        ck_assert(!sg_is_valid(scene.world, newcomer) && sg_has_tag(scene.world, ship, "boss", 4));
        assert_vec3(global_of(ship).translation, 1, 0, 0);
        ck_assert(sg_get_time(scene.world) == 0);
    }
    assert_ok(sg_snapshot_take(scene.world, &snapshot));
    sg_snapshot *same = snapshot;
    set_local(ship, at(2, 0, 0));
    assert_ok(sg_update(scene.world));
    heap_ration(&scene.heap, 0);
    assert_ok(sg_snapshot_take(scene.world, &snapshot));
    scene.heap.drought = 0;
    ck_assert(snapshot == same);
    sg_snapshot_free(snapshot);
    sg_snapshot_free(NULL);
}
END_TEST

START_TEST(a_snapshot_belongs_to_one_world_and_may_outlive_it) {
    sg_world *other = NULL;
    sg_snapshot *foreign = NULL;
    assert_ok(sg_world_create(NULL, &other));
    assert_ok(sg_snapshot_take(other, &foreign));
    assert_status(SG_ERROR_NOT_FOUND, sg_snapshot_take(scene.world, &foreign));
    assert_status(SG_ERROR_NOT_FOUND, sg_snapshot_restore(scene.world, foreign));
    sg_world_release(other);
    assert_status(SG_ERROR_NOT_FOUND, sg_snapshot_restore(scene.world, foreign));
    assert_status(SG_ERROR_CLOSED, sg_snapshot_restore(NULL, foreign));
    sg_snapshot_free(foreign);
}
END_TEST

START_TEST(a_lack_of_memory_changes_nothing) {
    sg_entity ship = spawn(scene.root, "Ship", at(1, 0, 0));
    assert_ok(sg_set_post_matrix(scene.world, ship, &(sg_matrix){.x = {2, 0, 0}}));
    sg_snapshot *snapshot = NULL;
    sg_status status = SG_ERROR_MEMORY;
    for (size_t grants = 0; status != SG_OK; grants++) {
        heap_ration(&scene.heap, grants);
        status = sg_snapshot_take(scene.world, &snapshot);
        scene.heap.drought = 0;
        ck_assert(status == SG_OK || (status == SG_ERROR_MEMORY && !snapshot));
    }
    assert_ok(sg_destroy(scene.world, ship));
    for (int i = 0; i < 100; i++)
        spawn(scene.root, "New", at(0, 0, 0));
    heap_ration(&scene.heap, 0);
    assert_status(SG_ERROR_MEMORY, sg_snapshot_take(scene.world, &snapshot));
    assert_status(SG_ERROR_MEMORY, sg_snapshot_restore(scene.world, snapshot));
    scene.heap.drought = 0;
    ck_assert_uint_eq(sg_world_stats(scene.world).entities, 100);
    assert_ok(sg_snapshot_restore(scene.world, snapshot));
    ck_assert(sg_is_valid(scene.world, ship) && sg_world_stats(scene.world).entities == 1);
    sg_snapshot_free(snapshot);
}
END_TEST

SUITE(snapshots) {
    use_scene(tests);
    tcase_add_test(tests, random_numbers_follow_the_seed);
    tcase_add_test(tests, a_host_rewinds_its_world);
    tcase_add_test(tests, a_snapshot_belongs_to_one_world_and_may_outlive_it);
    tcase_add_test(tests, a_lack_of_memory_changes_nothing);
}

static test_heap lua_heap;
static lua_State *L;

static void open_view(void) {
    L = open_host(&lua_heap);
    sg_lua_push_world(L, scene.world);
    lua_setglobal(L, "world");
    run_code(L, "sg = require 'scenegraph'; e = world:Spawn{ Name = 'Ship' }; local _ = e.Data");
}

static void close_view(void) {
    close_host(L, &lua_heap);
}

/* Each adds script state, and then takes it away. */
static const char *const SCRIPT_STATE[][2] = {
    {"e.Data.Gold = 1", "e.Data.Gold = nil"},
    {"c = sg.component:Extend('c'){}; e:AddComponents{ c }", "c:RemoveFromEntity()"},
    {"c = sg.light_component:Extend('c'){}; e:AddComponents{ c }", "c:RemoveFromEntity()"},
    {"c = sg.particle_system_component{}; e:AddComponents{ c }", "c:RemoveFromEntity()"},
    {"c = sg.mesh_component{ Mesh = {} }; e:AddComponents{ c }", "c.Mesh = nil"},
    {"t = sg.After(world, 1, print)", "t:Cancel()"},
    {"e:SetOrigin{ GetTransform = function() return {} end }", "e:ResetOrigin()"}};

START_TEST(script_state_is_refused) {
    sg_snapshot *snapshot = take();
    run_code(L, SCRIPT_STATE[_i][0]);
    assert_status(SG_ERROR_SCRIPTS, sg_snapshot_take(scene.world, &snapshot));
    assert_status(SG_ERROR_SCRIPTS, sg_snapshot_restore(scene.world, snapshot));
    run_code(L, SCRIPT_STATE[_i][1]);
    assert_ok(sg_snapshot_restore(scene.world, snapshot));
    sg_snapshot_free(snapshot);
}
END_TEST

START_TEST(handles_and_built_in_components_follow_the_host) {
    sg_entity lamp = spawn(scene.root, "Lamp", at(0, 0, 0));
    assert_ok(sg_set_camera(scene.world, lamp,
                            &(sg_camera){.y_fov = 1, .x_mag = 1, .y_mag = 1, .z_near = 1}));
    run_code(L, "e:AddComponents{ sg.light_component{ Intensity = 3 } }");
    sg_snapshot *snapshot = take();
    run_code(L, "camera = world:Find('Lamp'):GetComponent(sg.camera_component); camera.YFov = 2\n"
                "new = world:Spawn{ Components = { sg.collider_component{} } }; id = new.Id\n"
                "e:Destroy()");
    assert_ok(sg_snapshot_restore(scene.world, snapshot));
    spawn(scene.root, "Heir", at(0, 0, 0));
    run_code(
        L, "assert(e == world:Find('Ship') and e:GetComponent(sg.light_component).Intensity == 3)\n"
           "local heir, root = world:Find('Heir'), world:GetSimulationEntity()\n"
           "assert(heir.Id == id and not new:IsValid() and #heir:GetComponents() == 1)\n"
           "assert(camera.YFov == 1 and root:FindDescendantComponents(sg.camera_component)[1] == "
           "camera)\n"
           "world:Tick()\n"
           "assert(#root:FindDescendantComponents(sg.collider_component) == 0)");
    sg_snapshot_free(snapshot);
}
END_TEST

SUITE(snapshots_shared) {
    use_scene(tests);
    tcase_add_checked_fixture(tests, open_view, close_view);
    tcase_add_loop_test(tests, script_state_is_refused, 0,
                        sizeof SCRIPT_STATE / sizeof *SCRIPT_STATE);
    tcase_add_test(tests, handles_and_built_in_components_follow_the_host);
}
