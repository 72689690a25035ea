/* Making entities of an asset's nodes. */
#include "asset/asset.h"

#include "core/edit/origin.h"
#include "core/store/world.h"

static uint32_t relative_to(const sg_asset_node *node) {
    return node->origin == SG_NO_INDEX ? node->parent : node->origin;
}

/* Spawning must not make the simulation entity Affine. If it was in the file, the nodes that depend
 * on it are made Affine instead. */
static bool needs_affine(const sg_asset *asset, const sg_asset_node *node, const sg_world *world) {
    return node->affine ||
           (asset->affine_root && relative_to(node) >= SG_SIMULATION && node->ignored_parts == 0 &&
            !sg_get_option(world, sg_root(world), SG_OPTION_AFFINE));
}

sg_status sg_spawn_node(const sg_asset *asset, const sg_asset_node *node, sg_world *world,
                        sg_entity parent, sg_entity *entity) {
    sg_entity made = SG_NO_ENTITY;
    sg_status status = sg_create(world, parent, node->name, node->name_length,
                                 node->without_transform ? NULL : &node->local, &made);
    if (status != SG_OK)
        return status;
    *entity = made;
    if (node->facing != SG_FACE_AS_WORLD)
        status = sg_set_option(world, made, SG_OPTION_FACE_NEGATIVE_Z,
                               node->facing == SG_FACE_NEGATIVE_Z);
    if (status == SG_OK && needs_affine(asset, node, world))
        status = sg_set_option(world, made, SG_OPTION_AFFINE, true);
    if (status == SG_OK && node->disabled)
        status = sg_set_option(world, made, SG_OPTION_ENABLED, false);
    if (status == SG_OK && node->uninterpolated)
        status = sg_set_option(world, made, SG_OPTION_INTERPOLATE, false);
    if (status == SG_OK && node->post)
        status = sg_set_post_matrix(world, made, node->post);
    return status;
}

static sg_status attach_origin(const sg_asset *asset, uint32_t index, sg_world *world,
                               const sg_entity *entities) {
    const sg_asset_node *node = &asset->nodes[index];
    if (node->origin == SG_NO_INDEX)
        return SG_OK;
    sg_origin origin = {.ignored_parts = node->ignored_parts};
    origin.entity = node->origin == SG_SIMULATION ? sg_root(world) : entities[node->origin];
    if (!origin.entity) /* a saved game's entity that was outside the scene */
        return SG_OK;
    /* The asset has no loop, and checking each link again could take quadratic time. */
    return sg_attach_origin(world, sg_slot_of(world, entities[index]), &origin);
}

static sg_status create_all(const sg_asset *asset, sg_world *world, sg_entity *entities,
                            uint32_t *culprit) {
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        const sg_asset_node *node = &asset->nodes[ *culprit = asset->order[i]];
        sg_entity parent = node->parent == SG_NO_INDEX ? SG_NO_ENTITY : entities[node->parent];
        SG_TRY(sg_spawn_node(asset, node, world, parent, &entities[*culprit]));
    }
    for (uint32_t i = 0; i < asset->scene_size; i++)
        SG_TRY(attach_origin(asset, *culprit = asset->order[i], world, entities));
    return SG_OK;
}

typedef struct shown_node {
    sg_matrix matrix; /* in the world, as other tools compute it */
    uint32_t waiting; /* the node that is placed next, since it is relative to this one */
    bool visited;
} shown_node;

/* Edits are worked out in a scratch world, where each node is placed before anything hangs from it.
 * Moving a finished tree's nodes makes each read climb again, which could take quadratic time. */
typedef struct draft {
    sg_world *world;
    sg_entity *entities;
    shown_node *shown;
} draft;

