/* The methods that move and turn an entity by a given amount. */
#include "lua/api/entity/motion.h"

#include "embed/maths.h"
#include "lua/support/module.h"

static int translate(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_space space = sgl_check_space(L, 2);
    sg_vec3 offset;
    sgl_read_vec3(L, 3, "offset", &offset);
    SGL_TRY(L, self->world, sg_translate(self->world->core, self->id, space, offset));
    return 0;
}

static int rotate(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_space space = sgl_check_space(L, 2);
    sg_quat rotation;
    sgl_read_quat(L, 3, "rotation", &rotation);
    SGL_TRY(L, self->world, sg_rotate(self->world->core, self->id, space, rotation));
    return 0;
}

static int rotate_about(lua_State *L, sg_vec3 axis) {
    const sgl_entity *self = sgl_self(L);
    sg_space space = sgl_check_space(L, 2);
    sg_quat rotation = sg_quat_from_axis_angle(axis, sgl_check_number(L, 3, "angle"));
    SGL_TRY(L, self->world, sg_rotate(self->world->core, self->id, space, rotation));
    return 0;
}

static int rotate_x(lua_State *L) {
    return rotate_about(L, SG_VEC3_X);
}

static int rotate_y(lua_State *L) {
    return rotate_about(L, SG_VEC3_Y);
}

static int rotate_z(lua_State *L) {
    return rotate_about(L, SG_VEC3_Z);
}

static int rotate_around(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_vec3 point, axis;
    int next = sgl_read_target(L, 2, "point", self->world, &point);
    next = sgl_read_direction(L, next, "axis", &axis);
    sg_quat rotation = sg_quat_from_axis_angle(axis, sgl_check_number(L, next, "angle"));
    SGL_TRY(L, self->world, sg_rotate_around(self->world->core, self->id, point, rotation));
    return 0;
}

static int move_forward(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    double distance = sgl_check_number(L, 2, "distance");
    SGL_TRY(L, self->world, sg_move_forward(self->world->core, self->id, distance));
    return 0;
}

static int move_towards(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_vec3 target;
    int next = sgl_read_target(L, 2, "target", self->world, &target);
    double max_distance = sgl_check_amount(L, next, "maxDistance"), remaining;
    SGL_TRY(L, self->world,
            sg_move_towards(self->world->core, self->id, target, max_distance, &remaining));
    lua_pushnumber(L, remaining);
    return 1;
}

static int damp(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_vec3 target;
    int next = sgl_read_target(L, 2, "target", self->world, &target);
    double rate = sgl_check_amount(L, next, "rate"), dt = sgl_check_amount(L, next + 1, "dt");
    SGL_TRY(L, self->world, sg_damp(self->world->core, self->id, target, rate, dt));
    return 0;
}

static int damp_rotation(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_quat target;
    int next = sgl_read_quat(L, 2, "rotation", &target);
    double rate = sgl_check_amount(L, next, "rate"), dt = sgl_check_amount(L, next + 1, "dt");
    SGL_TRY(L, self->world, sg_damp_rotation(self->world->core, self->id, target, rate, dt));
    return 0;
}

void sgl_open_motion(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"Translate", translate},
        {"Rotate", rotate},
        {"RotateX", rotate_x},
        {"RotateY", rotate_y},
        {"RotateZ", rotate_z},
        {"RotateAround", rotate_around},
        {"MoveForward", move_forward},
        {"MoveTowards", move_towards},
        {"Damp", damp},
        {"DampRotation", damp_rotation},
        {NULL, NULL},
    };
    sgl_add_methods(L, &sgl_entity_type, methods);
    sgl_add_methods(L, &sgl_entity_type, sgl_aim_methods);
    sgl_add_methods(L, &sgl_entity_type, sgl_space_methods);
    sgl_add_methods(L, &sgl_entity_type, sgl_planar_methods);
}
