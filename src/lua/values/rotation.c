/* sg.rotation, and the functions that make and compare rotations. */
#include "embed/maths.h"
#include "lua/values/private.h"

const sgl_type sgl_rotation_type = {"rotation", sizeof(sgl_rotation)};

static sg_quat check_self(lua_State *L) {
    const sgl_rotation *self = sgl_check(L, 1, "self", &sgl_rotation_type);
    return self->value;
}

static int construct(lua_State *L) {
    sg_quat q = SG_QUAT_IDENTITY;
    if (!lua_isnone(L, 1))
        sgl_read_quat(L, 1, "rotation", &q);
    sgl_push_quat(L, q);
    return 1;
}

static int get_member(lua_State *L) {
    int axis = sgl_axis_of_key(L, 2, 4);
    if (axis < 0)
        return sgl_index(L);
    sg_quat q = check_self(L);
    lua_pushnumber(L, (double[]){q.x, q.y, q.z, q.w}[axis]);
    return 1;
}

static int set_member(lua_State *L) {
    sgl_immutable_error(L, &sgl_rotation_type, "e.LocalRotation = sg.rotation(x, y, z, w)");
}

static int equal(lua_State *L) {
    const sgl_rotation *a = sgl_test(L, 1, &sgl_rotation_type),
                       *b = sgl_test(L, 2, &sgl_rotation_type);
    lua_pushboolean(L, a && b && sg_quat_equal(a->value, b->value));
    return 1;
}

static int unpack(lua_State *L) {
    return sgl_unpack_quat(L, check_self(L));
}

static int invert(lua_State *L) {
    return sgl_return_quat(L, sg_quat_inverse(check_self(L)));
}

static int get_axis(lua_State *L) {
    return sgl_return_vec3(L, sg_quat_axis(check_self(L)));
}

static int get_angle_radians(lua_State *L) {
    return sgl_return_number(L, sg_quat_angle(check_self(L)));
}

static int get_angle_degrees(lua_State *L) {
    return sgl_return_number(L, sg_degrees(sg_quat_angle(check_self(L))));
}

static int get_euler_radians(lua_State *L) {
    return sgl_unpack_vec3(L, sg_quat_to_xyz_angles(check_self(L)));
}

static int get_euler_degrees(lua_State *L) {
    sg_vec3 angles = sg_quat_to_xyz_angles(check_self(L));
    return sgl_unpack_vec3(
        L, (sg_vec3){sg_degrees(angles.x), sg_degrees(angles.y), sg_degrees(angles.z)});
}

static int get_yaw_pitch_roll(lua_State *L) {
    sg_euler angles = sg_quat_to_euler(check_self(L));
    return sgl_unpack_vec3(L, (sg_vec3){angles.yaw, angles.pitch, angles.roll});
}

static int get_left_axis(lua_State *L) {
    return sgl_return_vec3(L, sg_quat_rotate(SG_VEC3_X, check_self(L)));
}

static int get_up_axis(lua_State *L) {
    return sgl_return_vec3(L, sg_quat_rotate(SG_VEC3_Y, check_self(L)));
}

static int get_forward_axis(lua_State *L) {
    return sgl_return_vec3(L, sg_quat_rotate(SG_VEC3_Z, check_self(L)));
}

static int identity(lua_State *L) {
    return sgl_return_quat(L, SG_QUAT_IDENTITY);
}

static int from_radians(lua_State *L) {
    sg_vec3 axis = sgl_check_direction(L, 1, "axis");
    return sgl_return_quat(L, sg_quat_from_axis_angle(axis, sgl_check_number(L, 2, "angle")));
}

static int from_degrees(lua_State *L) {
    sg_vec3 axis = sgl_check_direction(L, 1, "axis");
    double angle = sg_radians(sgl_check_number(L, 2, "angle"));
    return sgl_return_quat(L, sg_quat_from_axis_angle(axis, angle));
}

static sg_vec3 check_xyz_angles(lua_State *L) {
    double left = sgl_check_number(L, 1, "left"), up = sgl_check_number(L, 2, "up");
    return (sg_vec3){left, up, sgl_check_number(L, 3, "forward")};
}

