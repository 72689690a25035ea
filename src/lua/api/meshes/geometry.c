/* A mesh's geometry as tables and strings. What primitives share in the file, they share here. */
#include "lua/api/meshes/meshes.h"

#include "lua/support/module.h"

/* Sets a field of the table on top, unless there are no bytes. */
static void set_bytes(lua_State *L, int memo, const char *key, const void *bytes, size_t size) {
    if (!bytes)
        return;
    if (lua_rawgetp(L, memo, bytes) != LUA_TSTRING) {
        lua_pop(L, 1);
        lua_pushlstring(L, bytes, size);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, memo, bytes);
    }
    lua_setfield(L, -2, key);
}

static void push_material(lua_State *L, int memo, const sg_material *material) {
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    if (lua_rawgetp(L, memo, material) == LUA_TTABLE)
        return;
    lua_pop(L, 1);
    lua_createtable(L, 0, 7);
    lua_pushstring(L, material->name);
    lua_setfield(L, -2, "Name");
    if (material->index >= 0) {
        lua_pushinteger(L, material->index);
        lua_setfield(L, -2, "Index");
    }
    lua_createtable(L, 4, 0);
    for (int i = 0; i < 4; i++) {
        lua_pushnumber(L, material->color[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "Color");
    lua_pushboolean(L, material->double_sided);
    lua_setfield(L, -2, "DoubleSided");
    lua_pushstring(L, modes[material->alpha_mode]);
    lua_setfield(L, -2, "AlphaMode");
    lua_pushnumber(L, material->alpha_cutoff);
    lua_setfield(L, -2, "AlphaCutoff");
    set_bytes(L, memo, "Image", material->image.data, material->image.size);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, memo, material);
}

static void push_primitive(lua_State *L, int memo, const sg_primitive *p) {
    size_t floats = p->vertex_count * sizeof(float);
    lua_createtable(L, 0, 10);
    lua_pushinteger(L, (lua_Integer)p->vertex_count);
    lua_setfield(L, -2, "Count");
    set_bytes(L, memo, "Positions", p->positions, 3 * floats);
    set_bytes(L, memo, "Normals", p->normals, 3 * floats);
    set_bytes(L, memo, "UVs", p->uvs, 2 * floats);
    set_bytes(L, memo, "Colors", p->colors, 4 * floats);
    set_bytes(L, memo, "Weights", p->weights, 4 * floats);
    set_bytes(L, memo, "Joints", p->joints, 4 * p->vertex_count * sizeof(uint16_t));
    set_bytes(L, memo, "Indices", p->indices, p->index_count * sizeof(uint32_t));
    push_material(L, memo, p->material);
    lua_setfield(L, -2, "Material");
    if (p->target_count == 0)
        return;
    lua_createtable(L, (int)p->target_count, 0);
    for (size_t i = 0; i < p->target_count; i++) {
        lua_createtable(L, 0, 2);
        set_bytes(L, memo, "Positions", p->targets[i].positions, 3 * floats);
        set_bytes(L, memo, "Normals", p->targets[i].normals, 3 * floats);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "Targets");
}

/* A script may have named a mesh of a file that another entity shows. */
static void bind_by_name(lua_State *L, int entity) {
    const sg_mesh_record *mesh = sgl_mesh_at(L, entity);
    if (!mesh || mesh->asset)
        return;
    sgl_push_callback(L, "bind_mesh");
    lua_pushvalue(L, entity);
    lua_call(L, 1, 0);
}

/* Pushes a holder of the mesh's asset, and then its memo. NULL, with a message pushed, on failure.
 */
static const sg_asset_mesh *read_mesh(lua_State *L, int entity, bool with_images) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    sgl_asset *holder = sgl_push_empty_asset(L);
    int at = lua_gettop(L);
    const sg_mesh_record *found = sgl_mesh_at(L, entity);
    if (!found || !found->asset) {
        lua_pushliteral(L, "Mesh names no mesh of a file that is loaded");
        return NULL;
    }
    sg_mesh_record mesh = *found;
    sgl_hold_asset(holder, sg_mesh_asset(&mesh));
    sgl_push_memo_and_read(L, entity, at);
    bool has_read = !lua_isnil(L, -1);
    sgl_reader reader = sgl_push_reader(L, lua_gettop(L));
    sg_geometry_request request = {
        .with_images = with_images, .read = has_read ? sgl_read_file : NULL, .user = &reader};
    sg_status status = sg_read_mesh_geometry(&mesh, &request);
    lua_settop(L, at + 1);
    sgl_charge_for_assets(L, ((const sgl_entity *)lua_touserdata(L, entity))->world);
    if (status == SG_ERROR_MEMORY)
        sgl_status_error(L, status);
    if (status != SG_OK) {
        lua_pushstring(L, request.message);
        return NULL;
    }
    if (request.message[0])
        sgl_emit_warning(L, request.message);
    return sg_mesh_geometry(&mesh);
}

bool sgl_read_geometry(lua_State *L, int index) {
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    bind_by_name(L, index);
    const sg_mesh_record *mesh = sgl_mesh_at(L, index);
    if (mesh && sg_mesh_geometry(mesh))
        return true;
    bool done = read_mesh(L, index, false) != NULL;
    if (!done)
        lua_replace(L, top + 1);
    lua_settop(L, top + !done);
    return done;
}

static int get_geometry(lua_State *L) {
    sgl_builtin_self(L, &sg_mesh_pool);
    bind_by_name(L, 1);
    const sg_mesh_record *mesh = sgl_mesh_at(L, 1);
    const sg_asset_mesh *shape = mesh ? sg_mesh_geometry(mesh) : NULL;
    if (shape && sgl_recall(L, 1, sg_mesh_asset(mesh), shape))
        return 1;
    shape = read_mesh(L, 1, true);
    if (!shape) {
        lua_pushnil(L);
        lua_insert(L, -2);
        return 2;
    }
    int memo = lua_gettop(L);
    lua_createtable(L, (int)shape->geometry.count, 0);
    for (size_t i = 0; i < shape->geometry.count; i++) {
        push_primitive(L, memo, &shape->geometry.primitives[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_pushvalue(L, -1);
    lua_rawsetp(L, memo, shape);
    return 1;
}

static int get_instances(lua_State *L) {
    sgl_builtin_self(L, &sg_mesh_pool);
    const sg_mesh_record *mesh = sgl_mesh_at(L, 1);
    const sg_instances *instances = mesh ? sg_mesh_instances(mesh) : NULL;
    if (!instances) {
        lua_pushnil(L);
        return 1;
    }
    if (sgl_recall(L, 1, sg_mesh_asset(mesh), instances))
        return 1;
    sgl_asset *holder = sgl_push_empty_asset(L);
    mesh = sgl_mesh_at(L, 1);
    if (!mesh || sg_mesh_instances(mesh) != instances)
        return 0;
    sgl_hold_asset(holder, sg_mesh_asset(mesh));
    if (instances->problem) {
        lua_pushnil(L);
        lua_pushfstring(L, "%s: %s", holder->asset->path, instances->problem);
        return 2;
    }
    sgl_push_memo_and_read(L, 1, lua_gettop(L));
    lua_pop(L, 1);
    lua_pushlstring(L, (const char *)instances->matrices,
                    instances->count * sizeof(sg_render_matrix));
    lua_pushvalue(L, -1);
    lua_rawsetp(L, -3, instances);
    return 1;
}

void sgl_open_geometry(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"GetGeometry", get_geometry}, {"GetInstances", get_instances}, {NULL, NULL}};
    sgl_add_builtin_methods(L, &sg_mesh_pool, methods);
}
