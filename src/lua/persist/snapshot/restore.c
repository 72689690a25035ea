/* `world:Restore`. All that needs memory comes first, in a form that can be undone. */
#include "lua/persist/snapshot/snapshot.h"
#include "lua/runtime/events.h"
#include "lua/runtime/lifecycle.h"
#include "lua/runtime/rewinds.h"
#include "lua/runtime/routines.h"

enum { VIEW = 1, SNAPSHOT };

/* An entity's transform component is made when a script first asks for it, which may be after the
 * snapshot. To the script it was always there, so it must stay on its entity, or come back with it.
 * This lists the entity and the table of each such component. The snapshot is the call's argument.
 */
static void list_late_transforms(const sgl_call *call, const sgl_table_store *store) {
    lua_State *L = call->L;
    lua_getiuservalue(L, SGL_ARGUMENT, SGL_SNAPSHOT_LATE_TRANSFORMS);
    int list = lua_gettop(L), late = list + 1, component = list + 2, entity = list + 3;
    lua_Integer length = 0;
    bool any = lua_getiuservalue(L, call->view, SGL_WORLD_LATE_TRANSFORMS) == LUA_TTABLE;
    for (lua_pushnil(L); any && lua_next(L, late); lua_settop(L, component)) {
        if (sgl_is_kept(store, component) ||
            sgl_push_entity_field(L, component) != lua_touserdata(L, entity))
            continue;
        lua_rawseti(L, list, ++length);
        lua_pushvalue(L, component);
        lua_rawseti(L, list, ++length);
    }
    sgl_cut_list(L, list, length);
}

/* Puts those components back, where the restored entity has a transform. */
static void attach_late_transforms(const sgl_call *call, void *unused) {
    (void)unused;
    lua_State *L = call->L;
    lua_getiuservalue(L, SGL_ARGUMENT, SGL_SNAPSHOT_LATE_TRANSFORMS);
    int list = lua_gettop(L);
    for (lua_Integer place = 1; lua_rawgeti(L, list, place) != LUA_TNIL; place += 2) {
        sg_entity entity = sg_lua_to_entity(L, -1);
        lua_rawgeti(L, list, place + 1);
        if (sg_has_transform(call->world->core, entity))
            sgl_adopt_component(call, entity);
        lua_settop(L, list);
    }
    sgl_cut_list(L, list, 0);
}

static bool are_other_worlds_open(const sgl_call *call) {
    lua_State *L = call->L;
    bool found = false;
    sgl_push_views(L);
    int views = lua_gettop(L);
    for (lua_pushnil(L); !found && lua_next(L, views); lua_pop(L, 1))
        found = lua_touserdata(L, -1) != call->world;
    lua_settop(L, views - 1);
    return found;
}

/* The class of a kept component that has since joined another world, or NULL. Rewinding it would
 * take it from its entity there. This follows sgl_prepare_tables, which marks what has changed. */
static const sgl_class *find_moved_component(const sgl_call *call, const sgl_table_store *store) {
    lua_State *L = call->L;
    int component = lua_gettop(L) + 1;
    for (uint32_t which = 0; which < store->kept->table_count; which++) {
        const sgl_kept_table *entry = &store->kept->tables[which];
        if (!entry->class || !entry->changed)
            continue;
        lua_rawgeti(L, store->held_tables, (lua_Integer)which + 1);
        const sgl_entity *entity = sgl_push_entity_field(L, component);
        bool moved =
            entity && entity->world != call->world && sgl_is_on_entity(L, component, entity);
        lua_settop(L, component - 1);
        if (moved)
            return entry->class;
    }
    return NULL;
}

static void prepare_lua(const sgl_call *call, void *context) {
    const sgl_snapshot *snapshot = context;
    lua_State *L = call->L;
    if (snapshot->collected)
        sgl_error(L, "snapshot has been collected");
    for (int which = 0; which < SGL_ROSTERS; which++)
        if (!sgl_reserve_turns(sg_allocator_of(call->world->core),
                               &call->world->runtime.rosters[which].turns,
                               snapshot->runtime.rosters[which].turns.count))
            sgl_status_error(L, SG_ERROR_MEMORY);
    sgl_reserve_handles(L, call->view, &snapshot->core);
    sgl_table_store store = sgl_push_table_store(L, SGL_ARGUMENT);
    list_late_transforms(call, &store);
    sgl_prepare_tables(&store);
}

/* Records */

