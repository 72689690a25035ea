#include "lua/compiled/compiled.h"

#include "lua/compiled/calls.h"
#include "lua/runtime/rosters.h"

#if SGL_LUAJIT

/* Pushes a field of the table at `index`, and says whether it is a C function, as those of
 * LuaJIT's libraries are. A script's stand-in for one must never be given our pointers. */
static bool push_c_function(lua_State *L, int index, const char *name) {
    lua_pushstring(L, name);
    lua_rawget(L, index);
    return lua_iscfunction(L, -1);
}

static bool is_compiler_on(lua_State *L, int loaded) {
    return lua_getfield(L, loaded, LUA_JITLIBNAME) == LUA_TTABLE &&
           push_c_function(L, lua_gettop(L), "status") && lua_pcall(L, 0, 1, 0) == LUA_OK &&
           lua_toboolean(L, -1);
}

static int return_upvalue(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    return 1;
}

/* Pushes the FFI library, if `require` would find it. If it has to be opened, it is kept out of
 * `package.loaded`, where a host that later removes it from `package.preload` would not look.
 * Opening it twice would invalidate every C type, so its loader gives this one from then on. */
static bool push_ffi(lua_State *L, int loaded, int preload) {
    if (lua_getfield(L, loaded, LUA_FFILIBNAME) == LUA_TTABLE)
        return true;
    if (!push_c_function(L, preload, LUA_FFILIBNAME) || lua_pcall(L, 0, 1, 0) != LUA_OK ||
        !lua_istable(L, -1))
        return false;
    lua_pushvalue(L, -1);
    lua_pushcclosure(L, return_upvalue, 1);
    lua_setfield(L, preload, LUA_FFILIBNAME);
    lua_pushnil(L);
    lua_setfield(L, loaded, LUA_FFILIBNAME);
    return true;
}

static void push_address(lua_State *L, void (*function)(void)) {
    void *address = NULL;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    lua_pushlightuserdata(L, address);
}

static void append_calls(lua_State *L, const sgl_compiled_call *call) {
    for (; call->name; call++) {
        lua_createtable(L, 0, 3);
        lua_pushstring(L, call->name);
        lua_setfield(L, -2, "name");
        lua_pushstring(L, call->parameters);
        lua_setfield(L, -2, "parameters");
        push_address(L, call->function);
        lua_setfield(L, -2, "address");
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
}

/* (list, metatable) Fills the list with blank values of that type, and returns how many. Compiled
 * code cannot make a userdata, and would end its trace if it called C for each. */
static int make_blanks(lua_State *L) {
    enum { BATCH = 256 };
    size_t size = (size_t)lua_tonumber(L, lua_upvalueindex(1));
    for (int i = 1; i <= BATCH; i++) {
        *(const sgl_type **)lua_newuserdata(L, size) = NULL;
        lua_pushvalue(L, 2);
        lua_setmetatable(L, -2);
        lua_rawseti(L, 1, i);
    }
    lua_pushinteger(L, BATCH);
    return 1;
}

static void add_type(lua_State *L, const sgl_type *type) {
    lua_createtable(L, 0, 2);
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setfield(L, -2, "metatable");
    lua_pushinteger(L, (lua_Integer)type->size);
    lua_pushcclosure(L, make_blanks, 1);
    lua_setfield(L, -2, "make_blanks");
    lua_setfield(L, -2, type->name);
}

/* (world) */
static int get_handles(lua_State *L) {
    lua_getiuservalue(L, 1, SGL_WORLD_HANDLES);
    return 1;
}

/* (functions by name) */
static int list_members(lua_State *L) {
    sgl_list_members(L, 1);
    return 0;
}

bool sgl_push_compiled_parts(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"get_handles", get_handles}, {"list_members", list_members}, {NULL, NULL}};
    int loaded = lua_gettop(L) + 1, preload = loaded + 1;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    if (!is_compiler_on(L, loaded) || !push_ffi(L, loaded, preload) ||
        !push_c_function(L, lua_gettop(L), "cast")) {
        lua_settop(L, loaded - 1);
        return false;
    }
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, "cast");
    luaL_setfuncs(L, functions, 0);

    lua_newtable(L);
    append_calls(L, sgl_compiled_entity_calls);
    append_calls(L, sgl_compiled_value_calls);
    lua_setfield(L, -2, "calls");
    push_address(L, (void (*)(void))sgl_is_handle_of);
    lua_setfield(L, -2, "is_handle_of");
    push_address(L, (void (*)(void))sgl_next_on_roster);
    lua_setfield(L, -2, "next_on_roster");

    lua_newtable(L);
    add_type(L, &sgl_world_type);
    add_type(L, &sgl_entity_type);
    add_type(L, &sgl_vector3_type);
    add_type(L, &sgl_rotation_type);
    add_type(L, &sgl_transform_type);
    lua_setfield(L, -2, "types");

    /* Room for the largest result, kept for as long as the state lives. */
    lua_newuserdata(L, sizeof(struct sgl_hit_numbers));
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, lua_touserdata(L, -1));
    lua_setfield(L, -2, "results");

    lua_replace(L, loaded);
    lua_settop(L, loaded);
    return true;
}

#endif