static sg_status place_as_shown(const sg_asset *asset, const draft *d, uint32_t index,
                                sg_world *world, sg_entity entity) {
    const sg_asset_node *node = &asset->nodes[index];
    bool is_child = node->origin == SG_NO_INDEX && node->parent != SG_NO_INDEX;
    SG_TRY(sg_spawn_node(asset, node, d->world, is_child ? d->entities[node->parent] : SG_NO_ENTITY,
                         &d->entities[index]));
    SG_TRY(attach_origin(asset, index, d->world, d->entities));
    if (node->edited_parts == 0)
        return SG_OK;
    sg_matrix matrix = sg_turn_to_aim(node, d->shown[index].matrix);
    if (!sg_matrix_is_finite(&matrix))
        return SG_ERROR_NOT_FINITE;
    sg_transform global, local;
    sg_matrix_decompose(&matrix, &global);
    SG_TRY(sg_set_global(d->world, d->entities[index], &global, node->edited_parts));
    SG_TRY(sg_get_local(d->world, d->entities[index], &local));
    return sg_set_local(world, entity, &local, node->edited_parts);
}

/* Moves the baked nodes that another tool has moved, each after what it is relative to. */
static sg_status apply_edits(const sg_asset *asset, const draft *d, sg_world *world,
                             const sg_entity *entities, uint32_t *culprit) {
    shown_node *shown = d->shown;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        const sg_asset_node *node = &asset->nodes[asset->order[i]];
        sg_matrix own = sg_matrix_from_transform(node->shown ? node->shown : &node->local);
        shown[asset->order[i]].matrix =
            node->parent == SG_NO_INDEX ? own : sg_matrix_then(&own, &shown[node->parent].matrix);
    }
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        uint32_t next = SG_NO_INDEX;
        for (uint32_t node = asset->order[i]; node < asset->node_count && !shown[node].visited;
             node = relative_to(&asset->nodes[node])) {
            shown[node].visited = true;
            shown[node].waiting = next;
            next = node;
        }
        for (; next != SG_NO_INDEX; next = shown[next].waiting)
            SG_TRY(place_as_shown(asset, d, *culprit = next, world, entities[next]));
    }
    return SG_OK;
}

sg_status sg_create_scratch_world(const sg_asset *asset, sg_world **world) {
    sg_world_options options = {.allocate = asset->arena.allocator.allocate,
                                .allocator_user = asset->arena.allocator.user};
    return sg_world_create(&options, world);
}

static sg_status follow_edits(const sg_asset *asset, sg_world *world, const sg_entity *entities,
                              uint32_t *culprit) {
    sg_arena scratch = {.allocator = asset->arena.allocator};
    draft d = {.entities = sg_arena_allocate(&scratch, asset->node_count, sizeof(sg_entity)),
               .shown = sg_arena_allocate(&scratch, asset->node_count, sizeof(shown_node))};
    sg_status status =
        d.entities && d.shown ? sg_create_scratch_world(asset, &d.world) : SG_ERROR_MEMORY;
    if (status == SG_OK)
        status = apply_edits(asset, &d, world, entities, culprit);
    sg_world_release(d.world);
    sg_arena_clear(&scratch);
    return status;
}

sg_status sg_spawn_asset(sg_asset *asset, sg_world *world, sg_entity *entities, uint32_t *culprit) {
    *culprit = SG_NO_INDEX;
    sg_status status = create_all(asset, world, entities, culprit);
    if (status == SG_OK && asset->edited)
        status = follow_edits(asset, world, entities, culprit);
    if (status == SG_OK && asset->meshes)
        status = sg_spawn_records(asset, world, entities, culprit);
    if (status != SG_OK)
        sg_unspawn_asset(asset, world, entities);
    return status;
}

void sg_unspawn_asset(const sg_asset *asset, sg_world *world, const sg_entity *entities) {
    /* With no follower left to keep in place, destroying needs no memory. */
    for (uint32_t node = 0; node < asset->node_count; node++)
        sg_set_origin(world, entities[node], NULL, SG_KEEP_LOCAL);
    for (uint32_t node = 0; node < asset->node_count; node++)
        if (asset->nodes[node].parent == SG_NO_INDEX)
            sg_destroy(world, entities[node]);
}
