#include "lua/runtime/activities.h"

#include "lua/runtime/lifecycle.h"
#include "lua/runtime/routines.h"
#include "lua/runtime/tasks.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

void sgl_push_activity_value(const sgl_call *call, uint32_t index, sgl_activity_value which) {
    lua_getiuservalue(call->L, call->view, SGL_WORLD_ACTIVITIES);
    lua_rawgeti(call->L, -1, sgl_activity_key(index, which));
    lua_replace(call->L, -2);
}

void sgl_set_activity_value(const sgl_call *call, uint32_t index, sgl_activity_value which) {
    lua_getiuservalue(call->L, call->view, SGL_WORLD_ACTIVITIES);
    lua_insert(call->L, -2);
    lua_rawseti(call->L, -2, sgl_activity_key(index, which));
    lua_pop(call->L, 1);
}

/* Owners */

sgl_call sgl_begin_owned_call(lua_State *L, int index) {
    const sgl_class *class = sgl_class_of(L, index);
    if (!class && !sgl_test(L, index, &sgl_world_type))
        sgl_type_error(L, index, "owner", "a component or a world");
    if (!class)
        sgl_check_world(L, index, "owner");
    else {
        const sgl_entity *entity = sgl_push_entity_field(L, index);
        if (!entity || !entity->world->core)
            sgl_error(L, "owner, a %s, is on no entity", class->name);
    }
    sgl_call call = sgl_begin_call(L, class ? lua_gettop(L) : index);
    sgl_check_owner(&call, index);
    return call;
}

uint32_t sgl_check_owner(const sgl_call *call, int index) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    SGL_TRY(L, world, sg_check_writable(world->core));
    if (lua_rawequal(L, index, call->view)) {
        if (sg_node_has(world->core, SG_ROOT_SLOT, SGL_LEAVING))
            sgl_error(L, "the world is closing");
        return 0;
    }
    uint32_t owner = sgl_record_at(call, index);
    if (!owner)
        sgl_error(L, "owner, a %s, is on no entity", sgl_class_of(L, index)->name);
    const sgl_component *component = &world->runtime.components[owner];
    if (component->target != SGL_RUNNING && component->phase != SGL_RUNNING)
        sgl_error(L, "owner, a %s on %s, is not simulating", component->class->name,
                  sgl_push_brief_label(L, world, component->entity));
    return owner;
}

void sgl_push_owner(const sgl_call *call, uint32_t owner) {
    if (owner)
        lua_rawgeti(call->L, call->objects, owner);
    else
        lua_pushvalue(call->L, call->view);
}

static int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

void sgl_replace_missing_method(lua_State *L, int owner, int name) {
    const sgl_class *class = sgl_class_of(L, owner);
    if (!class || !class->is_stand_in)
        sgl_error(L, "the method '%s' is gone", lua_tostring(L, name));
    lua_pop(L, 1);
    lua_pushcfunction(L, do_nothing);
}

void sgl_check_method(lua_State *L, int owner, int name) {
    lua_pushvalue(L, name);
    lua_gettable(L, owner);
    if (!sgl_is_callable(L, lua_gettop(L))) {
        const sgl_class *class = sgl_class_of(L, owner);
        sgl_error(L, "%s has no method '%s'", class ? class->name : "the world",
                  lua_tostring(L, name));
    }
    lua_pop(L, 1);
}

void sgl_check_action(lua_State *L, int owner, int what) {
    if (lua_type(L, what) == LUA_TSTRING)
        sgl_check_method(L, owner, what);
    else if (!sgl_is_callable(L, what))
        sgl_type_error(L, what, "what", "a function or the name of a method");
}

/* Lists. `links` is the offset of the sgl_links that a list uses. */

static sgl_links *links_of(sgl_runtime *runtime, uint32_t index, size_t links) {
    return (sgl_links *)(void *)((char *)&runtime->activities[index] + links);
}

static void link_first(sgl_runtime *runtime, uint32_t *first, uint32_t index, size_t links) {
    *links_of(runtime, index, links) = (sgl_links){*first, 0};
    if (*first)
        links_of(runtime, *first, links)->previous = index;
    *first = index;
}

static void unlink_from(sgl_runtime *runtime, uint32_t *first, uint32_t index, size_t links) {
    sgl_links own = *links_of(runtime, index, links);
    *(own.previous ? &links_of(runtime, own.previous, links)->next : first) = own.next;
    if (own.next)
        links_of(runtime, own.next, links)->previous = own.previous;
}

enum {
    SIBLINGS = offsetof(sgl_activity, siblings),
    WAITERS = offsetof(sgl_activity, among_waiters)
};

