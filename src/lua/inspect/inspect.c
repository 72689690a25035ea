#include "lua/inspect/inspect.h"

#include "embed/assets.h"
#include "lua/support/module.h"

void sgl_put_number(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

void sgl_put_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

void sgl_put_flag(lua_State *L, const char *key, bool flag) {
    if (flag) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, key);
    }
}

void sgl_put_id(lua_State *L, const char *key, sg_entity entity) {
    if (entity) {
        lua_pushinteger(L, (lua_Integer)entity);
        lua_setfield(L, -2, key);
    }
}

void sgl_put_last(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

void sgl_put_points(lua_State *L, const char *key, const sg_vec3 *points, size_t count) {
    lua_createtable(L, 3 * (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        const double parts[] = {points[i].x, points[i].y, points[i].z};
        for (int axis = 0; axis < 3; axis++) {
            lua_pushnumber(L, parts[axis]);
            sgl_put_last(L);
        }
    }
    lua_setfield(L, -2, key);
}

static int file_stamp(lua_State *L) {
    sg_disk_status status;
    if (sg_disk_stat(luaL_checkstring(L, 1), &status) != 0 || status.kind != SG_DISK_FILE)
        return 0;
    const uint64_t stamp[] = {status.device, status.inode, status.size, status.changed};
    lua_pushlstring(L, (const char *)stamp, sizeof stamp);
    return 1;
}

static int call_with_collector_paused(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    bool was_collecting = sgl_pause_collector(L);
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    sgl_resume_collector(L, was_collecting);
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

void sgl_open_inspection(lua_State *L) {
    static const luaL_Reg of_worlds[] = {{"attach", sgl_inspect_attach},
                                         {"casts", sgl_inspect_casts},
                                         {"marks", sgl_inspect_marks},
                                         {"activities", sgl_inspect_activities},
                                         {"navigations", sgl_inspect_navigations},
                                         {"ground", sgl_inspect_ground},
                                         {NULL, NULL}};
    static const luaL_Reg others[] = {
        {"detach", sgl_inspect_detach}, {"ticks", sgl_inspect_ticks}, {"json", sgl_inspect_json},
        {"base64", sgl_inspect_base64}, {"file_stamp", file_stamp},   {NULL, NULL}};
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "scenegraph.inspect");
    luaL_setfuncs(L, others, 0);
    for (const luaL_Reg *call = of_worlds; call->name; call++) {
        lua_pushcfunction(L, call->func);
        lua_pushcclosure(L, call_with_collector_paused, 1);
        lua_setfield(L, -2, call->name);
    }
    lua_setfield(L, SGL_NATIVE, "inspect"); /* the built-in Lua adds to it */
}
