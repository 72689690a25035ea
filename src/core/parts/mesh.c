#include "core/parts/mesh.h"

static bool is_box(sg_vec3 min, sg_vec3 max) {
    return sg_vec3_is_finite(min) && sg_vec3_is_finite(max) && min.x <= max.x && min.y <= max.y &&
           min.z <= max.z;
}

static bool are_finite(const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return false;
    return true;
}

static bool is_sound(const sg_world *world, sg_slot slot, const void *record) {
    (void)world, (void)slot;
    const sg_mesh_record *mesh = record;
    return !mesh->has_bounds || is_box(mesh->bounds.min, mesh->bounds.max);
}

static const sg_field fields[] = {
    {SG_MEMBER(sg_mesh_record, bounds, DOUBLE), "Bounds", SG_AS_CUSTOM, .optional = true},
    {SG_POINTER_MEMBER(sg_mesh_record, asset, SHARED, NULL), "Mesh", SG_AS_HANDLE,
     .optional = true},
    SG_BLOCK_FIELD(sg_mesh_record, joints, &sg_entity_items),
    {SG_POINTER_MEMBER(sg_mesh_record, weights, BLOCK, &sg_double_items), .range = &sg_finite},
    SG_FIELD(sg_mesh_record, index, U32),
    SG_FIELD(sg_mesh_record, node, U32),
    {SG_MEMBER(sg_mesh_record, visible, BOOL), "Visible", SG_AS_BOOLEAN},
    SG_FIELD(sg_mesh_record, has_bounds, BOOL),
    SG_FIELD(sg_mesh_record, fixed, BOOL),
    {.name = NULL}};

static const sg_mesh_record defaults = {.visible = true};

const sg_pool_type sg_mesh_pool = {"mesh",
                                   SG_POOL_MESH,
                                   {sizeof(sg_mesh_record), fields},
                                   .defaults = &defaults,
                                   .classes = (const char *const[]){"mesh_component", NULL},
                                   .is_sound = is_sound};

static bool has_same_bounds(const sg_mesh_record *record, const sg_mesh *mesh) {
    return record->has_bounds == mesh->has_bounds &&
           (!mesh->has_bounds || (sg_vec3_equal(record->bounds.min, mesh->min) &&
                                  sg_vec3_equal(record->bounds.max, mesh->max)));
}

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
    record->fixed = mesh->fixed || !has_same_bounds(record, mesh);
    record->bounds = mesh->has_bounds ? (sg_box){mesh->min, mesh->max} : (sg_box){0};
    record->has_bounds = mesh->has_bounds;
    record->visible = mesh->visible;
    return SG_OK;
}

bool sg_get_mesh(const sg_world *world, sg_entity entity, sg_mesh *mesh) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_mesh_record *record = slot ? sg_mesh_of(world, slot) : NULL;
    if (record)
        *mesh = (sg_mesh){record->visible, record->has_bounds, record->bounds.min,
                          record->bounds.max, record->fixed};
    return record != NULL;
}

void sg_rebind_mesh(sg_world *world, sg_slot slot, sg_shared *asset, uint32_t index) {
    sg_mesh_record *record = sg_mesh_of(world, slot);
    sg_retain_shared(asset);
    sg_release_records(world, &sg_mesh_pool.record, record, 1);
    record->asset = asset;
    record->joints = record->weights = NULL;
    record->index = index;
    record->node = SG_NO_INDEX;
    sg_journal_edited(&world->journal, slot, SG_POOL_MESH);
}

double *sg_morph_weights(sg_world *world, sg_slot slot, uint32_t *count) {
    sg_mesh_record *record = sg_mesh_of(world, slot);
    *count = record ? sg_block_count(record->weights) : 0;
    if (*count == 0 || !sg_own_block(world, &record->weights, &sg_double_items, *count))
        return NULL;
    sg_journal_edited(&world->journal, slot, SG_POOL_MESH);
    return SG_ITEMS(double, record->weights);
}

static const sg_mesh_record *find_mesh(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    return slot ? sg_mesh_of(world, slot) : NULL;
}

const sg_entity *sg_get_joints(const sg_world *world, sg_entity entity, size_t *count) {
    const sg_mesh_record *record = find_mesh(world, entity);
    *count = record ? sg_block_count(record->joints) : 0;
    return *count > 0 ? SG_ITEMS(sg_entity, record->joints) : NULL;
}

const double *sg_get_morph_weights(const sg_world *world, sg_entity entity, size_t *count) {
    const sg_mesh_record *record = find_mesh(world, entity);
    *count = record ? sg_block_count(record->weights) : 0;
    return *count > 0 ? SG_ITEMS(double, record->weights) : NULL;
}

sg_status sg_set_morph_weights(sg_world *world, sg_entity entity, const double *weights,
                               size_t count) {
    sg_slot slot = sg_slot_of(world, entity);
    SG_TRY(sg_check_editable(world, slot));
    const sg_mesh_record *record = sg_mesh_of(world, slot);
    if (!record)
        return SG_ERROR_NOT_FOUND;
    if (count != sg_block_count(record->weights))
        return SG_ERROR_ARGUMENT;
    if (!are_finite(weights, count))
        return SG_ERROR_NOT_FINITE;
    uint32_t held;
    double *own = sg_morph_weights(world, slot, &held);
    if (own)
        memmove(own, weights, count * sizeof *own);
    return own || count == 0 ? SG_OK : SG_ERROR_MEMORY;
}
