#include "lua/runtime/tasks.h"

#include <math.h>

const char sgl_resumed_mark = 0;

/* Up to this many ticks, passing over a sleeper in the line is cheaper than the heap. */
enum { TICKS_OF_A_NAP = 32 };

static const char *name_of(sgl_activity_kind kind) {
    return kind == SGL_SIMULATION ? sgl_hook_names[SGL_ON_SIMULATE] : "a task";
}

/* In the order of hooks, then of starting, and a world's last. */
static sgl_turn turn_of(const sgl_runtime *runtime, uint32_t index) {
    const sgl_activity *task = &runtime->activities[index];
    if (!task->owner)
        return (sgl_turn){INFINITY, 0, task->serial, index};
    const sgl_component *owner = &runtime->components[task->owner];
    return (sgl_turn){owner->class->order, owner->began, task->serial, index};
}

void sgl_wake(sgl_runtime *runtime, uint32_t index) {
    sgl_activity *task = &runtime->activities[index];
    if (task->state != SGL_TASK_BLOCKED)
        return;
    task->state = SGL_TASK_WAITING;
    if (runtime->resuming_tasks)
        sgl_enqueue(runtime, SGL_READY, turn_of(runtime, index));
    else
        sg_bitset_add(&runtime->joiners, index);
}

/* Gives a waiting task its place: in the next line if `turn`, which may be NULL, fits its end. */
static inline void line_up(const sgl_world *world, sgl_runtime *runtime, uint32_t index,
                           const sgl_turn *turn) {
    const sgl_activity *task = &runtime->activities[index];
    sgl_turns *next = &runtime->next_line;
    if (task->due > world->core->time.now + TICKS_OF_A_NAP * runtime->dt)
        sgl_enqueue(runtime, SGL_SLEEPERS, (sgl_turn){task->due, 0, task->serial, index});
    else if (turn && next->count < next->capacity &&
             (next->count == 0 || sgl_goes_before(&next->items[next->count - 1], turn)))
        next->items[next->count++] = *turn;
    else
        sg_bitset_add(&runtime->joiners, index);
}

/* Ending */

/* Closes the thread on top of the stack, inside its task's frame. */
static void close_thread(const sgl_call *call, sgl_frame *frame) {
    lua_State *thread = lua_tothread(call->L, -1);
    if (lua_status(thread) == LUA_OK)
        return; /* it has returned, or a script has closed it or is running it */
    if (lua_status(thread) != LUA_YIELD)
        sgl_trace_thread(call, thread);
    if (sgl_close_thread(call->L, thread) != LUA_OK)
        sgl_report(call, frame);
}

/* A parked component keeps its thread, so that a pool makes no garbage. */
static void keep_thread(const sgl_call *call, void *owner) {
    sgl_component *component = sgl_follow(call->world, *(sgl_reference *)owner);
    if (!component)
        return;
    lua_getiuservalue(call->L, call->view, SGL_WORLD_SPARE_THREADS);
    lua_pushvalue(call->L, SGL_ARGUMENT);
    lua_rawseti(call->L, -2, ((sgl_reference *)owner)->index);
    component->has_spare_thread = true;
}

static bool is_idle(lua_State *thread) {
    lua_Debug running;
    return lua_status(thread) == LUA_OK && !lua_getstack(thread, 0, &running);
}

static bool is_reusable(lua_State *thread) {
    return is_idle(thread) && lua_gettop(thread) == 0;
}

static void offer_thread(const sgl_call *call, sgl_reference owner) {
    const sgl_component *component = sgl_follow(call->world, owner);
    if (component && component->target == SGL_ADDED && is_reusable(lua_tothread(call->L, -1)) &&
        !sgl_protect(call, keep_thread, &owner, 0, lua_gettop(call->L)))
        lua_pop(call->L, 1);
}

void sgl_close_task(const sgl_call *call, uint32_t owner, sgl_activity_kind kind) {
    sgl_reference reference = owner ? sgl_refer(call->world, owner) : (sgl_reference){0};
    sgl_frame frame;
    sgl_enter_frame(call, &frame, owner, name_of(kind));
    close_thread(call, &frame);
    sgl_leave_frame(call, &frame);
    if (kind == SGL_SIMULATION)
        offer_thread(call, reference);
}

/* Moves what the thread has returned into its ticket, as a table with their number in `n`. */
static void keep_results(const sgl_call *call, void *thread) {
    lua_State *L = call->L;
    int count = lua_gettop(thread);
    lua_createtable(L, count, 1);
    lua_pushinteger(L, count);
    lua_setfield(L, -2, "n");
    for (int place = lua_gettop(thread); place > 0; place--) {
        lua_xmove(thread, L, 1);
        lua_rawseti(L, -2, place);
    }
    lua_setiuservalue(L, SGL_ARGUMENT, SGL_TICKET_VALUE);
}

