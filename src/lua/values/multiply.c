/* `a * b`, which applies a first, for every pair of types. */
#include "embed/maths.h"
#include "lua/values/private.h"

static const char left[] = "the left side of *", right[] = "the right side of *";

static int multiply_vector3(lua_State *L, const sgl_type *by) {
    sg_vec3 v = sgl_check_vec3(L, 1, left);
    if (by == &sgl_rotation_type)
        return sgl_return_vec3(L, sg_quat_rotate(v, sgl_check_quat(L, 2, right)));
    if (by == &sgl_transform_type) {
        sg_transform transform;
        sgl_check_transform(L, 2, right, &transform);
        return sgl_return_vec3(L, sg_transform_point(v, &transform));
    }
    if (by == &sgl_matrix_type) {
        sg_matrix matrix;
        sgl_check_matrix(L, 2, right, &matrix);
        return sgl_return_vec3(L, sg_matrix_point(v, &matrix));
    }
    if (!by)
        sgl_type_error(L, 2, right, "a number, vector3, rotation, transform or matrix");
    return sgl_return_vec3(L, sg_vec3_mul(v, sgl_check_scale(L, 2, right)));
}

static int multiply_rotations(lua_State *L) {
    sg_quat a = sgl_check_quat(L, 1, left), b = sgl_check_quat(L, 2, right);
    return sgl_return_quat(L, sg_quat_then(a, b));
}

static int multiply_transforms(lua_State *L) {
    sg_transform a, b;
    sgl_check_transform(L, 1, left, &a);
    sgl_check_transform(L, 2, right, &b);
    sg_transform product = sg_transform_compose(&a, &b);
    sgl_push_transform(L, &product);
    return 1;
}

static int multiply_matrices(lua_State *L) {
    sg_matrix a, b;
    sgl_check_matrix(L, 1, left, &a);
    sgl_check_matrix(L, 2, right, &b);
    sg_matrix product = sg_matrix_then(&a, &b);
    return sgl_return_matrix(L, &product);
}

int sgl_multiply(lua_State *L) {
    /* A table that could be of either type, such as {X = 1}, is taken for a vector3 on the left,
     * and for the left side's type on the right. */
    const sgl_type *a = sgl_guess_value_type(L, 1, &sgl_vector3_type),
                   *b = sgl_guess_value_type(L, 2, a);
    if (b == &sgl_vector3_type && !lua_isuserdata(L, 1)) {
        sg_vec3 scale = sgl_check_scale(L, 1, left);
        return sgl_return_vec3(L, sg_vec3_mul(scale, sgl_check_vec3(L, 2, right)));
    }
    if (a == &sgl_vector3_type)
        return multiply_vector3(L, b);
    if (a && b == &sgl_vector3_type)
        sgl_error(
            L, "%s * vector3 is the wrong way round: a * b applies a first, so write vector * %s",
            a->name, a->name);
    if ((a == &sgl_transform_type && b == &sgl_matrix_type) ||
        (a == &sgl_matrix_type && b == &sgl_transform_type))
        sgl_error(L, "cannot multiply a %s by a %s: use the transform's :ToMatrix()", a->name,
                  b->name);

    const sgl_type *both = a ? a : b;
    if (both == &sgl_rotation_type)
        return multiply_rotations(L);
    if (both == &sgl_transform_type)
        return multiply_transforms(L);
    if (both == &sgl_matrix_type)
        return multiply_matrices(L);
    sgl_type_error(L, 1, left, "a number or a vector3");
}
