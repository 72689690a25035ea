/* Making a model of an asset. */
#include "animation/model.h"

static sg_status place_tops(sg_world *world, const sg_asset *asset, const sg_entity *nodes,
                            sg_entity parent) {
    for (uint32_t i = 0; i < asset->scene_size; i++)
        if (asset->nodes[asset->order[i]].parent == SG_NO_INDEX)
            SG_TRY(sg_set_parent(world, nodes[asset->order[i]], parent, SG_KEEP_LOCAL));
    return SG_OK;
}

static void add_member(sg_world *world, sg_entity entity, sg_entity home, uint32_t node) {
    sg_node_record *record = sg_add_record(world, &sg_model_node_pool, (sg_slot)entity);
    record->home = home;
    record->node = node;
}

static sg_status add_records(sg_world *world, sg_asset *asset, const sg_entity *nodes,
                             sg_entity holder) {
    if (!sg_reserve_records(world, &sg_model_pool, 1) ||
        !sg_reserve_records(world, &sg_model_node_pool, asset->scene_size + 1))
        return SG_ERROR_MEMORY;
    sg_block *table = sg_new_block(world, &sg_node_items, asset->node_count);
    if (!table)
        return SG_ERROR_MEMORY;
    memcpy(table->items, nodes, asset->node_count * sizeof *nodes);
    sg_entity home = nodes[asset->order[0]];
    sg_asset_retain(asset);
    *(sg_model_record *)sg_add_record(world, &sg_model_pool, (sg_slot)home) =
        (sg_model_record){asset, table, holder, sg_next_serial(world)};
    for (uint32_t i = 0; i < asset->scene_size; i++)
        add_member(world, nodes[asset->order[i]], home, asset->order[i]);
    if (holder)
        add_member(world, holder, home, SG_NO_INDEX);
    return SG_OK;
}

void sg_unspawn_model(sg_world *world, const sg_asset *asset, const sg_entity *nodes,
                      sg_entity holder) {
    sg_unspawn_asset(asset, world, nodes);
    sg_destroy(world, holder);
}

sg_status sg_spawn_model(sg_world *world, sg_asset *asset, const sg_transform *holder,
                         sg_entity *nodes, sg_entity *holder_entity, uint32_t *culprit) {
    *holder_entity = SG_NO_ENTITY;
    *culprit = SG_NO_INDEX;
    if (holder)
        SG_TRY(sg_create(world, SG_NO_ENTITY, "", 0, holder, holder_entity));
    sg_status status = sg_spawn_asset(asset, world, nodes, culprit);
    if (status == SG_OK && holder)
        status = place_tops(world, asset, nodes, *holder_entity);
    if (status == SG_OK && asset->scene_size > 0)
        status = add_records(world, asset, nodes, *holder_entity);
    if (status != SG_OK)
        sg_unspawn_model(world, asset, nodes, *holder_entity);
    return status;
}

static sg_status build(sg_world *world, sg_asset *asset, sg_entity parent,
                       const sg_transform *holder, sg_entity *nodes, sg_entity *model) {
    sg_entity held = SG_NO_ENTITY;
    uint32_t culprit = SG_NO_INDEX;
    SG_TRY(sg_spawn_model(world, asset, holder, nodes, &held, &culprit));
    sg_status status = held ? sg_set_parent(world, held, parent, SG_KEEP_LOCAL)
                            : place_tops(world, asset, nodes, parent);
    if (status != SG_OK)
        sg_unspawn_model(world, asset, nodes, held);
    else
        *model = held || asset->scene_size == 0 ? held : nodes[asset->order[0]];
    return status;
}

sg_status sg_instantiate(sg_world *world, sg_asset *asset, sg_entity parent,
                         const sg_transform *holder, sg_entity *model) {
    *model = SG_NO_ENTITY;
    SG_TRY(sg_check_writable(world));
    if (parent && !sg_is_valid(world, parent))
        return SG_ERROR_ENTITY;
    sg_block *nodes = sg_new_block(world, &sg_entity_items, asset->node_count);
    if (!nodes)
        return SG_ERROR_MEMORY;
    sg_status status = build(world, asset, parent, holder, SG_ITEMS(sg_entity, nodes), model);
    sg_release_block(world, nodes);
    return status;
}
