/* Calling OnOverlapBegin and OnOverlapEnd. */
#ifndef SG_LUA_RUNTIME_OVERLAPS_H
#define SG_LUA_RUNTIME_OVERLAPS_H

#include "lua/runtime/call.h"

/* The stage of a tick that follows OnPostPhysics. It is an sgl_work, and may raise. */
void sgl_step_triggers(const sgl_call *call, void *dt);

/* The component is about to stop simulating or to be removed. This is called for a whole batch
 * before any of its OnEndSimulation. It may call hooks, and must not raise. */
void sgl_end_overlaps(const sgl_call *call, uint32_t component);

#endif
