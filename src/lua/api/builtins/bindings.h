/* The built-in components that need more than their descriptions, and the forms of field that need
 * the runtime. */
#ifndef SG_LUA_API_BUILTINS_BINDINGS_H
#define SG_LUA_API_BUILTINS_BINDINGS_H

#include "lua/runtime/builtins.h"

extern const sgl_binding sgl_transform_binding, sgl_particle_binding, sgl_mesh_binding,
    sgl_collider_binding, sgl_keyframes_binding;

extern const sgl_form sgl_entity_form, sgl_filter_form;

/* Reads the triangles that the collider of the entity at `index` needs, if any, so that no query
 * opens a file. It warns if they cannot be read. */
void sgl_read_collider_triangles(lua_State *L, int index);

#endif
