#include "lua/runtime/components.h"

#include "lua/runtime/lifecycle.h"

uint32_t sgl_find_in_family(const sgl_world *world, sg_slot slot, const sgl_class *class) {
    SGL_EACH_COMPONENT (index, world, slot)
        if (world->runtime.components[index].class->family == class->family)
            return index;
    return 0;
}

const sgl_entity *sgl_push_entity_field(lua_State *L, int index) {
    index = lua_absindex(L, index);
    sgl_push_constants(L);
    lua_rawgeti(L, -1, SGL_ENTITY_KEY);
    lua_rawget(L, index);
    lua_replace(L, -2);
    return sgl_test(L, -1, &sgl_entity_type);
}

uint32_t sgl_find_record(const sgl_call *call, sg_entity entity, int index) {
    lua_State *L = call->L;
    SGL_EACH_COMPONENT (record, call->world, sg_slot_of(call->world->core, entity)) {
        lua_rawgeti(L, call->objects, record);
        bool same = lua_rawequal(L, -1, index);
        lua_pop(L, 1);
        if (same)
            return record;
    }
    return 0;
}

uint32_t sgl_record_at(const sgl_call *call, int index) {
    if (!lua_istable(call->L, index))
        return 0;
    const sgl_entity *entity = sgl_push_entity_field(call->L, index);
    lua_pop(call->L, 1);
    return entity && entity->world == call->world ? sgl_find_record(call, entity->id, index) : 0;
}

bool sgl_push_hook(const sgl_call *call, uint32_t component, sgl_hook hook) {
    lua_State *L = call->L;
    if (hook < SGL_TRACKED_HOOKS &&
        !(sgl_hooks_of(&call->world->runtime.components[component]) >> hook & 1))
        return false;
    int object = lua_gettop(L) + 2;
    lua_pushnil(L);
    lua_rawgeti(L, call->objects, component);
    sgl_push_constant(call, (int)hook + 1);
    if (lua_rawget(L, object) == LUA_TNIL) {
        sgl_push_class_value(L, object, SGL_MEMBERS);
        sgl_push_constant(call, (int)hook + 1);
        lua_rawget(L, -2);
    }
    bool found = hook < SGL_TRACKED_HOOKS ? lua_toboolean(L, -1) : lua_isfunction(L, -1);
    lua_replace(L, object - 1);
    lua_settop(L, found ? object : object - 2);
    return found;
}

/* Tracking which components have which hooks */

/* A hook that is set to `false` on the instance counts too: assigning a function over it later
 * would call no metamethod. */
static uint8_t own_hooks_of(lua_State *L, int object) {
    uint8_t hooks = 0;
    for (lua_pushnil(L); lua_next(L, object);) {
        lua_pop(L, 1);
        const char *key = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
        for (int hook = 0; key[0] == 'O' && key[1] == 'n' && hook < SGL_TRACKED_HOOKS; hook++)
            hooks |= (strcmp(key, sgl_hook_names[hook]) == 0) << hook;
    }
    return hooks;
}

static void note_hooks(sgl_runtime *runtime, uint32_t index) {
    const sgl_component *component = &runtime->components[index];
    if (sgl_hooks_of(component) >> SGL_ON_RECEIVE & 1 && !component->orphaned)
        sg_bitset_add(&runtime->receivers, index);
    if (component->began)
        sg_bitset_add(&runtime->arrivals, index);
}

void sgl_refresh_hooks(const sgl_call *call, uint32_t index) {
    lua_rawgeti(call->L, call->objects, index);
    call->world->runtime.components[index].own_hooks |= own_hooks_of(call->L, lua_gettop(call->L));
    lua_pop(call->L, 1);
    note_hooks(&call->world->runtime, index);
}

void sgl_follow_classes(const sgl_call *call) {
    sgl_runtime *runtime = &call->world->runtime;
    if (runtime->counts.class_revision == runtime->shared->class_revision || !call->world->core)
        return;
    runtime->counts.class_revision = runtime->shared->class_revision;
    runtime->counts.rosters_reordered = runtime->counts.tasks_reordered = true;
    for (uint32_t index = 1; index < runtime->counts.component_count; index++)
        if (runtime->components[index].entity)
            sgl_refresh_hooks(call, index);
}

