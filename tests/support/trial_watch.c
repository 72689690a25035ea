/* A copy of the scene that is kept by a watcher alone, and must agree with the world. */
#include <stdlib.h>

#include "core/watch/watcher.h"
#include "support/trial.h"

struct trial_mirror {
    sg_entity id;
    sg_transform global;
    sg_matrix matrix;
    uint64_t simulating; /* as wide as the rest, so that entries compare as bytes */
};

static struct trial_mirror *mirror_of(const trial *run, sg_entity id) {
    return &run->mirror[sg_render_index(id)];
}

static struct trial_mirror as_it_is(sg_entity id) {
    struct trial_mirror entry = {.id = id, .global = global_of(id)};
    entry.simulating = sg_is_simulating(scene.world, id);
    assert_ok(sg_get_world_matrix(scene.world, id, &entry.matrix));
    return entry;
}

void trial_start_watching(trial *run) {
    assert_ok(sg_watcher_create(scene.world, &run->watcher));
    run->mirror = calloc(run->plan.population + 1, sizeof *run->mirror);
}

void trial_stop_watching(trial *run) {
    sg_watcher_free(run->watcher);
    free(run->mirror);
}

static void apply(trial *run, const sg_changes *changes) {
    for (size_t i = 0; i < changes->left_count; i++) {
        trial_require(run, mirror_of(run, changes->left[i])->id == changes->left[i], "left twice");
        mirror_of(run, changes->left[i])->id = SG_NO_ENTITY;
    }
    for (size_t i = 0; i < changes->entered_count; i++) {
        trial_require(run, !mirror_of(run, changes->entered[i])->id, "entered twice");
        *mirror_of(run, changes->entered[i]) = (struct trial_mirror){
            changes->entered[i], .simulating = sg_is_simulating(scene.world, changes->entered[i])};
    }
    for (size_t i = 0; i < changes->moved_count; i++) {
        sg_entity id = changes->moved[i];
        trial_require(run, mirror_of(run, id)->id == id, "moved outside the scene");
        uint64_t simulating = mirror_of(run, id)->simulating;
        *mirror_of(run, id) = as_it_is(id);
        mirror_of(run, id)->simulating = simulating;
    }
    size_t count = 0;
    const sg_entity *changed = sg_watcher_changed(run->watcher, &count);
    for (size_t i = 0; i < count; i++) {
        trial_require(run, mirror_of(run, changed[i])->id == changed[i],
                      "changed outside the scene");
        mirror_of(run, changed[i])->simulating = sg_is_simulating(scene.world, changed[i]);
    }
    run->mirrored += changes->entered_count - changes->left_count;
}

void trial_poll(trial *run) {
    sg_changes changes;
    TRIAL_CALL(run, SG_OK, sg_watcher_poll(run->watcher, &changes));
    if (one_in(&run->random, 4)) {
        sg_watcher_undo_poll(run->watcher);
        return;
    }
    apply(run, &changes);
    size_t in_scene = 0;
    for (uint32_t i = 1; i < run->count; i++)
        if (trial_in_scene(run, run->nodes[i])) {
            struct trial_mirror now = as_it_is(run->nodes[i]->id);
            trial_require(run, same_bits(&now, mirror_of(run, now.id), sizeof now), "unreported");
            in_scene++;
        }
    trial_require(run, in_scene == run->mirrored, "an entity left unreported");
}
