/* Reading a whole file, for the binding and for a C host. */
#include <stdio.h>

#include "asset/account.h"
#include "gltf/read/clips.h"
#include "gltf/read/source.h"

bool sgf_tolerate(sg_asset *asset, sgf_report *report, const char **problem) {
    if (report->status == SG_ERROR_MEMORY)
        return false;
    if (problem)
        *problem = sgf_copy_text(&asset->arena, report->message, strlen(report->message), report);
    return !problem || *problem;
}

/* A build that cannot unpack the keys still gives the hierarchy. */
static bool read_clips(sg_asset *asset, sgf_buffers *buffers) {
    if (sgf_read_clips(asset, buffers))
        return true;
    sg_truncate_clips(asset, 0, 0);
    return buffers->lacks_decoder && sgf_tolerate(asset, buffers->document->report, &asset->gap);
}

static bool fill(sg_asset *asset, sgf_document *document, sgf_buffers *buffers,
                 sgf_reading reading) {
    uint64_t *stamps = sgf_remember_file(asset, document, reading.lends_read);
    return stamps && sgf_buffers_open(buffers, document, stamps, reading.at_rest) &&
           sgf_read_nodes(asset, document) && sgf_read_hierarchy(asset, document, reading.scene) &&
           sgf_read_meshes(asset, document, reading.at_rest) &&
           sgf_read_optics(asset, document, reading.at_rest) &&
           (reading.at_rest || read_clips(asset, buffers)) && sgf_read_rigs(asset, buffers) &&
           (asset->mesh_count == 0 || sgf_stamp_buffers(buffers)) &&
           sgf_keep_extras(asset, document) &&
           /* A scene that we saved says itself where it is affine. */
           (document->saved.json ? sgf_read_saved_nodes(asset, document)
                                 : sgf_mark_affine(asset, document));
}

sg_asset *sgf_read_asset(sgf_document *document, sgf_reading reading) {
    sg_asset *asset = sg_new_asset(document->scratch.allocator);
    sgf_buffers buffers = {0};
    bool done = asset ? fill(asset, document, &buffers, reading)
                      : sgf_check(document->report, NULL, SG_ERROR_MEMORY);
    sgf_buffers_close(&buffers);
    if (!done || !asset) {
        sg_asset_release(asset);
        return NULL;
    }
    asset->scene = (uint32_t)reading.scene;
    asset->hash = buffers.hash + (buffers.hash == 0);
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

static sg_asset *read_file(const sgf_access *access, sg_allocator allocator, sgf_reading reading,
                           sgf_report *report) {
    sgf_document document;
    sg_asset *asset = sgf_document_open_by(&document, access, allocator, report)
                          ? sgf_read_asset(&document, reading)
                          : NULL;
    sgf_document_close(&document);
    return asset;
}

sg_status sg_asset_read(const char *path, const sg_asset_options *options, sg_asset **asset,
                        char *message, size_t capacity) {
    sg_asset_options given = options ? *options : (sg_asset_options){0};
    sgf_access access = {path, given.root, .read = given.read, .user = given.read_user};
    sg_allocator allocator = {given.allocate ? given.allocate : sg_allocate_from_libc,
                              .user = given.allocator_user};
    sgf_report report = {SG_OK, ""};
    *asset = read_file(&access, allocator, (sgf_reading){.scene = given.scene}, &report);
    if (capacity > 0)
        snprintf(message, capacity, "%s", *asset && (*asset)->gap ? (*asset)->gap : report.message);
    return report.status;
}

static void attach(sg_asset *asset, sg_world *world, sg_entity parent, sg_entity *entities,
                   sgf_report *report) {
    if (!sgf_spawn(asset, world, entities, report))
        return;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        uint32_t node = asset->order[i];
        if (asset->nodes[node].parent == SG_NO_INDEX &&
            !sgf_check(report, NULL, sg_set_parent(world, entities[node], parent, SG_KEEP_LOCAL))) {
            sg_unspawn_asset(asset, world, entities);
            return;
        }
    }
}

static void load(sg_world *world, sg_entity parent, const char *path, unsigned scene,
                 sgf_report *report) {
    sg_arena scratch = {0};
    if (!sg_open_account(world, &scratch.allocator)) {
        sgf_describe_status(report, NULL, SG_ERROR_MEMORY);
        return;
    }
    sg_asset *asset = read_file(&(sgf_access){.path = path}, scratch.allocator,
                                (sgf_reading){scene, .at_rest = true}, report);
    sg_entity *entities =
        asset ? sgf_allocate(&scratch, asset->node_count, sizeof *entities, report) : NULL;
    if (entities)
        attach(asset, world, parent, entities, report);
    sg_arena_clear(&scratch);
    sg_asset_release(asset);
}

sg_status sg_load(sg_world *world, sg_entity parent, const char *path, unsigned scene,
                  char *message, size_t capacity) {
    sgf_report report = {SG_OK, ""};
    if (sg_is_valid(world, parent))
        load(world, parent, path, scene, &report);
    else
        sgf_describe_status(&report, NULL, world ? SG_ERROR_ENTITY : SG_ERROR_CLOSED);
    if (capacity > 0)
        snprintf(message, capacity, "%s", report.message);
    return report.status;
}