/* A component that was added since goes with its entity or, if that stays, is free again. */
static void free_later_components(const sgl_call *call, const sgl_snapshot *snapshot,
                                  const sgl_table_store *store) {
    const sgl_runtime *now = &call->world->runtime, *then = &snapshot->runtime;
    for (uint32_t index = 1; index < now->counts.component_count; index++) {
        const sgl_component *component = &now->components[index];
        if (!component->entity || (index < then->counts.component_count &&
                                   then->components[index].added == component->added))
            continue;
        lua_rawgeti(call->L, call->objects, index);
        const sgl_entity *entity = sgl_push_entity_field(call->L, -1);
        if (entity && sg_is_valid(entity->world->core, entity->id) && !sgl_is_kept(store, -2))
            sgl_clear_entity_field(call, index);
        lua_pop(call->L, 2);
    }
}

/* sgl_restore_routines fills the scheduler's lists again. */
static void copy_records(sgl_runtime *runtime, const sgl_runtime *then) {
    sgl_copy_runtime(runtime, then);
    for (sg_slot slot = then->slot_capacity; slot < runtime->slot_capacity; slot++)
        runtime->first_components[slot] = 0;
    runtime->queues[SGL_SLEEPERS].count = runtime->queues[SGL_READY].count = runtime->line.count =
        0;
    sg_bitset_clear(&runtime->joiners);
}

/* Works out again what the snapshot does not hold. */
static void relist_components(sgl_world *world) {
    enum { TICK_HOOKS = (1 << SGL_ROSTERS) - 1 };
    sgl_runtime *runtime = &world->runtime;
    sg_bitset_clear(&runtime->receivers);
    sg_bitset_clear(&runtime->arrivals);
    for (uint32_t index = 1; index < runtime->counts.component_count; index++) {
        sgl_component *component = &runtime->components[index];
        if (!component->entity)
            continue;
        unsigned hooks = sgl_hooks_of(component);
        component->has_spare_thread = false;
        if (hooks >> SGL_ON_RECEIVE & 1 && !component->orphaned)
            sg_bitset_add(&runtime->receivers, index);
        if (component->began && (runtime->counts.rosters_reordered ||
                                 hooks >> SGL_ON_PRE_PHYSICS & TICK_HOOKS & ~component->listed))
            sg_bitset_add(&runtime->arrivals, index);
        if (component->phase != sgl_natural_phase(world, component) ||
            !sg_slot_of(world->core, component->entity))
            sg_bitset_add(&world->bridge->feed.presence, (sg_slot)component->entity);
    }
}

static void drop_spare_threads(lua_State *L) {
    lua_getiuservalue(L, VIEW, SGL_WORLD_SPARE_THREADS);
    for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -4)) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
    }
    lua_pop(L, 1);
}

int sgl_restore(lua_State *L) {
    sgl_world *world = sgl_check_between_ticks(L);
    sgl_snapshot *snapshot = sgl_check_snapshot(L, SNAPSHOT, "snapshot", world);
    lua_settop(L, SNAPSHOT);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    lua_getiuservalue(L, SNAPSHOT, SGL_SNAPSHOT_SUBSCRIPTIONS);
    sgl_relist_listeners(L, lua_gettop(L));
    sgl_check_between_ticks(L);

    sgl_call call = sgl_begin_call(L, VIEW);
    sgl_table_store store = sgl_push_table_store(L, SNAPSHOT);
    if (!sgl_protect(&call, prepare_lua, snapshot, 0, SNAPSHOT)) {
        sgl_unprepare_tables(&store);
        return lua_error(L);
    }
    const sgl_class *moved =
        are_other_worlds_open(&call) ? find_moved_component(&call, &store) : NULL;
    if (moved) {
        sgl_unprepare_tables(&store);
        sgl_error(L,
                  "the snapshot's %s has moved to another world; call its RemoveFromEntity first",
                  moved->name);
    }
    sg_spares spares;
    sg_status status = sg_prepare_restore(world->core, &snapshot->core, &spares);
    if (status != SG_OK) {
        sgl_unprepare_tables(&store);
        sgl_status_error(L, status);
    }

    sgl_settle_tickets(L, VIEW, sg_snapshot_last_serial(&snapshot->core));
    sgl_rebirths given = sgl_push_rebirths(L, VIEW);
    sg_restore(world->core, &snapshot->core, &spares, sgl_swap_handle, &given);
    free_later_components(&call, snapshot, &store);
    sgl_restore_tables(&store);
    copy_records(&world->runtime, &snapshot->runtime);
    relist_components(world);
    sgl_restore_routines(&call);
    sgl_restore_outcomes(&call, &snapshot->contents);
    drop_spare_threads(L);
    /* The world has been restored. Without memory, a transform component is made again on need. */
    sgl_protect(&call, attach_late_transforms, NULL, 0, SNAPSHOT);
    return 0;
}
