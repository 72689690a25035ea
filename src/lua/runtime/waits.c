/* Starting tasks and making them wait: what runtime/tasks.lua builds the public calls on.
 *
 * Each wait notes what the task waits for, and yields. The Lua around it yields again until it is
 * resumed with the world's mark, since a script can resume the coroutine too. */
#include "lua/runtime/events.h"
#include "lua/runtime/signals.h"
#include "lua/runtime/tasks.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

#define SHARED lua_upvalueindex(1)

static const struct sgl_running_task *check_running(lua_State *L) {
    const sgl_shared *shared = lua_touserdata(L, SHARED);
    if (shared->task.thread != L || !lua_isyieldable(L))
        sgl_error(L, "only the coroutine of a task can wait: OnSimulate, or what sg.Start runs. A "
                     "step of a routine returns what to wait for");
    return &shared->task;
}

/* NULL if it has been cancelled. It then only has to yield, and is never resumed. */
static sgl_activity *own_record(const struct sgl_running_task *running) {
    return sgl_activity_at(running->world, running->index, running->serial);
}

static int yield_as(lua_State *L, sgl_activity *task, sgl_task_state state) {
    if (task)
        task->state = (uint8_t)state;
    return lua_yield(L, 0);
}

static int wait_for_tick(lua_State *L) {
    return yield_as(L, own_record(check_running(L)), SGL_TASK_WAITING);
}

static int wait_for_time(lua_State *L) {
    const struct sgl_running_task *running = check_running(L);
    double seconds = sgl_check_seconds(L, 1, "seconds");
    sgl_activity *task = own_record(running);
    if (task)
        task->due = sg_get_time(running->world->core) + seconds;
    return yield_as(L, task, SGL_TASK_WAITING);
}

/* Until `wake_parent`. */
static int block(lua_State *L) {
    return yield_as(L, own_record(check_running(L)), SGL_TASK_BLOCKED);
}

static sgl_call begin_own_call(lua_State *L, const struct sgl_running_task *running) {
    sgl_push_view(L, running->world->core);
    if (lua_touserdata(L, -1) != running->world)
        sgl_error(L, "the world is being collected");
    return sgl_begin_call(L, lua_gettop(L));
}

static int wait_for_ticket(lua_State *L) {
    const struct sgl_running_task *running = check_running(L);
    const sgl_ticket *ticket = sgl_to_ticket(L, 1);
    sgl_activity *task = own_record(running);
    if (!task || !sgl_is_running(ticket))
        return yield_as(L, task, SGL_TASK_WAITING);
    if (sgl_wakes_waiters(ticket, running->world)) {
        if (ticket->serial == task->serial)
            sgl_error(L, "a task cannot await itself");
        sgl_block_on(&running->world->runtime, running->index, (uint32_t)ticket->subject);
        return yield_as(L, task, SGL_TASK_BLOCKED);
    }
    sgl_call call = begin_own_call(L, running);
    lua_pushvalue(L, 1);
    sgl_set_activity_value(&call, running->index, SGL_SOURCE);
    task->awaited = ticket;
    return yield_as(L, task, SGL_TASK_WAITING);
}

/* OnSimulate has no ticket until an event needs one to list it by. */
static void give_ticket(const sgl_call *call, const struct sgl_running_task *running) {
    sgl_push_activity_value(call, running->index, SGL_TICKET);
    if (lua_toboolean(call->L, -1))
        return;
    sgl_ticket *ticket = sgl_new_ticket(call->L, call->view, &sgl_task_kind);
    ticket->serial = running->serial;
    ticket->subject = running->index;
    if (own_record(running))
        sgl_set_activity_value(call, running->index, SGL_TICKET);
}

/* (event) -> whether a signal of that event is queued for the running task */
static int has_signal(lua_State *L) {
    sgl_check_event(L, 1);
    const sgl_activity *task = own_record(check_running(L));
    lua_pushboolean(L, task && task->event == lua_touserdata(L, 1) && sgl_has_signal(task));
    return 1;
}

