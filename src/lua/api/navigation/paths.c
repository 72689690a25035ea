/* The methods of sg.navigation_component. Its fields come from the description of its record. */
#include "embed/simulation.h"
#include "lua/api/navigation/navigation.h"
#include "lua/api/space/space.h"
#include "lua/support/output.h"
#include "lua/values/values.h"

void sgl_check_navigation_status(lua_State *L, const sgl_world *world, sg_entity navigation,
                                 sg_status status) {
    sg_navigation settings;
    if (status == SG_ERROR_TOO_LARGE && sg_get_navigation(world->core, navigation, &settings)) {
        char text[256];
        double cell = sg_cell_size(&settings);
        double side = SG_SQUARE_LEVEL_LENGTH * cell;
        snprintf(text, sizeof text,
                 "at a CellSize of %g, it may cover %g by %g, or as much ground up to %g long, and "
                 "be %g high",
                 cell, side, side, SG_MAX_LEVEL_LENGTH * cell, SG_MAX_LEVEL_HEIGHT * cell);
        sgl_error(L,
                  "the level under %s is too large or too intricate to navigate: %s. Raise "
                  "CellSize, or leave colliders out with Filter",
                  sgl_push_label(L, world, navigation), text);
    }
    sgl_check_status(L, status);
}

#define ASK(L, self, call)                                                                         \
    sgl_check_navigation_status(L, (self)->world, (self)->id, SGL_CALL(L, (self)->world, call))

static int prepare(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_navigation_pool);
    ASK(L, self, sg_prepare_navigation(self->world->core, self->id));
    sgl_charge_for_growth(L, self->world);
    return 0;
}

/* A corner that the array holds already is kept, so asking again for the same path makes no
 * garbage. */
static void store_corner(lua_State *L, int array, lua_Integer place, sg_vec3 corner) {
    lua_rawgeti(L, array, place);
    bool same = sgl_test(L, -1, &sgl_vector3_type) &&
                sg_vec3_equal(sgl_check_vec3(L, lua_gettop(L), "corner"), corner);
    lua_pop(L, 1);
    if (!same) {
        sgl_push_vec3(L, corner);
        lua_rawseti(L, array, place);
    }
}

static int find_path(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_navigation_pool);
    sg_vec3 from, to, few[64], *corners = few;
    int out = sgl_read_target(L, sgl_read_target(L, 2, "from", self->world, &from), "to",
                              self->world, &to);
    sgl_prepare_output(L, out, "out", 4);
    /* The corners are copied before Lua allocates, since a finalizer may ask for another path. */
    sg_path path;
    for (size_t room = sizeof few / sizeof *few;;) {
        ASK(L, self, sg_find_path(self->world->core, self->id, from, to, &path));
        if (path.count <= room)
            break;
        room = path.count;
        lua_settop(L, out);
        corners = lua_newuserdatauv(L, room * sizeof *corners, 0);
    }
    for (size_t i = 0; i < path.count; i++)
        corners[i] = path.corners[i];
    for (size_t i = 0; i < path.count; i++)
        store_corner(L, out, (lua_Integer)i + 1, corners[i]);
    sgl_charge_for_growth(L, self->world);
    sgl_finish_output(L, out, (lua_Integer)path.count);
    if (path.count == 0) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushboolean(L, path.reaches);
    return 2;
}

/* Returns the point on top of the stack, or nil. */
static int return_point(lua_State *L, const sgl_entity *self, bool found) {
    if (!found)
        lua_pushnil(L);
    sgl_charge_for_growth(L, self->world);
    return 1;
}

static int get_nearest(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_navigation_pool);
    sg_vec3 point;
    int next = sgl_read_target(L, 2, "point", self->world, &point);
    double limit = sgl_optional_reach(L, next, "maxDistance");
    sg_vec3 *nearest = sgl_push_blank_vec3(L);
    bool found = false;
    ASK(L, self, sg_get_nearest_ground(self->world->core, self->id, point, limit, nearest, &found));
    return return_point(L, self, found);
}

static int get_random_point(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_navigation_pool);
    sg_vec3 given, *center = lua_isnoneornil(L, 2) && lua_isnoneornil(L, 3) ? NULL : &given;
    int next = center ? sgl_read_target(L, 2, "center", self->world, center) : 3;
    double radius = sgl_optional_reach(L, next, "radius");
    sg_vec3 *point = sgl_push_blank_vec3(L);
    bool found = false;
    ASK(L, self, sg_get_random_ground(self->world->core, self->id, center, radius, point, &found));
    return return_point(L, self, found);
}

void sgl_open_navigation(lua_State *L) {
    static const luaL_Reg methods[] = {{"Prepare", prepare},
                                       {"FindPath", find_path},
                                       {"GetNearest", get_nearest},
                                       {"GetRandomPoint", get_random_point},
                                       {NULL, NULL}};
    sgl_add_builtin_methods(L, &sg_navigation_pool, methods);
    sgl_open_walks(L);
}
