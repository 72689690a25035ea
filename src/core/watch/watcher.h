/* Watchers: the public face of the journal.
 *
 * A watcher remembers which entity it last saw in the scene at each slot. A poll compares that with
 * the slots in its feed, so what came and went between two polls is never reported. */
#ifndef SG_CORE_WATCH_WATCHER_H
#define SG_CORE_WATCH_WATCHER_H

#include "scenegraph.h"

/* Takes back the last poll, which succeeded, for a caller that could not pass its changes on. The
 * next poll then gives them too. */
void sg_watcher_undo_poll(sg_watcher *watcher);

#endif
