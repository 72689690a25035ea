#include "space/colliders/collider.h"

#include "space/shapes/surface.h"

static bool is_size(double size) {
    return isfinite(size) && size >= 0;
}

static bool has_sizes(sg_vec3 size, double radius, double height) {
    return is_size(size.x) && is_size(size.y) && is_size(size.z) && is_size(radius) &&
           is_size(height);
}

static bool collider_is_sound(const sg_world *world, sg_slot slot, const void *record) {
    const sg_collider_record *collider = record;
    return collider->shape <= SG_SHAPE_MESH &&
           has_sizes(collider->size, collider->radius, collider->height) &&
           (!collider->center || collider->center->count == 3) &&
           sg_vec3_is_finite(sg_collider_center(collider)) &&
           collider->trigger == (sg_record_of(world, SG_POOL_TRIGGER, slot) != NULL);
}

static bool trigger_is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)record;
    return sg_collider_of(world, slot) != NULL;
}

static void remove_trigger(sg_world *world, sg_slot slot) {
    sg_remove_record(world, SG_POOL_TRIGGER, slot);
}

static const sg_field collider_fields[] = {
    SG_FIELD(sg_collider_record, size, DOUBLE),
    SG_FIELD(sg_collider_record, radius, DOUBLE),
    SG_FIELD(sg_collider_record, height, DOUBLE),
    SG_BLOCK_FIELD(sg_collider_record, center, &sg_double_items),
    SG_FIELD(sg_collider_record, shape, U8),
    SG_FIELD(sg_collider_record, trigger, BOOL),
    {.name = NULL}};

static const sg_field trigger_fields[] = {
    SG_FIELD(sg_trigger_record, tag, LABEL),
    SG_FIELD(sg_trigger_record, class_label, LABEL),
    SG_BLOCK_FIELD(sg_trigger_record, class_name, &sg_byte_items),
    SG_FIELD(sg_trigger_record, ignore, ENTITY),
    SG_FIELD(sg_trigger_record, triggers, BOOL),
    {.name = NULL}};

const sg_pool_type sg_collider_pool = {"collider",
                                       SG_POOL_COLLIDER,
                                       {sizeof(sg_collider_record), collider_fields},
                                       .removing = remove_trigger,
                                       .is_sound = collider_is_sound};

const sg_pool_type sg_trigger_pool = {"trigger",
                                      SG_POOL_TRIGGER,
                                      {sizeof(sg_trigger_record), trigger_fields},
                                      .is_sound = trigger_is_sound};

sg_collider sg_default_collider(sg_shape shape) {
    return (sg_collider){.shape = shape, .size = SG_VEC3_ONE, .radius = 0.5, .height = 2};
}

static bool copy_to_block(sg_world *world, sg_block **block, const sg_record_type *type,
                          const void *items, size_t count) {
    *block = count <= UINT32_MAX ? sg_new_block(world, type, (uint32_t)count) : NULL;
    if (*block)
        memcpy((*block)->items, items, count * type->size);
    return *block != NULL;
}

/* Takes all that can be refused. On failure the caller releases both records. */
static bool prepare(sg_world *world, sg_slot slot, const sg_collider *from,
                    sg_collider_record *collider, sg_trigger_record *trigger) {
    if (!sg_reserve_records(world, &sg_collider_pool, !sg_collider_of(world, slot)) ||
        (!sg_vec3_is_zero(from->center) &&
         !copy_to_block(world, &collider->center, &sg_double_items, &from->center, 3)))
        return false;
    if (!from->trigger)
        return true;
    const sg_filter *senses = &from->senses;
    if (senses->tag)
        trigger->tag = sg_make_tag(world, senses->tag, senses->tag_length);
    return (trigger->tag || !senses->tag) &&
           sg_reserve_records(world, &sg_trigger_pool,
                              !sg_record_of(world, SG_POOL_TRIGGER, slot)) &&
           (!senses->class_name || copy_to_block(world, &trigger->class_name, &sg_byte_items,
                                                 senses->class_name, senses->class_name_length));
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
    return (unsigned)collider->shape <= SG_SHAPE_MESH &&
                   has_sizes(collider->size, collider->radius, collider->height)
               ? SG_OK
               : SG_ERROR_ARGUMENT;
}

sg_status sg_store_collider(sg_world *world, sg_entity entity, const sg_collider *collider,
                            sg_label class_label) {
    SG_TRY(check(world, entity, collider));
    sg_slot slot = (sg_slot)entity;
    if (!collider) {
        sg_remove_record(world, SG_POOL_COLLIDER, slot);
        return SG_OK;
    }
    sg_collider_record record = {collider->size, collider->radius,         collider->height,
                                 NULL,           (uint8_t)collider->shape, collider->trigger};
    sg_trigger_record trigger = {.ignore = collider->senses.ignore,
                                 .triggers = collider->senses.triggers};
    if (!prepare(world, slot, collider, &record, &trigger)) {
        sg_release_records(world, &sg_collider_pool.record, &record, 1);
        sg_release_records(world, &sg_trigger_pool.record, &trigger, 1);
        return SG_ERROR_MEMORY;
    }
    replace(world, &sg_collider_pool, slot, &record);
    if (collider->trigger) {
        sg_retain_label(world, class_label);
        trigger.class_label = class_label;
        replace(world, &sg_trigger_pool, slot, &trigger);
    } else {
        remove_trigger(world, slot);
    }
    return SG_OK;
}

sg_status sg_set_collider(sg_world *world, sg_entity entity, const sg_collider *collider) {
    SG_TRY(check(world, entity, collider));
    const sg_mesh_record *mesh = sg_mesh_of(world, (sg_slot)entity);
    if (collider && collider->shape == SG_SHAPE_MESH && mesh && !sg_mesh_is_deformed(mesh)) {
        /* A mesh that cannot be read counts as its box. */
        sg_geometry_request request = {0};
        if (sg_read_mesh_geometry(mesh, &request) == SG_ERROR_MEMORY)
            return SG_ERROR_MEMORY;
        sg_index_surface(world, (sg_slot)entity);
    }
    return sg_store_collider(world, entity, collider, SG_NO_LABEL);
}

sg_sieve sg_trigger_sieve(const sg_world *world, sg_slot slot) {
    const sg_trigger_record *trigger = sg_record_of(world, SG_POOL_TRIGGER, slot);
    return (sg_sieve){.tag = trigger->tag,
                      .class_label = trigger->class_label,
                      .class_name =
                          trigger->class_name ? SG_ITEMS(char, trigger->class_name) : NULL,
                      .class_name_length = sg_block_count(trigger->class_name),
                      .ignore = trigger->ignore,
                      .triggers = trigger->triggers};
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
    sg_sieve sieve = sg_trigger_sieve(world, slot);
    sg_filter *senses = &collider->senses;
    *senses = (sg_filter){NULL,          0, sieve.class_name, sieve.class_name_length, sieve.ignore,
                          sieve.triggers};
    if (sieve.tag)
        senses->tag = sg_label_text(world, sieve.tag, &senses->tag_length);
    if (sieve.class_label)
        senses->class_name = sg_label_text(world, sieve.class_label, &senses->class_name_length);
    return true;
}
