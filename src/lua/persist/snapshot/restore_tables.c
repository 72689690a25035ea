/* Giving tables their contents and their metatables back. */
#include "lua/persist/snapshot/values.h"
#include "lua/runtime/classes.h"

/* A field's state. */
enum { SAME, CHANGED, PUT_BACK };

/* A kept table, and where it is on the stack. */
typedef struct target {
    sgl_kept_table *entry;
    uint32_t first; /* field */
    int table;
    int transients; /* the set of its class's transient fields, or 0 */
    int top;
} target;

/* `table` is the stack index that it will have. */
static inline target push_target(const sgl_table_store *store, uint32_t which, int table) {
    sgl_kept_table *entry = &store->kept->tables[which];
    target pushed = {entry, which > 0 ? entry[-1].end : 0, table, .top = table};
    prefetch_ahead(store->kept, which);
    lua_rawgeti(store->L, store->held_tables, (lua_Integer)which + 1);
    if (entry->class && entry->class->has_transient_fields) {
        sgl_push_transient_fields(store->L, table);
        pushed.transients = ++pushed.top;
    }
    return pushed;
}

/* Walks the table and its kept fields in step. Returns whether it has exactly those keys. */
static bool compare_in_order(const sgl_table_store *store, const target *given) {
    lua_State *L = store->L;
    sgl_kept_field *fields = store->kept->fields;
    uint32_t next = given->first, end = given->entry->end;
    int key = given->top + 1;
    for (lua_pushnil(L); lua_next(L, given->table); lua_settop(L, key)) {
        if (is_transient(L, given->transients, key))
            continue;
        if (next == end || !is_same(L, key, fields[next].key, fields[next].key_type))
            return false;
        sgl_kept_field *field = &fields[next++];
        bool same = is_same(L, key + 1, field->value, field->value_type);
        field->state = same ? SAME : CHANGED;
        given->entry->changed |= !same;
    }
    return next == end;
}

/* Pushes a kept field's key and value. Returns false if the field is not to be restored: it has
 * become transient, or a part of it was weak and has been collected. */
static inline bool push_field(const sgl_table_store *store, const target *given, uint32_t index) {
    const sgl_kept_field *field = &store->kept->fields[index];
    push_key(store, index);
    push_value(store, index);
    return !is_transient(store->L, given->transients, -2) &&
           !(field->key_type == SGL_KEPT_WEAKLY && lua_isnil(store->L, -2)) &&
           !(field->value_type == SGL_KEPT_WEAKLY && lua_isnil(store->L, -1));
}

static void put_back_missing(const sgl_table_store *store, const target *given) {
    lua_State *L = store->L;
    sgl_kept_field *fields = store->kept->fields;
    for (uint32_t index = given->first; index < given->entry->end; index++)
        fields[index].state = CHANGED;
    given->entry->reshaped = given->entry->changed = true;
    for (uint32_t index = given->first; index < given->entry->end; index++) {
        lua_settop(L, given->top);
        if (!push_field(store, given, index))
            continue;
        lua_pushvalue(L, -2);
        if (lua_rawget(L, given->table) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_rawset(L, given->table);
            fields[index].state = PUT_BACK;
        }
    }
}

static bool has_kept_metatable(lua_State *L, const target *given) {
    if (given->entry->class)
        return true;
    if (!lua_getmetatable(L, given->table))
        return !given->entry->metatable;
    bool same = lua_topointer(L, -1) == given->entry->metatable;
    lua_pop(L, 1);
    return same;
}

void sgl_prepare_tables(const sgl_table_store *store) {
    lua_State *L = store->L;
    int top = lua_gettop(L);
    for (uint32_t which = 0; which < store->kept->table_count; which++, lua_settop(L, top)) {
        target given = push_target(store, which, top + 1);
        if (!has_kept_metatable(L, &given) || !compare_in_order(store, &given))
            put_back_missing(store, &given);
    }
}

void sgl_unprepare_tables(const sgl_table_store *store) {
    lua_State *L = store->L;
    int top = lua_gettop(L);
    for (uint32_t which = 0; which < store->kept->table_count; which++, lua_settop(L, top)) {
        target given = push_target(store, which, top + 1);
        for (uint32_t index = given.first; given.entry->reshaped && index < given.entry->end;
             index++, lua_settop(L, given.top))
            if (store->kept->fields[index].state == PUT_BACK && push_field(store, &given, index)) {
                lua_pop(L, 1);
                lua_pushnil(L);
                lua_rawset(L, given.table);
            }
        given.entry->reshaped = given.entry->changed = false;
    }
}

/* Removes the keys that were added since the snapshot. Every kept key is in the table by now, so
 * each is given a marker as its value, and the keys without the marker are removed. */
static void remove_new_keys(const sgl_table_store *store, const target *given) {
    static const char mark = 0;
    lua_State *L = store->L;
    for (uint32_t index = given->first; index < given->entry->end;
         index++, lua_settop(L, given->top))
        if (push_field(store, given, index)) {
            lua_pop(L, 1);
            lua_pushlightuserdata(L, (void *)&mark);
            lua_rawset(L, given->table);
        }
    int key = given->top + 1;
    for (lua_pushnil(L); lua_next(L, given->table); lua_settop(L, key))
        if (lua_touserdata(L, key + 1) != &mark && !is_transient(L, given->transients, key)) {
            lua_pushvalue(L, key);
            lua_pushnil(L);
            lua_rawset(L, given->table);
        }
}

void sgl_restore_tables(const sgl_table_store *store) {
    lua_State *L = store->L;
    sgl_kept *kept = store->kept;
    int top = lua_gettop(L);
    for (uint32_t which = 0; which < kept->table_count; which++) {
        if (!kept->tables[which].changed)
            continue;
        target given = push_target(store, which, top + 1);
        if (given.entry->reshaped) {
            remove_new_keys(store, &given);
            if (!has_kept_metatable(L, &given)) {
                lua_rawgeti(L, store->held_tables, -(lua_Integer)which - 1);
                lua_setmetatable(L, given.table);
            }
        }
        for (uint32_t index = given.first; index < given.entry->end; index++) {
            if (kept->fields[index].state == SAME)
                continue;
            if (push_field(store, &given, index))
                lua_rawset(L, given.table);
            else
                lua_pop(L, 2);
        }
        given.entry->reshaped = given.entry->changed = false;
        lua_settop(L, top);
    }
}
