#include "core/parts/mesh.h"

static bool is_box(sg_vec3 min, sg_vec3 max) {
    return sg_vec3_is_finite(min) && sg_vec3_is_finite(max) && min.x <= max.x && min.y <= max.y &&
           min.z <= max.z;
}

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world, (void)slot;
    const sg_mesh_record *mesh = record;
    return !mesh->has_bounds || is_box(mesh->min, mesh->max);
}

static const sg_field fields[] = {SG_FIELD(sg_mesh_record, min, DOUBLE),
                                  SG_FIELD(sg_mesh_record, max, DOUBLE),
                                  SG_FIELD(sg_mesh_record, visible, BOOL),
                                  SG_FIELD(sg_mesh_record, has_bounds, BOOL),
                                  {.name = NULL}};

const sg_pool_type sg_mesh_pool = {
    "mesh", SG_POOL_MESH, {sizeof(sg_mesh_record), fields}, .is_sound = is_sound};

sg_status sg_set_mesh(sg_world *world, sg_entity entity, const sg_mesh *mesh) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    if (!mesh) {
        sg_remove_record(world, SG_POOL_MESH, slot);
        return SG_OK;
    }
    if (mesh->has_bounds && !is_box(mesh->min, mesh->max))
        return SG_ERROR_ARGUMENT;
    sg_mesh_record *record = sg_add_record(world, &sg_mesh_pool, slot);
    if (!record)
        return SG_ERROR_MEMORY;
    *record = (sg_mesh_record){mesh->min, mesh->max, mesh->visible, mesh->has_bounds};
    return SG_OK;
}

bool sg_get_mesh(const sg_world *world, sg_entity entity, sg_mesh *mesh) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_mesh_record *record = slot ? sg_record_of(world, SG_POOL_MESH, slot) : NULL;
    if (record)
        *mesh = (sg_mesh){record->visible, record->has_bounds, record->min, record->max};
    return record != NULL;
}
