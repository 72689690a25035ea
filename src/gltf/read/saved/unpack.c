#include "gltf/read/saved/unpack.h"

#include <inttypes.h>
#include <string.h>

#include "gltf/format.h"

typedef struct unpacker {
    sgf_document *document;
    sgf_report *report;
    uint64_t version; /* the newest so far; 0 until something shows that we saved the scene */
    json_t *scene;    /* the scene's record, owned */
    size_t values;    /* in all records so far */
    bool marked;      /* the document's own extras have a version */
} unpacker;

size_t sgf_count_values(json_t *json) {
    size_t count = 1;
    for (size_t i = 0; i < json_array_size(json); i++)
        count += sgf_count_values(json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        count += sgf_count_values(json_object_iter_value(at));
    return count;
}

/* Takes `value` over. */
static bool put(unpacker *u, json_t *object, const char *key, json_t *value) {
    return sgf_check(u->report, NULL,
                     json_object_set_new(object, key, value) == 0 ? SG_OK : SG_ERROR_MEMORY);
}

static bool read_version(unpacker *u, const sgf_value *owner) {
    sgf_value version = sgf_member(owner, "version");
    uint64_t number = 0;
    if (!sgf_read_size(&version, UINT32_MAX, &number, u->report))
        return false;
    if (number > SGF_FORMAT_VERSION)
        return SGF_FAIL(u->report, &version,
                        "the file is in format version %" PRIu64 ", newer than the %d that this "
                        "release of scenegraph reads",
                        number, SGF_FORMAT_VERSION);
    u->version = number > u->version ? number : u->version;
    return number > 0 || SGF_FAIL(u->report, &version, "must be at least 1");
}

/* The object that a string holds as JSON or as a Python literal. The caller owns it. */
static json_t *parse_text(unpacker *u, const sgf_value *value, bool python) {
    const char *text = "";
    size_t length = 0;
    sg_arena scratch = {.allocator = u->document->scratch.allocator};
    sgf_report inner = {SG_OK, ""};
    if (!sgf_read_string(value, &text, &length, u->report))
        return NULL;
    char *copy = sgf_allocate(&scratch, length, python ? 2 : 1, &inner);
    json_t *json = NULL;
    if (copy && python)
        json = sgf_json_parse(copy, sgf_python_to_json(text, length, copy), &inner);
    else if (copy)
        json = sgf_json_parse(memcpy(copy, text, length), length, &inner);
    sg_arena_clear(&scratch);
    if (inner.status == SG_ERROR_MEMORY)
        sgf_describe_status(u->report, NULL, SG_ERROR_MEMORY);
    else if (!json)
        sgf_describe(u->report, value, "%s", inner.message);
    else if ((u->values += sgf_count_values(json)) <= SGF_MAX_JSON_VALUES)
        return json;
    else
        sgf_describe(u->report, value, "the records are past the limit of %u values",
                     SGF_MAX_JSON_VALUES);
    json_decref(json);
    return NULL;
}

static bool is_envelope(const sgf_value *saved) {
    return sgf_member(saved, "version").json &&
           (sgf_member(saved, "node").json || sgf_member(saved, "scene").json);
}

/* The scene's record counts wherever it is found first: three.js turns a scene into a node. */
static bool open_envelope(unpacker *u, const sgf_value *extras, const sgf_value *saved) {
    sgf_value node = sgf_member(saved, "node"), scene = sgf_member(saved, "scene");
    if (!read_version(u, saved))
        return false;
    if (scene.json && !u->scene) {
        u->scene = parse_text(u, &scene, false);
        if (!u->scene)
            return false;
    }
    json_t *record = node.json ? parse_text(u, &node, false) : json_object();
    return (record || !node.json) && put(u, extras->json, SGF_SIGNATURE, record);
}

/* Whether only version 1 can have written it. An `id` alone proves too little: it is written only
 * for what another record refers to. */
static bool is_first_version(json_t *record) {
    static const char *const keys[] = {"name",    "local",  "baked",      "transform",
                                       "enabled", "post",   "affine",     "data",
                                       "origin",  "facing", "components", "tags"};
    size_t known = 0;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        known += json_object_get(record, keys[i]) != NULL;
    return known > 0 && known + (json_object_get(record, "id") != NULL) == json_object_size(record);
}

static bool unpack_extras(unpacker *u, const sgf_value *owner, bool is_node) {
    sgf_value extras = sgf_member(owner, "extras"), saved = sgf_member(&extras, SGF_SIGNATURE);
    if (is_envelope(&saved))
        return open_envelope(u, &extras, &saved);
    if (is_node && json_is_string(saved.json) && !strncmp(json_string_value(saved.json), "{'", 2)) {
        sgf_report before = *u->report;
        json_t *record = parse_text(u, &saved, true);
        if (!record && u->report->status == SG_ERROR_MEMORY)
            return false;
        *u->report = before; /* any other text is somebody's property */
        if (!is_first_version(record))
            json_decref(record);
        else if (!put(u, extras.json, SGF_SIGNATURE, record))
            return false;
        saved = sgf_member(&extras, SGF_SIGNATURE);
    }
    if (is_node && u->version == 0 && is_first_version(saved.json))
        u->version = 1;
    return true;
}

static bool unpack_list(unpacker *u, const char *key, bool is_node) {
    sgf_value list = sgf_member(&u->document->root, key);
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        sgf_value element = sgf_element(&list, i);
        if (!unpack_extras(u, &element, is_node))
            return false;
    }
    return true;
}

