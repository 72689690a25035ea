#include "space/colliders/collider.h"

#include "space/shapes/surface.h"

static bool collider_is_sound(const sg_world *world, sg_slot slot, const void *record) {
    const sg_collider_record *collider = record;
    return collider->trigger == (sg_record_of(world, SG_POOL_TRIGGER, slot) != NULL);
}

static bool trigger_is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)record;
    return sg_collider_of(world, slot) != NULL;
}

static void remove_parts(sg_world *world, sg_slot slot) {
    sg_remove_record(world, SG_POOL_TRAIL, slot);
    sg_remove_record(world, SG_POOL_LAST_POSE, slot);
    sg_remove_record(world, SG_POOL_TRIGGER, slot);
}

enum { BOX = 1 << SG_SHAPE_BOX, SPHERE = 1 << SG_SHAPE_SPHERE, CAPSULE = 1 << SG_SHAPE_CAPSULE };

/* By sg_shape. */
static const char *const shapes[] = {"box", "sphere", "capsule", "mesh", NULL};

static const sg_field fields[] = {
    {SG_MEMBER(sg_collider_record, size, DOUBLE), "Size", SG_AS_SIZE, &sg_not_negative,
     .variants = BOX},
    {SG_MEMBER(sg_collider_record, radius, DOUBLE), "Radius", SG_AS_NUMBER, &sg_not_negative,
     .variants = SPHERE | CAPSULE},
    {SG_MEMBER(sg_collider_record, height, DOUBLE), "Height", SG_AS_NUMBER, &sg_not_negative,
     .variants = CAPSULE},
    {SG_POINTER_MEMBER(sg_collider_record, center, BLOCK, &sg_double_items), "Center", SG_AS_VECTOR,
     &sg_finite},
    {SG_MEMBER(sg_collider_record, shape, U8), "Shape", SG_AS_CHOICE, .choices = shapes,
     .selects_variant = true},
    {SG_MEMBER(sg_collider_record, trigger, BOOL), "Trigger", SG_AS_CUSTOM},
    {SG_MEMBER(sg_collider_record, continuous, BOOL), "Continuous", SG_AS_BOOLEAN},
    {.name = NULL}};

static const sg_collider_record defaults = {.size = {1, 1, 1}, .radius = 0.5, .height = 2};

const sg_pool_type sg_collider_pool = {"collider",
                                       SG_POOL_COLLIDER,
                                       {sizeof(sg_collider_record), fields},
                                       .defaults = &defaults,
                                       .classes = (const char *const[]){"collider_component", NULL},
                                       .removing = remove_parts,
                                       .is_sound = collider_is_sound};

static const sg_field trigger_fields[] = {SG_FILTER_FIELDS(sg_trigger_record, filter, NULL),
                                          {.name = NULL}};

const sg_pool_type sg_trigger_pool = {"trigger",
                                      SG_POOL_TRIGGER,
                                      {sizeof(sg_trigger_record), trigger_fields},
                                      .is_sound = trigger_is_sound,
                                      .in_levels = true};

sg_collider sg_default_collider(sg_shape shape) {
    return (sg_collider){.shape = shape,
                         .size = defaults.size,
                         .radius = defaults.radius,
                         .height = defaults.height};
}

/* A record of all but the centre, which needs memory. */
static sg_collider_record record_of(const sg_collider *collider) {
    return (sg_collider_record){.size = collider->size,
                                .radius = collider->radius,
                                .height = collider->height,
                                .shape = (uint8_t)collider->shape,
                                .trigger = collider->trigger};
}

/* Takes all the memory that is needed. On failure the caller releases both records. */
static bool prepare(sg_world *world, sg_slot slot, const sg_collider *from,
                    sg_collider_record *collider, sg_stored_filter *trigger) {
    const sg_stored_filter *kept = sg_record_of(world, SG_POOL_TRIGGER, slot);
    if (kept && from->trigger) {
        *trigger = *kept;
        sg_retain_records(world, &sg_stored_filter_type, trigger, 1);
    }
    if (!sg_vec3_is_zero(from->center)) {
        collider->center = sg_copy_to_block(world, &sg_double_items, &from->center, 3);
        if (!collider->center)
            return false;
    }
    return sg_reserve_records(world, &sg_collider_pool, !sg_collider_of(world, slot)) &&
           (!from->trigger || (sg_fill_filter(world, &from->senses, trigger) &&
                               sg_reserve_records(world, &sg_trigger_pool,
                                                  !sg_record_of(world, SG_POOL_TRIGGER, slot))));
}

/* Hands a record's references over to the entity, in room that was reserved. */
static void replace(sg_world *world, const sg_pool_type *type, sg_slot slot, const void *record) {
    void *stored = sg_add_record(world, type, slot);
    sg_release_records(world, &type->record, stored, 1);
    sg_copy_fields(&type->record, stored, record);
}

