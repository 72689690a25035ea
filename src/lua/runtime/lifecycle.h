/* Running the begin and end hooks.
 *
 * A component has a phase, and a target: the phase that its entity's place calls for. An edit that
 * moves, enables or destroys an entity gathers the components under it in a batch, sets their
 * targets, and then moves the whole batch towards them one phase at a time. A hook that makes such
 * an edit starts a nested batch, so the outer one reads each target again before each step. A phase
 * changes before its hook runs, so none runs twice. The journal notes every such edit too, whoever
 * made it, and the next tick runs the hooks of any component whose phase is still wrong.
 *
 * A subtree on its way out of the scene is marked as leaving while its end hooks run. That holds
 * the targets under it at SGL_OUTSIDE, whatever the hooks add to it or do to it.
 *
 * Nothing here raises, and nothing may raise past an open batch. */
#ifndef SGL_RUNTIME_LIFECYCLE_H
#define SGL_RUNTIME_LIFECYCLE_H

#include "lua/runtime/components.h"

/* A batch is all of `runtime.batched` from its start on. */
typedef uint32_t sgl_batch;

static inline sgl_batch sgl_open_batch(const sgl_world *world) {
    return world->runtime.batched_count;
}

static inline void sgl_close_batch(sgl_world *world, sgl_batch batch) {
    if (world->core)
        world->runtime.batched_count = batch;
}

/* The component at a place in the batches, or NULL if it has gone. */
static inline sgl_component *sgl_batched(const sgl_world *world, uint32_t place) {
    return place < world->runtime.batched_count ? sgl_follow(world, world->runtime.batched[place])
                                                : NULL;
}

bool sgl_reserve_batches(sgl_world *world, uint32_t count);

static inline bool sgl_add_to_batch(sgl_world *world, uint32_t index) {
    sgl_runtime *runtime = &world->runtime;
    if (runtime->batched_count == runtime->batched_capacity &&
        !sgl_reserve_batches(world, runtime->batched_count + 1))
        return false;
    runtime->batched[runtime->batched_count++] = sgl_refer(world, index);
    return true;
}

/* Adds the components of a subtree to the innermost batch, parents first. With `enabled_only` it
 * passes over disabled descendants. False if there is no memory. */
bool sgl_gather(sgl_world *world, sg_entity top, bool enabled_only);

/* Whether the batch's hooks can start. Like an allocation, it can run a finalizer. */
bool sgl_has_room_for(const sgl_call *call, sgl_batch batch);

/* Brings each component in line with where its entity is, and closes the batch. */
void sgl_reconcile(const sgl_call *call, sgl_batch batch);

/* Detaches the components that a failed call had added, so that they can be used again, and closes
 * the batch. */
void sgl_take_back_batch(const sgl_call *call, sgl_batch batch);

/* The runtime's marks among a node's flags. */
enum {
    SGL_LEAVING = SG_NODE_FIRST_HOST_MARK,
    SGL_DYING = SG_NODE_FIRST_HOST_MARK << 1, /* it is leaving to be destroyed */
    /* Set and cleared again by one search. */
    SGL_VISITED = SG_NODE_FIRST_HOST_MARK << 2,
    SGL_COVERED = SG_NODE_FIRST_HOST_MARK << 3
};

/* An entity that is to leave the scene, and the marks that it had. */
typedef struct sgl_departure {
    sg_entity entity;
    uint32_t marks;
} sgl_departure;

/* Marks the entities and runs the end hooks of the batch, which it closes. The caller then takes
 * them out, if the world is still open, and calls sgl_end_departure: whatever has stayed in the
 * scene begins again. */
void sgl_begin_departure(const sgl_call *call, sgl_departure *tops, size_t count, uint32_t marks,
                         sgl_batch batch);
void sgl_end_departure(const sgl_call *call, const sgl_departure *tops, size_t count);

/* Destroys a subtree in the core, and lets go of all that Lua keeps for it. It runs no hook. */
sg_status sgl_destroy(const sgl_call *call, sg_entity top);

/* Runs the hooks for what the journal has noted: the host's edits, and what a lack of memory left
 * undone. Components whose entity the host destroyed get their end hooks here, late, so that they
 * can let go of what they hold. */
void sgl_catch_up(const sgl_call *call);

/* The phase that the component's place calls for, if nothing above it is leaving. */
static inline sgl_phase sgl_natural_phase(const sgl_world *world, const sgl_component *component) {
    sg_slot slot = sg_slot_of(world->core, component->entity);
    if (component->removing || component->orphaned ||
        !sg_node_has(world->core, slot, SG_NODE_IN_SCENE))
        return SGL_OUTSIDE;
    return sg_node_has(world->core, slot, SG_NODE_ACTIVE) ? SGL_RUNNING : SGL_ADDED;
}

static inline void sgl_leave_rosters(sgl_runtime *runtime, sgl_component *component) {
    for (int roster = 0; roster < SGL_ROSTERS; roster++)
        runtime->rosters[roster].has_ended |= component->listed >> roster & 1;
    component->listed = 0;
    component->began = 0;
}

#endif
