/* A surface's trees against trying every triangle, which is what it does without memory. */
#include "space/colliders/body.h"
#include "support/random.h"
#include "support/scene.h"

enum { VERTICES = 90, TRIANGLES = 80, INSTANCES = 5 };

static generator dice;
static float positions[VERTICES][3];
static uint32_t indices[TRIANGLES][3];
static sg_render_matrix matrices[INSTANCES];

/* A strip that wanders on a grid, so that many corners coincide, with a few long triangles. */
static void make_geometry(sg_primitive primitives[2]) {
    for (int i = 1; i < VERTICES; i++)
        for (int axis = 0; axis < 3; axis++)
            positions[i][axis] = positions[i - 1][axis] + (float)random_below(&dice, 3) - 1;
    for (uint32_t i = 0; i < TRIANGLES; i++)
        for (uint32_t corner = 0; corner < 3; corner++)
            indices[i][corner] = one_in(&dice, 20) ? random_below(&dice, VERTICES) : i + corner;
    for (int i = 0; i < 2; i++)
        primitives[i] = (sg_primitive){.index_count = 3 * TRIANGLES / 2,
                                       .positions = positions[0],
                                       .indices = indices[i * TRIANGLES / 2]};
    for (int i = 0; i < INSTANCES; i++) {
        sg_matrix matrix = random_matrix(&dice);
        matrix.translation = random_vec3(&dice, -9, 9);
        matrix.y = sg_vec3_scale(matrix.y, i != 1);
        sg_narrow(matrix, SG_VEC3_ZERO, matrices[i]);
    }
}

static sg_matrix random_placing(void) {
    static const double squashes[] = {1, 1, 1, -1, 1e-4, 1e-9, 0};
    sg_transform squash = at(0, 0, 0);
    squash.scale.z = squashes[random_below(&dice, 7)];
    sg_matrix flattened = sg_matrix_from_transform(&squash), turned = random_matrix(&dice);
    sg_matrix placing = one_in(&dice, 2) ? sg_matrix_then(&flattened, &turned)
                                         : sg_matrix_then(&turned, &flattened);
    placing.translation = random_vec3(&dice, -5, 5);
    return placing;
}

typedef struct answers {
    sg_hit hits[3];
    uint64_t found;
} answers;

static answers ask(const sg_body *body, sg_vec3 direction, double radius) {
    answers got = {0};
    sg_convex capsule;
    sg_make_capsule(&capsule, SG_VEC3_ZERO, sg_vec3_scale(direction, 3), radius, 0);
    got.found += sg_body_raycast(body, direction, INFINITY, &got.hits[0]);
    got.found += 2 * sg_body_sphere_cast(body, radius, direction, 20, &got.hits[1]);
    got.found += 4 * sg_body_sphere_cast(body, radius, SG_VEC3_ZERO, 0, &got.hits[2]);
    got.found += 8 * sg_body_meets(body, &capsule);
    return got;
}

static void free_index(sg_index_slot *slot) {
    if (slot->index)
        slot->free_index(slot->index, slot->allocator);
}

START_TEST(the_trees_change_no_answer) {
    dice = seeded(20 + (uint64_t)_i);
    sg_primitive primitives[2];
    make_geometry(primitives);
    sg_allocator allocator = sg_get_allocator(scene.world);
    sg_asset_mesh meshes[2];
    sg_instances instances[2];
    for (int i = 0; i < 2; i++) {
        meshes[i] = (sg_asset_mesh){.geometry = {primitives, 2}, .triangles.allocator = &allocator};
        instances[i] = (sg_instances){matrices, INSTANCES, .tree.allocator = &allocator};
    }
    int hits = 0;
    for (long step = run_length(500, 50000); step > 0; step--) {
        sg_matrix matrix = random_placing();
        const float *corner = positions[random_below(&dice, VERTICES)];
        sg_vec3 direction =
            sg_vec3_unit(sg_matrix_point((sg_vec3){corner[0], corner[1], corner[2]}, &matrix));
        double radius = random_between(&dice, 0, 2);
        answers got[2];
        for (int i = 0; i < 2; i++) {
            /* The first never gets its memory, and the second only after a few refusals. */
            heap_ration(&scene.heap, i * (size_t)(run_length(500, 50000) - step));
            sg_body body = {true, .surface = {&meshes[i], _i ? &instances[i] : NULL, matrix, 0}};
            got[i] = ask(&body, direction, radius);
        }
        scene.heap.drought = 0;
        require(same_bits(&got[0], &got[1], sizeof *got), "a tree changed an answer");
        hits += (int)(got[0].found & 1);
    }
    ck_assert(hits > 50 && !meshes[0].triangles.index && meshes[1].triangles.index);
    free_index(&meshes[1].triangles);
    free_index(&instances[1].tree);
}
END_TEST

SUITE(space_surfaces) {
    use_scene(tests);
    tcase_add_loop_test(tests, the_trees_change_no_answer, 0, 2);
}
