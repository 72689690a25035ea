#include "lua/runtime/runtime.h"

#include "embed/world.h"
#include "lua/runtime/activities.h"
#include "lua/runtime/lifecycle.h"
#include "lua/runtime/rewinds.h"
#include "lua/support/module.h"

/* A bit for each kind of record that is a component too. */
static uint32_t component_pools(void) {
    uint32_t pools = 0;
    for (const sg_pool_type *const *type = sg_pool_types; *type; type++)
        pools |= (uint32_t)((*type)->classes != NULL) << (*type)->kind;
    return pools;
}

void sgl_start_runtime(lua_State *L, sgl_world *world) {
    sgl_runtime *runtime = &world->runtime;
    sg_world *core = world->core;
    runtime->shared->open_worlds++;
    sgl_anchor_bridge(L, lua_gettop(L));
    runtime->counts.class_revision = runtime->shared->class_revision;
    runtime->dt = sg_get_fixed_step(core);
    uint32_t pools = component_pools();
    if (!sg_open_feed(core, &world->bridge->feed,
                      (sg_feed_topics){.presence = true, .pools = pools}))
        sgl_status_error(L, SG_ERROR_MEMORY);
    for (sg_pool_kind kind = 0; kind < SG_POOL_KINDS; kind++)
        for (uint32_t i = 0; pools >> kind & 1 && i < sg_record_count(core, kind); i++)
            sg_bitset_add(&world->bridge->feed.edited, sg_record_owner(core, kind, i));
}

/* Runs no script. */
static void free_runtime(lua_State *L, int view) {
    sgl_world *world = lua_touserdata(L, view);
    sgl_runtime *runtime = &world->runtime;
    sg_world *core = world->core;
    sg_allocator *allocator = sg_allocator_of(core);
    /* A host that keeps the core is left with no trace of the scripts' classes. */
    for (uint32_t index = 1; sg_is_shared(core) && index < runtime->counts.component_count; index++)
        if (!runtime->components[index].orphaned)
            sg_drop_label(core, sg_slot_of(core, runtime->components[index].entity),
                          runtime->components[index].entity ? runtime->components[index].label : 0);
    for (sg_slot slot = SG_ROOT_SLOT; runtime->departures > 0 && slot < sg_slot_count(core); slot++)
        sg_node_set(core, slot, SGL_LEAVING | SGL_DYING, false);
    sgl_release_classes(L, view);
    SG_RESIZE(allocator, runtime->components, 0);
    SG_RESIZE(allocator, runtime->first_components, 0);
    SG_RESIZE(allocator, runtime->batched, 0);
    SG_RESIZE(allocator, runtime->activities, 0);
    SG_RESIZE(allocator, runtime->line.items, 0);
    SG_RESIZE(allocator, runtime->next_line.items, 0);
    for (int which = 0; which < SGL_ROSTERS; which++)
        SG_RESIZE(allocator, runtime->rosters[which].turns.items, 0);
    for (int which = 0; which < SGL_QUEUES; which++)
        SG_RESIZE(allocator, runtime->queues[which].items, 0);
    sg_bitset_free(allocator, &runtime->receivers);
    sg_bitset_free(allocator, &runtime->arrivals);
    sg_bitset_free(allocator, &runtime->joiners);
    runtime->shared->open_worlds--;
    *runtime = (sgl_runtime){.shared = runtime->shared};
}

/* The registry key of a weak table from each core to its userdata. */
static const char VIEWS_KEY;

void sgl_push_views(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &VIEWS_KEY);
}

void sgl_push_view(lua_State *L, const sg_world *core) {
    sgl_push_views(L);
    lua_rawgetp(L, -1, core);
    lua_remove(L, -2);
}

void sgl_set_view(lua_State *L, const sg_world *core) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &VIEWS_KEY);
    lua_insert(L, -2);
    lua_rawsetp(L, -2, core);
    lua_pop(L, 1);
}

void sgl_release_core(lua_State *L) {
    sgl_world *world = lua_touserdata(L, 1);
    sg_world *core = world->core;
    if (!core)
        return;
    sgl_settle_tickets(L, 1, 0);
    sgl_push_view(L, core);
    if (lua_rawequal(L, 1, -1)) {
        lua_pushnil(L);
        sgl_set_view(L, core);
    }
    free_runtime(L, 1);
    for (int user_value = 1; user_value < SGL_WORLD_BRIDGE; user_value++) {
        lua_pushnil(L);
        lua_setiuservalue(L, 1, user_value);
    }
    world->core = NULL;
    world->traces = NULL;
    sgl_cut_bridge(L, 1);
}

int sgl_close_world(lua_State *L) {
    sgl_world *world = sgl_check(L, 1, "self", &sgl_world_type);
    if (!world->core)
        return 0;
    SGL_TRY(L, world, sg_check_writable(world->core));
    lua_settop(L, 1);
    sgl_call call = sgl_begin_call(L, 1);
    if (sg_node_has(world->core, SG_ROOT_SLOT, SGL_LEAVING))
        return 0; /* an end hook is closing it again */
    if (!sgl_can_nest(&call))
        sgl_refuse_nesting(L);
    sgl_catch_up(&call);
    sgl_batch batch = sgl_open_batch(world);
    if (!sgl_gather(world, SG_ROOT_SLOT, false)) {
        sgl_close_batch(world, batch);
        sgl_status_error(L, SG_ERROR_MEMORY);
    }
    sgl_begin_departure(&call, &(sgl_departure){SG_ROOT_SLOT, 0}, 1, SGL_LEAVING | SGL_DYING,
                        batch);
    sgl_cancel_all(&call);
    if (world->core) {
        sgl_remember_frames(&call);
        sgl_release_core(L);
    }
    return sgl_finish_call(&call, 0);
}

void sgl_open_runtime(lua_State *L) {
    static const sgl_error_subject entity_as_subject = {&sgl_entity_type, sgl_push_entity_label};
    static void (*const parts[])(lua_State *) = {
        sgl_open_calls,   sgl_open_failures, sgl_open_classes,   sgl_open_copy,
        sgl_open_members, sgl_open_builtins, sgl_open_accessors, sgl_open_activities,
        sgl_open_waits,   sgl_open_timers,   sgl_open_events,    sgl_open_subscriptions};
    sgl_prepare_resuming(L);
    sgl_push_weak_table(L, "v");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &VIEWS_KEY);
    sgl_name_subject_in_errors(L, &entity_as_subject);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        parts[i](L);
        lua_settop(L, SGL_NATIVE);
    }
}