/* Attaching */

/* Room for records below `count`, on entities in slots below `slots`. */
static bool reserve_components(sgl_world *world, uint32_t count, uint32_t slots) {
    sgl_runtime *runtime = &world->runtime;
    sg_allocator *allocator = sg_allocator_of(world->core);
    if (slots > runtime->slot_capacity) {
        uint32_t capacity =
            slots > sg_slot_capacity(world->core) ? slots : sg_slot_capacity(world->core);
        if (!SG_RESIZE(allocator, runtime->first_components, capacity))
            return false;
        memset(runtime->first_components + runtime->slot_capacity, 0,
               (capacity - runtime->slot_capacity) * sizeof *runtime->first_components);
        runtime->slot_capacity = capacity;
    }
    if (count <= runtime->component_capacity)
        return true;
    uint32_t capacity = sgl_grown(count);
    if (capacity > INT32_MAX || !SG_RESIZE(allocator, runtime->components, capacity) ||
        !sg_bitset_reserve(allocator, &runtime->receivers, capacity) ||
        !sg_bitset_reserve(allocator, &runtime->arrivals, capacity) ||
        !sgl_reserve_batches(world, capacity))
        return false;
    runtime->component_capacity = capacity;
    return true;
}

/* Makes sure that there is a vacant record, with a place in the table of objects. */
static void reserve_record(const sgl_call *call, sg_slot slot) {
    sgl_runtime *runtime = &call->world->runtime;
    sgl_counts *counts = &runtime->counts;
    uint32_t index = counts->component_count ? counts->component_count : 1;
    if (!reserve_components(call->world, index + !counts->vacant_component, slot + 1) ||
        !sgl_reserve_batches(call->world, runtime->batched_count + 1))
        sgl_status_error(call->L, SG_ERROR_MEMORY);
    if (counts->vacant_component)
        return;
    lua_pushboolean(call->L, false);
    lua_rawseti(call->L, call->objects, index);
    runtime->components[0] = runtime->components[index] = (sgl_component){0};
    counts->vacant_component = index;
    counts->component_count = index + 1;
}

/* Pops a value into the `Entity` of the table at `object`. */
static void set_entity_field(const sgl_call *call, int object) {
    sgl_push_constant(call, SGL_ENTITY_KEY);
    lua_insert(call->L, -2);
    lua_rawset(call->L, object);
}

void sgl_refuse_second(lua_State *L, const sgl_class *class, const sgl_class *existing) {
    sgl_error(L, "cannot add a %s: it already has a %s, and an entity holds one %s", class->name,
              existing->name, class->family->name);
}

uint32_t sgl_attach(const sgl_call *call, int entity, int object) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    sgl_runtime *runtime = &world->runtime;
    sgl_class *class = sgl_class_of(L, object);
    sg_entity id = ((const sgl_entity *)lua_touserdata(L, entity))->id;
    sg_slot slot = sg_slot_of(world->core, id);
    if (!slot)
        sgl_status_error(L, sg_absence(world->core));
    uint32_t existing = sgl_find_in_family(world, slot, class);
    if (existing)
        sgl_refuse_second(L, class, runtime->components[existing].class);
    sg_label label =
        class == runtime->last_class ? runtime->last_label : sgl_make_class_label(call, object);
    reserve_record(call, slot);

    uint8_t own_hooks = own_hooks_of(L, object);
    sgl_push_constant(call, SGL_ENTITY_KEY);
    bool intended = lua_rawget(L, object) != LUA_TNIL;
    lua_pushvalue(L, entity);
    set_entity_field(call, object);
    if (!sg_hold_label(world->core, slot, label)) {
        set_entity_field(call, object);
        sgl_status_error(L, SG_ERROR_MEMORY);
    }
    lua_pop(L, 1);

    if (!sgl_first_component(world, slot))
        sgl_clear_slot(call, slot);
    uint32_t index = runtime->counts.vacant_component, *link = &runtime->first_components[slot];
    runtime->counts.vacant_component = runtime->components[index].next;
    runtime->counts.attached_count++;
    runtime->components[index] = (sgl_component){.entity = id,
                                                 .added = sg_next_serial(world->core),
                                                 .class = class,
                                                 .address = lua_topointer(L, object),
                                                 .label = label,
                                                 .own_hooks = own_hooks,
                                                 .intended = intended};
    while (*link)
        link = &runtime->components[*link].next;
    *link = index;
    lua_pushvalue(L, object);
    lua_rawseti(L, call->objects, index);
    class->used = true;
    note_hooks(runtime, index);
    runtime->batched[runtime->batched_count++] = sgl_refer(world, index);
    return index;
}

