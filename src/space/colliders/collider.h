/* Colliders, as records. One that is a trigger has a second record, with its filter. */
#ifndef SG_SPACE_COLLIDER_H
#define SG_SPACE_COLLIDER_H

#include "space/colliders/filter.h"

typedef struct sg_collider_record {
    sg_vec3 size;
    double radius, height;
    sg_block *center; /* three doubles, or NULL for zero, which is what most have */
    uint8_t shape;
    bool trigger, continuous;
} sg_collider_record;

typedef struct sg_trigger_record {
    sg_stored_filter filter;
} sg_trigger_record;

extern const sg_pool_type sg_collider_pool, sg_trigger_pool;

static inline const sg_collider_record *sg_collider_of(const sg_world *world, sg_slot slot) {
    return sg_record_of(world, SG_POOL_COLLIDER, slot);
}

static inline sg_vec3 sg_collider_center(const sg_collider_record *collider) {
    sg_vec3 center = SG_VEC3_ZERO;
    if (collider->center)
        memcpy(&center, collider->center->items, sizeof center);
    return center;
}

/* As sg_set_collider, but it reads no geometry. */
sg_status sg_store_collider(sg_world *world, sg_entity entity, const sg_collider *collider);

/* As sg_set_trigger_filter, but it can also turn the trigger off, and takes a script's class. */
sg_status sg_store_trigger(sg_world *world, sg_entity entity, bool on,
                           const sg_query_filter *filter, sg_label class_label);

/* What the entity, which is a trigger, notices. */
sg_resolved_filter sg_resolve_trigger_filter(const sg_world *world, sg_slot slot);

#endif
