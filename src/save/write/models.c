/* Packing which model an entity belongs to. One of a model's saved members represents it in the
 * file: its home (see animation/model.h), if that is saved. */
#include "save/write/saver.h"

#include "animation/model.h"

#define UNDECIDED 0
#define LEFT_OUT UINT32_MAX

/* Whether the model is saved as a model. As in a clone, it needs all its top entities for that. A
 * model that has clips is always kept, so that it does not lose them. */
static bool is_kept(const sg_saver *saver, const sg_model_record *model) {
    const sg_asset *asset = model->asset;
    for (uint32_t node = 0; asset->clips.count == 0 && node < asset->node_count; node++) {
        sg_entity entity = model->nodes->items[node];
        if (asset->nodes[node].parent == SG_NO_INDEX && sg_is_valid(saver->world, entity) &&
            sg_saved_node(saver, entity) == SG_NO_INDEX)
            return false;
    }
    return sg_is_worth_naming(saver, asset);
}

static uint32_t choose_representative(const sg_saver *saver, sg_slot home) {
    const sg_model_record *model = sg_model_at(saver->world, home);
    if (!is_kept(saver, model))
        return LEFT_OUT;
    if (saver->nodes[home])
        return home;
    for (uint32_t node = 0; node < model->nodes->count; node++) {
        sg_entity entity = model->nodes->items[node];
        if (sg_home_of(saver->world, entity) == home && saver->nodes[(sg_slot)entity])
            return (sg_slot)entity;
    }
    return LEFT_OUT;
}

/* The slot of the member that represents the model, or LEFT_OUT. It is chosen once. */
static uint32_t find_representative(sg_saver *saver, sg_slot home) {
    if (saver->is_game)
        return home;
    if (saver->representatives[home] == UNDECIDED)
        saver->representatives[home] = choose_representative(saver, home);
    return saver->representatives[home];
}

static void pack_progress(sg_saver *saver, sg_slot home) {
    sg_packer *out = &saver->out;
    const sg_model_record *model = sg_model_at(saver->world, home);
    sg_pack_integer(sg_pack_key(out, "serial"), (int64_t)model->serial);
    if (model->holder && !sg_is_valid(saver->world, model->holder))
        sg_pack_integer(sg_pack_key(out, "holder"), (int64_t)model->holder);
    sg_section others = sg_open_section(out, "others", SG_LIST);
    for (uint32_t node = 0; node < model->nodes->count; node++) {
        sg_entity entity = model->nodes->items[node];
        if (entity && sg_home_of(saver->world, entity) != home) {
            sg_pack_integer(out, node);
            sg_pack_reference(saver, entity);
        }
    }
    sg_close_section(out, others);
}

void sg_pack_membership(sg_saver *saver, sg_slot slot) {
    const sg_world *world = saver->world;
    const sg_node_record *member = sg_record_of(world, SG_POOL_MODEL_NODE, slot);
    sg_slot home = member ? sg_slot_of(world, member->home) : SG_NO_SLOT;
    uint32_t representative = home ? find_representative(saver, home) : LEFT_OUT;
    if (representative == LEFT_OUT ||
        (member->node == SG_NO_INDEX &&
         !sg_encloses_holder(world, sg_id_of(world, slot), sg_model_at(world, home)->holder)))
        return;
    sg_packer *out = &saver->out;
    size_t map = sg_open_map(sg_pack_key(out, "model"));
    sg_pack_key(out, "file");
    sg_pack_file(saver, sg_model_at(world, home)->asset, NULL);
    if (member->node != SG_NO_INDEX)
        sg_pack_integer(sg_pack_key(out, "node"), member->node);
    if (representative != slot) {
        sg_pack_key(out, "home");
        sg_pack_reference(saver, sg_id_of(world, representative));
    } else if (saver->is_game) {
        pack_progress(saver, home);
    }
    sg_close(out, map);
}
