/* What a language binding may know of a world's storage, beyond scenegraph.h.
 *
 * These are inline, so they cost what reading the field would. The world must be open. */
#ifndef SG_EMBED_WORLD_H
#define SG_EMBED_WORLD_H

#include "core/motion/time.h"
#include "core/store/inlining.h"
#include "core/store/journal.h"
#include "core/store/labels.h"
#include "core/store/memory.h"
#include "core/store/pool.h"
#include "core/store/scripts.h"
#include "core/store/world.h"
#include "pools/types.h"

/* For memory that should count as the world's. */
static inline sg_allocator *sg_allocator_of(sg_world *world) {
    return &world->allocator;
}

static inline size_t sg_allocated_bytes(const sg_world *world) {
    return world->allocator.bytes;
}

/* Whether anyone but the caller holds a reference to the world. */
static inline bool sg_is_shared(const sg_world *world) {
    return world->references > 1;
}

/* Whether a snapshot of the world has ever been taken, so that an id may be given twice. */
static inline bool sg_has_had_snapshot(const sg_world *world) {
    return world->services[SG_SERVICE_ARCHIVE] != NULL;
}

/* Registers a script runtime for the engine to call; see core/store/scripts.h. */
static inline void sg_attach_scripts(sg_world *world, sg_scripts *scripts) {
    sg_tie(&scripts->tether, world, &world->scripts);
}

/* As sg_get_time. */
static inline double sg_now(const sg_world *world) {
    return world->time.now;
}

/* Serials */

/* The last result of sg_next_serial. The next is one more. */
static inline uint64_t sg_last_serial(const sg_world *world) {
    return world->last_serial;
}

/* Keeps sg_next_serial above a serial that came from a file, and returns that serial. */
static inline uint64_t sg_reserve_serial(sg_world *world, uint64_t serial) {
    if (serial > world->last_serial)
        world->last_serial = serial;
    return serial;
}

/* Slots */

/* Every entity's slot is below this. */
static inline uint32_t sg_slot_count(const sg_world *world) {
    return world->slot_count;
}

/* How many slots the world has room for. It suits the size of an array that is kept by slot. */
static inline uint32_t sg_slot_capacity(const sg_world *world) {
    return world->slot_capacity;
}

static inline sg_slot sg_parent_slot(const sg_world *world, sg_slot slot) {
    return world->nodes[slot].parent;
}

static inline bool sg_has_children(const sg_world *world, sg_slot slot) {
    return world->nodes[slot].first_child != SG_NO_SLOT;
}

static inline uint32_t sg_node_flags(const sg_world *world, sg_slot slot) {
    return world->nodes[slot].flags;
}

static inline bool sg_has_origin_callbacks(const sg_world *world) {
    return world->callbacks.count > 0;
}

/* Whether any entity has an origin callback with that `user`. */
static inline bool sg_has_callbacks_of(const sg_world *world, const void *user) {
    SG_BITSET_EACH (slot, &world->callbacks)
        if (sg_extra_of(world, slot)->callback->user == user)
            return true;
    return false;
}

/* Records and labels */

static inline uint32_t sg_record_count(const sg_world *world, sg_pool_kind kind) {
    return world->pools[kind].count;
}

/* NULL until the pool is first used. */
static inline const sg_pool_type *sg_pool_type_of(const sg_world *world, sg_pool_kind kind) {
    return world->pools[kind].type;
}

/* The entity of the record at `place`, which is below sg_record_count. */
static inline sg_slot sg_record_owner(const sg_world *world, sg_pool_kind kind, uint32_t place) {
    return world->pools[kind].owners[place];
}

/* Call after editing a record in place, so that watchers and indexes hear of it. */
static inline void sg_note_edit(sg_world *world, sg_slot slot, sg_pool_kind kind) {
    sg_journal_edited(&world->journal, slot, kind);
}

/* Steps through the entity's tags, newest first. `*cursor` starts as 0. It gives SG_NO_LABEL at the
 * end. */
static inline sg_label sg_next_tag(const sg_world *world, sg_slot slot, uint32_t *cursor) {
    const sg_labels *labels = &world->labels;
    do
        *cursor =
            *cursor ? labels->holdings[*cursor].next_on_entity : sg_first_holding(labels, slot);
    while (*cursor && labels->entries[labels->holdings[*cursor].label].is_class);
    return *cursor ? labels->holdings[*cursor].label : SG_NO_LABEL;
}

static inline uint32_t sg_label_references(const sg_world *world, sg_label label) {
    return world->labels.entries[label].references;
}

#endif
