/* The methods that read an entity's axes and convert to and from its space. */
#include "embed/entities.h"
#include "lua/api/entity/motion.h"

static int get_axes(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_space space = sgl_check_space(L, 2);
    sg_vec3 axes[3];
    SGL_TRY(L, self->world, sg_get_axes(self->world->core, self->id, space, axes));
    int count = 0;
    for (int i = 0; i < 3; i++)
        count += sgl_unpack_vec3(L, axes[i]);
    return count;
}

static int get_side(lua_State *L, sg_side side) {
    const sgl_entity *self = sgl_self(L);
    sg_vec3 direction;
    SGL_TRY(L, self->world, sg_get_side(self->world->core, self->id, side, &direction));
    return sgl_unpack_vec3(L, direction);
}

static int get_forward(lua_State *L) {
    return get_side(L, SG_SIDE_FORWARD);
}

static int get_right(lua_State *L) {
    return get_side(L, SG_SIDE_RIGHT);
}

static int get_up(lua_State *L) {
    return get_side(L, SG_SIDE_UP);
}

static int distance_to(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_vec3 target;
    sgl_read_target(L, 2, "target", self->world, &target);
    double distance;
    SGL_TRY(L, self->world, sg_get_distance(self->world->core, self->id, target, &distance));
    lua_pushnumber(L, distance);
    return 1;
}

typedef sg_status conversion(sg_world *, sg_entity, sg_quantity, sg_vec3 *);

/* Returns the result in the form of the argument: three numbers, or a vector3. */
static int convert(lua_State *L, conversion *way, sg_quantity quantity) {
    static const char *const names[] = {
        [SG_POINT] = "point", [SG_VECTOR] = "vector", [SG_DIRECTION] = "direction"};
    const sgl_entity *self = sgl_self(L);
    sg_vec3 value;
    int arguments = sgl_read_vec3(L, 2, names[quantity], &value) - 2;
    SGL_TRY(L, self->world, way(self->world->core, self->id, quantity, &value));
    if (arguments > 1)
        return sgl_unpack_vec3(L, value);
    sgl_push_vec3(L, value);
    return 1;
}

static int transform_point(lua_State *L) {
    return convert(L, sg_to_world, SG_POINT);
}

static int transform_vector(lua_State *L) {
    return convert(L, sg_to_world, SG_VECTOR);
}

static int transform_direction(lua_State *L) {
    return convert(L, sg_to_world, SG_DIRECTION);
}

static int inverse_transform_point(lua_State *L) {
    return convert(L, sg_from_world, SG_POINT);
}

static int inverse_transform_vector(lua_State *L) {
    return convert(L, sg_from_world, SG_VECTOR);
}

static int inverse_transform_direction(lua_State *L) {
    return convert(L, sg_from_world, SG_DIRECTION);
}

static int get_transform_relative_to(lua_State *L) {
    const sgl_entity *self = sgl_check_entity(L, 1, "self", NULL);
    const sgl_entity *other = sgl_check_entity(L, 2, "other", self->world);
    sg_transform relative;
    SGL_TRY(L, self->world, sg_get_relative(self->world->core, self->id, other->id, &relative));
    sgl_push_transform(L, &relative);
    return 1;
}

const luaL_Reg sgl_space_methods[] = {
    {"GetAxes", get_axes},
    {"GetForward", get_forward},
    {"GetRight", get_right},
    {"GetUp", get_up},
    {"DistanceTo", distance_to},
    {"TransformPoint", transform_point},
    {"TransformVector", transform_vector},
    {"TransformDirection", transform_direction},
    {"InverseTransformPoint", inverse_transform_point},
    {"InverseTransformVector", inverse_transform_vector},
    {"InverseTransformDirection", inverse_transform_direction},
    {"GetTransformRelativeTo", get_transform_relative_to},
    {NULL, NULL},
};