/* three.js drops some characters of a name, and may add a number to it. */
static bool is_simplified(const char *name, const char *original) {
    for (; *original; original++) {
        if (strchr("[].:/", *original))
            continue;
        if (*name++ != (strchr(" \t\n\r\f\v", *original) ? '_' : *original))
            return false;
    }
    return !*name || (*name == '_' && !name[1 + strspn(name + 1, "0123456789")]);
}

/* It keeps the whole name in the extras, where it would pass for Data. */
static bool restore_names(unpacker *u) {
    json_t *nodes = json_object_get(u->document->root.json, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i), *extras = json_object_get(node, "extras");
        json_t *original = json_object_get(extras, "name");
        const char *name = json_string_value(json_object_get(node, "name"));
        if (!json_is_string(original))
            continue;
        if (is_simplified(name ? name : "", json_string_value(original)) &&
            !put(u, node, "name", json_incref(original)))
            return false;
        json_object_del(extras, "name");
    }
    return true;
}

static bool install_scene(unpacker *u) {
    sgf_document *document = u->document;
    json_t *generator = json_object_get(json_object_get(document->root.json, "asset"), "generator");
    const char *tool = json_string_value(generator);
    if (!u->scene)
        u->scene = u->marked ? json_incref(document->saved.json) : json_object();
    json_object_del(u->scene, "tool");
    if (!json_is_object(document->extras.json) &&
        !put(u, document->root.json, "extras", json_object()))
        return false;
    document->extras = sgf_member(&document->root, "extras");
    bool foreign = tool ? strcmp(tool, SGF_SIGNATURE) != 0 : !u->marked;
    if (!put(u, u->scene, "version", json_integer((json_int_t)u->version)) ||
        (foreign && !put(u, u->scene, "tool", json_string(tool ? tool : ""))) ||
        !put(u, document->extras.json, SGF_SIGNATURE, json_incref(u->scene)))
        return false;
    return !tool || !strstr(tool, "THREE.GLTFExporter") || restore_names(u);
}

bool sgf_unpack_records(sgf_document *document) {
    unpacker u = {.document = document, .report = document->report};
    document->extras = sgf_member(&document->root, "extras");
    document->saved = sgf_member(&document->extras, SGF_SIGNATURE);
    u.marked = sgf_member(&document->saved, "version").json != NULL;
    bool done = (!u.marked || read_version(&u, &document->saved)) &&
                unpack_list(&u, "scenes", false) && unpack_list(&u, "nodes", true) &&
                (u.version == 0 || install_scene(&u));
    document->saved.json = done && u.version > 0 ? u.scene : NULL;
    json_decref(u.scene);
    return done;
}

void sgf_find_record(const sgf_document *document, uint32_t node, sgf_record *found) {
    found->node = sgf_element(&document->nodes, node);
    found->extras = sgf_member(&found->node, "extras");
    found->saved = sgf_member(&found->extras, SGF_SIGNATURE);
}

bool sgf_is_foreign(const sgf_document *document) {
    return sgf_member(&document->saved, "tool").json != NULL;
}

bool sgf_is_pristine(const sgf_document *document) {
    return json_integer_value(sgf_member(&document->saved, "version").json) == 1 &&
           !sgf_is_foreign(document);
}
