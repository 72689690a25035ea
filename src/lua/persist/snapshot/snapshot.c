/* `world:Snapshot`. restore.c has `world:Restore`. */
#include "lua/persist/snapshot/snapshot.h"

#include "lua/runtime/events.h"
#include "lua/runtime/rewinds.h"
#include "lua/support/module.h"

typedef struct snapshot_handle {
    const sgl_type *type;
    sgl_snapshot *snapshot;
} snapshot_handle;

static const sgl_type snapshot_type = {"snapshot", sizeof(snapshot_handle)};

static sgl_snapshot *snapshot_at(lua_State *L, int index, const char *name) {
    return ((snapshot_handle *)sgl_check(L, index, name, &snapshot_type))->snapshot;
}

/* One of the runtime's arrays: where its pointer is in an sgl_runtime, and the bytes in use. */
typedef struct runtime_array {
    size_t pointer, size;
} runtime_array;

static char *array_in(const sgl_runtime *runtime, const runtime_array *array) {
    char *items = NULL;
    memcpy((void *)&items, (const char *)runtime + array->pointer, sizeof items);
    return items;
}

#define ARRAY(array, count)                                                                        \
    (runtime_array) {                                                                              \
        offsetof(sgl_runtime, array), (count) * sizeof *runtime->array                             \
    }

/* A world with a waiting task cannot be snapshotted, so the scheduler's lines and queues are left
 * out. */
static void list_arrays(const sgl_runtime *runtime, runtime_array arrays[SGL_ARRAYS]) {
    const runtime_array all[SGL_ARRAYS] = {
        ARRAY(first_components, runtime->slot_capacity),
        ARRAY(components, runtime->counts.component_count),
        ARRAY(activities, runtime->counts.activity_count),
        ARRAY(queues[SGL_TIMERS].items, runtime->queues[SGL_TIMERS].count),
        ARRAY(rosters[0].turns.items, runtime->rosters[0].turns.count),
        ARRAY(rosters[1].turns.items, runtime->rosters[1].turns.count)};
    memcpy(arrays, all, sizeof all);
}

sgl_world *sgl_check_between_ticks(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "self");
    SGL_TRY(L, world, sg_check_writable(world->core));
    bool busy = world->runtime.ticking || world->runtime.batched_count > 0;
    for (const sgl_frame *frame = world->runtime.shared->frame; frame; frame = frame->outer)
        busy |= frame->world == world;
    if (busy)
        sgl_error(L, "the world is in a Tick, a hook or a task; call this between ticks");
    return world;
}

sgl_snapshot *sgl_check_snapshot(lua_State *L, int index, const char *name,
                                 const sgl_world *world) {
    sgl_snapshot *snapshot = snapshot_at(L, index, name);
    if (snapshot->world != world)
        sgl_error(L, "%s is a snapshot of another world", name);
    if (snapshot->collected)
        sgl_error(L, "%s has been collected", name);
    return snapshot;
}

sgl_table_store sgl_push_table_store(lua_State *L, int index) {
    sgl_snapshot *snapshot = snapshot_at(L, index, "snapshot");
    lua_getiuservalue(L, index, SGL_SNAPSHOT_FIELDS);
    lua_getiuservalue(L, index, SGL_SNAPSHOT_WEAK_FIELDS);
    lua_getiuservalue(L, index, SGL_SNAPSHOT_TABLES);
    int top = lua_gettop(L);
    return (sgl_table_store){
        L, &snapshot->contents.kept, &snapshot->contents.allocator, top - 2, top - 1, top};
}

static void check_no_task(const sgl_call *call) {
    const sgl_runtime *runtime = &call->world->runtime;
    for (uint32_t index = 1; runtime->counts.task_count > 0; index++) {
        const sgl_activity *task = &runtime->activities[index];
        if (!task->serial || !sgl_is_task(task))
            continue;
        const char *what = task->kind == SGL_SIMULATION ? "OnSimulate" : "a task";
        sgl_push_owner(call, task->owner);
        sgl_error(call->L,
                  "%s of %s is waiting, and a coroutine cannot be rewound; write it as a routine "
                  "(sg.StartRoutine)",
                  what, task->owner ? luaL_tolstring(call->L, -1, NULL) : "the world");
    }
}

/* TARGET is the snapshot whose Lua part is filled: a new one itself, or else the spare. */
enum { VIEW = 1, SNAPSHOT, TARGET, MODE_KEY };

