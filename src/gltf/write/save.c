#define _POSIX_C_SOURCE 200809L

#include "gltf/write/save.h"

#include <string.h>
#include <strings.h>

#include "gltf/format.h"
#include "gltf/write/bake.h"
#include "gltf/write/encode.h"
#include "gltf/json.h"
#include "platform/replace.h"

typedef struct text {
    sg_allocator allocator;
    char *bytes;
    size_t length, capacity;
    bool failed; /* jansson does not pass every refusal on */
} text;

static int append_bytes(const char *bytes, size_t length, void *user) {
    text *out = user;
    if (length > out->capacity - out->length) {
        size_t capacity = 2 * (out->length + length) + 1024;
        char *grown =
            out->allocator.allocate(out->allocator.user, out->bytes, out->capacity, capacity);
        if (!grown) {
            out->failed = true;
            return -1;
        }
        out->bytes = grown;
        out->capacity = capacity;
    }
    memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
    return 0;
}

static bool append(text *out, const char *piece) {
    return append_bytes(piece, strlen(piece), out) == 0;
}

/* Sorted, so that the bytes do not depend on the order of a Lua table. */
static bool append_json(text *out, const json_t *json, size_t flags) {
    return sgf_json_dump(json, append_bytes, out, JSON_COMPACT | JSON_SORT_KEYS | flags);
}

/* A node a line, which is compact and still makes good diffs. */
static bool append_nodes(text *out, sgf_snapshot *snapshot, const sgf_outline *outline) {
    uint32_t count = snapshot->asset.node_count;
    bool done = true;
    for (uint32_t i = 0; done && i < count; i++) {
        json_t *node = snapshot->additions[i] ? snapshot->additions[i] : json_object();
        snapshot->additions[i] = NULL;
        done = append(out, i == 0 ? ",\n\"nodes\":[\n" : ",\n") &&
               sgf_encode_node(node, &snapshot->asset, outline, i) && append_json(out, node, 0);
        json_decref(node);
    }
    return done && (count == 0 || append(out, "\n]"));
}

static bool write_document(text *out, sgf_snapshot *snapshot, json_t *root, bool binary,
                           sgf_report *report) {
    static const char prefix[SGF_GLB_PREFIX_BYTES];
    size_t start = binary ? sizeof prefix : 0;
    const sgf_outline *outline = sgf_outline_nodes(snapshot, report);
    bool done = outline && (!binary || append_bytes(prefix, start, out) == 0) &&
                sgf_encode_root(root, &snapshot->asset, outline) && append(out, "{") &&
                append_json(out, root, JSON_EMBED) && append_nodes(out, snapshot, outline) &&
                append(out, binary ? "}" : "}\n");
    while (done && binary && out->length % 4 != 0)
        done = append(out, " ");
    if (!done || out->failed)
        return sgf_check(report, NULL, SG_ERROR_MEMORY);
    if (binary)
        sgf_write_glb_prefix((unsigned char *)out->bytes, (uint32_t)(out->length - start));
    /* What could not be loaded again is not written. */
    return sgf_json_fits(out->bytes + start, out->length - start, report);
}

static bool read_optics(sgf_snapshot *snapshot, json_t *root, sgf_report *report) {
    sgf_value document = {.json = root}, cameras = sgf_member(&document, "cameras");
    sgf_value punctual = {.json = sgf_extension(&document, SGF_LIGHTS)};
    sgf_value lights = sgf_member(&punctual, "lights");
    for (uint32_t i = 0; i < snapshot->asset.node_count; i++)
        if (!sgf_read_attachments(&(sgf_value){.json = snapshot->additions[i]}, &cameras, &lights,
                                  &snapshot->asset.nodes[i], report))
            return false;
    return true;
}

/* Another tool may keep our extras, but it signs the file, or adds what we never write. */
static bool is_ours(const sgf_document *document) {
    static const char *const foreign[] = {"meshes", "animations", "buffers", "materials",
                                          "images", "skins",      "textures"};
    sgf_value asset = sgf_member(&document->root, "asset");
    sgf_value generator = sgf_member(&asset, "generator");
    for (size_t i = 0; i < sizeof foreign / sizeof *foreign; i++)
        if (sgf_member(&document->root, foreign[i]).json)
            return false;
    return document->saved.json && sgf_is_text(&generator, SGF_SIGNATURE) &&
           json_array_size(sgf_member(&document->root, "scenes").json) <= 1;
}

static bool check_replaceable(const char *path, sg_allocator allocator, sgf_report *report) {
    if (!sgf_is_occupied(path))
        return true;
    sgf_document document;
    sgf_report reading = {SG_OK, ""};
    bool readable = sgf_document_open(&document, path, allocator, &reading);
    bool ours = readable && is_ours(&document);
    sgf_document_close(&document);
    if (reading.status == SG_ERROR_MEMORY)
        return sgf_check(report, NULL, SG_ERROR_MEMORY);
    return ours || SGF_FAIL(report, NULL,
                            "refusing to overwrite a file that scenegraph did not write%s%s%s; "
                            "pass {Overwrite = true} to replace it",
                            readable ? "" : " (", reading.message, readable ? "" : ")");
}

static bool names_glb(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strcasecmp(dot, ".glb");
}

bool sgf_save(sgf_snapshot *snapshot, json_t *root, const char *path, bool overwrite,
              sgf_report *report) {
    text out = {.allocator = snapshot->asset.arena.allocator};
    bool done = (overwrite || check_replaceable(path, out.allocator, report)) &&
                read_optics(snapshot, root, report) && sgf_bake(&snapshot->asset, report) &&
                write_document(&out, snapshot, root, names_glb(path), report) &&
                sgf_replace_file(path, out.bytes, out.length, report);
    if (out.bytes)
        out.allocator.allocate(out.allocator.user, out.bytes, out.capacity, 0);
    return done;
}
