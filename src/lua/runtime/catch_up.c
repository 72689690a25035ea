/* Following the journal: edits that the runtime did not make itself. */
#include <stdlib.h>

#include "embed/entities.h"
#include "lua/runtime/builtins.h"
#include "lua/runtime/lifecycle.h"

/* Records that C has added or removed */

void sgl_adopt_component(const sgl_call *call, sg_entity id) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    int object = lua_gettop(L);
    sgl_push_entity(L, call->view, id);
    sg_slot slot = sg_slot_of(world->core, id);
    if (slot && !sgl_find_in_family(world, slot, sgl_class_of(L, object))) {
        sgl_batch batch = sgl_open_batch(world);
        uint32_t index = sgl_attach(call, object + 1, object);
        world->runtime.components[index].adopted = true;
        sgl_reconcile(call, batch);
        /* Its values are kept now, so that they can still be read once the entity is destroyed. */
        sgl_subject adopted = sgl_open_subject(L, object);
        sgl_keep_record_values(&adopted);
    }
    lua_settop(L, object - 1);
}

static uint32_t component_for(const sgl_world *world, sg_slot slot, sg_pool_kind pool) {
    SGL_EACH_COMPONENT (index, world, slot)
        if (world->runtime.components[index].class->pool == pool)
            return index;
    return 0;
}

static void adopt_record(const sgl_call *call, sg_entity id, sg_pool_kind pool) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    sg_slot slot = sg_slot_of(world->core, id);
    if (!slot)
        return;
    uint32_t index = component_for(world, slot, pool);
    bool has_record = sg_record_of(world->core, pool, slot) != NULL;
    if (index && !has_record) {
        sgl_remember_frames(call);
        sgl_orphan(call, index);
    } else if (!index && has_record) {
        const sg_pool_type *type = sg_pool_type_of(world->core, pool);
        const void *record = sg_record_of(world->core, pool, slot);
        sgl_push_blank_builtin(
            L, type, type->classes[1] ? sg_get_choice(sg_variant_field(&type->record), record) : 0);
        sgl_adopt_component(call, id);
    }
}

void sgl_adopt_records(const sgl_call *call) {
    sgl_world *world = call->world;
    sg_feed *feed = &world->bridge->feed;
    SG_BITSET_EACH (slot, &feed->edited) {
        sg_entity id =
            slot < sg_slot_count(world->core) ? sg_id_of(world->core, slot) : SG_NO_ENTITY;
        for (sg_pool_kind pool = 0; pool < SG_POOL_KINDS; pool++)
            if (feed->topics.pools >> pool & 1)
                adopt_record(call, id, pool);
        if (!world->core)
            sgl_status_error(call->L, SG_ERROR_CLOSED);
        sg_bitset_remove(&feed->edited, slot);
    }
}

/* The component is on top of the stack. */
static void note_late_transform(const sgl_call *call, sg_entity entity) {
    lua_State *L = call->L;
    int component = lua_gettop(L), late = component + 1;
    if (lua_getiuservalue(L, call->view, SGL_WORLD_LATE_TRANSFORMS) == LUA_TNIL) {
        sgl_push_weak_table(L, "k");
        lua_copy(L, -1, late);
        lua_setiuservalue(L, call->view, SGL_WORLD_LATE_TRANSFORMS);
    }
    lua_pushvalue(L, component);
    sgl_push_entity(L, call->view, entity);
    lua_rawset(L, late);
    lua_pop(L, 1);
}

void sgl_push_transform_component(const sgl_call *call, sg_entity entity) {
    lua_State *L = call->L;
    const sgl_world *world = call->world;
    sgl_push_constant(call, SGL_TRANSFORM_CLASS);
    const sgl_class *class = sgl_to_class(L, -1);
    if (!sgl_find_in_family(world, sg_slot_of(world->core, entity), class) &&
        sg_has_transform(world->core, entity)) {
        lua_call(L, 0, 1);
        if (world->may_reissue_ids)
            note_late_transform(call, entity);
        sgl_adopt_component(call, entity);
    } else
        lua_pop(L, 1);
    uint32_t index = sgl_find_in_family(world, sg_slot_of(world->core, entity), class);
    if (index)
        lua_rawgeti(L, call->objects, index);
    else
        lua_pushnil(L);
}

/* Entities that have entered or left the scene, or been enabled or disabled */

