/* An entity's Reach and Aim. */
#include "lua/api/animation/objects.h"
#include "lua/api/space/space.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

static double read_weight(lua_State *L, int index) {
    return lua_isnil(L, index) ? 1 : sgl_check_weight(L, index);
}

static int reach(lua_State *L) {
    enum { POLE, WEIGHT };
    static const char *const keys[] = {"Pole", "Weight", NULL};
    const sgl_entity *self = sgl_live_self(L);
    sg_vec3 target, pole;
    int options = sgl_read_target(L, 2, "target", self->world, &target);
    lua_settop(L, options);
    int at = sgl_push_options(L, options, "options", keys);
    bool has_pole = !lua_isnil(L, at + POLE);
    double weight = read_weight(L, at + WEIGHT), left = 0;
    lua_settop(L, at + POLE);
    if (lua_type(L, at + POLE) == LUA_TNUMBER)
        sgl_type_error(L, at + POLE, "Pole", "a point or an entity");
    if (has_pole)
        sgl_read_target(L, at + POLE, "Pole", self->world, &pole);
    sg_world *core = self->world->core;
    sg_entity upper = sg_get_parent(core, sg_get_parent(core, self->id));
    if (sg_is_valid(core, self->id) && (!upper || upper == sg_root(core)))
        sgl_error(L, "it needs a parent and a grandparent to bend");
    SGL_TRY(L, self->world,
            sg_reach(core, self->id, target, has_pole ? &pole : NULL, weight, &left));
    lua_pushnumber(L, left);
    return 1;
}

static int aim(lua_State *L) {
    enum { AXIS, MAX_ANGLE, WEIGHT };
    static const char *const keys[] = {"Axis", "MaxAngle", "Weight", NULL};
    const sgl_entity *self = sgl_live_self(L);
    sg_vec3 target, axis;
    int options = sgl_read_target(L, 2, "target", self->world, &target);
    lua_settop(L, options);
    int at = sgl_push_options(L, options, "options", keys);
    bool has_axis = !lua_isnil(L, at + AXIS);
    double weight = read_weight(L, at + WEIGHT);
    double most = sgl_optional_reach(L, at + MAX_ANGLE, "MaxAngle");
    if (has_axis && sg_vec3_is_zero(axis = sgl_check_vec3(L, at + AXIS, "Axis")))
        sgl_error(L, "Axis must not be zero");
    SGL_TRY(L, self->world,
            sg_aim(self->world->core, self->id, target, has_axis ? &axis : NULL, most, weight));
    return 0;
}

void sgl_open_reach(lua_State *L) {
    static const luaL_Reg methods[] = {{"Reach", reach}, {"Aim", aim}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, methods);
}
