/* Reading a mesh's geometry when it is first asked for, long after its file was loaded. */
#include <stdio.h>

#include "gltf/read/geometry/primitives.h"
#include "gltf/read/source_state.h"

void sgf_stop_serving(sgf_source *self) {
    sgf_buffers_close(&self->buffers);
    sgf_document_close(&self->document);
    self->buffers = (sgf_buffers){0};
    self->is_open = false;
}

static bool fail_changed(sgf_source *self) {
    return SGF_FAIL(&self->report, NULL, "the file has changed since it was loaded; load it again");
}

static bool start_geometry(sg_asset *asset) {
    sgf_source *self = sgf_source_of(asset);
    if (!sgf_materials_open(&self->materials, &self->document, &asset->arena) ||
        !sgf_arrays_open(&self->arrays, &self->buffers, &self->geometry))
        return false;
    for (uint32_t i = 0; i < asset->mesh_count; i++)
        self->lacking_triangles += asset->meshes[i].in_scene;
    self->lacking_images = self->lacking_triangles;
    return true;
}

/* Their faults were listed when the file was loaded. */
static bool open_buffers(sgf_source *self) {
    sg_problems *problems = self->document.problems;
    self->document.problems = NULL;
    bool done = sgf_buffers_open(&self->buffers, &self->document, self->buffer_stamps);
    self->document.problems = problems;
    return done;
}

static bool open_document(sg_asset *asset, const sgf_access *access) {
    sgf_source *self = sgf_source_of(asset);
    sgf_document *document = &self->document;
    if (self->is_open) {
        document->access = *access;
        self->is_open =
            sgf_input_is_open(&document->file) ||
            (sgf_input_open(&document->file, access, NULL, 0, &document->scratch, &self->report) &&
             (document->file.stamp == self->stamp || fail_changed(self)));
        return self->is_open;
    }
    bool opened =
        sgf_document_open(document, access, self->trimmed, asset->arena.allocator, &self->report);
    document->problems = asset->problems;
    document->opened = self->opened;
    if (document->file.stamp && document->file.stamp != self->stamp)
        return fail_changed(self);
    self->is_open =
        opened && open_buffers(self) && (self->arrays.by_accessor || start_geometry(asset));
    return self->is_open;
}

static bool read_primitives(sgf_source *self, uint32_t index, sg_asset_mesh *mesh) {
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
    sgf_source *self = sgf_source_of(asset);
    sg_asset_mesh *mesh = &asset->meshes[index];
    sgf_arrays_mark mark = sgf_mark_arrays(&self->arrays);
    uint64_t spent = self->arrays.spent, unpacked = self->arrays.draco_elements;
    mesh->is_read =
        sgf_read_morphs(asset, &self->document, index) && read_primitives(self, index, mesh);
    if (!mesh->is_read) {
        sgf_rewind_arrays(&self->arrays, mark);
        self->arrays.spent = spent;
        self->arrays.draco_elements = unpacked;
        sgf_tolerate(&self->document, SG_PROBLEM_NOTE, "the mesh has no geometry");
        return false;
    }
    self->lacking_triangles -= mesh->in_scene;
    self->report.message[0] = '\0';
    return true;
}

/* Leaves `has_images` false if some are still to be read and that is not wanted. */
static bool read_images(sgf_source *self, sg_asset_mesh *mesh, bool wanted) {
    for (size_t i = 0; i < mesh->geometry.count; i++) {
        const sg_material *material = mesh->geometry.primitives[i].material;
        if (!wanted && sgf_lacks_image(&self->materials, material))
            return true;
        if (!sgf_read_image(&self->materials, &self->arrays, material))
            return false;
    }
    mesh->has_images = true;
    self->lacking_images -= mesh->in_scene;
    return true;
}

static bool serve(sg_asset *asset, const sg_geometry_request *request) {
    sgf_source *self = sgf_source_of(asset);
    sgf_access access = self->access;
    if (self->reading.lends_read && !request->read)
        return SGF_FAIL(
            &self->report, NULL,
            "a script loaded it with Read, so a script must ask for its geometry first");
    if (self->reading.lends_read) {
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

sg_status sgf_serve_geometry(sg_asset *asset, sg_geometry_request *request) {
    sgf_source *self = sgf_source_of(asset);
    sgf_report outcome = {SG_ERROR_BUSY, "Read asked for geometry of the file that it is reading"};
    if (!self->is_busy) {
        self->is_busy = true;
        self->report = (sgf_report){SG_OK, ""};
        bool done = serve(asset, request);
        outcome = self->report;
        outcome.status = done ? SG_OK : outcome.status;
        sgf_buffers_close(&self->buffers);
        sgf_file_close(&self->document.file.file);
        if (!self->is_open ||
            (self->wants_images ? self->lacking_images : self->lacking_triangles) == 0)
            sgf_stop_serving(self);
        if (done && self->lacking_images == 0) {
            json_decref(self->trimmed);
            self->trimmed = NULL;
        }
        self->is_busy = false;
    }
    if (outcome.message[0])
        snprintf(request->message, sizeof request->message, "%.200s: %.300s", asset->path,
                 outcome.message);
    return outcome.status;
}
