/* When tasks and routines resume.
 *
 * One that waits for the next tick, or not much longer, keeps its turn in a sorted array, the line,
 * which each tick walks. One that sleeps for longer is in a heap, and one that is blocked is on no
 * list, so neither costs a tick anything. Those that come back are merged into the walk from a
 * second heap. One that is woken during the walk resumes in that same tick, unless it has already
 * run in it. Nothing here allocates or runs a script. */
#ifndef SG_LUA_RUNTIME_SCHEDULE_H
#define SG_LUA_RUNTIME_SCHEDULE_H

#include "lua/runtime/activities.h"

/* Up to this many ticks, passing over a sleeper in the line is cheaper than the heap. */
enum { SGL_TICKS_IN_LINE = 32 };

/* Marks it as waiting, and gives it its place. `turn` is the one that it is taking, or NULL. */
static inline void sgl_line_up(sgl_world *world, uint32_t index, const sgl_turn *turn) {
    sgl_runtime *runtime = &world->runtime;
    sgl_activity *waiter = &runtime->activities[index];
    sgl_turns *next = &runtime->next_line;
    if (waiter->state != SGL_TASK_WAITING) /* passing over a sleeping task writes nothing to it */
        waiter->state = SGL_TASK_WAITING;
    if (waiter->due > sg_now(world->core) + SGL_TICKS_IN_LINE * runtime->dt)
        sgl_enqueue(runtime, SGL_SLEEPERS, (sgl_turn){waiter->due, 0, waiter->serial, index});
    else if (turn && next->count < next->capacity &&
             (next->count == 0 || sgl_goes_before(&next->items[next->count - 1], turn))) {
        if (waiter->kind == SGL_ROUTINE)
            waiter->line_place = next->count;
        next->items[next->count++] = *turn;
    } else
        sg_bitset_add(&runtime->joiners, index);
}

/* Whether the ticket will wake those of that world who await it. Any other is asked in each tick.
 */
static inline bool sgl_wakes_waiters(const sgl_ticket *ticket, const sgl_world *world) {
    return ticket->world == world && sgl_names_activity(ticket) && sgl_activity_of(ticket);
}

/* As sgl_line_up, for one that has `awaited`. It is blocked if that ticket will wake it. */
void sgl_await(sgl_world *world, uint32_t index, const sgl_turn *turn);

/* Gives a blocked one its next turn. It does nothing to any other. */
void sgl_wake(sgl_runtime *runtime, uint32_t index);

/* Takes it off every list and heap. A task's turn stays in the line, and lapses when the task ends.
 */
void sgl_unschedule(sgl_runtime *runtime, uint32_t index);

/* One tick's pass over those that wait. */
typedef struct sgl_pass {
    uint32_t place; /* of the next turn in the line */
    double now;     /* with the tolerance added */
    sgl_turn turn;  /* the one being taken */
} sgl_pass;

sgl_pass sgl_begin_pass(sgl_world *world);
void sgl_end_pass(sgl_runtime *runtime);

/* Prefetches what resuming the task or routine will need. A thread's stack and call frames are
 * allocated just after the thread, and so are likely to lie there. */
SG_PREFETCHER void sgl_prefetch_waiter(const sgl_runtime *runtime, uint32_t index, double now) {
    enum { LINES_OF_A_THREAD = 8 };
    const sgl_activity *waiter = &runtime->activities[index];
    if (!waiter->serial || waiter->due > now)
        return;
    if (waiter->kind != SGL_ROUTINE)
        for (int line = 0; line < LINES_OF_A_THREAD; line++)
            __builtin_prefetch(waiter->address + line * SG_CACHE_LINE);
    if (waiter->owner)
        sgl_prefetch_component(&runtime->components[waiter->owner]);
}

/* Moves `pass->turn` on to the next one whose wait is over, and returns that, or NULL at the end.
 * It is then on no list, so the caller must resume it or line it up. */
static inline sgl_activity *sgl_next_to_resume(sgl_world *world, sgl_pass *pass) {
    sgl_runtime *runtime = &world->runtime;
    const sgl_turns *line = &runtime->line;
    for (;;) {
        const sgl_turn *ready = sgl_first_turn(runtime, SGL_READY);
        const sgl_turn *lined = pass->place < line->count ? &line->items[pass->place] : NULL;
        if (lined && (!ready || sgl_goes_before(lined, ready))) {
            if (pass->place++ + SGL_AHEAD < line->count)
                sgl_prefetch_waiter(runtime, lined[SGL_AHEAD].index, pass->now);
            pass->turn = *lined;
        } else if (ready) {
            pass->turn = *ready;
            sgl_dequeue(runtime, pass->turn.index);
        } else
            return NULL;

        sgl_activity *waiter = sgl_activity_at(world, pass->turn.index, pass->turn.serial);
        if (!waiter)
            continue;
        if (waiter->awaited && sgl_is_running(waiter->awaited))
            sgl_await(world, pass->turn.index, &pass->turn);
        else if (waiter->last_tick == runtime->tick_number || waiter->due > pass->now)
            sgl_line_up(world, pass->turn.index, &pass->turn);
        else
            return waiter;
    }
}

#endif
