/* Values as lists of numbers, for files. */
#include "lua/values/private.h"

#include <string.h>

#include "embed/maths.h"

enum { COLUMNS = 4, ROWS = 4, MATRIX_NUMBERS = COLUMNS * ROWS };

const sgl_type *sgl_value_type_of(lua_State *L, int index) {
    static const sgl_type *const types[] = {&sgl_vector3_type, &sgl_rotation_type,
                                            &sgl_transform_type, &sgl_matrix_type};
    for (size_t i = 0; i < sizeof types / sizeof(void *); i++)
        if (sgl_test(L, index, types[i]))
            return types[i];
    return NULL;
}

/* Each type's userdata is its type and then only doubles. A matrix lacks its last row. */
size_t sgl_get_value_numbers(lua_State *L, int index, double numbers[SGL_MOST_VALUE_NUMBERS]) {
    const char *first = (const char *)lua_touserdata(L, index) + offsetof(sgl_vector3, value);
    size_t size = (size_t)lua_rawlen(L, index) - offsetof(sgl_vector3, value);
    if (!sgl_test(L, index, &sgl_matrix_type)) {
        memcpy(numbers, first, size);
        return size / sizeof *numbers;
    }
    for (size_t column = 0; column < COLUMNS; column++) {
        memcpy(numbers + column * ROWS, first + column * sizeof(sg_vec3), sizeof(sg_vec3));
        numbers[column * ROWS + ROWS - 1] = column == COLUMNS - 1;
    }
    return MATRIX_NUMBERS;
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
