/* Tasks: coroutines that a world resumes.
 *
 * A task that waits for the next tick, or not much longer, keeps its turn in a line that each tick
 * walks. One that sleeps for longer is in a heap, and one that is blocked is on no list, so neither
 * costs a tick anything. Those that come back are merged into the walk from a second heap. A task
 * that is woken during the walk takes its turn in that same tick, unless it has run in it. */
#ifndef SGL_RUNTIME_TASKS_H
#define SGL_RUNTIME_TASKS_H

#include "lua/runtime/activities.h"

/* Runs the component's OnSimulate up to its first wait. None of these raises. */
void sgl_start_simulating(const sgl_call *call, uint32_t component);

/* Runs the task up to its next wait. Its thread is on top of the stack, and holds the arguments. */
void sgl_run_task(const sgl_call *call, uint32_t index, int arguments);

/* The step of a tick that resumes those whose wait is over. */
void sgl_resume_tasks(const sgl_call *call);

/* Gives a blocked task its next turn. It does nothing to any other. */
void sgl_wake(sgl_runtime *runtime, uint32_t index);

/* Closes the thread on top of the stack, whose task has ended, and reports its error, if any. */
void sgl_close_task(const sgl_call *call, uint32_t owner, sgl_activity_kind kind);

/* Pushes the tick's dt, as the script gave it. */
static inline void sgl_push_dt(lua_State *L, const sgl_runtime *runtime) {
    if (runtime->whole_dt)
        lua_pushinteger(L, (lua_Integer)runtime->dt);
    else
        lua_pushnumber(L, runtime->dt);
}

/* What a world resumes a task with, which tells that from a script's own coroutine.resume. */
extern const char sgl_resumed_mark;

#endif
