/* `sg.StartRoutine` and the members of a routine. Both it and `Go` have the step's name at index 2,
 * and its arguments after that. */
#include "lua/runtime/routines.h"
#include "lua/runtime/signals.h"
#include "lua/support/module.h"

/* Pushes the function that will run the step, since that may allocate. */
static void check_step(lua_State *L, int owner, int last) {
    if (lua_type(L, 2) != LUA_TSTRING)
        sgl_type_error(L, 2, "method", "the name of a method");
    sgl_check_method(L, owner, 2);
    luaL_checkstack(L, last + 2 * LUA_MINSTACK, "too many arguments");
    lua_pushcfunction(L, sgl_run_first_step);
}

/* Pops what check_step pushed, and runs the step. The routine is on no list. */
static void run_step_now(const sgl_call *call, int ticket, int last) {
    lua_State *L = call->L;
    sgl_runtime *runtime = &call->world->runtime;
    sgl_ticket *held = lua_touserdata(L, ticket);
    sgl_activity *routine = sgl_activity_of(held);
    const sgl_run current = sgl_run_of(runtime, (uint32_t)held->subject);
    held->finished = false;
    routine->state = SGL_TASK_RUNNING;
    routine->repeats_step = true;
    routine->last_tick = runtime->tick_number;
    lua_pushvalue(L, 2);
    sgl_set_activity_value(call, current.index, SGL_ACTION);
    lua_pushvalue(L, ticket);
    lua_pushvalue(L, 2);
    sgl_push_owner(call, routine->owner);
    for (int index = 3; index <= last; index++)
        lua_pushvalue(L, index);
    sgl_call_script(call, routine->owner, SGL_ROUTINE_FRAME, last + 1);
    sgl_end_failed_run(call, &current);
}

/* Returns the stack index of the last argument, or 2. */
static int count_arguments(lua_State *L) {
    sgl_check_depth(L, sgl_shared_state(L));
    if (lua_gettop(L) < 2)
        lua_settop(L, 2);
    return lua_gettop(L);
}

static int start_routine(lua_State *L) {
    int last = count_arguments(L);
    if (!sgl_class_of(L, 1))
        sgl_type_error(L, 1, "owner", "a component");
    sgl_call call = sgl_begin_owned_call(L, 1);
    sgl_new_ticket(L, call.view, &sgl_routine_kind);
    int ticket = lua_gettop(L);
    sgl_set_routine_value(L, ticket, 1, 2);
    check_step(L, 1, last);
    uint32_t owner = sgl_check_owner(&call, 1);
    lua_pushvalue(L, ticket);
    sgl_list_ticket(L, sg_last_serial(call.world->core) + 1); /* so that snapshots note its end */
    lua_pop(L, 1);
    sgl_new_activity(&call, SGL_ROUTINE, owner, 0, 2, ticket);
    run_step_now(&call, ticket, last);
    return sgl_finish_call(&call, 1);
}

/* Pushes one place of the value of the ticket at index 1. */
static sgl_ticket *push_from_self(lua_State *L, int place) {
    sgl_ticket *self = sgl_check(L, 1, "self", &sgl_routine_kind.type);
    lua_getiuservalue(L, 1, SGL_TICKET_VALUE);
    lua_rawgeti(L, -1, place);
    return self;
}

/* A step that calls Go keeps its queue of signals, since it has not waited for anything else. */
static void drop_wait(const sgl_call *call, uint32_t index) {
    sgl_activity *routine = &call->world->runtime.activities[index];
    sgl_unschedule(&call->world->runtime, index);
    routine->due = 0;
    routine->awaited = NULL;
    if (routine->state != SGL_TASK_RUNNING)
        sgl_stop_listening(call, index);
    if (!routine->event) {
        lua_pushboolean(call->L, false);
        sgl_set_activity_value(call, index, SGL_SOURCE);
    }
}

static int go(lua_State *L) {
    int last = count_arguments(L);
    sgl_ticket *self = push_from_self(L, SGL_ROUTINE_OWNER);
    int owner = lua_gettop(L);
    SGL_TRY(L, self->world, sg_check_writable(self->world->core));
    if (!sgl_class_of(L, owner))
        sgl_error(L, "the routine's owner was not saved with it");
    sgl_call call = sgl_begin_call(L, 1);
    check_step(L, owner, last);
    if (sgl_is_running(self))
        drop_wait(&call, (uint32_t)self->subject);
    else { /* it keeps its serial, and with that its place among its owner's */
        uint64_t serial = self->serial;
        uint32_t index =
            sgl_new_activity(&call, SGL_ROUTINE, sgl_check_owner(&call, owner), 0, 2, 1);
        self->serial = call.world->runtime.activities[index].serial = serial;
    }
    sgl_activity_of(self)->jumps = ++call.world->runtime.shared->jumps;
    run_step_now(&call, 1, last);
    return sgl_finish_call(&call, 0);
}

static int get_step(lua_State *L) {
    const sgl_ticket *self = push_from_self(L, SGL_ROUTINE_STEP);
    if (sgl_is_running(self)) {
        sgl_call call = sgl_begin_call(L, 1);
        sgl_push_step(&call, (uint32_t)self->subject);
    }
    return 1;
}

void sgl_open_routines(lua_State *L) {
    static const luaL_Reg functions[] = {{"StartRoutine", start_routine}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"Go", go}, {NULL, NULL}};
    static const sgl_property properties[] = {{"Step", get_step, NULL}, {NULL, NULL, NULL}};
    sgl_add_functions(L, SGL_MODULE, functions);
    sgl_add_methods(L, &sgl_routine_kind.type, methods);
    sgl_add_properties(L, &sgl_routine_kind.type, properties);
}
