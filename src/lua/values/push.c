/* Making values. Whatever a script holds is finite, and any rotation in it is normalized. */
#include "embed/maths.h"
#include "lua/values/private.h"

static _Noreturn void result_error(lua_State *L) {
    sgl_error(L, "the result is not finite");
}

sg_vec3 *sgl_push_blank_vec3(lua_State *L) {
    sgl_vector3 *object = sgl_new(L, &sgl_vector3_type, 0);
    return &object->value;
}

void sgl_push_vec3(lua_State *L, sg_vec3 vector) {
    if (!sg_vec3_is_finite(vector))
        result_error(L);
    sgl_vector3 *object = sgl_new(L, &sgl_vector3_type, 0);
    object->value = vector;
}

/* A rotation of unit length is finite too, so the usual case takes one test. */
static inline sg_quat checked_rotation(lua_State *L, sg_quat rotation) {
    if (sg_quat_is_unit(rotation))
        return rotation;
    if (!sg_quat_is_finite(rotation))
        result_error(L);
    return sg_quat_rescaled(rotation);
}

void sgl_push_quat(lua_State *L, sg_quat rotation) {
    rotation = checked_rotation(L, rotation);
    sgl_rotation *object = sgl_new(L, &sgl_rotation_type, 0);
    object->value = rotation;
}

void sgl_push_transform(lua_State *L, const sg_transform *transform) {
    sg_transform value = {transform->translation, checked_rotation(L, transform->rotation),
                          transform->scale};
    if (!sg_vec3_is_finite(value.translation) || !sg_vec3_is_finite(value.scale))
        result_error(L);
    sgl_transform *object = sgl_new(L, &sgl_transform_type, 0);
    object->value = value;
}

void sgl_push_matrix(lua_State *L, const sg_matrix *matrix) {
    sg_matrix value = *matrix;
    if (!sg_matrix_is_finite(&value))
        result_error(L);
    sgl_matrix *object = sgl_new(L, &sgl_matrix_type, 0);
    object->value = value;
}

int sgl_return_number(lua_State *L, double number) {
    if (!isfinite(number))
        result_error(L);
    lua_pushnumber(L, number + 0.0);
    return 1;
}

int sgl_return_vec3(lua_State *L, sg_vec3 vector) {
    sgl_push_vec3(L, sg_vec3_tidy(vector));
    return 1;
}

int sgl_return_quat(lua_State *L, sg_quat rotation) {
    sgl_push_quat(L, sg_quat_tidy(rotation));
    return 1;
}

int sgl_return_matrix(lua_State *L, const sg_matrix *matrix) {
    sg_matrix tidy = {sg_vec3_tidy(matrix->x), sg_vec3_tidy(matrix->y), sg_vec3_tidy(matrix->z),
                      sg_vec3_tidy(matrix->translation)};
    sgl_push_matrix(L, &tidy);
    return 1;
}
