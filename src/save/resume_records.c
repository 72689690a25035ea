/* Records are read aside, so that the ones they replace can hand over their class labels. A record
 * starts as zeros and takes each reference as it gets it, so it can be released at any point. */
#include "save/resume_values.h"

#include <float.h>
#include <string.h>

#include "gltf/json.h"
#include "movement/keyframes.h"

typedef struct reader {
    sg_world *world;
    const sg_shared_list *shared;
    sgf_report *report;
    sg_arena scratch;
} reader;

/* The records of one pool, before they are in it. */
typedef struct batch {
    char *records;
    sg_slot *owners;
    uint32_t count;
} batch;

static bool read_record(reader *r, const sg_record_type *type, const sgf_value *json, char *record);

static bool check_memory(const reader *r, bool got) {
    return sgf_check(r->report, NULL, got ? SG_OK : SG_ERROR_MEMORY);
}

/* The recursion follows the nesting of types, which is fixed and shallow. */
static bool read_block(reader *r, const sg_record_type *type, const sgf_value *json,
                       sg_block **block) {
    size_t count = 0;
    if (!json->json || !sgf_read_array(json, &count, r->report))
        return !json->json;
    *block = sg_new_block(r->world, type, (uint32_t)count);
    for (size_t i = 0; *block && i < count; i++) {
        sgf_value item = sgf_element(json, i);
        if (!read_record(r, type, &item, (char *)(*block)->items + i * type->size))
            return false;
    }
    return check_memory(r, *block);
}

static bool read_tag(reader *r, const sgf_value *json, sg_label *label) {
    char *text = NULL;
    size_t length = 0;
    if (!json->json || !sg_read_bytes(json, &r->scratch, &text, &length, r->report))
        return !json->json;
    *label = sg_make_tag(r->world, text, length);
    return check_memory(r, *label);
}

static bool read_float(const reader *r, const sgf_value *json, float *value) {
    double wide = 0;
    if (!sg_read_double(json, &wide, r->report))
        return false;
    if (isfinite(wide) && fabs(wide) > FLT_MAX)
        return SGF_FAIL(r->report, json, "is too large");
    *value = (float)wide;
    return true;
}

static uint64_t largest(const reader *r, sg_field_type type) {
    switch (type) {
    case SG_FIELD_BOOL:
        return 1;
    case SG_FIELD_U8:
        return UINT8_MAX;
    case SG_FIELD_U32:
        return UINT32_MAX;
    case SG_FIELD_SERIAL:
        return r->world->last_serial;
    case SG_FIELD_SHARED:
        return r->shared->count;
    default:
        return UINT64_MAX;
    }
}

static bool read_whole(const reader *r, sg_field_type type, const sgf_value *json,
                       sg_field_value *value) {
    uint64_t number = 0;
    if (!sg_read_whole(json, largest(r, type), &number, r->report))
        return false;
    if (type == SG_FIELD_ENTITY && (sg_slot)number >= r->world->slot_count)
        return SGF_FAIL(r->report, json, "is an id that the world has not given out");
    if (type == SG_FIELD_SHARED) {
        value->shared = number ? r->shared->items[number - 1] : NULL;
        sg_retain_shared(value->shared);
    } else if (type == SG_FIELD_BOOL || type == SG_FIELD_U8) {
        value->u8 = (uint8_t)number;
    } else if (type == SG_FIELD_U32) {
        value->u32 = (uint32_t)number;
    } else {
        value->u64 = number;
    }
    return true;
}

static bool read_value(reader *r, const sg_field *field, const sgf_value *json, char *place) {
    sg_field_value value = {0};
    bool done = field->type == SG_FIELD_FLOAT    ? read_float(r, json, &value.single)
                : field->type == SG_FIELD_DOUBLE ? sg_read_double(json, &value.real, r->report)
                : field->type == SG_FIELD_LABEL  ? read_tag(r, json, &value.u32)
                : field->type == SG_FIELD_BLOCK  ? read_block(r, field->items, json, &value.block)
                                                 : read_whole(r, field->type, json, &value);
    memcpy(place, &value, sg_field_width(field->type));
    return done;
}

static bool read_field(reader *r, const sg_field *field, const sgf_value *json, char *record) {
    size_t width = sg_field_width(field->type), count = field->size / width;
    if (count == 1)
        return read_value(r, field, json, record + field->offset);
    if (json_array_size(json->json) != count)
        return SGF_FAIL(r->report, json, "must be an array of %zu", count);
    for (size_t i = 0; i < count; i++) {
        sgf_value element = sgf_element(json, i);
        if (!read_value(r, field, &element, record + field->offset + i * width))
            return false;
    }
    return true;
}

static bool read_record(reader *r, const sg_record_type *type, const sgf_value *json,
                        char *record) {
    if (sg_is_bare(type))
        return read_field(r, type->fields, json, record);
    if (!sgf_require(json, r->report) || !sgf_read_object(json, r->report))
        return false;
    size_t known = 0;
    for (const sg_field *field = type->fields; field->name; field++) {
        sgf_value value = sgf_member(json, field->name);
        known += json_object_get(json->json, field->name) != NULL;
        if (value.json && !read_field(r, field, &value, record))
            return false;
    }
    return known == json_object_size(json->json) ||
           SGF_FAIL(r->report, json, "has a field that this release of scenegraph does not know");
}

