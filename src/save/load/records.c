/* Reading the core's records. Each is read into a scratch buffer, and retains every reference as it
 * is read, so it can be released at any point. A file may describe a world that no calls could have
 * made, but never an unsafe one: once all records are in place, each is checked against its
 * type. */
#include "save/load/loading.h"

#include <float.h>
#include <math.h>

#include "animation/player.h"
#include "pools/types.h"
#include "save/packed/pools.h"

typedef struct reader {
    sg_loading *loading;
    sg_world *world;
    sg_place place;
    const sg_pool_type *pool;
    const sg_model_file *file; /* the one that the record names */
} reader;

static bool read_fields(reader *r, const sg_record_type *type, sg_item item, char *record);

static bool refuse(const reader *r, const sg_field *field, const char *expected) {
    return SG_REFUSE(&r->place, "records.%s: %s must be %s", r->pool->name, field->name, expected);
}

/* The recursion follows the nesting of types, which is fixed and shallow. */
static bool read_block(reader *r, const sg_field *field, sg_item item, sg_block **block) {
    const sg_record_type *type = field->items;
    sg_text bytes = sg_string_of(item);
    if (sg_is_absent(item))
        return true;
    if (sg_kind_of(item) == SG_STRING && type == &sg_byte_items) {
        *block = sg_copy_to_block(r->world, type, bytes.text, bytes.length);
        return sgf_check_memory(r->place.report, *block);
    }
    if (sg_kind_of(item) != SG_LIST)
        return refuse(r, field, "an array");
    *block = sg_new_block(r->world, type, sg_count_of(item));
    sg_cursor cursor = sg_enter(item);
    for (size_t i = 0; *block && sg_has_more(&cursor); i++)
        if (!read_fields(r, type, sg_take(&cursor), (char *)(*block)->items + i * type->size))
            return false;
    return sgf_check_memory(r->place.report, *block);
}

/* A class gets a label that no entity holds. The binding replaces it with that of the script's
 * class.
 */
static bool read_label(const reader *r, const sg_field *field, sg_item item, sg_label *label) {
    bool is_tag = sg_kind_of(item) == SG_STRING;
    sg_item name = is_tag ? item : sg_member(item, "class");
    sg_text text = sg_string_of(name);
    if (sg_kind_of(name) != SG_STRING)
        return sg_is_absent(item) || refuse(r, field, "a tag or a class");
    *label = is_tag ? sg_make_tag(r->world, text.text, text.length)
                    : sg_make_class(r->world, text.text, text.length, SG_NO_LABEL);
    return sgf_check_memory(r->place.report, *label);
}

static bool read_whole(const reader *r, const sg_field *field, sg_item item, uint64_t most,
                       uint64_t *number) {
    for (*number = 0; field->choices && field->choices[*number]; ++*number)
        if (sg_is_string(item, field->choices[*number]))
            return true;
    *number = sg_is_true(item) ? 1 : (uint64_t)sg_integer_of(item);
    bool is_flag = field->type == SG_FIELD_BOOL && sg_kind_of(item) == SG_BOOLEAN;
    return ((is_flag || sg_kind_of(item) == SG_INTEGER) && *number <= most) ||
           refuse(r, field,
                  field->choices ? "one of its choices"
                  : most == 1    ? "true or false"
                                 : "a whole number in its range");
}

static bool read_real(const reader *r, const sg_field *field, sg_item item, sg_field_value *value) {
    double real = sg_number_of(item);
    bool fits = field->type == SG_FIELD_DOUBLE || !isfinite(real) || fabs(real) <= FLT_MAX;
    if (!fits || (sg_kind_of(item) != SG_REAL && sg_kind_of(item) != SG_INTEGER))
        return refuse(r, field, "a number");
    if (field->type == SG_FIELD_FLOAT)
        value->single = (float)real;
    else
        value->real = real;
    return true;
}

