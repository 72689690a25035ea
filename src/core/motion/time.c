#include "core/motion/time.h"

#include "core/motion/arguments.h"
#include "core/store/world.h"

double sg_get_time(const sg_world *world) {
    return world ? world->time.now : 0;
}

double sg_get_fixed_step(const sg_world *world) {
    return world ? world->time.fixed_step : 0;
}

sg_status sg_set_fixed_step(sg_world *world, double seconds) {
    SG_TRY(sg_check_writable(world));
    SG_TRY(sg_check_amount(seconds));
    if (seconds == 0)
        return SG_ERROR_ARGUMENT;
    world->time.fixed_step = seconds;
    return SG_OK;
}

sg_status sg_check_time(const sg_world *world, double seconds) {
    SG_TRY(sg_check_writable(world));
    SG_TRY(sg_check_amount(seconds));
    return isfinite(world->time.now + seconds) ? SG_OK : SG_ERROR_NOT_FINITE;
}

sg_status sg_advance(sg_world *world, double seconds, unsigned *steps, double *alpha) {
    *steps = 0;
    SG_TRY(sg_check_writable(world));
    SG_TRY(sg_check_amount(seconds));
    double step = world->time.fixed_step, owed = world->time.unspent + seconds;
    double due = floor((owed + fmin(SG_TIME_TOLERANCE, step / 1024)) / step);
    double taken = fmin(due, SG_MAX_STEPS), left = owed - due * step;
    SG_TRY(sg_check_time(world, taken * step));
    world->time.unspent = left > 0 && left < step ? left : 0;
    *steps = (unsigned)taken;
    if (alpha)
        *alpha = world->time.unspent / step;
    return SG_OK;
}

sg_status sg_begin_tick(sg_world *world, double dt) {
    SG_TRY(sg_check_time(world, dt));
    sg_time *time = &world->time;
    double step = dt - time->rounding, later = fmax(time->now + step, time->now);
    time->rounding = (later - time->now) - step;
    time->now = later;
    return SG_OK;
}
