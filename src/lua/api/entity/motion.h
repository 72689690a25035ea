/* The entity's methods for moving and aiming, by the file that holds them. */
#ifndef SG_LUA_API_ENTITY_MOTION_H
#define SG_LUA_API_ENTITY_MOTION_H

#include "lua/runtime/handles.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"

extern const luaL_Reg sgl_aim_methods[], sgl_space_methods[], sgl_planar_methods[];

#endif
