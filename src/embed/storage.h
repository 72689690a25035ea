/* Saving, loading and snapshots, in steps between which a binding adds its own state. */
#ifndef SG_EMBED_STORAGE_H
#define SG_EMBED_STORAGE_H

#include "save/load/loading.h"
#include "save/stored/identities.h"
#include "save/write/saver.h"
#include "snapshot/snapshot.h"

/* The world's Time, and its last serial, when the snapshot was filled. */
static inline double sg_snapshot_time(const sg_snapshot *snapshot) {
    return snapshot->image.time.now;
}

static inline uint64_t sg_snapshot_last_serial(const sg_snapshot *snapshot) {
    return snapshot->image.last_serial;
}

#endif
