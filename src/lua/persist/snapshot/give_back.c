/* Giving tables their contents back. */
#include "lua/persist/snapshot/values.h"
#include "lua/runtime/tickets.h"

/* A field's state. */
enum { SAME, CHANGED, PUT_BACK };

static void push_kept(const sgl_keeper *keeper, uint64_t bits, uint8_t type, lua_Integer place) {
    double number = 0;
    if (type == SGL_KEPT_FLOAT)
        lua_pushnumber(keeper->L, *(double *)memcpy(&number, &bits, sizeof number));
    else if (type == SGL_KEPT_INTEGER)
        lua_pushinteger(keeper->L, (lua_Integer)bits);
    else if (type == SGL_KEPT_BOOLEAN)
        lua_pushboolean(keeper->L, bits != 0);
    else
        lua_rawgeti(keeper->L, keeper->held_fields, place);
}

static void push_key(const sgl_keeper *keeper, uint32_t index) {
    const sgl_kept_field *field = &keeper->kept->fields[index];
    push_kept(keeper, field->key, field->key_type, place_of(index));
}

static void push_value(const sgl_keeper *keeper, uint32_t index) {
    const sgl_kept_field *field = &keeper->kept->fields[index];
    push_kept(keeper, field->value, field->value_type, place_of(index) + 1);
}

static uint32_t first_field(const sgl_kept *kept, uint32_t table) {
    return table > 0 ? kept->tables[table - 1].end : 0;
}

/* Walks the table at `table` beside its kept fields. Returns whether it has just those keys. */
static bool compare_in_order(const sgl_keeper *keeper, int table, uint32_t which) {
    lua_State *L = keeper->L;
    sgl_kept_table *kept = &keeper->kept->tables[which];
    sgl_kept_field *field = keeper->kept->fields + first_field(keeper->kept, which);
    const sgl_kept_field *end = keeper->kept->fields + kept->end;
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1), field++) {
        if (field == end ||
            !is_same(value_at(L, table + 1, lua_type(L, table + 1)), field->key, field->key_type))
            return false;
        value now = value_at(L, table + 2, lua_type(L, table + 2));
        bool same =
            field->value_type <= SGL_KEPT_OBJECT && is_same(now, field->value, field->value_type);
        field->state = same ? SAME : CHANGED;
        kept->changed |= !same;
    }
    return field == end;
}

static void put_back_missing(const sgl_keeper *keeper, int table, uint32_t which) {
    lua_State *L = keeper->L;
    sgl_kept *kept = keeper->kept;
    uint32_t first = first_field(kept, which), end = kept->tables[which].end;
    for (uint32_t index = first; index < end; index++)
        kept->fields[index].state = CHANGED;
    kept->tables[which].reshaped = kept->tables[which].changed = true;
    for (uint32_t index = first; index < end; index++, lua_settop(L, table)) {
        push_key(keeper, index);
        if (lua_rawget(L, table) != LUA_TNIL)
            continue;
        push_key(keeper, index);
        push_value(keeper, index);
        lua_rawset(L, table);
        kept->fields[index].state = PUT_BACK;
    }
}

void sgl_prepare_tables(const sgl_keeper *keeper) {
    lua_State *L = keeper->L;
    sgl_kept *kept = keeper->kept;
    int table = lua_gettop(L) + 1;
    for (uint32_t which = 0; which < kept->table_count; which++, lua_settop(L, table - 1)) {
        lua_rawgeti(L, keeper->held_tables, (lua_Integer)which + 1);
        if (!compare_in_order(keeper, table, which)) {
            lua_settop(L, table);
            put_back_missing(keeper, table, which);
        }
    }
}

void sgl_unprepare_tables(const sgl_keeper *keeper) {
    lua_State *L = keeper->L;
    sgl_kept *kept = keeper->kept;
    for (uint32_t which = 0; which < kept->table_count; which++, lua_pop(L, 1)) {
        sgl_kept_table *table = &kept->tables[which];
        lua_rawgeti(L, keeper->held_tables, (lua_Integer)which + 1);
        for (uint32_t index = first_field(kept, which); table->reshaped && index < table->end;
             index++)
            if (kept->fields[index].state == PUT_BACK) {
                push_key(keeper, index);
                lua_pushnil(L);
                lua_rawset(L, -3);
            }
        table->reshaped = table->changed = false;
    }
}

/* Every kept key is in the table by now. A Lua table cannot say which keys are not kept, so each
 * kept one is given a mark as its value, and those without the mark go. */
static void remove_new_keys(const sgl_keeper *keeper, int table, uint32_t which) {
    static const char mark = 0;
    lua_State *L = keeper->L;
    sgl_kept *kept = keeper->kept;
    for (uint32_t index = first_field(kept, which); index < kept->tables[which].end; index++) {
        kept->fields[index].state = CHANGED;
        push_key(keeper, index);
        lua_pushlightuserdata(L, (void *)&mark);
        lua_rawset(L, table);
    }
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1))
        if (lua_touserdata(L, -1) != &mark) {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, table);
        }
}

void sgl_restore_tables(const sgl_keeper *keeper) {
    lua_State *L = keeper->L;
    sgl_kept *kept = keeper->kept;
    int table = lua_gettop(L) + 1;
    for (uint32_t which = 0; which < kept->table_count; which++) {
        sgl_kept_table *entry = &kept->tables[which];
        if (!entry->changed)
            continue;
        lua_rawgeti(L, keeper->held_tables, (lua_Integer)which + 1);
        if (entry->reshaped)
            remove_new_keys(keeper, table, which);
        for (uint32_t index = first_field(kept, which); index < entry->end; index++) {
            const sgl_kept_field *field = &kept->fields[index];
            if (field->state == SAME)
                continue;
            push_key(keeper, index);
            push_value(keeper, index);
            if (field->value_type >= SGL_KEPT_TICKET)
                ((sgl_ticket *)lua_touserdata(L, -1))->finished =
                    field->value_type == SGL_KEPT_FINISHED_TICKET;
            lua_rawset(L, table);
        }
        entry->reshaped = entry->changed = false;
        lua_settop(L, table - 1);
    }
}