static void keep_class_labels(sg_world *world, const sg_pool_type *type, sg_slot slot,
                              char *record) {
    const char *old = sg_record_of(world, type->kind, slot);
    for (const sg_field *field = type->record.fields; old && field->name; field++) {
        if (field->type != SG_FIELD_LABEL)
            continue;
        sg_label had = SG_NO_LABEL, has = SG_NO_LABEL;
        memcpy(&had, old + field->offset, sizeof had);
        memcpy(&has, record + field->offset, sizeof has);
        if (had && !has && world->labels.entries[had].is_class) {
            sg_retain_label(world, had);
            memcpy(record + field->offset, &had, sizeof had);
        }
    }
}

static bool read_batch(reader *r, const sg_pool_type *type, const sgf_value *list, batch *read) {
    size_t count = 0;
    if (!sgf_read_array(list, &count, r->report))
        return false;
    if (count >= r->world->slot_count)
        return SGF_FAIL(r->report, list, "has more records than there are entities");
    read->records = sgf_allocate(&r->scratch, count, type->record.size, r->report);
    read->owners = sgf_allocate(&r->scratch, count, sizeof(sg_slot), r->report);
    if (!read->records || !read->owners)
        return false;
    read->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        sgf_value pair = sgf_element(list, i), fields = sgf_element(&pair, 1);
        char *record = read->records + i * type->record.size;
        if (!sg_read_live_slot(r->world, &pair, 0, &read->owners[i], r->report) ||
            !read_record(r, &type->record, &fields, record))
            return false;
        keep_class_labels(r->world, type, read->owners[i], record);
    }
    return true;
}

static void empty_pool(sg_world *world, sg_pool_kind kind) {
    const sg_pool *pool = &world->pools[kind];
    while (pool->count > 0)
        sg_discard_record(world, kind, pool->owners[pool->count - 1]);
}

void sg_discard_all_records(sg_world *world) {
    for (sg_pool_kind kind = 0; kind < SG_POOL_KINDS; kind++)
        empty_pool(world, kind);
}

/* An older game has a record only for a movement that was played, and only the keys of that run. */
static void keep_component_keys(sg_world *world, const batch *read) {
    for (uint32_t i = 0; i < read->count; i++) {
        sg_keyframes_record *made = sg_record_of(world, SG_POOL_KEYFRAMES, read->owners[i]);
        sg_keyframes_record *saved = (sg_keyframes_record *)(void *)read->records + i;
        if (made) {
            sg_block *keys = made->keys;
            made->keys = saved->keys;
            saved->keys = keys;
        }
        sg_discard_record(world, SG_POOL_KEYFRAMES, read->owners[i]);
    }
}

/* Each record that goes in leaves zeros behind. */
static bool install(const reader *r, const sg_pool_type *type, const sgf_value *list, batch *read) {
    const sg_pool *pool = &r->world->pools[type->kind];
    if (type == &sg_keyframes_pool)
        keep_component_keys(r->world, read);
    else
        empty_pool(r->world, type->kind);
    for (size_t i = 0; i < read->count; i++) {
        sgf_value pair = sgf_element(list, i);
        if (sg_pool_find(pool, read->owners[i]))
            return SGF_FAIL(r->report, &pair, "is its entity's second");
        void *record = sg_add_record(r->world, type, read->owners[i]);
        if (!record)
            return check_memory(r, false);
        memcpy(record, read->records + i * type->record.size, type->record.size);
        memset(read->records + i * type->record.size, 0, type->record.size);
    }
    return true;
}

static bool read_pool(reader *r, const sg_pool_type *type, const sgf_value *records) {
    sgf_value list = sgf_member(records, type->name);
    batch read = {0};
    bool done = read_batch(r, type, &list, &read) && install(r, type, &list, &read);
    sg_release_records(r->world, &type->record, read.records, read.count);
    sg_arena_clear(&r->scratch);
    return done;
}

static bool check_pool(const reader *r, const sg_pool_type *type, const sgf_value *records) {
    sgf_value list = sgf_member(records, type->name);
    const sg_pool *pool = &r->world->pools[type->kind];
    for (uint32_t place = 0; place < pool->count; place++) {
        sgf_value pair = sgf_element(&list, place);
        if (!sg_is_sound_record(r->world, type, pool->owners[place], sg_pool_at(pool, place)))
            return SGF_FAIL(r->report, &pair, "is no %s that a world could have", type->name);
    }
    return true;
}

static bool read_pools(reader *r, const sgf_value *records) {
    json_t *json = records->json;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        if (!sg_find_pool_type(json_object_iter_key(at)))
            return SGF_FAIL(r->report, records, "this release of scenegraph knows no \"%.40s\"",
                            json_object_iter_key(at));
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++)
        if (!read_pool(r, *type, records))
            return false;
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++)
        if (!check_pool(r, *type, records))
            return false;
    return true;
}

bool sg_read_records(sg_world *world, const sgf_value *records, const sg_shared_list *shared,
                     sgf_report *report) {
    reader r = {world, shared, report, {.allocator = sg_get_allocator(world)}};
    bool done = read_pools(&r, records);
    if (!done)
        sg_discard_all_records(world);
    return done;
}
