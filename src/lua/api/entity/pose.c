/* An entity's transforms: local or global, whole or one part, as a value or as plain numbers. */
#include "embed/entities.h"
#include "embed/world.h"
#include "lua/runtime/handles.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

enum { LOCAL, GLOBAL };

/* Each accessor calls one of these with constant arguments, so the compiler removes the branches.
 */
#define FOLDED static inline __attribute__((always_inline))

FOLDED int get(lua_State *L, int space, unsigned parts, bool as_numbers) {
    const sgl_entity *self = sgl_self(L);
    sgl_world *world = self->world;
    sg_transform value;
    SGL_TRY(L, world,
            space == GLOBAL ? sg_get_global_parts(world->core, self->id, &value, parts)
                            : sg_get_local(world->core, self->id, &value));
    sg_vec3 *vector = parts == SG_SCALE ? &value.scale : &value.translation;
    if (parts == SG_ALL_PARTS)
        sgl_push_transform(L, &value);
    else if (as_numbers)
        return parts == SG_ROTATION ? sgl_unpack_quat(L, value.rotation)
                                    : sgl_unpack_vec3(L, *vector);
    else if (parts == SG_ROTATION)
        sgl_push_quat(L, value.rotation);
    else
        sgl_push_vec3(L, *vector);
    return 1;
}

FOLDED int set(lua_State *L, int space, unsigned parts, int index) {
    const sgl_entity *self = sgl_self(L);
    sgl_world *world = self->world;
    sg_transform value;
    if (parts == SG_ALL_PARTS)
        sgl_check_transform(L, index, "transform", &value);
    else if (parts == SG_TRANSLATION)
        sgl_read_vec3(L, index, "position", &value.translation);
    else if (parts == SG_ROTATION)
        sgl_read_quat(L, index, "rotation", &value.rotation);
    else
        sgl_read_scale(L, index, "scale", &value.scale);
    SGL_TRY(L, world,
            space == GLOBAL ? sg_set_global(world->core, self->id, &value, parts)
                            : sg_set_local(world->core, self->id, &value, parts));
    return 0;
}

#define EACH_ACCESSOR(X)                                                                           \
    X(LocalTransform, LOCAL, SG_ALL_PARTS)                                                         \
    X(LocalPosition, LOCAL, SG_TRANSLATION)                                                        \
    X(LocalRotation, LOCAL, SG_ROTATION)                                                           \
    X(LocalScale, LOCAL, SG_SCALE)                                                                 \
    X(GlobalTransform, GLOBAL, SG_ALL_PARTS)                                                       \
    X(GlobalPosition, GLOBAL, SG_TRANSLATION)                                                      \
    X(GlobalRotation, GLOBAL, SG_ROTATION)                                                         \
    X(GlobalScale, GLOBAL, SG_SCALE)

#define DEFINE(Name, space, parts)                                                                 \
    SG_FLAT static int get_##Name(lua_State *L) {                                                  \
        return get(L, space, parts, true);                                                         \
    }                                                                                              \
    SG_FLAT static int set_##Name(lua_State *L) {                                                  \
        return set(L, space, parts, 2);                                                            \
    }                                                                                              \
    static int read_##Name(lua_State *L) {                                                         \
        return get(L, space, parts, false);                                                        \
    }                                                                                              \
    static int assign_##Name(lua_State *L) {                                                       \
        return set(L, space, parts, 3);                                                            \
    }
#define METHODS(Name, space, parts) {"Get" #Name, get_##Name}, {"Set" #Name, set_##Name},
#define PROPERTY(Name, space, parts) {#Name, read_##Name, assign_##Name},

EACH_ACCESSOR(DEFINE)

static int compute_world_matrix(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_matrix matrix;
    SGL_TRY(L, self->world, sg_get_world_matrix(self->world->core, self->id, &matrix));
    sgl_push_matrix(L, &matrix);
    return 1;
}

static int get_post_matrix(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sg_matrix matrix;
    if (sg_get_post_matrix(self->world->core, self->id, &matrix))
        sgl_push_matrix(L, &matrix);
    else
        lua_pushnil(L);
    return 1;
}

static int set_post_matrix(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_matrix matrix;
    bool given = !lua_isnil(L, 3);
    if (given)
        sgl_check_matrix(L, 3, "PostTransformMatrix", &matrix);
    SGL_TRY(L, self->world,
            sg_set_post_matrix(self->world->core, self->id, given ? &matrix : NULL));
    return 0;
}

static int get_interpolate(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    lua_pushboolean(L, sg_get_option(self->world->core, self->id, SG_OPTION_INTERPOLATE));
    return 1;
}

static int set_interpolate(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    bool on = sgl_check_boolean(L, 3, "Interpolate");
    SGL_TRY(L, self->world, sg_set_option(self->world->core, self->id, SG_OPTION_INTERPOLATE, on));
    return 0;
}

void sgl_open_pose(lua_State *L) {
    static const luaL_Reg methods[] = {{"ComputeWorldTransformMatrix", compute_world_matrix},
                                       EACH_ACCESSOR(METHODS){NULL, NULL}};
    static const sgl_property properties[] = {
        {"PostTransformMatrix", get_post_matrix, set_post_matrix},
        {"Interpolate", get_interpolate, set_interpolate},
        EACH_ACCESSOR(PROPERTY){NULL, NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, methods);
    sgl_add_properties(L, &sgl_entity_type, properties);
}
