/* The course of a trial, and the comparisons between the world and the model. */
#include "support/trial.h"

#include <stdlib.h>

#include "core/edit/validate.h"
#include "core/transform/pose.h"

enum { CALM_PERIOD = 600, REBUILD_PERIOD = 1700 };

static sg_entity id_of(const model_node *node) {
    return node ? node->id : SG_NO_ENTITY;
}

static void validate(const trial *run) {
    const char *broken = sg_validate(scene.world);
    trial_require(run, !broken, broken);
}

bool trial_in_scene(const trial *run, const model_node *node) {
    return model_top(node) == run->nodes[0];
}

model_node *trial_pick(trial *run) {
    return run->nodes[random_below(&run->random, run->count)];
}

static void check_links(const trial *run, const model_node *node) {
    const sg_world *world = scene.world;
    sg_entity id = node->id;
    trial_require(run, sg_get_parent(world, id) == id_of(node->parent), "parent");
    trial_require(run, sg_first_child(world, id) == id_of(node->first_child), "first child");
    trial_require(run, sg_next_sibling(world, id) == id_of(node->next_sibling), "next sibling");
    trial_require(run, sg_is_in_scene(world, id) == trial_in_scene(run, node), "in the scene");
    sg_origin origin = {0};
    bool has_origin = sg_get_origin(world, id, &origin);
    trial_require(run, has_origin == (node->is.origin || node->is.beacon), "has an origin");
    trial_require(run, origin.entity == id_of(node->is.origin), "origin");
    trial_require(run, origin.user == node->is.beacon, "origin callback");
}

static void check_fields(const trial *run, const model_node *node) {
    const sg_world *world = scene.world;
    sg_transform local = local_of(node->id);
    sg_matrix post;
    trial_require(run, same_bits(&local, &node->is.local, sizeof local), "local transform");
    trial_require(run, strcmp(sg_get_name(world, node->id, NULL), node->is.name) == 0, "name");
    trial_require(run, sg_get_post_matrix(world, node->id, &post) == node->is.has_post, "post");
    trial_require(run, sg_has_transform(world, node->id) == node->is.has_transform, "component");
    for (sg_option option = 0; (int)option < OPTION_COUNT; option++)
        trial_require(run, sg_get_option(world, node->id, option) == node->is.options[option],
                      "option");
}

static void check_path(const trial *run, sg_entity source, const model_node *node) {
    char path[8192];
    size_t length = 0;
    sg_entity found = SG_NO_ENTITY;
    assert_ok(sg_get_path(scene.world, source, node->id, path, sizeof path, &length));
    trial_require(run, length < sizeof path, "the path is too long for this test");
    sg_status status = sg_find(scene.world, source, path, length, &found);
    trial_require(run, status == SG_OK && found == node->id, path);
}

void trial_check_node(trial *run, const model_node *node) {
    sg_transform global = global_of(node->id);
    model_pose expected = model_global(node), actual = model_pose_of(&global);
    trial_require(run, model_poses_agree(&expected, &actual, SG_ALL_PARTS), "global transform");

    sg_matrix matrix;
    assert_ok(sg_get_world_matrix(scene.world, node->id, &matrix));
    model_pose drawn = model_drawn(node);
    model_matrix rows = model_matrix_of(&matrix);
    trial_require(run, model_matrix_agrees(&drawn, &rows, 1e-9), "world matrix");

    hash_bytes(&run->hash, &global, sizeof global);
    hash_bytes(&run->hash, &matrix, sizeof matrix);
    check_links(run, node);
    check_fields(run, node);
    if (trial_in_scene(run, node)) {
        check_path(run, SG_NO_ENTITY, node);
        const model_node *source = run->nodes[run->step % run->count];
        if (trial_in_scene(run, source))
            check_path(run, source->id, node);
    }
}

void trial_check_all(trial *run) {
    size_t detached = 0;
    for (uint32_t i = 0; i < run->count; i++) {
        trial_check_node(run, run->nodes[i]);
        detached += !trial_in_scene(run, run->nodes[i]);
    }
    sg_stats stats = sg_world_stats(scene.world);
    trial_require(run, stats.entities == run->count - 1, "the count of entities");
    trial_require(run, stats.detached == detached, "the count of detached entities");
    /* A watcher's own memory is not the world's. */
    trial_require(run, run->watcher || stats.bytes == scene.heap.bytes, "the count of bytes");
    validate(run);
}

