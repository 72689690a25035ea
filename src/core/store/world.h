/* A world, and the small steps that every part of the core takes through it. */
#ifndef SG_CORE_STORE_WORLD_H
#define SG_CORE_STORE_WORLD_H

#include "core/store/journal.h"
#include "core/store/labels.h"
#include "core/store/pool.h"
#include "core/store/rows.h"
#include "core/store/sections.h"
#include "core/store/tether.h"
#include "maths/matrix.h"

struct sg_world {
    sg_node *nodes;
    uint32_t slot_count, slot_capacity;
    uint32_t running_callbacks;  /* nothing may change while there are any */
    uint32_t clock, clean_clock; /* see changes.h */
    sg_rows rows;
    sg_props props;
    sg_journal journal;

    sg_extra *extras;
    uint32_t extra_count, extra_capacity, free_extra;
    sg_slot free_slot;
    sg_name_index names;
    sg_render render;
    sg_bitset callbacks; /* slots with an origin callback */
    sg_cycle_search cycle_search;

    uint32_t entity_count, detached_count, origin_count;
    bool reuses_answers;                  /* of callbacks, in an edit that can no longer fail */
    uint32_t trimmed_at;                  /* the count of slots at the last update */
    uint32_t last_moved, last_recomposed; /* by the last update */
    sg_layout layout;

    sg_labels labels;
    sg_pool pools[SG_POOL_KINDS];
    sg_service *services[SG_SERVICE_KINDS];
    sg_slot *copies; /* by slot, during a clone; otherwise all none */
    uint32_t copy_capacity;
    uint64_t last_serial;
    sg_time time;
    sg_tether *groups, *watchers; /* the newest of each */
    sg_tether *scripts;           /* see scripts.h */

    const struct sg_kernel *kernel;
    sg_allocator allocator;
    uint32_t max_entities, references;
    bool face_negative_z;
};

/* Whether most of its entities are new since the last update. */
static inline bool sg_is_being_built(const sg_world *world) {
    return world->slot_count - world->trimmed_at > world->slot_count / 2;
}

/* As sg_grown, but in larger steps while a level is being built. That saves most of the copying,
 * and the next update frees the slack. */
static inline uint32_t sg_grown_for(const sg_world *world, uint32_t needed) {
    return sg_grown(sg_is_being_built(world) && needed < SG_MAX_ENTITIES ? needed + needed / 2
                                                                         : needed);
}

/* Gives back the room that a world has outgrown, or that building it left spare. */
void sg_trim_world(sg_world *world);

/* SG_NO_SLOT for a dead entity or a closed world. */
static inline sg_slot sg_slot_of(const sg_world *world, sg_entity entity) {
    sg_slot slot = (sg_slot)entity;
    if (!world || slot >= world->slot_count)
        return SG_NO_SLOT;
    const sg_node *node = &world->nodes[slot];
    return node->generation == entity >> 32 && (node->flags & SG_NODE_LIVE) ? slot : SG_NO_SLOT;
}

static inline sg_entity sg_id_of(const sg_world *world, sg_slot slot) {
    return (sg_entity)world->nodes[slot].generation << 32 | slot;
}

/* The status for an entity that sg_slot_of did not find: the world is closed, or the entity
 * dead. */
static inline sg_status sg_absence(const sg_world *world) {
    return world ? SG_ERROR_ENTITY : SG_ERROR_CLOSED;
}

static inline sg_status sg_check_writable(const sg_world *world) {
    return !world ? SG_ERROR_CLOSED : world->running_callbacks ? SG_ERROR_BUSY : SG_OK;
}

static inline sg_status sg_check_editable(const sg_world *world, sg_slot slot) {
    return slot ? sg_check_writable(world) : sg_absence(world);
}

/* As sg_check_editable, and also refuses the root. */
static inline sg_status sg_check_movable_slot(const sg_world *world, sg_slot slot) {
    return slot == SG_ROOT_SLOT ? SG_ERROR_ROOT : sg_check_editable(world, slot);
}

/* Returns the status of `call` from the function that it stands in, unless it is SG_OK. */
#define SG_TRY(call)                                                                               \
    do {                                                                                           \
        sg_status tried = (call);                                                                  \
        if (tried != SG_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

static inline bool sg_node_has(const sg_world *world, sg_slot slot, uint32_t flags) {
    return world->nodes[slot].flags & flags;
}

static inline void sg_node_set(sg_world *world, sg_slot slot, uint32_t flags, bool on) {
    uint32_t *held = &world->nodes[slot].flags;
    *held = on ? *held | flags : *held & ~flags;
}

static inline sg_extra *sg_extra_of(const sg_world *world, sg_slot slot) {
    return &world->extras[world->nodes[slot].extra];
}

/* NULL if there is no memory. Making one may move the others. */
sg_extra *sg_ensure_extra(sg_world *world, sg_slot slot);

/* Makes `*held` a copy of the matrix, or frees it for NULL. */
bool sg_hold_matrix(sg_world *world, sg_matrix **held, const sg_matrix *matrix);

/* NULL if the entity has none of that kind. */
static inline void *sg_record_of(const sg_world *world, sg_pool_kind kind, sg_slot slot) {
    return sg_pool_find(&world->pools[kind], slot);
}

/* Whether it is in the scene, and it and all above it are enabled. */
static inline bool sg_simulates(const sg_world *world, sg_slot slot) {
    const uint32_t both = SG_NODE_IN_SCENE | SG_NODE_ACTIVE;
    return (world->nodes[slot].flags & both) == both;
}

/* Returns a new serial: a number above all earlier ones, even across a restore. A serial both
 * identifies a thing and orders it by age. */
static inline uint64_t sg_next_serial(sg_world *world) {
    return ++world->last_serial;
}

/* The entity that this one's local transform is relative to. A callback counts as none. */
static inline sg_slot sg_origin_slot(const sg_world *world, sg_slot slot) {
    return sg_node_has(world, slot, SG_NODE_HAS_ORIGIN) ? sg_extra_of(world, slot)->origin
                                                        : world->nodes[slot].parent;
}

/* Whether it has a child or a follower. */
static inline bool sg_is_held(const sg_world *world, sg_slot slot) {
    const sg_node *node = &world->nodes[slot];
    return node->first_child || (node->extra && world->extras[node->extra].first_follower);
}

/* As stored: the rotation may be raw. */
static inline sg_transform *sg_stored_local(const sg_world *world, sg_slot slot) {
    const sg_node *node = &world->nodes[slot];
    return (node->flags & SG_NODE_HAS_ROW ? world->rows.local : world->props.local) + node->place;
}

static inline sg_transform sg_local_of(const sg_world *world, sg_slot slot) {
    sg_transform local = *sg_stored_local(world, slot);
    if (sg_node_has(world, slot, SG_NODE_RAW_ROTATION))
        local.rotation = sg_quat_rescaled(local.rotation);
    return local;
}

#endif
