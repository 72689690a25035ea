/* Reading a whole file. */
#include "gltf/read/clips/clips.h"
#include "gltf/read/data/extensions.h"
#include "gltf/read/source.h"

static bool note_document(const sgf_document *document) {
    return sgf_note_extensions(document) &&
           (!document->is_mended ||
            sgf_note(document, NULL,
                     "the JSON has an integer past 64 bits (it becomes a float), or half a "
                     "surrogate pair (it becomes U+FFFD)"));
}

static bool fill(sg_asset *asset, sgf_document *document, sgf_buffers *buffers,
                 sgf_reading reading) {
    document->problems = asset->problems;
    document->strict = reading.strict;
    if (!note_document(document))
        return false;
    uint64_t *stamps = sgf_remember_file(asset, document, reading);
    return stamps && sgf_buffers_open(buffers, document, stamps) &&
           sgf_read_nodes(asset, document) && sgf_read_hierarchy(asset, document, reading.scene) &&
           sgf_read_meshes(asset, document) && sgf_read_optics(asset, document) &&
           (reading.at_rest || sgf_read_clips(asset, buffers)) && sgf_read_rigs(asset, buffers) &&
           (asset->mesh_count == 0 || sgf_stamp_buffers(buffers)) &&
           reading.read_extras(asset, buffers) && sgf_keep_extras(asset, document);
}

static sg_asset *read_asset(sgf_document *document, sgf_reading reading) {
    sg_asset *asset = sg_new_asset(document->scratch.allocator);
    sgf_buffers buffers = {0};
    bool done = asset ? fill(asset, document, &buffers, reading)
                      : sgf_check(document->report, NULL, SG_ERROR_MEMORY);
    sgf_buffers_close(&buffers);
    document->problems = NULL;
    document->opened = NULL;
    if (!done || !asset) {
        sg_asset_release(asset);
        return NULL;
    }
    sgf_keep_geometry_json(asset, document);
    asset->scene = (uint32_t)reading.scene;
    asset->hash = sgf_hash(sgf_input_fingerprint(&document->file), buffers.stamps,
                           json_array_size(document->buffers.json) * sizeof *buffers.stamps);
    *document->report = (sgf_report){SG_OK, ""};
    return asset;
}

bool sgf_spawn(sg_asset *asset, sg_world *world, sg_entity *entities, sgf_report *report) {
    uint32_t node;
    sg_status status = sg_spawn_asset(asset, world, entities, &node);
    sgf_value root = {0}, nodes = {.parent = &root, .key = "nodes"};
    return sgf_check(
        report, node == SG_NO_INDEX ? NULL : &(sgf_value){.parent = &nodes, .index = node}, status);
}

sg_asset *sgf_read_file(const sgf_access *access, sg_allocator allocator, sgf_reading reading,
                        sgf_report *report) {
    sgf_document document;
    sg_asset *asset = sgf_document_open(&document, access, NULL, allocator, report)
                          ? read_asset(&document, reading)
                          : NULL;
    sgf_document_close(&document);
    return asset;
}