/* Detaching */

void sgl_free_record(const sgl_call *call, uint32_t index) {
    sgl_runtime *runtime = &call->world->runtime;
    sgl_component *component = &runtime->components[index];
    lua_State *L = call->L;
    if (component->has_spare_thread) {
        lua_getiuservalue(L, call->view, SGL_WORLD_SPARE_THREADS);
        lua_pushnil(L);
        lua_rawseti(L, -2, index);
        lua_pop(L, 1);
    }
    lua_pushboolean(L, false);
    lua_rawseti(L, call->objects, index);
    sgl_leave_rosters(runtime, component);
    sg_bitset_remove(&runtime->receivers, index);
    *component = (sgl_component){.next = runtime->counts.vacant_component};
    runtime->counts.vacant_component = index;
    runtime->counts.attached_count--;
}

/* Takes the record off the list of its entity, which lives. */
static void unlink_record(const sgl_call *call, uint32_t index) {
    sgl_runtime *runtime = &call->world->runtime;
    const sgl_component *component = &runtime->components[index];
    uint32_t *link = &runtime->first_components[(sg_slot)component->entity];
    while (*link != index)
        link = &runtime->components[*link].next;
    *link = component->next;
    sg_drop_label(call->world->core, (sg_slot)component->entity, component->label);
}

void sgl_clear_entity_field(const sgl_call *call, uint32_t index) {
    lua_State *L = call->L;
    lua_rawgeti(L, call->objects, index);
    sgl_push_constant(call, SGL_ENTITY_KEY);
    /* Clearing a key that is not there could allocate. */
    if (lua_rawget(L, -2) != LUA_TNIL) {
        lua_pushnil(L);
        set_entity_field(call, lua_gettop(L) - 2);
    }
    lua_pop(L, 2);
}

static void free_or_orphan(const sgl_call *call, uint32_t index) {
    sgl_runtime *runtime = &call->world->runtime;
    sgl_component *component = &runtime->components[index];
    if (component->phase == SGL_OUTSIDE && !component->first_activity) {
        sgl_free_record(call, index);
        return;
    }
    component->orphaned = true;
    component->next = runtime->counts.first_orphan;
    runtime->counts.first_orphan = index;
    sg_bitset_remove(&runtime->receivers, index);
}

static void leave_entity(const sgl_call *call, uint32_t index) {
    const sgl_component *component = &call->world->runtime.components[index];
    unlink_record(call, index);
    if (component->class->pool != SG_POOL_KINDS)
        sg_remove_record(call->world->core, component->class->pool, (sg_slot)component->entity);
    free_or_orphan(call, index);
}

void sgl_detach(const sgl_call *call, uint32_t index) {
    sgl_clear_entity_field(call, index);
    leave_entity(call, index);
}

void sgl_take_back(const sgl_call *call, uint32_t index) {
    if (!call->world->runtime.components[index].intended)
        sgl_clear_entity_field(call, index);
    leave_entity(call, index);
}

void sgl_drop_adopted(const sgl_call *call, uint32_t index) {
    sgl_clear_entity_field(call, index);
    unlink_record(call, index);
    sgl_free_record(call, index);
}

void sgl_orphan(const sgl_call *call, uint32_t index) {
    if (call->world->runtime.components[index].phase == SGL_OUTSIDE)
        sgl_clear_entity_field(call, index);
    leave_entity(call, index);
}

void sgl_clear_slot(const sgl_call *call, sg_slot slot) {
    sgl_runtime *runtime = &call->world->runtime;
    while (slot < runtime->slot_capacity && runtime->first_components[slot]) {
        uint32_t index = runtime->first_components[slot];
        runtime->first_components[slot] = runtime->components[index].next;
        free_or_orphan(call, index);
    }
}
