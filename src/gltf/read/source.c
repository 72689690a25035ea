#include "gltf/read/source.h"

#include <stdio.h>

#include "gltf/read/data/data_uri.h"
#include "gltf/read/data/trim.h"
#include "gltf/read/source_state.h"

static void close_source(sg_asset *asset) {
    sgf_source *self = sgf_source_of(asset);
    sgf_stop_serving(self);
    if (self->account)
        self->account->shareable = NULL;
    json_decref(self->opened);
    json_decref(self->trimmed);
    sg_arena_clear(&self->geometry);
    for (int kind = 0; kind < SGF_EXTRAS_KINDS; kind++)
        json_decref(self->extras[kind]);
}

/* The working folder may be another by the time that geometry is read. */
static bool keep_path(sg_asset *asset, bool on_disk, const char **path, sgf_report *report) {
    char absolute[SG_PATH_CAPACITY];
    if (!*path)
        return true;
    const char *kept = on_disk && sg_disk_absolute(*path, absolute) == 0 ? absolute : *path;
    *path = sgf_copy_text(&asset->arena, kept, strlen(kept), report);
    return *path != NULL;
}

static bool add_source(sg_asset *asset, sgf_access access, sgf_reading reading,
                       sgf_report *report) {
    sgf_source *self = sgf_allocate(&asset->arena, 1, sizeof *self, report);
    bool on_disk = !access.read && !reading.lends_read;
    if (!self || !keep_path(asset, on_disk, &access.path, report) ||
        !keep_path(asset, on_disk, &access.root, report))
        return false;
    self->base = (sg_asset_source){sgf_serve_geometry, close_source};
    self->access = access;
    self->reading = reading;
    self->geometry.allocator = asset->arena.allocator;
    asset->source = &self->base;
    return true;
}

static bool has_file_uri(json_t *owners) {
    for (size_t i = 0; i < json_array_size(owners); i++) {
        sgf_value uri = {.json = json_object_get(json_array_get(owners, i), "uri")};
        if (json_is_string(uri.json) && !sgf_is_data_uri(&uri))
            return true;
    }
    return false;
}

uint64_t *sgf_remember_file(sg_asset *asset, sgf_document *document, sgf_reading reading) {
    const char *path = document->access.path;
    asset->path = sgf_copy_text(&asset->arena, path, strlen(path), document->report);
    if (!asset->path || !add_source(asset, document->access, reading, document->report))
        return NULL;
    sgf_source *self = sgf_source_of(asset);
    self->stamp = document->file.stamp;
    self->buffer_stamps = sgf_allocate(&asset->arena, json_array_size(document->buffers.json),
                                       sizeof(uint64_t), document->report);
    self->fingerprint = sgf_input_fingerprint(&document->file);
    self->names_files = has_file_uri(document->buffers.json) ||
                        has_file_uri(sgf_member(&document->root, "images").json);
    document->opened = self->opened = json_object();
    return sgf_check_memory(document->report, self->opened) ? self->buffer_stamps : NULL;
}

void sgf_keep_geometry_json(sg_asset *asset, const sgf_document *document) {
    if (asset->mesh_count > 0)
        sgf_source_of(asset)->trimmed = sgf_trim_to_geometry(document);
}

static sg_status refuse_geometry(sg_asset *asset, sg_geometry_request *request) {
    (void)snprintf(request->message, sizeof request->message, "%.200s: %.300s", asset->path,
                   sgf_source_of(asset)->report.message);
    return SG_ERROR_FILE;
}

sg_asset *sgf_absent_asset(const sgf_access *access, const char *name, sg_allocator allocator,
                           const char *cause) {
    sg_asset *asset = sg_new_asset(allocator);
    sgf_report report;
    if (asset)
        asset->path = sgf_copy_text(&asset->arena, name, strlen(name), &report);
    if (!asset || !asset->path || !add_source(asset, *access, (sgf_reading){0}, &report)) {
        sg_asset_release(asset);
        return NULL;
    }
    asset->source->read_geometry = refuse_geometry;
    sgf_describe(&sgf_source_of(asset)->report, NULL, "%s", cause);
    return asset;
}

const sgf_access *sgf_access_of(const sg_asset *asset) {
    return &sgf_source_of(asset)->access;
}

bool sgf_borrows_read(const sg_asset *asset) {
    return sgf_source_of(asset)->reading.lends_read;
}
