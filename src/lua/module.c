#include "lua/support/module.h"

#include "lua/support/errors.h"
#include "lua/support/object.h"
#include "scenegraph.h"

static const char MODULE_KEY;

static int type_name(lua_State *L) {
    const sgl_type *type = sgl_type_of(L, 1);
    lua_pushstring(L, type ? type->name : NULL);
    return 1;
}

int luaopen_scenegraph(lua_State *L) {
    /* The library's own Lua comes last, since it builds on all the others. */
    static void (*const parts[])(lua_State *) = {
        sgl_open_callbacks,  sgl_open_errors,     sgl_open_warnings,
        sgl_open_values,     sgl_open_world,      sgl_open_entity,
        sgl_open_runtime,    sgl_open_hierarchy,  sgl_open_spawn,
        sgl_open_clone,      sgl_open_queries,    sgl_open_send,
        sgl_open_routines,   sgl_open_tick,       sgl_open_lists,
        sgl_open_dump,       sgl_open_path,       sgl_open_pose,
        sgl_open_origin,     sgl_open_motion,     sgl_open_columns,
        sgl_open_group,      sgl_open_render,     sgl_open_watch,
        sgl_open_tweens,     sgl_open_space,      sgl_open_characters,
        sgl_open_meshes,     sgl_open_navigation, sgl_open_animation,
        sgl_open_files,      sgl_open_snapshot,   sgl_open_builtin_classes,
        sgl_open_inspection, sgl_open_scripts};
    sgl_check_lua(L);
    /* Opening it again must not part the objects that exist from their types. */
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &MODULE_KEY) == LUA_TTABLE)
        return 1;

    lua_settop(L, 0);
    lua_newtable(L);
    lua_newtable(L);
    sgl_list_members(L, SGL_MODULE);
    lua_pushliteral(L, SG_VERSION);
    lua_setfield(L, SGL_MODULE, "Version");
    lua_pushvalue(L, SGL_MODULE);
    lua_setfield(L, SGL_NATIVE, "module");
    lua_pushcfunction(L, type_name);
    lua_setfield(L, SGL_NATIVE, "type");
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        parts[i](L);
        lua_settop(L, SGL_NATIVE);
    }
    lua_pushvalue(L, SGL_MODULE);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &MODULE_KEY);
    lua_settop(L, SGL_MODULE);
    return 1;
}
