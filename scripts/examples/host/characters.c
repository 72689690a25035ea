/* A C game with no Lua. It loads a character, makes two of it, plays a clip on one and a blend on
 * the other, and draws what the file's camera sees.
 *
 *     cc characters.c -o characters $(pkg-config --cflags --libs scenegraph)
 *     ./characters ../../../docs/arm.gltf
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/cglm.h>
#include <scenegraph.h>

enum { TICKS = 30 };

static void check(sg_status status, const char *subject) {
    if (status != SG_OK) {
        fprintf(stderr, "characters: %s: %s\n", subject, sg_status_text(status));
        exit(1);
    }
}

static uint32_t find_clip(const sg_asset *asset, const char *name) {
    uint32_t clip = 0;
    check(sg_find_clip(asset, name, strlen(name), &clip), name);
    return clip;
}

static sg_entity place(sg_world *world, sg_asset *asset, double x) {
    sg_transform holder = {{x, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    sg_entity model = SG_NO_ENTITY;
    check(sg_instantiate(world, asset, sg_root(world), &holder, &model), "instantiating");
    return model;
}

/* What a vertex shader does. cglm's parameters are not const, but these calls only read. */
static void shade(const sg_draw *draw, const sg_primitive *primitive, size_t vertex, vec3 drawn) {
    vec3 point, moved;
    glm_vec3_copy((float *)&primitive->positions[vertex * 3], point);
    for (size_t i = 0; i < draw->morph_count; i++)
        if (primitive->targets[i].positions)
            glm_vec3_muladds((float *)&primitive->targets[i].positions[vertex * 3],
                             (float)draw->morph_weights[i], point);
    if (!draw->skin || !primitive->joints) {
        if (draw->instances)
            glm_mat4_mulv3((vec4 *)draw->instances[draw->instance_count - 1], point, 1, point);
        glm_mat4_mulv3((vec4 *)*draw->matrix, point, 1, drawn);
        return;
    }
    glm_vec3_zero(drawn);
    for (size_t i = vertex * 4; i < vertex * 4 + 4; i++) {
        glm_mat4_mulv3((vec4 *)draw->skin[primitive->joints[i]], point, 1, moved);
        glm_vec3_muladds(moved, primitive->weights[i], drawn);
    }
}

/* A renderer would upload each geometry once. This prints where each last vertex is drawn. */
static void draw_frame(sg_world *world, sg_entity camera) {
    const sg_draw *draws = NULL;
    size_t count = 0;
    check(sg_update_local_to_world(world, NULL, NULL), "render matrices");
    check(sg_get_draw_list(world, camera, &draws, &count), "the draw list");
    for (const sg_draw *draw = draws; draw < draws + count; draw++) {
        for (size_t i = 0; draw->geometry && i < draw->geometry->count; i++) {
            const sg_primitive *primitive = &draw->geometry->primitives[i];
            vec3 last;
            shade(draw, primitive, primitive->vertex_count - 1, last);
            printf("%s: triangles %zu, joints %zu, instances %zu, ends at x %.2f, y %.2f\n",
                   sg_get_name(world, draw->entity, NULL), primitive->index_count / 3,
                   draw->joint_count, draw->instance_count, last[0], last[1]);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: characters FILE\n", stderr);
        return 2;
    }
    char message[256];
    sg_asset *asset = NULL;
    check(sg_asset_read(argv[1], NULL, &asset, message, sizeof message), message);
    sg_world *world = NULL;
    check(sg_world_create(NULL, &world), "the world");

    sg_entity left = place(world, asset, 0), right = place(world, asset, 3), camera = SG_NO_ENTITY;
    check(sg_find(world, left, "[this].Camera", strlen("[this].Camera"), &camera), "Camera");
    sg_clip_weight mix[] = {{find_clip(asset, "Bend"), 0.5}, {find_clip(asset, "Stretch"), 0.5}};
    check(sg_play(world, left, mix[0].clip, &(sg_play_options){.loop = true}), "playing");
    check(sg_blend(world, right, mix, 2, NULL), "blending");
    sg_asset_release(asset); /* the models keep it */

    for (int tick = 0; tick < TICKS; tick++) {
        check(sg_animate(world, 1.0 / 60), "animating");
        check(sg_end_tick(world), "the tick");
    }
    draw_frame(world, camera);
    sg_world_release(world);
    return 0;
}
