/* Values as lists of numbers, for files. */
#include "lua/values/private.h"

#include <string.h>

#include "embed/maths.h"

/* Each type's userdata is its type and then only doubles. A matrix lacks its last row. */
size_t sgl_get_value_numbers(lua_State *L, int index, double numbers[SGL_MOST_VALUE_NUMBERS]) {
    const sgl_matrix *matrix = sgl_test(L, index, &sgl_matrix_type);
    if (matrix) {
        sgl_matrix_numbers(&matrix->value, numbers);
        return SGL_MATRIX_NUMBERS;
    }
    const char *first = (const char *)lua_touserdata(L, index) + offsetof(sgl_vector3, value);
    size_t size = (size_t)lua_rawlen(L, index) - offsetof(sgl_vector3, value);
    memcpy(numbers, first, size);
    return size / sizeof *numbers;
}

static sg_vec3 vector_at(const double *n) {
    return (sg_vec3){n[0], n[1], n[2]};
}

bool sgl_push_value_of(lua_State *L, const sgl_type *type, const double *n) {
    if (type == &sgl_vector3_type) {
        sgl_push_vec3(L, vector_at(n));
        return true;
    }
    if (type == &sgl_matrix_type) {
        if (n[3] != 0 || n[7] != 0 || n[11] != 0 || n[15] != 1)
            return false;
        sgl_push_matrix(
            L, &(sg_matrix){vector_at(n), vector_at(n + 4), vector_at(n + 8), vector_at(n + 12)});
        return true;
    }
    const double *q = type == &sgl_transform_type ? n + 3 : n;
    sg_quat rotation = {q[0], q[1], q[2], q[3]};
    if (sg_quat_is_zero(rotation))
        return false;
    if (type == &sgl_transform_type)
        sgl_push_transform(L, &(sg_transform){vector_at(n), rotation, vector_at(n + 7)});
    else
        sgl_push_quat(L, rotation);
    return true;
}
