/* The sorted lists of the components that have OnPrePhysics or OnPostPhysics. */
#ifndef SG_LUA_RUNTIME_ROSTERS_H
#define SG_LUA_RUNTIME_ROSTERS_H

#include "lua/runtime/call.h"

/* Fixes who takes part in this tick; a component that begins later waits for the next. False if
 * there is no memory. */
bool sgl_update_rosters(sgl_world *world);

/* Calls the hook of each listed component with the value at stack index `dt`. */
void sgl_run_roster(const sgl_call *call, sgl_hook hook, int dt);

#endif
