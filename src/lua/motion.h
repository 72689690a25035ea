/* The entity's methods for moving and aiming, by the file that holds them. */
#ifndef SGL_MOTION_H
#define SGL_MOTION_H

#include "lua/arguments.h"
#include "lua/handles.h"
#include "lua/values.h"

extern const luaL_Reg sgl_aim_methods[], sgl_space_methods[], sgl_planar_methods[];

#endif
