/* A world's time, and its fixed step.
 *
 * Ticks are summed with Kahan's compensation, or hours of them would drift by more than the
 * tolerance. Whatever is due at a time is due within that tolerance of it, so that sixty steps of a
 * sixtieth make a second. */
#ifndef SG_CORE_MOTION_TIME_H
#define SG_CORE_MOTION_TIME_H

#include "scenegraph.h"

#define SG_TIME_TOLERANCE 1e-9

/* Whether time could go `seconds` further and stay finite. */
sg_status sg_check_time(const sg_world *world, double seconds);

#endif