static int from_euler_radians(lua_State *L) {
    return sgl_return_quat(L, sg_quat_from_xyz_angles(check_xyz_angles(L)));
}

static int from_euler_degrees(lua_State *L) {
    sg_vec3 degrees = check_xyz_angles(L);
    sg_vec3 angles = {sg_radians(degrees.x), sg_radians(degrees.y), sg_radians(degrees.z)};
    return sgl_return_quat(L, sg_quat_from_xyz_angles(angles));
}

sg_quat sgl_check_euler(lua_State *L, int index) {
    double yaw = sgl_check_number(L, index, "yaw"), pitch = sgl_check_number(L, index + 1, "pitch");
    return sg_quat_from_euler((sg_euler){yaw, pitch, sgl_check_number(L, index + 2, "roll")});
}

static int from_yaw_pitch_roll(lua_State *L) {
    return sgl_return_quat(L, sgl_check_euler(L, 1));
}

static int shortest_between(lua_State *L) {
    sg_vec3 from = sgl_check_direction(L, 1, "from"), to = sgl_check_direction(L, 2, "to");
    return sgl_return_quat(L, sg_quat_between(from, to, SG_VEC3_Y));
}

static int look(lua_State *L) {
    sg_vec3 forward = sgl_check_direction(L, 1, "forward");
    sg_vec3 up = lua_isnoneornil(L, 2) ? SG_VEC3_Y : sgl_check_direction(L, 2, "up");
    return sgl_return_quat(L, sg_quat_look(forward, up, SG_VEC3_X));
}

static int slerp(lua_State *L) {
    sg_quat a = sgl_check_quat(L, 1, "a"), b = sgl_check_quat(L, 2, "b");
    return sgl_return_quat(L, sg_quat_slerp(a, b, sgl_check_number(L, 3, "t")));
}

static double check_distance(lua_State *L) {
    sg_quat a = sgl_check_quat(L, 1, "a");
    return sg_quat_distance(a, sgl_check_quat(L, 2, "b"));
}

static int distance_radians(lua_State *L) {
    return sgl_return_number(L, check_distance(L));
}

static int distance_degrees(lua_State *L) {
    return sgl_return_number(L, sg_degrees(check_distance(L)));
}

void sgl_open_rotation(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", get_member}, {"__newindex", set_member}, {"__tostring", sgl_value_tostring},
        {"__eq", equal},         {"__mul", sgl_multiply},    {NULL, NULL},
    };
    static const sgl_property fields[] = {
        {"X", get_member, NULL}, {"Y", get_member, NULL}, {"Z", get_member, NULL},
        {"W", get_member, NULL}, {NULL, NULL, NULL},
    };
    static const luaL_Reg methods[] = {
        {"Unpack", unpack},
        {"Invert", invert},
        {"GetAxis", get_axis},
        {"GetAngleRadians", get_angle_radians},
        {"GetAngleDegrees", get_angle_degrees},
        {"GetEulerRadians", get_euler_radians},
        {"GetEulerDegrees", get_euler_degrees},
        {"GetYawPitchRoll", get_yaw_pitch_roll},
        {"GetLeftAxis", get_left_axis},
        {"GetUpAxis", get_up_axis},
        {"GetForwardAxis", get_forward_axis},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"rotation", construct},
        {"IdentityRotation", identity},
        {"MakeRotationRadians", from_radians},
        {"MakeRotationDegrees", from_degrees},
        {"MakeRotationFromEulerRadians", from_euler_radians},
        {"MakeRotationFromEulerDegrees", from_euler_degrees},
        {"MakeRotationFromYawPitchRoll", from_yaw_pitch_roll},
        {"MakeShortestRotationBetween", shortest_between},
        {"MakeLookRotation", look},
        {"Slerp", slerp},
        {"AngularDistanceRadians", distance_radians},
        {"AngularDistanceDegrees", distance_degrees},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    sgl_define(L, &sgl_rotation_type, metamethods);
    sgl_add_properties(L, &sgl_rotation_type, fields);
    sgl_add_methods(L, &sgl_rotation_type, methods);
}
