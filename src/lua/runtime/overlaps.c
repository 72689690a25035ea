/* Calling OnOverlapBegin and OnOverlapEnd.
 *
 * An overlap records the last component that got each hook, as the serial at which that one began
 * to simulate, and does so before the hook runs. So if a hook destroys either side, the nested call
 * gives OnOverlapEnd to exactly those that got OnOverlapBegin. A hook may also close the world, so
 * everything is looked up again after each. */
#include "lua/runtime/overlaps.h"
#include "embed/space.h"
#include "lua/runtime/components.h"
#include "lua/runtime/trace.h"

/* A component that is being removed from a trigger that stays. Only it gets OnOverlapEnd, for each
 * overlap in the order of the other entity's id. */
typedef struct sgl_removal {
    struct sgl_removal *outer;
    sgl_reference component;
    sg_entity told; /* up to this one */
} sgl_removal;

typedef struct notification {
    sg_entity trigger, other;
    bool begins;
    uint64_t last_serial; /* a component that begins later is too late for a begin */
} notification;

static const sg_overlap *find(const sgl_world *world, sg_entity trigger, sg_entity other,
                              uint32_t *place) {
    uint32_t count = 0;
    const sg_overlap *overlaps = sg_overlaps(world->core, &count);
    *place = sg_seek_overlap(world->core, trigger, other);
    return *place < count && overlaps[*place].trigger == trigger ? &overlaps[*place] : NULL;
}

static bool leaves_alone(const sgl_component *component) {
    return component->orphaned ||
           (component->removing && component->class->pool != SG_POOL_COLLIDER);
}

static bool has_had_end(const sgl_world *world, const sgl_component *component, sg_entity other) {
    if (!leaves_alone(component))
        return false;
    for (const sgl_removal *removal = world->runtime.removal; removal; removal = removal->outer)
        if (sgl_follow(world, removal->component) == component)
            return other <= removal->told;
    return true;
}

/* The next component whose hook is to be called, or 0. */
static uint32_t next_to_tell(const sgl_world *world, const notification *told, uint32_t *place) {
    const sg_overlap *overlap = find(world, told->trigger, told->other, place);
    if (!overlap || overlap->other != told->other || (told->begins && overlap->broken))
        return 0;
    uint64_t after = told->begins ? overlap->told_begin : overlap->told_end;
    uint64_t last = told->begins ? told->last_serial : overlap->told_begin;
    uint32_t next = 0;
    SGL_EACH_COMPONENT (index, world, sg_slot_of(world->core, told->trigger)) {
        const sgl_component *component = &world->runtime.components[index];
        if (component->began > after && component->began <= last &&
            !has_had_end(world, component, told->other)) {
            last = component->began;
            next = index;
        }
    }
    return next;
}

static bool has_hook(const sgl_call *call, uint32_t component, sgl_hook hook) {
    bool found = sgl_push_hook(call, component, hook);
    lua_pop(call->L, found ? 2 : 0);
    return found;
}

static void push_other(const sgl_call *call, sg_entity other) {
    sgl_push_entity(call->L, call->view, other);
    if (lua_isnil(call->L, -1)) {
        lua_pop(call->L, 1);
        sgl_push_dead_entity(call->L, call->view, other);
    }
}

static void tell_components(const sgl_call *call, void *context) {
    const notification *told = context;
    sgl_world *world = call->world;
    sgl_hook hook = told->begins ? SGL_ON_OVERLAP_BEGIN : SGL_ON_OVERLAP_END;
    bool pushed = false;
    for (uint32_t index, place = 0; (index = next_to_tell(world, told, &place)) != 0;) {
        if (!pushed && has_hook(call, index, hook)) {
            push_other(call, told->other); /* which may run a finalizer */
            pushed = true;
            continue;
        }
        sg_overlap *overlap = sg_edit_overlap(world->core, place);
        if (!overlap)
            return;
        *(told->begins ? &overlap->told_begin : &overlap->told_end) =
            world->runtime.components[index].began;
        if (pushed)
            sgl_call_hook(call, index, hook, 1);
    }
}

