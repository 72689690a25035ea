/* Checks on the arguments of the public motion calls. */
#ifndef SG_CORE_MOTION_ARGUMENTS_H
#define SG_CORE_MOTION_ARGUMENTS_H

#include "maths/quat.h"

/* A distance, an angle, a rate or a time. */
static inline sg_status sg_check_amount(double amount) {
    return !isfinite(amount) ? SG_ERROR_NOT_FINITE : amount < 0 ? SG_ERROR_ARGUMENT : SG_OK;
}

static inline sg_status sg_check_space(sg_space space) {
    return (unsigned)space <= SG_SPACE_WORLD ? SG_OK : SG_ERROR_ARGUMENT;
}

/* These two normalise in place. What is of unit length already keeps its bits. */

static inline sg_status sg_take_rotation(sg_quat *rotation) {
    if (sg_quat_is_unit(*rotation))
        return SG_OK;
    if (!sg_quat_is_finite(*rotation))
        return SG_ERROR_NOT_FINITE;
    if (sg_quat_is_zero(*rotation))
        return SG_ERROR_ARGUMENT;
    *rotation = sg_quat_rescaled(*rotation);
    return SG_OK;
}

static inline sg_status sg_take_direction(sg_vec3 *direction) {
    sg_quat padded = {direction->x, direction->y, direction->z, 0};
    sg_status status = sg_take_rotation(&padded);
    *direction = (sg_vec3){padded.x, padded.y, padded.z};
    return status;
}

#endif
