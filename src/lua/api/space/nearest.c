/* A group's members near a point. */
#include "lua/api/space/space.h"
#include "lua/api/world/group.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"

static int push_nearest(lua_State *L, bool limited) {
    const sgl_group *self = sgl_check_group(L, 1, "self");
    sg_vec3 point;
    int next = sgl_read_target(L, 2, "point", self->world, &point);
    double limit = limited ? sgl_check_reach(L, next, "maxDistance") : INFINITY, distance = 0;
    sg_entity id = SG_NO_ENTITY;
    SGL_TRY(L, self->world, sg_group_nearest(self->core, point, limit, &id, &distance));
    sgl_push_entity(L, 1, id);
    if (!id)
        return 1;
    lua_pushnumber(L, distance);
    return 2;
}

static int nearest(lua_State *L) {
    return push_nearest(L, false);
}

static int nearest_within(lua_State *L) {
    return push_nearest(L, true);
}

typedef struct ball {
    lua_State *L;
    sg_vec3 center;
    double radius;
} ball;

static void list_within(void *user, sg_ids *ids) {
    const ball *asked = user;
    const sgl_group *group = sgl_check_group(asked->L, 1, "self");
    SGL_TRY(asked->L, group->world,
            sg_group_within(group->core, asked->center, asked->radius, ids->items, ids->capacity,
                            &ids->count));
}

static int within(lua_State *L) {
    sgl_world *world = sgl_check_group(L, 1, "self")->world;
    ball asked = {.L = L};
    int next = sgl_read_target(L, 2, "point", world, &asked.center);
    asked.radius = sgl_check_amount(L, next, "radius");
    return sgl_return_list(L, next + 1, list_within, &asked);
}

void sgl_open_nearest(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"Nearest", nearest}, {"NearestWithin", nearest_within}, {"Within", within}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_group_type, methods);
}
