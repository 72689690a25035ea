/* The compiled calls of vectors and rotations. */
#include "lua/compiled/calls.h"

#if SGL_LUAJIT

/* What arithmetic gave, as sgl_return_vec3 and sgl_return_number have it. */

static int give_vec3(new_vector3 result, sg_vec3 value) {
    return sgl_give_vec3(result, sg_vec3_tidy(value));
}

static int give_number(one_number result, double value) {
    *result = value + 0.0;
    return isfinite(value) != 0;
}

static int construct(double x, double y, double z, new_vector3 result) {
    return sgl_give_vec3(result, (sg_vec3){x, y, z});
}

#define DEFINE_AXIS(name, type, axis)                                                              \
    static int name(type self, one_number result) {                                                \
        *result = self->value.axis;                                                                \
        return true;                                                                               \
    }
DEFINE_AXIS(get_x, a_vector3, x)
DEFINE_AXIS(get_y, a_vector3, y)
DEFINE_AXIS(get_z, a_vector3, z)

static int unpack(a_vector3 self, three_numbers result) {
    *result = self->value;
    return true;
}

static int equal(a_vector3 a, a_vector3 b, one_boolean result) {
    *result = sg_vec3_equal(a->value, b->value);
    return true;
}

static int add(a_vector3 a, a_vector3 b, new_vector3 result) {
    return give_vec3(result, sg_vec3_add(a->value, b->value));
}

static int subtract(a_vector3 a, a_vector3 b, new_vector3 result) {
    return give_vec3(result, sg_vec3_sub(a->value, b->value));
}

/* Lua passes the operand twice. */
static int negate(a_vector3 self, a_vector3 again, new_vector3 result) {
    (void)again;
    return give_vec3(result, sg_vec3_negate(self->value));
}

/* A factor that is not finite gives a result that is not. */
static int scale(a_vector3 v, double factor, new_vector3 result) {
    return give_vec3(result, sg_vec3_scale(v->value, factor));
}

static int scale_from_left(double factor, a_vector3 v, new_vector3 result) {
    return scale(v, factor, result);
}

static int multiply(a_vector3 a, a_vector3 b, new_vector3 result) {
    return give_vec3(result, sg_vec3_mul(a->value, b->value));
}

static int rotate(a_vector3 v, a_rotation by, new_vector3 result) {
    return give_vec3(result, sg_quat_rotate(v->value, by->value));
}

static int transform(a_vector3 v, a_transform by, new_vector3 result) {
    return give_vec3(result, sg_transform_point(v->value, &by->value));
}

static int divide(a_vector3 v, double by, new_vector3 result) {
    return isfinite(by) && by != 0 &&
           give_vec3(result, sg_vec3_div(v->value, (sg_vec3){by, by, by}));
}

static int length(a_vector3 self, one_number result) {
    return give_number(result, sg_vec3_length(self->value));
}

static int length_squared(a_vector3 self, one_number result) {
    return give_number(result, sg_vec3_dot(self->value, self->value));
}

static int make_unit_vector(a_vector3 self, new_vector3 result) {
    return give_vec3(result, sg_vec3_unit(self->value));
}

static int dot_product(a_vector3 a, a_vector3 b, one_number result) {
    return give_number(result, sg_vec3_dot(a->value, b->value));
}

static int cross_product(a_vector3 a, a_vector3 b, new_vector3 result) {
    return give_vec3(result, sg_vec3_cross(a->value, b->value));
}

static int distance(a_vector3 a, a_vector3 b, one_number result) {
    return give_number(result, sg_vec3_distance(a->value, b->value));
}

static int distance_squared(a_vector3 a, a_vector3 b, one_number result) {
    sg_vec3 gap = sg_vec3_sub(a->value, b->value);
    return give_number(result, sg_vec3_dot(gap, gap));
}

