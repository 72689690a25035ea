#include <stdio.h>

#include "asset/drawn.h"
#include "core/kernels/kernel.h"
#include "support/random.h"
#include "support/scene.h"

#define ARM "docs/arm.gltf"

enum { SKINNED, SHOULDER, ELBOW, FENCE, BEHIND, CAMERA };

static char message[256];

static sg_entity instantiate(const sg_asset_options *options) {
    sg_asset *asset = NULL;
    sg_entity model = SG_NO_ENTITY;
    assert_ok(sg_asset_read(ARM, options, &asset, message, sizeof message));
    assert_ok(sg_instantiate(scene.world, asset, scene.root, NULL, &model));
    sg_asset_release(asset);
    return model;
}

static sg_entity node(sg_entity model, uint32_t index) {
    return sg_model_node(scene.world, model, index);
}

static size_t draw(sg_entity camera, const sg_draw **draws) {
    size_t count = 0;
    assert_ok(sg_update_local_to_world(scene.world, NULL, NULL));
    assert_ok(sg_get_draw_list(scene.world, camera, draws, &count));
    return count;
}

START_TEST(a_plain_load_gives_meshes_cameras_and_lights) {
    assert_ok(sg_load(scene.world, scene.root, ARM, 0, NULL, 0));
    sg_entity arm = sg_first_child(scene.world, scene.root), eye = SG_NO_ENTITY;
    assert_ok(sg_find(scene.world, SG_NO_ENTITY, "Camera", 6, &eye));
    sg_mesh mesh;
    sg_camera camera;
    sg_light light;
    const sg_geometry *geometry = NULL;
    ck_assert(sg_get_mesh(scene.world, arm, &mesh) && mesh.visible && !mesh.fixed);
    assert_vec3(mesh.max, 0.25, 2, 0);
    ck_assert(sg_get_camera(scene.world, eye, &camera) && camera.y_fov == 0.8);
    ck_assert(sg_get_light(scene.world, eye, &light) && light.type == SG_LIGHT_SPOT);
    assert_ok(sg_get_geometry(scene.world, arm, &geometry, NULL, 0));
    ck_assert_str_eq(geometry->primitives[0].material->name, "Skin");
    assert_status(SG_ERROR_NOT_FOUND, sg_get_geometry(scene.world, eye, &geometry, NULL, 0));
}
END_TEST

START_TEST(lists_what_the_camera_sees_in_place) {
    sg_entity model = instantiate(NULL), camera = node(model, CAMERA);
    const sg_draw *draws = NULL;
    ck_assert_uint_eq(draw(camera, &draws), 2);
    ck_assert(draws[0].entity == node(model, SKINNED) && draws[1].entity == node(model, FENCE));
    ck_assert(draws[0].joint_count == 2 && draws[0].morph_weights[0] == 0.5 && !draws[0].instances);
    ck_assert(draws[1].instance_count == 3 && draws[1].instances[2][3][0] == 2 && !draws[1].skin);
    ck_assert_ptr_eq(draws[1].matrix, sg_get_local_to_world(scene.world, draws[1].entity));
    ck_assert_uint_eq(draws[0].geometry->primitives[0].index_count, 12);

    size_t count = 0;
    instantiate(NULL);
    assert_ok(sg_get_draw_list(scene.world, camera, &draws, &count));
    ck_assert_uint_eq(count, 2);
    ck_assert_uint_eq(draw(camera, &draws), 4);
    heap_ration(&scene.heap, 0);
    ck_assert_uint_eq(draw(camera, &draws), 4);
}
END_TEST

static bool read_once(void *calls, const char *path, sg_bytes *bytes) {
    static char text[8192];
    FILE *file = ++*(int *)calls == 1 ? fopen(path, "rb") : NULL;
    if (file) {
        *bytes = (sg_bytes){text, fread(text, 1, sizeof text, file)};
        fclose(file);
    }
    return file != NULL;
}

