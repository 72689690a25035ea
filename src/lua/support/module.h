/* The parts of the module. Each adds its types and members, and its functions to two tables: the
 * public module, and `native`, which only the library's own Lua sees. */
#ifndef SG_LUA_SUPPORT_MODULE_H
#define SG_LUA_SUPPORT_MODULE_H

#include "lua/support/compat.h"

/* Where the two tables are on the stack while a part opens. */
enum { SGL_MODULE = 1, SGL_NATIVE = 2 };

void sgl_add_functions(lua_State *L, int table, const luaL_Reg *functions);

void sgl_open_callbacks(lua_State *L);
void sgl_open_warnings(lua_State *L);
void sgl_open_values(lua_State *L);
void sgl_open_world(lua_State *L);
void sgl_open_entity(lua_State *L);
void sgl_open_runtime(lua_State *L);
void sgl_open_hierarchy(lua_State *L);
void sgl_open_spawn(lua_State *L);
void sgl_open_clone(lua_State *L);
void sgl_open_queries(lua_State *L);
void sgl_open_send(lua_State *L);
void sgl_open_routines(lua_State *L);
void sgl_open_tick(lua_State *L);
void sgl_open_lists(lua_State *L);
void sgl_open_dump(lua_State *L);
void sgl_open_path(lua_State *L);
void sgl_open_pose(lua_State *L);
void sgl_open_origin(lua_State *L);
void sgl_open_columns(lua_State *L);
void sgl_open_group(lua_State *L);
void sgl_open_render(lua_State *L);
void sgl_open_motion(lua_State *L);
void sgl_open_files(lua_State *L);
void sgl_open_watch(lua_State *L);
void sgl_open_tweens(lua_State *L);
void sgl_open_space(lua_State *L);
void sgl_open_navigation(lua_State *L);
void sgl_open_characters(lua_State *L);
void sgl_open_meshes(lua_State *L);
void sgl_open_animation(lua_State *L);
void sgl_open_snapshot(lua_State *L);
void sgl_open_builtin_classes(lua_State *L);
void sgl_open_inspection(lua_State *L);

/* The parts of the runtime. */
void sgl_open_calls(lua_State *L);
void sgl_open_failures(lua_State *L);
void sgl_open_classes(lua_State *L);
void sgl_open_copy(lua_State *L);
void sgl_open_members(lua_State *L);
void sgl_open_builtins(lua_State *L);
void sgl_open_accessors(lua_State *L);
void sgl_open_activities(lua_State *L);
void sgl_open_waits(lua_State *L);
void sgl_open_timers(lua_State *L);
void sgl_open_events(lua_State *L);
void sgl_open_subscriptions(lua_State *L);

/* Runs the library's own Lua. */
void sgl_open_scripts(lua_State *L);

/* A file of lua/scenegraph that is built into the module. The list ends with a NULL name. */
typedef struct sgl_script {
    const char *name; /* as for require */
    const char *chunk_name;
    const unsigned char *source;
    size_t size;
} sgl_script;

extern const sgl_script sgl_scripts[];

/* How the chunk name of each begins, which tells the library's frames from a script's. */
#define SGL_CHUNK_PREFIX "=scenegraph."

/* Pushes the function of that name which the Lua half put in `native.callbacks`. */
void sgl_push_callback(lua_State *L, const char *name);

#endif
