/* The methods of character_component. Its fields come from its record's description. */
#include "embed/simulation.h"

#include "lua/runtime/builtins.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

static sg_character_state state_of_self(lua_State *L) {
    const sgl_entity *self = sgl_builtin_self(L, &sg_character_pool);
    sg_character_state state = {.ground_normal = SG_VEC3_Y};
    sg_get_character_state(self->world->core, self->id, &state);
    return state;
}

static int get_ground_normal(lua_State *L) {
    return sgl_unpack_vec3(L, state_of_self(L).ground_normal);
}

static int get_actual_velocity(lua_State *L) {
    return sgl_unpack_vec3(L, state_of_self(L).actual_velocity);
}

void sgl_open_characters(lua_State *L) {
    static const luaL_Reg methods[] = {{"GetGroundNormal", get_ground_normal},
                                       {"GetActualVelocity", get_actual_velocity},
                                       {NULL, NULL}};
    sgl_add_builtin_methods(L, &sg_character_pool, methods);
}
