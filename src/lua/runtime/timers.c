/* Timers: activities that call a function, or a method of their owner, when their time comes. */
#include <math.h>

#include "lua/runtime/activities.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

/* A timer that is set during a tick waits for the next, or timers could hold a tick up for ever. */
static void set_going(sgl_world *world, uint32_t index, double seconds) {
    sgl_activity *timer = &world->runtime.activities[index];
    double now = sg_now(world->core);
    timer->due = now + seconds;
    if (world->runtime.ticking)
        timer->due = fmax(timer->due, nextafter(now + SG_TIME_TOLERANCE, INFINITY));
    timer->start = now + (seconds - timer->period);
    timer->firings = 0;
    sgl_enqueue(&world->runtime, SGL_TIMERS, (sgl_turn){timer->due, 0, timer->serial, index});
}

static int start_timer(lua_State *L, bool repeats) {
    enum { OWNER = 1, SECONDS, WHAT };
    int arguments = lua_gettop(L) - WHAT;
    if (arguments < 0)
        lua_settop(L, WHAT);
    sgl_call call = sgl_begin_owned_call(L, OWNER);
    double seconds = sgl_check_seconds(L, SECONDS, "seconds");
    if (repeats && seconds < SGL_SHORTEST_PERIOD)
        sgl_type_error(L, SECONDS, "seconds", "at least 0.000001");
    sgl_check_action(L, OWNER, WHAT);
    sgl_new_ticket(L, call.view, &sgl_timer_kind);
    int ticket = lua_gettop(L);
    if (arguments > 0)
        sgl_pack(L, WHAT + 1, arguments);
    uint32_t index =
        sgl_new_activity(&call, SGL_TIMER, sgl_check_owner(&call, OWNER), 0, WHAT, ticket);
    sgl_activity *timer = &call.world->runtime.activities[index];
    timer->period = repeats ? seconds : 0;
    timer->has_arguments = arguments > 0;
    if (timer->has_arguments)
        sgl_set_activity_value(&call, index, SGL_ARGUMENTS);
    set_going(call.world, index, seconds);
    return 1;
}

static int after(lua_State *L) {
    return start_timer(L, false);
}

static int every(lua_State *L) {
    return start_timer(L, true);
}

/* Firing */

static const sgl_turn *first_due(const sgl_world *world) {
    const sgl_turn *first = sgl_first_turn(&world->runtime, SGL_TIMERS);
    return first && first->rank <= sg_now(world->core) + SG_TIME_TOLERANCE ? first : NULL;
}

static void fire(const sgl_call *call, sgl_frame *frame, void *any_fired) {
    lua_State *L = call->L;
    sgl_runtime *runtime = &call->world->runtime;
    int action = lua_gettop(L) + 1, owner = action + 1;
    for (const sgl_turn *first; (first = first_due(call->world));) {
        uint32_t index = first->index;
        sgl_activity *timer = &runtime->activities[index];
        bool has_arguments = timer->has_arguments;
        *(bool *)any_fired = true;
        sgl_set_frame_component(frame, timer->owner);
        sgl_push_activity_value(call, index, SGL_ACTION);
        sgl_push_owner(call, timer->owner);
        if (has_arguments)
            sgl_push_activity_value(call, index, SGL_ARGUMENTS);
        if (timer->period > 0) { /* multiplying keeps the phase, where adding would drift */
            timer->due = timer->start + (++timer->firings + 1) * timer->period;
            sgl_postpone(runtime, index, timer->due);
        } else
            sgl_end_activity(call, index, true);
        if (lua_type(L, action) == LUA_TSTRING) {
            sgl_push_method(L, owner, action);
            lua_replace(L, action);
        }
        lua_call(L, 1 + (has_arguments ? sgl_unpack(L) : 0), 0);
    }
}

/* An error in one of the world's own timers ends the loop, since it is no component's. */
void sgl_fire_timers(const sgl_call *call) {
    for (bool any_fired = true; any_fired && first_due(call->world);) {
        any_fired = false;
        sgl_run_loop(call, "a timer", fire, &any_fired, 0);
    }
}

/* Remaining and Paused. A paused timer is in no queue. */

static const sgl_ticket *check_self(lua_State *L) {
    return sgl_check(L, 1, "self", &sgl_timer_kind.type);
}

static double seconds_left(const sgl_world *world, const sgl_activity *timer) {
    double seconds = timer->paused ? timer->due : timer->due - sg_now(world->core);
    return seconds > 2 * SG_TIME_TOLERANCE ? seconds : 0;
}

static int get_remaining(lua_State *L) {
    const sgl_ticket *self = check_self(L);
    const sgl_activity *timer = sgl_activity_of(self);
    lua_pushnumber(L, timer ? seconds_left(self->world, timer) : 0);
    return 1;
}

static int get_paused(lua_State *L) {
    const sgl_activity *timer = sgl_activity_of(check_self(L));
    lua_pushboolean(L, timer && timer->paused);
    return 1;
}

static int set_paused(lua_State *L) {
    const sgl_ticket *self = check_self(L);
    bool paused = sgl_check_boolean(L, 3, "Paused");
    sgl_world *world = self->world;
    sgl_activity *timer = sgl_activity_of(self);
    if (!timer || timer->paused == paused)
        return 0;
    SGL_TRY(L, world, sg_check_writable(world->core));
    sgl_turns *queue = &world->runtime.queues[SGL_TIMERS];
    if (paused) {
        timer->due = seconds_left(world, timer);
        sgl_dequeue(&world->runtime, (uint32_t)self->subject);
    } else if (sgl_reserve_turns(sg_allocator_of(world->core), queue, queue->count + 1))
        set_going(world, (uint32_t)self->subject, timer->due);
    else
        sgl_status_error(L, SG_ERROR_MEMORY);
    timer->paused = paused;
    return 0;
}

void sgl_open_timers(lua_State *L) {
    static const luaL_Reg functions[] = {{"After", after}, {"Every", every}, {NULL, NULL}};
    static const sgl_property properties[] = {
        {"Remaining", get_remaining, NULL}, {"Paused", get_paused, set_paused}, {NULL, NULL, NULL}};
    sgl_add_functions(L, SGL_MODULE, functions);
    sgl_add_properties(L, &sgl_timer_kind.type, properties);
}
