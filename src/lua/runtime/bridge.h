/* The part of a script's world that the core points to.
 *
 * Lua 5.4 skips a finalizer when it has no stack left to call it, and then frees the userdata. So
 * the core must point into no userdata that a script can drop. A bridge stays in the registry until
 * its world closes; if that was skipped, the bridge lets go of the core when the Lua state ends. */
#ifndef SG_LUA_RUNTIME_BRIDGE_H
#define SG_LUA_RUNTIME_BRIDGE_H

#include "embed/world.h"
#include "lua/support/object.h"

typedef struct sgl_bridge {
    const sgl_type *type;
    sg_world *core;    /* NULL once it is cut */
    const void *view;  /* the world's userdata: only to be compared, since it may be gone */
    lua_State *caller; /* the thread inside the core now, which runs any Lua origin */
    lua_State *main_thread;
    sg_feed feed;
    sg_scripts scripts;
} sgl_bridge;

/* The start of any other userdata that the core points into, such as a snapshot's memory. The
 * bridge keeps it alive, and no script sees it. */
typedef struct sgl_held {
    void (*release)(struct sgl_held *block); /* it may be called again, and cannot raise */
} sgl_held;

/* Pushes a new bridge. Make it before its world, so that Lua finalizes the world first. */
sgl_bridge *sgl_push_bridge(lua_State *L);

/* engine_calls.c. Lets the world's core reach its scripts, until the bridge is cut. */
struct sgl_world;
void sgl_answer_engine(lua_State *L, struct sgl_world *world);

/* Each of these takes the absolute stack index of a world. */

/* For a world that has just got its core. */
void sgl_anchor_bridge(lua_State *L, int view);

/* Takes all of the script's pointers out of the core, and releases that. It cannot raise. */
void sgl_cut_bridge(lua_State *L, int view);

/* Pops such a userdata, and keeps it alive. It is released when it is dropped, or when the bridge
 * is cut. Dropping cannot raise. */
void sgl_hold(lua_State *L, int view);
void sgl_drop_held(lua_State *L, int view, sgl_held *block);

void sgl_open_bridge(lua_State *L);

#endif
