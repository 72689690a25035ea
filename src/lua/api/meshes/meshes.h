/* The methods of mesh_component, and what they share. */
#ifndef SG_LUA_API_MESHES_MESHES_H
#define SG_LUA_API_MESHES_MESHES_H

#include "embed/assets.h"
#include "lua/persist/assets.h"
#include "lua/runtime/builtins.h"

/* The mesh of the entity at `index`, good until Lua next allocates. NULL if the entity has none,
 * or is gone. */
const sg_mesh_record *sgl_mesh_at(lua_State *L, int index);

/* Reads the triangles of that mesh. It may run a script's Read, which can do anything. If there
 * are none to be had it pushes a message and returns false. It raises if memory runs out. */
bool sgl_read_geometry(lua_State *L, int index);

/* The name of a file's mesh is "<path>#/meshes/<index>". Any other mesh's is nil. */
void sgl_push_mesh_name(lua_State *L, const sg_mesh_record *mesh);
bool sgl_mesh_has_name(const sg_mesh_record *mesh, const char *name);

/* Pushes a table of what a file gave the mesh of the entity at `index`, or nil. If `loose` is not
 * NULL, that record is packed instead, for the entity's world. Unpacking gives it to another
 * entity's mesh, without its joints if that is in another world. */
void sgl_pack_mesh(lua_State *L, int index, const sg_mesh_record *loose);
void sgl_unpack_mesh(lua_State *L, int index, int packed);

/* Pushes the record in such a table, without its asset, as a saved game of `world` stores it.
 * `mesh` gets all of it but the joints and weights. Returns false, and pushes nothing, if it has
 * none. */
bool sgl_describe_packed_mesh(lua_State *L, int packed, const sgl_world *world,
                              sg_mesh_record *mesh);

/* builtins/mesh.c. For the mesh component at `object`, which is on no entity. The first pushes the
 * description of what its file gave it, takes what that implies out of the table at `fields`, and
 * returns the file; or it returns NULL, and pushes nothing. The second gives it that record back.
 * `entity` is any entity of its world. */
const sg_asset *sgl_push_loose_mesh(lua_State *L, int object, const sgl_world *world, int fields);
void sgl_set_loose_mesh(lua_State *L, int object, int entity, const sg_mesh_record *mesh);

/* These two are for the asset that `holder` holds, in the world of the entity at `entity`. The
 * first pushes its library, which then lasts while the core uses the asset. */
void sgl_push_mesh_library(lua_State *L, int entity, int holder);

/* Pushes its memo, and then the Read that it was loaded with, or nil. A memo holds the Lua values
 * that were made of an asset, by the address of what they show, so that all instances share them.
 */
void sgl_push_memo_and_read(lua_State *L, int entity, int holder);

/* Pushes the value in a memo, if there is one. It allocates nothing. */
bool sgl_recall(lua_State *L, int entity, const sg_asset *asset, const void *key);

void sgl_open_geometry(lua_State *L);
void sgl_open_names(lua_State *L);
void sgl_open_extras(lua_State *L);

#endif
