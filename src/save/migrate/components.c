/* Versions 1 and 2 stored a built-in component as its Lua fields. Those values now go in the core's
 * record, and the component's entry only marks which were assigned. An old saved game has both
 * forms already, so it needs only the marks. */
#include "save/migrate/steps.h"

#include "asset/drawn.h"
#include "maths/easing.h"
#include "pools/types.h"

typedef struct conversion {
    sg_migration *m;
    json_t *records;
    json_t *fields; /* of the core's record */
    bool is_known;  /* a game had that record */
} conversion;

/* Takes a field out of a table in either of its forms. The caller owns it. */
static json_t *take_field(json_t *table, const char *key) {
    json_t *pairs = json_object_get(table, "$pairs"),
           *value = json_incref(json_object_get(table, key));
    json_object_del(table, key);
    for (size_t i = 0; !value && i < json_array_size(pairs); i++) {
        json_t *pair = json_array_get(pairs, i);
        const char *name = json_string_value(json_array_get(pair, 0));
        if (name && !strcmp(name, key)) {
            value = json_incref(json_array_get(pair, 1));
            json_array_remove(pairs, i);
        }
    }
    return value;
}

static void put_field(json_t *table, const char *key, json_t *value, sg_migration *m) {
    json_t *pairs = json_object_get(table, "$pairs");
    if (json_is_array(pairs))
        sg_append(m, pairs, json_pack("[sO]", key, value));
    else
        sg_put(m, table, key, json_incref(value));
}

/* The content of a form such as {"$vector3": [...]}, or else the value itself. */
static json_t *content(json_t *value, const char *form) {
    return json_object_get(value, form) ? json_object_get(value, form) : value;
}

static void set(const conversion *c, const char *name, json_t *value) {
    if (c->is_known)
        json_decref(value);
    else
        sg_put(c->m, c->fields, name, value);
}

static void convert_bounds(const conversion *c, json_t *bounds) {
    json_t *numbers = json_array();
    json_array_extend(numbers, content(json_object_get(bounds, "Min"), "$vector3"));
    json_array_extend(numbers, content(json_object_get(bounds, "Max"), "$vector3"));
    set(c, "bounds", numbers);
    set(c, "has_bounds", json_true());
}

/* False unless it is "<path>#/meshes/<index>". */
static bool convert_mesh_name(const conversion *c, const json_t *name) {
    const char *text = json_string_value(name);
    size_t length = 0;
    uint32_t index = 0;
    if (c->is_known)
        return text && json_object_get(c->fields, "asset");
    if (!text || !sg_split_mesh_name(text, json_string_length(name), &length, &index))
        return false;
    set(c, "asset", json_stringn(text, length));
    set(c, "index", json_integer(index));
    set(c, "node", json_integer(UINT32_MAX));
    return true;
}

/* False if the filter names a class, which only Lua can look up. */
static bool convert_trigger(const conversion *c, json_t *value) {
    json_t *class = json_object_get(json_object_get(value, "Component"), "$class");
    bool is_trigger =
        json_is_object(value) || json_is_true(value) || json_integer_value(value) != 0;
    set(c, "trigger", json_boolean(is_trigger));
    json_t *filter = is_trigger ? sg_inner_object(c->m, c->records, "trigger") : NULL;
    if (filter && !c->is_known) {
        sg_put_copy(c->m, filter, "tag", value, "Tag");
        sg_put_copy(c->m, filter, "triggers", value, "Triggers");
        sg_put_copy(c->m, filter, "ignore", json_object_get(value, "Ignore"), "$entity");
    }
    if (filter && class) {
        json_t *name =
            json_is_array(class) ? json_array_get(class, json_array_size(class) - 1) : class;
        sg_put(c->m, filter, "class_label", json_pack("{sO}", "class", name));
    }
    return !class;
}

static json_int_t easing_number(const json_t *name) {
    for (unsigned easing = 0; json_is_string(name) && sg_easing_names[easing]; easing++)
        if (!strcmp(sg_easing_names[easing], json_string_value(name)))
            return easing;
    return name ? -1 : 0;
}

/* An old game's record has only the keyframes that were being played, so the component's own
 * keyframes are converted for a game too. */