/* The task's thread, on top of the stack, has returned or raised, or the task was cancelled. */
static void wind_up(const sgl_call *call, sgl_frame *frame, const struct sgl_running_task *ran,
                    bool returned) {
    lua_State *L = call->L;
    const sgl_activity *task = sgl_activity_at(call->world, ran->index, ran->serial);
    if (task && returned && task->kind == SGL_TASK && lua_gettop(ran->thread) > 0) {
        sgl_push_activity_value(call, ran->index, SGL_TICKET);
        if (!sgl_protect(call, keep_results, ran->thread, 0, lua_gettop(L))) {
            sgl_report(call, frame);
            returned = false;
        }
        lua_pop(L, 1);
    }
    if (is_idle(ran->thread))
        lua_settop(ran->thread, 0);
    if (sgl_activity_at(call->world, ran->index, ran->serial))
        sgl_cancel_branches(call, ran->index);
    if (sgl_activity_at(call->world, ran->index, ran->serial))
        sgl_end_activity(call, ran->index, returned);
    close_thread(call, frame);
}

/* Running */

static inline void run(const sgl_call *call, lua_State *thread, uint32_t index, int arguments,
                       const sgl_turn *turn) {
    sgl_world *world = call->world;
    sgl_runtime *runtime = &world->runtime;
    sgl_shared *shared = runtime->shared;
    sgl_activity *task = &runtime->activities[index];
    const struct sgl_running_task outer = shared->task, ran = {thread, world, task->serial, index};
    sgl_reference simulator = {0};
    if (task->kind == SGL_SIMULATION)
        simulator = sgl_refer(world, task->owner);
    task->state = SGL_TASK_RUNNING;
    task->last_tick = runtime->tick_number;
    task->due = -INFINITY;
    task->awaited = NULL;

    sgl_frame frame;
    sgl_enter_frame(call, &frame, task->owner, name_of(task->kind));
    shared->task = ran;
    int results = 0, status = lua_resume(thread, call->L, arguments, &results);
    shared->task = outer;

    task = sgl_activity_at(world, index, ran.serial);
    if (status != LUA_YIELD || !task) {
        if (status != LUA_OK && status != LUA_YIELD && lua_status(thread) != status) {
            lua_xmove(thread, call->L, 1); /* Lua refused to resume it */
            sgl_report(call, &frame);
        }
        wind_up(call, &frame, &ran, status == LUA_OK);
        sgl_leave_frame(call, &frame);
        offer_thread(call, simulator);
        return;
    }
    sgl_leave_frame(call, &frame);
    if (results > 0)
        lua_pop(thread, results);
    task->yielded_bare = task->state == SGL_TASK_RUNNING;
    if (task->state != SGL_TASK_BLOCKED) {
        task->state = SGL_TASK_WAITING;
        line_up(world, runtime, index, turn);
    }
}

void sgl_run_task(const sgl_call *call, uint32_t index, int arguments) {
    run(call, lua_tothread(call->L, -1), index, arguments, NULL);
}

static void take_turn(const sgl_call *call, int values, const sgl_turn *turn) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    sgl_runtime *runtime = &world->runtime;
    const sgl_activity *task = sgl_activity_at(world, turn->index, turn->serial);
    if (!task)
        return;
    if (task->last_tick == runtime->tick_number ||
        task->due > world->core->time.now + SG_TIME_TOLERANCE ||
        (task->awaited && sgl_is_running(task->awaited))) {
        line_up(world, runtime, turn->index, turn);
        return;
    }
    lua_rawgeti(L, values, sgl_activity_key(turn->index, SGL_ACTION));
    lua_State *thread = lua_tothread(L, -1);
    if (lua_status(thread) != LUA_YIELD) /* a script has meddled with it */
        sgl_cancel(call, turn->index);
    else if (task->yielded_bare) {
        sgl_push_owner(call, task->owner);
        lua_xmove(L, thread, 1);
        run(call, thread, turn->index, 1, turn);
    } else {
        lua_pushlightuserdata(thread, (void *)&sgl_resumed_mark);
        sgl_push_dt(thread, runtime);
        run(call, thread, turn->index, 2, turn);
    }
    lua_pop(L, 1);
}

/* Puts all who join the line, and all whose sleep is over, in the ready queue. */
static void gather_ready(const sgl_world *world, sgl_runtime *runtime) {
    if (runtime->census.tasks_reordered) {
        for (uint32_t i = 0; i < runtime->line.count; i++)
            if (sgl_activity_at(world, runtime->line.items[i].index, runtime->line.items[i].serial))
                sg_bitset_add(&runtime->joiners, runtime->line.items[i].index);
        runtime->line.count = 0;
        runtime->census.tasks_reordered = false;
    }
    SG_BITSET_EACH (index, &runtime->joiners)
        sgl_enqueue(runtime, SGL_READY, turn_of(runtime, index));
    sg_bitset_clear(&runtime->joiners);
    double now = world->core->time.now + SG_TIME_TOLERANCE;
    for (const sgl_turn *first;
         (first = sgl_first_turn(runtime, SGL_SLEEPERS)) && first->rank <= now;) {
        uint32_t index = first->index;
        sgl_dequeue(runtime, index);
        sgl_enqueue(runtime, SGL_READY, turn_of(runtime, index));
    }
}

