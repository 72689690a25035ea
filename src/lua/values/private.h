/* What the files of the value types share. */
#ifndef SGL_VALUES_PRIVATE_H
#define SGL_VALUES_PRIVATE_H

#include <string.h>

#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

typedef struct sgl_vector3 {
    const sgl_type *type;
    sg_vec3 value;
} sgl_vector3;

typedef struct sgl_rotation {
    const sgl_type *type;
    sg_quat value;
} sgl_rotation;

typedef struct sgl_transform {
    const sgl_type *type;
    sg_transform value;
} sgl_transform;

typedef struct sgl_matrix {
    const sgl_type *type;
    sg_matrix value;
} sgl_matrix;

enum { SGL_MATRIX_NUMBERS = 16 };

/* Each defines its type, and adds its functions to the table on top of the stack. */
void sgl_open_vector3(lua_State *L);
void sgl_open_rotation(lua_State *L);
void sgl_open_transform(lua_State *L);
void sgl_open_matrix(lua_State *L);

/* Metamethods that serve all four types. */
int sgl_multiply(lua_State *L);
int sgl_value_tostring(lua_State *L);

/* The type of the value at `index`, or NULL. A table counts as the type that its keys suggest,
 * and as `fallback` if they suggest none. */
const sgl_type *sgl_guess_value_type(lua_State *L, int index, const sgl_type *fallback);

/* Reads the fields of the table at `index`, which is absolute, over those of `transform`. */
void sgl_read_transform_fields(lua_State *L, int index, const char *name, sg_transform *transform);

/* A matrix's numbers in glTF's order. */
void sgl_matrix_numbers(const sg_matrix *matrix, double numbers[SGL_MATRIX_NUMBERS]);

/* These push what arithmetic gave, with any -0 as 0 so that it prints plainly, and return 1. */
int sgl_return_number(lua_State *L, double number);
int sgl_return_vec3(lua_State *L, sg_vec3 vector);
int sgl_return_quat(lua_State *L, sg_quat rotation);
int sgl_return_matrix(lua_State *L, const sg_matrix *matrix);

/* For __newindex. `advice` is a line of Lua to write instead. */
_Noreturn void sgl_immutable_error(lua_State *L, const sgl_type *type, const char *advice);

/* Keys are told apart here, in C: that costs less than a Lua call for each candidate. Each of
 * these gives the place of the field that the key at `index` names, or -1. */

#define SGL_KEY_IS(key, length, literal)                                                           \
    ((length) == sizeof(literal) - 1 && memcmp(key, literal, sizeof(literal) - 1) == 0)

/* X, Y, Z and, if `count` is 4, W; if it is 3, also Left, Up and Forward. */
static inline int sgl_axis_of_key(lua_State *L, int index, int count) {
    if (lua_type(L, index) != LUA_TSTRING)
        return -1;
    size_t length;
    const char *key = lua_tolstring(L, index, &length);
    if (length == 1 && key[0] >= 'X' && key[0] <= 'Z')
        return key[0] - 'X';
    if (count == 4)
        return SGL_KEY_IS(key, length, "W") ? 3 : -1;
    if (SGL_KEY_IS(key, length, "Left"))
        return 0;
    if (SGL_KEY_IS(key, length, "Up"))
        return 1;
    return SGL_KEY_IS(key, length, "Forward") ? 2 : -1;
}

/* The place is the sg_part. */
static inline int sgl_part_of_key(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING)
        return -1;
    size_t length;
    const char *key = lua_tolstring(L, index, &length);
    if (SGL_KEY_IS(key, length, "Translation"))
        return SG_TRANSLATION;
    if (SGL_KEY_IS(key, length, "Rotation"))
        return SG_ROTATION;
    return SGL_KEY_IS(key, length, "Scale") ? SG_SCALE : -1;
}

#endif
