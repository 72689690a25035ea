/* sg.vector3, and the functions of vectors. */
#include "embed/maths.h"
#include "lua/values/private.h"

const sgl_type sgl_vector3_type = {"vector3", sizeof(sgl_vector3)};

static sg_vec3 check_self(lua_State *L) {
    const sgl_vector3 *self = sgl_test(L, 1, &sgl_vector3_type);
    return (self ? self : (sgl_vector3 *)sgl_check(L, 1, "self", &sgl_vector3_type))->value;
}

static int construct(lua_State *L) {
    /* Numbers left off the end are 0, but a nil is a mistake. */
    if (lua_isnone(L, 1) || lua_type(L, 1) == LUA_TNUMBER)
        for (int count = lua_gettop(L); count < 3; count++)
            lua_pushnumber(L, 0);
    sg_vec3 v;
    sgl_read_vec3(L, 1, "vector3", &v);
    sgl_push_vec3(L, v);
    return 1;
}

static int get_member(lua_State *L) {
    int axis = sgl_axis_of_key(L, 2, 3);
    if (axis < 0)
        return sgl_index(L);
    sg_vec3 v = check_self(L);
    lua_pushnumber(L, (double[]){v.x, v.y, v.z}[axis]);
    return 1;
}

static int set_member(lua_State *L) {
    static const char *const advice[] = {"e.LocalPosition = sg.vector3(value, v.Y, v.Z)",
                                         "e.LocalPosition = sg.vector3(v.X, value, v.Z)",
                                         "e.LocalPosition = sg.vector3(v.X, v.Y, value)"};
    int axis = sgl_axis_of_key(L, 2, 3);
    sgl_immutable_error(L, &sgl_vector3_type, advice[axis < 0 ? 0 : axis]);
}

static int equal(lua_State *L) {
    const sgl_vector3 *a = sgl_test(L, 1, &sgl_vector3_type),
                      *b = sgl_test(L, 2, &sgl_vector3_type);
    lua_pushboolean(L, a && b && sg_vec3_equal(a->value, b->value));
    return 1;
}

static int add(lua_State *L) {
    sg_vec3 a = sgl_check_vec3(L, 1, "the left side of +");
    return sgl_return_vec3(L, sg_vec3_add(a, sgl_check_vec3(L, 2, "the right side of +")));
}

static int subtract(lua_State *L) {
    sg_vec3 a = sgl_check_vec3(L, 1, "the left side of -");
    return sgl_return_vec3(L, sg_vec3_sub(a, sgl_check_vec3(L, 2, "the right side of -")));
}

/* Multiplying by a number is the common case, and skips the search for a pair of types. */
static int multiply(lua_State *L) {
    if (lua_type(L, 2) != LUA_TNUMBER)
        return sgl_multiply(L);
    sg_vec3 v = check_self(L);
    return sgl_return_vec3(L, sg_vec3_scale(v, sgl_check_number(L, 2, "the right side of *")));
}

static int divide(lua_State *L) {
    static const char left[] = "the left side of /";
    sg_vec3 a = lua_istable(L, 1) ? sgl_check_vec3(L, 1, left) : sgl_check_scale(L, 1, left);
    sg_vec3 b = sgl_check_scale(L, 2, "the right side of /");
    if (sg_vec3_has_zero(b))
        sgl_error(L, "division by zero: the result is not finite");
    return sgl_return_vec3(L, sg_vec3_div(a, b));
}

static int negate(lua_State *L) {
    return sgl_return_vec3(L, sg_vec3_negate(check_self(L)));
}

static int unpack(lua_State *L) {
    return sgl_unpack_vec3(L, check_self(L));
}

static int length(lua_State *L) {
    return sgl_return_number(L, sg_vec3_length(check_self(L)));
}

static int length_squared(lua_State *L) {
    sg_vec3 v = check_self(L);
    return sgl_return_number(L, sg_vec3_dot(v, v));
}

static int make_unit_vector(lua_State *L) {
    return sgl_return_vec3(L, sg_vec3_unit(check_self(L)));
}

static int dot_product(lua_State *L) {
    sg_vec3 a = sgl_check_vec3(L, 1, "a"), b = sgl_check_vec3(L, 2, "b");
    return sgl_return_number(L, sg_vec3_dot(a, b));
}

static int cross_product(lua_State *L) {
    sg_vec3 a = sgl_check_vec3(L, 1, "a"), b = sgl_check_vec3(L, 2, "b");
    return sgl_return_vec3(L, sg_vec3_cross(a, b));
}

static int distance(lua_State *L) {
    sg_vec3 a = sgl_check_vec3(L, 1, "a"), b = sgl_check_vec3(L, 2, "b");
    return sgl_return_number(L, sg_vec3_distance(a, b));
}

static int distance_squared(lua_State *L) {
    sg_vec3 a = sgl_check_vec3(L, 1, "a"), gap = sg_vec3_sub(a, sgl_check_vec3(L, 2, "b"));
    return sgl_return_number(L, sg_vec3_dot(gap, gap));
}

static int reflect_vector(lua_State *L) {
    sg_vec3 direction = sgl_check_vec3(L, 1, "direction");
    return sgl_return_vec3(L, sg_vec3_reflect(direction, sgl_check_direction(L, 2, "normal")));
}

void sgl_open_vector3(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", get_member},
        {"__newindex", set_member},
        {"__tostring", sgl_value_tostring},
        {"__eq", equal},
        {"__add", add},
        {"__sub", subtract},
        {"__mul", multiply},
        {"__div", divide},
        {"__unm", negate},
        {NULL, NULL},
    };
    static const sgl_property fields[] = {
        {"Left", get_member, NULL}, {"Up", get_member, NULL}, {"Forward", get_member, NULL},
        {"X", get_member, NULL},    {"Y", get_member, NULL},  {"Z", get_member, NULL},
        {NULL, NULL, NULL},
    };
    static const luaL_Reg methods[] = {
        {"Unpack", unpack},
        {"Length", length},
        {"LengthSquared", length_squared},
        {"MakeUnitVector", make_unit_vector},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"vector3", construct},
        {"DotProduct", dot_product},
        {"CrossProduct", cross_product},
        {"Distance", distance},
        {"DistanceSquared", distance_squared},
        {"ReflectVector", reflect_vector},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
    sgl_define(L, &sgl_vector3_type, metamethods);
    sgl_add_properties(L, &sgl_vector3_type, fields);
    sgl_add_methods(L, &sgl_vector3_type, methods);
}
