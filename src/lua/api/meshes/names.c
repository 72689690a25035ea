/* Finding a mesh by its name, "<path>#/meshes/<index>", which Lua takes apart. */
#include "lua/api/meshes/meshes.h"

#include <stdio.h>

#include "gltf/read/source.h"
#include "lua/support/module.h"

/* The first in the pool, so that the same calls find the same one. */
static sg_asset *find_shown(const sg_world *world, const char *path) {
    const sg_pool *pool = &world->pools[SG_POOL_MESH];
    const sg_asset *rejected = NULL;
    for (uint32_t place = 0; place < pool->count; place++) {
        sg_asset *asset = sg_mesh_asset(sg_pool_at(pool, place));
        if (asset && asset != rejected && strcmp(asset->path, path) == 0)
            return asset;
        rejected = asset ? asset : rejected;
    }
    return NULL;
}

/* find_asset(entity, path [, referrer]): a file that the world shows, or else a link to one that
 * `referrer` names, and whether it is a new link. */
static int find_asset(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    size_t length;
    const char *path = luaL_checklstring(L, 2, &length);
    const sgl_asset *referrer = sgl_test(L, 3, &sgl_asset_type);
    sgl_asset *holder = sgl_push_empty_asset(L);
    if (!self->world->core || strlen(path) != length)
        return 0;
    sg_asset *shown = find_shown(self->world->core, path);
    if (shown) {
        sgl_hold_asset(holder, shown);
        return 1;
    }
    if (!referrer || !referrer->asset)
        return 0;
    holder->asset = sgf_link_asset(referrer->asset, path, length);
    if (!holder->asset)
        sgl_status_error(L, SG_ERROR_MEMORY);
    holder->ready = true;
    lua_pushboolean(L, true);
    return 2;
}

/* bind_mesh(entity, asset, index), with nil for a mesh that only the host knows. */
static int bind_mesh(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    const sgl_asset *holder = sgl_test(L, 2, &sgl_asset_type);
    lua_Number index = lua_tonumber(L, 3);
    sg_asset *asset = holder && index >= 0 && index < SG_NO_INDEX ? holder->asset : NULL;
    if (sgl_mesh_at(L, 1) && sg_check_writable(self->world->core) == SG_OK)
        sg_rebind_mesh(self->world->core, (sg_slot)self->id, (sg_shared *)asset,
                       asset ? (uint32_t)index : 0);
    return 0;
}

enum { NAME_CAPACITY = SG_PATH_CAPACITY + 32 };

/* False unless the entity at index 1 has a file's mesh. */
static bool write_name(lua_State *L, char name[NAME_CAPACITY]) {
    sgl_self(L);
    const sg_mesh_record *mesh = sgl_mesh_at(L, 1);
    return mesh && mesh->asset &&
           snprintf(name, NAME_CAPACITY, "%s#/meshes/%lu", sg_mesh_asset(mesh)->path,
                    (unsigned long)mesh->index) > 0;
}

static int mesh_name(lua_State *L) {
    char name[NAME_CAPACITY];
    lua_pushstring(L, write_name(L, name) ? name : NULL);
    return 1;
}

static int unbind_unless_named(lua_State *L) {
    char name[NAME_CAPACITY];
    const char *given = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (!write_name(L, name) || strcmp(name, given) == 0)
        return 0;
    lua_settop(L, 1);
    return bind_mesh(L);
}

void sgl_open_names(lua_State *L) {
    static const luaL_Reg functions[] = {{"find_asset", find_asset},
                                         {"bind_mesh", bind_mesh},
                                         {"unbind_unless_named", unbind_unless_named},
                                         {"mesh_name", mesh_name},
                                         {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, functions);
}
