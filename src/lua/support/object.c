#include "lua/support/object.h"

#include <string.h>

#include "lua/support/errors.h"

/* The upvalue of __index and __newindex. */
#define MEMBERS lua_upvalueindex(1)

static const char TYPE_KEY, MEMBER_TABLES_KEY;

void sgl_push_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

void *sgl_check(lua_State *L, int index, const char *name, const sgl_type *type) {
    void *object = sgl_test(L, index, type);
    if (!object) {
        index = lua_absindex(L, index);
        bool absent = lua_isnone(L, index);
        const char *expected = sgl_push_with_article(L, type->name);
        if (index == 1 && strcmp(name, "self") == 0)
            expected = lua_pushfstring(L, "%s (a method is called with a colon)", expected);
        sgl_type_error(L, absent ? lua_gettop(L) + 1 : index, name, expected);
    }
    return object;
}

int sgl_index(lua_State *L) {
    lua_pushvalue(L, 2);
    int kind = lua_rawget(L, MEMBERS);
    if (kind == LUA_TFUNCTION)
        return 1;
    if (kind == LUA_TLIGHTUSERDATA)
        return ((const sgl_property *)lua_touserdata(L, -1))->get(L);
    sgl_unknown_member_error(L, MEMBERS, "");
}

static int assign(lua_State *L) {
    lua_pushvalue(L, 2);
    int kind = lua_rawget(L, MEMBERS);
    if (kind == LUA_TNIL) {
        bool has_data = lua_getfield(L, MEMBERS, "Data") != LUA_TNIL;
        sgl_unknown_member_error(L, MEMBERS, has_data ? "; a script's own fields go in .Data" : "");
    }
    const sgl_property *property = lua_touserdata(L, -1);
    if (property && property->set) {
        lua_settop(L, 3);
        return property->set(L);
    }
    sgl_error(L, "%s is %s and cannot be assigned", lua_tostring(L, 2),
              kind == LUA_TFUNCTION ? "a method" : "read only");
}

void sgl_define(lua_State *L, const sgl_type *type, const luaL_Reg *metamethods) {
    static const luaL_Reg access[] = {{"__index", sgl_index}, {"__newindex", assign}, {NULL, NULL}};
    /* Room to spare keeps __index, which every method call looks up, out of collision chains. */
    lua_createtable(L, 0, 32);
    lua_newtable(L);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    luaL_setfuncs(L, access, 1);
    if (metamethods) {
        lua_pushvalue(L, -2);
        luaL_setfuncs(L, metamethods, 1);
    }
    lua_pop(L, 1);
    sgl_list_members(L, -1);
    lua_setfield(L, -2, "members");
    lua_pushlightuserdata(L, (void *)type);
    lua_rawsetp(L, -2, &TYPE_KEY);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}

void sgl_push_members(lua_State *L, const sgl_type *type) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_getfield(L, -1, "members");
    lua_remove(L, -2);
}

void sgl_add_methods(lua_State *L, const sgl_type *type, const luaL_Reg *methods) {
    sgl_push_members(L, type);
    luaL_setfuncs(L, methods, 0);
    lua_pop(L, 1);
}

void sgl_add_properties(lua_State *L, const sgl_type *type, const sgl_property *properties) {
    sgl_push_members(L, type);
    for (; properties->name; properties++) {
        lua_pushlightuserdata(L, (void *)properties);
        lua_setfield(L, -2, properties->name);
    }
    lua_pop(L, 1);
}

const sgl_type *sgl_type_of(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index))
        return NULL;
    lua_rawgetp(L, -1, &TYPE_KEY);
    const sgl_type *type = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return type;
}

void sgl_list_members(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &MEMBER_TABLES_KEY) == LUA_TNIL) {
        lua_newtable(L);
        lua_replace(L, -2);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &MEMBER_TABLES_KEY);
    }
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
}

bool sgl_push_function_name(lua_State *L, int index) {
    int function = lua_absindex(L, index), tables = lua_gettop(L) + 1;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &MEMBER_TABLES_KEY);
    for (lua_Integer i = 1; lua_rawgeti(L, tables, i) == LUA_TTABLE; i++, lua_pop(L, 1))
        for (lua_pushnil(L); lua_next(L, tables + 1); lua_pop(L, 1))
            if (lua_type(L, -2) == LUA_TSTRING && lua_rawequal(L, -1, function)) {
                lua_copy(L, -2, tables);
                lua_settop(L, tables);
                return true;
            }
    lua_settop(L, tables - 1);
    return false;
}

void sgl_push_accessed_name(lua_State *L) {
    lua_Debug frame;
    lua_CFunction running = NULL;
    if (lua_getstack(L, 0, &frame) && lua_getinfo(L, "f", &frame)) {
        running = lua_tocfunction(L, -1);
        lua_pop(L, 1);
    }
    if (running == sgl_index || running == assign) {
        lua_pushvalue(L, 2);
        bool is_property = lua_rawget(L, MEMBERS) == LUA_TLIGHTUSERDATA;
        lua_pop(L, 1);
        if (is_property) {
            lua_pushvalue(L, 2);
            return;
        }
    }
    lua_pushnil(L);
}
