/* Making a model of an asset's new entities. */
#include "animation/model.h"

bool sg_add_member(sg_world *world, sg_entity entity, sg_entity home, uint32_t node) {
    sg_node_record *record = sg_add_record(world, &sg_model_node_pool, (sg_slot)entity);
    if (record) {
        record->home = home;
        record->node = node;
    }
    return record != NULL;
}

static bool is_free(const sg_world *world, sg_entity entity) {
    return !sg_record_of(world, SG_POOL_MODEL_NODE, (sg_slot)entity);
}

sg_status sg_make_model(sg_world *world, sg_asset *asset, const sg_entity *nodes, sg_entity holder,
                        sg_entity *home) {
    uint32_t first = 0;
    *home = SG_NO_ENTITY;
    while (first < asset->scene_size && !is_free(world, nodes[asset->order[first]]))
        first++;
    if (first == asset->scene_size)
        return SG_OK;
    sg_block *table = sg_reserve_records(world, &sg_model_pool, 1) &&
                              sg_reserve_records(world, &sg_model_node_pool, asset->scene_size + 1)
                          ? sg_copy_to_block(world, &sg_node_items, nodes, asset->node_count)
                          : NULL;
    if (!table)
        return SG_ERROR_MEMORY;
    *home = nodes[asset->order[first]];
    sg_asset_retain(asset);
    *(sg_model_record *)sg_add_record(world, &sg_model_pool, (sg_slot)*home) =
        (sg_model_record){asset, table, holder, sg_next_serial(world)};
    for (uint32_t i = first; i < asset->scene_size; i++)
        if (is_free(world, nodes[asset->order[i]]))
            sg_add_member(world, nodes[asset->order[i]], *home, asset->order[i]);
    if (holder)
        sg_add_member(world, holder, *home, SG_NO_INDEX);
    return SG_OK;
}

sg_status sg_give_holder(sg_world *world, sg_entity home, sg_entity holder) {
    if (!sg_add_member(world, holder, home, SG_NO_INDEX))
        return SG_ERROR_MEMORY;
    if (!sg_model_at(world, (sg_slot)home)->holder)
        sg_model_at(world, (sg_slot)home)->holder = holder;
    return SG_OK;
}
