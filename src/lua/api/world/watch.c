/* `Watch`, and a watcher's userdata, whose user value is its world. */
#include "embed/entities.h"
#include "lua/runtime/components.h"
#include "lua/support/module.h"
#include "lua/support/output.h"

typedef struct sgl_watcher {
    const sgl_type *type;
    sgl_world *world;
    sg_watcher *core; /* NULL once closed */
    uint32_t polls;
    bool filters_by_class;
    bool undelivered; /* the last poll raised before the script had its changes */
} sgl_watcher;

static const sgl_type watcher_type = {"watcher", sizeof(sgl_watcher)};

enum { MOVED = 2, ENTERED, LEFT, CHANGED };

static sgl_watcher *check_open(lua_State *L) {
    sgl_watcher *self = sgl_check(L, 1, "self", &watcher_type);
    if (!self->world->core)
        sgl_status_error(L, SG_ERROR_CLOSED);
    if (!self->core)
        sgl_error(L, "the watcher is closed");
    return self;
}

/* Replaces a single tag at `index` with a list of it, checks the list, and returns its length. */
static size_t check_tags(lua_State *L, int index) {
    if (lua_isnil(L, index))
        return 0;
    if (lua_type(L, index) != LUA_TSTRING && !lua_istable(L, index))
        sgl_type_error(L, index, "Tag", "a string or a list of strings");
    bool is_list = lua_istable(L, index);
    size_t count = is_list ? sgl_check_list(L, index, "Tag") : 1, length = 0;
    if (count == 0)
        sgl_error(L, "Tag must not be an empty list");
    /* A copy, which no finalizer can edit. */
    lua_createtable(L, (int)count, 0);
    for (lua_Integer place = 1; place <= (lua_Integer)count; place++) {
        if (is_list)
            lua_rawgeti(L, index, place);
        else
            lua_pushvalue(L, index);
        sgl_check_string(L, lua_gettop(L), "each Tag", &length);
        lua_rawseti(L, -2, place);
    }
    lua_replace(L, index);
    return count;
}

/* Fills in the filter's tags from the list at `tags`, and makes the watcher. It cannot raise, so no
 * reference to a tag is lost. */
static sg_status open_watcher(lua_State *L, sgl_watcher *self, sg_watch_filter filter, int tags) {
    sg_world *core = self->world->core;
    sg_status status = core ? SG_OK : SG_ERROR_CLOSED;
    size_t made = 0;
    for (size_t length = 0; status == SG_OK && made < filter.tag_count; made++) {
        lua_rawgeti(L, tags, (lua_Integer)made + 1);
        const char *text = lua_tolstring(L, -1, &length);
        filter.tags[made] = sg_make_tag(core, text, length);
        status = filter.tags[made] ? SG_OK : SG_ERROR_MEMORY;
        lua_pop(L, 1);
    }
    if (status == SG_OK)
        status = sg_watch(core, &filter, &self->core);
    while (made > 0)
        sg_release_label(core, filter.tags[--made]);
    return status;
}

static int watch(lua_State *L) {
    static const char *const keys[] = {"Tag", "Component", NULL};
    sgl_world *world = sgl_check_world(L, 1, "self");
    lua_settop(L, 2);
    int tags = sgl_push_options(L, 2, "filter", keys), component = tags + 1;
    sg_watch_filter filter = {.tag_count = check_tags(L, tags)};
    const sgl_class *class =
        lua_isnil(L, component) ? NULL : sgl_check_class(L, component, "Component");
    if (filter.tag_count > 0)
        filter.tags = lua_newuserdatauv(L, filter.tag_count * sizeof(sg_label), 0);

    /* The collector sees only the small userdata, and would let dropped watchers pile up. */
    sgl_charge_collector(L, sg_world_stats(world->core).entities * sizeof(uint32_t));
    sgl_watcher *self = sgl_new(L, &watcher_type, 1);
    *self = (sgl_watcher){.type = &watcher_type, .world = world};
    int made = lua_gettop(L);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, made, 1);

    if (class && sgl_is_transform_class(class)) {
        filter.needs_transform = true;
    } else if (class) {
        sgl_check_world(L, 1, "self");
        sgl_call call = sgl_begin_call(L, 1);
        sgl_adopt(&call);
        filter.class_label = sgl_make_class_label(&call, component);
        self->filters_by_class = true;
    }
    SGL_TRY(L, world, open_watcher(L, self, filter, tags));
    lua_pushvalue(L, made);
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

/* Leaves a table at each of the four indexes, but for `changed` if only the other three are given:
 * such a caller expects no garbage. */
static void prepare_arrays(lua_State *L) {
    static const char *const names[] = {"moved", "entered", "left", "changed"};
    bool three_given = lua_isnil(L, CHANGED) && !lua_isnil(L, MOVED) && !lua_isnil(L, ENTERED) &&
                       !lua_isnil(L, LEFT);
    for (int array = MOVED; array <= (three_given ? LEFT : CHANGED); array++) {
        sgl_prepare_output(L, array, names[array - MOVED], 0);
        for (int earlier = MOVED; earlier < array; earlier++)
            if (lua_rawequal(L, earlier, array))
                sgl_error(L, "%s and %s must be different tables", names[earlier - MOVED],
                          names[array - MOVED]);
    }
}

/* A record that C has added has no component, and so no class, until it is given one. */
static void add_missing_components(lua_State *L) {
    lua_getiuservalue(L, 1, 1);
    sgl_call call = sgl_begin_call(L, lua_gettop(L));
    sgl_adopt(&call);
    lua_settop(L, CHANGED);
}

static int poll_changes(lua_State *L) {
    bool filters_by_class = check_open(L)->filters_by_class;
    lua_settop(L, CHANGED);
    luaL_checkstack(L, FETCHED_TOGETHER + LUA_MINSTACK, NULL);
    prepare_arrays(L);
    if (filters_by_class && check_open(L))
        add_missing_components(L);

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
    size_t count = 0;
    const sg_entity *changed = sg_watcher_changed(self->core, &count);
    if (!lua_isnil(L, CHANGED))
        deliver(L, self, CHANGED, changed, count);
    else
        lua_pushnil(L);
    lua_pushboolean(L, sg_watcher_saw_restore(self->core));
    self->undelivered = false;
    return 5;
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
