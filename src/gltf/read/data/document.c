#include "gltf/read/data/document.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "gltf/format.h"

/* It must not depend on where the bytes come from, or on reading all of a large file. */
static uint64_t hash_document(const sgf_document *document, const char *text) {
    return document->file.size <= SGF_SMALL_FILE_BYTES
               ? document->file.stamp
               : sgf_hash(document->file.size, text, (size_t)document->text.length);
}

static bool parse(sgf_document *document) {
    sgf_report *report = document->report;
    if (document->file.size > SGF_MAX_FILE_BYTES)
        return SGF_FAIL(report, NULL, "the file's size is past the limit of %u bytes",
                        SGF_MAX_FILE_BYTES);
    if (document->file.size == 0)
        return SGF_FAIL(report, NULL, "the file is empty");
    if (!sgf_find_chunks(&document->file, &document->text, &document->binary, report))
        return false;
    if (document->text.length > SGF_MAX_JSON_BYTES)
        return SGF_FAIL(report, NULL, "the JSON's size is past the limit of %u bytes",
                        SGF_MAX_JSON_BYTES);
    size_t length = (size_t)document->text.length, held = document->scratch.bytes;
    char *text = sgf_allocate(&document->scratch, length, 1, report);
    if (text &&
        sgf_input_read(&document->file, document->text.offset, length, text, NULL, report)) {
        document->hash = hash_document(document, text);
        document->root.json = sgf_json_parse(text, length, report);
    }
    sg_arena_rewind(&document->scratch, held);
    return document->root.json != NULL;
}

static bool check_version(const sgf_document *document) {
    sgf_report *report = document->report;
    sgf_value asset = sgf_member(&document->root, "asset");
    sgf_value version = sgf_member(&asset, "version"), least = sgf_member(&asset, "minVersion");
    if (!version.json)
        return SGF_FAIL(report, &version, "is missing, so this is not glTF 2.0");
    if (json_is_number(version.json))
        return json_number_value(version.json) == 2 ||
               SGF_FAIL(report, &version, "is %.1f, and only glTF 2.0 can be read",
                        json_number_value(version.json));
    const char *text = "";
    size_t length;
    if (!sgf_read_string(&version, &text, &length, report))
        return false;
    if (text[0] != '2' || (text[1] != '.' && text[1] != '\0'))
        return SGF_FAIL(report, &version, "is \"%.20s\", and only glTF 2.0 can be read", text);
    if (!sgf_read_string(&least, &text, &length, report))
        return false;
    return !least.json || sgf_is_text(&least, "2.0") ||
           SGF_FAIL(report, &least, "is \"%.20s\", and only glTF 2.0 can be read", text);
}

/* Those that we read, and those that change nothing but how a mesh looks. Geometry that is stored
 * in a way that we cannot read is refused when it is asked for. */
static bool can_require(const char *extension) {
    static const char *const harmless[] = {SGF_LIGHTS,
                                           "_material",
                                           "_texture",
                                           "_image",
                                           "_lightmap",
                                           "_technique",
                                           "_mesh",
                                           "_primitive",
                                           "_geometry",
                                           "_ngon",
                                           "_gaussian_splat",
                                           "_instance_features",
                                           "MSFT_lod",
                                           "KHR_xmp",
                                           "KHR_blend",
                                           "_packing_",
                                           "KHR_node_visibility",
                                           "KHR_animation_pointer"};
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        if (strstr(extension, harmless[i]))
            return true;
    return false;
}

static bool check_extensions(const sgf_document *document) {
    sgf_value required = sgf_member(&document->root, "extensionsRequired");
    size_t count = 0, length;
    if (!sgf_read_array(&required, &count, document->report))
        return false;
    for (size_t i = 0; i < count; i++) {
        sgf_value extension = sgf_element(&required, i);
        const char *name = "";
        if (!sgf_require(&extension, document->report) ||
            !sgf_read_string(&extension, &name, &length, document->report))
            return false;
        if (!can_require(name))
            return SGF_FAIL(document->report, &extension, "the extension %.100s is not supported",
                            name);
    }
    return true;
}

static bool find_list(const sgf_document *document, const sgf_value *owner, const char *key,
                      size_t most, sgf_value *list) {
    size_t count = 0;
    *list = sgf_member(owner, key);
    return sgf_read_array(list, &count, document->report) &&
           (count <= most ||
            SGF_FAIL(document->report, list, "%zu are past the limit of %zu", count, most));
}

bool sgf_document_open_by(sgf_document *document, const sgf_access *access, sg_allocator allocator,
                          sgf_report *report) {
    *document = (sgf_document){.report = report, .scratch.allocator = allocator, .access = *access};
    if (!sgf_input_open(&document->file, access, NULL, SGF_SMALL_FILE_BYTES, &document->scratch,
                        report) ||
        !parse(document))
        return false;
    const sgf_value *root = &document->root;
    document->scenes = sgf_member(root, "scenes");
    document->extensions = sgf_member(root, "extensions");
    document->lights_extension = sgf_member(&document->extensions, SGF_LIGHTS);
    return check_version(document) && check_extensions(document) &&
           find_list(document, root, "nodes", SIZE_MAX, &document->nodes) &&
           find_list(document, root, "buffers", SGF_MAX_BUFFERS, &document->buffers) &&
           find_list(document, root, "bufferViews", SIZE_MAX, &document->views) &&
           find_list(document, root, "accessors", SIZE_MAX, &document->accessors) &&
           find_list(document, root, "meshes", SIZE_MAX, &document->meshes) &&
           find_list(document, root, "cameras", SIZE_MAX, &document->cameras) &&
           find_list(document, &document->lights_extension, "lights", SIZE_MAX, &document->lights);
}

void sgf_document_close(sgf_document *document) {
    json_decref(document->root.json);
    document->root.json = NULL;
    sgf_file_close(&document->file.file);
    sg_arena_clear(&document->scratch);
}

bool sgf_requires_extension(const sgf_document *document, const char *name) {
    sgf_value required = sgf_member(&document->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required.json); i++) {
        sgf_value extension = sgf_element(&required, i);
        if (sgf_is_text(&extension, name))
            return true;
    }
    return false;
}

json_t *sgf_extension(const sgf_value *object, const char *name) {
    return json_object_get(json_object_get(object->json, "extensions"), name);
}

static bool add_problem(const sgf_document *document, sg_problem_kind kind, const char *text) {
    return !document->problems || sg_add_problem(document->problems, kind, text) ||
           sgf_check(document->report, NULL, SG_ERROR_MEMORY);
}

bool sgf_note(const sgf_document *document, const sgf_value *place, const char *format, ...) {
    sgf_report note;
    va_list arguments;
    va_start(arguments, format);
    sgf_describe_list(&note, place, format, arguments);
    va_end(arguments);
    return add_problem(document, SG_PROBLEM_NOTE, note.message);
}

bool sgf_tolerate(const sgf_document *document, sg_problem_kind kind, const char *outcome) {
    char text[sizeof document->report->message + 128];
    if (document->report->status == SG_ERROR_MEMORY)
        return false;
    snprintf(text, sizeof text, "%s (%s)", document->report->message, outcome);
    return add_problem(document, kind, text);
}
