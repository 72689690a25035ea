#include "lua/runtime/schedule.h"

#include <math.h>

/* In the order of hooks, then of starting, and a world's last. */
static sgl_turn turn_of(const sgl_runtime *runtime, uint32_t index) {
    const sgl_activity *waiter = &runtime->activities[index];
    if (!waiter->owner)
        return (sgl_turn){INFINITY, 0, waiter->serial, index};
    const sgl_component *owner = &runtime->components[waiter->owner];
    return (sgl_turn){owner->class->order, owner->began, waiter->serial, index};
}

void sgl_wake(sgl_runtime *runtime, uint32_t index) {
    sgl_activity *waiter = &runtime->activities[index];
    if (waiter->state != SGL_TASK_BLOCKED)
        return;
    waiter->state = SGL_TASK_WAITING;
    if (runtime->resuming_tasks)
        sgl_enqueue(runtime, SGL_READY, turn_of(runtime, index));
    else
        sg_bitset_add(&runtime->joiners, index);
}

void sgl_await(sgl_world *world, uint32_t index, const sgl_turn *turn) {
    sgl_activity *waiter = &world->runtime.activities[index];
    if (sgl_wakes_waiters(waiter->awaited, world)) {
        waiter->state = SGL_TASK_BLOCKED;
        sgl_block_on(&world->runtime, index, (uint32_t)waiter->awaited->subject);
    } else
        sgl_line_up(world, index, turn);
}

/* The turn stays, so that the line stays sorted, but it no longer names an activity. */
static void leave_line(const sgl_turns *line, uint32_t place, uint32_t index) {
    if (place < line->count && line->items[place].index == index)
        line->items[place].index = 0;
}

void sgl_unschedule(sgl_runtime *runtime, uint32_t index) {
    uint32_t place = runtime->activities[index].line_place;
    leave_line(&runtime->line, place, index);
    leave_line(&runtime->next_line, place, index);
    sgl_unblock(runtime, index);
    sgl_dequeue(runtime, index);
    sg_bitset_remove(&runtime->joiners, index);
}

/* Puts all who join the line, and all whose sleep is over, in the ready queue. */
sgl_pass sgl_begin_pass(sgl_world *world) {
    sgl_runtime *runtime = &world->runtime;
    if (runtime->counts.tasks_reordered) {
        for (uint32_t i = 0; i < runtime->line.count; i++)
            if (sgl_activity_at(world, runtime->line.items[i].index, runtime->line.items[i].serial))
                sg_bitset_add(&runtime->joiners, runtime->line.items[i].index);
        runtime->line.count = 0;
        runtime->counts.tasks_reordered = false;
    }
    SG_BITSET_EACH (index, &runtime->joiners)
        sgl_enqueue(runtime, SGL_READY, turn_of(runtime, index));
    sg_bitset_clear(&runtime->joiners);
    double now = sg_now(world->core) + SG_TIME_TOLERANCE;
    for (const sgl_turn *first;
         (first = sgl_first_turn(runtime, SGL_SLEEPERS)) && first->rank <= now;) {
        uint32_t index = first->index;
        sgl_dequeue(runtime, index);
        sgl_enqueue(runtime, SGL_READY, turn_of(runtime, index));
    }
    runtime->resuming_tasks = true;
    return (sgl_pass){.now = now};
}

void sgl_end_pass(sgl_runtime *runtime) {
    sgl_turns walked = runtime->line;
    runtime->line = runtime->next_line;
    runtime->next_line = (sgl_turns){walked.items, 0, walked.capacity};
    runtime->resuming_tasks = false;
}
