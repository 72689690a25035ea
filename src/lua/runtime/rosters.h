/* The sorted lists of the components that have OnPrePhysics or OnPostPhysics. */
#ifndef SG_LUA_RUNTIME_ROSTERS_H
#define SG_LUA_RUNTIME_ROSTERS_H

#include "lua/runtime/call.h"

/* Fixes who takes part in this tick; a component that begins later waits for the next. False if
 * there is no memory. */
bool sgl_update_rosters(sgl_world *world);

/* Calls the hook of each listed component with the value at stack index `dt`. */
void sgl_run_roster(const sgl_call *call, sgl_hook hook, int dt);

/* For the compiled path's loop, under LuaJIT: the number of the next component to call, or 0.
 * It takes the address of the loop's state as two halves, since LuaJIT cannot compile a call that
 * passes a light userdata, and a pointer of the FFI's would be garbage at each tick. */
int sgl_next_on_roster(uint32_t high, uint32_t low);

#endif
