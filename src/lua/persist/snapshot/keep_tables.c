/* Copying the contents of tables into a snapshot. It is a breadth-first walk, whose queue is the
 * list of kept tables. */
#include "lua/persist/snapshot/values.h"
#include "lua/runtime/activities.h"
#include "lua/runtime/classes.h"
#include "lua/runtime/copy.h"
#include "lua/runtime/registered.h"

typedef struct walk {
    sgl_table_store store;
    int view, mode_key;
    const sgl_world *world;
    bool any_registered, any_ticket_tables;
    uint32_t current; /* the table whose fields are being kept */
    bool is_root;     /* it is one of the world's own */
    /* Components of one class tend to come in runs. */
    const void *last_metatable;
    const sgl_class *last_class, *checked_class;
} walk;

static const void **find_seen(const sgl_kept *kept, const void *address) {
    uint32_t at = (uint32_t)((uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    for (;; at++) {
        const void **entry = &kept->seen[at & (kept->seen_capacity - 1)];
        if (!*entry || *entry == address)
            return entry;
    }
}

bool sgl_is_kept(const sgl_table_store *store, int index) {
    return *find_seen(store->kept, lua_topointer(store->L, index)) != NULL;
}

static void reserve_table(const sgl_table_store *store) {
    sgl_kept *kept = store->kept;
    uint32_t capacity = kept->table_capacity ? 2 * kept->table_capacity : 16;
    if (capacity > SG_MAX_ENTITIES || !SG_RESIZE(store->allocator, kept->tables, capacity) ||
        !sg_resize_array(store->allocator, (void *)&kept->seen, (size_t)2 * capacity,
                         sizeof(void *)))
        sgl_status_error(store->L, SG_ERROR_MEMORY);
    kept->table_capacity = capacity;
    kept->seen_capacity = 2 * capacity;
    memset((void *)kept->seen, 0, kept->seen_capacity * sizeof(void *));
    for (uint32_t i = 0; i < kept->table_count; i++)
        *find_seen(kept, kept->tables[i].address) = kept->tables[i].address;
}

/* Queues the table at `index`. There is room for it, and `seen` is its place in that set. */
static void add_table(const sgl_table_store *store, int index, const void **seen,
                      const sgl_kept_table *added) {
    lua_State *L = store->L;
    sgl_kept *kept = store->kept;
    lua_Integer place = (lua_Integer)kept->table_count + 1;
    sgl_kept_table *entry = &kept->tables[kept->table_count];
    if (kept->table_count == kept->tables_held)
        *entry = (sgl_kept_table){0};
    if (entry->address != added->address) {
        lua_pushvalue(L, index);
        lua_rawseti(L, store->held_tables, place);
        entry->address = added->address;
        kept->tables_held += kept->table_count == kept->tables_held;
    }
    if (entry->metatable != added->metatable) {
        if (!added->metatable || !lua_getmetatable(L, index))
            lua_pushnil(L);
        lua_rawseti(L, store->held_tables, -place);
    }
    *entry = *added;
    *seen = added->address;
    kept->table_count++;
}

/* Whether to keep a table that is not a component. An entity's Data is kept whatever its
 * metatable. */
static bool is_wanted(const walk *state, int index, bool is_key) {
    const sgl_table_store *store = &state->store;
    sgl_table_kind kind = sgl_kind_of_table(store->L, index);
    if (state->current == DATA_BY_SLOT)
        return kind != SGL_REGISTERED_TABLE;
    if (kind == SGL_UNREGISTERED_OBJECT && store->kept->tables[state->current].strict &&
        !state->is_root)
        sgl_refuse_object(store, state->view, state->current, is_key);
    return sgl_holds_state(kind);
}

/* Whether the component at `index` is another world's. Most components are found in this world's
 * own table of them, and need no look. */
static bool is_foreign(const walk *state, int index) {
    if (state->is_root && state->current != DATA_BY_SLOT)
        return false;
    const sgl_entity *entity = sgl_push_entity_field(state->store.L, index);
    lua_pop(state->store.L, 1);
    return entity && entity->world != state->world;
}

/* The table at `index` is the key or the value of the last kept field. */
static void reach(walk *state, int index, const void *address, bool is_key) {
    lua_State *L = state->store.L;
    sgl_kept *kept = state->store.kept;
    if (kept->table_count == kept->table_capacity)
        reserve_table(&state->store);
    const void **seen = find_seen(kept, address);
    if (*seen)
        return;
    sgl_kept_table *earlier = &kept->tables[kept->table_count];
    if (kept->table_count < kept->tables_held && earlier->address == address && earlier->class &&
        !is_foreign(state, index)) {
        *seen = address; /* the same component as last time, at the same place */
        kept->table_count++;
        return;
    }
    sgl_kept_table added = {address, .parent = state->current, .found_in = kept->field_count - 1,
                            .strict = kept->tables[state->current].strict};
    /* A built-in component has its own values under a light userdata. Any object among them is a
     * renderer's handle, which is no part of the game. */
    if (kept->fields[added.found_in].key_type == SGL_KEPT_REFERENCE && !is_key &&
        lua_touserdata(L, index - 1) == &sgl_own_values_key)
        added.strict = false;
    if (lua_getmetatable(L, index)) {
        const void *metatable = lua_topointer(L, -1);
        lua_pop(L, 1);
        if (metatable != state->last_metatable) {
            state->last_metatable = metatable;
            state->last_class = sgl_class_of(L, index);
        }
        added.class = state->last_class;
        added.metatable = added.class ? NULL : metatable;
        added.strict |= added.class != NULL;
    }
    if (added.class && is_foreign(state, index))
        return;
    bool needs_a_look = added.metatable || (!added.class && state->any_registered);
    if (!needs_a_look || is_wanted(state, index, is_key))
        add_table(&state->store, index, seen, &added);
}

/* Appends a field, with its two places in the Lua array: one for the key and one for the value. */
static void extend(const sgl_table_store *store) {
    sgl_kept *kept = store->kept;
    if (kept->fields_held == kept->field_capacity) {
        uint32_t capacity = sg_grown(kept->field_capacity + kept->field_capacity / 2);
        if (capacity > SG_MAX_ENTITIES || !SG_RESIZE(store->allocator, kept->fields, capacity))
            sgl_status_error(store->L, SG_ERROR_MEMORY);
        kept->field_capacity = capacity;
    }
    for (int i = 0; i < 2; i++) {
        lua_pushboolean(store->L, false);
        lua_rawseti(store->L, store->held_fields, place_of(kept->fields_held) + i);
    }
    kept->fields[kept->fields_held++] = (sgl_kept_field){0};
}

/* Whether a weak reference to the value is kept weakly. One to a living entity is kept strongly, or
 * a Destroy could let its handle be collected, and the entry would be lost with it. */
static bool may_be_collected(lua_State *L, int index) {
    const sgl_entity *entity = sgl_test(L, index, &sgl_entity_type);
    return !entity || !sg_is_valid(entity->world->core, entity->id);
}

/* A routine's ticket has a table with its Step, and a finished task's may have one of its results.
 */
static void reach_into_ticket(walk *state, int index, bool is_key) {
    lua_State *L = state->store.L;
    const sgl_ticket *ticket = sgl_to_ticket(L, index);
    if (!ticket || ticket->world != state->world || !sgl_names_activity(ticket))
        return;
    if (lua_getiuservalue(L, index, SGL_TICKET_VALUE) == LUA_TTABLE)
        reach(state, lua_gettop(L), lua_topointer(L, -1), is_key);
    lua_pop(L, 1);
}

/* As `keep`, for a value of any type. */
static void keep_any(walk *state, int index, uint64_t *bits, uint8_t *type, bool is_key,
                     bool is_weak) {
    const sgl_table_store *store = &state->store;
    lua_State *L = store->L;
    int lua_type_now = lua_type(L, index);
    value now = value_at(L, index, lua_type_now);
    lua_Integer place = place_of(store->kept->field_count - 1) + !is_key;
    if (is_weak && now.type >= SGL_KEPT_TABLE && may_be_collected(L, index)) {
        lua_pushvalue(L, index);
        lua_rawseti(L, store->held_weakly, place);
        now.type = SGL_KEPT_WEAKLY;
    }
    if (now.bits != *bits || now.type != *type) {
        if (now.type >= SGL_KEPT_STRING || *type >= SGL_KEPT_STRING) {
            if (now.type == SGL_KEPT_WEAKLY)
                lua_pushboolean(L, false);
            else
                lua_pushvalue(L, index);
            lua_rawseti(L, store->held_fields, place);
        }
        *bits = now.bits;
        *type = now.type;
    }
    if (now.type == SGL_KEPT_TABLE)
        reach(state, index, lua_topointer(L, index), is_key);
    else if (lua_type_now == LUA_TUSERDATA && state->any_ticket_tables &&
             now.type != SGL_KEPT_WEAKLY)
        reach_into_ticket(state, index, is_key);
}

/* Keeps the key or the value of the last field. Its two parts are `bits` and `type`. */
static inline void keep(walk *state, int index, uint64_t *bits, uint8_t *type, bool is_key,
                        bool is_weak) {
    lua_State *L = state->store.L;
    if (*type == SGL_KEPT_STRING && has_address(L, index, *bits))
        return;
    const void *table = *type == SGL_KEPT_TABLE && !is_weak ? lua_topointer(L, index) : NULL;
    if (table && (uintptr_t)table == *bits)
        reach(state, index, table, is_key);
    else if (is_still_integer(L, index, *type))
        *bits = (uint64_t)lua_tointeger(L, index);
    else
        keep_any(state, index, bits, type, is_key, is_weak);
}

/* The `__mode` of the table on top of the stack, which has a metatable. That keeps it alive. */
static const char *mode_of(const walk *state) {
    lua_State *L = state->store.L;
    lua_getmetatable(L, -1);
    lua_pushvalue(L, state->mode_key);
    const char *mode = lua_rawget(L, -2) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    lua_pop(L, 2);
    return mode;
}

static void keep_fields(walk *state) {
    const sgl_table_store *store = &state->store;
    lua_State *L = store->L;
    sgl_kept *kept = store->kept;
    const sgl_kept_table *entry = &kept->tables[state->current];
    prefetch_ahead(kept, state->current);
    lua_rawgeti(L, store->held_tables, (lua_Integer)state->current + 1);
    int table = lua_gettop(L), transients = 0;
    if (entry->class && entry->class->has_shared_defaults && entry->class != state->checked_class) {
        sgl_check_rewindable_defaults(L, table);
        state->checked_class = entry->class;
    }
    bool weak_keys = false, weak_values = false;
    if (entry->metatable) {
        const char *mode = mode_of(state);
        weak_keys = strchr(mode, 'k') != NULL;
        weak_values = strchr(mode, 'v') != NULL;
    } else if (entry->class && entry->class->has_transient_fields) {
        sgl_push_transient_fields(L, table);
        transients = table + 1;
    }
    int key = table + 1 + (transients != 0);
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
        if (is_transient(L, transients, key))
            continue;
        if (kept->field_count == kept->fields_held)
            extend(store);
        sgl_kept_field *field = &kept->fields[kept->field_count++];
        keep(state, key, &field->key, &field->key_type, true, weak_keys);
        keep(state, key + 1, &field->value, &field->value_type, false, weak_values);
    }
    kept->tables[state->current].end = kept->field_count;
    lua_settop(L, table - 1);
}

/* Keeps one of the world's tables, and all that it leads to which is not kept yet. */
static void keep_root(walk *state, int user_value, bool strict) {
    lua_State *L = state->store.L;
    sgl_kept *kept = state->store.kept;
    if (kept->table_count == kept->table_capacity)
        reserve_table(&state->store);
    lua_getiuservalue(L, state->view, user_value);
    uint32_t root = kept->table_count;
    const void *address = lua_topointer(L, -1);
    add_table(&state->store, lua_gettop(L), find_seen(kept, address),
              &(sgl_kept_table){address, .parent = root, .strict = strict});
    lua_pop(L, 1);
    for (state->current = root; state->current < kept->table_count; state->current++) {
        state->is_root = state->current == root;
        keep_fields(state);
    }
}

static void release_unused_places(const sgl_table_store *store) {
    lua_State *L = store->L;
    sgl_kept *kept = store->kept;
    for (; kept->fields_held > kept->field_count; kept->fields_held--)
        for (int i = 0; i < 2; i++) {
            lua_pushnil(L);
            lua_rawseti(L, store->held_fields, place_of(kept->fields_held - 1) + i);
        }
    for (; kept->tables_held > kept->table_count; kept->tables_held--) {
        lua_pushnil(L);
        lua_rawseti(L, store->held_tables, kept->tables_held);
        if (kept->tables[kept->tables_held - 1].metatable) {
            lua_pushnil(L);
            lua_rawseti(L, store->held_tables, -(lua_Integer)kept->tables_held);
        }
    }
}

void sgl_keep_tables(const sgl_table_store *store, int view, int mode_key) {
    sgl_kept *kept = store->kept;
    kept->field_count = kept->table_count = 0;
    if (kept->seen)
        memset((void *)kept->seen, 0, kept->seen_capacity * sizeof(void *));
    walk state = {*store, view, mode_key, lua_touserdata(store->L, view),
                  .any_registered = sgl_is_any_registered(store->L)};
    state.any_ticket_tables = state.world->has_had_ticket_table;
    keep_root(&state, SGL_WORLD_DATA, true);
    keep_root(&state, SGL_WORLD_COMPONENTS, true);
    keep_root(&state, SGL_WORLD_ACTIVITIES, true);
    /* An origin or an easing is code, as a function is, so an unregistered one is no error. */
    keep_root(&state, SGL_WORLD_ORIGINS, false);
    keep_root(&state, SGL_WORLD_STATE, false);
    release_unused_places(store);
}

void sgl_free_kept(sg_allocator *allocator, sgl_kept *kept) {
    SG_RESIZE(allocator, kept->fields, 0);
    SG_RESIZE(allocator, kept->tables, 0);
    sg_resize_array(allocator, (void *)&kept->seen, 0, sizeof(void *));
    *kept = (sgl_kept){0};
}
