/* The path that LuaJIT can compile; see calls.h. */
#ifndef SG_LUA_COMPILED_COMPILED_H
#define SG_LUA_COMPILED_COMPILED_H

#include "lua/support/compat.h"

/* Pushes the table from which lua/scenegraph/runtime/compiled.lua builds the path, and returns
 * true. It pushes nothing if the compiler is off, or the host offers no FFI. It exists only for
 * LuaJIT. */
bool sgl_push_compiled_parts(lua_State *L);

#endif
