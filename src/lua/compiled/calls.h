/* The calls that LuaJIT can compile, because it makes them through its FFI.
 *
 * Each is one common case of a function of the ordinary binding, over the same engine functions. It
 * returns true if it did the work. Otherwise it has changed nothing, and the script's arguments go
 * to the ordinary function, which words any error. None may raise, or touch a Lua state.
 *
 * lua/scenegraph/runtime/compiled.lua writes the Lua that checks the arguments and makes each call.
 * It goes by the names of the parameters' types, so those below are the only ones allowed. */
#ifndef SG_LUA_COMPILED_CALLS_H
#define SG_LUA_COMPILED_CALLS_H

#include "embed/maths.h"
#include "lua/runtime/handles.h"
#include "lua/values/private.h"

/* Arguments, beside `double`. A number may be NaN or infinite. */
typedef const sgl_world *a_world;
typedef const sgl_entity *an_entity;
typedef const sgl_vector3 *a_vector3;
typedef const sgl_rotation *a_rotation;
typedef const sgl_transform *a_transform;
typedef int a_space;

/* Arguments that are plain numbers if `name` is NULL. A TARGET is a vector3 or an entity. */
#define VECTOR(name) a_vector3 name, double name##_x, double name##_y, double name##_z
#define TARGET(name) const void *name, double name##_x, double name##_y, double name##_z
#define ROTATION(name)                                                                             \
    a_rotation name, double name##_x, double name##_y, double name##_z, double name##_w
#define XYZ(name) name, ((sg_vec3){name##_x, name##_y, name##_z})
#define XYZW(name) name, ((sg_quat){name##_x, name##_y, name##_z, name##_w})

/* The result, which is the last parameter if there is one. A new value is a userdata that was made
 * in advance, and whose `type` is NULL until it is filled. */
typedef sgl_vector3 *new_vector3;
typedef sgl_rotation *new_rotation;
typedef sgl_transform *new_transform;
typedef double *one_boolean, *one_number;
typedef sg_vec3 *three_numbers;
typedef sg_quat *four_numbers;
typedef struct sgl_hit_numbers {
    double slot, id, distance; /* `slot` is 0 for a miss */
    sg_vec3 normal;
} * hit_or_nil;

typedef struct sgl_compiled_call {
    /* The type or "sg", then "call", "get" or "set", then the member. Entries for the same member
     * are neighbours, and are tried in order. */
    const char *name;
    const char *parameters;
    void (*function)(void);
} sgl_compiled_call;

/* An entry of a list. It does not compile unless the function has those parameters. */
#define SGL_COMPILED(name, function, ...)                                                          \
    {                                                                                              \
        name, #__VA_ARGS__,                                                                        \
            (void (*)(void)) _Generic(&(function), int (*)(__VA_ARGS__)                            \
                                      : (function))                                                \
    }

/* Each ends with a NULL name. */
extern const sgl_compiled_call sgl_compiled_entity_calls[], sgl_compiled_value_calls[];

/* Whether a handle is the one for that id. */
int sgl_is_handle_of(an_entity handle, double id);

/* These give a result, unless the ordinary binding would refuse or adjust it. They fill a value
 * only once, even if a finalizer that interrupted the caller was handed the same one. */

static inline int sgl_give_vec3(new_vector3 result, sg_vec3 value) {
    if (result->type || !sg_vec3_is_finite(value))
        return false;
    *result = (sgl_vector3){&sgl_vector3_type, value};
    return true;
}

static inline int sgl_give_quat(new_rotation result, sg_quat value) {
    if (result->type || !sg_quat_is_unit(value))
        return false;
    *result = (sgl_rotation){&sgl_rotation_type, value};
    return true;
}

static inline int sgl_give_transform(new_transform result, const sg_transform *value) {
    if (result->type || !sg_transform_is_finite(value) || !sg_quat_is_unit(value->rotation))
        return false;
    *result = (sgl_transform){&sgl_transform_type, *value};
    return true;
}

#endif
