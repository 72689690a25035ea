/* Snapshots: copies of all of a world's state in the core, which it can be put back to in place.
 *
 * The state is a handful of arrays and every pool, so a snapshot is mostly memcpy, and shares the
 * blocks and assets that records refer to. Services are left alone: restoring notes in the journal
 * whatever differs, and they follow. Serials are not taken back, and neither is the count of slots:
 * the slots made since go to the end of the free list, which gives out the same ids.
 *
 * An id can be given twice only across a restore. So each entity that a snapshot has seen gets a
 * birth number, which tells it from another that later has its id. */
#ifndef SG_SNAPSHOT_SNAPSHOT_H
#define SG_SNAPSHOT_SNAPSHOT_H

#include "core/store/world.h"

typedef struct sg_birth {
    uint32_t generation;
    uint32_t number; /* 0 for none */
} sg_birth;

/* Zeroed, it is empty. It must not move, and becomes empty again when its world is freed. */
struct sg_snapshot {
    sg_tether tether;
    sg_allocator allocator;
    sg_world image; /* its arrays lie in `bytes` */
    const sg_birth *births;
    char *bytes;
    size_t capacity;
    size_t history_count;
    /* Each group as its serial, its count and its members. */
    const uint64_t *groups, *groups_end;
    bool filled;
    /* Between preparing and taking. */
    char *larger; /* takes the place of `bytes` */
    size_t larger_capacity, next_history_count;
};

/* The number of the entity with that id, living or just destroyed; 0 if no snapshot has seen it. */
uint32_t sg_birth_number(const sg_world *world, sg_entity entity);

/* Called for each entity that gets a birth number. If it returns false, the snapshot is not
 * taken. */
typedef bool (*sg_birth_fn)(void *user, sg_entity entity, uint32_t number);

/* Does all that can fail, for a world that has just been updated. The snapshot keeps its contents
 * until sg_fill_snapshot. */
sg_status sg_prepare_snapshot(sg_world *world, sg_snapshot *snapshot, sg_birth_fn note_birth,
                              void *user);
void sg_fill_snapshot(sg_world *world, sg_snapshot *snapshot);

/* Frees what it holds, and leaves it empty. */
void sg_clear_snapshot(sg_snapshot *snapshot);

/* Blocks that a restore has allocated beforehand, so that it cannot fail halfway. */
typedef struct sg_spares {
    void *matrices, *callbacks; /* lists, linked through their first bytes */
} sg_spares;

/* Called for each slot whose entity a restore changes, with the birth number of the entity that
 * comes back, or 0. */
typedef void (*sg_rebirth_fn)(void *user, sg_slot slot, uint32_t number);

/* Lists those slots, and changes nothing. */
void sg_each_rebirth(const sg_world *world, const sg_snapshot *snapshot, sg_rebirth_fn tell,
                     void *user);

/* Does all that can fail. If it succeeds, sg_restore must follow, with no edit between.
 * `tell` may be NULL. */
sg_status sg_prepare_restore(sg_world *world, const sg_snapshot *snapshot, sg_spares *spares);
void sg_restore(sg_world *world, const sg_snapshot *snapshot, sg_spares *spares, sg_rebirth_fn tell,
                void *user);

#endif
