#define _POSIX_C_SOURCE 200809L

#include "gltf/write/document.h"

#include <strings.h>

#include "gltf/format.h"
#include "gltf/glb.h"
#include "gltf/json.h"
#include "gltf/write/optics.h"

/* Ends an object or an array whose last part, if it has any, was followed by a comma. */
static void end_container(sgf_text *text, const char *bracket) {
    if (!text->failed && text->bytes[text->length - 1] == ',')
        text->length--;
    sgf_append(text, bracket);
}

/* The numbers are compared as bytes, since a negative zero is no default. */
static void append_part(sgf_text *text, const char *key, const void *part, const void *usual,
                        size_t size) {
    double numbers[4];
    if (memcmp(part, usual, size) == 0)
        return;
    sgf_append(text, key);
    sgf_append_reals(text, memcpy(numbers, part, size), size / sizeof *numbers);
    sgf_append(text, ",");
}

/* Appends the parts that are not glTF's defaults, each with a comma after it. */
static void append_transform(sgf_text *text, const sg_transform *transform) {
    const sg_transform usual = SG_TRANSFORM_IDENTITY;
    append_part(text, "\"translation\":", &transform->translation, &usual.translation,
                sizeof(sg_vec3));
    append_part(text, "\"rotation\":", &transform->rotation, &usual.rotation, sizeof(sg_quat));
    append_part(text, "\"scale\":", &transform->scale, &usual.scale, sizeof(sg_vec3));
}

/* Appends the member that lists the nodes from `first` that share its parent, if there are any.
 * `ends` has the node that follows each one's subtree. */
static void append_siblings(sgf_text *text, const char *key, const uint32_t *ends, uint32_t first,
                            uint32_t end) {
    if (first == end)
        return;
    sgf_append(text, key);
    for (uint32_t node = first; node < end; node = ends[node]) {
        sgf_append_integer(text, node);
        sgf_append(text, ",");
    }
    end_container(text, "],");
}

static void append_index(sgf_text *text, const char *before, uint32_t index, const char *after) {
    if (index == SG_NO_INDEX)
        return;
    sgf_append(text, before);
    sgf_append_integer(text, index);
    sgf_append(text, after);
}

static void append_node(sgf_text *text, const sgf_contents *contents, const uint32_t *ends,
                        uint32_t index) {
    const sg_asset_node *node = &contents->asset->nodes[index];
    sgf_append(text, "{");
    if (node->name_length > 0) {
        sgf_append(text, "\"name\":");
        sgf_append_string(text, node->name, node->name_length);
        sgf_append(text, ",");
    }
    append_transform(text, node->shown ? node->shown : &node->local);
    append_siblings(text, "\"children\":[", ends, index + 1, ends[index]);
    append_index(text, "\"camera\":", node->camera, ",");
    append_index(text, "\"extensions\":{\"" SGF_LIGHTS "\":{\"light\":", node->light, "}},");
    size_t before = text->length;
    sgf_append(text, "\"extras\":");
    size_t start = text->length;
    contents->append_extras(contents->user, index, text);
    text->length = text->length == start ? before : text->length;
    end_container(text, "}");
}

static void append_optics(sgf_text *text, const sg_asset *asset) {
    uint32_t cameras = 0, lights = 0;
    for (uint32_t i = 0; i < asset->node_count; i++) {
        cameras += asset->nodes[i].camera != SG_NO_INDEX;
        lights += asset->nodes[i].light != SG_NO_INDEX;
    }
    for (uint32_t i = 0; i < cameras; i++) {
        sgf_append(text, i == 0 ? ",\n\"cameras\":[\n" : ",\n");
        sgf_append_camera(text, &asset->cameras[i]);
    }
    sgf_append(text, cameras > 0 ? "\n]" : "");
    for (uint32_t i = 0; i < lights; i++) {
        sgf_append(text, i == 0 ? ",\n\"extensionsUsed\":[\"" SGF_LIGHTS "\"],"
                                  "\"extensions\":{\"" SGF_LIGHTS "\":{\"lights\":[\n"
                                : ",\n");
        sgf_append_light(text, &asset->lights[i]);
    }
    sgf_append(text, lights > 0 ? "\n]}}" : "");
}

/* A node a line, which is compact and still makes good diffs. */
static void append_scene(sgf_text *text, const sgf_contents *contents) {
    uint32_t count = contents->asset ? contents->asset->node_count : 0;
    sg_arena scratch = {.allocator = text->allocator};
    uint32_t *ends = sg_arena_allocate(&scratch, count, sizeof *ends);
    if (!ends) {
        text->failed = true;
        return;
    }
    for (uint32_t i = count; i-- > 0;) {
        uint32_t parent = contents->asset->nodes[i].parent;
        ends[i] = ends[i] ? ends[i] : i + 1;
        if (parent != SG_NO_INDEX && !ends[parent])
            ends[parent] = ends[i];
    }
    sgf_append(text, ",\n\"scene\":0,\"scenes\":[{");
    append_siblings(text, "\"nodes\":[", ends, 0, count);
    sgf_append(text, "\"extras\":");
    sgf_append_bytes(text, contents->scene_extras->bytes, contents->scene_extras->length);
    sgf_append(text, "}]");
    for (uint32_t i = 0; i < count; i++) {
        sgf_append(text, i == 0 ? ",\n\"nodes\":[\n" : ",\n");
        append_node(text, contents, ends, i);
    }
    if (count > 0) {
        sgf_append(text, "\n]");
        append_optics(text, contents->asset);
    }
    sg_arena_clear(&scratch);
}

static void append_buffer(sgf_text *text, const sgf_text *buffer, bool embedded) {
    sgf_append(text, ",\n\"buffers\":[{\"byteLength\":");
    sgf_append_integer(text, (int64_t)buffer->length);
    if (embedded) {
        sgf_append(text, ",\"uri\":\"data:application/octet-stream;base64,");
        sgf_append_base64(text, buffer->bytes, buffer->length);
        sgf_append(text, "\"");
    }
    sgf_append(text, "}]");
}

static void pad(sgf_text *text, char filler) {
    while (text->length % 4 != 0 && !text->failed)
        sgf_append_bytes(text, &filler, 1);
}

bool sgf_write_document(sgf_text *out, const sgf_contents *contents, const char *path,
                        sgf_report *report) {
    const char *extension = strrchr(path, '.');
    bool binary = extension && !strcasecmp(extension, ".glb");
    size_t start = binary ? SGF_GLB_PREFIX_BYTES : 0;
    sgf_extend(out, start);
    sgf_append(out, SGF_DOCUMENT_START ",\"extras\":");
    sgf_append(out, contents->extras);
    append_scene(out, contents);
    if (contents->buffer)
        append_buffer(out, contents->buffer, !binary);
    sgf_append(out, binary ? "}" : "}\n");
    if (binary)
        pad(out, ' ');
    size_t json_length = out->length - start;
    if (binary && contents->buffer) {
        sgf_extend(out, SGF_GLB_CHUNK_HEADER_BYTES);
        sgf_append_bytes(out, contents->buffer->bytes, contents->buffer->length);
        pad(out, '\0');
    }
    if (!sgf_check_text(out, report))
        return false;
    if (binary)
        sgf_write_glb_headers((unsigned char *)out->bytes, (uint32_t)out->length,
                              (uint32_t)json_length);
    return sgf_json_fits(out->bytes + start, json_length, report);
}
