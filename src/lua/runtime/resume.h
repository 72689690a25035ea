/* Putting components back as a saved game had them. */
#ifndef SG_LUA_RUNTIME_RESUME_H
#define SG_LUA_RUNTIME_RESUME_H

#include "lua/runtime/lifecycle.h"

/* Whether the world has had no tick, and has no component or activity. */
bool sgl_is_new_runtime(const sgl_world *world);

/* Whether the world's tick, one of its hooks or a routine's step is running. Some components are
 * then half way through a change that a file could not hold. */
bool sgl_is_in_hook(const sgl_world *world);

/* Gives the component that has just been attached the serials that it had. `simulated` says that
 * its OnSimulate is not to start. */
void sgl_resume_component(sgl_world *world, uint64_t added, uint64_t began, bool simulated);

/* Puts those of the batch in the phases that they were saved in, and calls their OnResume. The
 * batch's other components are new, and begin in the usual way when it is reconciled. */
void sgl_resume_batch(const sgl_call *call, sgl_batch batch);

/* Lets go of all that Lua keeps for an entity of a load that has failed. `tables` is from
 * sgl_push_slot_tables. It needs no memory. */
void sgl_take_back_entity(const sgl_call *call, int tables, sg_entity entity);

/* Ends every activity, after a resume has failed. */
void sgl_cancel_activities(const sgl_call *call);

#endif