static bool read_asset(reader *r, const sg_field *field, sg_item item, sg_shared **shared) {
    if (sg_is_absent(item))
        return true;
    r->file = sg_find_model_file(r->loading->asset, sg_string_of(item));
    if (!r->file)
        return r->pool->kind == SG_POOL_PROVENANCE || refuse(r, field, "the key of a file");
    *shared = &r->file->asset->shared;
    sg_retain_shared(*shared);
    return true;
}

static bool read_value(reader *r, const sg_field *field, sg_item item, char *place) {
    sg_field_value value = {0};
    uint64_t number = 0;
    bool done = true;
    switch (field->type) {
    case SG_FIELD_BOOL:
    case SG_FIELD_U8:
        done = read_whole(r, field, item, field->type == SG_FIELD_BOOL ? 1 : UINT8_MAX, &number);
        value.u8 = done ? (uint8_t)number : 0;
        break;
    case SG_FIELD_U32:
        done = read_whole(r, field, item, UINT32_MAX, &number);
        value.u32 = (uint32_t)number;
        break;
    case SG_FIELD_U64:
        done = read_whole(r, field, item, UINT64_MAX, &value.u64);
        break;
    case SG_FIELD_SERIAL:
        if (r->loading->resuming)
            done = read_whole(r, field, item, r->world->last_serial, &value.u64);
        else if (sg_integer_of(item) != 0)
            value.u64 = sg_next_serial(r->world);
        break;
    case SG_FIELD_ENTITY:
        done = sg_read_reference(r->loading, r->place.node, item, &value.u64);
        break;
    case SG_FIELD_FLOAT:
    case SG_FIELD_DOUBLE:
        done = read_real(r, field, item, &value);
        break;
    case SG_FIELD_LABEL:
        done = read_label(r, field, item, &value.u32);
        break;
    case SG_FIELD_BLOCK:
        done = read_block(r, field, item, &value.block);
        break;
    case SG_FIELD_SHARED:
        done = read_asset(r, field, item, &value.shared);
        break;
    }
    memcpy(place, &value, sg_field_width(field->type));
    return done;
}

static bool read_field(reader *r, const sg_field *field, sg_item item, char *record) {
    size_t width = sg_field_width(field->type), count = field->size / width;
    if (count == 1)
        return read_value(r, field, item, record + field->offset);
    if (sg_kind_of(item) != SG_LIST || sg_count_of(item) != count)
        return refuse(r, field, "an array of another length");
    sg_cursor cursor = sg_enter(item);
    for (size_t i = 0; i < count; i++)
        if (!read_value(r, field, sg_take(&cursor), record + field->offset + i * width))
            return false;
    return true;
}

/* It goes by the type's fields, so that a key that is given twice cannot leak a reference. */
static bool read_fields(reader *r, const sg_record_type *type, sg_item item, char *record) {
    if (sg_is_bare(type))
        return read_field(r, type->fields, item, record);
    if (sg_kind_of(item) != SG_MAP)
        return SG_REFUSE(&r->place, "records.%s must be an object", r->pool->name);
    uint32_t left = sg_count_of(item);
    for (const sg_field *field = type->fields; field->name && left > 0; field++) {
        sg_item value = sg_member(item, field->name);
        left -= value.at != NULL;
        if (value.at && (r->loading->resuming || !field->running) &&
            !read_field(r, field, value, record))
            return false;
    }
    return left == 0 ||
           SG_REFUSE(&r->place,
                     "records.%s has a field that this release of scenegraph does not know",
                     r->pool->name);
}

/* Fits the record to the files as they are now, and to what the entity has from glTF's own objects.
 * It may move the record to another entity. */
