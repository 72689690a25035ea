/* What taking a snapshot and restoring one have in common. An image is a snapshot's copy of the
 * sg_world struct, whose pointers lead to its copies of the arrays. */
#ifndef SG_SNAPSHOT_IMAGE_H
#define SG_SNAPSHOT_IMAGE_H

#include "snapshot/snapshot.h"

/* A service that lists a world's snapshots and its entities' birth numbers. The first snapshot
 * makes it. */
typedef struct sg_archive {
    sg_service service;
    sg_tether *snapshots;
    sg_birth *births; /* by slot, as of the latest snapshot or restore */
    uint32_t birth_count, last_number;
} sg_archive;

static inline sg_archive *sg_archive_of(const sg_world *world) {
    return (sg_archive *)world->services[SG_SERVICE_ARCHIVE];
}

/* One of a world's arrays: where its pointer is in an sg_world, and how much of it is in use. */
typedef struct sg_state_array {
    size_t pointer, size;
    size_t zeroed; /* a by-slot array's item size: beyond `size`, it counts as zero */
} sg_state_array;

enum { SG_MOST_STATE_ARRAYS = 48 + 3 * SG_POOL_KINDS };

/* Lists the arrays that hold the state of a world or of an image, and returns how many. */
size_t sg_list_state_arrays(const sg_world *world, size_t history_count, sg_state_array *parts);

static inline char *sg_state_array_in(const sg_world *world, const sg_state_array *part) {
    char *array = NULL;
    memcpy((void *)&array, (const char *)world + part->pointer, sizeof array);
    return array;
}

/* The bitsets that are part of the state, as offsets in an sg_world. */
enum { SG_STATE_BITSETS = 6 };
extern const size_t sg_state_bitsets[SG_STATE_BITSETS];

/* Take and give up the references that the nodes and records of `holder` have into `world`. */
void sg_retain_references(sg_world *world, const sg_world *holder);
void sg_release_references(sg_world *world, const sg_world *holder);

#endif
