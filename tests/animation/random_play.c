/* Seeded runs of every call on a few models, among edits of their nodes. */
#include "animation/model.h"
#include "animation/rig.h"
#include "core/edit/clone.h"
#include "core/transform/compose.h"
#include "maths/transform.h"
#include "support/kernels.h"
#include "support/scene.h"

enum { MODELS = 4 };

typedef struct run {
    generator random;
    sg_asset *asset;
    sg_entity holders[MODELS];
    uint64_t hash;
} run;

static sg_entity any_node(run *r, sg_entity model) {
    return sg_model_node(scene.world, model, random_below(&r->random, RIG_NODES));
}

static sg_play_options any_options(run *r, sg_entity model) {
    generator *random = &r->random;
    sg_play_options options = {.layer = random_below(random, 4)};
    options.speed = random_between(random, -3, 3);
    options.weight = one_in(random, 2) ? 1 : random_between(random, 0, 1);
    options.fade = one_in(random, 3) ? 0 : random_between(random, 0, 3);
    options.mask = one_in(random, 3) ? any_node(r, model) : SG_NO_ENTITY;
    options.loop = one_in(random, 2);
    options.additive = one_in(random, 4);
    options.keep = one_in(random, 3);
    return options;
}

static sg_status any_blend(run *r, sg_entity model, const sg_play_options *options) {
    sg_clip_weight weights[RIG_CLIPS];
    size_t count = 1 + random_below(&r->random, RIG_CLIPS);
    for (size_t i = 0; i < count; i++) {
        weights[i].clip = random_below(&r->random, RIG_CLIPS);
        weights[i].weight = i > 0 && one_in(&r->random, 4) ? 0 : random_between(&r->random, 0.1, 2);
    }
    uint32_t free_clips[] = {weights->clip, random_below(&r->random, RIG_CLIPS)};
    sg_play_extras extras = {any_node(r, model), free_clips, .free_count = count % 3};
    return sg_blend_extended(scene.world, model, weights, count, options,
                             count % 4 ? &extras : NULL);
}

static sg_status replace(run *r, sg_entity *holder, sg_entity original) {
    sg_entity made = SG_NO_ENTITY;
    if (sg_model_asset(scene.world, original) && one_in(&r->random, 2))
        SG_TRY(sg_clone_subtree(scene.world, original, true, &made));
    else
        SG_TRY(sg_instantiate(scene.world, r->asset, SG_NO_ENTITY, &SG_TRANSFORM_IDENTITY, &made));
    sg_status status = sg_set_parent(scene.world, made, scene.root, SG_KEEP_LOCAL);
    sg_destroy(scene.world, status == SG_OK ? *holder : made);
    *holder = status == SG_OK ? made : *holder;
    return status;
}

static sg_status any_call(run *r) {
    generator *random = &r->random;
    sg_entity *holder = &r->holders[random_below(random, MODELS)], model = *holder;
    sg_entity other = r->holders[random_below(random, MODELS)], node = any_node(r, model);
    sg_play_options options = any_options(r, model);
    uint32_t clip = random_below(random, RIG_CLIPS), kind = random_below(random, 20);
    sg_transform local = random_transform(random);
    if (kind == 0 || !sg_model_asset(scene.world, model))
        return replace(r, holder, other);
    if (kind == 1)
        return node ? sg_destroy(scene.world, node) : SG_OK;
    if (kind == 2)
        return node ? sg_set_local(scene.world, node, &local, SG_ALL_PARTS) : SG_OK;
    if (kind == 3)
        return sg_set_option(scene.world, model, SG_OPTION_ENABLED, !options.keep);
    if (kind == 4)
        return sg_sample(scene.world, model, clip, options.speed);
    if (kind < 7)
        return sg_stop(scene.world, model, options.layer, options.fade);
    if (kind < 10)
        return any_blend(r, model, &options);
    if (kind == 10 && node)
        return sg_aim(scene.world, node, local.translation, NULL, 1, options.weight);
    if (kind == 11 && node && sg_get_parent(scene.world, node) != model)
        return sg_reach(scene.world, node, local.translation, &local.scale, options.weight, NULL);
    if (kind < 15)
        return sg_play_extended(scene.world, model, clip, &options,
                                &(sg_play_extras){.root_motion = node});
    return sg_play(scene.world, model, clip, &options);
}

static void require_sound_records(void) {
    for (sg_pool_kind kind = SG_POOL_MODEL; kind <= SG_POOL_PLAYER; kind++) {
        const sg_pool *pool = &scene.world->pools[kind];
        for (uint32_t place = 0; place < pool->count; place++)
            require(pool->type->is_sound(scene.world, pool->owners[place], sg_pool_at(pool, place)),
                    "a %s is not sound", pool->type->name);
    }
}

/* What its children are composed with. A read differs by rounding where it has to normalise. */
static sg_transform stored_global_of(sg_entity entity) {
    sg_slot slot = sg_slot_of(scene.world, entity);
    sg_transform spare;
    assert_ok(sg_refresh(scene.world, slot));
    return *sg_global_of(scene.world, slot, &spare);
}

