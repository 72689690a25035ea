/* The game as it starts: a yard with pillars, a ramp, a lift and a door, and those who live in it.
 */
#include <string.h>

#include "game.h"

sg_entity named(const sg_world *world, sg_entity top, const char *name) {
    sg_entity entity = top;
    while (entity && strcmp(sg_get_name(world, entity, NULL), name) != 0)
        entity = sg_next_descendant(world, top, entity);
    require(entity != SG_NO_ENTITY, name);
    return entity;
}

uint32_t clip_of(const sg_world *world, sg_entity model, const char *name) {
    uint32_t clip;
    MUST(sg_find_clip(sg_model_asset(world, model), name, strlen(name), &clip));
    return clip;
}

static sg_transform at(double x, double y, double z) {
    return (sg_transform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
}

static sg_entity spawn(sg_world *world, sg_entity parent, sg_transform local) {
    sg_entity entity;
    MUST(sg_create(world, parent, "", 0, &local, &entity));
    return entity;
}

static sg_entity solid(sg_world *world, sg_entity parent, sg_transform local, sg_shape shape,
                       sg_vec3 size) {
    sg_entity entity = spawn(world, parent, local);
    sg_collider collider = sg_default_collider(shape);
    collider.size = size;
    collider.radius = size.x / 2;
    collider.height = size.y;
    MUST(sg_set_collider(world, entity, &collider));
    return entity;
}

static sg_entity load(sg_world *world, const char *path, sg_transform holder) {
    sg_load_options options = {.read = read_file, .holder = &holder};
    sg_entity model;
    char message[256];
    require(!sg_load_model(world, sg_root(world), path, &options, &model, message, sizeof message),
            message);
    return model;
}

static void build_yard(sg_world *world, game_cast *cast) {
    sg_entity level = cast->level = spawn(world, sg_root(world), at(0, 0, 0));
    sg_navigation navigation = sg_default_navigation();
    MUST(sg_set_navigation(world, level, &navigation));
    solid(world, level, at(0, -0.5, 0), SG_SHAPE_BOX, (sg_vec3){26, 1, 26});
    /* Square pillars leave holes in the ground with many equally good ways to cut round them. */
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            sg_shape shape = row == 3 ? SG_SHAPE_CAPSULE : SG_SHAPE_BOX;
            solid(world, level, at(4.4 * column - 9.6, 1, 4.2 * row - 9.6), shape,
                  (sg_vec3){0.8, 3, 0.8});
        }
    }
    sg_transform tilted = at(8, 0.4, 4);
    tilted.rotation = (sg_quat){0.13, 0.2, 0, 1};
    solid(world, level, tilted, SG_SHAPE_BOX, (sg_vec3){4, 0.3, 7});
    solid(world, level, at(-4, 0.1, 8), SG_SHAPE_BOX, (sg_vec3){5, 0.25, 3});

    cast->door = solid(world, level, at(1, 1, 7), SG_SHAPE_BOX, (sg_vec3){3, 2, 0.3});
    cast->lift = solid(world, sg_root(world), at(18, 0, 0), SG_SHAPE_BOX, (sg_vec3){4, 0.2, 4});
    sg_keyframe keys[] = {{SG_ALL_PARTS, at(18, 3, 1), 1.3, "ease_in_out_sine"},
                          {SG_ALL_PARTS, at(19, 1, -2), 0.9, "ease"}};
    keys[0].local.rotation = (sg_quat){0, 0.7, 0, 0.6};
    MUST(sg_set_keyframes(world, cast->lift, keys, 2, SG_KEYFRAMES_PINGPONG));
    MUST(sg_play_keyframes(world, cast->lift));

    for (int i = 0; i < 3; i++) {
        sg_entity zone =
            solid(world, level, at(6.0 * i - 6, 1, 0), (sg_shape)i, (sg_vec3){4, 6, 5});
        MUST(sg_set_trigger_filter(world, zone, NULL));
    }
}

static void add_characters(sg_world *world, game_cast *cast) {
    sg_character character = sg_default_character();
    for (int i = 0; i < WALKERS; i++) {
        cast->walkers[i] = spawn(world, sg_root(world), at(3.1 * i - 8, 0.5, i % 2 ? -11.5 : 11));
        MUST(sg_set_character(world, cast->walkers[i], &character));
    }
    sg_entity rider = spawn(world, sg_root(world), at(18.7, 0.2, 0.4));
    MUST(sg_set_character(world, rider, &character));

    cast->biped = load(world, "docs/biped.gltf", at(8, 0, -3));
    MUST(sg_set_character(world, cast->biped, &character));
    MUST(sg_play_extended(world, cast->biped, clip_of(world, cast->biped, "Walk"),
                          &(sg_play_options){.loop = true, .speed = 1.1},
                          &(sg_play_extras){.root_motion = named(world, cast->biped, "Hips")}));
}

game_cast build_level(sg_world *world) {
    game_cast cast = {0};
    sg_entity root = sg_root(world);
    MUST(sg_seed_random(world, 2024));
    build_yard(world, &cast);
    add_characters(world, &cast);
    for (int i = 0; i < DANCERS; i++) {
        sg_entity dancer = cast.dancers[i] = load(world, "docs/hero.gltf", at(2.0 * i, 0, 15));
        MUST(sg_add_clip_event(sg_model_asset(world, dancer), clip_of(world, dancer, "Walk"), 0.4,
                               "step", 4));
    }
    for (int i = 0; i < SPINNERS; i++)
        cast.spinners[i] = spawn(world, i ? cast.spinners[i / 2] : root, at(0.3, 1, 0.1 * i));
    cast.turret = spawn(world, root, at(0, 5, 0));
    cast.bullet = solid(world, root, at(-12, 2.9, 0), SG_SHAPE_SPHERE, (sg_vec3){0.1, 0.1, 0.1});
    MUST(sg_set_continuous(world, cast.bullet, true));
    cast.camera = spawn(world, root, at(0, 12, -20));
    sg_camera camera = sg_default_camera();
    MUST(sg_set_camera(world, cast.camera, &camera));
    return cast;
}