static bool adapt(const reader *r, void *record, sg_slot *slot) {
    sg_loading *loading = r->loading;
    const char *tool = loading->asset->stored->tool;
    void *given =
        r->place.node == SG_SIMULATION ? NULL : sg_record_of(r->world, r->pool->kind, *slot);
    if (r->pool->kind == SG_POOL_CAMERA && given) {
        sg_merge_camera(record, given, tool);
    } else if (r->pool->kind == SG_POOL_LIGHT && given) {
        sg_merge_light(record, given, tool);
    } else if (r->pool->kind == SG_POOL_MESH && given) {
        bool visible = ((sg_mesh_record *)record)->visible;
        sg_release_records(r->world, &r->pool->record, record, 1);
        memcpy(record, given, sizeof(sg_mesh_record));
        sg_retain_records(r->world, &r->pool->record, record, 1);
        ((sg_mesh_record *)record)->visible = visible;
    } else if (r->pool->kind == SG_POOL_MESH && r->file) {
        return sg_rebind_saved_mesh(loading, sg_id_of(r->world, *slot), r->file, record);
    } else if (r->pool->kind == SG_POOL_PLAYER) {
        return sg_rebind_player(loading, r->place.node, record, slot);
    }
    return true;
}

static bool add_record(reader *r, sg_item item) {
    const sg_pool_type *type = r->pool;
    char *record = r->loading->record;
    sg_slot slot = (sg_slot)sg_loaded_entity(r->loading, r->place.node);
    sg_default_record(type, record);
    bool done = read_fields(r, &type->record, item, record) && adapt(r, record, &slot);
    void *installed = done && slot ? sg_add_record(r->world, type, slot) : NULL;
    sg_release_records(r->world, &type->record, installed ? installed : record, 1);
    if (installed)
        memcpy(installed, record, type->record.size);
    return done && sgf_check_memory(r->place.report, installed || !slot);
}

static const sg_pool_type *find_type(sg_text name) {
    const sg_pool_type *const *type = sg_pool_types;
    while (*type && !sg_text_equal(sg_text_of((*type)->name), name))
        type++;
    return *type;
}

bool sg_add_records(sg_loading *loading, uint32_t node) {
    reader r = {loading, loading->world, .place = {loading->asset, node, loading->report}};
    sg_item records = sg_member(sg_record_of_node(loading->asset->stored, node), "records");
    if (!sg_expect(&r.place, records, SG_MAP, "records"))
        return false;
    for (sg_cursor cursor = sg_enter(records); sg_has_more(&cursor);) {
        sg_text name = sg_string_of(sg_take(&cursor));
        sg_item fields = sg_take(&cursor);
        r.pool = find_type(name);
        r.file = NULL;
        if (!r.pool || !sg_is_listed(r.pool, true))
            return SG_REFUSE(&r.place, "records: this release of scenegraph knows no \"%.*s\"",
                             SG_SHOWN(name));
        bool is_wanted = sg_is_listed(r.pool, loading->resuming);
        if (is_wanted && node == SG_SIMULATION && !sg_make_way_on_root(loading, r.pool, &is_wanted))
            return false;
        if (is_wanted && !add_record(&r, fields))
            return false;
    }
    return true;
}

bool sg_check_records(const sg_loading *loading, uint32_t node) {
    sg_slot slot = (sg_slot)sg_loaded_entity(loading, node);
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++) {
        const void *record = sg_record_of(loading->world, (*type)->kind, slot);
        if (record && !sg_is_sound_record(loading->world, *type, slot, record))
            return SG_REFUSE((&(sg_place){loading->asset, node, loading->report}),
                             "records.%s is none that a world could have", (*type)->name);
    }
    return true;
}

bool sg_read_loose_mesh(sg_loading *loading, sg_item fields, sg_mesh_record *mesh) {
    reader r = {loading,
                loading->world,
                {loading->asset, SG_NO_INDEX, loading->report},
                .pool = &sg_mesh_pool};
    sg_default_record(r.pool, mesh);
    bool done = read_fields(&r, &r.pool->record, fields, (char *)mesh) &&
                (!r.file || sg_rebind_saved_mesh(loading, SG_NO_ENTITY, r.file, mesh)) &&
                ((r.file && sg_is_sound_record(r.world, r.pool, SG_NO_SLOT, mesh)) ||
                 SG_REFUSE(&r.place, "a component's mesh is none that a world could have"));
    if (!done)
        sg_release_loose_mesh(loading, mesh);
    return done;
}

void sg_release_loose_mesh(sg_loading *loading, sg_mesh_record *mesh) {
    sg_release_records(loading->world, &sg_mesh_pool.record, mesh, 1);
}
