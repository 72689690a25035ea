/* Scene events. A component gets one if it was a receiver when the event was sent, and still is
 * when its turn comes. */
#include "embed/entities.h"
#include "lua/runtime/lifecycle.h"
#include "lua/support/module.h"

static inline bool add_receivers_on(sgl_world *world, sg_slot slot) {
    SGL_EACH_COMPONENT (index, world, slot)
        if (sg_bitset_has(&world->runtime.receivers, index) && !sgl_add_to_batch(world, index))
            return false;
    return true;
}

/* For when the receivers are few beside the subtree: it visits only them and their ancestors. */
static bool add_scarce_receivers(sgl_world *world, sg_slot top) {
    sg_world *core = world->core;
    sg_entity *entities = NULL;
    size_t count = 0;
    if (!SG_RESIZE(sg_allocator_of(core), entities, world->runtime.receivers.count))
        return false;
    SG_BITSET_EACH (index, &world->runtime.receivers)
        entities[count++] = world->runtime.components[index].entity;
    bool added = sg_select(core, sg_id_of(core, top), entities, &count) == SG_OK;
    for (size_t i = 0; added && i < count; i++)
        added = add_receivers_on(world, (sg_slot)entities[i]);
    SG_RESIZE(sg_allocator_of(core), entities, 0);
    return added;
}

static bool add_receivers_under(sgl_world *world, sg_slot top) {
    sgl_batch batch = sgl_open_batch(world);
    uint32_t receivers = world->runtime.receivers.count;
    size_t steps = (size_t)receivers * SG_STEPS_PER_HOLDER;
    for (sg_slot slot = top; slot && world->runtime.batched_count - batch < receivers;
         slot = sg_next_in_subtree(world->core, top, slot)) {
        if (steps-- == 0) {
            sgl_close_batch(world, batch);
            return add_scarce_receivers(world, top);
        }
        if (!add_receivers_on(world, slot))
            return false;
    }
    return true;
}

static bool add_receivers_above(sgl_world *world, sg_slot slot) {
    for (; slot && world->runtime.receivers.count > 0; slot = sg_parent_slot(world->core, slot)) {
        SGL_EACH_COMPONENT (index, world, slot)
            sgl_prefetch_component(&world->runtime.components[index]);
        if (!add_receivers_on(world, slot))
            return false;
    }
    return true;
}

typedef struct delivery {
    uint32_t next, end; /* places in the batch */
    bool upwards, any_consumed;
    sg_entity consumer; /* the entity that consumed the event; its other components still get it */
} delivery;

/* Removes from the route the receivers that are now under the entity which consumed the event. */
static void skip_descendants(const sgl_call *call, delivery *route) {
    sgl_world *world = call->world;
    sgl_runtime *runtime = &world->runtime;
    sg_slot top = sg_slot_of(world->core, route->consumer);
    if (!top || !sg_has_children(world->core, top))
        return;
    sgl_batch batch = sgl_open_batch(world);
    if (!add_receivers_under(world, top)) {
        sgl_close_batch(world, batch);
        sgl_status_error(call->L, SG_ERROR_MEMORY);
    }
    uint32_t to_find = 0;
    for (uint32_t place = batch; place < runtime->batched_count; place++) {
        sgl_component *component = sgl_batched(world, place);
        component->skipped = component->entity != route->consumer;
        to_find += component->skipped;
    }
    for (uint32_t place = route->next; place < route->end && to_find > 0; place++)
        if (sgl_batched(world, place) && sgl_batched(world, place)->skipped) {
            runtime->batched[place].index = 0;
            to_find--;
        }
    for (uint32_t place = batch; place < runtime->batched_count; place++)
        sgl_batched(world, place)->skipped = false;
    sgl_close_batch(world, batch);
}

static void deliver(const sgl_call *call, sgl_frame *frame, void *context) {
    lua_State *L = call->L;
    const sgl_world *world = call->world;
    delivery *route = context;
    sgl_push_constant(call, SGL_ON_RECEIVE + 1);
    int key = lua_gettop(L), object = key + 1;
    while (route->next < route->end) {
        const sgl_component *component = sgl_batched(world, route->next);
        if (component && route->consumer && component->entity != route->consumer) {
            if (route->upwards)
                return;
            sgl_set_frame_component(frame, 0);
            skip_descendants(call, route);
            route->consumer = SG_NO_ENTITY;
            continue;
        }
        route->next++;
        if (route->next + 2 * SGL_AHEAD < world->runtime.batched_count) {
            const sgl_reference *ahead = &world->runtime.batched[route->next + SGL_AHEAD];
            __builtin_prefetch(&world->runtime.components[ahead[SGL_AHEAD].index]);
            sgl_prefetch_component(&world->runtime.components[ahead->index]);
        }
        if (!component || component->orphaned)
            continue;
        sg_entity entity = component->entity;
        sgl_set_frame_component(frame, world->runtime.batched[route->next - 1].index);
        if (sgl_push_looped_hook(call, frame->component, key)) {
            lua_pushvalue(L, SGL_ARGUMENT);
            lua_call(L, 2, 1);
            if (lua_toboolean(L, -1) && lua_isboolean(L, -1)) {
                route->consumer = entity;
                route->any_consumed = true;
            }
        }
        lua_settop(L, object - 1);
    }
}

static int send(lua_State *L, bool upwards) {
    sgl_world *world = sgl_self(L)->world;
    sgl_check_depth(L, world->runtime.shared);
    const sgl_entity *self = sgl_writable_self(L);
    if (lua_isnoneornil(L, 2))
        sgl_error(L, "event must not be nil");
    sgl_call call = sgl_begin_call(L, 1);
    sgl_follow_classes(&call);
    sgl_batch batch = sgl_open_batch(world);
    bool listed = (upwards ? add_receivers_above : add_receivers_under)(world, (sg_slot)self->id);
    delivery route = {batch, world->runtime.batched_count, .upwards = upwards};
    if (listed && route.next < route.end)
        sgl_run_loop(&call, sgl_hook_names[SGL_ON_RECEIVE], deliver, &route, 2);
    sgl_close_batch(world, batch);
    if (!listed)
        sgl_status_error(L, SG_ERROR_MEMORY);
    lua_pushboolean(L, route.any_consumed);
    return sgl_finish_call(&call, 1);
}

static int send_up(lua_State *L) {
    return send(L, true);
}

static int send_down(lua_State *L) {
    return send(L, false);
}

void sgl_open_send(lua_State *L) {
    static const luaL_Reg methods[] = {{"SendUp", send_up}, {"SendDown", send_down}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, methods);
}
