#include "gltf/read/source.h"

#include <stdio.h>

#include "gltf/format.h"
#include "gltf/read/geometry/materials.h"
#include "gltf/read/geometry/primitives.h"

typedef struct source {
    sg_asset_source base;
    sgf_access access;
    bool borrows_read, is_busy;
    uint64_t stamp, *buffer_stamps;   /* 0 and NULL for a link that has not been opened */
    json_t *extras[SGF_EXTRAS_KINDS]; /* arrays */

    sg_arena geometry;
    sgf_arrays arrays;
    sgf_materials materials;
    uint32_t lacking[2]; /* the meshes that lack their triangles, and their images */
    bool wants_images;

    bool is_open;
    sgf_document document;
    sgf_buffers buffers;
    sgf_report report;
} source;

static source *source_of(const sg_asset *asset) {
    return (source *)asset->source;
}

static void close_document(source *self) {
    sgf_buffers_close(&self->buffers);
    sgf_document_close(&self->document);
    self->buffers = (sgf_buffers){0};
    self->is_open = false;
}

static void close_source(sg_asset *asset) {
    source *self = source_of(asset);
    close_document(self);
    sg_arena_clear(&self->geometry);
    for (int kind = 0; kind < SGF_EXTRAS_KINDS; kind++)
        json_decref(self->extras[kind]);
}

static bool fail_changed(source *self) {
    return SGF_FAIL(&self->report, NULL, "the file has changed since it was loaded; load it again");
}

static bool stamp_file(sg_asset *asset, const sgf_document *document) {
    source *self = source_of(asset);
    self->buffer_stamps = sgf_allocate(&asset->arena, json_array_size(document->buffers.json),
                                       sizeof(uint64_t), document->report);
    self->stamp = self->buffer_stamps ? document->file.stamp : 0;
    return self->buffer_stamps != NULL;
}

/* A link learns what meshes there are when it is first opened. */
static bool adopt_file(sg_asset *asset) {
    source *self = source_of(asset);
    if (!sgf_list_meshes(asset, &self->document) || !stamp_file(asset, &self->document))
        return false;
    for (uint32_t i = 0; i < asset->mesh_count; i++)
        asset->meshes[i].in_scene = true;
    return sgf_keep_extras(asset, &self->document);
}

static bool start_geometry(sg_asset *asset) {
    source *self = source_of(asset);
    if (!sgf_materials_open(&self->materials, &self->document, &asset->arena) ||
        !sgf_arrays_open(&self->arrays, &self->buffers, &self->geometry))
        return false;
    for (uint32_t i = 0; i < asset->mesh_count; i++)
        self->lacking[0] += asset->meshes[i].in_scene;
    self->lacking[1] = self->lacking[0];
    return true;
}

static bool open_document(sg_asset *asset, const sgf_access *access) {
    source *self = source_of(asset);
    sgf_document *document = &self->document;
    if (self->is_open) {
        document->access = *access;
        self->is_open =
            sgf_input_is_open(&document->file) ||
            (sgf_input_open(&document->file, access, NULL, 0, &document->scratch, &self->report) &&
             (document->file.stamp == self->stamp || fail_changed(self)));
        return self->is_open;
    }
    bool opened = sgf_document_open_by(document, access, asset->arena.allocator, &self->report);
    document->problems = asset->problems;
    if (self->stamp && document->file.stamp && document->file.stamp != self->stamp)
        return fail_changed(self);
    self->is_open = opened && (self->stamp || adopt_file(asset)) &&
                    sgf_buffers_open(&self->buffers, document, self->buffer_stamps, true) &&
                    (self->arrays.by_accessor || start_geometry(asset));
    return self->is_open;
}

static bool read_primitives(source *self, uint32_t index, sg_asset_mesh *mesh) {
    sgf_value place = sgf_element(&self->document.meshes, index);
    sgf_value list = sgf_member(&place, "primitives");
    size_t listed = 0, count = 0;
    if (!sgf_read_array(&list, &listed, &self->report))
        return false;
    sg_primitive *primitives = sgf_buy(&self->arrays, &list, listed, sizeof *primitives);
    for (size_t i = 0; primitives && i < listed; i++) {
        sgf_value given = sgf_element(&list, i);
        sg_primitive *primitive = &primitives[count];
        if (!sgf_has_triangles(&given))
            continue;
        if (!sgf_read_primitive(&self->arrays, &given, mesh, primitive))
            return false;
        primitive->material = sgf_read_material(&self->materials, &self->document, &given);
        if (!primitive->material)
            return false;
        count++;
    }
    mesh->geometry = (sg_geometry){primitives, count};
    return primitives != NULL;
}

static bool read_triangles(sg_asset *asset, uint32_t index) {
    source *self = source_of(asset);
    sg_asset_mesh *mesh = &asset->meshes[index];
    sgf_arrays_mark mark = sgf_mark_arrays(&self->arrays);
    uint64_t spent = self->arrays.spent;
    mesh->is_read =
        sgf_read_morphs(asset, &self->document, index) && read_primitives(self, index, mesh);
    if (!mesh->is_read) {
        sgf_rewind_arrays(&self->arrays, mark);
        self->arrays.spent = spent;
        return false;
    }
    self->lacking[0] -= mesh->in_scene;
    self->report.message[0] = '\0';
    return true;
}

/* Leaves `has_images` false if some are still to be read and that is not wanted. */
static bool read_images(source *self, sg_asset_mesh *mesh, bool wanted) {
    for (size_t i = 0; i < mesh->geometry.count; i++) {
        const sg_material *material = mesh->geometry.primitives[i].material;
        if (!wanted && sgf_lacks_image(&self->materials, material))
            return true;
        if (!sgf_read_image(&self->materials, &self->arrays, material))
            return false;
    }
    mesh->has_images = true;
    self->lacking[1] -= mesh->in_scene;
    return true;
}

