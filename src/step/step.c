/* The stages of a tick that need no Lua, and their order.
 *
 * No stage calls a script. Each leaves an array of events, which a host reads, or which the binding
 * turns into hooks before it runs the next stage. */
#include "character/character.h"
#include "core/motion/arguments.h"
#include "movement/keyframes.h"
#include "movement/tween.h"
#include "navigation/walks/walk.h"
#include "space/triggers/trails.h"

static sg_status first_failure(sg_status earlier, sg_status later) {
    return earlier != SG_OK ? earlier : later;
}

static sg_status update_movement(sg_world *world, double dt) {
    if (world->pools[SG_POOL_KEYFRAMES].count == 0 && world->pools[SG_POOL_TWEENS].count == 0 &&
        !world->services[SG_SERVICE_MOVEMENT])
        return SG_OK;
    sg_movement_events *events = sg_restart_movement_events(world);
    if (!events)
        return SG_ERROR_MEMORY;
    sg_status status = sg_step_keyframes(world, dt, events);
    return first_failure(status, sg_step_tweens(world, dt, events));
}

/* Where two of these move the same part of an entity, the later one wins. */
sg_status sg_update_poses(sg_world *world, double dt) {
    SG_TRY(sg_check_writable(world));
    SG_TRY(sg_check_amount(dt));
    sg_status status = sg_start_trails(world);
    status = first_failure(status, sg_animate(world, dt));
    return first_failure(status, update_movement(world, dt));
}

sg_status sg_update_characters(sg_world *world, double dt) {
    SG_TRY(sg_check_writable(world));
    SG_TRY(sg_check_amount(dt));
    sg_status status = sg_start_trails(world);
    status = first_failure(status, sg_steer_walks(world, dt));
    return first_failure(status, sg_move_characters(world, dt));
}

sg_status sg_tick(sg_world *world, double dt) {
    SG_TRY(sg_begin_tick(world, dt));
    sg_status status = sg_update_poses(world, dt);
    status = first_failure(status, sg_update_characters(world, dt));
    status = first_failure(status, sg_update_overlaps(world));
    return first_failure(status, sg_end_tick(world));
}