/* (event) */
static int wait_for_signal(lua_State *L) {
    const struct sgl_running_task running = *check_running(L);
    sgl_activity *task = own_record(&running);
    if (task && task->event != lua_touserdata(L, 1)) {
        sgl_call call = begin_own_call(L, &running);
        give_ticket(&call, &running);
        if (own_record(&running))
            sgl_prepare_listening(&call, running.index, 1);
        if ((task = own_record(&running)))
            sgl_listen(&call, running.index, 1);
    }
    if (task)
        task->awaits_signal = true;
    return yield_as(L, task, SGL_TASK_BLOCKED);
}

/* Returns the values of the signal that `has_signal` has just found. */
static int take_signal(lua_State *L) {
    const struct sgl_running_task *running = check_running(L);
    const sgl_activity *task = own_record(running);
    if (!task || !sgl_has_signal(task))
        return 0; /* a finalizer has cancelled it */
    sgl_call call = begin_own_call(L, running);
    return sgl_take_signal(&call, running->index);
}

static int wake_parent(lua_State *L) {
    const struct sgl_running_task *running = check_running(L);
    const sgl_activity *branch = own_record(running);
    if (branch && branch->parent)
        sgl_wake(&running->world->runtime, branch->parent);
    return 0;
}

/* Pushes a thread that holds the values from `first` to `last`. */
static void push_loaded_thread(const sgl_call *call, int first, int last) {
    lua_State *L = call->L;
    if (!sgl_can_nest(call))
        sgl_refuse_nesting(L);
    lua_State *thread = lua_newthread(L);
    if (!lua_checkstack(thread, last - first + 1))
        sgl_status_error(L, SG_ERROR_MEMORY);
    for (int index = first; index <= last; index++) {
        lua_pushvalue(L, index);
        lua_xmove(L, thread, 1);
    }
}

static int start(lua_State *L) {
    int last = lua_gettop(L);
    lua_settop(L, last < 2 ? 2 : last);
    sgl_call call = sgl_begin_owned_call(L, 1);
    if (!sgl_is_callable(L, 2))
        sgl_type_error(L, 2, "fn", "a function");
    sgl_new_ticket(L, call.view, &sgl_task_kind);
    int ticket = lua_gettop(L);
    push_loaded_thread(&call, 2, last);
    uint32_t owner = sgl_check_owner(&call, 1);
    sgl_run_task(&call, sgl_new_activity(&call, SGL_TASK, owner, 0, ticket + 1, ticket), last - 2);
    lua_settop(L, ticket);
    return sgl_finish_call(&call, 1);
}

/* (fn, ...): starts a branch of the running task, unless that is cancelled. */
static int start_branch(lua_State *L) {
    const struct sgl_running_task running = *check_running(L);
    int last = lua_gettop(L);
    if (!own_record(&running))
        return 0;
    sgl_call call = begin_own_call(L, &running);
    push_loaded_thread(&call, 1, last);
    const sgl_activity *parent = own_record(&running);
    if (parent)
        sgl_run_task(
            &call,
            sgl_new_activity(&call, SGL_BRANCH, parent->owner, running.index, lua_gettop(L), 0),
            last - 1);
    return sgl_finish_call(&call, 0);
}

static int cancel_branches(lua_State *L) {
    const struct sgl_running_task running = *check_running(L);
    if (!own_record(&running))
        return 0;
    sgl_call call = begin_own_call(L, &running);
    sgl_cancel_branches(&call, running.index);
    return sgl_finish_call(&call, 0);
}

void sgl_open_waits(lua_State *L) {
    static const luaL_Reg natives[] = {{"wait_for_tick", wait_for_tick},
                                       {"wait_for_time", wait_for_time},
                                       {"wait_for_ticket", wait_for_ticket},
                                       {"block", block},
                                       {"has_signal", has_signal},
                                       {"wait_for_signal", wait_for_signal},
                                       {"take_signal", take_signal},
                                       {"wake_parent", wake_parent},
                                       {"start_branch", start_branch},
                                       {"cancel_branches", cancel_branches},
                                       {NULL, NULL}};
    lua_pushvalue(L, SGL_NATIVE);
    lua_pushlightuserdata(L, sgl_shared_state(L));
    luaL_setfuncs(L, natives, 1);
    lua_pushlightuserdata(L, (void *)&sgl_resumed_mark);
    lua_setfield(L, SGL_NATIVE, "RESUMED");
    lua_pushcfunction(L, start);
    lua_setfield(L, SGL_MODULE, "Start");
}
