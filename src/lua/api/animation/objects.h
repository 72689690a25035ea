/* The script's view of models, clips and playbacks.
 *
 * The state is all in the core's records. These objects only name it, by serial, and look it up in
 * each call, so they stay right across a clone, a rewind or a host's own calls. Each is made when a
 * script first asks for it, and is found again through a weak table of the world's. A
 * model's object and its library are anchored as long as the core has a use for them. */
#ifndef SG_LUA_API_ANIMATION_OBJECTS_H
#define SG_LUA_API_ANIMATION_OBJECTS_H

#include "embed/simulation.h"
#include "lua/api/animation/animation.h"
#include "lua/persist/assets.h"
#include "lua/runtime/tickets.h"

enum { SGL_CLIP_KEYS = 64 };

/* What the models and meshes of one asset share in one world. */
typedef struct sgl_library {
    const sgl_type *type;
    const sgl_asset *owner;
    uint32_t listed; /* clips that have their tables */
    bool anchored;
    /* Some keys of SGL_LIBRARY_NUMBERS, which keeps them alive, by a hash of their addresses. They
     * spare a script that names its clips in every tick a lookup in that table. */
    struct sgl_clip_key {
        const void *address;
        uint32_t clip;
    } keys[SGL_CLIP_KEYS];
} sgl_library;

enum {
    SGL_LIBRARY_SOURCE = 1,  /* how its file was loaded: see api/files/files.h */
    SGL_LIBRARY_CLIPS,       /* the list that scripts see, and so can change */
    SGL_LIBRARY_OWN_CLIPS,   /* the same, as it should be */
    SGL_LIBRARY_EVENT_NAMES, /* by the address of the asset's own */
    SGL_LIBRARY_NUMBERS,     /* from 1, by a clip's name, number or table */
    SGL_LIBRARY_MEMO,        /* see api/meshes/meshes.h */
    SGL_LIBRARY_CLIP_METATABLE,
    SGL_LIBRARY_USER_VALUES = SGL_LIBRARY_CLIP_METATABLE
};

typedef struct sgl_model {
    const sgl_type *type;
    sgl_world *world;
    sgl_library *library;
    sg_entity
        *nodes; /* a copy of the record's, which lets a script ask for them once they are gone */
    sg_entity holder;
    uint64_t serial;     /* 0 until it is spawned, and if it has no nodes */
    uint64_t shown;      /* the id of SGL_MODEL_SHOWN */
    sg_slot home;        /* where the record was last found */
    uint32_t dead_since; /* the journal's rewinds, plus 1, when a node that was gone got a handle */
    bool anchored, has_inner;
} sgl_model;

enum {
    SGL_MODEL_WORLD = 1,
    SGL_MODEL_SHOWN, /* the playback that a script was last given */
    SGL_MODEL_LIBRARY,
    SGL_MODEL_ROOM,      /* holds `nodes` */
    SGL_MODEL_PLAYBACKS, /* by layer, the latest that a script has seen */
    /* Made on first use, since most nodes never need a Lua object. */
    SGL_MODEL_ENTITIES,
    SGL_MODEL_NODES,
    SGL_MODEL_HOLDER,
    SGL_MODEL_INNER, /* of a prefab that is one model: that one, which plays for it */
    SGL_MODEL_USER_VALUES = SGL_MODEL_INNER
};

/* A ticket, whose value is its model. */
typedef struct sgl_playback {
    sgl_ticket ticket;
    sg_playback seen; /* as `last` in an sgl_playback_ticket */
    sgl_model *model;
    uint32_t layer;
} sgl_playback;

extern const sgl_ticket_kind sgl_playback_kind;
extern const sgl_type sgl_library_type, sgl_model_type;

/* anchors.c. At `owner` is an open world, or a model of one. */

/* Pushes the weak table: libraries by their asset's address, and models by serial. */
void sgl_push_known(lua_State *L, int owner);

