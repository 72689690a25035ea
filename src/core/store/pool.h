/* Pools: the records of one kind, packed, at most one for an entity.
 *
 * Adding or removing a record may move the others of its pool. Their order follows from the calls
 * that were made, and is part of the world's state. */
#ifndef SG_CORE_STORE_POOL_H
#define SG_CORE_STORE_POOL_H

#include "core/store/node.h"
#include "core/store/record.h"

typedef enum sg_pool_kind {
    SG_POOL_MESH,
    SG_POOL_CAMERA,
    SG_POOL_LIGHT,
    SG_POOL_COLLIDER,
    SG_POOL_TRIGGER,
    SG_POOL_OVERLAPS,
    SG_POOL_PROVENANCE,
    SG_POOL_MODEL,
    SG_POOL_MODEL_NODE,
    SG_POOL_PLAYER,
    SG_POOL_KEYFRAMES,
    SG_POOL_TWEENS,
    SG_POOL_IMMEDIATE,
    SG_POOL_RANDOM,
    SG_POOL_VISIBILITY,
    SG_POOL_NAVIGATION,
    SG_POOL_CHARACTER,
    SG_POOL_WALK,
    SG_POOL_TRAIL,
    SG_POOL_ADJUSTMENT,
    SG_POOL_LAST_POSE,
    SG_POOL_KINDS
} sg_pool_kind;

/* A clone that is being made. All its entities and records exist, outside the scene. */
typedef struct sg_cloning {
    sg_slot top, top_copy;
    const sg_slot *copies; /* by the original's slot; none for what is not being cloned */
    bool playing;          /* clips go on in the copy */
} sg_cloning;

typedef struct sg_pool_type {
    const char *name; /* files know it by this, so it never changes */
    sg_pool_kind kind;
    sg_record_type record;
    bool uncopied;  /* a clone does not get one */
    bool in_levels; /* a level stores it, as it does a component's; a saved game stores all */

    /* Each of the rest may be NULL. */

    /* A record of default values, which refers to nothing. NULL for all zeros. */
    const void *defaults;
    /* The name of the built-in component class that the record stands for, and then NULL. Lights
     * list a class for each variant, of which the first is the base of the others. */
    const char *const *classes;
    /* A component that this one requires, besides a transform. If a script adds this one to an
     * entity that has none, `add_required` makes that record; without it, the defaults do. */
    const struct sg_pool_type *requires;
    sg_status (*add_required)(sg_world *world, sg_entity entity);
    /* A message if the record's fields contradict each other, else NULL. */
    const char *(*find_conflict)(const void *record);
    /* Finishes the record of `copy`, which it may also remove. */
    sg_status (*cloned)(sg_world *world, const sg_cloning *cloning, sg_slot original, sg_slot copy);
    /* The record is about to go, perhaps with its entity and its relatives; not when the whole
     * world goes or is rewound. It cannot fail. */
    void (*removing)(sg_world *world, sg_slot slot);
    /* The checks that ranges and `find_conflict` cannot make: see sg_is_sound_record. */
    bool (*is_sound)(const sg_world *world, sg_slot slot, const void *record);
} sg_pool_type;

typedef struct sg_pool {
    const sg_pool_type *type; /* NULL until it is first used */
    char *records;
    sg_slot *owners;
    uint32_t *places; /* by slot, as far as has been needed: the record's place plus 1, or 0 */
    uint32_t count, capacity, place_capacity;
} sg_pool;

static inline void *sg_pool_at(const sg_pool *pool, uint32_t place) {
    return pool->records + (size_t)place * pool->type->record.size;
}

static inline void *sg_pool_find(const sg_pool *pool, sg_slot slot) {
    return slot < pool->place_capacity && pool->places[slot]
               ? sg_pool_at(pool, pool->places[slot] - 1)
               : NULL;
}

/* Whether a record that came from a file or a host is safe to use. All other records are in
 * place. */
bool sg_is_sound_record(const sg_world *world, const sg_pool_type *type, sg_slot slot,
                        const void *record);

/* Fills a record with the type's defaults. */
void sg_default_record(const sg_pool_type *type, void *record);

/* After it, `more` records can be added to entities that exist without failing. */
bool sg_reserve_records(sg_world *world, const sg_pool_type *type, uint32_t more);

/* The entity's record, made and zeroed if it had none; NULL if there is no memory. Either way it
 * is noted as edited. */
void *sg_add_record(sg_world *world, const sg_pool_type *type, sg_slot slot);

/* Gives up the record's references too. It does nothing if there is none, and cannot fail. */
void sg_remove_record(sg_world *world, sg_pool_kind kind, sg_slot slot);
void sg_remove_records(sg_world *world, sg_slot slot);

/* Moves the record to an entity that has none. That entity must have existed when the record was
 * added, so that no memory is needed. */
void sg_move_record(sg_world *world, sg_pool_kind kind, sg_slot from, sg_slot to);

/* As sg_remove_record, for a record that was never in use: its type's `removing` is not called. */
void sg_discard_record(sg_world *world, sg_pool_kind kind, sg_slot slot);

/* The public setter and getter of a record that refers to nothing. NULL removes it. */
sg_status sg_set_plain_record(sg_world *world, const sg_pool_type *type, sg_entity entity,
                              const void *record);
bool sg_get_plain_record(const sg_world *world, sg_pool_kind kind, sg_entity entity, void *record);

void sg_pools_free(sg_world *world);

/* A service holds data that is derived from the records, such as a spatial index. It is no part of
 * the world's state, so no result may depend on its history. Its struct starts with an sg_service,
 * and it is made on first need. */
typedef enum sg_service_kind {
    SG_SERVICE_COLLIDERS,
    SG_SERVICE_TRIGGERS,
    SG_SERVICE_CULLING,
    SG_SERVICE_NEAREST,
    SG_SERVICE_ACCOUNT,
    SG_SERVICE_DRAWING,
    SG_SERVICE_ANIMATION,
    SG_SERVICE_ARCHIVE,
    SG_SERVICE_MOVEMENT,
    SG_SERVICE_USER_DATA,
    SG_SERVICE_NAVIGATION,
    SG_SERVICE_WALKS,
    SG_SERVICE_CHARACTERS,
    SG_SERVICE_PUSHERS,
    SG_SERVICE_KINDS
} sg_service_kind;

typedef struct sg_service {
    void (*release)(sg_world *world, void *service); /* frees all that it owns */
    size_t size;
} sg_service;

/* The world's service of that kind. If there is none, it makes one of `size` bytes, all zero. NULL
 * if there is no memory. */
void *sg_open_service(sg_world *world, sg_service_kind kind, size_t size,
                      void (*release)(sg_world *world, void *service));

/* Frees the service, if there is one. */
void sg_close_service(sg_world *world, sg_service_kind kind);

#endif
