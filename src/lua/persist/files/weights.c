/* The morph weights that a level holds. Its meshes are known only by name, so they have none yet.
 */
#include "lua/persist/files/files.h"

#include "gltf/format.h"
#include "lua/runtime/handles.h"
#include "lua/support/module.h"

static int restore_weights(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    size_t count = (size_t)lua_rawlen(L, 2);
    double weights[SGF_MAX_TARGETS];
    if (count > SGF_MAX_TARGETS)
        sgl_error(L, "weights are past the limit of %d", (int)SGF_MAX_TARGETS);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        weights[i] =
            lua_rawgeti(L, 2, (lua_Integer)i + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (!isfinite(weights[i]))
            sgl_error(L, "weights must be finite numbers");
    }
    const sgl_entity *self = sgl_live_self(L);
    sg_world *world = self->world->core;
    sg_mesh_record *mesh = sg_mesh_of(world, (sg_slot)self->id);
    if (!mesh || count == 0)
        return 0;
    if (!sg_own_block(world, &mesh->weights, &sg_double_items, (uint32_t)count))
        sgl_status_error(L, SG_ERROR_MEMORY);
    SGL_TRY(L, self->world, sg_set_morph_weights(world, self->id, weights, count));
    return 0;
}

void sgl_open_weights(lua_State *L) {
    static const luaL_Reg functions[] = {{"restore_weights", restore_weights}, {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, functions);
}
