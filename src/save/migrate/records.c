/* An old record of a node or of the simulation entity, and the values in it. */
#include "save/migrate/steps.h"

void sg_migrate_flag(sg_migration *m, json_t *owner, const char *key) {
    json_t *value = json_object_get(owner, key);
    if (m->is_foreign && json_is_integer(value))
        sg_put(m, owner, key, json_boolean(json_integer_value(value) != 0));
}

/* Replaces the members that name an entry's class with its lineage. Version 1 did not store a
 * class's ancestors, so a null stands for them. */
static void migrate_class(sg_migration *m, json_t *entry) {
    json_t *name = json_object_get(entry, "class"), *base = json_object_get(entry, "extends");
    if (!base || !name)
        return;
    json_t *lineage = json_pack("[O]", base), *ancestors = json_object_get(entry, "ancestors");
    m->lacks_memory |= json_is_array(ancestors) && json_array_extend(lineage, ancestors) != 0;
    if (m->version == 1)
        sg_append(m, lineage, json_null());
    sg_append(m, lineage, json_incref(name));
    const char *text =
        json_string_value(json_is_object(name) ? json_object_get(name, "$bytes") : name);
    if (text && json_is_true(json_object_get(entry, "namesake")))
        sg_put(m, m->namesakes, text, json_incref(name));
    sg_put(m, entry, "class", lineage);
    json_object_del(entry, "extends");
    json_object_del(entry, "ancestors");
    json_object_del(entry, "namesake");
}

/* A game named an entity by its slot. */
static void migrate_reference(const sg_migration *m, json_t *reference) {
    json_t *id = json_array_get(m->ids, (size_t)json_integer_value(reference));
    if (json_is_integer(reference) && json_is_integer(id))
        json_integer_set(reference, json_integer_value(id));
}

static void migrate_origin(sg_migration *m, json_t *origin) {
    migrate_reference(m, json_object_get(origin, "entity"));
    sg_migrate_flag(m, origin, "rotation");
    sg_migrate_flag(m, origin, "scale");
}

/* It recurses as deep as the JSON nests, which is limited. */
void sg_migrate_values(sg_migration *m, json_t *json) {
    json_t *class = json_object_get(json, "$class");
    if (json_is_object(class)) {
        migrate_class(m, class);
        sg_put_copy(m, json, "$class", class, "class");
        return;
    }
    migrate_reference(m, json_object_get(json, "$entity"));
    migrate_reference(m, json_array_get(json_object_get(json, "$component"), 0));
    migrate_origin(m, json_object_get(json, "$origin"));
    for (size_t i = 0; i < json_array_size(json); i++)
        sg_migrate_values(m, json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        sg_migrate_values(m, json_object_iter_value(at));
}

/* A post matrix had 16 numbers. It now has 12, without the constant last row. */
static void migrate_post(json_t *post) {
    enum { ROWS = 4, NUMBERS = 16 };
    for (size_t column = 0; column < ROWS; column++)
        if (json_array_size(post) != NUMBERS ||
            json_number_value(json_array_get(post, column * ROWS + 3)) != (column == ROWS - 1))
            return;
    for (size_t column = ROWS; column-- > 0;)
        json_array_remove(post, column * ROWS + 3);
}

void sg_migrate_record(sg_migration *m, json_t *record) {
    static const char *const flags[] = {"transform", "enabled", "interpolate", "affine", "unnamed"};
    bool is_node = record != json_object_get(m->scene, "simulation");
    json_t *name = json_object_get(record, "name"),
           *entries = json_object_get(record, "components");
    if (!m->ids && is_node && json_is_string(name))
        sg_put(m, record, "name", json_pack("{sO}", "$bytes", name));
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        sg_migrate_flag(m, record, flags[i]);
    migrate_post(json_object_get(record, "post"));
    if (!m->ids)
        migrate_origin(m, json_object_get(record, "origin"));
    sg_migrate_values(m, json_object_get(record, "data"));
    sg_migrate_values(m, json_object_get(record, "tables"));
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        sg_migrate_values(m, json_object_get(entry, "fields"));
        migrate_class(m, entry);
        sg_migrate_built_in(m, record, entry);
        if (m->version == 1 && m->is_foreign)
            sg_put(m, entry, "numeric_flags", json_true());
    }
    json_object_del(record, "weights");
}
