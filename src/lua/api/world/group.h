/* A group's userdata. Its user value is its world. */
#ifndef SG_LUA_API_WORLD_GROUP_H
#define SG_LUA_API_WORLD_GROUP_H

#include "embed/entities.h"
#include "lua/runtime/handles.h"

typedef struct sgl_group {
    const sgl_type *type;
    sgl_world *world;
    sg_group *core; /* never NULL: once collected, it is an empty group of no world */
} sgl_group;

extern const sgl_type sgl_group_type;

/* A group whose world is open. */
sgl_group *sgl_check_group(lua_State *L, int index, const char *name);

/* Pushes a new, empty group of the world at the absolute index `view`. */
sgl_group *sgl_push_group(lua_State *L, int view);

#endif
