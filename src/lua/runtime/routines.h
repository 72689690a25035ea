/* Routines: activities that run a component's methods as steps, with a wait between each two.
 *
 * A routine has no stack, so all of its state can be rewound and saved. Its record holds what it
 * waits for; `due` is 0 unless that is a number of seconds above 0. SGL_ACTION is the name of the
 * next step, or false if the routine ends after its wait.
 *
 * A routine that has ended still has a Step, and Go can start it again. So the ticket's value is a
 * table with the places below, which snapshots rewind and saved games store. The step there
 * counts only once the routine has ended. */
#ifndef SG_LUA_RUNTIME_ROUTINES_H
#define SG_LUA_RUNTIME_ROUTINES_H

#include "lua/runtime/schedule.h"

enum { SGL_ROUTINE_OWNER = 1, SGL_ROUTINE_STEP };

/* Gives the routine's ticket at stack index `ticket` that table, from two other stack indexes. */
void sgl_set_routine_value(lua_State *L, int ticket, int owner, int step);

/* For a routine that is ending. It cannot fail. */
void sgl_leave_step_in_ticket(const sgl_call *call, uint32_t index);

#define SGL_ROUTINE_FRAME "a routine" /* for errors */

/* Names a routine until it ends or Go is called on it. A step that does either to its own routine
 * has the wait that it returns ignored. */
typedef struct sgl_run {
    uint64_t serial;
    uint32_t index, jumps;
} sgl_run;

static inline sgl_run sgl_run_of(const sgl_runtime *runtime, uint32_t index) {
    return (sgl_run){runtime->activities[index].serial, index, runtime->activities[index].jumps};
}

/* (ticket, name, component, ...): runs a step that StartRoutine or Go names, and begins its wait.
 * Call it protected, with the routine marked as running. */
int sgl_run_first_step(lua_State *L);

/* Call after a protected call: if the routine is still marked as running, it raised, and so ends.
 */
void sgl_end_failed_run(const sgl_call *call, const sgl_run *current);

/* Resumes the routine whose turn it is, and those that follow it without a task between. Returns
 * what sgl_next_to_resume gave next. `values` is the stack index of the world's table of
 * activities. */
const sgl_activity *sgl_resume_routines(const sgl_call *call, int values, sgl_pass *pass);

/* After a Restore has put the records back: schedules the routines, and points their tickets at
 * them. It cannot fail. */
void sgl_restore_routines(const sgl_call *call);

#endif