static sg_status check(const sg_world *world, sg_entity entity, const sg_collider *collider) {
    SG_TRY(sg_check_editable(world, sg_slot_of(world, entity)));
    if (!collider)
        return SG_OK;
    if (!sg_vec3_is_finite(collider->center) || !sg_vec3_is_finite(collider->size) ||
        !isfinite(collider->radius) || !isfinite(collider->height))
        return SG_ERROR_NOT_FINITE;
    sg_collider_record record = record_of(collider);
    return (unsigned)collider->shape <= SG_SHAPE_MESH &&
                   sg_fields_are_valid(&sg_collider_pool.record, &record)
               ? SG_OK
               : SG_ERROR_ARGUMENT;
}

sg_status sg_store_collider(sg_world *world, sg_entity entity, const sg_collider *collider) {
    SG_TRY(check(world, entity, collider));
    sg_slot slot = (sg_slot)entity;
    if (!collider) {
        sg_remove_record(world, SG_POOL_COLLIDER, slot);
        return SG_OK;
    }
    sg_collider_record record = record_of(collider);
    record.continuous = sg_collider_of(world, slot) && sg_collider_of(world, slot)->continuous;
    sg_stored_filter trigger = {0};
    if (!prepare(world, slot, collider, &record, &trigger)) {
        sg_release_records(world, &sg_collider_pool.record, &record, 1);
        sg_release_records(world, &sg_trigger_pool.record, &trigger, 1);
        return SG_ERROR_MEMORY;
    }
    replace(world, &sg_collider_pool, slot, &record);
    if (collider->trigger)
        replace(world, &sg_trigger_pool, slot, &trigger);
    else
        sg_remove_record(world, SG_POOL_TRIGGER, slot);
    return SG_OK;
}

sg_status sg_set_collider(sg_world *world, sg_entity entity, const sg_collider *collider) {
    SG_TRY(check(world, entity, collider));
    const sg_mesh_record *mesh = sg_mesh_of(world, (sg_slot)entity);
    if (collider && collider->shape == SG_SHAPE_MESH && mesh) {
        /* A mesh that cannot be read counts as its box. */
        sg_geometry_request request = {0};
        if (sg_read_collider_triangles(mesh, &request) == SG_ERROR_MEMORY)
            return SG_ERROR_MEMORY;
        sg_index_surface(world, (sg_slot)entity);
    }
    return sg_store_collider(world, entity, collider);
}

sg_status sg_store_trigger(sg_world *world, sg_entity entity, bool on,
                           const sg_query_filter *filter, sg_label class_label) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    sg_collider_record *collider = sg_record_of(world, SG_POOL_COLLIDER, slot);
    sg_stored_filter stored = {0};
    if (!collider)
        return SG_ERROR_NOT_FOUND;
    if (!on)
        sg_remove_record(world, SG_POOL_TRIGGER, slot);
    else if (sg_reserve_records(world, &sg_trigger_pool, !collider->trigger) &&
             sg_store_filter(world, &stored, filter, class_label))
        replace(world, &sg_trigger_pool, slot, &stored);
    else
        return SG_ERROR_MEMORY;
    collider->trigger = on;
    sg_journal_edited(&world->journal, slot, SG_POOL_COLLIDER);
    return SG_OK;
}

sg_status sg_set_trigger_filter(sg_world *world, sg_entity entity, const sg_query_filter *filter) {
    return sg_store_trigger(world, entity, true, filter, SG_NO_LABEL);
}

sg_resolved_filter sg_resolve_trigger_filter(const sg_world *world, sg_slot slot) {
    return sg_resolve_stored_filter(sg_record_of(world, SG_POOL_TRIGGER, slot));
}

bool sg_get_collider(const sg_world *world, sg_entity entity, sg_collider *collider) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_collider_record *record = slot ? sg_collider_of(world, slot) : NULL;
    if (!record)
        return false;
    *collider = (sg_collider){.shape = record->shape,
                              .center = sg_collider_center(record),
                              .size = record->size,
                              .radius = record->radius,
                              .height = record->height,
                              .trigger = record->trigger};
    if (!record->trigger)
        return true;
    sg_resolved_filter resolved = sg_resolve_trigger_filter(world, slot);
    sg_filter *senses = &collider->senses;
    *senses = (sg_filter){NULL,
                          0,
                          resolved.class_name,
                          resolved.class_name_length,
                          resolved.ignore,
                          resolved.triggers};
    if (resolved.tag)
        senses->tag = sg_label_text(world, resolved.tag, &senses->tag_length);
    if (resolved.class_label)
        senses->class_name = sg_label_text(world, resolved.class_label, &senses->class_name_length);
    return true;
}
