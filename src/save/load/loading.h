/* Building an asset's scene in a world, with everything in its records that needs no Lua.
 *
 * The entities are built outside the scene, so that scripts' components can be added before they
 * enter it. A resumed game is built in place, in a new world. Until sg_end_loading, the whole load
 * can be undone. */
#ifndef SG_SAVE_LOAD_LOADING_H
#define SG_SAVE_LOAD_LOADING_H

#include "core/store/world.h"
#include "save/load/files.h"

typedef struct sg_loading {
    /* The caller sets these and zeroes the rest, after opening the asset's model files. */
    sg_world *world;
    sg_asset *asset;
    sgf_report *report;
    sg_entity *entities;           /* by node, all zero; it gets their ids */
    sg_entity parent;              /* where they will go, or SG_NO_ENTITY for outside the scene */
    const sg_transform *placement; /* of a new holder, or NULL for none */
    bool as_model;                 /* the scene becomes a model */
    bool resuming;

    sg_entity holder;
    sg_entity home;       /* of the scene's own model; none if all its nodes are in inner models */
    sg_entity inner_home; /* of a model that the file holds */
    uint32_t inner_count;

    sg_arena arena;
    sg_entity *homes; /* by node: the model that it was the home of when it was saved, or none */
    char *record;     /* room for one of any pool */
    bool has_begun;   /* the world has been changed */
    struct sg_root_changes *root_changes;
} sg_loading;

/* Creates the entities and their records. If it fails, the caller must still call
 * sg_take_back_scene. Missing content, such as a lost clip, is no failure: it is listed among the
 * load's problems. */
bool sg_build_scene(sg_loading *loading);

/* Puts the scene under its parent. */
bool sg_place_scene(sg_loading *loading);

/* Undoes the load, and leaves the world as it was. It needs no memory. */
void sg_take_back_scene(sg_loading *loading);

/* Frees what the loading holds. The world must still be there if the loading has begun. */
void sg_end_loading(sg_loading *loading);

/* The entity of a node, or of SG_SIMULATION. */
static inline sg_entity sg_loaded_entity(const sg_loading *loading, uint32_t node) {
    return node == SG_SIMULATION ? sg_root(loading->world) : loading->entities[node];
}

/* How many of the nodes in the asset's order get an entity. */
static inline uint32_t sg_loaded_count(const sg_loading *loading) {
    return loading->resuming ? loading->asset->node_count : loading->asset->scene_size;
}

/* Those nodes in order, counted from 1. Place 0 gives SG_SIMULATION. */
static inline uint32_t sg_loaded_node(const sg_loading *loading, uint32_t place) {
    return place == 0 ? SG_SIMULATION : loading->asset->order[place - 1];
}

/* The entity that a reference in the node's record names. It may be none: for 0, and for a
 * reference that sg_tolerate_dangling lets pass. In a game that resumes, it may be dead. */
bool sg_read_reference(const sg_loading *loading, uint32_t node, sg_item reference,
                       sg_entity *entity);

/* Reads the record of a mesh that is on no entity, and fits it to its file. If that succeeds, the
 * caller releases it. */
bool sg_read_loose_mesh(sg_loading *loading, sg_item fields, sg_mesh_record *mesh);
void sg_release_loose_mesh(sg_loading *loading, sg_mesh_record *mesh);

/* Whether a game can resume in the world: it has never had an entity, and no time has passed. */
bool sg_is_new_world(const sg_world *world);
#define SG_NOT_NEW_MESSAGE                                                                         \
    "a game resumes only in a new world, which has had no entity, component, timer or tick"

/* The steps of sg_build_scene, by the file that holds them. */

/* records.c */
bool sg_add_records(sg_loading *loading, uint32_t node);
bool sg_check_records(const sg_loading *loading, uint32_t node);

/* root.c. Applies what the file stores for the simulation entity. */
bool sg_prepare_root(sg_loading *loading);
bool sg_add_root_tag(sg_loading *loading, sg_text tag);
bool sg_make_way_on_root(sg_loading *loading, const sg_pool_type *type, bool *is_wanted);
void sg_take_back_root(sg_loading *loading);
void sg_keep_root(sg_loading *loading);

/* models.c */
bool sg_add_models(sg_loading *loading);

/* meshes.c. `mesh` is as it was saved, and refers to the file's asset. */
bool sg_rebind_saved_mesh(sg_loading *loading, sg_entity entity, const sg_model_file *file,
                          sg_mesh_record *mesh);

/* playbacks.c. `player` is as it was saved. `home` gets where it belongs now, or none. */
struct sg_player;
bool sg_rebind_player(sg_loading *loading, uint32_t node, struct sg_player *player, sg_slot *home);

/* optics.c. Each merges in what another tool has changed in the glTF camera or light. */
void sg_merge_camera(sg_camera *saved, const sg_camera *given, const char *tool);
void sg_merge_light(sg_light *saved, const sg_light *given, const char *tool);

/* game.c */
bool sg_create_game_entities(sg_loading *loading);
bool sg_order_pools(const sg_loading *loading);
void sg_renew_world(sg_world *world);

#endif
