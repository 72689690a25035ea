/* The four immutable value types. Wherever one is read, its constructor's table will do.
 * What is read is finite, with a unit rotation. Pushing what is not finite raises. */
#ifndef SG_LUA_VALUES_VALUES_H
#define SG_LUA_VALUES_VALUES_H

#include "lua/support/object.h"
#include "scenegraph.h"

extern const sgl_type sgl_vector3_type, sgl_rotation_type, sgl_transform_type, sgl_matrix_type;

sg_vec3 sgl_check_vec3(lua_State *L, int index, const char *name);
sg_vec3 sgl_check_scale(lua_State *L, int index, const char *name);
sg_quat sgl_check_quat(lua_State *L, int index, const char *name);
void sgl_check_transform(lua_State *L, int index, const char *name, sg_transform *transform);
void sgl_check_matrix(lua_State *L, int index, const char *name, sg_matrix *matrix);

/* A vector3 that is not zero, at unit length. */
sg_vec3 sgl_check_direction(lua_State *L, int index, const char *name);

/* Yaw, pitch and roll from `index` on. */
sg_quat sgl_check_euler(lua_State *L, int index);

/* A finite number that is not negative. */
double sgl_check_amount(lua_State *L, int index, const char *name);

/* These read plain numbers from `index` on, or one value, and return the index that follows.
 * A scale may also be one number. */
int sgl_read_vec3(lua_State *L, int index, const char *name, sg_vec3 *vector);
int sgl_read_direction(lua_State *L, int index, const char *name, sg_vec3 *direction);
int sgl_read_scale(lua_State *L, int index, const char *name, sg_vec3 *scale);
int sgl_read_quat(lua_State *L, int index, const char *name, sg_quat *rotation);

void sgl_push_vec3(lua_State *L, sg_vec3 vector);
void sgl_push_quat(lua_State *L, sg_quat rotation);
void sgl_push_transform(lua_State *L, const sg_transform *transform);
void sgl_push_matrix(lua_State *L, const sg_matrix *matrix);

/* Pushes a vector3 for the caller to fill with finite numbers before a script sees it. So a call
 * that changes the world can have its result's memory first. */
sg_vec3 *sgl_push_blank_vec3(lua_State *L);

/* A value as the numbers of its `Unpack`. */
enum { SGL_MOST_VALUE_NUMBERS = 16 };

/* Which of the four types the value at `index` is of, or NULL. */
const sgl_type *sgl_value_type_of(lua_State *L, int index);

/* Writes the numbers of such a value, and returns how many there are. */
size_t sgl_get_value_numbers(lua_State *L, int index, double numbers[SGL_MOST_VALUE_NUMBERS]);

/* Pushes a value of that type, or returns false if the numbers make none. */
bool sgl_push_value_of(lua_State *L, const sgl_type *type, const double *numbers);

/* Push plain numbers, unchecked, and return how many. */
static inline int sgl_unpack_vec3(lua_State *L, sg_vec3 vector) {
    lua_pushnumber(L, vector.x);
    lua_pushnumber(L, vector.y);
    lua_pushnumber(L, vector.z);
    return 3;
}

static inline int sgl_unpack_quat(lua_State *L, sg_quat rotation) {
    sgl_unpack_vec3(L, (sg_vec3){rotation.x, rotation.y, rotation.z});
    lua_pushnumber(L, rotation.w);
    return 4;
}

#endif
