/* The methods of camera_component, and GetVisible. */
#include "embed/entities.h"
#include "embed/space.h"
#include "lua/api/space/space.h"
#include "lua/runtime/builtins.h"
#include "lua/support/output.h"
#include "lua/values/values.h"

static int return_matrix(lua_State *L, const double matrix[16]) {
    sgl_prepare_output(L, 2, "out", 16);
    for (int i = 0; i < 16; i++) {
        lua_pushnumber(L, matrix[i]);
        lua_rawseti(L, 2, i + 1);
    }
    return sgl_finish_output(L, 2, 16);
}

static int get_view(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_camera_pool);
    double view[16];
    SGL_TRY(L, self->world, sg_get_exact_view(self->world->core, self->id, view));
    return return_matrix(L, view);
}

static int get_projection(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_camera_pool);
    double projection[16];
    SGL_TRY(L, self->world,
            sg_get_exact_projection(self->world->core, self->id, SG_DEPTH_MINUS_ONE_TO_ONE,
                                    projection));
    return return_matrix(L, projection);
}

static int screen_to_ray(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_camera_pool);
    double x = sgl_check_number(L, 2, "x"), y = sgl_check_number(L, 3, "y");
    sg_vec3 from, direction;
    SGL_TRY(L, self->world, sg_screen_to_ray(self->world->core, self->id, x, y, &from, &direction));
    sgl_unpack_vec3(L, from);
    return 3 + sgl_unpack_vec3(L, direction);
}

static int world_to_screen(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_camera_pool);
    sg_vec3 point, screen;
    int next = sgl_read_target(L, 2, "point", self->world, &point);
    if (sgl_check_flag(L, next, "drawn")) {
        sg_entity id = sgl_check_entity(L, 2, "what is drawn", self->world)->id;
        SGL_TRY(L, self->world, sg_drawn_to_screen(self->world->core, self->id, id, &screen));
    } else {
        SGL_TRY(L, self->world, sg_world_to_screen(self->world->core, self->id, point, &screen));
    }
    return sgl_unpack_vec3(L, screen);
}

static void list_visible(void *user, sg_ids *ids) {
    lua_State *L = user;
    sgl_world *world = sgl_check_world(L, 1, "self");
    sg_entity camera = sgl_check_entity(L, 2, "camera", world)->id;
    if (!sg_record_of(world->core, SG_POOL_CAMERA, (sg_slot)camera))
        sgl_error(L, "camera %s has no camera_component", sgl_push_entity_label(L, 2));
    SGL_TRY(L, world, sg_get_visible(world->core, camera, ids->items, ids->capacity, &ids->count));
}

static int get_visible(lua_State *L) {
    sgl_check_world(L, 1, "self");
    if (sgl_class_of(L, 2)) {
        sgl_check_builtin(L, 2, "camera", &sg_camera_pool);
        lua_replace(L, 2);
    }
    return sgl_return_list(L, 3, list_visible, L);
}

void sgl_open_cameras(lua_State *L) {
    static const luaL_Reg world_methods[] = {{"GetVisible", get_visible}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"GetView", get_view},
                                       {"GetProjection", get_projection},
                                       {"ScreenToRay", screen_to_ray},
                                       {"WorldToScreen", world_to_screen},
                                       {NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, world_methods);
    sgl_add_builtin_methods(L, &sg_camera_pool, methods);
}
