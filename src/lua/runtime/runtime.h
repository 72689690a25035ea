/* Starting and stopping a world's runtime. docs/architecture.md tells how its parts fit together.
 */
#ifndef SGL_RUNTIME_RUNTIME_H
#define SGL_RUNTIME_RUNTIME_H

#include "lua/runtime/handles.h"

/* For the view on top of the stack, which has just been given its core. It can raise. */
void sgl_start_runtime(lua_State *L, sgl_world *world);

/* Runs all end hooks, and releases the core of the world at index 1. It is `Close`. */
int sgl_close_world(lua_State *L);

/* Makes the value on top of the stack the script's view of `core`, and pops it. */
void sgl_set_view(lua_State *L, const sg_world *core);

#endif
