/* A file's `extras`. Each call makes a new copy, which is the caller's to change. */
#include "lua/api/meshes/meshes.h"

#include "embed/assets.h"
#include "embed/entities.h"
#include "lua/api/animation/animation.h"
#include "lua/persist/values/json.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

static int push_extras(lua_State *L, sgl_asset *holder, sg_asset *asset, sgf_extras_kind kind,
                       uint32_t index) {
    if (asset)
        sgl_hold_asset(holder, asset);
    sgl_push_json(L, asset ? sgf_extras(asset, kind, index) : NULL);
    return 1;
}

/* Returns whether the value is a model or a clip, and then its extras. */
static int file_extras(lua_State *L) {
    lua_settop(L, 1);
    sgl_asset *holder = sgl_push_empty_asset(L);
    sg_asset *asset = sgl_to_model_asset(L, 1);
    uint32_t index = 0;
    sgf_extras_kind kind = asset ? SGF_EXTRAS_OF_SCENE : SGF_EXTRAS_OF_CLIP;
    lua_pushboolean(L, asset || sgl_to_clip(L, 1, &asset, &index));
    return 1 + push_extras(L, holder, asset, kind, index);
}

static int part_extras(lua_State *L) {
    static const char *const parts[] = {"mesh", "camera", "light", NULL};
    sgf_extras_kind kind = SGF_EXTRAS_OF_MESH + sgl_check_choice(L, 2, "part", parts);
    sgl_asset *holder = sgl_push_empty_asset(L);
    const sgl_entity *self = sgl_live_self(L);
    const sg_mesh_record *mesh = sgl_mesh_at(L, 1);
    const sg_provenance *from =
        sg_record_of(self->world->core, SG_POOL_PROVENANCE, (sg_slot)self->id);
    if (kind == SGF_EXTRAS_OF_MESH)
        return mesh ? push_extras(L, holder, sg_mesh_asset(mesh), kind, mesh->index) : 0;
    return from ? push_extras(L, holder, (sg_asset *)from->asset, kind,
                              kind == SGF_EXTRAS_OF_CAMERA ? from->camera : from->light)
                : 0;
}

void sgl_open_extras(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"file_extras", file_extras}, {"part_extras", part_extras}, {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, functions);
}
