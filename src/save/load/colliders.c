/* Reading the triangles of a file's mesh colliders, before the world is edited. */
#include "save/load/opening.h"

#include "asset/drawn.h"

static bool read_triangles(const sg_opening *o, uint32_t node, sg_mesh_record mesh,
                           sg_problem_kind kind) {
    const sg_mesh_use *use = sg_mesh_use_of(&mesh);
    sg_geometry_request request = {.read = o->opener->read, .user = o->opener->user};
    sg_status status = use && use->skin ? SG_OK : sg_read_collider_triangles(&mesh, &request);
    const sg_asset_node *owner = node == SG_SIMULATION ? NULL : &o->asset->nodes[node];
    sg_text name =
        owner && owner->name ? (sg_text){owner->name, owner->name_length} : sg_text_of("");
    return status == SG_OK ||
           (sgf_check_memory(o->place.report, status != SG_ERROR_MEMORY) &&
            sg_note(o->asset, o->place.report, kind,
                    "the mesh collider of '%.*s' cannot get its triangles: %.350s", SG_SHOWN(name),
                    request.message));
}

static bool prepare_collider(const sg_opening *o, uint32_t node) {
    const sg_asset *asset = o->asset;
    sg_item record = sg_is_saved(asset) ? sg_record_of_node(asset->stored, node) : (sg_item){0};
    sg_item collider = sg_stored_fields(record, "collider"),
            mesh = sg_stored_fields(record, "mesh");
    bool is_asked_for = asset->wants_colliders && sg_is_absent(collider) && node != SG_SIMULATION;
    if (!is_asked_for && !sg_is_string(sg_member(collider, "shape"), "mesh"))
        return true;
    bool is_needed = is_asked_for || sg_is_true(sg_member(record, "triangles"));
    sg_problem_kind kind = is_needed ? SG_PROBLEM_LOSS : SG_PROBLEM_NOTE;
    if (node != SG_SIMULATION && asset->nodes[node].use)
        return read_triangles(o, node,
                              (sg_mesh_record){.asset = &o->asset->shared,
                                               .index = asset->nodes[node].mesh,
                                               .node = node},
                              kind);
    const sg_model_file *file =
        sg_is_absent(mesh) ? NULL
                           : sg_find_model_file(asset, sg_string_of(sg_member(mesh, "asset")));
    if (!file || !sg_is_absent(sg_member(mesh, "joints")))
        return true;
    uint32_t index = sg_find_mesh(file, (uint32_t)sg_integer_of(sg_member(mesh, "index")),
                                  (uint32_t)sg_integer_of(sg_member(mesh, "node")));
    sg_asset *source = index == SG_NO_INDEX ? file->stand_in : file->asset;
    return read_triangles(
        o, node, (sg_mesh_record){.asset = &source->shared, .index = index, .node = SG_NO_INDEX},
        kind);
}

bool sg_prepare_colliders(const sg_opening *o) {
    const sg_asset *asset = o->asset;
    uint32_t count = sg_is_game(asset) ? asset->node_count : asset->scene_size;
    for (uint32_t i = 0; (asset->wants_colliders || sg_is_saved(asset)) && i <= count; i++)
        if (!prepare_collider(o, i < count ? asset->order[i] : SG_SIMULATION))
            return false;
    return true;
}
