/* The functions that take values of several types, and the opening of all four. */
#include "embed/maths.h"
#include "lua/values/private.h"

#define DEFAULT_TOLERANCE 1e-6

/* The type of the first two arguments, or NULL for numbers. If one is a value and the other a
 * table, the value's type is used. */
static const sgl_type *common_type(lua_State *L, const char *expected) {
    if (lua_type(L, 1) == LUA_TNUMBER)
        return NULL;
    const sgl_type *a = sgl_guess_value_type(L, 1, NULL);
    if (lua_istable(L, 1)) {
        const sgl_type *b = sgl_guess_value_type(L, 2, NULL);
        if (b && (!a || lua_isuserdata(L, 2)))
            return b;
        return a ? a : &sgl_vector3_type;
    }
    if (!a)
        sgl_type_error(L, 1, "a", expected);
    return a;
}

/* Each of these gives the largest difference between two numbers in the same place. */

static double vec3_gap(sg_vec3 a, sg_vec3 b) {
    return sg_vec3_largest(sg_vec3_sub(a, b));
}

static double quat_gap(sg_quat a, sg_quat b) {
    sg_vec3 u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
    return fmin(fmax(vec3_gap(u, v), fabs(a.w - b.w)),
                fmax(vec3_gap(u, sg_vec3_negate(v)), fabs(a.w + b.w)));
}

static double arguments_gap(lua_State *L) {
    const sgl_type *type = common_type(L, "a number, vector3, rotation, transform or matrix");
    if (type == &sgl_vector3_type) {
        sg_vec3 a = sgl_check_vec3(L, 1, "a");
        return vec3_gap(a, sgl_check_vec3(L, 2, "b"));
    }
    if (type == &sgl_rotation_type) {
        sg_quat a = sgl_check_quat(L, 1, "a");
        return quat_gap(a, sgl_check_quat(L, 2, "b"));
    }
    if (type == &sgl_transform_type) {
        sg_transform a, b;
        sgl_check_transform(L, 1, "a", &a);
        sgl_check_transform(L, 2, "b", &b);
        return fmax(fmax(vec3_gap(a.translation, b.translation), vec3_gap(a.scale, b.scale)),
                    quat_gap(a.rotation, b.rotation));
    }
    if (type == &sgl_matrix_type) {
        sg_matrix a, b;
        sgl_check_matrix(L, 1, "a", &a);
        sgl_check_matrix(L, 2, "b", &b);
        return fmax(fmax(vec3_gap(a.x, b.x), vec3_gap(a.y, b.y)),
                    fmax(vec3_gap(a.z, b.z), vec3_gap(a.translation, b.translation)));
    }
    double a = sgl_check_number(L, 1, "a");
    return fabs(a - sgl_check_number(L, 2, "b"));
}

static int is_almost_equal(lua_State *L) {
    double gap = arguments_gap(L);
    double tolerance =
        lua_isnoneornil(L, 3) ? DEFAULT_TOLERANCE : sgl_check_amount(L, 3, "tolerance");
    lua_pushboolean(L, gap <= tolerance);
    return 1;
}

static int lerp(lua_State *L) {
    static const char expected[] = "a number, vector3 or transform";
    const sgl_type *type = common_type(L, expected);
    if (type == &sgl_vector3_type) {
        sg_vec3 a = sgl_check_vec3(L, 1, "a"), b = sgl_check_vec3(L, 2, "b");
        return sgl_return_vec3(L, sg_vec3_lerp(a, b, sgl_check_number(L, 3, "t")));
    }
    if (type == &sgl_transform_type) {
        sg_transform a, b;
        sgl_check_transform(L, 1, "a", &a);
        sgl_check_transform(L, 2, "b", &b);
        sg_transform between = sg_transform_lerp(&a, &b, sgl_check_number(L, 3, "t"));
        sgl_push_transform(L, &between);
        return 1;
    }
    if (type)
        sgl_type_error(L, 1, "a",
                       type == &sgl_rotation_type
                           ? "a number, vector3 or transform (rotations take sg.Slerp)"
                           : expected);
    sg_vec3 a = {.x = sgl_check_number(L, 1, "a")}, b = {.x = sgl_check_number(L, 2, "b")};
    return sgl_return_number(L, sg_vec3_lerp(a, b, sgl_check_number(L, 3, "t")).x);
}

/* A vector3 or a rotation is converted as that part of a transform. */
static int convert_axes(lua_State *L, sg_transform (*convert)(const sg_transform *)) {
    const sgl_type *type = sgl_guess_value_type(L, 1, &sgl_vector3_type);
    sg_transform t = SG_TRANSFORM_IDENTITY;
    if (type == &sgl_vector3_type) {
        t.translation = sgl_check_vec3(L, 1, "value");
        sgl_push_vec3(L, convert(&t).translation);
    } else if (type == &sgl_rotation_type) {
        t.rotation = sgl_check_quat(L, 1, "value");
        sgl_push_quat(L, convert(&t).rotation);
    } else if (type == &sgl_transform_type) {
        sgl_check_transform(L, 1, "value", &t);
        t = convert(&t);
        sgl_push_transform(L, &t);
    } else {
        sgl_type_error(L, 1, "value", "a vector3, rotation or transform");
    }
    return 1;
}

static int from_xyz(lua_State *L) {
    return convert_axes(L, sg_transform_from_unreal);
}

static int to_xyz(lua_State *L) {
    return convert_axes(L, sg_transform_to_unreal);
}

void sgl_open_values(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"IsAlmostEqual", is_almost_equal},
        {"Lerp", lerp},
        {"FromXYZ", from_xyz},
        {"ToXYZ", to_xyz},
        {NULL, NULL},
    };
    lua_pushvalue(L, SGL_MODULE);
    luaL_setfuncs(L, functions, 0);
    sgl_open_vector3(L);
    sgl_open_rotation(L);
    sgl_open_transform(L);
    sgl_open_matrix(L);
    lua_pop(L, 1);
}
