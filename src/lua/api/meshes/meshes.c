/* Skins and morph weights. */
#include "lua/api/meshes/meshes.h"

#include <stdio.h>

#include "embed/assets.h"
#include "lua/support/module.h"
#include "lua/support/output.h"

const sg_mesh_record *sgl_mesh_at(lua_State *L, int index) {
    const sgl_entity *entity = lua_touserdata(L, index);
    sg_slot slot = sg_slot_of(entity->world->core, entity->id);
    return slot ? sg_mesh_of(entity->world->core, slot) : NULL;
}

static size_t count_joints(const sgl_entity *entity) {
    size_t count;
    sg_get_joints(entity->world->core, entity->id, &count);
    return count;
}

/* A joint that is gone keeps its place, as an entity that is not valid. */
static int get_joints(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_mesh_pool);
    lua_createtable(L, (int)count_joints(self), 0);
    for (size_t i = 0, count;; i++) {
        const sg_entity *joints = sg_get_joints(self->world->core, self->id, &count);
        if (i >= count)
            return 1;
        sg_entity joint = joints[i];
        if (sg_is_valid(self->world->core, joint))
            sgl_push_entity(L, 1, joint);
        else
            sgl_push_dead_entity(L, 1, joint);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static int get_morph_weights(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_mesh_pool);
    sgl_prepare_output(L, 2, "out", 0);
    for (size_t i = 0, count;; i++) {
        const double *weights = sg_get_morph_weights(self->world->core, self->id, &count);
        if (i >= count)
            return sgl_finish_output(L, 2, (lua_Integer)i);
        lua_pushnumber(L, weights[i]);
        lua_rawseti(L, 2, (lua_Integer)i + 1);
    }
}

static int set_morph_weights(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_mesh_pool);
    size_t given = sgl_check_list(L, 2, "list"), count;
    double weights[SGF_MAX_TARGETS];
    sg_get_morph_weights(self->world->core, self->id, &count);
    if (given != count || count > SGF_MAX_TARGETS)
        sgl_error(L, "list must have %d weights, one for each morph target, got %d", (int)count,
                  (int)given);
    for (size_t i = 0; i < count; i++) {
        bool is_number = lua_rawgeti(L, 2, (lua_Integer)i + 1) == LUA_TNUMBER;
        weights[i] = is_number ? lua_tonumber(L, -1) : NAN;
        if (!isfinite(weights[i])) {
            int at = lua_gettop(L);
            sgl_type_error(L, at, lua_pushfstring(L, "list[%d]", (int)i + 1), "a finite number");
        }
        lua_pop(L, 1);
    }
    SGL_TRY(L, self->world, sg_set_morph_weights(self->world->core, self->id, weights, count));
    return 0;
}

SGL_RAISES static void refuse_skin(lua_State *L, const sgl_entity *entity) {
    const sg_mesh_record *mesh = sgl_mesh_at(L, 2);
    const sg_mesh_use *use = mesh ? sg_mesh_use_of(mesh) : NULL;
    char problem[SG_MESSAGE_CAPACITY] = "";
    if (use && use->skin && use->skin->problem)
        snprintf(problem, sizeof problem, "%s", use->skin->problem);
    sgl_error(L, problem[0] ? "the skin of %s cannot be read: %s" : "%s has no mesh with a skin",
              sgl_push_label(L, entity->world, entity->id), problem);
}

static int pack_skin(lua_State *L) {
    const sgl_world *world = sgl_check_world(L, 1, "self");
    const sgl_entity *entity = sgl_check_entity(L, 2, "entity", world);
    size_t count = count_joints(entity), size = count * sizeof(sg_render_matrix);
    /* Up to a hundred joints or so need no memory but the string's. */
    sg_render_matrix few[128];
    void *matrices = size <= sizeof few ? (void *)few : lua_newuserdatauv(L, size, 0);
    const sg_mesh_record *mesh = sgl_mesh_at(L, 2);
    if (!mesh || !sg_mesh_skin(mesh) || mesh->joints->count != count)
        refuse_skin(L, entity);
    sg_entity undrawn = sg_write_skin(world->core, (sg_slot)entity->id, matrices);
    if (undrawn)
        sgl_error(L, "%s has no render matrix yet (call UpdateLocalToWorld first)",
                  sgl_push_label(L, world, undrawn));
    lua_pushlstring(L, matrices, size);
    return 1;
}

void sgl_open_meshes(lua_State *L) {
    static const luaL_Reg methods[] = {{"PackSkin", pack_skin}, {NULL, NULL}};
    static const luaL_Reg mesh_methods[] = {{"GetJoints", get_joints},
                                            {"GetMorphWeights", get_morph_weights},
                                            {"SetMorphWeights", set_morph_weights},
                                            {NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, methods);
    sgl_add_builtin_methods(L, &sg_mesh_pool, mesh_methods);
    sgl_open_geometry(L);
    sgl_open_names(L);
    sgl_open_extras(L);
}
