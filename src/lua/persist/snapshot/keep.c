/* Keeping the contents of tables. */
#include "lua/persist/snapshot/values.h"
#include "lua/runtime/classes.h"
#include "lua/runtime/tickets.h"

static const void **find_seen(const sgl_kept *kept, const void *address) {
    uint32_t at = (uint32_t)((uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    for (;; at++) {
        const void **entry = &kept->seen[at & (kept->seen_capacity - 1)];
        if (!*entry || *entry == address)
            return entry;
    }
}

bool sgl_is_kept(const sgl_keeper *keeper, int index) {
    return *find_seen(keeper->kept, lua_topointer(keeper->L, index)) != NULL;
}

static void reserve_table(const sgl_keeper *keeper) {
    sgl_kept *kept = keeper->kept;
    uint32_t capacity = kept->table_capacity ? 2 * kept->table_capacity : 16;
    if (capacity > SG_MAX_ENTITIES || !SG_RESIZE(keeper->allocator, kept->tables, capacity) ||
        !sg_resize_array(keeper->allocator, (void *)&kept->seen, (size_t)2 * capacity,
                         sizeof(void *)))
        sgl_status_error(keeper->L, SG_ERROR_MEMORY);
    kept->table_capacity = capacity;
    kept->seen_capacity = 2 * capacity;
    memset((void *)kept->seen, 0, kept->seen_capacity * sizeof(void *));
    for (uint32_t i = 0; i < kept->table_count; i++)
        *find_seen(kept, kept->tables[i].address) = kept->tables[i].address;
}

static void add_table(const sgl_keeper *keeper, int index) {
    sgl_kept *kept = keeper->kept;
    const void *address = lua_topointer(keeper->L, index);
    if (!kept->seen || kept->table_count == kept->table_capacity)
        reserve_table(keeper);
    const void **seen = find_seen(kept, address);
    if (*seen)
        return;
    uint32_t place = kept->table_count;
    if (place >= kept->tables_held || kept->tables[place].address != address) {
        lua_pushvalue(keeper->L, index);
        lua_rawseti(keeper->L, keeper->held_tables, (lua_Integer)place + 1);
        kept->tables_held += place == kept->tables_held;
    }
    kept->tables[kept->table_count++] = (sgl_kept_table){.address = *seen = address};
}

static void reach(const sgl_keeper *keeper, int index) {
    if (!lua_getmetatable(keeper->L, index)) {
        add_table(keeper, index);
        return;
    }
    lua_pop(keeper->L, 1);
    if (sgl_class_of(keeper->L, index))
        add_table(keeper, index);
}

/* Makes one more field, with its two places. */
static void extend(const sgl_keeper *keeper) {
    sgl_kept *kept = keeper->kept;
    if (kept->fields_held == kept->field_capacity) {
        uint32_t capacity = sg_grown(kept->field_capacity + kept->field_capacity / 2);
        if (capacity > SG_MAX_ENTITIES || !SG_RESIZE(keeper->allocator, kept->fields, capacity))
            sgl_status_error(keeper->L, SG_ERROR_MEMORY);
        kept->field_capacity = capacity;
    }
    for (int i = 0; i < 2; i++) {
        lua_pushboolean(keeper->L, false);
        lua_rawseti(keeper->L, keeper->held_fields, place_of(kept->fields_held) + i);
    }
    kept->fields[kept->fields_held++] = (sgl_kept_field){0};
}

static inline void keep(const sgl_keeper *keeper, int index, uint64_t *bits, uint8_t *type,
                        lua_Integer place) {
    lua_State *L = keeper->L;
    int lua_type_now = lua_type(L, index);
    value now = value_at(L, index, lua_type_now);
    if (!is_same(now, *bits, *type)) {
        if (now.type == SGL_KEPT_OBJECT || *type >= SGL_KEPT_OBJECT) {
            lua_pushvalue(L, index);
            lua_rawseti(L, keeper->held_fields, place);
        }
        *bits = now.bits;
        *type =
            lua_type_now == LUA_TUSERDATA && sgl_to_ticket(L, index) ? SGL_KEPT_TICKET : now.type;
    }
    if (*type >= SGL_KEPT_TICKET)
        *type = SGL_KEPT_TICKET + ((const sgl_ticket *)lua_touserdata(L, index))->finished;
    if (lua_type_now == LUA_TTABLE)
        reach(keeper, index);
}

static void let_go_of_the_rest(const sgl_keeper *keeper) {
    sgl_kept *kept = keeper->kept;
    for (; kept->fields_held > kept->field_count; kept->fields_held--)
        for (int i = 0; i < 2; i++) {
            lua_pushnil(keeper->L);
            lua_rawseti(keeper->L, keeper->held_fields, place_of(kept->fields_held - 1) + i);
        }
    for (; kept->tables_held > kept->table_count; kept->tables_held--) {
        lua_pushnil(keeper->L);
        lua_rawseti(keeper->L, keeper->held_tables, kept->tables_held);
    }
}

void sgl_keep_tables(const sgl_keeper *keeper, int first, int count) {
    lua_State *L = keeper->L;
    sgl_kept *kept = keeper->kept;
    kept->field_count = kept->table_count = 0;
    if (kept->seen)
        memset((void *)kept->seen, 0, kept->seen_capacity * sizeof(void *));
    for (int index = first; index < first + count; index++)
        add_table(keeper, index);
    int table = lua_gettop(L) + 1;
    for (uint32_t next = 0; next < kept->table_count; next++, lua_pop(L, 1)) {
        lua_rawgeti(L, keeper->held_tables, (lua_Integer)next + 1);
        for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1)) {
            if (kept->field_count == kept->fields_held)
                extend(keeper);
            lua_Integer place = place_of(kept->field_count);
            sgl_kept_field *field = &kept->fields[kept->field_count++];
            keep(keeper, table + 1, &field->key, &field->key_type, place);
            keep(keeper, table + 2, &field->value, &field->value_type, place + 1);
            if (next == 0)
                add_table(keeper, table + 2);
        }
        kept->tables[next].end = kept->field_count;
    }
    let_go_of_the_rest(keeper);
}

void sgl_free_kept(sg_allocator *allocator, sgl_kept *kept) {
    SG_RESIZE(allocator, kept->fields, 0);
    SG_RESIZE(allocator, kept->tables, 0);
    sg_resize_array(allocator, (void *)&kept->seen, 0, sizeof(void *));
    *kept = (sgl_kept){0};
}