static int lerp(a_vector3 a, a_vector3 b, double t, new_vector3 result) {
    return isfinite(t) && give_vec3(result, sg_vec3_lerp(a->value, b->value, t));
}

static int unpack_rotation(a_rotation self, four_numbers result) {
    *result = self->value;
    return true;
}

static int combine(a_rotation a, a_rotation b, new_rotation result) {
    return sgl_give_quat(result, sg_quat_tidy(sg_quat_then(a->value, b->value)));
}

static int invert(a_rotation self, new_rotation result) {
    return sgl_give_quat(result, sg_quat_tidy(sg_quat_inverse(self->value)));
}

static int slerp(a_rotation a, a_rotation b, double t, new_rotation result) {
    return isfinite(t) && sgl_give_quat(result, sg_quat_tidy(sg_quat_slerp(a->value, b->value, t)));
}

const sgl_compiled_call sgl_compiled_value_calls[] = {
    SGL_COMPILED("sg call vector3", construct, double, double, double, new_vector3),
    SGL_COMPILED("sg call DotProduct", dot_product, a_vector3, a_vector3, one_number),
    SGL_COMPILED("sg call CrossProduct", cross_product, a_vector3, a_vector3, new_vector3),
    SGL_COMPILED("sg call Distance", distance, a_vector3, a_vector3, one_number),
    SGL_COMPILED("sg call DistanceSquared", distance_squared, a_vector3, a_vector3, one_number),
    SGL_COMPILED("sg call Lerp", lerp, a_vector3, a_vector3, double, new_vector3),
    SGL_COMPILED("sg call Slerp", slerp, a_rotation, a_rotation, double, new_rotation),
    SGL_COMPILED("vector3 get X", get_x, a_vector3, one_number),
    SGL_COMPILED("vector3 get Y", get_y, a_vector3, one_number),
    SGL_COMPILED("vector3 get Z", get_z, a_vector3, one_number),
    SGL_COMPILED("vector3 get Left", get_x, a_vector3, one_number),
    SGL_COMPILED("vector3 get Up", get_y, a_vector3, one_number),
    SGL_COMPILED("vector3 get Forward", get_z, a_vector3, one_number),
    SGL_COMPILED("vector3 call Unpack", unpack, a_vector3, three_numbers),
    SGL_COMPILED("vector3 call Length", length, a_vector3, one_number),
    SGL_COMPILED("vector3 call LengthSquared", length_squared, a_vector3, one_number),
    SGL_COMPILED("vector3 call MakeUnitVector", make_unit_vector, a_vector3, new_vector3),
    SGL_COMPILED("vector3 call __eq", equal, a_vector3, a_vector3, one_boolean),
    SGL_COMPILED("vector3 call __add", add, a_vector3, a_vector3, new_vector3),
    SGL_COMPILED("vector3 call __sub", subtract, a_vector3, a_vector3, new_vector3),
    SGL_COMPILED("vector3 call __unm", negate, a_vector3, a_vector3, new_vector3),
    SGL_COMPILED("vector3 call __mul", scale, a_vector3, double, new_vector3),
    SGL_COMPILED("vector3 call __mul", scale_from_left, double, a_vector3, new_vector3),
    SGL_COMPILED("vector3 call __mul", rotate, a_vector3, a_rotation, new_vector3),
    SGL_COMPILED("vector3 call __mul", multiply, a_vector3, a_vector3, new_vector3),
    SGL_COMPILED("vector3 call __mul", transform, a_vector3, a_transform, new_vector3),
    SGL_COMPILED("vector3 call __div", divide, a_vector3, double, new_vector3),
    SGL_COMPILED("rotation call Unpack", unpack_rotation, a_rotation, four_numbers),
    SGL_COMPILED("rotation call Invert", invert, a_rotation, new_rotation),
    SGL_COMPILED("rotation call __mul", combine, a_rotation, a_rotation, new_rotation),
    {NULL, NULL, NULL},
};

#endif