/* A thread's stack and its calls are made just after it, and so are likely to lie there. */
SG_PREFETCHER void prefetch_task(const sgl_world *world, uint32_t index) {
    enum { LINES_OF_A_THREAD = 8 };
    const sgl_activity *task = &world->runtime.activities[index];
    if (!task->serial || task->due > world->core->time.now)
        return;
    for (int line = 0; line < LINES_OF_A_THREAD; line++)
        __builtin_prefetch(task->address + line * SG_CACHE_LINE);
    if (task->owner)
        sgl_prefetch_component(&world->runtime.components[task->owner]);
}

void sgl_resume_tasks(const sgl_call *call) {
    sgl_runtime *runtime = &call->world->runtime;
    if (runtime->census.task_count == 0) {
        runtime->line.count = 0;
        return;
    }
    lua_getiuservalue(call->L, call->view, SGL_WORLD_ACTIVITIES);
    int values = lua_gettop(call->L);
    gather_ready(call->world, runtime);
    runtime->resuming_tasks = true;
    for (uint32_t place = 0;;) {
        const sgl_turn *ready = sgl_first_turn(runtime, SGL_READY);
        const sgl_turn *lined = place < runtime->line.count ? &runtime->line.items[place] : NULL;
        if (!ready && !lined)
            break;
        if (place + SGL_AHEAD < runtime->line.count)
            prefetch_task(call->world, lined[SGL_AHEAD].index);
        bool from_line = lined && (!ready || sgl_goes_before(lined, ready));
        sgl_turn turn = from_line ? *lined : *ready;
        if (from_line)
            place++;
        else
            sgl_dequeue(runtime, turn.index);
        take_turn(call, values, &turn);
    }
    runtime->resuming_tasks = false;
    sgl_turns walked = runtime->line;
    runtime->line = runtime->next_line;
    runtime->next_line = (sgl_turns){walked.items, 0, walked.capacity};
    lua_pop(call->L, 1);
}

/* OnSimulate */

static void push_thread(const sgl_call *call, sgl_reference owner) {
    lua_State *L = call->L;
    sgl_component *component = sgl_follow(call->world, owner);
    if (component->has_spare_thread) {
        component->has_spare_thread = false;
        lua_getiuservalue(L, call->view, SGL_WORLD_SPARE_THREADS);
        lua_rawgeti(L, -1, owner.index);
        lua_pushboolean(L, false);
        lua_rawseti(L, -3, owner.index);
        if (is_reusable(lua_tothread(L, -1))) {
            lua_sethook(lua_tothread(L, -1), lua_gethook(L), lua_gethookmask(L),
                        lua_gethookcount(L));
            return;
        }
    }
    lua_newthread(L);
}

typedef struct simulation {
    sgl_reference owner;
    uint64_t began;
    uint32_t task; /* 0 until it is made */
} simulation;

static void make_simulation(const sgl_call *call, void *context) {
    lua_State *L = call->L;
    simulation *given = context;
    if (!sgl_follow(call->world, given->owner))
        return;
    push_thread(call, given->owner);
    int thread = lua_gettop(L);
    const sgl_component *component = sgl_follow(call->world, given->owner);
    if (component && component->began == given->began && component->phase == SGL_RUNNING &&
        sgl_push_hook(call, given->owner.index, SGL_ON_SIMULATE)) {
        given->task = sgl_new_activity(call, SGL_SIMULATION, given->owner.index, 0, thread, 0);
        lua_xmove(L, lua_tothread(L, thread), 2);
    }
}

void sgl_start_simulating(const sgl_call *call, uint32_t component) {
    sgl_world *world = call->world;
    simulation given = {sgl_refer(world, component), world->runtime.components[component].began, 0};
    if (!sgl_protect(call, make_simulation, &given, 0, 0)) {
        sgl_fail(call);
        sgl_component *owner = sgl_follow(world, given.owner);
        if (owner && owner->phase == SGL_RUNNING) { /* the next tick tries again */
            owner->phase = SGL_BEGUN;
            sg_bitset_add(&world->bridge->feed.presence, (sg_slot)owner->entity);
        }
    } else if (given.task) {
        sgl_push_activity_value(call, given.task, SGL_ACTION);
        sgl_run_task(call, given.task, 1);
        lua_pop(call->L, 1);
    }
}