void trial_begin_attempt(trial *run, trial_attempts *attempts) {
    attempts->bytes = scene.heap.bytes;
    if (run->plan.starved)
        heap_ration(&scene.heap, attempts->grants);
}

bool trial_should_retry(trial *run, trial_attempts *attempts, sg_status status) {
    scene.heap.drought = 0;
    if (!run->plan.starved || status != SG_ERROR_MEMORY)
        return false;
    /* Spare room that a failed call keeps is not asked for again, so the count starts afresh. */
    attempts->grants = scene.heap.bytes > attempts->bytes ? 0 : attempts->grants + 1;
    trial_require(run, attempts->grants < 1000, "the call never has enough memory");
    trial_check_all(run);
    return true;
}

static void update(trial *run) {
    bool ends_tick = one_in(&run->random, 2);
    if (!run->plan.lazy)
        TRIAL_CALL(run, SG_OK, ends_tick ? sg_end_tick(scene.world) : sg_update(scene.world));
    if (ends_tick && run->plan.interpolate)
        trial_record_tick(run);
    validate(run);
    if (one_in(&run->random, 6))
        trial_check_all(run);
    if (one_in(&run->random, 8))
        trial_render(run);
}

static void take_step(trial *run) {
    trial_edit(run);
    validate(run);
    if (one_in(&run->random, run->plan.read_odds))
        trial_check_node(run, trial_pick(run));
    if (one_in(&run->random, run->plan.update_odds))
        update(run);
    if (one_in(&run->random, 16 * run->plan.update_odds))
        trial_render(run);
    if (run->watcher && one_in(&run->random, 6))
        trial_poll(run);
}

/* Frames in which much moves and little is edited, when the core puts its rows back in order. */
static void stay_calm(trial *run) {
    for (int frame = 0; frame < 12; frame++) {
        trial_move_top_level(run, one_in(&run->random, 4) ? 30 : 1);
        if (one_in(&run->random, 2))
            trial_edit(run);
        update(run);
        for (int read = 0; read < 50; read++)
            trial_check_node(run, trial_pick(run));
    }
}

/* Nearly everything goes and comes back, so the core gives up memory and grows again. */
static void rebuild(trial *run) {
    uint32_t count = run->count;
    while (run->count > 1 + count / 20)
        trial_destroy(run, run->nodes[1 + random_below(&run->random, run->count - 1)]);
    update(run);
    trial_check_all(run);
    while (run->count < count)
        trial_spawn(run);
}

uint64_t run_trial(trial_plan plan) {
    reopen_scene(
        (sg_world_options){.max_entities = plan.population - 1, .interpolate = plan.interpolate});
    trial run = {.plan = plan, .random = seeded(plan.seed), .count = 1};
    run.nodes = calloc(plan.population, sizeof(model_node *));
    run.nodes[0] = calloc(1, sizeof(model_node));
    *run.nodes[0] = (model_node){
        .id = scene.root,
        .is = {.name = "",
               .local = at(0, 0, 0),
               .options = {[SG_OPTION_ENABLED] = true, [SG_OPTION_INTERPOLATE] = true}}};
    run.nodes[0]->is.has_transform = sg_has_transform(scene.world, scene.root);
    for (int i = 0; i < BEACON_COUNT; i++)
        run.beacons[i] = random_transform(&run.random);

    if (plan.watched)
        trial_start_watching(&run);
    while (run.count < plan.population * 3 / 4)
        trial_spawn(&run);
    for (; run.step < plan.steps; run.step++) {
        take_step(&run);
        if (run.step % CALM_PERIOD == CALM_PERIOD - 1)
            stay_calm(&run);
        if (run.step % REBUILD_PERIOD == REBUILD_PERIOD - 1)
            rebuild(&run);
    }
    trial_check_all(&run);
    trial_stop_watching(&run);

    for (uint32_t i = 0; i < run.count; i++)
        free(run.nodes[i]);
    free(run.nodes);
    return run.hash;
}