/* The same if there is one, or else nil. It allocates nothing. */
bool sgl_peek_known(lua_State *L, int owner);

/* Enters the model at `index` in that table, unless its serial is 0. */
void sgl_make_known(lua_State *L, int index);

/* Keeps the library or model at `index` alive until sgl_sweep_models finds it unused. */
void sgl_anchor(lua_State *L, int owner, int index, bool *anchored);

/* Releases a few anchored objects that are no longer used. It allocates nothing. */
void sgl_sweep_models(lua_State *L, int world);

/* clips.c */

/* Raises if a finalizer has reached it after its asset went. */
sg_asset *sgl_asset_of(lua_State *L, const sgl_library *library);

/* Pushes the library of the source table at `source`. */
sgl_library *sgl_push_library(lua_State *L, int world, int source);

/* Pushes the asset's library, or nil. It allocates nothing. */
sgl_library *sgl_find_library(lua_State *L, int owner, const sg_asset *asset);

/* Pushes the library of the asset that `holder` holds, which is made if need be, and anchors it. */
void sgl_push_library_for(lua_State *L, int world, int holder);

/* Leaves the library of the member's model on top of the stack, unless the member is gone. `known`
 * is the world's weak table. */
sgl_library *sgl_push_library_of(lua_State *L, int world, int known, sg_entity member);

/* Pushes the library of the clip at `index`, and gives its number from 0. For any other value it
 * pushes nothing and returns NULL. It allocates nothing. */
sgl_library *sgl_push_clip_library(lua_State *L, int index, uint32_t *number);

/* Pushes a user value of the library of the model at `model`, with every clip listed. */
void sgl_push_library_value(lua_State *L, int model, int user_value);

/* The number, from 0, of the clip that the value names. The model is at index 1. Like an
 * allocation, it can run a finalizer. */
uint32_t sgl_check_clip(lua_State *L, const sgl_model *model, int index);

/* Gives the model at index 1 the clips of the asset at `lender`, and pushes a list of them. On
 * failure it returns the cause. */
const char *sgl_push_added_clips(lua_State *L, int lender);

/* model.c */

/* The model at index 1. */
sgl_model *sgl_check_own_model(lua_State *L);

/* The same, but one that has an inner model is replaced with that. The second must be in a world
 * that is open and can be edited. */
sgl_model *sgl_check_model(lua_State *L);
sgl_model *sgl_check_writable_model(lua_State *L);

/* Replaces the library on top of the stack with a model of it that has no nodes yet. */
sgl_model *sgl_push_unbuilt_model(lua_State *L, int world);

/* Makes the model at `index` stand for the scene that has just been built into its `nodes`. */
struct sg_loading;
void sgl_bind_model(lua_State *L, int index, const struct sg_loading *loading);

/* Pops the inner model of the one at `index`. */
void sgl_set_inner_model(lua_State *L, int index);

/* SG_NO_SLOT once the model or its world is gone. The record there is of the library's asset, so
 * the numbers of clips can be trusted. */
sg_slot sgl_find_home(sgl_model *model);

/* Pushes the model that the entity belongs to, or nil and NULL. */
sgl_model *sgl_push_model(lua_State *L, int world, sg_entity member);

/* playback.c. At `model` is a model. */

/* Pushes a playback that stands for nothing yet. */
sgl_playback *sgl_push_blank_playback(lua_State *L, int model, uint32_t layer, uint32_t clip);

/* Pushes the playback of that id, which is made from `state` if there is none. */
sgl_playback *sgl_push_playback(lua_State *L, int model, uint32_t layer, sg_playback state);

/* playing.c */

double sgl_check_weight(lua_State *L, int index);

void sgl_open_anchors(lua_State *L);
void sgl_open_clips(lua_State *L);
void sgl_open_models(lua_State *L);
void sgl_open_model_nodes(lua_State *L);
void sgl_open_reach(lua_State *L);
void sgl_open_playing(lua_State *L);
void sgl_open_playbacks(lua_State *L);

#endif