static bool needs_hooks(const sgl_world *world, uint32_t index) {
    const sgl_component *component = &world->runtime.components[index];
    return component->phase != sgl_natural_phase(world, component);
}

static int compare_ages(const void *first, const void *second) {
    const sgl_turn *a = first, *b = second;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* Puts those outside the scene first, by age, and then the others depth first. Without memory it
 * leaves the batch unsorted, since hooks in the wrong order are better than none. */
static void sort_batch(sgl_world *world, sgl_batch batch) {
    sg_world *core = world->core;
    sgl_runtime *runtime = &world->runtime;
    size_t count = runtime->batched_count - batch, outside_count = 0, inside_count = 0;
    sgl_turn *outside = NULL;
    sg_entity *inside = NULL;
    if (count > 1 && SG_RESIZE(sg_allocator_of(core), outside, count) &&
        SG_RESIZE(sg_allocator_of(core), inside, count)) {
        for (uint32_t place = batch; place < runtime->batched_count; place++) {
            const sgl_component *component = sgl_batched(world, place);
            if (sgl_natural_phase(world, component) == SGL_OUTSIDE)
                outside[outside_count++] =
                    (sgl_turn){.serial = component->added, .index = runtime->batched[place].index};
            else if (inside_count == 0 || inside[inside_count - 1] != component->entity)
                inside[inside_count++] = component->entity;
        }
        qsort(outside, outside_count, sizeof *outside, compare_ages);
        if (sg_select(core, sg_root(core), inside, &inside_count) == SG_OK) {
            runtime->batched_count = batch;
            for (size_t i = 0; i < outside_count; i++)
                sgl_add_to_batch(world, outside[i].index);
            for (size_t i = 0; i < inside_count; i++)
                SGL_EACH_COMPONENT (index, world, (sg_slot)inside[i])
                    if (needs_hooks(world, index) && !runtime->components[index].removing)
                        sgl_add_to_batch(world, index);
        }
    }
    SG_RESIZE(sg_allocator_of(core), outside, 0);
    SG_RESIZE(sg_allocator_of(core), inside, 0);
}

static void drain_presence(const sgl_call *call) {
    sgl_world *world = call->world;
    sg_bitset *noted = &world->bridge->feed.presence;
    int tables = sgl_push_slot_tables(call->L, call->view);
    SG_BITSET_EACH (slot, noted) {
        if (slot >= sg_slot_count(world->core) || !sg_node_has(world->core, slot, SG_NODE_LIVE))
            sgl_forget_slot(call->L, world, tables, slot);
        if (!sgl_first_component(world, slot))
            sgl_clear_slot(call, slot);
        bool batched = true;
        SGL_EACH_COMPONENT (index, world, slot)
            batched &= !needs_hooks(world, index) || sgl_add_to_batch(world, index);
        if (batched)
            sg_bitset_remove(noted, slot);
    }
    lua_settop(call->L, tables - 1);
}

static void free_settled_orphans(const sgl_call *call) {
    sgl_runtime *runtime = &call->world->runtime;
    for (uint32_t *link = &runtime->counts.first_orphan; *link;) {
        uint32_t index = *link;
        sgl_component *orphan = &runtime->components[index];
        if (orphan->phase != SGL_OUTSIDE || orphan->first_activity) {
            link = &orphan->next;
            continue;
        }
        *link = orphan->next;
        lua_rawgeti(call->L, call->objects, index);
        const sgl_entity *entity = sgl_push_entity_field(call->L, -1);
        /* A component that lost only its record can be added to an entity again, and may have
         * been. */
        if (entity && entity->id == orphan->entity && sg_is_valid(call->world->core, entity->id) &&
            !sgl_find_record(call, entity->id, lua_gettop(call->L) - 1))
            sgl_clear_entity_field(call, index);
        lua_pop(call->L, 2);
        sgl_free_record(call, index);
    }
}

void sgl_catch_up(const sgl_call *call) {
    sgl_world *world = call->world;
    sgl_runtime *runtime = &world->runtime;
    if (world->bridge->feed.presence.count == 0 && !runtime->counts.first_orphan)
        return;
    sgl_remember_frames(call);
    sgl_batch batch = sgl_open_batch(world);
    drain_presence(call);
    for (uint32_t index = runtime->counts.first_orphan; index;
         index = runtime->components[index].next)
        sgl_add_to_batch(world, index);
    sort_batch(world, batch);
    sgl_reconcile(call, batch);
    free_settled_orphans(call);
}