/* Hashes the poses. A global transform must be what the local ones give, so no write was missed. */
static uint64_t hash_poses(void) {
    uint64_t hash = 0;
    for (sg_entity e = sg_first_child(scene.world, scene.root); e;
         e = sg_next_descendant(scene.world, scene.root, e)) {
        sg_entity parent = sg_get_parent(scene.world, e);
        sg_transform local = local_of(e), above = stored_global_of(parent), global = global_of(e);
        sg_vec3 expected = sg_transform_compose(&local, &above).translation;
        require(sg_quat_is_unit(local.rotation), "a rotation is off unit length");
        require(same_bits(&expected, &global.translation, sizeof expected),
                "a global transform is stale");
        hash_bytes(&hash, &local, sizeof local);
    }
    return hash;
}

static uint64_t hash_playbacks(const run *r) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < MODELS * 3; i++) {
        sg_playback p = {0};
        sg_get_playback(scene.world, r->holders[i / 3], 1 + i % 3, &p);
        hash_bytes(&hash, (double[]){(double)p.id, p.clip, p.time, p.speed, p.weight},
                   5 * sizeof(double));
    }
    return hash;
}

/* Makes the call fail at each of its allocations in turn, and then lets it through. */
static void call_when_starved(run *r) {
    generator before = r->random;
    uint64_t playbacks = hash_playbacks(r);
    size_t entities = sg_world_stats(scene.world).entities;
    for (size_t grants = 0;; grants += 1 + grants / 4) {
        r->random = before;
        heap_ration(&scene.heap, grants);
        sg_status status = any_call(r);
        scene.heap.drought = 0;
        if (status != SG_ERROR_MEMORY)
            return;
        require_sound_records();
        require(hash_playbacks(r) == playbacks && sg_world_stats(scene.world).entities == entities,
                "a failed call changed something");
    }
}

static uint64_t play(uint64_t seed, long steps, bool starved) {
    reopen_scene((sg_world_options){0});
    run r = {seeded(seed), make_rig(seed, &scene.heap), .hash = 0};
    for (uint32_t clip = 0; clip < RIG_CLIPS; clip++)
        assert_ok(sg_add_clip_event(r.asset, clip, 0.5, "step", 4));
    for (long step = 0; step < steps; step++) {
        if (starved)
            call_when_starved(&r);
        else
            assert_ok(any_call(&r));
        if (one_in(&r.random, 2))
            continue;
        assert_ok(sg_animate(scene.world, random_between(&r.random, 0, 0.4)));
        if (one_in(&r.random, 2))
            assert_ok(sg_update(scene.world));
        require_sound_records();
        assert_sound(scene.world);
        hash_bytes(&r.hash, &(uint64_t){hash_poses()}, sizeof(uint64_t));
    }
    sg_asset_release(r.asset);
    clear_models();
    return r.hash;
}

START_TEST(gives_the_same_bits_on_every_kernel) {
    long steps = run_length(1500, 100000);
    ck_assert(use_kernel(0));
    uint64_t expected = play(1, steps, false);
    for (int kernel = 1; kernel < KERNEL_COUNT; kernel++)
        if (use_kernel(kernel))
            ck_assert_msg(play(1, steps, false) == expected, "%s differs", kernel_names[kernel]);
}
END_TEST

START_TEST(is_the_same_after_calls_that_ran_out_of_memory) {
    long steps = run_length(1000, 50000);
    ck_assert(play(2, steps, true) == play(2, steps, false));
}
END_TEST

START_TEST(leaks_nothing_when_adding_clips_or_stepping_runs_out_of_memory) {
    sg_asset *lender = make_rig(4, &scene.heap);
    bool done = false;
    for (size_t grants = 0; !done; grants += 1 + grants / 64) {
        sg_asset *asset = make_rig(3, &scene.heap);
        sg_entity model = SG_NO_ENTITY;
        uint32_t first = 0;
        assert_ok(sg_instantiate(scene.world, asset, scene.root, &SG_TRANSFORM_IDENTITY, &model));
        heap_ration(&scene.heap, grants);
        done = sg_add_clips(asset, lender, &first) == SG_OK;
        ck_assert_uint_eq(sg_clip_count(asset), done ? 2 * RIG_CLIPS : RIG_CLIPS);
        done = done && sg_add_clip_event(asset, first, 0, "step", 4) == SG_OK &&
               sg_play(scene.world, model, first, &(sg_play_options){.layer = 2}) == SG_OK &&
               sg_animate(scene.world, 0.1) == SG_OK;
        scene.heap.drought = 0;
        assert_ok(sg_animate(scene.world, 0.1));
        require_sound_records();
        assert_ok(sg_destroy(scene.world, model));
        sg_asset_release(asset);
    }
    sg_asset_release(lender);
    clear_models();
}
END_TEST

SUITE(random_play) {
    use_scene(tests);
    tcase_add_test(tests, gives_the_same_bits_on_every_kernel);
    tcase_add_test(tests, is_the_same_after_calls_that_ran_out_of_memory);
    tcase_add_test(tests, leaks_nothing_when_adding_clips_or_stepping_runs_out_of_memory);
}
