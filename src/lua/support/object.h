/* Userdata types: making them, recognising them, and giving them members.
 *
 * Every userdata starts with the address of its sgl_type, which is also the registry key of its
 * metatable. Scripts cannot reach a metatable, and an unknown member raises.
 *
 * Any Lua allocation can run a finalizer, and a finalizer can do anything, even close the world.
 * So the binding keeps ids, never pointers into the core, and loads `world->core` for each call. */
#ifndef SG_LUA_SUPPORT_OBJECT_H
#define SG_LUA_SUPPORT_OBJECT_H

#include <stdbool.h>

#include "lua/support/compat.h"

typedef struct sgl_type {
    const char *name;
    size_t size;
} sgl_type;

/* Both find the object at 1 and the key at 2; `set` finds the value at 3, and may be NULL. */
typedef struct sgl_property {
    const char *name;
    lua_CFunction get, set;
} sgl_property;

/* The userdata at `index` if it is of that type, else NULL. */
static inline void *sgl_test(lua_State *L, int index, const sgl_type *type) {
    const sgl_type **object = lua_touserdata(L, index);
    return object && lua_rawlen(L, index) == type->size && *object == type ? object : NULL;
}

/* Pushes a new userdata. The caller fills all but its first field before Lua runs again. */
static inline void *sgl_new(lua_State *L, const sgl_type *type, int user_values) {
    const sgl_type **object = lua_newuserdatauv(L, type->size, user_values);
    *object = type;
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_setmetatable(L, -2);
    return object;
}

/* `mode` is "k" for weak keys, or "v" for weak values. */
void sgl_push_weak_table(lua_State *L, const char *mode);

/* As sgl_test, but raises. `name` is the argument's. */
void *sgl_check(lua_State *L, int index, const char *name, const sgl_type *type);

/* Creates the metatable. `metamethods` may be NULL, and may replace __index and __newindex. */
void sgl_define(lua_State *L, const sgl_type *type, const luaL_Reg *metamethods);

/* Add members to a defined type. Both lists end with a NULL name, and are static. */
void sgl_add_methods(lua_State *L, const sgl_type *type, const luaL_Reg *methods);
void sgl_add_properties(lua_State *L, const sgl_type *type, const sgl_property *properties);

/* Pushes the type's members by name: a function is a method, and a light userdata an
 * sgl_property. */
void sgl_push_members(lua_State *L, const sgl_type *type);

/* The type of the value at `index`, or NULL if it is not one of ours. */
const sgl_type *sgl_type_of(lua_State *L, int index);

/* Offers the table at `index` to sgl_push_function_name, as sgl_define does for a type's members.
 */
void sgl_list_members(lua_State *L, int index);

/* Pushes the name under which scripts know the function at `index`, if there is one. */
bool sgl_push_function_name(lua_State *L, int index);

/* Pushes the name of the sgl_property that the running function reads or assigns, or nil. */
void sgl_push_accessed_name(lua_State *L);

/* The usual __index, for a type that replaces it to handle some keys itself. */
int sgl_index(lua_State *L);

#endif
