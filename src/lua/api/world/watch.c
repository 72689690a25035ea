/* A watcher's userdata. Its user value is its world. */
#include "core/store/world.h"
#include "core/watch/watcher.h"
#include "lua/runtime/handles.h"
#include "lua/support/module.h"
#include "lua/support/output.h"

typedef struct sgl_watcher {
    const sgl_type *type;
    sgl_world *world;
    sg_watcher *core; /* NULL once closed */
    uint32_t polls;
    bool undelivered; /* the last poll raised before the script had its changes */
} sgl_watcher;

static const sgl_type watcher_type = {"watcher", sizeof(sgl_watcher)};

enum { MOVED = 2, ENTERED, LEFT };

static sgl_watcher *check_open(lua_State *L) {
    sgl_watcher *self = sgl_check(L, 1, "self", &watcher_type);
    if (!self->world->core)
        sgl_status_error(L, SG_ERROR_CLOSED);
    if (!self->core)
        sgl_error(L, "the watcher is closed");
    return self;
}

static int watch(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "self");
    /* The collector sees only the small userdata, and would let dropped watchers pile up. */
    sgl_charge_collector(L, sg_world_stats(world->core).entities * sizeof(uint32_t));
    sgl_watcher *self = sgl_new(L, &watcher_type, 1);
    *self = (sgl_watcher){.type = &watcher_type, .world = world};
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    SGL_TRY(L, world, sg_watcher_create(world->core, &self->core));
    return 1;
}

enum { FETCHED_TOGETHER = 64 };

/* In a large world each handle is a cache miss, and in this short loop the misses overlap. */
static void fetch_handles(lua_State *L, const sg_entity *ids, size_t count) {
    int top = lua_gettop(L);
    sgl_push_world_value(L, 1, SGL_WORLD_HANDLES);
    if (lua_istable(L, -1))
        for (size_t i = 0; i < count && i < FETCHED_TOGETHER; i++)
            lua_rawgeti(L, top + 2, (sg_slot)ids[i]);
    lua_settop(L, top);
}

static void deliver(lua_State *L, const sgl_watcher *self, int array, const sg_entity *ids,
                    size_t count) {
    const uint32_t poll = self->polls;
    lua_Integer length = 0;
    for (size_t i = 0; i < count; i++) {
        if (array != LEFT && i % FETCHED_TOGETHER == 0)
            fetch_handles(L, ids + i, count - i);
        if (array == LEFT)
            lua_pushinteger(L, (lua_Integer)ids[i]);
        else
            sgl_push_entity(L, 1, ids[i]);
        /* That may have run a finalizer, which can free `ids` or destroy the entity. */
        if (!self->core || self->polls != poll)
            sgl_error(L, "a finalizer polled or closed the watcher during the call");
        if (lua_isnil(L, -1))
            lua_pop(L, 1);
        else
            lua_rawseti(L, array, ++length);
    }
    sgl_finish_output(L, array, length);
}

static int poll_changes(lua_State *L) {
    check_open(L);
    lua_settop(L, LEFT);
    luaL_checkstack(L, FETCHED_TOGETHER + LUA_MINSTACK, NULL);
    sgl_prepare_output(L, MOVED, "moved", 0);
    sgl_prepare_output(L, ENTERED, "entered", 0);
    sgl_prepare_output(L, LEFT, "left", 0);
    if (lua_rawequal(L, MOVED, ENTERED) || lua_rawequal(L, MOVED, LEFT) ||
        lua_rawequal(L, ENTERED, LEFT))
        sgl_error(L, "moved, entered and left must be three different tables");

    sgl_watcher *self = check_open(L);
    if (self->undelivered)
        sg_watcher_undo_poll(self->core);
    self->undelivered = false;
    self->polls++;
    sg_changes changes;
    SGL_TRY(L, self->world, sg_watcher_poll(self->core, &changes));
    self->undelivered = true;
    deliver(L, self, MOVED, changes.moved, changes.moved_count);
    deliver(L, self, ENTERED, changes.entered, changes.entered_count);
    deliver(L, self, LEFT, changes.left, changes.left_count);
    self->undelivered = false;
    return 3;
}

static void release(sgl_watcher *self) {
    sg_watcher_free(self->core);
    self->core = NULL;
}

static int close_watcher(lua_State *L) {
    sgl_watcher *self = sgl_check(L, 1, "self", &watcher_type);
    /* An origin may be running inside this watcher's poll. */
    if (sg_check_writable(self->world->core) == SG_ERROR_BUSY)
        sgl_status_error(L, SG_ERROR_BUSY);
    release(self);
    return 0;
}

static int collect_watcher(lua_State *L) {
    sgl_watcher *self = sgl_check(L, 1, "self", &watcher_type);
    if (!sgl_postpone_collection(L, self->world))
        release(self);
    return 0;
}

static int watcher_to_string(lua_State *L) {
    const sgl_watcher *self = sgl_check(L, 1, "self", &watcher_type);
    lua_pushstring(L, self->core && self->world->core ? "watcher" : "watcher (closed)");
    return 1;
}

void sgl_open_watch(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", collect_watcher},
                                           {"__close", close_watcher},
                                           {"__tostring", watcher_to_string},
                                           {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"Poll", poll_changes}, {"Close", close_watcher}, {NULL, NULL}};
    static const luaL_Reg world_methods[] = {{"Watch", watch}, {NULL, NULL}};
    sgl_define(L, &watcher_type, metamethods);
    sgl_add_methods(L, &watcher_type, methods);
    sgl_add_methods(L, &sgl_world_type, world_methods);
}
