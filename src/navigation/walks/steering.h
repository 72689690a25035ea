/* One tick of one walk. */
#ifndef SG_NAVIGATION_WALKS_STEERING_H
#define SG_NAVIGATION_WALKS_STEERING_H

#include "navigation/walks/walk.h"

typedef enum sg_walk_outcome { SG_WALKING, SG_ARRIVED, SG_GAVE_UP } sg_walk_outcome;

/* Sets the character's velocity. A failure may come with any outcome. */
sg_status sg_steer(sg_world *world, sg_slot slot, sg_walk_record *walk, double dt,
                   sg_walk_outcome *outcome);

#endif
