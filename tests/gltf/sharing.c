/* What a C host learns of a file, and what separate loads of it share. */
#include "gltf/read/cache.h"
#include "save/stored/stored.h"
#include "support/scene.h"

static const char FILE_TEXT[] =
    "{\"asset\": {\"version\": \"2.0\"},"
    " \"scenes\": [{\"nodes\": [0, 1], \"extras\": {\"music\": \"calm\"}}],"
    " \"nodes\": [{\"name\": \"Crate\", \"mesh\": 1, \"extras\": {\"hp\": 3}},"
    "   {\"camera\": 0, \"extensions\": {\"KHR_lights_punctual\": {\"light\": 0}}}],"
    " \"meshes\": [{}, {\"name\": \"Box\", \"extras\": [1.5]}],"
    " \"cameras\": [{\"type\": \"perspective\", \"perspective\": {}, \"extras\": \"wide\"}],"
    " \"extensions\": {\"KHR_lights_punctual\":"
    "   {\"lights\": [{\"type\": \"point\", \"extras\": 7}]}},"
    " \"animations\": [{\"name\": \"Idle\", \"extras\": {\"loop\": true}}]}";

static bool read_text(void *user, const char *path, sg_bytes *bytes) {
    const char *const *text = user;
    (void)path;
    *bytes = (sg_bytes){*text, strlen(*text)};
    return true;
}

static const char *text = FILE_TEXT;
static sgf_report report;
static const sgf_reading reading = {.read_extras = sg_read_stored};

static sg_asset *load(void) {
    sgf_access access = {"props.gltf", .read = read_text, .user = (void *)&text};
    return sgf_load_asset(scene.world, &access, sg_get_allocator(scene.world), reading, &report);
}

static const char *extras(sg_entity entity, sg_extras_owner owner) {
    static char json[64];
    size_t length = sg_get_extras(scene.world, entity, owner, json, sizeof json);
    ck_assert_uint_eq(length, strlen(json));
    return json;
}

START_TEST(names_a_mesh_and_gives_extras_as_json) {
    sg_asset *asset = load();
    sg_entity crate;
    assert_ok(sg_instantiate(scene.world, asset, scene.root, NULL, &crate));
    sg_entity eye = sg_model_node(scene.world, crate, 1);
    sg_mesh_name name;
    ck_assert(!sg_get_mesh_name(scene.world, eye, &name));
    ck_assert(!sg_get_mesh_name(NULL, crate, &name));
    ck_assert(sg_get_mesh_name(scene.world, crate, &name) && name.index == 1);
    ck_assert_str_eq(name.path, "props.gltf");
    ck_assert_str_eq(name.name, "Box");

    ck_assert_str_eq(extras(crate, SG_EXTRAS_OF_NODE), "{\"hp\":3}");
    ck_assert_str_eq(extras(crate, SG_EXTRAS_OF_MESH), "[1.5]");
    ck_assert_str_eq(extras(eye, SG_EXTRAS_OF_CAMERA), "\"wide\"");
    ck_assert_str_eq(extras(eye, SG_EXTRAS_OF_LIGHT), "7");
    ck_assert_str_eq(extras(eye, SG_EXTRAS_OF_SCENE), "{\"music\":\"calm\"}");
    ck_assert_str_eq(extras(eye, SG_EXTRAS_OF_NODE), "");
    ck_assert_str_eq(extras(crate, SG_EXTRAS_OF_LIGHT), "");
    ck_assert_str_eq(extras(SG_NO_ENTITY, SG_EXTRAS_OF_SCENE), "");

    char cut[5];
    ck_assert_uint_eq(sg_clip_extras(asset, 0, cut, sizeof cut), strlen("{\"loop\":true}"));
    ck_assert_str_eq(cut, "{\"lo");
    ck_assert_uint_eq(sg_clip_extras(asset, 1, NULL, 0), 0);
    sg_asset_release(asset);
}
END_TEST

START_TEST(shares_nodes_but_not_events_until_the_file_changes) {
    sg_asset *first = load(), *second = load();
    ck_assert(first != second && first->nodes == second->nodes);
    assert_ok(sg_add_clip_event(first, 0, 0, "step", 4));
    ck_assert_uint_eq(second->clips.list[0].cue_count, 0);
    text = "{\"asset\": {\"version\": \"2.0\"}}";
    sg_asset *changed = load();
    text = FILE_TEXT;
    ck_assert_uint_eq(changed->node_count, 0);
    sg_asset_release(changed);
    sg_asset_release(first);
    sg_asset_release(second);
}
END_TEST

START_TEST(counts_an_asset_until_its_last_user_goes) {
    sg_asset_release(load());
    size_t before = sg_world_stats(scene.world).bytes;
    sg_asset *first = load(), *second = load();
    sg_asset_release(first);
    ck_assert_uint_gt(sg_world_stats(scene.world).bytes, before);
    sg_asset_release(second);
    ck_assert_uint_eq(sg_world_stats(scene.world).bytes, before);
}
END_TEST

START_TEST(an_asset_outlives_its_world) {
    sg_world *world;
    assert_ok(sg_world_create(NULL, &world));
    sg_asset *asset = sgf_load_asset(world, &(sgf_access){.path = "docs/arm.gltf"},
                                     sg_get_allocator(world), reading, &report);
    sg_world_release(world);
    sg_entity arm;
    const sg_geometry *geometry;
    assert_ok(sg_instantiate(scene.world, asset, scene.root, NULL, &arm));
    sg_asset_release(asset);
    assert_ok(sg_get_geometry(scene.world, sg_model_node(scene.world, arm, 0), &geometry, NULL, 0));
    ck_assert_uint_eq(geometry->primitives[0].vertex_count, 6);
}
END_TEST

SUITE(sharing) {
    use_scene(tests);
    tcase_add_test(tests, names_a_mesh_and_gives_extras_as_json);
    tcase_add_test(tests, shares_nodes_but_not_events_until_the_file_changes);
    tcase_add_test(tests, counts_an_asset_until_its_last_user_goes);
    tcase_add_test(tests, an_asset_outlives_its_world);
}
