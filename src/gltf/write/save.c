#define _POSIX_C_SOURCE 200809L

#include "gltf/write/save.h"

#include <string.h>
#include <strings.h>

#include "gltf/file.h"
#include "gltf/format.h"
#include "gltf/read/saved/unpack.h"
#include "gltf/write/bake.h"
#include "gltf/write/encode.h"

/* A node a line, which is compact and still makes good diffs. */
static bool append_nodes(sgf_text *out, sgf_snapshot *snapshot, sgf_encoding *e) {
    uint32_t count = snapshot->asset.node_count;
    bool done = true;
    for (uint32_t i = 0; done && i < count; i++) {
        json_t *node = snapshot->additions[i] ? snapshot->additions[i] : json_object();
        snapshot->additions[i] = NULL;
        done = sgf_append(out, i == 0 ? ",\n\"nodes\":[\n" : ",\n") &&
               sgf_encode_node(e, node, i) && sgf_append_json(out, node, 0);
        json_decref(node);
    }
    return done && (count == 0 || sgf_append(out, "\n]"));
}

static bool write_document(sgf_text *out, sgf_snapshot *snapshot, json_t *root, bool binary,
                           sgf_report *report) {
    static const char prefix[SGF_GLB_PREFIX_BYTES];
    size_t start = binary ? sizeof prefix : 0;
    sgf_encoding e = {.asset = &snapshot->asset,
                      .outline = sgf_outline_nodes(snapshot, report),
                      .sealed.allocator = out->allocator};
    bool done = e.outline && (!binary || sgf_append_bytes(out, prefix, start)) &&
                sgf_encode_root(&e, root) && sgf_append(out, "{") &&
                sgf_append_json(out, root, JSON_EMBED) && append_nodes(out, snapshot, &e) &&
                sgf_append(out, binary ? "}" : "}\n");
    while (done && binary && out->length % 4 != 0)
        done = sgf_append(out, " ");
    sgf_free_text(&e.sealed);
    /* What could not be loaded again is not written. */
    if (out->too_long || e.sealed.too_long)
        return SGF_FAIL(report, NULL, "the JSON is past the limit of %u bytes", SGF_MAX_JSON_BYTES);
    if (!done)
        return sgf_check(report, NULL, SG_ERROR_MEMORY);
    if (e.values > SGF_MAX_JSON_VALUES)
        return SGF_FAIL(report, NULL, "the records are past the limit of %u values",
                        SGF_MAX_JSON_VALUES);
    if (binary)
        sgf_write_glb_prefix((unsigned char *)out->bytes, (uint32_t)(out->length - start));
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
    bool readable =
        sgf_document_open(&document, path, allocator, &reading) && sgf_unpack_records(&document);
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

bool sgf_encode(sgf_snapshot *snapshot, json_t *root, const char *path, sgf_text *out,
                sgf_report *report) {
    return read_optics(snapshot, root, report) && sgf_bake(&snapshot->asset, report) &&
           write_document(out, snapshot, root, names_glb(path), report);
}

bool sgf_save(sgf_snapshot *snapshot, json_t *root, const char *path, bool overwrite,
              sgf_report *report) {
    sgf_text out = {.allocator = snapshot->asset.arena.allocator};
    bool done = (overwrite || check_replaceable(path, out.allocator, report)) &&
                sgf_encode(snapshot, root, path, &out, report) &&
                sgf_replace_file(path, out.bytes, out.length, report);
    sgf_free_text(&out);
    return done;
}
