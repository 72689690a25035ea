#include "lua/runtime/resume.h"

#include "embed/world.h"
#include "lua/runtime/activities.h"
#include "lua/runtime/routines.h"

bool sgl_is_new_runtime(const sgl_world *world) {
    const sgl_runtime *runtime = &world->runtime;
    bool is_new = runtime->tick_number == 0 && !runtime->counts.first_activity;
    for (uint32_t index = 1; index < runtime->counts.component_count; index++)
        is_new &=
            !runtime->components[index].entity || runtime->components[index].class->is_transform;
    return is_new;
}

bool sgl_is_in_hook(const sgl_world *world) {
    for (const sgl_frame *frame = world->runtime.shared->frame; frame; frame = frame->outer) {
        if (frame->world == world && frame->what && strcmp(frame->what, SGL_ROUTINE_FRAME) == 0)
            return true;
        for (int hook = 0; frame->world == world && hook < SGL_HOOKS; hook++)
            if (frame->what == sgl_hook_names[hook])
                return true;
    }
    return world->runtime.ticking || world->runtime.batched_count > 0;
}

void sgl_resume_component(sgl_world *world, uint64_t added, uint64_t began, bool simulated) {
    sgl_reference *last = &world->runtime.batched[world->runtime.batched_count - 1];
    sgl_component *component = &world->runtime.components[last->index];
    bool is_in_order = added > 0;
    SGL_EACH_COMPONENT (other, world, (sg_slot)component->entity)
        is_in_order &= other == last->index || world->runtime.components[other].added < added;
    if (is_in_order)
        component->added = sg_reserve_serial(world->core, added);
    component->began = sg_reserve_serial(world->core, began);
    component->resumed = true;
    component->simulated = simulated;
    *last = sgl_refer(world, last->index);
}

static void resume_phase(sgl_world *world, uint32_t index) {
    sgl_component *component = &world->runtime.components[index];
    sgl_phase natural = sgl_natural_phase(world, component);
    component->target = (uint8_t)natural;
    if (natural != SGL_RUNNING)
        component->began = 0;
    component->phase = natural != SGL_RUNNING ? natural
                       : !component->began    ? SGL_ADDED
                       : component->simulated ? SGL_RUNNING
                                              : SGL_BEGUN;
    sg_bitset_add(&world->runtime.arrivals, index);
}

static bool is_resumed(const sgl_world *world, uint32_t place) {
    return sgl_batched(world, place) && sgl_batched(world, place)->resumed;
}

void sgl_resume_batch(const sgl_call *call, sgl_batch batch) {
    sgl_world *world = call->world;
    uint32_t end = world->runtime.batched_count;
    for (uint32_t place = batch; place < end; place++)
        if (is_resumed(world, place) && sgl_batched(world, place)->phase == SGL_OUTSIDE)
            resume_phase(world, world->runtime.batched[place].index);
    for (uint32_t place = batch; place < end; place++)
        if (is_resumed(world, place) && sgl_batched(world, place)->phase != SGL_OUTSIDE)
            sgl_call_hook(call, world->runtime.batched[place].index, SGL_ON_RESUME, 0);
}

void sgl_take_back_entity(const sgl_call *call, int tables, sg_entity entity) {
    for (uint32_t index; (index = sgl_first_component(call->world, (sg_slot)entity));) {
        /* One that was made for a record has begun, but has no hook to wait for. */
        call->world->runtime.components[index].phase = SGL_OUTSIDE;
        sgl_take_back(call, index);
    }
    sgl_forget_slot(call->L, call->world, tables, (sg_slot)entity);
}

/* The next resume gives out the same serials. A ticket that an event still lists must not come back
 * to life then, and none may be taken for the new game's. */
static void retire_tickets(const sgl_call *call) {
    lua_State *L = call->L;
    int tickets = lua_gettop(L) + 1, key = tickets + 1;
    lua_getiuservalue(L, call->view, SGL_WORLD_TICKETS);
    for (lua_pushnil(L); lua_istable(L, tickets) && lua_next(L, tickets); lua_settop(L, key)) {
        sgl_ticket *ticket = sgl_to_ticket(L, key + 1);
        if (!ticket)
            continue;
        ticket->subject = 0;
        lua_pushvalue(L, key);
        lua_pushnil(L);
        lua_rawset(L, tickets);
    }
    lua_settop(L, tickets - 1);
}

void sgl_cancel_activities(const sgl_call *call) {
    for (uint32_t i = 1; i < call->world->runtime.counts.activity_count; i++)
        if (call->world->runtime.activities[i].serial)
            sgl_cancel(call, i);
    retire_tickets(call);
}
