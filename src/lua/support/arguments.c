#include "lua/support/arguments.h"

#include "lua/support/compat.h"

lua_Integer sgl_check_integer(lua_State *L, int index, const char *name) {
    int exact = 0;
    lua_Integer integer = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &exact) : 0;
    if (!exact)
        sgl_type_error(L, index, name, "an integer");
    return integer;
}

bool sgl_check_boolean(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TBOOLEAN)
        sgl_type_error(L, index, name, "a boolean");
    return lua_toboolean(L, index);
}

const char *sgl_check_string(lua_State *L, int index, const char *name, size_t *length) {
    if (lua_type(L, index) != LUA_TSTRING)
        sgl_type_error(L, index, name, "a string");
    return lua_tolstring(L, index, length);
}

void sgl_check_table(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TTABLE)
        sgl_type_error(L, index, name, "a table");
}

size_t sgl_check_list(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TTABLE)
        sgl_type_error(L, index, name, "a list");
    index = lua_absindex(L, index);
    size_t length = lua_rawlen(L, index), count = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1), count++)
        if (!lua_isinteger(L, -2) || (lua_Unsigned)lua_tointeger(L, -2) - 1 >= length)
            sgl_error(
                L, "%s must be a list, with no gaps and no named keys, but one of its keys is %s",
                name, sgl_push_description(L, -2));
    if (count != length)
        sgl_error(L, "%s must be a list, but it has a nil in it", name);
    return length;
}

/* The place of the value at `index` among `words`, or -1. */
static int find_word(lua_State *L, int index, const char *const words[]) {
    if (lua_type(L, index) != LUA_TSTRING)
        return -1;
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    /* The words are short, and most differ at once, so this beats the library's functions. */
    for (int i = 0; words[i]; i++) {
        size_t same = 0;
        while (words[i][same] && words[i][same] == text[same])
            same++;
        if (same == length && !words[i][same])
            return i;
    }
    return -1;
}

int sgl_check_choice(lua_State *L, int index, const char *name, const char *const choices[]) {
    int choice = find_word(L, index, choices);
    if (choice >= 0)
        return choice;
    index = lua_absindex(L, index);
    if (lua_isnone(L, index))
        lua_settop(L, index);
    lua_pushliteral(L, "");
    for (int i = 0; choices[i]; i++) {
        lua_pushfstring(L, "%s\"%s\"", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
        lua_concat(L, 2);
    }
    sgl_type_error(L, index, name, lua_tostring(L, -1));
}

void sgl_unknown_key_error(lua_State *L, const char *what, int key, const char *const keys[]) {
    lua_newtable(L);
    for (; *keys; keys++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, *keys);
    }
    sgl_unknown_error(L, what, key, -1);
}

int sgl_push_options(lua_State *L, int index, const char *name, const char *const keys[]) {
    unsigned given = 0;
    return sgl_push_given_options(L, index, name, keys, &given);
}

int sgl_push_given_options(lua_State *L, int index, const char *name, const char *const keys[],
                           unsigned *given) {
    *given = 0;
    int kind = lua_type(L, index), first = lua_gettop(L) + 1, count = 0;
    if (kind != LUA_TTABLE && kind != LUA_TNIL && kind != LUA_TNONE)
        sgl_type_error(L, index, name, "a table");
    index = lua_absindex(L, index);
    while (keys[count])
        count++;
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    lua_settop(L, first + count - 1);
    if (kind != LUA_TTABLE)
        return first;
    lua_pushnil(L);
    while (lua_next(L, index)) {
        int known = find_word(L, -2, keys);
        if (known < 0)
            sgl_unknown_key_error(L, "key", first + count, keys);
        *given |= 1U << known;
        lua_replace(L, first + known);
    }
    return first;
}

void sgl_pack(lua_State *L, int first, int count) {
    lua_createtable(L, count, 1);
    lua_pushinteger(L, count);
    lua_setfield(L, -2, "n");
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, first + i);
        lua_rawseti(L, -2, i + 1);
    }
}

int sgl_unpack(lua_State *L) {
    enum { MOST_VALUES = 1000000 }; /* no Lua has a larger stack */
    int table = lua_gettop(L), count = 0;
    if (lua_istable(L, table)) {
        lua_pushliteral(L, "n");
        lua_rawget(L, table);
        lua_Integer given = lua_tointeger(L, -1); /* a damaged file may have made the table */
        count = given < 0 ? 0 : given > MOST_VALUES ? MOST_VALUES : (int)given;
        lua_pop(L, 1);
    }
    luaL_checkstack(L, count + LUA_MINSTACK, "too many values");
    for (int place = 1; place <= count; place++)
        lua_rawgeti(L, table, place);
    lua_remove(L, table);
    return count;
}
