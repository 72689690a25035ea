/* A failed append makes all later ones fail, so only the end is checked. */
#include "save/resume_values.h"

#include <string.h>

#include "core/graph/links.h"
#include "gltf/json.h"

/* A comma, unless this is the first thing in its list or object. */
static void separate(sgf_text *out) {
    if (out->length > 0 && !strchr("[{", out->bytes[out->length - 1]))
        sgf_append(out, ",");
}

static void write_key(sgf_text *out, const char *key) {
    separate(out);
    sgf_append(out, "\"");
    sgf_append(out, key);
    sgf_append(out, "\":");
}

static void open_list(sgf_text *out, const char *key) {
    write_key(out, key);
    sgf_append(out, "[");
}

static void add_whole(sgf_text *out, uint64_t value) {
    separate(out);
    sg_write_whole(out, value);
}

static void write_doubles(sgf_text *out, const char *key, const void *values, size_t size) {
    open_list(out, key);
    for (size_t at = 0; at < size; at += sizeof(double)) {
        double value = 0;
        memcpy(&value, (const char *)values + at, sizeof value);
        separate(out);
        sg_write_double(out, value);
    }
    sgf_append(out, "]");
}

static void write_entity(const sg_world *world, sgf_text *out, sg_slot slot) {
    sg_entity entity = sg_id_of(world, slot);
    const sg_extra *extra = sg_extra_of(world, slot);
    size_t length = 0;
    const char *name = sg_get_name(world, entity, &length);
    separate(out);
    sgf_append(out, "{\"generation\":");
    sg_write_whole(out, world->nodes[slot].generation);
    if (length > 0) {
        write_key(out, "name");
        sg_write_bytes(out, name, length);
    }
    if (sg_node_has(world, slot, SG_NODE_HAS_TRANSFORM))
        write_doubles(out, "local", sg_stored_local(world, slot), sizeof(sg_transform));
    if (extra->post)
        write_doubles(out, "post", extra->post, sizeof(sg_matrix));
    if (extra->takeover)
        write_doubles(out, "drawn", extra->takeover, sizeof(sg_matrix));
    for (const sg_saved_option *saved = sg_saved_options; saved->name; saved++) {
        if (sg_get_option(world, entity, saved->option)) {
            write_key(out, saved->name);
            sgf_append(out, "true");
        }
    }
    sgf_append(out, "}");
}

/* Each child and its parent, in an order that can be replayed. */
static void write_parents(const sg_world *world, sgf_text *out) {
    open_list(out, "parents");
    for (sg_slot top = SG_ROOT_SLOT; top < world->slot_count; top++) {
        if (!sg_node_has(world, top, SG_NODE_LIVE) || world->nodes[top].parent)
            continue;
        SG_EACH_IN_SUBTREE (slot, world, top) {
            if (slot != top) {
                add_whole(out, slot);
                add_whole(out, world->nodes[slot].parent);
            }
        }
    }
    sgf_append(out, "]");
}

/* Each follower, its origin and the parts that it ignores: the oldest of an origin's first. */
static void write_origins(const sg_world *world, sgf_text *out) {
    open_list(out, "origins");
    for (sg_slot origin = SG_ROOT_SLOT; origin < world->slot_count; origin++) {
        sg_slot slot = sg_extra_of(world, origin)->first_follower;
        while (sg_extra_of(world, slot)->next_follower)
            slot = sg_extra_of(world, slot)->next_follower;
        for (; slot; slot = sg_extra_of(world, slot)->previous_follower) {
            add_whole(out, slot);
            add_whole(out, origin);
            add_whole(out, sg_extra_of(world, slot)->ignored_parts);
        }
    }
    sgf_append(out, "]");
}

bool sg_write_entities(const sg_world *world, sgf_text *out, sg_entity *culprit,
                       sgf_report *report) {
    if (world->callbacks.count > 0) {
        *culprit = sg_id_of(world, sg_bitset_next(&world->callbacks, 0));
        return SGF_FAIL(report, NULL,
                        "its Origin is a Lua origin or a callback, which cannot be stored");
    }
    sgf_append(out, "{\"serial\":");
    sg_write_whole(out, world->last_serial);
    const sg_time *time = &world->time;
    const double clock[] = {time->now, time->rounding, time->unspent, time->fixed_step};
    write_doubles(out, "time", clock, sizeof clock);
    write_key(out, "faces_negative_z");
    sgf_append(out, world->face_negative_z ? "true" : "false");
    open_list(out, "slots");
    for (sg_slot slot = SG_ROOT_SLOT + 1; slot < world->slot_count; slot++) {
        if (sg_node_has(world, slot, SG_NODE_LIVE))
            write_entity(world, out, slot);
        else
            add_whole(out, world->nodes[slot].generation);
    }
    sgf_append(out, "]");
    open_list(out, "free");
    for (sg_slot slot = world->free_slot; slot; slot = world->nodes[slot].next)
        add_whole(out, slot);
    sgf_append(out, "]");
    write_parents(world, out);
    write_origins(world, out);
    sgf_append(out, "}");
    return sg_check_written(out, report);
}