static void protect(const sgl_call *call, sgl_work work, void *context) {
    if (!sgl_protect(call, work, context, 0, 0))
        sgl_fail(call);
}

void sgl_step_triggers(const sgl_call *call, void *dt) {
    (void)dt;
    sgl_world *world = call->world;
    sgl_adopt(call);
    SGL_TRY(call->L, world, sg_update_overlaps(world->core));
    if (world->traces)
        sgl_trace_overlaps(world);
    uint64_t last_serial = sg_last_serial(world->core);
    for (size_t i = 0, count = 0;; i++) {
        const sg_overlap_event *events = sg_get_overlap_events(world->core, &count);
        if (i >= count)
            return;
        protect(call, tell_components,
                &(notification){events[i].trigger, events[i].other, events[i].begins, last_serial});
    }
}

/* Without the memory to note it, the end waits for the next tick. */
static void break_overlap(const sgl_call *call, uint32_t place) {
    sg_overlap *overlap = sg_edit_overlap(call->world->core, place);
    if (!overlap)
        return;
    overlap->broken = true;
    if (overlap->told_end < overlap->told_begin)
        protect(call, tell_components,
                &(notification){.trigger = overlap->trigger, overlap->other});
}

static void break_overlaps(const sgl_call *call, sg_entity entity) {
    const sgl_world *world = call->world;
    const sg_overlap *overlap = NULL;
    uint32_t place = 0, count = 0;
    for (sg_entity other = SG_NO_ENTITY; (overlap = find(world, entity, other + 1, &place));) {
        other = overlap->other;
        break_overlap(call, place);
    }
    for (place = 0; sg_overlaps(world->core, &count); place++) {
        if ((place = sg_seek_overlap_with(world->core, entity, place)) >= count)
            return;
        break_overlap(call, place);
    }
}

static void end_overlaps_of_removed(const sgl_call *call, void *context) {
    sgl_removal *removal = context;
    const sgl_world *world = call->world;
    for (sg_entity pushed = SG_NO_ENTITY;;) {
        const sgl_component *component = sgl_follow(world, removal->component);
        uint32_t place = 0;
        const sg_overlap *overlap =
            component ? find(world, component->entity, removal->told + 1, &place) : NULL;
        if (!overlap)
            return;
        bool owed = component->began > overlap->told_end && component->began <= overlap->told_begin;
        if (owed && pushed != overlap->other) {
            lua_pop(call->L, pushed ? 1 : 0);
            pushed = overlap->other;
            push_other(call, pushed); /* which may run a finalizer */
            continue;
        }
        removal->told = overlap->other;
        if (owed)
            sgl_call_hook(call, removal->component.index, SGL_ON_OVERLAP_END, 1);
    }
}

/* A hook of the removed component may come here again, and then carries on from where it had got
 * to. */
static void end_alone(const sgl_call *call, uint32_t index) {
    sgl_runtime *runtime = &call->world->runtime;
    sgl_removal own = {runtime->removal, sgl_refer(call->world, index), SG_NO_ENTITY};
    for (sgl_removal *outer = runtime->removal; outer; outer = outer->outer)
        if (sgl_follow(call->world, outer->component) == &runtime->components[index]) {
            protect(call, end_overlaps_of_removed, outer);
            return;
        }
    runtime->removal = &own;
    protect(call, end_overlaps_of_removed, &own);
    runtime->removal = call->world->core ? own.outer : NULL;
}

void sgl_end_overlaps(const sgl_call *call, uint32_t component) {
    uint32_t count = 0;
    if (!sg_overlaps(call->world->core, &count))
        return;
    sgl_component leaving = call->world->runtime.components[component];
    if (leaves_alone(&leaving) && has_hook(call, component, SGL_ON_OVERLAP_END))
        end_alone(call, component);
    if (leaving.class->pool == SG_POOL_COLLIDER)
        break_overlaps(call, leaving.entity);
}
