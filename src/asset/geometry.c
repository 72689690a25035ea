/* What a host asks of one entity's mesh. */
#include <stdio.h>
#include <stdlib.h>

#include "asset/drawn.h"

sg_status sg_get_geometry(sg_world *world, sg_entity entity, const sg_geometry **geometry,
                          char *message, size_t capacity) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_mesh_record *mesh = slot ? sg_mesh_of(world, slot) : NULL;
    sg_geometry_request request = {.with_images = true};
    sg_status status = mesh   ? sg_read_mesh_geometry(mesh, &request)
                       : slot ? SG_ERROR_NOT_FOUND
                              : sg_absence(world);
    *geometry = mesh && status == SG_OK ? &sg_mesh_geometry(mesh)->geometry : NULL;
    if (capacity > 0)
        snprintf(message, capacity, "%s", mesh ? request.message : sg_status_text(status));
    return status;
}

const sg_render_matrix *sg_get_instances(const sg_world *world, sg_entity entity, size_t *count) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_mesh_record *mesh = slot ? sg_mesh_of(world, slot) : NULL;
    const sg_instances *instances = mesh ? sg_mesh_instances(mesh) : NULL;
    *count = instances ? instances->count : 0;
    return *count > 0 ? (const sg_render_matrix *)instances->matrices : NULL;
}

bool sg_get_mesh_name(const sg_world *world, sg_entity entity, sg_mesh_name *name) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_mesh_record *mesh = slot ? sg_mesh_of(world, slot) : NULL;
    const sg_asset *asset = mesh ? sg_mesh_asset(mesh) : NULL;
    if (!asset)
        return false;
    *name = (sg_mesh_name){asset->path, mesh->index, "", 0};
    if (mesh->index < asset->mesh_count) {
        name->name = asset->meshes[mesh->index].name;
        name->name_length = asset->meshes[mesh->index].name_length;
    }
    return true;
}

bool sg_split_mesh_name(const char *name, size_t length, size_t *path_length, uint32_t *index) {
    static const char mark[] = "#/meshes/";
    enum { MOST_DIGITS = 9 };
    size_t start = length;
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9')
        start--;
    size_t digits = length - start;
    if (digits == 0 || digits > MOST_DIGITS || (digits > 1 && name[start] == '0') ||
        start <= strlen(mark) || strlen(name) != length ||
        memcmp(name + start - strlen(mark), mark, strlen(mark)) != 0)
        return false;
    *path_length = start - strlen(mark);
    *index = (uint32_t)strtoul(name + start, NULL, 10);
    return true;
}
