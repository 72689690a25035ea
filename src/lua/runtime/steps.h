/* What the runtime calls in the other parts of the binding. */
#ifndef SGL_RUNTIME_STEPS_H
#define SGL_RUNTIME_STEPS_H

#include "lua/runtime/call.h"

/* The steps of a tick, each an sgl_work whose context points to dt. They may raise, and may call
 * hooks. */
void sgl_step_movers(const sgl_call *call, void *dt);
void sgl_step_models(const sgl_call *call, void *dt);
void sgl_step_late_movers(const sgl_call *call, void *dt);
void sgl_step_tweens(const sgl_call *call, void *dt);
void sgl_send_clip_events(const sgl_call *call, void *dt); /* after all posing */
void sgl_step_triggers(const sgl_call *call, void *dt);    /* after OnPostPhysics */

/* The component is about to stop simulating or to be removed. This is called for a whole batch
 * before any of its OnEndSimulation. It may call hooks, and must not raise. */
void sgl_end_overlaps(const sgl_call *call, uint32_t component);

#endif