static void release_snapshot(sgl_held *block) {
    sgl_snapshot *snapshot = (sgl_snapshot *)block;
    runtime_array arrays[SGL_ARRAYS];
    list_arrays(&snapshot->runtime, arrays);
    for (int i = 0; i < SGL_ARRAYS; i++)
        sg_resize_array(&snapshot->allocator, (char *)&snapshot->runtime + arrays[i].pointer, 0, 1);
    sgl_free_kept(&snapshot->contents.allocator, &snapshot->contents.kept);
    SG_RESIZE(&snapshot->contents.allocator, snapshot->contents.outcomes, 0);
    sg_clear_snapshot(&snapshot->core);
    snapshot->collected = true;
}

static void push_new_snapshot(lua_State *L, sgl_world *world) {
    sgl_snapshot *snapshot = lua_newuserdatauv(L, sizeof *snapshot, 0);
    *snapshot = (sgl_snapshot){.block = {release_snapshot}, .world = world};
    snapshot->allocator.allocate = lua_getallocf(L, &snapshot->allocator.user);
    snapshot->contents.allocator = snapshot->allocator;
    snapshot_handle *handle = sgl_new(L, &snapshot_type, SGL_SNAPSHOT_VALUES);
    handle->snapshot = snapshot;
    lua_pushvalue(L, VIEW);
    lua_setiuservalue(L, -2, SGL_SNAPSHOT_WORLD);
    lua_insert(L, -2);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, -3, SGL_SNAPSHOT_HELD);
    sgl_hold(L, VIEW);
    for (int value = SGL_SNAPSHOT_LATE_TRANSFORMS; value <= SGL_SNAPSHOT_VALUES; value++) {
        if (value == SGL_SNAPSHOT_WEAK_FIELDS)
            sgl_push_weak_table(L, "v");
        else
            lua_newtable(L);
        lua_setiuservalue(L, -2, value);
    }
}

/* The world finds its spare in its weak table of births, under a key that is no birth number. */
static void push_spare(lua_State *L, sgl_world *world) {
    enum { SPARE_KEY = -1 };
    lua_getiuservalue(L, VIEW, SGL_WORLD_BIRTHS);
    if (lua_rawgeti(L, -1, SPARE_KEY) == LUA_TNIL || snapshot_at(L, -1, "spare")->collected) {
        lua_pop(L, 1);
        push_new_snapshot(L, world);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, SPARE_KEY);
    }
    lua_replace(L, -2);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, SNAPSHOT, SGL_SNAPSHOT_SPARE);
}

static void swap_contents(lua_State *L, sgl_snapshot *snapshot, sgl_snapshot *spare) {
    sgl_contents filled = spare->contents;
    spare->contents = snapshot->contents;
    snapshot->contents = filled;
    for (int value = SGL_SNAPSHOT_FIELDS; value <= SGL_SNAPSHOT_VALUES; value++) {
        lua_getiuservalue(L, SNAPSHOT, value);
        lua_getiuservalue(L, TARGET, value);
        lua_setiuservalue(L, SNAPSHOT, value);
        lua_setiuservalue(L, TARGET, value);
    }
}

/* It may raise, since the core holds nothing meanwhile. */
static bool note_birth(void *user, sg_entity entity, uint32_t number) {
    sgl_note_handle(user, VIEW, entity, number);
    return true;
}

static void reserve_arrays(lua_State *L, sgl_snapshot *snapshot) {
    runtime_array arrays[SGL_ARRAYS];
    list_arrays(&snapshot->world->runtime, arrays);
    for (int i = 0; i < SGL_ARRAYS; i++) {
        size_t capacity = arrays[i].size + arrays[i].size / 8;
        if (arrays[i].size <= snapshot->capacities[i])
            continue;
        if (!sg_resize_array(&snapshot->allocator, (char *)&snapshot->runtime + arrays[i].pointer,
                             capacity, 1))
            sgl_status_error(L, SG_ERROR_MEMORY);
        snapshot->capacities[i] = capacity;
    }
}

void sgl_copy_runtime(sgl_runtime *to, const sgl_runtime *from) {
    runtime_array arrays[SGL_ARRAYS];
    list_arrays(from, arrays);
    for (int i = 0; i < SGL_ARRAYS; i++)
        if (arrays[i].size > 0)
            memcpy(array_in(to, &arrays[i]), array_in(from, &arrays[i]), arrays[i].size);
    to->counts = from->counts;
    to->queues[SGL_TIMERS].count = from->queues[SGL_TIMERS].count;
    for (int which = 0; which < SGL_ROSTERS; which++) {
        to->rosters[which].turns.count = from->rosters[which].turns.count;
        to->rosters[which].has_ended = from->rosters[which].has_ended;
    }
}

void sgl_cut_list(lua_State *L, int list, lua_Integer count) {
    for (; lua_rawgeti(L, list, ++count) != LUA_TNIL; lua_pop(L, 1)) {
        lua_pushnil(L);
        lua_rawseti(L, list, count);
    }
    lua_settop(L, list - 1);
}