START_TEST(tries_a_mesh_that_cannot_be_read_once) {
    int calls = 0;
    sg_entity model = instantiate(&(sg_asset_options){.read = read_once, .read_user = &calls});
    const sg_draw *draws = NULL;
    for (int frame = 0; frame < 3; frame++)
        ck_assert(draw(node(model, CAMERA), &draws) == 2 && !draws[0].geometry);
    ck_assert_int_eq(calls, 3);
    const sg_geometry *geometry = NULL;
    assert_status(SG_ERROR_FILE, sg_get_geometry(scene.world, draws[0].entity, &geometry, message,
                                                 sizeof message));
    ck_assert_ptr_nonnull(strstr(message, "Read has no such file"));
}
END_TEST

static sg_status load_and_draw(size_t *count) {
    sg_entity camera = SG_NO_ENTITY;
    const sg_draw *draws = NULL;
    SG_TRY(sg_load(scene.world, scene.root, ARM, 0, NULL, 0));
    SG_TRY(sg_find(scene.world, SG_NO_ENTITY, "Camera", 6, &camera));
    SG_TRY(sg_update_local_to_world(scene.world, NULL, NULL));
    SG_TRY(sg_get_draw_list(scene.world, camera, &draws, count));
    ck_assert(draws[0].geometry && draws[0].skin && draws[1].geometry && draws[1].instances);
    return SG_OK;
}

START_TEST(draws_all_or_reports_a_lack_of_memory) {
    size_t count = 0;
    for (size_t grants = 0; count == 0; grants++) {
        reopen_scene((sg_world_options){0});
        heap_ration(&scene.heap, grants);
        sg_status status = load_and_draw(&count);
        scene.heap.drought = 0;
        assert_sound(scene.world);
        assert_status(count ? SG_OK : SG_ERROR_MEMORY, status);
    }
}
END_TEST

START_TEST(checks_morph_weights_and_skins) {
    sg_entity model = instantiate(NULL), arm = node(model, SKINNED);
    sg_render_matrix skin[2];
    size_t count = 0;
    assert_status(SG_ERROR_ARGUMENT, sg_set_morph_weights(scene.world, arm, (double[]){1, 1}, 2));
    assert_status(SG_ERROR_NOT_FINITE, sg_set_morph_weights(scene.world, arm, (double[]){NAN}, 1));
    assert_status(SG_ERROR_NOT_FOUND, sg_set_morph_weights(scene.world, scene.root, NULL, 0));
    ck_assert(sg_get_morph_weights(scene.world, arm, &count)[0] == 0.5);
    assert_status(SG_ERROR_NOT_FOUND, sg_get_skin_matrices(scene.world, arm, skin, 2, &count));
    assert_ok(sg_get_skin_matrices(scene.world, arm, NULL, 0, &count));
    ck_assert_uint_eq(count, 2);
    assert_status(SG_ERROR_CLOSED, sg_get_skin_matrices(NULL, arm, skin, 2, &count));
}
END_TEST

static sg_vec3 drawn_vertex(const sg_primitive *p, size_t vertex, double weight,
                            sg_render_matrix *skin) {
    const float *at = &p->positions[vertex * 3], *by = &p->targets[0].positions[vertex * 3];
    sg_vec3 point = {at[0] + weight * by[0], at[1] + weight * by[1], at[2] + weight * by[2]};
    sg_vec3 sum = SG_VEC3_ZERO;
    for (size_t i = vertex * 4; i < vertex * 4 + 4; i++) {
        sg_matrix joint = sg_widened(skin[p->joints[i]]);
        sum = sg_vec3_add(sum, sg_vec3_scale(sg_matrix_point(point, &joint), p->weights[i]));
    }
    return sum;
}

static bool holds(const sg_box *box, sg_vec3 point, double slack) {
    sg_vec3 nearest = sg_lowest(sg_highest(point, box->min), box->max);
    return sg_vec3_length(sg_vec3_sub(nearest, point)) <= slack;
}

