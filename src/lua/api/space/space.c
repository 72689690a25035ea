#include "lua/api/space/space.h"

#include <limits.h>

#include "lua/support/output.h"

static const char spare_buffer; /* its key in the registry */

void *sgl_take_spare_buffer(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &spare_buffer) != LUA_TUSERDATA)
        return NULL;
    lua_pushboolean(L, false);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &spare_buffer);
    return lua_touserdata(L, -1);
}

void sgl_keep_spare_buffer(lua_State *L, int index) {
    if (!lua_isuserdata(L, index))
        return;
    lua_pushvalue(L, index);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &spare_buffer);
}

double sgl_check_reach(lua_State *L, int index, const char *name) {
    double reach = sgl_to_number(L, index);
    if (!(reach >= 0))
        sgl_type_error(L, index, name, "a number that is not negative");
    return reach;
}

/* Stores those that live in the array at `out`, and counts them. Most have a handle already. */
static lua_Integer store_entities(lua_State *L, int out, const sg_entity *ids, size_t count) {
    sgl_push_world_value(L, 1, SGL_WORLD_HANDLES);
    int handles = lua_gettop(L);
    lua_Integer length = 0;
    count = lua_istable(L, handles) ? count : 0; /* a finalizer may have closed the world */
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, handles, (sg_slot)ids[i]);
        const sgl_entity *handle = lua_touserdata(L, -1);
        if (!handle || handle->id != ids[i]) {
            lua_pop(L, 1);
            sgl_push_entity(L, 1, ids[i]);
            handle = lua_touserdata(L, -1);
        }
        if (handle)
            lua_rawseti(L, out, ++length);
        else
            lua_pop(L, 1);
    }
    lua_pop(L, 2);
    return length;
}

int sgl_return_list(lua_State *L, int out, sgl_list_fn list, void *user) {
    enum { SHORT_LIST = 128 };
    sg_entity nearby[SHORT_LIST];
    sg_ids ids = {nearby, SHORT_LIST, 0};
    lua_settop(L, out);
    if (!lua_isnil(L, out))
        sgl_check_table(L, out, "out");
    int buffer = out + 1;
    sg_entity *spare = sgl_take_spare_buffer(L);
    if (spare)
        ids = (sg_ids){spare, lua_rawlen(L, buffer) / sizeof *spare, 0};
    for (;;) {
        list(user, &ids);
        lua_settop(L, buffer);
        if (ids.count <= ids.capacity)
            break;
        size_t capacity = ids.count + ids.count / 2;
        ids = (sg_ids){sgl_push_id_buffer(L, capacity), capacity, 0};
        lua_replace(L, buffer);
    }
    sgl_prepare_output(L, out, "out", ids.count < INT_MAX ? (int)ids.count : 0);
    lua_Integer length = store_entities(L, out, ids.items, ids.count);
    sgl_keep_spare_buffer(L, buffer);
    return sgl_finish_output(L, out, length);
}

void sgl_open_space(lua_State *L) {
    sgl_open_nearest(L);
    sgl_open_casts(L);
    sgl_open_all_hits(L);
    sgl_open_cameras(L);
}
