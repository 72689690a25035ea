/* What the edits of the hierarchy share. */
#ifndef SG_LUA_API_ENTITY_HIERARCHY_H
#define SG_LUA_API_ENTITY_HIERARCHY_H

#include "lua/runtime/lifecycle.h"

/* Reads `{ KeepGlobal = }`, or nil. */
sg_keep sgl_check_keep(lua_State *L, int index);

/* Closes the batch and raises, if it could not be `gathered` or its hooks could not start. */
void sgl_check_batch(const sgl_call *call, sgl_batch batch, bool gathered);

/* Whether moving `entity` under `parent` can make a hook run in its subtree. `enabled_only` is set
 * if no hook can run under a disabled descendant. */
bool sgl_move_matters(const sgl_world *world, sg_entity entity, sg_entity parent,
                      bool *enabled_only);

/* An entity that is to move, and how to put it back. */
typedef struct sgl_move {
    sg_entity entity, parent, next_sibling;
    sg_transform local;
    bool had_transform, matters;
} sgl_move;

/* Moves all of the entities and runs their hooks, or raises and moves none. `tops` lists the same
 * entities. */
int sgl_move_all(const sgl_call *call, sgl_move *moves, sgl_departure *tops, size_t count,
                 sg_entity parent, sg_keep keep);

/* (parent, list, options), for AddEntities */
int sgl_add_entities(lua_State *L);

#endif
