/* One tick of the game. C leaves the order of arguments open, so it draws once per statement. */
#include <math.h>

#include "game.h"
#include "support/random.h"

#define DT (1.0 / 60)

static double draw(sg_world *world, double low, double high) {
    double number;
    MUST(sg_random(world, &number));
    return low + number * (high - low);
}

static sg_vec3 draw_vector(sg_world *world, double size) {
    sg_vec3 v;
    v.x = draw(world, -size, size);
    v.y = draw(world, -size, size);
    v.z = draw(world, -size, size);
    return v;
}

static sg_transform pose_of(sg_world *world, sg_entity entity) {
    sg_transform global;
    MUST(sg_get_global(world, entity, &global));
    return global;
}

static void note(game_record *record, uint64_t number) {
    hash_bytes(&record->hash, &number, sizeof number);
}

static void send_walkers(sg_world *world, const game_cast *cast, int tick) {
    for (int i = 0; i < WALKERS; i++) {
        sg_walk walk;
        if (sg_get_walk(world, cast->walkers[i], &walk) || tick % 10 != i)
            continue;
        sg_walk_options options = {.speed = draw(world, 3, 7)};
        bool found;
        MUST(sg_get_random_ground(world, cast->level, NULL, 0, &options.point, &found));
        require(found, "there is ground");
        if (i == 0)
            options.target = cast->walkers[1];
        MUST(sg_go_to(world, cast->walkers[i], &options, NULL));
    }
    if (tick % 97 == 50) {
        sg_character jumper;
        require(sg_get_character(world, cast->walkers[2], &jumper), "a walker is a character");
        jumper.vertical_speed = 6;
        MUST(sg_set_character(world, cast->walkers[2], &jumper));
    }
}

static void start_tweens(sg_world *world, const game_cast *cast, int tick) {
    static const char *const easings[] = {"ease_out_elastic", "ease_in_sine", "ease_in_out",
                                          "ease_out_bounce", "ease_in_back"};
    if (tick % 9 == 0) {
        sg_tween_target target = {.parts =
                                      SG_TRANSLATION | (tick % 2 ? SG_ROTATION : SG_TWEEN_TURN)};
        target.local.translation = draw_vector(world, 2);
        target.axis = draw_vector(world, 1);
        target.local.rotation = (sg_quat){target.axis.x, target.axis.y, target.axis.z, 0.4};
        target.angle = draw(world, -20, 20) * (tick % 4 ? 1 : 1e9);
        MUST(sg_tween(world, cast->spinners[tick % SPINNERS], &target, draw(world, 0.3, 1.5),
                      &(sg_tween_options){.easing = easings[tick % 5]}, NULL));
    }
    if (tick % 200 == 100) {
        sg_tween_target swing = {.parts = SG_TWEEN_TURN, .axis = {0, 1, 0}, .angle = 1.1};
        MUST(sg_tween(world, cast->door, &swing, 0.2, NULL, NULL));
    }
}

static void start_clips(sg_world *world, const game_cast *cast, int tick) {
    if (tick % 11 != 0)
        return;
    sg_entity dancer = cast->dancers[tick % DANCERS];
    sg_clip_weight gaits[] = {{clip_of(world, dancer, "Idle"), 0.2},
                              {clip_of(world, dancer, "Walk"), 1},
                              {clip_of(world, dancer, "Run"), draw(world, 0, 1)}};
    MUST(sg_blend(world, dancer, gaits, 3, &(sg_play_options){.fade = 0.3}));
    if (tick % 3 == 0)
        MUST(sg_play(world, dancer, clip_of(world, dancer, "Fire"),
                     &(sg_play_options){.layer = 2, .fade = 0.1, .additive = tick % 2}));
}

static void aim_and_reach(sg_world *world, const game_cast *cast, game_record *record) {
    sg_transform hero = pose_of(world, cast->walkers[1]);
    sg_ring ring = {{0.1, 1, 0}, -2, 2.5};
    MUST(sg_turn_towards(world, cast->turret, hero.translation, 0.04, &ring, NULL));
    MUST(sg_turn_towards(world, cast->biped, (sg_vec3){7, 0, 9}, 0.01, NULL, NULL));
    MUST(sg_damp(world, cast->camera, (sg_vec3){hero.translation.x, 9, -18}, 2, DT));
    MUST(sg_damp_rotation(world, cast->camera, hero.rotation, draw(world, 1, 60), DT));
    MUST(sg_aim(world, named(world, cast->dancers[0], "Spine"), hero.translation, NULL, 0.8, 0.7));

    sg_entity foot = named(world, cast->biped, "LeftFoot");
    sg_vec3 step = pose_of(world, foot).translation;
    step.y += draw(world, 0, 0.4);
    MUST(sg_reach(world, foot, step, NULL, 0.9, NULL));

    sg_vec3 from, direction;
    sg_hit hit;
    MUST(sg_screen_to_ray(world, cast->camera, 0.4, 0.9, &from, &direction));
    hash_bytes(&record->hash, &direction, sizeof direction);
    MUST(sg_sphere_cast(world, (sg_vec3){0, 4, 0}, 0.2, direction, INFINITY, NULL, &hit));
    if (hit.entity) {
        record->hits++;
        hash_bytes(&record->hash, &hit.distance, sizeof hit.distance);
        hash_bytes(&record->hash, &hit.normal, sizeof hit.normal);
    }
}

static void note_events(const sg_world *world, game_record *record) {
    size_t count;
    const sg_walk_event *walks = sg_get_walk_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        note(record, walks[i].character);
        record->arrivals += walks[i].arrived;
    }
    const sg_overlap_event *overlaps = sg_get_overlap_events(world, &count);
    for (size_t i = 0; i < count; i++, record->overlaps++) {
        note(record, overlaps[i].trigger);
        note(record, overlaps[i].other);
    }
    const sg_clip_event *clips = sg_clip_events(world, &count);
    for (size_t i = 0; i < count; i++, record->clip_events++)
        note(record, clips[i].model);
    const sg_movement_event *movements = sg_get_movement_events(world, &count);
    for (size_t i = 0; i < count; i++, record->movements++)
        note(record, movements[i].entity);
}

void play_tick(sg_world *world, const game_cast *cast, int tick, game_record *record) {
    MUST(sg_begin_tick(world, DT));
    MUST(sg_update_poses(world, DT));
    send_walkers(world, cast, tick);
    start_tweens(world, cast, tick);
    start_clips(world, cast, tick);
    MUST(sg_rotate_around(world, cast->bullet, (sg_vec3){0, 2.9, 6}, (sg_quat){0, 0.3, 0, 1}));
    MUST(sg_update_characters(world, DT));
    aim_and_reach(world, cast, record);
    MUST(sg_update_overlaps(world));
    MUST(sg_end_tick(world));

    note_events(world, record);
    sg_entity root = sg_root(world);
    for (sg_entity entity = root; entity; entity = sg_next_descendant(world, root, entity)) {
        sg_transform global = pose_of(world, entity);
        hash_bytes(&record->hash, &global, sizeof global);
    }
}