typedef struct writer {
    const sg_world *world;
    sgf_text *out;
    sg_shared_list *shared;
    bool overflowed; /* `shared` has no room */
} writer;

/* From 1; 0 for none. Records of one asset tend to lie together, so the newest are tried first. */
static uint32_t number_shared(writer *w, sg_shared *thing) {
    sg_shared_list *list = w->shared;
    for (uint32_t number = list->count; number > 0; number--)
        if (list->items[number - 1] == thing)
            return number;
    w->overflowed |= list->count == SG_MAX_SHARED;
    if (w->overflowed)
        return 0;
    list->items[list->count++] = thing;
    return list->count;
}

static void write_record(writer *w, const sg_record_type *type, const char *record);

/* The recursion follows the nesting of types, which is fixed and shallow. */
static void write_block(writer *w, const sg_block *block) {
    sgf_append(w->out, "[");
    for (size_t i = 0; i < block->count; i++) {
        separate(w->out);
        write_record(w, block->type, (const char *)block->items + i * block->type->size);
    }
    sgf_append(w->out, "]");
}

static void write_label(const writer *w, sg_label label) {
    size_t length = 0;
    if (label && !w->world->labels.entries[label].is_class) {
        const char *text = sg_label_text(w->world, label, &length);
        sg_write_bytes(w->out, text, length);
    } else {
        sgf_append(w->out, "null");
    }
}

static void write_value(writer *w, sg_field_type type, const char *place) {
    sg_field_value value = {0};
    memcpy(&value, place, sg_field_width(type));
    switch (type) {
    case SG_FIELD_BOOL:
    case SG_FIELD_U8:
        sg_write_whole(w->out, value.u8);
        break;
    case SG_FIELD_U32:
        sg_write_whole(w->out, value.u32);
        break;
    case SG_FIELD_U64:
    case SG_FIELD_ENTITY:
    case SG_FIELD_SERIAL:
        sg_write_whole(w->out, value.u64);
        break;
    case SG_FIELD_FLOAT:
        sg_write_double(w->out, value.single);
        break;
    case SG_FIELD_DOUBLE:
        sg_write_double(w->out, value.real);
        break;
    case SG_FIELD_LABEL:
        write_label(w, value.u32);
        break;
    case SG_FIELD_BLOCK:
        if (value.block)
            write_block(w, value.block);
        else
            sgf_append(w->out, "null");
        break;
    case SG_FIELD_SHARED:
        sg_write_whole(w->out, value.shared ? number_shared(w, value.shared) : 0);
        break;
    }
}

static void write_field(writer *w, const sg_field *field, const char *record) {
    uint32_t width = sg_field_width(field->type);
    if (field->size == width) {
        write_value(w, field->type, record + field->offset);
        return;
    }
    sgf_append(w->out, "[");
    for (uint32_t at = 0; at < field->size; at += width) {
        separate(w->out);
        write_value(w, field->type, record + field->offset + at);
    }
    sgf_append(w->out, "]");
}

static bool is_zero(const char *bytes, size_t size) {
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size == 0;
}

static void write_record(writer *w, const sg_record_type *type, const char *record) {
    if (sg_is_bare(type)) {
        write_field(w, type->fields, record);
        return;
    }
    sgf_append(w->out, "{");
    for (const sg_field *field = type->fields; field->name; field++) {
        if (!is_zero(record + field->offset, field->size)) {
            write_key(w->out, field->name);
            write_field(w, field, record);
        }
    }
    sgf_append(w->out, "}");
}

bool sg_write_records(const sg_world *world, sgf_text *out, sg_shared_list *shared,
                      sgf_report *report) {
    writer w = {.world = world, .out = out, .shared = shared};
    sgf_append(out, "{");
    for (const sg_pool *pool = world->pools; pool < world->pools + SG_POOL_KINDS; pool++) {
        if (pool->count == 0)
            continue;
        if (sg_find_pool_type(pool->type->name) != pool->type)
            return SGF_FAIL(report, NULL, "a saved game cannot hold a %s", pool->type->name);
        open_list(out, pool->type->name);
        for (uint32_t place = 0; place < pool->count; place++) {
            separate(out);
            sgf_append(out, "[");
            sg_write_whole(out, pool->owners[place]);
            separate(out);
            write_record(&w, &pool->type->record, sg_pool_at(pool, place));
            sgf_append(out, "]");
        }
        sgf_append(out, "]");
    }
    sgf_append(out, "}");
    if (w.overflowed)
        return SGF_FAIL(report, NULL, "its models' files are past the limit of %u", SG_MAX_SHARED);
    return sg_check_written(out, report);
}
