#include "lua/runtime/routines.h"

#include "lua/runtime/events.h"
#include "lua/runtime/signals.h"
#include "lua/support/arguments.h"

static inline sgl_activity *follow(const sgl_world *world, const sgl_run *current) {
    sgl_activity *routine = sgl_activity_at(world, current->index, current->serial);
    return routine && routine->jumps == current->jumps ? routine : NULL;
}

void sgl_end_failed_run(const sgl_call *call, const sgl_run *current) {
    const sgl_activity *routine = follow(call->world, current);
    if (routine && routine->state == SGL_TASK_RUNNING)
        sgl_end_activity(call, current->index, false);
}

void sgl_set_routine_value(lua_State *L, int ticket, int owner, int step) {
    ((sgl_ticket *)lua_touserdata(L, ticket))->world->has_had_ticket_table = true;
    lua_createtable(L, SGL_ROUTINE_STEP, 0);
    lua_pushvalue(L, owner);
    lua_rawseti(L, -2, SGL_ROUTINE_OWNER);
    lua_pushvalue(L, step);
    lua_rawseti(L, -2, SGL_ROUTINE_STEP);
    lua_setiuservalue(L, ticket, SGL_TICKET_VALUE);
}

void sgl_leave_step_in_ticket(const sgl_call *call, uint32_t index) {
    sgl_push_activity_value(call, index, SGL_TICKET);
    lua_getiuservalue(call->L, -1, SGL_TICKET_VALUE);
    sgl_push_step(call, index);
    lua_rawseti(call->L, -2, SGL_ROUTINE_STEP);
    lua_pop(call->L, 2);
}

/* One step. These are places on the stack, counted from `base`: the step's name, its component,
 * and its two results. */
enum { STEP = 1, OWNER, WAIT, NEXT };

SGL_RAISES static void refuse_result(lua_State *L, int base, int result, const char *expected) {
    const char *name =
        lua_pushfstring(L, "the %s result of the step '%s'", result == WAIT ? "first" : "second",
                        lua_tostring(L, base + STEP));
    sgl_type_error(L, base + result, name, expected);
}

/* For a step that does not name itself. Returns the routine, or NULL if a finalizer has ended the
 * run. `values` is the stack index of the world's table of activities. */
static inline sgl_activity *set_next_step(const sgl_call *call, const sgl_run *current, int values,
                                          int base) {
    lua_State *L = call->L;
    int type = lua_type(L, base + NEXT);
    if (type == LUA_TSTRING) {
        lua_pushvalue(L, base + NEXT);
        if (lua_gettable(L, base + OWNER) != LUA_TFUNCTION)
            sgl_check_method(L, base + OWNER, base + NEXT);
        lua_pushvalue(L, base + NEXT);
    } else if (type == LUA_TNIL)
        lua_pushboolean(L, false);
    else
        refuse_result(L, base, NEXT, "the name of the next step, or nil");
    sgl_activity *routine = follow(call->world, current);
    if (routine) {
        lua_rawseti(L, values, sgl_activity_key(current->index, SGL_ACTION));
        lua_pushvalue(L, base + STEP);
        lua_rawseti(L, values, sgl_activity_key(current->index, SGL_LAST_STEP));
        routine->repeats_step = false;
    }
    return routine;
}

static inline void wait_for_time(const sgl_call *call, uint32_t index, double seconds,
                                 const sgl_turn *turn) {
    sgl_world *world = call->world;
    sgl_activity *routine = &world->runtime.activities[index];
    double now = sg_now(world->core), dt = world->runtime.dt;
    /* Counting from when the last wait was due takes its overshoot off this one. Waits that are
     * shorter than a tick can never catch up, so what they owe is kept from growing. */
    double due = (routine->due > 0 ? routine->due : now) + seconds;
    routine->due = seconds == 0 ? 0 : seconds < dt && due < now - dt ? now - dt : due;
    if (routine->event)
        sgl_stop_listening(call, index);
    sgl_line_up(world, index, turn);
}

