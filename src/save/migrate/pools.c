/* A version 2 game's `records`: for each pool, a list of slots with their fields. A field that was
 * zero was left out, and text and numbers that JSON cannot hold were hexadecimal digits. */
#include "save/migrate/steps.h"

#include <math.h>

#include "pools/types.h"
#include "save/packed/as_json.h"
#include "save/packed/pools.h"

json_t *sg_migrate_real(json_t *number) {
    uint64_t bits = 0;
    double real = 0;
    if (!sg_decode_bits(number, &bits))
        return json_incref(number);
    memcpy(&real, &bits, sizeof real);
    return isfinite(real) ? json_real(real) : json_pack("{sO}", "$float", number);
}

json_t *sg_file_key(const json_t *number) {
    return json_sprintf("file %u", (unsigned)fmin(fabs(json_number_value(number)), UINT32_MAX));
}

static json_t *migrate_whole(json_t *number) {
    uint64_t bits = 0;
    return sg_decode_bits(number, &bits) ? json_integer((json_int_t)bits) : json_incref(number);
}

static json_t *migrate_fields(sg_migration *m, const sg_record_type *type, json_t *record);

/* Each of these returns a new reference. They recurse as the types nest, which is shallow. */
static json_t *migrate_value(sg_migration *m, const sg_field *field, json_t *value) {
    switch (field->type) {
    case SG_FIELD_FLOAT:
    case SG_FIELD_DOUBLE:
        return sg_migrate_real(value);
    case SG_FIELD_LABEL:
        return json_is_string(value) ? json_pack("{sO}", "$bytes", value) : json_incref(value);
    case SG_FIELD_SHARED:
        return json_integer_value(value) > 0 ? sg_file_key(value) : json_null();
    case SG_FIELD_BLOCK:
        for (size_t i = 0; i < json_array_size(value); i++)
            m->lacks_memory |= json_array_set_new(
                value, i, migrate_fields(m, field->items, json_array_get(value, i)));
        return json_incref(value);
    default:
        return field->type == SG_FIELD_ENTITY && json_integer_value(value) == SG_ROOT_SLOT
                   ? json_string("simulation")
                   : migrate_whole(value);
    }
}

