/* Sorting strings by their bytes. Lua's `<` goes by the locale, which must not shape a file. */
#include "lua/persist/files/files.h"

#include <stdlib.h>
#include <string.h>

#include "lua/support/module.h"

typedef struct item {
    const char *bytes;
    size_t length;
    lua_Integer place;
} item;

static int by_bytes(const void *first, const void *second) {
    const item *a = first, *b = second;
    int order = memcmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

/* A new list. The old one is the library's own, so it keeps the strings alive meanwhile. */
static int sorted_strings(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = (size_t)lua_rawlen(L, 1);
    item *items = lua_newuserdatauv(L, count * sizeof *items, 0);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        items[i].place = (lua_Integer)i + 1;
        luaL_argcheck(L, lua_rawgeti(L, 1, items[i].place) == LUA_TSTRING, 1, "not all strings");
        items[i].bytes = lua_tolstring(L, -1, &items[i].length);
    }
    qsort(items, count, sizeof *items, by_bytes);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, items[i].place);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void sgl_open_sorting(lua_State *L) {
    static const luaL_Reg functions[] = {{"sorted_strings", sorted_strings}, {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, functions);
}
