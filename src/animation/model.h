/* Models: which entity is which node of which asset.
 *
 * A model's record is on one of its living nodes, its home, which is a top entity while any of
 * those lives. When the home is destroyed the record moves, so a model lasts as long as its last
 * node. Each node, and the holder, has a record that names the home.
 *
 * A level is a model that may hold others. Their nodes are in its list too, but are members of the
 * inner model alone. */
#ifndef SG_ANIMATION_MODEL_H
#define SG_ANIMATION_MODEL_H

#include "animation/pose.h"
#include "asset/asset.h"
#include "core/store/world.h"

typedef struct sg_model_record {
    sg_asset *asset;
    sg_block *nodes; /* entities, by node; none for a node that it never had */
    sg_entity holder;
    uint64_t serial;
} sg_model_record;

typedef struct sg_node_record {
    sg_entity home;
    uint32_t node; /* SG_NO_INDEX for the holder */
} sg_node_record;

extern const sg_pool_type sg_model_pool, sg_model_node_pool;

/* The items of `nodes`. They are entity ids, but are declared as plain numbers, so that Clone does
 * not translate them; the model's own hook does, if the copy is a model too. */
extern const sg_record_type sg_node_items;

static inline sg_model_record *sg_model_at(const sg_world *world, sg_slot home) {
    return sg_record_of(world, SG_POOL_MODEL, home);
}

/* The home of the model that the entity belongs to, or SG_NO_SLOT. */
static inline sg_slot sg_home_of(const sg_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world, entity);
    const sg_node_record *node = slot ? sg_record_of(world, SG_POOL_MODEL_NODE, slot) : NULL;
    return node ? sg_slot_of(world, node->home) : SG_NO_SLOT;
}

/* The same, for a call that changes the model. */
static inline sg_status sg_find_home(const sg_world *world, sg_entity entity, sg_slot *home) {
    SG_TRY(sg_check_editable(world, sg_slot_of(world, entity)));
    *home = sg_home_of(world, entity);
    return *home ? SG_OK : SG_ERROR_NOT_FOUND;
}

static inline sg_rig sg_rig_of(const sg_model_record *model) {
    return (sg_rig){&model->asset->clips, SG_ITEMS(sg_entity, model->nodes)};
}

/* Whether `outer` is `holder` or is above it: see sg_give_holder. */
static inline bool sg_encloses_holder(const sg_world *world, sg_entity outer, sg_entity holder) {
    while (holder && holder != outer)
        holder = sg_get_parent(world, holder);
    return holder != SG_NO_ENTITY;
}

/* Whether no node above this one has ever had an entity. A patch may have put a new root over a
 * saved model. `nodes` has the entities, by node. */
static inline bool sg_is_top_node(const sg_asset *asset, const sg_entity *nodes, uint32_t node) {
    do
        node = asset->nodes[node].parent;
    while (node != SG_NO_INDEX && !nodes[node]);
    return node == SG_NO_INDEX;
}

/* The first of its top entities that lives, or else its home. */
sg_entity sg_first_top(const sg_world *world, sg_slot home);

/* Makes a model of the asset's new entities, by node, and of `holder` unless that is none. `home`
 * gets none if they all belong to inner models. */
sg_status sg_make_model(sg_world *world, sg_asset *asset, const sg_entity *nodes, sg_entity holder,
                        sg_entity *home);

/* Gives the entity the record that names its model. False if there is no memory. */
bool sg_add_member(sg_world *world, sg_entity entity, sg_entity home, uint32_t node);

/* A model that has a holder keeps it. The new one, which is above that, then only names the model.
 */
sg_status sg_give_holder(sg_world *world, sg_entity home, sg_entity holder);

#endif
