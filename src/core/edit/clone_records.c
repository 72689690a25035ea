/* The part of a clone that works from the records' descriptions. */
#include <string.h>

#include "core/edit/clone.h"

enum { TRANSLATED_FIELDS = 1 << SG_FIELD_ENTITY | 1 << SG_FIELD_SERIAL };

static bool translate(sg_world *world, const sg_record_type *type, char *record);

static bool translate_value(sg_world *world, const sg_field *field, void *value) {
    if (field->type == SG_FIELD_ENTITY) {
        sg_slot copy = world->copies[sg_slot_of(world, *(sg_entity *)value)];
        if (copy)
            *(sg_entity *)value = sg_id_of(world, copy);
    } else if (field->type == SG_FIELD_SERIAL) {
        if (*(uint64_t *)value)
            *(uint64_t *)value = sg_next_serial(world);
    } else if (*(sg_block **)value) {
        sg_block **block = (sg_block **)value;
        if (!sg_own_block(world, block, field->items, (*block)->count))
            return false;
        for (size_t i = 0; i < (*block)->count; i++)
            if (!translate(world, field->items, SG_ITEMS(char, *block) + i * field->items->size))
                return false;
    }
    return true;
}

/* Points the record's entities into the copy, and renews its serials. */
static bool translate(sg_world *world, const sg_record_type *type, char *record) {
    for (const sg_field *field = type->fields; field->name; field++)
        if (TRANSLATED_FIELDS >> field->type & 1 ||
            (field->items && sg_has_fields(field->items, TRANSLATED_FIELDS)))
            for (uint32_t at = 0; at < field->size; at += sg_field_width(field->type))
                if (!translate_value(world, field, record + field->offset + at))
                    return false;
    return true;
}

static bool copy_records(sg_world *world, sg_slot original, sg_slot copy) {
    for (const sg_pool *pool = world->pools; pool < world->pools + SG_POOL_KINDS; pool++) {
        if (!sg_pool_find(pool, original) || pool->type->uncopied)
            continue;
        const sg_record_type *type = &pool->type->record;
        void *record = sg_add_record(world, pool->type, copy);
        if (!record)
            return false;
        memcpy(record, sg_pool_find(pool, original), type->size);
        sg_retain_records(world, type, record, 1);
        if (!translate(world, type, record)) {
            sg_discard_record(world, pool->type->kind, copy);
            return false;
        }
    }
    return true;
}

static sg_status copy_all_records(sg_world *world, const sg_cloning *cloning) {
    SG_EACH_PAIR (original, copy, world, cloning)
        if (sg_node_has(world, original, SG_NODE_HAD_RECORD) &&
            !copy_records(world, original, copy))
            return SG_ERROR_MEMORY;
    for (const sg_pool *pool = world->pools; pool < world->pools + SG_POOL_KINDS; pool++)
        if (pool->count > 0 && pool->type->cloned)
            SG_EACH_PAIR (original, copy, world, cloning)
                if (sg_pool_find(pool, original) && sg_pool_find(pool, copy))
                    SG_TRY(pool->type->cloned(world, cloning, original, copy));
    return SG_OK;
}

sg_status sg_clone_records(sg_world *world, const sg_cloning *cloning) {
    sg_status status = copy_all_records(world, cloning);
    if (status != SG_OK)
        SG_EACH_PAIR (original, copy, world, cloning)
            for (sg_pool_kind kind = 0; kind < SG_POOL_KINDS; kind++)
                sg_discard_record(world, kind, copy);
    return status;
}
