/* Starting and stopping a world's runtime. docs/architecture.md tells how its parts fit together.
 */
#ifndef SGL_RUNTIME_RUNTIME_H
#define SGL_RUNTIME_RUNTIME_H

#include "lua/support/handles.h"

/* For the view on top of the stack, which has just been given its core. It can raise. */
void sgl_start_runtime(lua_State *L, sgl_world *world);

/* Runs all end hooks, and releases the core of the world at index 1. It is `Close`. */
int sgl_close_world(lua_State *L);

/* Frees the runtime of the world at `view`, just before its core goes. It runs no script. */
void sgl_free_runtime(lua_State *L, int view);

#endif
