/* The script's view of a world and of its entities.
 *
 * An entity's userdata is made when a script first asks for it, and its world then keeps it until
 * the entity is destroyed. It keeps its world in turn, as its user value. */
#ifndef SGL_HANDLES_H
#define SGL_HANDLES_H

#include "lua/errors.h"
#include "lua/object.h"
#include "scenegraph.h"

typedef struct sgl_world {
    const sgl_type *type;
    sg_world *core;    /* NULL once closed */
    lua_State *caller; /* the thread inside the core now, which runs any Lua origin */
    lua_State *main_thread;
    size_t members_added; /* to any group, since the last group was made */
    bool host_edited;     /* a watched entity changed outside the binding */
} sgl_world;

/* A world's user values. */
enum {
    SGL_WORLD_HANDLES = 1, /* entity userdata by slot */
    SGL_WORLD_ORIGINS,     /* origin objects by their follower's slot */
    SGL_WORLD_COLUMNS,
    SGL_WORLD_MODELS, /* see lua/animation/anchors.c */
    SGL_WORLD_ASSETS, /* see meshes/memo.c */
    SGL_WORLD_STATE,  /* the table that the Lua half keeps its own state in */
    SGL_WORLD_USER_VALUES = SGL_WORLD_STATE
};

typedef struct sgl_entity {
    const sgl_type *type;
    sgl_world *world;
    sg_entity id;
} sgl_entity;

extern const sgl_type sgl_world_type, sgl_entity_type;

/* An open world. */
sgl_world *sgl_check_world(lua_State *L, int index, const char *name);

/* A live entity; one of `world`, unless that is NULL. */
const sgl_entity *sgl_check_entity(lua_State *L, int index, const char *name,
                                   const sgl_world *world);

/* The same for the value on top of the stack, which is `list[position]`. */
sg_entity sgl_check_element(lua_State *L, const char *list, size_t position,
                            const sgl_world *world);

/* The entity at index 1. It may be dead: use this where a core call follows, which will say so. */
static inline const sgl_entity *sgl_self(lua_State *L) {
    const sgl_entity *self = sgl_test(L, 1, &sgl_entity_type);
    return self ? self : sgl_check(L, 1, "self", &sgl_entity_type);
}

static inline const sgl_entity *sgl_live_self(lua_State *L) {
    return sgl_check_entity(L, 1, "self", NULL);
}

/* Pushes an entity, or nil if it is dead. At `owner` is its world, or what has that world as its
 * first user value, as an entity does. */
void sgl_push_entity(lua_State *L, int owner, sg_entity id);

/* Pushes the world of `owner`, and then one of its user values. */
void sgl_push_world_value(lua_State *L, int owner, int user_value);

/* Pushes the userdata of the entity that the next core call makes. The caller sets its id. So no
 * Lua allocation can fail, or run a finalizer, between the making and the returning. */
sgl_entity *sgl_push_upcoming_entity(lua_State *L, int world_index);

/* Pushes and returns a userdata with room for that many ids. */
sg_entity *sgl_push_id_buffer(lua_State *L, size_t count);

/* Pushes an array of those of the entities that live. */
void sgl_push_entities(lua_State *L, int owner, const sg_entity *ids, size_t count);

/* Pushes and returns the path, or nil and NULL if there is none. */
const char *sgl_push_path(lua_State *L, const sgl_world *world, sg_entity source, sg_entity id);

/* Pushes the script's view of a core, or nil, without allocating. */
void sgl_push_view(lua_State *L, const sg_world *core);

/* For a __gc: if a core call is under way, asks to be finalized again later and returns true. */
bool sgl_postpone_collection(lua_State *L, const sgl_world *world);

/* Whether a value is "-Z" rather than "+Z". */
bool sgl_check_facing(lua_State *L, int index);

/* Pushes and returns the quoted path of the entity at `index`, or what else tells it apart. */
const char *sgl_push_entity_label(lua_State *L, int index);
const char *sgl_push_label(lua_State *L, const sgl_world *world, sg_entity id);

/* Its address marks the error that a failed Lua origin leaves on the caller's stack. */
extern const char sgl_origin_failure;

/* Raises the status as an error, or the error of the Lua origin that failed. */
SGL_RAISES void sgl_status_error(lua_State *L, sg_status status);

/* Makes a core call that returns a status, and raises if it failed. Every call that can read a
 * global transform goes through this, so that Lua origins run on the caller's thread. */
#define SGL_TRY(L, world, call)                                                                    \
    do {                                                                                           \
        (world)->caller = (L);                                                                     \
        sg_status tried = (call);                                                                  \
        (world)->caller = NULL;                                                                    \
        if (tried != SG_OK)                                                                        \
            sgl_status_error(L, tried);                                                            \
    } while (0)

/* Reads a world point from `index` on: three numbers, a vector3, or an entity of `world`, for its
 * global position. Returns the index that follows. */
int sgl_read_target(lua_State *L, int index, const char *name, sgl_world *world, sg_vec3 *point);

sg_space sgl_check_space(lua_State *L, int index);

#endif
