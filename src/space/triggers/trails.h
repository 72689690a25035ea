/* Continuous colliders, which triggers notice along their paths.
 *
 * A trail records where such a collider was at the last update of the overlaps. One that has just
 * appeared has none, so a script may still put it in place. It gets one at the next of these: the
 * start of a tick, the stage before physics, and the update itself. */
#ifndef SG_SPACE_TRIGGERS_TRAILS_H
#define SG_SPACE_TRIGGERS_TRAILS_H

#include "space/tree/index.h"

extern const sg_pool_type sg_trail_pool;

/* Gives a trail to each continuous collider that lacks one. It does nothing in a world with neither
 * triggers nor overlaps. */
sg_status sg_start_trails(sg_world *world);

typedef void (*sg_crossing_fn)(void *user, sg_slot trigger, sg_slot other);

/* Reports, once each, the pairs of a trigger and something that it notices which met on their way
 * from the trails' starts. It may report some that still meet. */
sg_status sg_find_crossings(sg_world *world, const sg_index *index, sg_crossing_fn report,
                            void *user);

/* Starts every trail again where its collider was last found. */
void sg_restart_trails(sg_world *world);

#endif
