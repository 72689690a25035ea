/* Giving an asset's new entities their meshes, cameras and lights. */
#include "asset/asset.h"

#include "core/parts/provenance.h"

typedef struct job {
    sg_asset *asset;
    sg_world *world;
    const sg_entity *entities;
    /* The meshes of one skin share a list of its joints, and those of one mesh its weights. */
    sg_block **joints, **weights;
} job;

static sg_block *share(sg_block *block) {
    block->references++;
    return block;
}

static bool add_joints(const job *j, const sg_asset_skin *skin, sg_mesh_record *record) {
    sg_block **known = &j->joints[skin - j->asset->skins];
    record->joints =
        *known ? share(*known) : sg_new_block(j->world, &sg_entity_items, skin->joint_count);
    for (uint32_t i = 0; record->joints && !*known && i < skin->joint_count; i++)
        SG_ITEMS(sg_entity, record->joints)[i] = j->entities[skin->joints[i]];
    *known = record->joints;
    return record->joints != NULL;
}

static bool add_weights(const job *j, const sg_asset_node *node, sg_mesh_record *record) {
    const sg_mesh_use *use = node->use;
    sg_block **known = use->weights == use->mesh->weights ? &j->weights[node->mesh] : NULL;
    record->weights = known && *known
                          ? share(*known)
                          : sg_new_block(j->world, &sg_double_items, use->mesh->target_count);
    if (!record->weights || (known && *known))
        return record->weights != NULL;
    for (uint32_t i = 0; i < use->mesh->target_count; i++)
        SG_ITEMS(double, record->weights)[i] = sg_rest_weight(node, i);
    if (known)
        *known = record->weights;
    return true;
}

static bool add_mesh(const job *j, uint32_t index) {
    const sg_asset_node *node = &j->asset->nodes[index];
    const sg_mesh_use *use = node->use;
    sg_mesh_record *record = sg_add_record(j->world, &sg_mesh_pool, (sg_slot)j->entities[index]);
    if (!record)
        return false;
    sg_asset_retain(j->asset);
    *record = (sg_mesh_record){
        .asset = &j->asset->shared, .index = node->mesh, .node = index, .visible = !node->hidden};
    /* Instances stand elsewhere than the mesh's own box. */
    record->has_bounds = !use->instances && !sg_box_is_empty(&use->mesh->box);
    if (record->has_bounds)
        record->bounds = use->mesh->box;
    return (!use->skin || use->skin->joint_count == 0 || add_joints(j, use->skin, record)) &&
           (use->mesh->target_count == 0 || add_weights(j, node, record));
}

static sg_status add_optics(const job *j, uint32_t index) {
    const sg_asset_node *node = &j->asset->nodes[index];
    sg_entity entity = j->entities[index];
    if (node->camera != SG_NO_INDEX)
        SG_TRY(sg_set_camera(j->world, entity, &j->asset->cameras[node->camera]));
    if (node->light != SG_NO_INDEX) {
        sg_light light = j->asset->lights[node->light];
        light.intensity = node->hidden ? 0 : light.intensity;
        SG_TRY(sg_set_light(j->world, entity, &light));
    }
    sg_provenance *provenance = sg_add_record(j->world, &sg_provenance_pool, (sg_slot)entity);
    if (!provenance)
        return SG_ERROR_MEMORY;
    sg_asset_retain(j->asset);
    *provenance = (sg_provenance){&j->asset->shared, node->camera, node->light};
    return SG_OK;
}

static sg_status add_all(const job *j, uint32_t *culprit) {
    for (uint32_t i = 0; i < j->asset->scene_size; i++) {
        const sg_asset_node *node = &j->asset->nodes[ *culprit = j->asset->order[i]];
        if (node->use && !add_mesh(j, *culprit))
            return SG_ERROR_MEMORY;
        if (sg_has_optics(node))
            SG_TRY(add_optics(j, *culprit));
    }
    return SG_OK;
}

sg_status sg_spawn_records(sg_asset *asset, sg_world *world, const sg_entity *entities,
                           uint32_t *culprit) {
    sg_arena scratch = {.allocator = world->allocator};
    sg_block **shared = sg_arena_allocate(&scratch, (size_t)asset->skin_count + asset->mesh_count,
                                          sizeof(sg_block *));
    sg_status status =
        shared
            ? add_all(&(job){asset, world, entities, shared, shared + asset->skin_count}, culprit)
            : SG_ERROR_MEMORY;
    sg_arena_clear(&scratch);
    return status;
}