/* Holds the handle of each entity that has Data, and drops the Data of those that C destroyed. */
static void hold_data_owners(lua_State *L, const sg_world *core) {
    lua_getiuservalue(L, VIEW, SGL_WORLD_HANDLES);
    lua_getiuservalue(L, VIEW, SGL_WORLD_DATA);
    lua_getiuservalue(L, TARGET, SGL_SNAPSHOT_HANDLES);
    int held = lua_gettop(L), data = held - 1, handles = held - 2;
    lua_Integer count = 0;
    for (lua_pushnil(L); lua_next(L, data); lua_settop(L, held + 1)) {
        lua_rawgeti(L, handles, lua_tointeger(L, held + 1));
        const sgl_entity *handle = lua_touserdata(L, -1);
        if (handle && sg_is_valid(core, handle->id))
            lua_rawseti(L, held, ++count);
        else {
            lua_pushvalue(L, held + 1);
            lua_pushnil(L);
            lua_rawset(L, data);
        }
    }
    sgl_cut_list(L, held, count);
}

static void hold_listeners(const sgl_call *call) {
    lua_State *L = call->L;
    lua_getiuservalue(L, TARGET, SGL_SNAPSHOT_SUBSCRIPTIONS);
    int held = lua_gettop(L);
    sgl_cut_list(L, held, sgl_note_listeners(call, held));
}

static void charge_collector(lua_State *L, sgl_snapshot *snapshot) {
    size_t bytes = snapshot->allocator.bytes + snapshot->contents.allocator.bytes +
                   snapshot->core.allocator.bytes;
    if (bytes > snapshot->charged_bytes) {
        size_t growth = bytes - snapshot->charged_bytes;
        snapshot->charged_bytes = bytes;
        sgl_charge_collector(L, growth);
    }
}

static int take_snapshot(lua_State *L) {
    sgl_world *world = sgl_check_between_ticks(L);
    world->may_reissue_ids = true;
    lua_settop(L, SNAPSHOT);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    if (lua_isnil(L, SNAPSHOT)) {
        push_new_snapshot(L, world);
        lua_copy(L, TARGET, SNAPSHOT);
    } else {
        sgl_check_snapshot(L, SNAPSHOT, "reuse", world);
        push_spare(L, world);
    }
    lua_pushliteral(L, "__mode");
    sgl_check_between_ticks(L);
    sgl_call call = sgl_begin_call(L, VIEW);
    sgl_adopt(&call);
    SGL_TRY(L, world, sg_update(world->core));

    /* No script runs from here on. */
    sgl_snapshot *snapshot = sgl_check_snapshot(L, SNAPSHOT, "reuse", sgl_check_between_ticks(L));
    sgl_snapshot *target = sgl_check_snapshot(L, TARGET, "reuse", world);
    check_no_task(&call);
    SGL_TRY(L, world, sg_prepare_snapshot(world->core, &snapshot->core, note_birth, L));
    reserve_arrays(L, snapshot);
    hold_data_owners(L, world->core);
    sgl_table_store store = sgl_push_table_store(L, TARGET);
    sgl_keep_tables(&store, VIEW, MODE_KEY);
    sgl_keep_outcomes(&call, &target->contents);
    hold_listeners(&call);

    /* Nothing fails from here on. */
    swap_contents(L, snapshot, target);
    sg_fill_snapshot(world->core, &snapshot->core);
    sgl_copy_runtime(&snapshot->runtime, &world->runtime);
    snapshot->runtime.slot_capacity = world->runtime.slot_capacity;

    lua_settop(L, SNAPSHOT);
    charge_collector(L, snapshot);
    return 1;
}

static int collect_snapshot(lua_State *L) {
    sgl_snapshot *snapshot = snapshot_at(L, 1, "self");
    if (sgl_postpone_collection(L, snapshot->world))
        return 0;
    lua_getiuservalue(L, 1, SGL_SNAPSHOT_WORLD);
    sgl_drop_held(L, lua_gettop(L), &snapshot->block);
    return 0;
}

static int snapshot_to_string(lua_State *L) {
    const sgl_snapshot *snapshot = snapshot_at(L, 1, "self");
    if (snapshot->core.filled)
        lua_pushfstring(L, "snapshot at %f s", (lua_Number)sg_snapshot_time(&snapshot->core));
    else
        lua_pushliteral(L, "snapshot (empty)");
    return 1;
}

void sgl_open_snapshot(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__gc", collect_snapshot}, {"__tostring", snapshot_to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"Snapshot", take_snapshot}, {"Restore", sgl_restore}, {NULL, NULL}};
    sgl_define(L, &snapshot_type, metamethods);
    sgl_add_methods(L, &sgl_world_type, methods);
}
