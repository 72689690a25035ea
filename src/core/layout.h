/* Keeping the rows in order and close together, a little at each update. */
#ifndef SG_CORE_LAYOUT_H
#define SG_CORE_LAYOUT_H

#include "core/world.h"

/* Moves every misplaced row after its origin. Stopped by a lack of memory, it can go on later. */
bool sg_settle_rows(sg_world *world);

/* Fills holes from the end, once there are too many. No row is misplaced, before or after. */
void sg_compact_rows(sg_world *world);

#endif
