/* The binding's side of core/store/scripts.h: it answers the engine, and follows a snapshot that C
 * restores. The engine may call from inside any of its functions, so no script runs here. */
#include "embed/storage.h"
#include "lua/runtime/builtins.h"
#include "lua/runtime/rewinds.h"
#include "lua/support/arguments.h"

static sgl_bridge *bridge_of(sg_scripts *scripts) {
    return (sgl_bridge *)(void *)((char *)scripts - offsetof(sgl_bridge, scripts));
}

/* Pushes the world on a thread that is free to use, and returns that thread. It is NULL, with
 * nothing pushed, if there is no memory or the world is being collected. */
static lua_State *push_world(sg_scripts *scripts) {
    const sgl_bridge *bridge = bridge_of(scripts);
    lua_State *L = bridge->caller ? bridge->caller : bridge->main_thread;
    if (!sgl_has_stack_room(L))
        return NULL;
    sgl_push_view(L, bridge->core);
    if (lua_touserdata(L, -1) == bridge->view)
        return L;
    lua_pop(L, 1);
    return NULL;
}

static void end_playback(sg_scripts *scripts, uint64_t serial) {
    lua_State *L = push_world(scripts);
    if (!L)
        return;
    lua_getiuservalue(L, -1, SGL_WORLD_TICKETS);
    if (lua_rawgeti(L, -1, (lua_Integer)serial) != LUA_TNIL)
        sgl_is_running(lua_touserdata(L, -1));
    lua_pop(L, 3);
}

/* Whether any value in one of the world's tables is a table with entries or with a metatable.
 * Reading an entity's Data makes an empty table, which is no state. */
static bool holds_anything(lua_State *L, int view, int user_value) {
    bool found = false;
    lua_getiuservalue(L, view, user_value);
    int table = lua_gettop(L);
    for (lua_pushnil(L); !found && lua_next(L, table); lua_settop(L, table + 1))
        found = lua_istable(L, -1) && (sgl_has_entries(L, table + 2) || lua_getmetatable(L, -1));
    lua_settop(L, table - 1);
    return found;
}

/* A built-in component counts if it has a value that its record cannot hold, such as a renderer's
 * handle. It can raise. */
static bool has_script_components(const sgl_call *call) {
    lua_State *L = call->L;
    const sgl_runtime *runtime = &call->world->runtime;
    int top = lua_gettop(L);
    for (uint32_t index = 1; index < runtime->counts.component_count; index++) {
        const sgl_component *component = &runtime->components[index];
        if (!component->entity || sgl_is_transform_class(component->class))
            continue;
        if (!component->class->is_built_in || component->class->pool == SG_POOL_KINDS)
            return true;
        if (component->orphaned || !sg_is_valid(call->world->core, component->entity))
            continue;
        lua_rawgeti(L, call->objects, index);
        sgl_push_unrecorded_values(L, -1);
        if (!lua_isnil(L, -1))
            return true;
        lua_settop(L, top);
    }
    return false;
}

static bool has_activities(const sgl_runtime *runtime) {
    for (uint32_t index = 1; index < runtime->counts.activity_count; index++)
        if (runtime->activities[index].serial)
            return true;
    return false;
}

/* Work that may raise. It has the world at index 1, and its own data. */
typedef struct request {
    bool (*work)(lua_State *L, const struct request *given);
    const sg_snapshot *snapshot;
    sg_entity entity;
    uint32_t number;
    bool succeeded;
} request;

/* (world, request) */
static int serve_request(lua_State *L) {
    request *given = lua_touserdata(L, 2);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    given->succeeded = given->work(L, given);
    return 0;
}

/* The collector is stopped meanwhile, since a finalizer must not run inside the core. */
static bool serve(sg_scripts *scripts, request given) {
    lua_State *L = push_world(scripts);
    if (!L)
        return false;
    bool was_collecting = sgl_pause_collector(L);
    lua_pushcfunction(L, serve_request);
    lua_insert(L, -2);
    lua_pushlightuserdata(L, &given);
    bool served = lua_pcall(L, 2, 0, 0) == LUA_OK;
    lua_pop(L, !served);
    sgl_resume_collector(L, was_collecting);
    return served && given.succeeded;
}

