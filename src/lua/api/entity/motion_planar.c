/* The methods for 2D games. */
#include "embed/entities.h"
#include "lua/api/entity/motion.h"

static int get(lua_State *L, bool global) {
    const sgl_entity *self = sgl_self(L);
    sg_planar planar;
    SGL_TRY(L, self->world, sg_get_planar(self->world->core, self->id, global, &planar));
    lua_pushnumber(L, planar.x);
    lua_pushnumber(L, planar.y);
    lua_pushnumber(L, planar.angle);
    lua_pushnumber(L, planar.scale_x);
    lua_pushnumber(L, planar.scale_y);
    return 5;
}

static double optional_number(lua_State *L, int index, const char *name) {
    return lua_isnoneornil(L, index) ? NAN : sgl_check_number(L, index, name);
}

static int set(lua_State *L, bool global) {
    const sgl_entity *self = sgl_self(L);
    sg_planar planar;
    planar.x = sgl_check_number(L, 2, "x");
    planar.y = sgl_check_number(L, 3, "y");
    planar.angle = optional_number(L, 4, "angle");
    planar.scale_x = optional_number(L, 5, "sx");
    planar.scale_y = optional_number(L, 6, "sy");
    SGL_TRY(L, self->world, sg_set_planar(self->world->core, self->id, global, &planar));
    return 0;
}

static int get_local(lua_State *L) {
    return get(L, false);
}

static int get_global(lua_State *L) {
    return get(L, true);
}

static int set_local(lua_State *L) {
    return set(L, false);
}

static int set_global(lua_State *L) {
    return set(L, true);
}

const luaL_Reg sgl_planar_methods[] = {
    {"GetLocalTransform2D", get_local},
    {"GetGlobalTransform2D", get_global},
    {"SetLocalTransform2D", set_local},
    {"SetGlobalTransform2D", set_global},
    {NULL, NULL},
};
