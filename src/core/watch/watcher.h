/* Watchers: the journal as a host sees it.
 *
 * A watcher remembers which entity it last saw in each slot, and whether that was enabled. A poll
 * compares this with the slots that its feeds have marked, so whatever was done and undone between
 * two polls is not reported. */
#ifndef SG_CORE_WATCH_WATCHER_H
#define SG_CORE_WATCH_WATCHER_H

#include "core/watch/filter.h"

/* Makes a watcher, which keeps its own copy of the filter. */
sg_status sg_watch(sg_world *world, const sg_watch_filter *filter, sg_watcher **watcher);

/* Undoes the last poll, which must have succeeded, for a caller that could not deliver its changes.
 * The next poll then gives them too. */
void sg_watcher_undo_poll(sg_watcher *watcher);

#endif
