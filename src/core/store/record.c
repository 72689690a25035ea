#include <math.h>
#include <string.h>

#include "core/store/world.h"

#define BARE_ITEMS(items, item, type)                                                              \
    const sg_record_type items = {                                                                 \
        sizeof(item), (const sg_field[]){{"value", type, .size = sizeof(item)}, {.name = NULL}}}

BARE_ITEMS(sg_byte_items, uint8_t, SG_FIELD_U8);
BARE_ITEMS(sg_u32_items, uint32_t, SG_FIELD_U32);
BARE_ITEMS(sg_float_items, float, SG_FIELD_FLOAT);
BARE_ITEMS(sg_double_items, double, SG_FIELD_DOUBLE);
BARE_ITEMS(sg_entity_items, sg_entity, SG_FIELD_ENTITY);

uint32_t sg_field_width(sg_field_type type) {
    static const uint8_t widths[] = {
        [SG_FIELD_BOOL] = sizeof(bool),        [SG_FIELD_U8] = sizeof(uint8_t),
        [SG_FIELD_U32] = sizeof(uint32_t),     [SG_FIELD_U64] = sizeof(uint64_t),
        [SG_FIELD_FLOAT] = sizeof(float),      [SG_FIELD_DOUBLE] = sizeof(double),
        [SG_FIELD_ENTITY] = sizeof(sg_entity), [SG_FIELD_SERIAL] = sizeof(uint64_t),
        [SG_FIELD_LABEL] = sizeof(sg_label),   [SG_FIELD_BLOCK] = sizeof(void *),
        [SG_FIELD_SHARED] = sizeof(void *)};
    return widths[type];
}

const sg_range sg_finite = {"a finite number", .min = -HUGE_VAL, .max = HUGE_VAL};
const sg_range sg_not_negative = {"a finite number, 0 or more", .max = HUGE_VAL};
const sg_range sg_positive = {"a finite number above 0", .max = HUGE_VAL, .excludes_min = true};

bool sg_is_in_range(const sg_range *range, double number) {
    return isfinite(number) && (range->excludes_min ? number > range->min : number >= range->min) &&
           (range->excludes_max ? number < range->max : number <= range->max) &&
           !(range->excludes_zero && number == 0);
}

uint32_t sg_get_choice(const sg_field *field, const void *record) {
    const void *value = (const char *)record + field->offset;
    return field->type == SG_FIELD_U32 ? *(const uint32_t *)value : *(const uint8_t *)value;
}

void sg_set_choice(const sg_field *field, void *record, uint32_t choice) {
    void *value = (char *)record + field->offset;
    if (field->type == SG_FIELD_U32)
        *(uint32_t *)value = choice;
    else
        *(uint8_t *)value = (uint8_t)choice;
}

const sg_field *sg_variant_field(const sg_record_type *type) {
    for (const sg_field *field = type->fields; field->name; field++)
        if (field->selects_variant)
            return field;
    return NULL;
}

static bool field_is_valid(const sg_field *field, const void *record) {
    const void *values = (const char *)record + field->offset;
    size_t count = field->size / sizeof(double);
    if (field->type == SG_FIELD_BLOCK) {
        const sg_block *block = *(sg_block *const *)values;
        if (!block)
            return true;
        values = block->items;
        count = block->count;
        if (field->form == SG_AS_VECTOR && count != 3)
            return false;
    }
    for (size_t i = 0; field->range && i < count; i++) {
        double number = ((const double *)values)[i];
        if (!sg_is_in_range(field->range, number) && !(field->optional && number == 0))
            return false;
    }
    uint32_t choices = 0;
    while (field->choices && field->choices[choices])
        choices++;
    return !field->choices || sg_get_choice(field, record) < choices;
}

bool sg_fields_are_valid(const sg_record_type *type, const void *record) {
    for (const sg_field *field = type->fields; field->name; field++)
        if (!field_is_valid(field, record))
            return false;
    return true;
}

void sg_copy_fields(const sg_record_type *type, void *to, const void *from) {
    for (const sg_field *field = type->fields; field->name; field++)
        memcpy((char *)to + field->offset, (const char *)from + field->offset, field->size);
}

/* The recursion in this file follows the nesting of types, which is fixed and shallow. */
bool sg_has_fields(const sg_record_type *type, unsigned field_types) {
    for (const sg_field *field = type->fields; field->name; field++)
        if (field_types >> field->type & 1 ||
            (field->items && sg_has_fields(field->items, field_types)))
            return true;
    return false;
}

static void count_reference(sg_world *world, sg_field_type type, const void *value, bool taken) {
    if (type == SG_FIELD_LABEL) {
        (taken ? sg_retain_label : sg_release_label)(world, *(const sg_label *)value);
        return;
    }
    void *target = NULL;
    memcpy((void *)&target, value, sizeof target);
    if (type == SG_FIELD_SHARED)
        (taken ? sg_retain_shared : sg_release_shared)(target);
    else if (!taken)
        sg_release_block(world, target);
    else if (target)
        ((sg_block *)target)->references++;
}

static void count_references(sg_world *world, const sg_record_type *type, const char *records,
                             uint32_t count, bool taken) {
    for (const sg_field *field = type->fields; field->name; field++) {
        if (!(SG_REFERENCE_FIELDS >> field->type & 1))
            continue;
        for (uint32_t at = 0; at < field->size; at += sg_field_width(field->type))
            for (size_t i = 0; i < count; i++)
                count_reference(world, field->type, records + i * type->size + field->offset + at,
                                taken);
    }
}

void sg_retain_records(sg_world *world, const sg_record_type *type, const void *records,
                       uint32_t count) {
    count_references(world, type, records, count, true);
}

void sg_release_records(sg_world *world, const sg_record_type *type, const void *records,
                        uint32_t count) {
    count_references(world, type, records, count, false);
}

static size_t block_size(const sg_record_type *type, uint32_t count) {
    return sizeof(sg_block) + (size_t)count * type->size;
}

void sg_release_block(sg_world *world, sg_block *block) {
    if (!block || --block->references > 0)
        return;
    sg_release_records(world, block->type, block->items, block->count);
    sg_free(&world->allocator, block, block_size(block->type, block->count));
}

sg_block *sg_new_block(sg_world *world, const sg_record_type *type, uint32_t count) {
    if (count > (SIZE_MAX - sizeof(sg_block)) / type->size)
        return NULL;
    sg_block *block = sg_allocate(&world->allocator, block_size(type, count));
    if (block) {
        *block = (sg_block){type, 1, count};
        memset(block->items, 0, (size_t)count * type->size);
    }
    return block;
}

sg_block *sg_copy_to_block(sg_world *world, const sg_record_type *type, const void *items,
                           size_t count) {
    sg_block *block = count <= UINT32_MAX ? sg_new_block(world, type, (uint32_t)count) : NULL;
    if (block)
        memcpy(block->items, items, count * type->size);
    return block;
}

bool sg_own_block(sg_world *world, sg_block **block, const sg_record_type *type, uint32_t count) {
    sg_block *old = *block;
    if (old && old->references == 1 && old->count == count)
        return true;
    sg_block *made = sg_new_block(world, type, count);
    if (!made)
        return false;
    if (old) {
        uint32_t kept = old->count < count ? old->count : count;
        memcpy(made->items, old->items, (size_t)kept * type->size);
        sg_retain_records(world, type, made->items, kept);
        sg_release_block(world, old);
    }
    *block = made;
    return true;
}
