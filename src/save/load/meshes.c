/* Adapting a saved mesh to its model file, which may have changed since. */
#include "save/load/loading.h"

#include "animation/model.h"

/* The joints of the node's skin when it was saved, as node indices of that time. */
static sg_cursor saved_joints(const sg_model_file *file, uint32_t node) {
    for (sg_cursor skins = sg_enter(sg_member(file->entry, "skins")); sg_has_more(&skins);) {
        sg_item skin = sg_take(&skins);
        for (sg_cursor users = sg_enter(sg_member(skin, "nodes")); sg_has_more(&users);)
            if (sg_integer_of(sg_take(&users)) == node)
                return sg_enter(sg_member(skin, "joints"));
    }
    return (sg_cursor){0};
}

/* Writes each saved joint's entity, or none, to the file's scratch at its present node. */
static void spread_joints(const sg_model_file *file, sg_cursor nodes, const sg_block *entities) {
    for (uint32_t i = 0; sg_has_more(&nodes); i++) {
        uint32_t node = sg_matched(&file->nodes, (uint64_t)sg_integer_of(sg_take(&nodes)));
        if (node != SG_NO_INDEX)
            file->scratch[node] = i < sg_block_count(entities) ? entities->items[i] : SG_NO_ENTITY;
    }
}

/* A joint that is new to the skin is the model's node, if the model has that. */
static bool rebind_joints(sg_loading *loading, sg_entity entity, const sg_model_file *file,
                          uint32_t saved_node, sg_mesh_record *mesh) {
    sg_world *world = loading->world;
    const sg_asset_skin *skin = file->asset->nodes[mesh->node].use->skin;
    sg_cursor saved = saved_joints(file, saved_node);
    uint32_t count = skin ? skin->joint_count : 0, missing = 0;
    if (!sg_has_more(&saved) && sg_block_count(mesh->joints) == count)
        return true;
    sg_block *joints = count > 0 ? sg_new_block(world, &sg_entity_items, count) : NULL;
    if (count > 0 && !joints)
        return sgf_check(loading->report, NULL, SG_ERROR_MEMORY);
    bool is_in_model = sg_model_asset(world, entity) == file->asset;
    spread_joints(file, saved, mesh->joints);
    for (uint32_t i = 0; i < count; i++) {
        joints->items[i] = file->scratch[skin->joints[i]];
        if (!joints->items[i] && is_in_model)
            joints->items[i] = sg_model_node(world, entity, skin->joints[i]);
        missing += !joints->items[i];
    }
    for (uint32_t i = 0; i < sg_block_count(mesh->joints); i++)
        missing -= missing > 0 && !mesh->joints->items[i];
    spread_joints(file, saved, NULL);
    sg_release_block(world, mesh->joints);
    mesh->joints = joints;
    return missing == 0 ||
           sg_note(loading->asset, loading->report, SG_PROBLEM_NOTE,
                   "%.150s: a skin has gained joints, which have no entities", file->name);
}

static bool rebind_weights(sg_loading *loading, const sg_asset_node *node, sg_mesh_record *mesh) {
    uint32_t saved = sg_block_count(mesh->weights), count = sg_morph_count(node);
    if (count == 0) {
        sg_release_block(loading->world, mesh->weights);
        mesh->weights = NULL;
        return true;
    }
    if (!sg_own_block(loading->world, &mesh->weights, &sg_double_items, count))
        return sgf_check(loading->report, NULL, SG_ERROR_MEMORY);
    for (uint32_t i = saved; i < count; i++)
        SG_ITEMS(double, mesh->weights)[i] = sg_rest_weight(node, i);
    return true;
}

static bool lose_mesh(sg_loading *loading, sg_entity entity, const sg_model_file *file,
                      sg_mesh_record *mesh) {
    sg_asset_retain(file->stand_in);
    sg_release_shared(mesh->asset);
    mesh->asset = &file->stand_in->shared;
    sg_text name;
    name.text = sg_get_name(loading->world, entity, &name.length);
    return sg_note(loading->asset, loading->report, SG_PROBLEM_NOTE,
                   "%.150s: the file no longer has the mesh of '%.*s'", file->name, SG_SHOWN(name));
}

bool sg_rebind_saved_mesh(sg_loading *loading, sg_entity entity, const sg_model_file *file,
                          sg_mesh_record *mesh) {
    if (file->asset == file->stand_in)
        return true;
    uint32_t saved_node = mesh->node, index = sg_find_mesh(file, mesh->index, saved_node);
    if (index == SG_NO_INDEX)
        return lose_mesh(loading, entity, file, mesh);
    const sg_asset_node *nodes = file->asset->nodes;
    uint32_t node = sg_matched(&file->nodes, saved_node);
    mesh->index = index;
    /* A mesh that a script found by its name has no node, and so no skin or instances. */
    if (saved_node == SG_NO_INDEX) {
        const sg_mesh_use *shown =
            file->showing[index] == SG_NO_INDEX ? NULL : nodes[file->showing[index]].use;
        return file->entry.at || !shown ||
               !(shown->skin || shown->instances || file->asset->clips.count > 0) ||
               sg_note(loading->asset, loading->report, SG_PROBLEM_NOTE,
                       "%.150s: the level names its meshes, but stores none of its skins, "
                       "instances or clips",
                       file->name);
    }
    mesh->node = node != SG_NO_INDEX && nodes[node].use && nodes[node].mesh == index
                     ? node
                     : file->showing[index];
    if (mesh->node == SG_NO_INDEX)
        return true;
    const sg_mesh_use *use = nodes[mesh->node].use;
    if (!mesh->fixed) {
        mesh->has_bounds = !use->instances && !sg_box_is_empty(&use->mesh->box);
        mesh->bounds = mesh->has_bounds ? use->mesh->box : (sg_box){0};
    }
    return rebind_joints(loading, entity, file, saved_node, mesh) &&
           rebind_weights(loading, &nodes[mesh->node], mesh);
}