static bool is_free_of_state(lua_State *L, const request *given) {
    (void)given;
    sgl_call call = sgl_begin_call(L, 1);
    const sgl_runtime *runtime = &call.world->runtime;
    /* In the middle of a tick or a hook, the Lua stack is state too. */
    return !runtime->ticking && runtime->batched_count == 0 && !has_activities(runtime) &&
           !sg_has_callbacks_of(call.world->core, call.world->bridge) &&
           !has_script_components(&call) && !holds_anything(L, 1, SGL_WORLD_DATA) &&
           !holds_anything(L, 1, SGL_WORLD_STATE);
}

static bool has_state(sg_scripts *scripts) {
    return !serve(scripts, (request){.work = is_free_of_state});
}

static bool note_handle(lua_State *L, const request *given) {
    ((sgl_world *)lua_touserdata(L, 1))->may_reissue_ids = true;
    sgl_note_handle(L, 1, given->entity, given->number);
    return true;
}

static bool note_birth(sg_scripts *scripts, sg_entity entity, uint32_t number) {
    return serve(scripts, (request){note_handle, .entity = entity, .number = number});
}

static bool reserve_handles(lua_State *L, const request *given) {
    sgl_reserve_handles(L, 1, given->snapshot);
    sgl_settle_tickets(L, 1, 0);
    return true;
}

static bool prepare_restore(sg_scripts *scripts, const sg_snapshot *snapshot) {
    sg_bitset_clear(&bridge_of(scripts)->feed.reborn);
    return serve(scripts, (request){reserve_handles, .snapshot = snapshot});
}

/* The snapshot may be older than the components that stand for its records, and so lack their
 * labels. A component whose label cannot be held is dropped, and made again when it is needed. */
static void hold_labels_again(const sgl_call *call) {
    sgl_world *world = call->world;
    for (uint32_t index = 1; index < world->runtime.counts.component_count; index++) {
        const sgl_component *component = &world->runtime.components[index];
        sg_slot slot =
            component->orphaned ? SG_NO_SLOT : sg_slot_of(world->core, component->entity);
        if (slot && !sg_hold_label(world->core, slot, component->label)) {
            sgl_drop_adopted(call, index);
            sg_bitset_add(&world->bridge->feed.edited, slot);
        }
    }
}

static void forget_revived_outcomes(lua_State *L, int view) {
    lua_getiuservalue(L, view, SGL_WORLD_TICKETS);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        sgl_ticket *ticket = lua_touserdata(L, -1);
        if (sgl_is_running(ticket))
            ticket->finished = false;
    }
    lua_pop(L, 1);
}

/* The world has no script state, so only handles, tickets and built-in components have to follow.
 * Records that have come or gone are in the journal, as after any edit from C. */
static void follow_restore(sg_scripts *scripts) {
    lua_State *L = push_world(scripts);
    if (!L)
        return;
    int view = lua_gettop(L);
    sgl_call call = sgl_begin_call(L, view);
    sg_world *core = call.world->core;
    lua_getiuservalue(L, view, SGL_WORLD_DATA);
    int data = lua_gettop(L);
    sgl_rebirths given = sgl_push_rebirths(L, view);
    SG_BITSET_EACH (slot, &call.world->bridge->feed.reborn) {
        bool lives = sg_node_has(core, slot, SG_NODE_LIVE);
        sgl_swap_handle(&given, slot, lives ? sg_birth_number(core, sg_id_of(core, slot)) : 0);
        sgl_clear_slot(&call, slot);
        if (lua_rawgeti(L, data, slot) != LUA_TNIL) {
            lua_pushnil(L);
            lua_rawseti(L, data, slot);
        }
        lua_pop(L, 1);
        sg_bitset_add(&call.world->bridge->feed.edited, slot);
    }
    hold_labels_again(&call);
    forget_revived_outcomes(L, view);
    lua_settop(L, view - 1);
}

void sgl_answer_engine(lua_State *L, sgl_world *world) {
    static const sg_scripts_type type = {has_state, end_playback, note_birth, prepare_restore,
                                         follow_restore};
    lua_pushcfunction(L, serve_request); /* LuaJIT allocates the first time */
    lua_pop(L, 1);
    world->may_reissue_ids = sg_has_had_snapshot(world->core);
    world->bridge->scripts.type = &type;
    sg_attach_scripts(world->core, &world->bridge->scripts);
}
