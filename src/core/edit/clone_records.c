/* The part of a clone that works from the records' descriptions. */
#include <string.h>

#include "core/edit/clone.h"
#include "core/graph/links.h"

enum { TRANSLATED_FIELDS = 1 << SG_FIELD_ENTITY | 1 << SG_FIELD_SERIAL };

/* A copy has its original's shape, so one walk pairs them. */
#define EACH_PAIR(original, copy, world, cloning)                                                  \
    for (sg_slot original = (cloning)->top, (copy) = (cloning)->top_copy; original;                \
         (original) = sg_next_in_subtree(world, (cloning)->top, original),                         \
                 (copy) = sg_next_in_subtree(world, (cloning)->top_copy, copy))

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
    EACH_PAIR (original, copy, world, cloning)
        if (sg_node_has(world, original, SG_NODE_HAD_RECORD) &&
            !copy_records(world, original, copy))
            return SG_ERROR_MEMORY;
    for (const sg_pool *pool = world->pools; pool < world->pools + SG_POOL_KINDS; pool++)
        if (pool->count > 0 && pool->type->cloned)
            EACH_PAIR (original, copy, world, cloning)
                if (sg_pool_find(pool, original) && sg_pool_find(pool, copy))
                    SG_TRY(pool->type->cloned(world, cloning, original, copy));
    return SG_OK;
}

/* Oldest first, so that the copy lists them as the original does. */
static bool copy_tags(sg_world *world, sg_slot original, sg_slot copy) {
    const sg_labels *labels = &world->labels;
    uint32_t oldest = 0;
    SG_EACH_HOLDING (holding, labels, original)
        oldest = holding;
    for (uint32_t at = oldest; at; at = labels->holdings[at].previous_on_entity) {
        sg_label label = labels->holdings[at].label;
        if (!labels->entries[label].is_class && !sg_hold_label(world, copy, label))
            return false;
    }
    return true;
}

static bool reserve_copies(sg_world *world) {
    uint32_t had = world->copy_capacity;
    if (had >= world->slot_count)
        return true;
    if (!SG_RESIZE(&world->allocator, world->copies, world->slot_capacity))
        return false;
    world->copy_capacity = world->slot_capacity;
    memset(world->copies + had, 0, (world->copy_capacity - had) * sizeof *world->copies);
    return true;
}

sg_status sg_clone_belongings(sg_world *world, sg_slot top, sg_slot top_copy, bool playing) {
    sg_cloning cloning = {top, top_copy, .playing = playing};
    bool has_records = false;
    EACH_PAIR (original, copy, world, &cloning) {
        has_records |= sg_node_has(world, original, SG_NODE_HAD_RECORD);
        if (!copy_tags(world, original, copy))
            return SG_ERROR_MEMORY;
    }
    if (!has_records)
        return SG_OK;
    if (!reserve_copies(world))
        return SG_ERROR_MEMORY;
    cloning.copies = world->copies;
    EACH_PAIR (original, copy, world, &cloning)
        world->copies[original] = copy;
    sg_status status = copy_all_records(world, &cloning);
    EACH_PAIR (original, copy, world, &cloning) {
        world->copies[original] = SG_NO_SLOT;
        for (sg_pool_kind kind = 0; status != SG_OK && kind < SG_POOL_KINDS; kind++)
            sg_discard_record(world, kind, copy);
    }
    return status;
}