static void check_boxes(sg_entity arm, double weight) {
    const sg_geometry *geometry = NULL;
    sg_render_matrix skin[2];
    size_t count = 0;
    sg_box box, loose;
    sg_vec3 point;
    bool in_world = false;
    assert_ok(sg_set_morph_weights(scene.world, arm, &weight, 1));
    assert_ok(sg_mesh_box(scene.world, (sg_slot)arm, &box, &in_world));
    assert_ok(sg_skin_loose_box(scene.world, (sg_slot)arm, &loose));
    assert_ok(sg_skin_point(scene.world, (sg_slot)arm, &point));
    require(in_world && holds(&box, point, 0), "the point is outside the box");
    require(holds(&loose, box.min, 0) && holds(&loose, box.max, 0), "the loose box is too small");
    assert_ok(sg_update_local_to_world(scene.world, NULL, NULL));
    assert_ok(sg_get_skin_matrices(scene.world, arm, skin, 2, &count));
    assert_ok(sg_get_geometry(scene.world, arm, &geometry, NULL, 0));
    for (size_t i = 0; i < geometry->primitives->vertex_count; i++)
        require(holds(&box, drawn_vertex(geometry->primitives, i, weight, skin), 1e-4),
                "vertex %zu is outside the box", i);
}

START_TEST(the_box_holds_every_vertex_in_any_pose) {
    generator random = seeded(7);
    sg_entity arm = instantiate(NULL), joints[] = {node(arm, SHOULDER), node(arm, ELBOW), arm};
    for (int pose = 0; pose < 2000; pose++) {
        sg_entity joint = joints[pose % 3];
        if (pose == 1800)
            assert_ok(sg_destroy(scene.world, joints[1]));
        if (!sg_is_valid(scene.world, joint))
            continue;
        sg_transform local = random_transform(&random), bent = random_transform(&random);
        sg_matrix post = sg_matrix_from_transform(&bent);
        set_local(joint, local);
        assert_ok(sg_set_option(scene.world, joint, SG_OPTION_AFFINE, pose % 7 == 0));
        assert_ok(sg_set_post_matrix(scene.world, joint, pose % 11 == 0 ? &post : NULL));
        check_boxes(arm, pose % 2 ? 0 : bent.translation.x);
    }
}
END_TEST

START_TEST(every_kernel_gives_the_same_skin) {
    generator random = seeded(8);
    sg_entity arm = instantiate(NULL);
    set_local(node(arm, SHOULDER), random_transform(&random));
    set_local(node(arm, ELBOW), random_transform(&random));
    assert_ok(sg_update_local_to_world(scene.world, NULL, NULL));
    sg_render_matrix expected[2], actual[2];
    size_t count = 0;
    scene.world->kernel = &sg_kernel_portable;
    assert_ok(sg_get_skin_matrices(scene.world, arm, expected, 2, &count));
    for (const char *const *name = (const char *const[]){"avx2", "avx512", NULL}; *name; name++) {
        scene.world->kernel =
            sg_choose_kernel(*name) ? sg_choose_kernel(*name) : &sg_kernel_portable;
        assert_ok(sg_get_skin_matrices(scene.world, arm, actual, 2, &count));
        ck_assert(same_bits(expected, actual, sizeof actual));
    }
}
END_TEST

SUITE(drawing) {
    use_scene(tests);
    tcase_add_test(tests, a_plain_load_gives_meshes_cameras_and_lights);
    tcase_add_test(tests, lists_what_the_camera_sees_in_place);
    tcase_add_test(tests, tries_a_mesh_that_cannot_be_read_once);
    tcase_add_test(tests, draws_all_or_reports_a_lack_of_memory);
    tcase_add_test(tests, checks_morph_weights_and_skins);
    tcase_add_test(tests, the_box_holds_every_vertex_in_any_pose);
    tcase_add_test(tests, every_kernel_gives_the_same_skin);
}
