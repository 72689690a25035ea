/* It needs the core alone, so that it can be built for other processors. */
#include "support/scripted_scene.h"

#include "support/random.h"

enum { ACTORS = 2000, FRAMES = 120, EDITS_PER_FRAME = 150, TOP_LEVEL = 100 };

typedef struct stage {
    sg_world *world;
    generator random;
    sg_entity actors[ACTORS];
    uint64_t hash;
} stage;

static bool record(stage *play, sg_status status) {
    unsigned char code = (unsigned char)status;
    hash_bytes(&play->hash, &code, 1);
    return status == SG_OK;
}

static void fill_vacancies(stage *play) {
    for (uint32_t i = 0; i < ACTORS; i++) {
        if (sg_is_valid(play->world, play->actors[i]))
            continue;
        sg_entity parent =
            i < TOP_LEVEL ? sg_root(play->world) : play->actors[random_below(&play->random, i)];
        sg_transform local = random_transform(&play->random);
        record(play, sg_create(play->world, parent, "", 0, &local, &play->actors[i]));
    }
}

static sg_status edit(stage *play) {
    sg_world *world = play->world;
    sg_entity actor = play->actors[random_below(&play->random, ACTORS)];
    sg_entity other = play->actors[random_below(&play->random, ACTORS)];
    sg_transform value = random_transform(&play->random);
    sg_matrix matrix = random_matrix(&play->random);
    sg_keep keep = (sg_keep)random_below(&play->random, 2);
    sg_space space = (sg_space)random_below(&play->random, 3);
    bool rarely = one_in(&play->random, 10);
    sg_origin origin = {.entity = other, .ignored_parts = rarely ? SG_ROTATION : 0};
    switch (random_below(&play->random, 10)) {
    case 0:
        return sg_set_parent(world, actor, other, keep);
    case 1:
        return sg_set_origin(world, actor, space == SG_SPACE_WORLD ? &origin : NULL, keep);
    case 2:
        return sg_destroy(world, actor);
    case 3:
        return sg_set_global(world, actor, &value, SG_ALL_PARTS);
    case 4:
        return sg_set_option(world, actor, SG_OPTION_AFFINE, rarely);
    case 5:
        return sg_set_post_matrix(world, actor, rarely ? &matrix : NULL);
    case 6:
        return sg_translate(world, actor, space, value.translation);
    case 7:
        return sg_rotate(world, actor, space, value.rotation);
    case 8:
        return sg_move_forward(world, actor, value.translation.x);
    default:
        return sg_set_local(world, actor, &value, SG_ALL_PARTS);
    }
}

static void observe(stage *play, sg_entity actor) {
    sg_transform global;
    sg_matrix matrix;
    const sg_render_matrix *rendered = sg_get_local_to_world(play->world, actor);
    if (record(play, sg_get_global(play->world, actor, &global)))
        hash_bytes(&play->hash, &global, sizeof global);
    if (record(play, sg_get_world_matrix(play->world, actor, &matrix)))
        hash_bytes(&play->hash, &matrix, sizeof matrix);
    if (rendered)
        hash_bytes(&play->hash, rendered, sizeof *rendered);
}

static void play_frame(stage *play, int frame) {
    for (int i = 0; i < EDITS_PER_FRAME; i++)
        record(play, edit(play));
    fill_vacancies(play);
    for (int i = 0; i < TOP_LEVEL; i++) {
        sg_transform local = random_transform(&play->random);
        record(play, sg_set_local(play->world, play->actors[i], &local, SG_ALL_PARTS));
    }
    record(play, sg_end_tick(play->world));
    sg_render_options options = {.alpha = 1, .center_entity = play->actors[0]};
    record(play, sg_update_local_to_world(play->world, &options, NULL));
    for (int i = frame % 8; i < ACTORS; i += 8)
        observe(play, play->actors[i]);
}

uint64_t hash_scripted_scene(void) {
    stage play = {.random = {7}};
    if (sg_world_create(NULL, &play.world) != SG_OK)
        return 0;
    fill_vacancies(&play);
    for (int frame = 0; frame < FRAMES; frame++)
        play_frame(&play, frame);
    sg_world_release(play.world);
    return play.hash;
}