static json_t *migrate_field(sg_migration *m, const sg_field *field, json_t *value) {
    if (field->size == sg_field_width(field->type))
        return migrate_value(m, field, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        m->lacks_memory |=
            json_array_set_new(value, i, migrate_value(m, field, json_array_get(value, i)));
    return json_incref(value);
}

static json_t *migrate_fields(sg_migration *m, const sg_record_type *type, json_t *record) {
    if (sg_is_bare(type))
        return migrate_field(m, type->fields, record);
    for (const sg_field *field = type->fields; field->name; field++)
        if (json_object_get(record, field->name))
            sg_put(m, record, field->name,
                   migrate_field(m, field, json_object_get(record, field->name)));
    return json_incref(record);
}

/* Version 2 left out zeros, and today's format leaves out defaults. So a field that was left out
 * needs an explicit zero if its default is anything else. */
static void write_zeros(sg_migration *m, const sg_pool_type *type, json_t *record) {
    for (const sg_field *field = type->record.fields; type->defaults && field->name; field++) {
        bool has_default = false;
        for (uint32_t at = 0; at < field->size; at++)
            has_default |= ((const char *)type->defaults)[field->offset + at] != 0;
        if (!has_default || json_object_get(record, field->name))
            continue;
        uint32_t count = field->size / sg_field_width(field->type);
        json_t *zeros = sg_put(m, record, field->name, count > 1 ? json_array() : json_integer(0));
        for (uint32_t i = 0; zeros && count > 1 && i < count; i++)
            sg_append(m, zeros, json_integer(0));
    }
}

static json_t *entity_at(json_t *entities, const json_t *id) {
    json_t *entity = json_array_get(entities, (sg_slot)json_integer_value(id));
    return json_is_object(entity) ? entity : NULL;
}

/* The entities' names are the best guess at what the file's nodes were called. */
static void guess_names(sg_migration *m, json_t *file, json_t *entities, json_t *nodes) {
    if (!json_is_object(file) || json_object_get(file, "nodes"))
        return;
    json_t *names = sg_inner_array(m, file, "nodes");
    sg_put(m, file, "guessed", json_true());
    for (size_t node = 0; node < json_array_size(nodes); node++) {
        json_t *name = json_object_get(entity_at(entities, json_array_get(nodes, node)), "name");
        sg_append(m, names, name ? json_incref(name) : json_string(""));
    }
}

static json_t *add_member(sg_migration *m, json_t *entities, json_t *id, json_t *home,
                          const json_t *model) {
    json_t *entity = entity_at(entities, id);
    if (!entity || !json_equal(json_object_get(entity, "id"), id))
        return NULL;
    json_t *member = sg_inner_object(m, entity, "model");
    sg_put(m, member, "file", sg_file_key(json_object_get(model, "asset")));
    if (entity != home)
        sg_put_copy(m, member, "home", home, "id");
    return member;
}

/* A model's list of nodes has all that its members' own records had. */
static void migrate_model(sg_migration *m, json_t *entities, json_t *home, json_t *model,
                          json_t *scene) {
    json_t *nodes = json_object_get(model, "nodes"), *holder = json_object_get(model, "holder");
    json_t *own = sg_inner_object(m, home, "model");
    size_t file = (size_t)json_integer_value(json_object_get(model, "asset")) - 1;
    guess_names(m, json_array_get(json_object_get(scene, "files"), file), entities, nodes);
    sg_put_copy(m, own, "serial", model, "serial");
    if (holder && !add_member(m, entities, holder, home, model))
        sg_put_copy(m, own, "holder", model, "holder");
    for (size_t node = 0; node < json_array_size(nodes); node++) {
        json_t *id = json_array_get(nodes, node),
               *member = add_member(m, entities, id, home, model);
        if (member) {
            sg_put(m, member, "node", json_integer((json_int_t)node));
        } else if (json_integer_value(id) != 0) {
            sg_append(m, sg_inner_array(m, own, "others"), json_integer((json_int_t)node));
            sg_append(m, sg_inner_array(m, own, "others"), json_incref(id));
        }
    }
}

static bool migrate_pool(sg_migration *m, const sg_pool_type *type, json_t *pairs, json_t *entities,
                         json_t *scene) {
    json_t *order = sg_inner_object(m, sg_inner_object(m, scene, "game"), "order");
    for (size_t i = 0; type->kind != SG_POOL_MODEL_NODE && i < json_array_size(pairs); i++) {
        json_t *slot = json_array_get(json_array_get(pairs, i), 0);
        json_t *entity = entity_at(entities, slot),
               *record = json_array_get(json_array_get(pairs, i), 1);
        if (!entity || !json_is_object(record))
            return SGF_FAIL(m->report, NULL, "records.%s[%zu]: is no record of an entity",
                            type->name, i);
        sg_append(m, sg_inner_array(m, order, type->name), json_incref(slot));
        if (type->kind == SG_POOL_IMMEDIATE) {
            sg_put(m, entity, "interpolate", json_false());
        } else if (type->kind == SG_POOL_MODEL) {
            migrate_model(m, entities, entity, record, scene);
        } else {
            sg_put(m, sg_inner_object(m, entity, "records"), type->name,
                   migrate_fields(m, &type->record, record));
            write_zeros(m, type, record);
        }
    }
    return true;
}

bool sg_migrate_pools(sg_migration *m, json_t *pools, json_t *entities, json_t *scene) {
    sg_migrate_movement(m, pools);
    for (void *at = json_object_iter(pools); at; at = json_object_iter_next(pools, at)) {
        const sg_pool_type *type = sg_find_pool_type(json_object_iter_key(at));
        if (!type)
            return SGF_FAIL(m->report, NULL,
                            "records: this release of scenegraph knows no \"%.40s\"",
                            json_object_iter_key(at));
        if (!migrate_pool(m, type, json_object_iter_value(at), entities, scene))
            return false;
    }
    return true;
}