static void convert_keys(const conversion *c, json_t *old_keys) {
    json_t *keys = json_array();
    double end = 0;
    for (size_t i = 0; i < json_array_size(old_keys); i++) {
        json_t *old = json_array_get(old_keys, i);
        double duration = json_number_value(json_object_get(old, "Duration"));
        end += duration;
        json_t *key =
            json_pack("{sf si si sI so?}", "duration", duration, "parts", SG_ALL_PARTS,
                      "parts_so_far", SG_ALL_PARTS, "easing",
                      easing_number(json_object_get(old, "Easing")), "end", json_real(end));
        sg_put_copy(c->m, sg_append(c->m, keys, key), "pose", json_object_get(old, "Transform"),
                    "$transform");
    }
    if (json_array_size(keys) > 0)
        sg_put(c->m, c->fields, "keys", keys);
    else
        json_decref(keys);
}

static void convert_progress(const conversion *c, json_t *progress) {
    if (!json_is_object(progress) || c->is_known)
        return;
    sg_migrate_flag(c->m, progress, "playing");
    sg_migrate_flag(c->m, progress, "finished");
    bool finished = json_is_true(json_object_get(progress, "finished"));
    set(c, "finished", json_boolean(finished));
    set(c, "playing",
        json_boolean(!finished && json_is_true(json_object_get(progress, "playing"))));
    set(c, "started", json_boolean(json_object_get(progress, "start")));
    sg_put_copy(c->m, c->fields, "start", progress, "start");
    sg_put_copy(c->m, c->fields, "time", progress, "time");
    sg_put_copy(c->m, c->fields, "route", c->fields, "keys");
}

/* False if the value stays with Lua. */
static bool convert_field(const conversion *c, const sg_field *field, json_t *value) {
    if (!strcmp(field->key, "Mesh"))
        return convert_mesh_name(c, value);
    if (!strcmp(field->key, "Trigger"))
        return convert_trigger(c, value);
    if (!strcmp(field->key, "Bounds"))
        convert_bounds(c, value);
    else if (!strcmp(field->key, "Keyframes"))
        convert_keys(c, value);
    else
        set(c, field->name, json_incref(content(value, "$vector3")));
    return true;
}

static bool has_integers(const json_t *value) {
    return json_is_integer(value) || json_is_integer(json_array_get(value, 0)) ||
           json_is_integer(json_array_get(value, 1)) || json_is_integer(json_array_get(value, 2));
}

static const sg_pool_type *find_type(const char *class_name, uint32_t *variant) {
    for (const sg_pool_type *const *type = sg_pool_types; class_name && *type; type++)
        for (*variant = 0; (*type)->classes && (*type)->classes[*variant]; ++*variant)
            if (!strcmp((*type)->classes[*variant], class_name))
                return *type;
    return NULL;
}

/* A script's component could have a field of any name, so only those that the old versions had are
 * taken for built-in ones. */
static bool was_built_in(const sg_pool_type *type, uint32_t variant, const sg_field *field) {
    return field->key && strcmp(field->key, "Continuous") != 0 &&
           (!type->classes[1] || sg_variant_uses(variant, field));
}

void sg_migrate_built_in(sg_migration *m, json_t *record, json_t *entry) {
    json_t *class = json_object_get(entry, "class"), *own = json_object_get(entry, "fields");
    uint32_t variant = 0;
    const sg_pool_type *type = find_type(
        json_string_value(json_is_array(class) ? json_array_get(class, 0) : class), &variant);
    if (!type)
        return;
    conversion c = {m, sg_inner_object(m, record, "records"), NULL, false};
    c.is_known = m->ids && json_object_get(c.records, type->name);
    c.fields = sg_inner_object(m, c.records, type->name);
    if (type->classes[1])
        sg_put(m, c.fields, sg_variant_field(&type->record)->name,
               json_string(type->classes[variant]));
    for (const sg_field *field = type->record.fields; field->name; field++) {
        json_t *value = was_built_in(type, variant, field) ? take_field(own, field->key) : NULL;
        if (value && convert_field(&c, field, value))
            sg_append(m, sg_inner_array(m, entry, "assigned"), json_string(field->key));
        else if (value)
            put_field(own, field->key, value, m);
        if (has_integers(value) && field->type == SG_FIELD_DOUBLE)
            sg_append(m, sg_inner_array(m, entry, "integers"), json_string(field->key));
        json_decref(value);
    }
    convert_progress(&c, json_object_get(entry, "playback"));
    json_object_del(entry, "playback");
    if (json_is_object(own) && json_object_size(own) == 0)
        json_object_del(entry, "fields");
    if (type->kind == SG_POOL_MESH && !c.is_known)
        sg_put_copy(m, c.fields, "weights", record, "weights");
}
