/* The script's view of a world and of its entities.
 *
 * An entity's userdata is made when a script first asks for it, and its world then keeps it until
 * the entity is destroyed. It keeps its world in turn, as its user value. */
#ifndef SGL_HANDLES_H
#define SGL_HANDLES_H

#include "core/motion.h"
#include "lua/object.h"
#include "scenegraph.h"

typedef struct sgl_world {
    const sgl_type *type;
    sg_world *core;    /* NULL once closed */
    lua_State *caller; /* the thread inside the core now, which runs any Lua origin */
    lua_State *main_thread;
    unsigned running_origins;
} sgl_world;

/* A world's user values. */
enum {
    SGL_WORLD_HANDLES = 1, /* entity userdata by slot */
    SGL_WORLD_ORIGINS,     /* origin objects by their follower's slot */
    SGL_WORLD_COLUMNS,
    SGL_WORLD_STATE, /* the table that the Lua half keeps its own state in */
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

/* The entity at index 1. It may be dead: use this where a core call follows, which will say so. */
static inline const sgl_entity *sgl_self(lua_State *L) {
    const sgl_entity *self = sgl_test(L, 1, &sgl_entity_type);
    return self ? self : sgl_check(L, 1, "self", &sgl_entity_type);
}

/* Pushes an entity, or nil if it is dead. At `owner` is its world, or any entity of that world. */
void sgl_push_entity(lua_State *L, int owner, sg_entity id);

/* Raises the status as an error, or the error of the Lua origin that failed. */
_Noreturn void sgl_status_error(lua_State *L, sg_status status);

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
