/* The stages of a tick that need no Lua, and their order.
 *
 * No stage calls a script. Each leaves an array of events, which a host reads, or which the binding
 * turns into hooks before it runs the next stage. */
#include "core/motion/arguments.h"
#include "core/store/world.h"
#include "navigation/walks/walk.h"

static sg_status first_failure(sg_status earlier, sg_status later) {
    return earlier != SG_OK ? earlier : later;
}

sg_status sg_update_poses(sg_world *world, double dt) {
    SG_TRY(sg_check_writable(world));
    SG_TRY(sg_check_amount(dt));
    return sg_animate(world, dt);
}

sg_status sg_update_characters(sg_world *world, double dt) {
    SG_TRY(sg_check_writable(world));
    SG_TRY(sg_check_amount(dt));
    return sg_steer_walks(world, dt);
}

sg_status sg_tick(sg_world *world, double dt) {
    SG_TRY(sg_begin_tick(world, dt));
    sg_status status = sg_update_poses(world, dt);
    status = first_failure(status, sg_update_characters(world, dt));
    status = first_failure(status, sg_update_overlaps(world));
    return first_failure(status, sg_end_tick(world));
}