static uint32_t *first_sibling(sgl_runtime *runtime, const sgl_activity *activity) {
    return activity->parent  ? &runtime->activities[activity->parent].first_branch
           : activity->owner ? &runtime->components[activity->owner].first_activity
                             : &runtime->counts.first_activity;
}

void sgl_unblock(sgl_runtime *runtime, uint32_t waiter) {
    uint32_t *blocker = &runtime->activities[waiter].blocker;
    if (*blocker)
        unlink_from(runtime, &runtime->activities[*blocker].first_waiter, waiter, WAITERS);
    *blocker = 0;
}

void sgl_block_on(sgl_runtime *runtime, uint32_t waiter, uint32_t blocker) {
    sgl_unblock(runtime, waiter); /* something else may have woken it since it last blocked */
    runtime->activities[waiter].blocker = blocker;
    link_first(runtime, &runtime->activities[blocker].first_waiter, waiter, WAITERS);
}

/* Making and ending */

/* Room for activities below `count`, of which `scheduled` are tasks or routines. */
static bool reserve_activities(sgl_world *world, uint32_t count, uint32_t scheduled) {
    sgl_runtime *runtime = &world->runtime;
    sg_allocator *allocator = sg_allocator_of(world->core);
    if (count > runtime->activity_capacity) {
        uint32_t capacity = sgl_grown(count);
        if (capacity > INT32_MAX / SGL_ACTIVITY_VALUES ||
            !SG_RESIZE(allocator, runtime->activities, capacity) ||
            !sg_bitset_reserve(allocator, &runtime->joiners, capacity))
            return false;
        runtime->activity_capacity = capacity;
    }
    return sgl_reserve_turns(allocator, &runtime->queues[SGL_SLEEPERS], scheduled) &&
           sgl_reserve_turns(allocator, &runtime->queues[SGL_READY], scheduled) &&
           sgl_reserve_turns(allocator, &runtime->line, scheduled) &&
           sgl_reserve_turns(allocator, &runtime->next_line, scheduled);
}

static void reserve_record(const sgl_call *call, sgl_activity_kind kind) {
    sgl_world *world = call->world;
    sgl_counts *counts = &world->runtime.counts;
    sgl_turns *timers = &world->runtime.queues[SGL_TIMERS];
    uint32_t index = counts->activity_count ? counts->activity_count : 1;
    if (!reserve_activities(world, index + !counts->vacant_activity,
                            counts->task_count + counts->routine_count + (kind <= SGL_ROUTINE)) ||
        !sgl_reserve_turns(sg_allocator_of(world->core), timers,
                           timers->count + (kind == SGL_TIMER)))
        sgl_status_error(call->L, SG_ERROR_MEMORY);
    if (counts->vacant_activity)
        return;
    for (sgl_activity_value value = 0; value < SGL_ACTIVITY_VALUES; value++) {
        lua_pushboolean(call->L, false);
        sgl_set_activity_value(call, index, value);
    }
    world->runtime.activities[0] = world->runtime.activities[index] = (sgl_activity){0};
    counts->vacant_activity = index;
    counts->activity_count = index + 1;
}

uint32_t sgl_new_activity(const sgl_call *call, sgl_activity_kind kind, uint32_t owner,
                          uint32_t parent, int action, int ticket) {
    lua_State *L = call->L;
    sgl_runtime *runtime = &call->world->runtime;
    reserve_record(call, kind);
    uint32_t index = runtime->counts.vacant_activity;
    sgl_activity *activity = &runtime->activities[index];
    runtime->counts.vacant_activity = activity->siblings.next;
    *activity = (sgl_activity){.serial = sg_next_serial(call->world->core),
                               .address = lua_topointer(L, action),
                               .owner = owner,
                               .parent = parent,
                               .kind = (uint8_t)kind};
    runtime->counts.routine_count += kind == SGL_ROUTINE;
    runtime->counts.task_count += sgl_is_task(activity);
    link_first(runtime, first_sibling(runtime, activity), index, SIBLINGS);
    lua_pushvalue(L, action);
    sgl_set_activity_value(call, index, SGL_ACTION);
    if (ticket) {
        sgl_ticket *held = lua_touserdata(L, ticket);
        held->serial = activity->serial;
        held->subject = index;
        lua_pushvalue(L, ticket);
        sgl_set_activity_value(call, index, SGL_TICKET);
    }
    return index;
}

