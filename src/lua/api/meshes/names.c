/* Finding a mesh by its name, "<path>#/meshes/<index>", which Lua takes apart. */
#include "lua/api/meshes/meshes.h"

#include <stdio.h>

#include "embed/assets.h"
#include "embed/world.h"
#include "lua/support/module.h"

/* The first in the pool, so that the same calls find the same one. */
static sg_asset *find_shown(const sg_world *core, const char *path) {
    const sg_asset *rejected = NULL;
    for (uint32_t place = 0; place < sg_record_count(core, SG_POOL_MESH); place++) {
        sg_slot slot = sg_record_owner(core, SG_POOL_MESH, place);
        sg_asset *asset = sg_mesh_asset(sg_record_of(core, SG_POOL_MESH, slot));
        if (asset && asset != rejected && strcmp(asset->path, path) == 0)
            return asset;
        rejected = asset ? asset : rejected;
    }
    return NULL;
}

/* find_asset(entity, path): a file that the world shows. */
static int find_asset(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    size_t length;
    const char *path = luaL_checklstring(L, 2, &length);
    sgl_asset *holder = sgl_push_empty_asset(L);
    sg_asset *shown =
        self->world->core && strlen(path) == length ? find_shown(self->world->core, path) : NULL;
    if (shown)
        sgl_hold_asset(holder, shown);
    return shown != NULL;
}

/* bind_mesh(entity, asset, index): an index that no file can have leaves the mesh unbound. */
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

static const char INFIX[] = "#/meshes/";

void sgl_push_mesh_name(lua_State *L, const sg_mesh_record *mesh) {
    char name[NAME_CAPACITY];
    bool has_name = mesh && mesh->asset &&
                    snprintf(name, sizeof name, "%s%s%lu", sg_mesh_asset(mesh)->path, INFIX,
                             (unsigned long)mesh->index) > 0;
    lua_pushstring(L, has_name ? name : NULL);
}

/* A renderer reads Mesh in every frame, so this formats nothing. */
bool sgl_mesh_has_name(const sg_mesh_record *mesh, const char *name) {
    const char *path = sg_mesh_asset(mesh)->path;
    size_t length = strlen(path);
    if (strncmp(name, path, length) != 0 || strncmp(name + length, INFIX, strlen(INFIX)) != 0)
        return false;
    const char *digits = name + length + strlen(INFIX), *end = digits;
    uint64_t index = 0;
    for (; *end >= '0' && *end <= '9' && index <= mesh->index; end++)
        index = index * 10 + (uint64_t)(*end - '0');
    return end > digits && !*end && index == mesh->index;
}

static int mesh_name(lua_State *L) {
    sgl_self(L);
    sgl_push_mesh_name(L, sgl_mesh_at(L, 1));
    return 1;
}

void sgl_open_names(lua_State *L) {
    static const luaL_Reg functions[] = {{"find_asset", find_asset},
                                         {"bind_mesh", bind_mesh},
                                         {"mesh_name", mesh_name},
                                         {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, functions);
}
