/* What the command may ask, and scripts may not. lua/scenegraph/cli/native.lua describes each call.
 *
 * The calls are in the registry, which a script reaches only through the debug library. Those
 * that make tables from a world pause the collector, so that no finalizer changes it meanwhile. */
#ifndef SG_LUA_INSPECT_INSPECT_H
#define SG_LUA_INSPECT_INSPECT_H

#include "lua/runtime/handles.h"

int sgl_inspect_attach(lua_State *L);
int sgl_inspect_detach(lua_State *L);
int sgl_inspect_casts(lua_State *L);
int sgl_inspect_marks(lua_State *L);
int sgl_inspect_ticks(lua_State *L);
int sgl_inspect_activities(lua_State *L);
int sgl_inspect_navigations(lua_State *L);
int sgl_inspect_ground(lua_State *L);
int sgl_inspect_json(lua_State *L);
int sgl_inspect_base64(lua_State *L);

/* Each of these sets a field of the table on top of the stack. */
void sgl_put_number(lua_State *L, const char *key, double number);
void sgl_put_text(lua_State *L, const char *key, const char *text);
void sgl_put_flag(lua_State *L, const char *key, bool flag);      /* nil for false */
void sgl_put_id(lua_State *L, const char *key, sg_entity entity); /* nil for none */
void sgl_put_points(lua_State *L, const char *key, const sg_vec3 *points, size_t count);

/* Pops a value, and appends it to the list below it. */
void sgl_put_last(lua_State *L);

#endif
