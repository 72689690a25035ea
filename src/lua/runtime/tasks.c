#include "lua/runtime/tasks.h"

#include <math.h>

#include "lua/runtime/routines.h"
#include "lua/runtime/signals.h"

const char sgl_resumed_mark = 0;

static const char *name_of(sgl_activity_kind kind) {
    return kind == SGL_SIMULATION ? sgl_hook_names[SGL_ON_SIMULATE] : "a task";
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

/* A disabled component keeps its thread, so that a pool makes no garbage. */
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
    call->world->has_had_ticket_table = true;
}

/* The task's thread, on top of the stack, has returned or raised, or the task was cancelled. */
static void end_task(const sgl_call *call, sgl_frame *frame, const struct sgl_running_task *ran,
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
    task->awaits_signal = false;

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
        end_task(call, &frame, &ran, status == LUA_OK);
        sgl_leave_frame(call, &frame);
        offer_thread(call, simulator);
        return;
    }
    sgl_leave_frame(call, &frame);
    if (results > 0)
        lua_pop(thread, results);
    task->yielded_bare = task->state == SGL_TASK_RUNNING;
    if (task->event && !task->awaits_signal)
        sgl_stop_listening(call, index);
    if (task->state != SGL_TASK_BLOCKED)
        sgl_line_up(world, index, turn);
}

void sgl_run_task(const sgl_call *call, uint32_t index, int arguments) {
    run(call, lua_tothread(call->L, -1), index, arguments, NULL);
}

static void resume(const sgl_call *call, int values, const sgl_turn *turn) {
    lua_State *L = call->L;
    const sgl_runtime *runtime = &call->world->runtime;
    const sgl_activity *task = &runtime->activities[turn->index];
    lua_rawgeti(L, values, sgl_activity_key(turn->index, SGL_ACTION));
    lua_State *thread = lua_tothread(L, -1);
    if (lua_status(thread) != LUA_YIELD) /* a script has resumed it to its end, or closed it */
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

void sgl_resume_tasks(const sgl_call *call) {
    sgl_world *world = call->world;
    sgl_runtime *runtime = &world->runtime;
    if (runtime->counts.task_count + runtime->counts.routine_count == 0) {
        runtime->line.count = 0;
        return;
    }
    lua_getiuservalue(call->L, call->view, SGL_WORLD_ACTIVITIES);
    int values = lua_gettop(call->L);
    sgl_pass pass = sgl_begin_pass(world);
    for (const sgl_activity *next = sgl_next_to_resume(world, &pass); next;)
        if (next->kind == SGL_ROUTINE)
            next = sgl_resume_routines(call, values, &pass);
        else {
            resume(call, values, &pass.turn);
            next = sgl_next_to_resume(world, &pass);
        }
    sgl_end_pass(runtime);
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