static bool serve(sg_asset *asset, const sg_geometry_request *request) {
    source *self = source_of(asset);
    sgf_access access = self->access;
    if (self->borrows_read && !request->read)
        return SGF_FAIL(
            &self->report, NULL,
            "a script loaded it with Read, so a script must ask for its geometry first");
    if (self->borrows_read) {
        access.read = request->read;
        access.user = request->user;
    }
    if (!open_document(asset, &access))
        return false;
    if (request->mesh >= asset->mesh_count)
        return SGF_FAIL(&self->report, NULL, "there is no meshes[%lu]",
                        (unsigned long)request->mesh);
    sg_asset_mesh *mesh = &asset->meshes[request->mesh];
    self->wants_images |= request->with_images;
    return (mesh->is_read || read_triangles(asset, request->mesh)) &&
           read_images(self, mesh, request->with_images);
}

static sg_status read_geometry(sg_asset *asset, sg_geometry_request *request) {
    source *self = source_of(asset);
    sgf_report outcome = {SG_ERROR_BUSY, "Read asked for geometry of the file that it is reading"};
    if (!self->is_busy) {
        self->is_busy = true;
        self->report = (sgf_report){SG_OK, ""};
        bool done = serve(asset, request);
        outcome = self->report;
        outcome.status = done ? SG_OK : outcome.status;
        sgf_buffers_close(&self->buffers);
        sgf_file_close(&self->document.file.file);
        if (!self->is_open || self->lacking[self->wants_images] == 0)
            close_document(self);
        self->is_busy = false;
    }
    if (outcome.message[0])
        snprintf(request->message, sizeof request->message, "%.200s: %.300s", asset->path,
                 outcome.message);
    return outcome.status;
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

static bool add_source(sg_asset *asset, sgf_access access, bool borrows_read, sgf_report *report) {
    source *self = sgf_allocate(&asset->arena, 1, sizeof *self, report);
    bool on_disk = !access.read && !borrows_read;
    if (!self || !keep_path(asset, on_disk, &access.path, report) ||
        !keep_path(asset, on_disk, &access.root, report) ||
        !keep_path(asset, on_disk, &access.named_by, report))
        return false;
    self->base = (sg_asset_source){read_geometry, close_source};
    self->access = access;
    self->borrows_read = borrows_read;
    self->geometry.allocator = asset->arena.allocator;
    asset->source = &self->base;
    return true;
}

uint64_t *sgf_remember_file(sg_asset *asset, const sgf_document *document, bool lends_read) {
    const char *path = document->access.path;
    asset->path = sgf_copy_text(&asset->arena, path, strlen(path), document->report);
    return asset->path && add_source(asset, document->access, lends_read, document->report) &&
                   stamp_file(asset, document)
               ? source_of(asset)->buffer_stamps
               : NULL;
}

sg_asset *sgf_link_asset(const sg_asset *referrer, const char *path, size_t length) {
    const source *from = source_of(referrer);
    sg_asset *asset = sg_new_asset(referrer->arena.allocator);
    sgf_report report;
    if (!asset)
        return NULL;
    sgf_access access = from->access;
    access.named_by = access.named_by ? access.named_by : access.path;
    access.path = asset->path = sgf_copy_text(&asset->arena, path, length, &report);
    if (asset->path && add_source(asset, access, from->borrows_read, &report))
        return asset;
    sg_asset_release(asset);
    return NULL;
}

bool sgf_borrows_read(const sg_asset *asset) {
    return source_of(asset)->borrows_read;
}

/* The list has a null for each owner without extras, and is not made unless one has some. */
static bool keep_list(json_t **list, json_t *owners) {
    for (size_t i = 0; i < json_array_size(owners); i++) {
        json_t *extras = json_object_get(json_array_get(owners, i), "extras");
        if (extras && !*list)
            *list = json_array();
        while (extras && json_array_size(*list) <= i)
            if (json_array_append(*list, json_array_size(*list) < i ? json_null() : extras) != 0)
                return false;
    }
    return true;
}

/* What we saved in a scene's extras is not the scene's own. */
static bool keep_scene(json_t **list, const sgf_document *document) {
    json_t *extras = sgf_member(&document->scene, "extras").json;
    bool has_ours = document->saved.json && json_object_get(extras, SGF_SIGNATURE);
    if (!extras || (has_ours && json_object_size(extras) == 1))
        return true;
    json_t *own = has_ours ? json_copy(extras) : json_incref(extras);
    if (has_ours)
        json_object_del(own, SGF_SIGNATURE);
    *list = json_array();
    return json_array_append_new(*list, own) == 0;
}

bool sgf_keep_extras(sg_asset *asset, const sgf_document *document) {
    json_t **lists = source_of(asset)->extras;
    return (keep_scene(&lists[SGF_EXTRAS_OF_SCENE], document) &&
            keep_list(&lists[SGF_EXTRAS_OF_CLIP], sgf_member(&document->root, "animations").json) &&
            keep_list(&lists[SGF_EXTRAS_OF_MESH], document->meshes.json) &&
            keep_list(&lists[SGF_EXTRAS_OF_CAMERA], document->cameras.json) &&
            keep_list(&lists[SGF_EXTRAS_OF_LIGHT], document->lights.json)) ||
           sgf_check(document->report, NULL, SG_ERROR_MEMORY);
}

json_t *sgf_extras(const sg_asset *asset, sgf_extras_kind kind, uint32_t index) {
    json_t *extras = json_array_get(source_of(asset)->extras[kind], index);
    return json_is_null(extras) ? NULL : extras;
}
