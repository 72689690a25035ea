#include "gltf/read/data/document.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "gltf/format.h"
#include "gltf/read/data/extensions.h"

static bool parse(sgf_document *document, json_t *known) {
    sgf_report *report = document->report;
    if (document->file.size > SGF_MAX_FILE_BYTES)
        return SGF_FAIL(report, NULL, "the file's size is past the limit of %u bytes",
                        SGF_MAX_FILE_BYTES);
    if (document->file.size == 0)
        return SGF_FAIL(report, NULL, "the file is empty");
    if (!sgf_find_chunks(&document->file, &document->text, &document->binary, report))
        return false;
    document->root.json = json_incref(known);
    if (known)
        return true;
    if (document->text.length > SGF_MAX_JSON_BYTES)
        return SGF_FAIL(report, NULL, "the JSON's size is past the limit of %u bytes",
                        SGF_MAX_JSON_BYTES);
    size_t length = (size_t)document->text.length, held = document->scratch.bytes;
    char *text = sgf_allocate(&document->scratch, length, 1, report);
    if (text && sgf_input_read(&document->file, document->text.offset, length, text, NULL, report))
        document->root.json = sgf_json_parse_mended(text, length, &document->is_mended, report);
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

static bool find_list(const sgf_document *document, const sgf_value *owner, const char *key,
                      size_t most, sgf_value *list) {
    size_t count = 0;
    *list = sgf_member(owner, key);
    return sgf_read_array(list, &count, document->report) &&
           (count <= most ||
            SGF_FAIL(document->report, list, "%zu are past the limit of %zu", count, most));
}

bool sgf_document_open(sgf_document *document, const sgf_access *access, json_t *kept,
                       sg_allocator allocator, sgf_report *report) {
    *document = (sgf_document){.report = report, .scratch.allocator = allocator, .access = *access};
    if (!sgf_input_open(&document->file, access, NULL, SGF_SMALL_FILE_BYTES, &document->scratch,
                        report) ||
        !parse(document, kept))
        return false;
    const sgf_value *root = &document->root;
    document->scenes = sgf_member(root, "scenes");
    document->extensions = sgf_member(root, "extensions");
    document->lights_extension = sgf_member(&document->extensions, SGF_LIGHTS);
    return check_version(document) && sgf_check_extensions(document) &&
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

bool sgf_open_named(const sgf_document *document, const sgf_value *uri, size_t small,
                    sg_arena *arena, sgf_input *input) {
    bool opened = sgf_input_open(input, &document->access, uri, small, arena, document->report);
    const char *name = json_string_value(uri->json);
    if (!document->opened || json_object_get(document->opened, name) ||
        (!opened && document->report->status == SG_ERROR_MEMORY))
        return opened;
    json_t *fingerprint = json_integer((json_int_t)sgf_input_fingerprint(input));
    if (json_object_set_new(document->opened, name, fingerprint) == 0)
        return opened;
    sgf_file_close(&input->file);
    return sgf_check(document->report, NULL, SG_ERROR_MEMORY);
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
