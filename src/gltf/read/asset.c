#include "asset/asset.h"

#include <stdio.h>

bool sgf_read_asset(sgf_asset *asset, sgf_document *document, uint64_t scene,
                    sgf_buffers *buffers) {
    *asset = (sgf_asset){.arena.allocator = document->scratch.allocator};
    if (!sgf_read_nodes(asset, document) || !sgf_read_hierarchy(asset, document, scene))
        return false;
    if (buffers && !sgf_read_clips(&asset->clips, buffers, &asset->arena))
        return false;
    /* A scene that we saved says itself where it is affine. */
    return document->saved.json ? sgf_read_saved_nodes(asset, document)
                                : sgf_mark_affine(asset, document);
}

static bool attach(const sgf_asset *asset, sg_world *world, sg_entity parent, sg_entity *entities,
                   sgf_report *report) {
    if (!sgf_spawn(asset, world, entities, report))
        return false;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        uint32_t node = asset->order[i];
        if (asset->nodes[node].parent == SGF_NONE &&
            !sgf_check(report, NULL, sg_set_parent(world, entities[node], parent, SG_KEEP_LOCAL))) {
            sgf_unspawn(asset, world, entities);
            return false;
        }
    }
    return true;
}

static void load(sg_world *world, sg_entity parent, const char *path, unsigned scene,
                 sgf_report *report) {
    sgf_document document;
    sgf_asset asset = {0};
    if (sgf_document_open(&document, path, sg_get_allocator(world), report) &&
        sgf_read_asset(&asset, &document, scene, NULL)) {
        sg_entity *entities =
            sgf_allocate(&document.scratch, asset.node_count, sizeof *entities, report);
        if (entities)
            attach(&asset, world, parent, entities, report);
    }
    sgf_arena_clear(&asset.arena);
    sgf_document_close(&document);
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
