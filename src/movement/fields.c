#include "movement/fields.h"

static const sg_field item_fields[] = {
    SG_FIELD(sg_tweened_field, name, LABEL), SG_FIELD(sg_tweened_field, kind, U8),
    SG_FIELD(sg_tweened_field, count, U8),   SG_FIELD(sg_tweened_field, from, DOUBLE),
    SG_FIELD(sg_tweened_field, to, DOUBLE),  {.name = NULL}};
const sg_record_type sg_tweened_field_items = {sizeof(sg_tweened_field), item_fields};

bool sg_are_sound_tweened_fields(const sg_block *fields) {
    for (uint32_t i = 0; i < fields->count; i++) {
        const sg_tweened_field *field = &SG_ITEMS(const sg_tweened_field, fields)[i];
        if (!field->name || field->kind > SG_TWEENED_LIST || field->count > SG_MOST_FIELD_NUMBERS)
            return false;
    }
    return fields->count <= SG_MOST_TWEENED_FIELDS;
}

bool sg_has_script_fields(const sg_block *fields) {
    for (uint32_t i = 0; i < fields->count; i++)
        if (SG_ITEMS(const sg_tweened_field, fields)[i].kind != SG_TWEENED_BUILT_IN)
            return true;
    return false;
}

/* How many numbers the field holds, or 0 if it holds something else. */
static unsigned count_numbers(const sg_field *field) {
    if (field->form == SG_AS_NUMBER)
        return 1;
    return field->form == SG_AS_VECTOR || field->form == SG_AS_SIZE || field->form == SG_AS_COLOR
               ? 3
               : 0;
}

const sg_field *sg_find_tweenable_field(const sg_world *world, sg_slot slot,
                                        const sg_pool_type *type, const char *key) {
    const void *record = type ? sg_record_of(world, type->kind, slot) : NULL;
    if (!record)
        return NULL;
    const sg_field *field = type->record.fields;
    while (field->name && !(field->key && strcmp(field->key, key) == 0))
        field++;
    if (!field->name || field->read_only || count_numbers(field) == 0)
        return NULL;
    /* Where each variant is a class, as for lights, a class lacks the others' fields. */
    const sg_field *variant = type->classes[1] ? sg_variant_field(&type->record) : NULL;
    return !variant || sg_variant_uses(sg_get_choice(variant, record), field) ? field : NULL;
}

bool sg_blend_field(const sg_tweened_field *field, sg_progress progress, double *numbers) {
    bool finite = true;
    for (unsigned i = 0; i < field->count; i++) {
        double from = field->from[i], to = field->to[i];
        numbers[i] = progress.share == 1 ? to : from + (to - from) * progress.share;
        finite &= isfinite(numbers[i]) != 0;
    }
    return finite;
}

static double held_in_range(const sg_range *range, double number) {
    if (!range || sg_is_in_range(range, number))
        return number;
    double held = fmin(fmax(number, range->min), range->max);
    return sg_is_in_range(range, held) ? held
                                       : nextafter(held, held < range->max ? INFINITY : -INFINITY);
}

/* One built-in field, found in its record. */
typedef struct edit {
    const sg_field *field;
    double *stored;
    double numbers[SG_MOST_FIELD_NUMBERS];
} edit;

static sg_status locate(sg_world *world, sg_slot slot, const sg_pool_type *type,
                        const sg_tweened_field *tweened, edit *found) {
    size_t length = 0;
    const char *key = sg_label_text(world, tweened->name, &length);
    const sg_field *field = sg_find_tweenable_field(world, slot, type, key);
    if (!field)
        return SG_ERROR_NOT_FOUND;
    if (tweened->count != count_numbers(field))
        return SG_ERROR_ARGUMENT;
    void *member = (char *)sg_record_of(world, type->kind, slot) + field->offset;
    *found = (edit){field, member, {0}};
    if (field->type != SG_FIELD_BLOCK)
        return SG_OK;
    sg_block **block = member;
    if (!sg_own_block(world, block, field->items, tweened->count))
        return SG_ERROR_MEMORY;
    found->stored = SG_ITEMS(double, *block);
    return SG_OK;
}

/* Exchanges the record's numbers with those of the edits, so a second call undoes the first. */
static void exchange(edit *edits, uint32_t count) {
    for (edit *each = edits; each < edits + count; each++)
        for (unsigned i = 0; i < count_numbers(each->field); i++) {
            double stored = each->stored[i];
            each->stored[i] = each->numbers[i];
            each->numbers[i] = stored;
        }
}

static bool has_conflict(const sg_world *world, sg_slot slot, const sg_pool_type *type) {
    return type->find_conflict && type->find_conflict(sg_record_of(world, type->kind, slot));
}

sg_status sg_prepare_tweened_fields(sg_world *world, sg_slot slot, const sg_pool_type *type,
                                    sg_block *fields) {
    edit edits[SG_MOST_TWEENED_FIELDS];
    uint32_t count = 0;
    for (uint32_t place = 0; place < fields->count; place++) {
        sg_tweened_field *tweened = &SG_ITEMS(sg_tweened_field, fields)[place];
        if (tweened->kind != SG_TWEENED_BUILT_IN)
            continue;
        edit *next = &edits[count++];
        SG_TRY(locate(world, slot, type, tweened, next));
        const sg_field *field = next->field;
        for (unsigned i = 0; i < tweened->count; i++) {
            if (field->range && !sg_is_in_range(field->range, tweened->to[i]))
                return SG_ERROR_ARGUMENT;
            next->numbers[i] = tweened->to[i];
            tweened->from[i] = next->stored[i];
        }
        if (field->optional && tweened->from[0] == 0) { /* which stands for nil */
            if (!field->derive)
                return SG_ERROR_ARGUMENT;
            tweened->from[0] = field->derive(sg_record_of(world, type->kind, slot));
        }
    }
    exchange(edits, count);
    bool conflicts = count > 0 && has_conflict(world, slot, type);
    exchange(edits, count);
    return conflicts ? SG_ERROR_ARGUMENT : SG_OK;
}

sg_status sg_write_tweened_fields(sg_world *world, sg_slot slot, const sg_pool_type *type,
                                  const sg_block *fields, sg_progress progress) {
    edit edits[SG_MOST_TWEENED_FIELDS];
    uint32_t count = 0;
    for (uint32_t place = 0; place < fields->count; place++) {
        const sg_tweened_field *tweened = &SG_ITEMS(const sg_tweened_field, fields)[place];
        if (tweened->kind != SG_TWEENED_BUILT_IN)
            continue;
        edit *next = &edits[count++];
        SG_TRY(locate(world, slot, type, tweened, next));
        if (!sg_blend_field(tweened, progress, next->numbers))
            return SG_ERROR_NOT_FINITE;
        for (unsigned i = 0; i < tweened->count; i++)
            next->numbers[i] = held_in_range(next->field->range, next->numbers[i]);
    }
    if (count == 0)
        return SG_OK;
    exchange(edits, count);
    if (has_conflict(world, slot, type)) {
        exchange(edits, count);
        return SG_ERROR_ARGUMENT;
    }
    sg_journal_edited(&world->journal, slot, type->kind);
    return SG_OK;
}
