#include "lua/runtime/lifecycle.h"

#include "embed/entities.h"
#include "embed/simulation.h"
#include "lua/runtime/overlaps.h"
#include "lua/runtime/tasks.h"
#include "lua/support/module.h"

bool sgl_reserve_batches(sgl_world *world, uint32_t count) {
    sgl_runtime *runtime = &world->runtime;
    if (count <= runtime->batched_capacity)
        return true;
    uint32_t capacity = sgl_grown(count);
    if (capacity > INT32_MAX ||
        !SG_RESIZE(sg_allocator_of(world->core), runtime->batched, capacity))
        return false;
    runtime->batched_capacity = capacity;
    return true;
}

bool sgl_gather(sgl_world *world, sg_entity top, bool enabled_only) {
    const sg_world *core = world->core;
    sg_slot top_slot = world->runtime.counts.attached_count ? sg_slot_of(core, top) : SG_NO_SLOT;
    for (sg_slot slot = top_slot; slot;) {
        if (enabled_only && slot != top_slot && sg_node_has(core, slot, SG_NODE_DISABLED)) {
            slot = sg_skip_subtree(core, top_slot, slot);
            continue;
        }
        SGL_EACH_COMPONENT (index, world, slot)
            if (!sgl_add_to_batch(world, index))
                return false;
        slot = sg_next_in_subtree(core, top_slot, slot);
    }
    return true;
}

bool sgl_has_room_for(const sgl_call *call, sgl_batch batch) {
    const sgl_world *world = call->world;
    for (uint32_t place = batch; place < world->runtime.batched_count; place++) {
        const sgl_component *component = sgl_batched(world, place);
        if (component &&
            (sgl_hooks_of(component) & SGL_LIFECYCLE_HOOKS || component->first_activity))
            return sgl_can_nest(call);
    }
    return !sgl_is_too_deep(world->runtime.shared);
}

/* Settling */

static uint32_t index_at(const sgl_world *world, uint32_t place) {
    return world->runtime.batched[place].index;
}

/* A component's tasks are cancelled only just before its own end hook, since an earlier hook of the
 * batch may put its entity back in the scene. */
static void end_simulation(const sgl_call *call, uint32_t place) {
    sgl_world *world = call->world;
    sgl_component *component = sgl_batched(world, place);
    if (!component || component->target == SGL_RUNNING)
        return;
    if (component->phase == SGL_RUNNING)
        component->phase = SGL_BEGUN;
    if (sg_record_count(world->core, SG_POOL_TWEENS) > 0)
        sg_cancel_owned_tweens(world->core, component->entity, component->added);
    if (component->first_activity) {
        sgl_cancel_owned(call, world->runtime.batched[place]);
        component = sgl_batched(world, place);
    }
    if (component && component->phase == SGL_BEGUN && component->target < SGL_BEGUN) {
        component->phase = SGL_ADDED;
        sgl_leave_rosters(&world->runtime, component);
        sgl_call_hook(call, index_at(world, place), SGL_ON_END, 0);
    }
}

static void ask_for_review(const sgl_call *call, void *component) {
    const sgl_reference *reference = component;
    if (!sgl_follow(call->world, *reference))
        return;
    lua_rawgeti(call->L, call->objects, reference->index);
    sgl_class_of(call->L, -1)->reviewed = true;
    sgl_push_callback(call->L, "review_hookless");
    lua_insert(call->L, -2);
    lua_call(call->L, 1, 0);
}

/* Warns of a class whose author probably expects a method such as Update to be called. A class gets
 * its methods one by one, so this waits until an instance enters the scene. */
static void review_hookless(const sgl_call *call, uint32_t index) {
    sgl_reference reference = sgl_refer(call->world, index);
    if (!sgl_protect(call, ask_for_review, &reference, 0, 0))
        lua_pop(call->L, 1); /* a lack of memory or stack is no reason to fail the caller */
}

static void enter_phase(const sgl_call *call, uint32_t index, sgl_phase phase) {
    sgl_runtime *runtime = &call->world->runtime;
    sgl_component *component = &runtime->components[index];
    component->phase = (uint8_t)phase;
    if (phase == SGL_BEGUN) {
        component->began = sg_next_serial(call->world->core);
        if (sgl_hooks_of(component) & (1 << SGL_ON_PRE_PHYSICS | 1 << SGL_ON_POST_PHYSICS))
            sg_bitset_add(&runtime->arrivals, index);
    }
    sgl_hook hook = (sgl_hook)(SGL_ON_ADDED + phase - SGL_ADDED);
    bool has_hook = sgl_hooks_of(component) >> hook & 1;
    if (phase == SGL_ADDED && !component->class->reviewed && !sgl_hooks_of(component))
        review_hookless(call, index);
    else if (has_hook && hook == SGL_ON_SIMULATE)
        sgl_start_simulating(call, index);
    else if (has_hook)
        sgl_call_hook(call, index, hook, 0);
}

static void descend(const sgl_call *call, sgl_batch batch, uint32_t end) {
    sgl_world *world = call->world;
    for (uint32_t place = batch; place < end; place++) {
        const sgl_component *component = sgl_batched(world, place);
        if (component && component->began && component->target < SGL_RUNNING)
            sgl_end_overlaps(call, index_at(world, place));
    }
    for (uint32_t place = batch; place < end; place++)
        end_simulation(call, place);
    for (uint32_t place = batch; place < end; place++) {
        sgl_component *component = sgl_batched(world, place);
        if (component && component->phase == SGL_ADDED && component->target == SGL_OUTSIDE) {
            component->phase = SGL_OUTSIDE;
            sgl_call_hook(call, index_at(world, place), SGL_ON_REMOVING, 0);
        }
    }
}

