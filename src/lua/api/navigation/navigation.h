/* What paths and walks share, and what a tick needs of walks. */
#ifndef SG_LUA_API_NAVIGATION_NAVIGATION_H
#define SG_LUA_API_NAVIGATION_NAVIGATION_H

#include "lua/runtime/builtins.h"

/* Raises unless the status of a question to that navigation is SG_OK. */
void sgl_check_navigation_status(lua_State *L, const sgl_world *world, sg_entity navigation,
                                 sg_status status);

/* Marks the tickets of the walks that have just arrived. `view` is the world's stack index. It
 * cannot fail. */
void sgl_finish_walks(lua_State *L, int view, const sgl_world *world);

void sgl_open_walks(lua_State *L);

#endif
