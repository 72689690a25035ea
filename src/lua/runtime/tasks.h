/* Tasks: coroutines that a world resumes. schedule.h says when. */
#ifndef SGL_RUNTIME_TASKS_H
#define SGL_RUNTIME_TASKS_H

#include "lua/runtime/schedule.h"

/* Runs the component's OnSimulate up to its first wait. None of these raises. */
void sgl_start_simulating(const sgl_call *call, uint32_t component);

/* Runs the task up to its next wait. Its thread is on top of the stack, and holds the arguments. */
void sgl_run_task(const sgl_call *call, uint32_t index, int arguments);

/* The stage of a tick that resumes the tasks and routines whose wait is over. */
void sgl_resume_tasks(const sgl_call *call);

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