static void ascend(const sgl_call *call, sgl_batch batch, uint32_t end) {
    const sgl_world *world = call->world;
    for (sgl_phase phase = SGL_ADDED; phase <= SGL_RUNNING; phase++)
        for (uint32_t place = batch; place < end; place++) {
            const sgl_component *component = sgl_batched(world, place);
            if (component && component->phase == phase - 1 && component->target >= phase)
                enter_phase(call, index_at(world, place), phase);
        }
}

/* The last result of is_leaving. A batch is in depth-first order, so the next walk up the ancestors
 * soon reaches this entity or its parent, and can stop there. */
typedef struct climb {
    sg_slot slot, parent;
    bool leaving, parent_leaving;
} climb;

static bool is_leaving(const sg_world *core, sg_slot slot, climb *last) {
    sg_slot parent = sg_parent_slot(core, slot), stop = parent;
    while (stop && stop != last->slot && stop != last->parent &&
           !sg_node_has(core, stop, SGL_LEAVING))
        stop = sg_parent_slot(core, stop);
    bool above = stop && (stop == last->slot     ? last->leaving
                          : stop == last->parent ? last->parent_leaving
                                                 : true);
    *last = (climb){slot, parent, above || sg_node_has(core, slot, SGL_LEAVING), above};
    return last->leaving;
}

void sgl_reconcile(const sgl_call *call, sgl_batch batch) {
    sgl_world *world = call->world;
    uint32_t end = world->runtime.batched_count;
    bool any_down = false, any_up = false;
    climb last = {0};
    for (uint32_t place = batch; place < end; place++) {
        sgl_component *component = sgl_batched(world, place);
        if (!component)
            continue;
        sgl_phase target = sgl_natural_phase(world, component);
        if (target != SGL_OUTSIDE && world->runtime.departures > 0 &&
            is_leaving(world->core, (sg_slot)component->entity, &last))
            target = SGL_OUTSIDE;
        /* It may have started a timer or a tween as soon as its target allowed that. */
        bool may_own = component->first_activity || component->target == SGL_RUNNING;
        component->target = (uint8_t)target;
        any_up |= target > component->phase;
        any_down |= target < component->phase || (target < SGL_RUNNING && may_own);
    }
    if (any_down)
        descend(call, batch, end);
    if (any_up)
        ascend(call, batch, end);
    sgl_close_batch(world, batch);
}

void sgl_take_back_batch(const sgl_call *call, sgl_batch batch) {
    sgl_world *world = call->world;
    for (uint32_t place = world->runtime.batched_count; place > batch; place--) {
        const sgl_component *component = sgl_batched(world, place - 1);
        if (component && !component->orphaned && sg_is_valid(world->core, component->entity))
            sgl_take_back(call, index_at(world, place - 1));
    }
    sgl_close_batch(world, batch);
}

/* Leaving */

void sgl_begin_departure(const sgl_call *call, sgl_departure *tops, size_t count, uint32_t marks,
                         sgl_batch batch) {
    sgl_world *world = call->world;
    if (!world->core)
        return;
    for (size_t i = 0; i < count; i++) {
        sg_slot slot = sg_slot_of(world->core, tops[i].entity);
        tops[i].marks = sg_node_flags(world->core, slot) & (SGL_LEAVING | SGL_DYING);
        if (slot)
            sg_node_set(world->core, slot, marks, true);
    }
    world->runtime.departures++;
    uint32_t end = world->runtime.batched_count;
    for (uint32_t place = batch; place < end; place++)
        if (sgl_batched(world, place))
            sgl_batched(world, place)->target = SGL_OUTSIDE;
    descend(call, batch, end);
    sgl_close_batch(world, batch);
}

void sgl_end_departure(const sgl_call *call, const sgl_departure *tops, size_t count) {
    sgl_world *world = call->world;
    if (!world->core)
        return;
    world->runtime.departures--;
    for (size_t i = count; i-- > 0;) {
        sg_slot slot = sg_slot_of(world->core, tops[i].entity);
        if (slot)
            sg_node_set(world->core, slot, (SGL_LEAVING | SGL_DYING) & ~tops[i].marks, false);
    }
    sgl_batch batch = sgl_open_batch(world);
    for (size_t i = 0; i < count; i++)
        if (sg_is_in_scene(world->core, tops[i].entity) &&
            !sgl_gather(world, tops[i].entity, false))
            SG_EACH_IN_SUBTREE (slot, world->core, (sg_slot)tops[i].entity)
                sg_bitset_add(&world->bridge->feed.presence, slot);
    sgl_reconcile(call, batch);
}

typedef struct destruction {
    const sgl_call *call;
    int tables; /* the stack index of the first of those that are kept by slot */
} destruction;

static void forget_destroyed(void *user, sg_entity id) {
    const destruction *given = user;
    sgl_forget_slot(given->call->L, given->call->world, given->tables, (sg_slot)id);
    sgl_clear_slot(given->call, (sg_slot)id);
}

sg_status sgl_destroy(const sgl_call *call, sg_entity top) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    if (!world->core)
        return SG_ERROR_CLOSED;
    sgl_remember_frames(call);
    destruction given = {call, sgl_push_slot_tables(L, call->view)};
    sg_status status =
        SGL_CALL(L, world, sg_destroy_telling(world->core, top, forget_destroyed, &given));
    if (status == SG_OK) /* else an origin's error may be on top */
        lua_settop(L, given.tables - 1);
    return status;
}
