/* A world's time, and its fixed step.
 *
 * Something that is due at a time counts as due from SG_TIME_TOLERANCE before it, so that sixty
 * rounded sixtieths make a second. Ticks are added up by Kahan summation, since the plain sum of
 * hours of them would drift by more than that tolerance. */
#ifndef SG_CORE_MOTION_TIME_H
#define SG_CORE_MOTION_TIME_H

#include "scenegraph.h"

#define SG_TIME_TOLERANCE 1e-9

/* Whether time could go `seconds` further and stay finite. */
sg_status sg_check_time(const sg_world *world, double seconds);

#endif
