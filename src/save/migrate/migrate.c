/* Finding the old records. Version 2 has each as text in an envelope with its version. Version 1
 * has the record itself, which is known by the document's version or by its keys. */
#include "save/migrate/migrate.h"

#include "gltf/format.h"
#include "save/migrate/steps.h"

enum { LAST_OLD_VERSION = 2, NEW_VERSION = 3 };

json_t *sg_put(sg_migration *m, json_t *object, const char *key, json_t *value) {
    bool done = json_object_set_new_nocheck(object, key, value) == 0;
    m->lacks_memory |= !done && (!object || json_is_object(object));
    return done ? value : NULL;
}

json_t *sg_append(sg_migration *m, json_t *array, json_t *value) {
    bool done = json_array_append_new(array, value) == 0;
    m->lacks_memory |= !done;
    return done ? value : NULL;
}

void sg_put_copy(sg_migration *m, json_t *to, const char *key, json_t *from, const char *old_key) {
    json_t *value = json_object_get(from, old_key);
    if (value)
        sg_put(m, to, key, json_incref(value));
}

json_t *sg_inner_object(sg_migration *m, json_t *object, const char *key) {
    json_t *inner = json_object_get(object, key);
    return json_is_object(inner) ? inner : sg_put(m, object, key, json_object());
}

json_t *sg_inner_array(sg_migration *m, json_t *object, const char *key) {
    json_t *inner = json_object_get(object, key);
    return json_is_array(inner) ? inner : sg_put(m, object, key, json_array());
}

