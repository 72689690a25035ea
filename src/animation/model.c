#include "animation/model.h"

#include "animation/player.h"

static bool is_top(const sg_model_record *model, uint32_t node) {
    return sg_is_top_node(model->asset, SG_ITEMS(sg_entity, model->nodes), node);
}

/* Counts the living nodes other than `leaving` (with `tops_only`, only top nodes) that could become
 * the home. The one whose number among them is `wanted` goes to `heir`. */
static uint32_t count_heirs(const sg_world *world, const sg_model_record *model, sg_slot leaving,
                            bool tops_only, uint32_t wanted, sg_slot *heir) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->asset->scene_size; i++) {
        uint32_t node = model->asset->order[i];
        sg_slot slot = sg_slot_of(world, SG_ITEMS(sg_entity, model->nodes)[node]);
        if (slot && slot != leaving && sg_home_of(world, sg_id_of(world, slot)) == leaving &&
            (!tops_only || is_top(model, node)) && count++ == wanted)
            *heir = slot;
    }
    return count;
}

/* Moving the home visits every node, so the middle candidate is taken. Destroying the nodes from
 * either end then moves it only a logarithmic number of times. */
static sg_slot choose_heir(const sg_world *world, const sg_model_record *model, sg_slot leaving) {
    sg_slot heir = SG_NO_SLOT;
    for (int tops_only = 1; tops_only >= 0 && !heir; tops_only--) {
        uint32_t count = count_heirs(world, model, leaving, tops_only, 0, &heir);
        if (count > 1)
            count_heirs(world, model, leaving, tops_only, count / 2, &heir);
    }
    return heir;
}

static void name_home(sg_world *world, sg_entity member, sg_slot old_home, sg_slot home) {
    sg_node_record *record = sg_record_of(world, SG_POOL_MODEL_NODE, sg_slot_of(world, member));
    if (record && (sg_slot)record->home == old_home)
        record->home = sg_id_of(world, home);
}

static void move_home(sg_world *world, sg_slot slot) {
    const sg_model_record *model = sg_model_at(world, slot);
    sg_slot heir = choose_heir(world, model, slot);
    if (!heir) {
        sg_announce_ends(world, sg_player_at(world, slot), 0);
        return;
    }
    for (uint32_t node = 0; node < model->nodes->count; node++)
        name_home(world, SG_ITEMS(sg_entity, model->nodes)[node], slot, heir);
    for (sg_slot above = sg_slot_of(world, model->holder); above;
         above = world->nodes[above].parent)
        name_home(world, sg_id_of(world, above), slot, heir);
    sg_move_record(world, SG_POOL_MODEL, slot, heir);
    if (sg_record_of(world, SG_POOL_PLAYER, slot))
        sg_move_record(world, SG_POOL_PLAYER, slot, heir);
}

static sg_entity copy_of(const sg_world *world, const sg_cloning *cloning, sg_entity original) {
    sg_slot copy = cloning->copies[sg_slot_of(world, original)];
    return copy ? sg_id_of(world, copy) : SG_NO_ENTITY;
}

/* Whether the clone has all of the model's top nodes. It stops at the first that is missing, so
 * cloning one prop of a level does not cost the level. */
static bool holds_all_tops(const sg_world *world, const sg_cloning *cloning,
                           const sg_model_record *model) {
    for (uint32_t i = 0; i < model->asset->scene_size; i++) {
        uint32_t node = model->asset->order[i];
        sg_slot slot = sg_slot_of(world, SG_ITEMS(sg_entity, model->nodes)[node]);
        if (slot && !cloning->copies[slot] && is_top(model, node))
            return false;
    }
    return true;
}

static sg_status finish_model_copy(sg_world *world, const sg_cloning *cloning, sg_slot original,
                                   sg_slot copy) {
    const sg_model_record *from = sg_model_at(world, original);
    const sg_node_record *home = sg_record_of(world, SG_POOL_MODEL_NODE, original);
    if (!is_top(from, home->node) || !holds_all_tops(world, cloning, from)) {
        sg_discard_record(world, SG_POOL_MODEL, copy);
        return SG_OK;
    }
    sg_model_record *model = sg_model_at(world, copy);
    if (!sg_own_block(world, &model->nodes, &sg_node_items, from->nodes->count))
        return SG_ERROR_MEMORY;
    /* What was not copied, such as a node that was moved elsewhere, is not the copy's to move. */
    sg_entity *nodes = SG_ITEMS(sg_entity, model->nodes);
    for (uint32_t node = 0; node < model->nodes->count; node++)
        nodes[node] = copy_of(world, cloning, nodes[node]);
    model->holder = copy_of(world, cloning, from->holder);
    return SG_OK;
}

