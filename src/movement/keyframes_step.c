/* Advancing keyframed movements. */
#include "movement/keyframes.h"
#include "movement/tween.h"

/* The place of the first key that is still ahead at that time, or else of the last. */
static uint32_t find_key(const sg_block *route, double time) {
    const sg_key *keys = SG_ITEMS(const sg_key, route);
    uint32_t low = 0, high = route->count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (keys[middle].end <= time + SG_TIME_TOLERANCE)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void load_segment(sg_keyframes_record *keyframes, double time) {
    sg_movement *movement = &keyframes->movement;
    const sg_key *keys = SG_ITEMS(const sg_key, keyframes->route);
    keyframes->key = find_key(keyframes->route, time);
    const sg_key *key = &keys[keyframes->key];
    movement->from = movement->to = keyframes->start;
    if (key > keys)
        sg_copy_parts(&movement->from, &key[-1].pose, key[-1].parts_so_far);
    sg_copy_parts(&movement->to, &key->pose, key->parts_so_far);
    movement->begin = key > keys ? key[-1].end : 0;
    movement->end = key->end;
    movement->easing = key->easing;
    movement->parts = keys[keyframes->route->count - 1].parts_so_far;
    if (movement->parts & SG_ROTATION)
        movement->arc = sg_arc_between(movement->from.rotation, movement->to.rotation);
}

/* Readies a run that has no segment yet. One that came from elsewhere may have a start. */
static void prepare(const sg_world *world, sg_slot slot, sg_keyframes_record *keyframes) {
    if (!keyframes->started)
        keyframes->start = sg_local_of(world, slot);
    keyframes->started = true;
    const sg_block *route = keyframes->route;
    keyframes->movement.length = SG_ITEMS(const sg_key, route)[route->count - 1].end;
    keyframes->movement.begin = keyframes->movement.end = 0;
}

static inline void step(sg_world *world, sg_slot slot, sg_keyframes_record *keyframes, double dt,
                        sg_movement_events *events) {
    sg_movement *movement = &keyframes->movement;
    if (!keyframes->started || movement->length == 0)
        prepare(world, slot, keyframes);
    /* A script may change the mode at any time. */
    movement->passes = keyframes->mode == SG_KEYFRAMES_ONESHOT ? 1 : INFINITY;
    movement->ping_pong = keyframes->mode == SG_KEYFRAMES_PINGPONG;

    bool is_over = sg_run_clock(movement, dt);
    double time = sg_time_in_pass(movement);
    if (time + SG_TIME_TOLERANCE < movement->begin || time + SG_TIME_TOLERANCE >= movement->end)
        load_segment(keyframes, time);
    sg_progress progress = sg_progress_of(movement, is_over);
    if (progress.uneased) {
        sg_add_movement_event(world, events, slot, 0, SG_MOVEMENT_NEEDS_SCRIPT);
    } else if (!sg_write_movement(world, slot, movement, movement->parts, progress)) {
        sg_add_movement_event(world, events, slot, 0, SG_MOVEMENT_FAILED);
    } else if (is_over) {
        keyframes->playing = false;
        keyframes->finished = true;
        sg_add_movement_event(world, events, slot, 0, SG_MOVEMENT_ENDED);
    }
}

sg_status sg_step_keyframes(sg_world *world, double dt, sg_movement_events *events) {
    const sg_pool pool = world->pools[SG_POOL_KEYFRAMES];
    sg_status status = SG_OK;
    for (uint32_t place = 0; place < pool.count; place++) {
        sg_keyframes_record *keyframes = (sg_keyframes_record *)(void *)pool.records + place;
        if (!keyframes->playing || !sg_simulates(world, pool.owners[place]))
            continue;
        if (sg_reserve_movement_event(world, events))
            step(world, pool.owners[place], keyframes, dt, events);
        else
            status = SG_ERROR_MEMORY;
    }
    return status;
}

bool sg_keyframes_need_easing(const sg_world *world, sg_entity entity, uint32_t *key,
                              double *share) {
    const sg_keyframes_record *keyframes = sg_keyframes_of(world, entity);
    if (!keyframes || !keyframes->playing || !sg_simulates(world, (sg_slot)entity))
        return false;
    sg_progress progress = sg_progress_of(&keyframes->movement, false);
    *key = keyframes->key;
    *share = progress.share;
    return progress.uneased;
}

sg_status sg_ease_keyframes(sg_world *world, sg_entity entity, double share) {
    uint32_t key = 0;
    double uneased = 0;
    if (!sg_keyframes_need_easing(world, entity, &key, &uneased))
        return SG_OK;
    SG_TRY(sg_check_writable(world));
    const sg_movement *movement = &sg_keyframes_of(world, entity)->movement;
    /* Tweens come after keyframes, but they have been stepped already. */
    unsigned parts =
        sg_split_translation(movement->parts) & ~sg_tweened_parts(world, (sg_slot)entity);
    return sg_write_movement(world, (sg_slot)entity, movement, parts, (sg_progress){.share = share})
               ? SG_OK
               : SG_ERROR_NOT_FINITE;
}
