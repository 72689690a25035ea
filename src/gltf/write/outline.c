#include "gltf/write/outline.h"

#include "core/transform/pose.h"
#include "gltf/format.h"

uint32_t sgf_node_of(const sgf_snapshot *snapshot, sg_entity entity) {
    size_t slot = sg_render_index(entity);
    uint32_t number = slot < snapshot->slot_count ? snapshot->nodes_by_slot[slot] : 0;
    return number > 0 && snapshot->entities[number - 1] == entity ? number - 1 : SG_NO_INDEX;
}

static bool list_entities(sgf_snapshot *snapshot, const sg_world *world, sg_entity top,
                          sgf_report *report) {
    sg_asset *asset = &snapshot->asset;
    sg_entity first = top == sg_root(world) ? sg_first_child(world, top) : top;
    size_t count = 0;
    for (sg_entity e = first; e != SG_NO_ENTITY; e = sg_next_descendant(world, top, e), count++)
        if (sg_render_index(e) >= snapshot->slot_count)
            snapshot->slot_count = sg_render_index(e) + 1;
    if (count > SGF_MAX_NODES)
        return SGF_FAIL(report, NULL, "%zu entities are past the limit of %u in a file", count,
                        SGF_MAX_NODES);
    sg_arena *arena = &asset->arena;
    asset->nodes = sgf_allocate(arena, count, sizeof(sg_asset_node), report);
    asset->order = sgf_allocate(arena, count, sizeof(uint32_t), report);
    snapshot->entities = sgf_allocate(arena, count, sizeof(sg_entity), report);
    snapshot->additions = sgf_allocate(arena, count, sizeof(json_t *), report);
    snapshot->nodes_by_slot = sgf_allocate(arena, snapshot->slot_count, sizeof(uint32_t), report);
    if (!asset->nodes || !asset->order || !snapshot->entities || !snapshot->additions ||
        !snapshot->nodes_by_slot)
        return false;
    for (sg_entity e = first; e != SG_NO_ENTITY; e = sg_next_descendant(world, top, e)) {
        asset->order[asset->node_count] = asset->node_count;
        snapshot->entities[asset->node_count++] = e;
        snapshot->nodes_by_slot[sg_render_index(e)] = asset->node_count;
    }
    asset->scene_size = asset->node_count;
    return true;
}

static bool take_origin(sgf_snapshot *snapshot, const sg_world *world, sg_entity entity,
                        sg_asset_node *node, sgf_report *report) {
    sg_origin origin;
    node->origin = SG_NO_INDEX;
    if (!sg_get_origin(world, entity, &origin))
        return true;
    if (origin.entity != SG_NO_ENTITY)
        node->origin =
            origin.entity == sg_root(world) ? SG_SIMULATION : sgf_node_of(snapshot, origin.entity);
    node->ignored_parts = node->origin == SG_NO_INDEX ? 0 : (unsigned char)origin.ignored_parts;
    if (node->origin != SG_NO_INDEX || snapshot->is_game)
        return true;
    snapshot->culprit = entity;
    return SGF_FAIL(report, NULL, "its Origin is %s, which cannot be stored",
                    origin.entity == SG_NO_ENTITY ? "a Lua origin or a callback"
                                                  : "an entity outside what is being saved");
}

static bool take_node(sgf_snapshot *snapshot, const sg_world *world, sg_entity entity,
                      sg_asset_node *node, sgf_report *report) {
    node->name = sg_get_name(world, entity, &node->name_length);
    node->parent = sgf_node_of(snapshot, sg_get_parent(world, entity));
    node->mesh = node->camera = node->light = SG_NO_INDEX;
    node->in_scene = true;
    node->affine = sg_get_option(world, entity, SG_OPTION_AFFINE);
    node->disabled = !sg_get_option(world, entity, SG_OPTION_ENABLED);
    node->uninterpolated = !sg_get_option(world, entity, SG_OPTION_INTERPOLATE);
    node->without_transform = !sg_has_transform(world, entity);
    node->facing = sg_get_option(world, entity, SG_OPTION_FACE_NEGATIVE_Z) ? SG_FACE_NEGATIVE_Z
                                                                           : SG_FACE_POSITIVE_Z;
    sg_matrix post;
    if (sg_get_post_matrix(world, entity, &post)) {
        sg_matrix *kept = sgf_allocate(&snapshot->asset.arena, 1, sizeof post, report);
        if (!kept)
            return false;
        *kept = post;
        node->post = kept;
    }
    return sgf_check(report, NULL, sg_get_local(world, entity, &node->local)) &&
           take_origin(snapshot, world, entity, node, report);
}

bool sgf_take_snapshot(sgf_snapshot *snapshot, const sg_world *world, sg_entity top, bool is_game,
                       sgf_report *report) {
    *snapshot =
        (sgf_snapshot){.asset.arena.allocator = sg_get_allocator(world), .is_game = is_game};
    snapshot->asset.affine_root =
        top == sg_root(world) && sg_get_option(world, top, SG_OPTION_AFFINE);
    if (!list_entities(snapshot, world, top, report))
        return false;
    for (uint32_t i = 0; i < snapshot->asset.node_count; i++)
        if (!take_node(snapshot, world, snapshot->entities[i], &snapshot->asset.nodes[i], report))
            return false;
    return true;
}

void sgf_free_snapshot(sgf_snapshot *snapshot) {
    for (uint32_t i = 0; i < snapshot->asset.node_count; i++)
        json_decref(snapshot->additions[i]);
    sg_arena_clear(&snapshot->asset.arena);
}