/* Any wait but for seconds. Returns whether a queued signal has already ended it. */
static bool wait_for_object(const sgl_call *call, const sgl_run *current, int base,
                            const sgl_turn *turn) {
    lua_State *L = call->L;
    sgl_activity *routine = &call->world->runtime.activities[current->index];
    const sgl_ticket *ticket = sgl_to_ticket(L, base + WAIT);
    routine->due = 0;
    if (ticket) {
        if (ticket->world == call->world && ticket->serial == current->serial)
            sgl_error(L, "a routine cannot wait for itself");
        sgl_stop_listening(call, current->index);
        lua_pushvalue(L, base + WAIT);
        sgl_set_activity_value(call, current->index, SGL_SOURCE);
        routine->awaited = ticket;
        sgl_await(call->world, current->index, turn);
    } else if (sgl_is_event(L, base + WAIT)) {
        if (routine->event != lua_touserdata(L, base + WAIT)) {
            sgl_prepare_listening(call, current->index, base + WAIT);
            if (!(routine = follow(call->world, current)))
                return false;
            sgl_listen(call, current->index, base + WAIT);
        }
        if (sgl_has_signal(routine))
            return true;
        routine->state = SGL_TASK_BLOCKED;
    } else if (lua_isnil(L, base + WAIT) && lua_isnil(L, base + NEXT))
        sgl_end_activity(call, current->index, true);
    else
        refuse_result(
            L, base, WAIT,
            "what to wait for: seconds (0 is the next tick), or an object that has Await");
    return false;
}

/* Acts on the results of a step. Returns whether the next step is due at once. */
static inline bool begin_wait(const sgl_call *call, const sgl_run *current, int values, int base,
                              const sgl_turn *turn) {
    lua_State *L = call->L;
    bool repeats = lua_rawequal(L, base + STEP, base + NEXT);
    if (!follow(call->world, current) || (!repeats && !set_next_step(call, current, values, base)))
        return false;
    if (lua_type(L, base + WAIT) != LUA_TNUMBER)
        return wait_for_object(call, current, base, turn);
    double seconds = lua_tonumber(L, base + WAIT);
    if (!(seconds >= 0 && seconds < INFINITY))
        refuse_result(L, base, WAIT, "a finite number of seconds, 0 or more");
    wait_for_time(call, current->index, seconds, turn);
    return false;
}

/* Pushes what Await would give for the wait that is over, and returns how many values that is. */
static int push_wait_results(const sgl_call *call, sgl_activity *routine, uint32_t index) {
    lua_State *L = call->L;
    if (routine->event)
        return sgl_take_signal(call, index);
    routine->awaited = NULL;
    sgl_push_activity_value(call, index, SGL_SOURCE);
    lua_pushboolean(L, false);
    sgl_set_activity_value(call, index, SGL_SOURCE);
    int ticket = lua_gettop(L), count = sgl_push_outcome(L, ticket);
    lua_remove(L, ticket);
    return count;
}

/* Runs the next step of a routine whose wait is over, and any that are due at once after it. The
 * stack's top is `base`. */
static inline void continue_run(const sgl_call *call, const sgl_run *current, int values, int base,
                                const sgl_turn *turn) {
    lua_State *L = call->L;
    sgl_runtime *runtime = &call->world->runtime;
    for (bool is_due = true; is_due; lua_settop(L, base)) {
        sgl_activity *routine = &runtime->activities[current->index];
        routine->state = SGL_TASK_RUNNING;
        routine->last_tick = runtime->tick_number;
        if (lua_rawgeti(L, values, sgl_activity_key(current->index, SGL_ACTION)) != LUA_TSTRING) {
            sgl_end_activity(call, current->index, true);
            is_due = false;
            continue;
        }
        routine->repeats_step = true;
        bool has_results = routine->awaited || routine->event;
        lua_rawgeti(L, call->objects, routine->owner);
        sgl_push_method(L, base + OWNER, base + STEP); /* which may run a finalizer */
        lua_pushvalue(L, base + OWNER);
        int count = has_results && (routine = follow(call->world, current))
                        ? push_wait_results(call, routine, current->index)
                        : 0;
        lua_call(L, 1 + count, 2);
        is_due = begin_wait(call, current, values, base, turn);
    }
}

