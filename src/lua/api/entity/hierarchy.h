/* What the edits of the hierarchy share. */
#ifndef SG_LUA_API_ENTITY_HIERARCHY_H
#define SG_LUA_API_ENTITY_HIERARCHY_H

#include "lua/runtime/lifecycle.h"

/* Reads `{ KeepGlobal = }`, or nil. */
sg_keep sgl_check_keep(lua_State *L, int index);

/* Closes the batch and raises, if it could not be `gathered` or its hooks could not start. */
void sgl_check_batch(const sgl_call *call, sgl_batch batch, bool gathered);

/* Whether going under `parent` can change the target of a component under `entity`, and whether
 * those under a disabled descendant are sure to keep theirs. */
bool sgl_move_matters(const sgl_world *world, sg_entity entity, sg_entity parent, bool *awake_only);

/* An entity that is to move, and how to put it back. */
typedef struct sgl_mover {
    sg_entity entity, parent, next_sibling;
    sg_transform local;
    bool had_transform, matters;
} sgl_mover;

/* Moves all of the entities and runs their hooks, or raises and moves none. `tops` lists the same
 * entities. */
int sgl_move_all(const sgl_call *call, sgl_mover *movers, sgl_departure *tops, size_t count,
                 sg_entity parent, sg_keep keep);

/* (parent, list, options), for AddEntities */
int sgl_add_entities(lua_State *L);

#endif
