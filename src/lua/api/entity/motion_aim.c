/* The methods that point an entity: at a target, or by Euler angles. */
#include "embed/maths.h"
#include "lua/api/entity/motion.h"

static int look_at(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_vec3 target, up = SG_VEC3_Y;
    int next = sgl_read_target(L, 2, "target", self->world, &target);
    if (lua_gettop(L) > next || !lua_isnoneornil(L, next))
        sgl_read_direction(L, next, "up", &up);
    SGL_TRY(L, self->world, sg_look_at(self->world->core, self->id, target, &up));
    return 0;
}

/* Reads the Axis, Min and Max that confine a turn. False if there is no Axis. A limit that is left
 * out is half a turn. */
static bool read_ring(lua_State *L, int index, sg_ring *ring) {
    static const char *const keys[] = {"Axis", "Min", "Max", NULL};
    if (lua_isnoneornil(L, index))
        return false;
    int axis = sgl_push_options(L, index, "options", keys), min = axis + 1, max = axis + 2;
    if (lua_isnil(L, axis)) {
        if (!lua_isnil(L, min) || !lua_isnil(L, max))
            sgl_error(L, "Min and Max need an Axis to be measured about");
        return false;
    }
    ring->axis = sgl_check_direction(L, axis, "Axis");
    ring->min = lua_isnil(L, min) ? -SG_PI : sgl_check_number(L, min, "Min");
    ring->max = lua_isnil(L, max) ? SG_PI : sgl_check_number(L, max, "Max");
    if (ring->min > ring->max)
        sgl_error(L, "Min (%f) cannot be above Max (%f)", ring->min, ring->max);
    return true;
}

static int turn_towards(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_vec3 target;
    int next = sgl_read_target(L, 2, "target", self->world, &target);
    double max_angle = sgl_check_amount(L, next, "maxAngle"), remaining;
    sg_ring ring;
    const sg_ring *on = read_ring(L, next + 1, &ring) ? &ring : NULL;
    SGL_TRY(L, self->world,
            sg_turn_towards(self->world->core, self->id, target, max_angle, on, &remaining));
    lua_pushnumber(L, remaining);
    return 1;
}

static int set_euler(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_transform local = {.rotation = sgl_check_euler(L, 2)};
    SGL_TRY(L, self->world, sg_set_local(self->world->core, self->id, &local, SG_ROTATION));
    return 0;
}

static sg_euler local_angles(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_transform local;
    SGL_TRY(L, self->world, sg_get_local(self->world->core, self->id, &local));
    return sg_quat_to_euler(local.rotation);
}

static int get_euler(lua_State *L) {
    sg_euler angles = local_angles(L);
    return sgl_unpack_vec3(L, (sg_vec3){angles.yaw, angles.pitch, angles.roll});
}

static int get_yaw(lua_State *L) {
    lua_pushnumber(L, local_angles(L).yaw);
    return 1;
}

static int get_pitch(lua_State *L) {
    lua_pushnumber(L, local_angles(L).pitch);
    return 1;
}

static int get_roll(lua_State *L) {
    lua_pushnumber(L, local_angles(L).roll);
    return 1;
}

const luaL_Reg sgl_aim_methods[] = {
    {"LookAt", look_at},     {"TurnTowards", turn_towards},
    {"SetEuler", set_euler}, {"GetEuler", get_euler},
    {"GetYaw", get_yaw},     {"GetPitch", get_pitch},
    {"GetRoll", get_roll},   {NULL, NULL},
};