int sgl_run_first_step(lua_State *L) {
    enum { TICKET = 1, NAME, COMPONENT };
    int last = lua_gettop(L);
    const sgl_ticket *ticket = lua_touserdata(L, TICKET);
    if (!sgl_is_running(ticket))
        return 0;
    const sgl_run current = sgl_run_of(&ticket->world->runtime, (uint32_t)ticket->subject);
    sgl_call call = sgl_begin_call(L, TICKET);
    lua_getiuservalue(L, call.view, SGL_WORLD_ACTIVITIES);
    int values = lua_gettop(L);
    luaL_checkstack(L, last + LUA_MINSTACK, "too many arguments");
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, COMPONENT);
    sgl_push_method(L, COMPONENT, NAME);
    for (int index = COMPONENT; index <= last; index++)
        lua_pushvalue(L, index);
    lua_call(L, last - NAME, 2);
    if (begin_wait(&call, &current, values, values, NULL)) {
        lua_settop(L, values);
        continue_run(&call, &current, values, values, NULL);
    }
    return 0;
}

/* In a tick. One protected call serves many routines, and begins again after an error. */

typedef struct resuming {
    sgl_pass *pass;
    sgl_run current; /* of the routine that the pass has come to */
    bool started;    /* its turn has begun */
    bool stopped;    /* the pass has come to a task, or to its end */
    const sgl_activity *next;
} resuming;

/* Returns whether the pass has come to another routine. */
static inline bool move_on(sgl_world *world, resuming *given) {
    given->next = sgl_next_to_resume(world, given->pass);
    given->stopped = !given->next || given->next->kind != SGL_ROUTINE;
    given->started = false;
    if (!given->stopped)
        given->current = sgl_run_of(&world->runtime, given->pass->turn.index);
    return !given->stopped;
}

static void resume_all(const sgl_call *call, sgl_frame *frame, void *context) {
    resuming *given = context;
    int base = lua_gettop(call->L);
    if (given->started)
        sgl_end_failed_run(call, &given->current);
    while (!given->started || move_on(call->world, given)) {
        const sgl_activity *routine = follow(call->world, &given->current);
        given->started = true;
        if (routine) {
            sgl_set_frame_component(frame, routine->owner);
            continue_run(call, &given->current, SGL_ARGUMENT, base, &given->pass->turn);
        }
    }
}

const sgl_activity *sgl_resume_routines(const sgl_call *call, int values, sgl_pass *pass) {
    resuming given = {.pass = pass, .current = sgl_run_of(&call->world->runtime, pass->turn.index)};
    sgl_run_loop(call, SGL_ROUTINE_FRAME, resume_all, &given, values);
    if (given.stopped)
        return given.next;
    /* The loop could not start, or start again, for lack of stack. That has been reported. */
    if (given.started)
        sgl_end_failed_run(call, &given.current);
    else if (follow(call->world, &given.current))
        sgl_line_up(call->world, pass->turn.index, &pass->turn);
    return sgl_next_to_resume(call->world, pass);
}

void sgl_restore_routines(const sgl_call *call) {
    sgl_runtime *runtime = &call->world->runtime;
    for (uint32_t index = 1, left = runtime->counts.routine_count; left > 0; index++) {
        sgl_activity *routine = &runtime->activities[index];
        if (routine->kind != SGL_ROUTINE)
            continue;
        left--;
        routine->place = 0;
        if (routine->state == SGL_TASK_WAITING)
            sg_bitset_add(&runtime->joiners, index);
        sgl_push_activity_value(call, index, SGL_TICKET);
        /* If Go has started it again since, it may have had another record. */
        ((sgl_ticket *)lua_touserdata(call->L, -1))->subject = index;
        lua_pop(call->L, 1);
    }
}
