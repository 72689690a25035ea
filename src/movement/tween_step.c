/* Advancing tweens. */
#include "core/parts/built_in.h"
#include "movement/tween.h"

static sg_status write_fields(sg_world *world, sg_slot slot, const sg_tween_record *tween,
                              sg_progress progress) {
    size_t length = 0;
    const sg_pool_type *type =
        tween->component
            ? sg_find_built_in(world, slot, sg_label_text(world, tween->component, &length))
            : NULL;
    sg_status status = sg_write_tweened_fields(world, slot, type, tween->fields, progress);
    /* Before the end, an overshoot or another tween may make two fields conflict for a few ticks.
     * That is no failure. */
    return status == SG_ERROR_ARGUMENT && !sg_is_over(&tween->movement) ? SG_OK : status;
}

static sg_status apply(sg_world *world, sg_slot slot, const sg_tween_record *tween,
                       sg_progress progress) {
    if (tween->fields)
        return write_fields(world, slot, tween, progress);
    return sg_write_movement(world, slot, &tween->movement, tween->movement.parts, progress)
               ? SG_OK
               : SG_ERROR_NOT_FINITE;
}

sg_status sg_apply_tween(sg_world *world, sg_entity entity, uint64_t serial, sg_progress progress) {
    const sg_tween_record *tween = sg_find_tween(world, entity, serial);
    if (!tween)
        return SG_OK;
    SG_TRY(sg_check_writable(world));
    return apply(world, (sg_slot)entity, tween, progress);
}

typedef struct stepper {
    sg_world *world;
    sg_movement_events *events;
    double dt;
    sg_status status;
} stepper;

/* Deals with a tween that is over, or whose values could not be written. */
static void settle(stepper *stage, sg_slot slot, sg_tween_record *tween, sg_status status) {
    if (status == SG_ERROR_MEMORY) { /* it writes them in a later tick */
        stage->status = status;
        return;
    }
    if (status != SG_ERROR_NOT_FOUND) /* which means that the host removed its component */
        sg_add_movement_event(stage->world, stage->events, slot, tween->serial,
                              status == SG_OK ? SG_MOVEMENT_ENDED : SG_MOVEMENT_FAILED);
    sg_vacate_tween(stage->world, tween);
}

static void step(stepper *stage, sg_slot slot, sg_tween_record *tween) {
    if (!tween->serial || tween->paused)
        return;
    if (!sg_reserve_movement_event(stage->world, stage->events)) {
        stage->status = SG_ERROR_MEMORY;
        return;
    }
    bool is_over = sg_run_clock(&tween->movement, stage->dt);
    sg_progress progress = sg_progress_of(&tween->movement, is_over);
    if (progress.uneased || (tween->fields && sg_has_script_fields(tween->fields))) {
        sg_add_movement_event(stage->world, stage->events, slot, tween->serial,
                              SG_MOVEMENT_NEEDS_SCRIPT);
        return;
    }
    sg_status status = apply(stage->world, slot, tween, progress);
    if (is_over || status != SG_OK)
        settle(stage, slot, tween, status);
}

/* Steps all of an entity's tweens, and returns whether that has removed its record. */
static __attribute__((noinline)) bool step_all(stepper *stage, sg_slot slot,
                                               sg_tween_record *first) {
    uint32_t places = sg_tween_places(first);
    if (!sg_own_tweens(stage->world, first)) {
        stage->status = SG_ERROR_MEMORY;
        return false;
    }
    for (uint32_t place = 0; place < places; place++)
        step(stage, slot, sg_tween_at(first, place));
    return !first->serial && sg_tidy_tweens(stage->world, slot);
}

/* A short cut to the same result, for the usual case: an entity's only tween moves its transform
 * forwards, and has no event. For any other case it changes nothing, and returns false. */
static inline bool step_quickly(sg_world *world, sg_slot slot, sg_tween_record *only, double dt) {
    sg_movement *movement = &only->movement;
    double time = movement->time + dt;
    if (only->others || only->fields || only->paused || movement->easing == SG_EASING_SCRIPT ||
        time + SG_TIME_TOLERANCE >= movement->length)
        return false;
    double share = time / movement->length;
    if (movement->easing != SG_EASING_LINEAR)
        share = sg_ease(movement->easing, share);
    if (!sg_write_movement(world, slot, movement, movement->parts, (sg_progress){.share = share}))
        return false;
    movement->time = time;
    return true;
}

sg_status sg_step_tweens(sg_world *world, double dt, sg_movement_events *events) {
    sg_pool pool = world->pools[SG_POOL_TWEENS];
    stepper stage = {world, events, dt, SG_OK};
    for (uint32_t place = 0; place < pool.count;) {
        sg_tween_record *first = (sg_tween_record *)(void *)pool.records + place;
        sg_slot slot = pool.owners[place];
        /* Removing a record moves the last one, which has not had its step, into its place. */
        if (sg_simulates(world, slot) && !step_quickly(world, slot, first, dt) &&
            step_all(&stage, slot, first))
            pool.count--;
        else
            place++;
    }
    return stage.status;
}