void sgl_end_activity(const sgl_call *call, uint32_t index, bool finished) {
    lua_State *L = call->L;
    sgl_runtime *runtime = &call->world->runtime;
    sgl_activity *activity = &runtime->activities[index];
    if (activity->kind == SGL_ROUTINE)
        sgl_leave_step_in_ticket(call, index);
    lua_getiuservalue(L, call->view, SGL_WORLD_ACTIVITIES);
    if (lua_rawgeti(L, -1, sgl_activity_key(index, SGL_TICKET)) == LUA_TUSERDATA)
        ((sgl_ticket *)lua_touserdata(L, -1))->finished = finished;
    for (sgl_activity_value value = 0; value < SGL_ACTIVITY_VALUES; value++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, -3, sgl_activity_key(index, value));
    }
    lua_pop(L, 2);

    for (uint32_t waiter; (waiter = activity->first_waiter);) {
        sgl_unblock(runtime, waiter);
        sgl_wake(runtime, waiter);
    }
    if (sgl_is_scheduled(activity))
        sgl_unschedule(runtime, index);
    else
        sgl_dequeue(runtime, index);
    runtime->counts.task_count -= sgl_is_task(activity);
    runtime->counts.routine_count -= activity->kind == SGL_ROUTINE;
    unlink_from(runtime, first_sibling(runtime, activity), index, SIBLINGS);
    *activity = (sgl_activity){.siblings.next = runtime->counts.vacant_activity};
    runtime->counts.vacant_activity = index;
}

static void cancel_leaf(const sgl_call *call, uint32_t index) {
    const sgl_activity activity = call->world->runtime.activities[index];
    sgl_push_activity_value(call, index, SGL_ACTION);
    sgl_end_activity(call, index, false);
    if (sgl_is_task(&activity) && activity.state != SGL_TASK_RUNNING)
        sgl_close_task(call, activity.owner, activity.kind);
    lua_pop(call->L, 1);
}

/* From the leaves up, without recursion. Closing a thread runs a script, which may cancel more. */
void sgl_cancel_branches(const sgl_call *call, uint32_t top) {
    const sgl_world *world = call->world;
    uint64_t top_serial = world->runtime.activities[top].serial, serial = top_serial;
    for (uint32_t index = top; sgl_activity_at(world, top, top_serial);) {
        const sgl_activity *activities = world->runtime.activities;
        index = sgl_activity_at(world, index, serial) ? index : top;
        while (activities[index].first_branch)
            index = activities[index].first_branch;
        if (index == top)
            return;
        uint32_t leaf = index;
        index = activities[leaf].parent;
        serial = activities[index].serial;
        cancel_leaf(call, leaf);
    }
}

void sgl_cancel(const sgl_call *call, uint32_t index) {
    uint64_t serial = call->world->runtime.activities[index].serial;
    sgl_cancel_branches(call, index);
    if (sgl_activity_at(call->world, index, serial))
        cancel_leaf(call, index);
}

void sgl_cancel_owned(const sgl_call *call, sgl_reference owner) {
    const sgl_world *world = call->world;
    /* Closing a thread may begin the owner's simulation again, and what that starts stays. */
    uint64_t newest = sg_last_serial(world->core);
    for (const sgl_component *component; (component = sgl_follow(world, owner));) {
        uint32_t index = component->first_activity;
        while (index && world->runtime.activities[index].serial > newest)
            index = world->runtime.activities[index].siblings.next;
        if (!index)
            return;
        sgl_cancel(call, index);
    }
}

void sgl_cancel_all(const sgl_call *call) {
    while (call->world->runtime.counts.first_activity)
        sgl_cancel(call, call->world->runtime.counts.first_activity);
}

/* Tickets */

static bool is_running(const sgl_ticket *ticket) {
    return sgl_activity_of(ticket) != NULL;
}

static void cancel_ticket(lua_State *L, sgl_ticket *ticket) {
    if (sgl_is_too_deep(ticket->world->runtime.shared))
        sgl_refuse_nesting(L);
    sgl_call call = sgl_begin_call(L, 1);
    sgl_cancel(&call, (uint32_t)ticket->subject);
    sgl_finish_call(&call, 0);
}

const sgl_ticket_kind sgl_task_kind = {{"task", sizeof(sgl_ticket)}, is_running, cancel_ticket};
const sgl_ticket_kind sgl_routine_kind = {
    {"routine", sizeof(sgl_ticket)}, is_running, cancel_ticket};
const sgl_ticket_kind sgl_timer_kind = {{"timer", sizeof(sgl_ticket)}, is_running, cancel_ticket};
const sgl_ticket_kind sgl_subscription_kind = {
    {"subscription", sizeof(sgl_ticket)}, is_running, cancel_ticket};

void sgl_open_activities(lua_State *L) {
    sgl_define_ticket(L, &sgl_task_kind);
    sgl_define_ticket(L, &sgl_routine_kind);
    sgl_define_ticket(L, &sgl_timer_kind);
    sgl_define_ticket(L, &sgl_subscription_kind);
}
