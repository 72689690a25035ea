/* Sorting the rows back into the order that a sweep likes, with no holes.
 *
 * It works in place, as Cheney's collector copies: the sorted rows are their own queue, and each
 * in turn draws its dependents to the end of them. Another tree starts whenever the queue gets
 * short, so a row's origin is neither in its block nor far behind it. The order is only a matter
 * of speed, so the sort can pause, and the world can change meanwhile. */
#ifndef SG_CORE_TRANSFORM_LAYOUT_H
#define SG_CORE_TRANSFORM_LAYOUT_H

#include "scenegraph.h"

/* Sorts some rows, if that is worth it now. `moved` is empty. */
void sg_tend_layout(sg_world *world);

#endif
