/* Rebuilding the models in a file. Each member's record names the model's file, its own node there,
 * and the one member that represents the model. So a model survives whatever another tool deletes
 * or duplicates. */
#include "save/load/loading.h"

#include "animation/model.h"
#include "save/stored/identities.h"

typedef struct member {
    sg_place place;
    sg_item saved;
    const sg_model_file *file;
    sg_entity entity;
    uint32_t node; /* in the file as it is now; SG_NO_INDEX for the holder */
} member;

/* The models whose representative member another tool has deleted. The remaining members of such a
 * model are consecutive. */
typedef struct strays {
    int64_t id;
    sg_entity home;
} strays;

static uint32_t present_node(const sg_model_file *file, sg_item saved) {
    uint32_t node = sg_matched(&file->nodes, (uint64_t)sg_integer_of(saved));
    return node != SG_NO_INDEX && file->asset->nodes[node].in_scene ? node : SG_NO_INDEX;
}

/* False for an entity that is in no model, or whose node the file has lost. */
static bool find_member(const sg_loading *loading, uint32_t node, member *m) {
    *m = (member){{loading->asset, node, loading->report},
                  sg_member(sg_record_of_node(loading->asset->stored, node), "model"),
                  .entity = loading->entities[node]};
    m->file = m->saved.at
                  ? sg_find_model_file(loading->asset, sg_string_of(sg_member(m->saved, "file")))
                  : NULL;
    if (!m->file)
        return false;
    sg_item saved_node = sg_member(m->saved, "node");
    m->node = sg_is_absent(saved_node) ? SG_NO_INDEX : present_node(m->file, saved_node);
    return sg_is_absent(saved_node) || m->node != SG_NO_INDEX;
}

/* A game also keeps the model's serial, and the ids of the nodes that are not its members: those
 * that were destroyed, or belong to an inner model. */
static bool resume_model(const sg_loading *loading, const member *m, uint32_t representative,
                         sg_model_record *model) {
    sg_item saved = sg_member(sg_record_of_node(loading->asset->stored, representative), "model");
    sg_item holder = sg_member(saved, "holder");
    if (!sg_read_count(&m->place, sg_member(saved, "serial"), "a model's serial",
                       loading->world->last_serial, &model->serial) ||
        (holder.at && !sg_read_reference(loading, representative, holder, &model->holder)))
        return false;
    for (sg_cursor others = sg_enter(sg_member(saved, "others")); sg_has_more(&others);) {
        uint32_t node = present_node(m->file, sg_take(&others));
        sg_entity entity = SG_NO_ENTITY;
        if (!sg_read_reference(loading, representative, sg_take(&others), &entity))
            return false;
        if (node != SG_NO_INDEX)
            SG_ITEMS(sg_entity, model->nodes)[node] = entity;
    }
    return true;
}

static bool start_model(sg_loading *loading, const member *m, uint32_t representative) {
    sg_world *world = loading->world;
    sg_block *nodes = sg_new_block(world, &sg_node_items, m->file->asset->node_count);
    sg_model_record *model =
        nodes ? sg_add_record(world, &sg_model_pool, (sg_slot)m->entity) : NULL;
    if (!sgf_check_memory(loading->report, model)) {
        sg_release_block(world, nodes);
        return false;
    }
    sg_asset_retain(m->file->asset);
    *model = (sg_model_record){m->file->asset, .nodes = nodes};
    loading->inner_home = m->entity;
    loading->inner_count++;
    if (loading->resuming && representative != SG_NO_INDEX)
        return resume_model(loading, m, representative, model);
    model->serial = sg_next_serial(world);
    return true;
}

/* If another tool has duplicated a member, the second copy finds its node taken, and joins no
 * model. */
static bool join(const sg_loading *loading, const member *m, sg_entity home) {
    sg_model_record *model = sg_model_at(loading->world, (sg_slot)home);
    if (!model || model->asset != m->file->asset)
        return true;
    sg_entity *place =
        m->node == SG_NO_INDEX ? &model->holder : &SG_ITEMS(sg_entity, model->nodes)[m->node];
    bool is_inner_holder =
        m->node == SG_NO_INDEX && sg_encloses_holder(loading->world, *place, m->entity);
    if (*place && home != m->entity && !is_inner_holder)
        return true;
    *place = m->entity;
    return sgf_check_memory(loading->report,
                            sg_add_member(loading->world, m->entity, home, m->node));
}

enum { REPRESENTATIVES, OTHER_NODES, HOLDERS, PASSES };

/* Without clips, an entity that leaves its model loses nothing. */
static bool note_lost_node(const sg_loading *loading, const member *m) {
    sg_text name;
    name.text = sg_get_name(loading->world, m->entity, &name.length);
    return !m->file || m->file->asset->clips.count == 0 ||
           sg_note(loading->asset, loading->report, SG_PROBLEM_NOTE,
                   "%.150s: the file no longer has the node of '%.*s', so no clip moves it",
                   m->file->name, SG_SHOWN(name));
}

static bool add_member(sg_loading *loading, uint32_t node, int pass, strays *stray) {
    member m;
    if (!find_member(loading, node, &m))
        return sg_expect(&m.place, m.saved, SG_MAP, "model") &&
               (pass != REPRESENTATIVES || note_lost_node(loading, &m));
    sg_item reference = sg_member(m.saved, "home");
    uint32_t representative = sg_is_absent(reference) ? node : sg_identify(&m.place, reference);
    if (pass != (m.node == SG_NO_INDEX    ? HOLDERS
                 : representative == node ? REPRESENTATIVES
                                          : OTHER_NODES))
        return true;
    representative = representative == SG_SIMULATION ? SG_NO_INDEX : representative;
    if (representative == SG_NO_INDEX && stray->id != sg_integer_of(reference))
        *stray = (strays){sg_integer_of(reference), SG_NO_ENTITY};
    sg_entity *home =
        representative == SG_NO_INDEX ? &stray->home : &loading->homes[representative];
    if (!*home && pass != HOLDERS) {
        *home = m.entity;
        if (!start_model(loading, &m, representative))
            return false;
    }
    return join(loading, &m, *home);
}

bool sg_add_models(sg_loading *loading) {
    const sg_asset *asset = loading->asset;
    if (asset->stored->file_count == 0)
        return true;
    loading->homes =
        sgf_allocate(&loading->arena, asset->node_count, sizeof(sg_entity), loading->report);
    strays stray = {0};
    for (int pass = 0; loading->homes && pass < PASSES; pass++)
        for (uint32_t i = 0; i < sg_loaded_count(loading); i++)
            if (!add_member(loading, asset->order[i], pass, &stray))
                return false;
    return loading->homes != NULL;
}