/* It recurses as deep as the JSON nests, which is limited. */
static size_t count_values(json_t *json) {
    size_t count = 1;
    for (size_t i = 0; i < json_array_size(json); i++)
        count += count_values(json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        count += count_values(json_object_iter_value(at));
    return count;
}

json_t *sg_parse_text(sg_migration *m, const sgf_value *value, bool python) {
    const char *text = "";
    size_t length = 0;
    sg_arena scratch = {.allocator = m->document->scratch.allocator};
    sgf_report inner = {SG_OK, ""};
    if (!sgf_require(value, m->report) || !sgf_read_string(value, &text, &length, m->report))
        return NULL;
    char *copy = sgf_allocate(&scratch, length + 1, python ? 2 : 1, &inner);
    json_t *json = NULL;
    if (copy && python)
        json = sgf_json_parse(copy, sg_python_to_json(text, length, copy), &inner);
    else if (copy)
        json = sgf_json_parse(memcpy(copy, text, length), length, &inner);
    sg_arena_clear(&scratch);
    if (inner.status == SG_ERROR_MEMORY)
        sgf_describe_status(m->report, NULL, SG_ERROR_MEMORY);
    else if (!json)
        sgf_describe(m->report, value, "%s", inner.message);
    else if ((m->values += count_values(json)) <= SGF_MAX_JSON_VALUES)
        return json;
    else
        sgf_describe(m->report, value, "the records are past the limit of %u values",
                     SGF_MAX_JSON_VALUES);
    json_decref(json);
    return NULL;
}

/* The old records found so far. The struct holds a reference to each. */
typedef struct old_records {
    json_t *scene;
    json_t *nodes;  /* a list of records */
    json_t *owners; /* the `extras` of each of those */
} old_records;

/* The record's version if it is 1 or 2, and otherwise 0. */
static uint64_t version_of(const sgf_value *saved) {
    double version = json_number_value(sgf_member(saved, "version").json);
    return version == 1 || version == LAST_OLD_VERSION ? (uint64_t)version : 0;
}

/* Whether the object can only be a version 1 record. An `id` alone does not prove it, since version
 * 1 wrote one only for what another record refers to. */
static bool is_first_version(json_t *record) {
    static const char *const keys[] = {"name",    "local",  "baked",      "transform",
                                       "enabled", "post",   "affine",     "data",
                                       "origin",  "facing", "components", "tags"};
    size_t known = 0;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        known += json_object_get(record, keys[i]) != NULL;
    return known > 0 && known + (json_object_get(record, "id") != NULL) == json_object_size(record);
}

static void add_node(sg_migration *m, old_records *found, json_t *extras, json_t *record) {
    sg_append(m, found->nodes, record);
    sg_append(m, found->owners, json_incref(extras));
}

/* The scene's record counts wherever it is found first, since three.js turns a scene into a node.
 */
static bool open_envelope(sg_migration *m, old_records *found, const sgf_value *extras,
                          const sgf_value *saved) {
    sgf_value node = sgf_member(saved, "node"), scene = sgf_member(saved, "scene");
    m->version = version_of(saved) > m->version ? version_of(saved) : m->version;
    if (scene.json && !found->scene) {
        found->scene = sg_parse_text(m, &scene, false);
        if (!found->scene)
            return false;
    }
    json_t *record = node.json ? sg_parse_text(m, &node, false) : NULL;
    if (record)
        add_node(m, found, extras->json, record);
    else if (!node.json)
        sg_put(m, extras->json, SGF_SIGNATURE, json_pack("{si}", "version", NEW_VERSION));
    return record || !node.json;
}

/* Text that is not a version 1 record is the user's own property, and is left alone. */
static bool parse_python(sg_migration *m, const sgf_value *extras, const sgf_value *saved) {
    sgf_report before = *m->report;
    json_t *record = sg_parse_text(m, saved, true);
    if (!record && m->report->status == SG_ERROR_MEMORY)
        return false;
    *m->report = before;
    if (is_first_version(record))
        sg_put(m, extras->json, SGF_SIGNATURE, record);
    else
        json_decref(record);
    return true;
}

static bool search(sg_migration *m, old_records *found, const sgf_value *list, bool of_nodes) {
    for (size_t i = 0; i < json_array_size(list->json); i++) {
        sgf_value owner = sgf_element(list, i), extras = sgf_member(&owner, "extras");
        sgf_value saved = sgf_member(&extras, SGF_SIGNATURE);
        const char *text = json_string_value(saved.json);
        if (version_of(&saved) &&
            (sgf_member(&saved, "node").json || sgf_member(&saved, "scene").json)) {
            if (!open_envelope(m, found, &extras, &saved))
                return false;
        } else if (of_nodes && text && !strncmp(text, "{'", 2) &&
                   !parse_python(m, &extras, &saved)) {
            return false;
        }
        if (of_nodes && m->version == 0 &&
            is_first_version(sgf_member(&extras, SGF_SIGNATURE).json))
            m->version = 1;
    }
    return true;
}

static bool add_bare_records(sg_migration *m, old_records *found) {
    for (size_t i = 0; i < json_array_size(m->document->nodes.json); i++) {
        sgf_value node = sgf_element(&m->document->nodes, i), extras = sgf_member(&node, "extras");
        sgf_value saved = sgf_member(&extras, SGF_SIGNATURE);
        if (m->version == 1 && !sgf_read_object(&saved, m->report))
            return false;
        if (json_is_object(saved.json) && !sgf_member(&saved, "version").json)
            add_node(m, found, extras.json, json_incref(saved.json));
    }
    return true;
}

static bool convert(sg_migration *m, old_records *found, bool is_marked) {
    json_t *root = m->document->root.json, *scene = m->scene = found->scene;
    const char *tool =
        json_string_value(json_object_get(json_object_get(root, "asset"), "generator"));
    m->is_foreign = tool ? strcmp(tool, SGF_SIGNATURE) != 0 : !is_marked;
    /* A game that another tool has written loads only as a level, from its nodes. */
    bool is_game = json_object_get(scene, "resume") && !m->is_foreign;
    if (is_game && !sg_migrate_game(m, scene, found->nodes))
        return false;
    json_object_del(scene, "resume");
    if (!is_game) {
        sg_migrate_values(m, json_object_get(scene, "tables"));
        sg_migrate_record(m, json_object_get(scene, "simulation"));
    }
    for (size_t i = 0; i < json_array_size(found->nodes); i++) {
        json_t *record = json_array_get(found->nodes, i),
               *extras = json_array_get(found->owners, i);
        if (is_game) {
            json_object_del(extras, SGF_SIGNATURE);
            continue;
        }
        sg_migrate_record(m, record);
        sg_put(m, record, "version", json_integer(NEW_VERSION));
        sg_put(m, extras, SGF_SIGNATURE, json_incref(record));
    }
    for (void *at = json_object_iter(m->namesakes); at;
         at = json_object_iter_next(m->namesakes, at))
        sg_append(m, sg_inner_array(m, scene, "namesakes"),
                  json_incref(json_object_iter_value(at)));
    /* Without the document's own mark and a generator, a tool has written the file. */
    if (m->is_foreign && !tool)
        sg_put(m, sg_inner_object(m, root, "asset"), "generator", json_string(""));
    sg_put(m, sg_inner_object(m, root, "extras"), SGF_SIGNATURE,
           json_pack("{si sO}", "version", NEW_VERSION, "scene", scene));
    return true;
}

static bool migrate(sg_migration *m, old_records *found) {
    sgf_document *document = m->document;
    sgf_value extras = sgf_member(&document->root, "extras");
    sgf_value mark = sgf_member(&extras, SGF_SIGNATURE);
    m->version = version_of(&mark);
    bool is_marked = m->version > 0;
    if (!is_marked && sgf_member(&mark, "version").json)
        return true;
    if (!search(m, found, &document->scenes, false) || !search(m, found, &document->nodes, true))
        return false;
    if (m->version == 0)
        return true;
    /* Version 1 has the scene's record in the document's extras. */
    if (!found->scene)
        found->scene = is_marked ? json_incref(mark.json) : json_object();
    json_object_del(found->scene, "version");
    return add_bare_records(m, found) && convert(m, found, is_marked);
}

bool sg_migrate(sgf_document *document) {
    sg_migration m = {document, document->report, .namesakes = json_object()};
    old_records found = {.nodes = json_array(), .owners = json_array()};
    m.lacks_memory = !m.namesakes || !found.nodes || !found.owners;
    bool done = m.lacks_memory || migrate(&m, &found);
    json_decref(found.scene);
    json_decref(found.nodes);
    json_decref(found.owners);
    json_decref(m.namesakes);
    json_decref(m.ids);
    return m.lacks_memory ? sgf_check(m.report, NULL, SG_ERROR_MEMORY) : done;
}