static sg_status finish_node_copy(sg_world *world, const sg_cloning *cloning, sg_slot original,
                                  sg_slot copy) {
    const sg_node_record *from = sg_record_of(world, SG_POOL_MODEL_NODE, original);
    if (!sg_model_at(world, cloning->copies[sg_slot_of(world, from->home)]))
        sg_discard_record(world, SG_POOL_MODEL_NODE, copy);
    return SG_OK;
}

static bool is_member(const sg_world *world, sg_entity entity, sg_slot home, uint32_t node) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_node_record *record = sg_record_of(world, SG_POOL_MODEL_NODE, slot);
    bool is_inner = record && record->home != sg_id_of(world, home) && node != SG_NO_INDEX;
    return !slot || (slot != SG_ROOT_SLOT && (!record || is_inner || record->node == node));
}

static bool is_sound_model(const sg_world *world, sg_slot slot, const void *record) {
    const sg_model_record *model = record;
    if (!model->asset || !model->serial || !model->nodes ||
        model->nodes->count != model->asset->node_count)
        return false;
    bool at_home = false;
    for (uint32_t node = 0; node < model->nodes->count; node++) {
        sg_entity entity = SG_ITEMS(sg_entity, model->nodes)[node];
        at_home |= entity == sg_id_of(world, slot);
        if (!is_member(world, entity, slot, node) ||
            (entity && !model->asset->nodes[node].in_scene))
            return false;
    }
    return at_home && is_member(world, model->holder, slot, SG_NO_INDEX);
}

static bool is_sound_node(const sg_world *world, sg_slot slot, const void *record) {
    const sg_node_record *member = record;
    sg_slot home = sg_slot_of(world, member->home);
    const sg_model_record *model = sg_model_at(world, home);
    if (member->node == SG_NO_INDEX)
        return !home || model;
    return model && member->node < sg_block_count(model->nodes) &&
           SG_ITEMS(sg_entity, model->nodes)[member->node] == sg_id_of(world, slot);
}

static const sg_field item_fields[] = {{"value", SG_FIELD_U64, .size = sizeof(sg_entity)},
                                       {.name = NULL}};
const sg_record_type sg_node_items = {sizeof(sg_entity), item_fields};

static const sg_field model_fields[] = {SG_SHARED_FIELD(sg_model_record, asset),
                                        SG_BLOCK_FIELD(sg_model_record, nodes, &sg_node_items),
                                        SG_FIELD(sg_model_record, holder, ENTITY),
                                        SG_FIELD(sg_model_record, serial, SERIAL),
                                        {.name = NULL}};

static const sg_field node_fields[] = {
    SG_FIELD(sg_node_record, home, ENTITY), SG_FIELD(sg_node_record, node, U32), {.name = NULL}};

const sg_pool_type sg_model_pool = {"model",
                                    SG_POOL_MODEL,
                                    {sizeof(sg_model_record), model_fields},
                                    .cloned = finish_model_copy,
                                    .removing = move_home,
                                    .is_sound = is_sound_model};

const sg_pool_type sg_model_node_pool = {"model_node",
                                         SG_POOL_MODEL_NODE,
                                         {sizeof(sg_node_record), node_fields},
                                         .cloned = finish_node_copy,
                                         .is_sound = is_sound_node};

sg_entity sg_first_top(const sg_world *world, sg_slot home) {
    const sg_model_record *model = sg_model_at(world, home);
    for (uint32_t i = 0; i < model->asset->scene_size; i++) {
        uint32_t node = model->asset->order[i];
        sg_entity entity = SG_ITEMS(sg_entity, model->nodes)[node];
        if (sg_is_valid(world, entity) && is_top(model, node))
            return entity;
    }
    return sg_id_of(world, home);
}

sg_asset *sg_model_asset(const sg_world *world, sg_entity model) {
    sg_slot home = sg_home_of(world, model);
    return home ? sg_model_at(world, home)->asset : NULL;
}

sg_entity sg_model_node(const sg_world *world, sg_entity model, uint32_t node) {
    sg_slot home = sg_home_of(world, model);
    const sg_block *nodes = home ? sg_model_at(world, home)->nodes : NULL;
    sg_entity entity = node < sg_block_count(nodes) ? nodes->items[node] : SG_NO_ENTITY;
    return sg_is_valid(world, entity) ? entity : SG_NO_ENTITY;
}
