/* Render matrices. */
#include <string.h>

#include "embed/entities.h"
#include "lua/api/world/group.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

static int update_local_to_world(lua_State *L) {
    static const char *const keys[] = {"Alpha", "Center", NULL};
    sgl_world *world = sgl_check_world(L, 1, "self");
    int alpha = sgl_push_options(L, 2, "options", keys), center = alpha + 1;
    sg_render_options options = {.alpha = 1};
    if (!lua_isnil(L, alpha))
        options.alpha = sgl_check_number(L, alpha, "Alpha");
    if (options.alpha < 0 || options.alpha > 1)
        sgl_type_error(L, alpha, "Alpha", "from 0 to 1");
    if (sgl_test(L, center, &sgl_entity_type))
        options.center_entity = sgl_check_entity(L, center, "Center", world)->id;
    else if (!lua_isnil(L, center))
        options.center = sgl_check_vec3(L, center, "Center");
    size_t written = 0;
    SGL_TRY(L, world, sg_update_local_to_world(world->core, &options, &written));
    lua_pushinteger(L, (lua_Integer)written);
    return 1;
}

static int get_local_to_world(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    const sg_render_matrix *drawn = sg_get_local_to_world(self->world->core, self->id);
    if (drawn) {
        sg_matrix matrix = sg_widen(drawn);
        sgl_push_matrix(L, &matrix);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int set_local_to_world(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_matrix matrix;
    sgl_check_matrix(L, 2, "matrix", &matrix);
    SGL_TRY(L, self->world, sg_set_local_to_world(self->world->core, self->id, &matrix));
    return 0;
}

static int reset_local_to_world(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    SGL_TRY(L, self->world, sg_set_local_to_world(self->world->core, self->id, NULL));
    return 0;
}

static int reset_interpolation(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    SGL_TRY(L, self->world, sg_reset_interpolation(self->world->core, self->id));
    return 0;
}

/* The entity at a place of the list or group at index 2, or none where a group passes over it. */
static sg_entity packed_entity(lua_State *L, const sgl_world *world, const sgl_group *group,
                               size_t place) {
    if (group) {
        sg_entity id = place < sg_group_places(group->core) ? sg_group_member(group->core, place)
                                                            : SG_NO_ENTITY;
        return sg_is_active(world->core, id) ? id : SG_NO_ENTITY;
    }
    lua_rawgeti(L, 2, (lua_Integer)place + 1);
    sg_entity id = sgl_check_element(L, "list", place + 1, world);
    lua_pop(L, 1);
    return id;
}

static int pack_local_to_world(lua_State *L) {
    const sgl_world *world = sgl_check_world(L, 1, "self");
    const sgl_group *group = sgl_test(L, 2, &sgl_group_type);
    if (group && group->world != world)
        sgl_error(L, "the group belongs to another world");
    if (!group && !lua_istable(L, 2))
        sgl_type_error(L, 2, "list", "a list of entities or a group");
    size_t count = group ? sg_group_places(group->core) : sgl_check_list(L, 2, "list");
    luaL_Buffer buffer;
    char *packed = luaL_buffinitsize(L, &buffer, count * sizeof(sg_render_matrix));
    for (size_t place = 0; place < count; place++, packed += sizeof(sg_render_matrix)) {
        sg_entity id = packed_entity(L, world, group, place);
        const sg_render_matrix *drawn = sg_get_local_to_world(world->core, id);
        if (drawn)
            memcpy(packed, drawn, sizeof *drawn);
        else if (!id)
            memset(packed, 0, sizeof *drawn);
        else
            sgl_error(L, "%s has no render matrix yet (call UpdateLocalToWorld first)",
                      sgl_push_label(L, world, id));
    }
    luaL_pushresultsize(&buffer, count * sizeof(sg_render_matrix));
    return 1;
}

void sgl_open_render(lua_State *L) {
    static const luaL_Reg world_methods[] = {{"UpdateLocalToWorld", update_local_to_world},
                                             {"PackLocalToWorld", pack_local_to_world},
                                             {NULL, NULL}};
    static const luaL_Reg entity_methods[] = {{"GetLocalToWorld", get_local_to_world},
                                              {"SetLocalToWorld", set_local_to_world},
                                              {"ResetLocalToWorld", reset_local_to_world},
                                              {"ResetInterpolation", reset_interpolation},
                                              {NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, world_methods);
    sgl_add_methods(L, &sgl_entity_type, entity_methods);
}
