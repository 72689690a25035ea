/* Making entities of an asset's nodes. */
#include "asset/asset.h"

#include "core/edit/origin.h"
#include "core/store/world.h"

static bool check_node(sgf_report *report, uint32_t node, sg_status status) {
    sgf_value root = {0}, nodes = {.parent = &root, .key = "nodes"};
    return sgf_check(report, &(sgf_value){.parent = &nodes, .index = node}, status);
}

static uint32_t relative_to(const sgf_node *node) {
    return node->origin == SGF_NONE ? node->parent : node->origin;
}

/* The simulation entity is not ours to change, so what depends on it takes its rule over. */
static bool needs_affine(const sgf_asset *asset, const sgf_node *node, const sg_world *world) {
    return node->affine ||
           (asset->affine_root && relative_to(node) >= SGF_SIMULATION && node->ignored_parts == 0 &&
            !sg_get_option(world, sg_root(world), SG_OPTION_AFFINE));
}

static sg_status create(const sgf_asset *asset, const sgf_node *node, sg_world *world,
                        sg_entity parent, sg_entity *entity) {
    sg_entity made = SG_NO_ENTITY;
    sg_status status = sg_create(world, parent, node->name, node->name_length,
                                 node->without_transform ? NULL : &node->local, &made);
    if (status != SG_OK)
        return status;
    *entity = made;
    if (node->facing != SGF_FACE_AS_WORLD)
        status = sg_set_option(world, made, SG_OPTION_FACE_NEGATIVE_Z,
                               node->facing == SGF_FACE_NEGATIVE_Z);
    if (status == SG_OK && needs_affine(asset, node, world))
        status = sg_set_option(world, made, SG_OPTION_AFFINE, true);
    if (status == SG_OK && node->disabled)
        status = sg_set_option(world, made, SG_OPTION_ENABLED, false);
    if (status == SG_OK && node->post)
        status = sg_set_post_matrix(world, made, node->post);
    return status;
}

static sg_status attach_origin(const sgf_asset *asset, uint32_t index, sg_world *world,
                               const sg_entity *entities) {
    const sgf_node *node = &asset->nodes[index];
    if (node->origin == SGF_NONE)
        return SG_OK;
    sg_origin origin = {.ignored_parts = node->ignored_parts};
    origin.entity = node->origin == SGF_SIMULATION ? sg_root(world) : entities[node->origin];
    /* The asset has no loop, and checking each link again could take quadratic time. */
    return sg_attach_origin(world, sg_slot_of(world, entities[index]), &origin);
}

static bool create_all(const sgf_asset *asset, sg_world *world, sg_entity *entities,
                       sgf_report *report) {
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        uint32_t index = asset->order[i];
        const sgf_node *node = &asset->nodes[index];
        sg_entity parent = node->parent == SGF_NONE ? SG_NO_ENTITY : entities[node->parent];
        if (!check_node(report, index, create(asset, node, world, parent, &entities[index])))
            return false;
    }
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        uint32_t index = asset->order[i];
        if (!check_node(report, index, attach_origin(asset, index, world, entities)))
            return false;
    }
    return true;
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

static sg_status place_as_shown(const sgf_asset *asset, const draft *d, uint32_t index,
                                sg_world *world, sg_entity entity) {
    const sgf_node *node = &asset->nodes[index];
    bool is_child = node->origin == SGF_NONE && node->parent != SGF_NONE;
    SG_TRY(create(asset, node, d->world, is_child ? d->entities[node->parent] : SG_NO_ENTITY,
                  &d->entities[index]));
    SG_TRY(attach_origin(asset, index, d->world, d->entities));
    if (node->edited_parts == 0)
        return SG_OK;
    sg_matrix matrix = sgf_turn_to_aim(node, d->shown[index].matrix);
    if (!sg_matrix_is_finite(&matrix))
        return SG_ERROR_NOT_FINITE;
    sg_transform global, local;
    sg_matrix_decompose(&matrix, &global);
    SG_TRY(sg_set_global(d->world, d->entities[index], &global, node->edited_parts));
    SG_TRY(sg_get_local(d->world, d->entities[index], &local));
    return sg_set_local(world, entity, &local, node->edited_parts);
}

/* Moves the baked nodes that another tool has moved, each after what it is relative to. */
static bool apply_edits(const sgf_asset *asset, const draft *d, sg_world *world,
                        const sg_entity *entities, sgf_report *report) {
    shown_node *shown = d->shown;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        const sgf_node *node = &asset->nodes[asset->order[i]];
        sg_matrix own = sg_matrix_from_transform(node->shown ? node->shown : &node->local);
        shown[asset->order[i]].matrix =
            node->parent == SGF_NONE ? own : sg_matrix_then(&own, &shown[node->parent].matrix);
    }
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        uint32_t next = SGF_NONE;
        for (uint32_t node = asset->order[i]; node < asset->node_count && !shown[node].visited;
             node = relative_to(&asset->nodes[node])) {
            shown[node].visited = true;
            shown[node].waiting = next;
            next = node;
        }
        for (; next != SGF_NONE; next = shown[next].waiting)
            if (!check_node(report, next, place_as_shown(asset, d, next, world, entities[next])))
                return false;
    }
    return true;
}

bool sgf_create_scratch_world(const sgf_asset *asset, sg_world **world, sgf_report *report) {
    sg_world_options options = {.allocate = asset->arena.allocator.allocate,
                                .allocator_user = asset->arena.allocator.user};
    return sgf_check(report, NULL, sg_world_create(&options, world));
}

bool sgf_spawn(const sgf_asset *asset, sg_world *world, sg_entity *entities, sgf_report *report) {
    bool done = create_all(asset, world, entities, report);
    if (done && asset->edited) {
        sgf_arena scratch = {.allocator = asset->arena.allocator};
        draft d = {.entities = sgf_allocate(&scratch, asset->node_count, sizeof(sg_entity), report),
                   .shown = sgf_allocate(&scratch, asset->node_count, sizeof(shown_node), report)};
        done = d.entities && d.shown && sgf_create_scratch_world(asset, &d.world, report) &&
               apply_edits(asset, &d, world, entities, report);
        sg_world_release(d.world);
        sgf_arena_clear(&scratch);
    }
    if (!done)
        sgf_unspawn(asset, world, entities);
    return done;
}

void sgf_unspawn(const sgf_asset *asset, sg_world *world, const sg_entity *entities) {
    /* With no follower left to keep in place, destroying needs no memory. */
    for (uint32_t node = 0; node < asset->node_count; node++)
        sg_set_origin(world, entities[node], NULL, SG_KEEP_LOCAL);
    for (uint32_t node = 0; node < asset->node_count; node++)
        if (asset->nodes[node].parent == SGF_NONE)
            sg_destroy(world, entities[node]);
}
