/* What a file gave a mesh, as its asset and a string, for a component that is between entities. */
#include "lua/api/meshes/meshes.h"

#include "lua/support/module.h"

/* The joints and then the weights follow it, at eight bytes each. */
typedef struct header {
    sg_box bounds;
    uint32_t index, node, joint_count, weight_count, has_bounds, fixed;
} header;

static size_t size_of(const header *head) {
    return sizeof *head + ((size_t)head->joint_count + head->weight_count) * sizeof(uint64_t);
}

static header header_of(const sg_mesh_record *mesh) {
    return (header){mesh->bounds,
                    mesh->index,
                    mesh->node,
                    sg_block_count(mesh->joints),
                    sg_block_count(mesh->weights),
                    mesh->has_bounds,
                    mesh->fixed};
}

static char *append(char *at, const sg_block *block) {
    size_t size = sg_block_count(block) * sizeof(uint64_t);
    return block ? (char *)memcpy(at, block->items, size) + size : at;
}

static int pack_mesh(lua_State *L) {
    sgl_self(L);
    const sg_mesh_record *mesh = sgl_mesh_at(L, 1);
    if (!mesh || !mesh->asset)
        return 0;
    header head = header_of(mesh);
    size_t size = size_of(&head);
    char *bytes = lua_newuserdatauv(L, size, 0);
    sgl_asset *holder = sgl_push_empty_asset(L);
    mesh = sgl_mesh_at(L, 1);
    if (!mesh || !mesh->asset)
        return 0;
    head = header_of(mesh);
    if (size_of(&head) != size)
        return 0;
    sgl_hold_asset(holder, sg_mesh_asset(mesh));
    memcpy(bytes, &head, sizeof head);
    append(append(bytes + sizeof head, mesh->joints), mesh->weights);
    lua_pushlstring(L, bytes, size);
    return 2;
}

static bool fill_block(sg_world *world, sg_block **block, const sg_record_type *type,
                       uint32_t count, const char *bytes) {
    if (count == 0)
        return true;
    *block = sg_new_block(world, type, count);
    if (*block)
        memcpy((*block)->items, bytes, count * sizeof(uint64_t));
    return *block != NULL;
}

/* A script can reach the values, so anything that is not as it was packed is passed over. */
static int unpack_mesh(lua_State *L) {
    const sgl_entity *self = sgl_writable_self(L);
    const sgl_asset *holder = sgl_test(L, 2, &sgl_asset_type);
    sg_world *world = self->world->core;
    sg_mesh_record *mesh = sg_mesh_of(world, (sg_slot)self->id);
    size_t size = 0;
    const char *bytes = lua_type(L, 3) == LUA_TSTRING ? lua_tolstring(L, 3, &size) : NULL;
    header head;
    if (!mesh || !holder || !holder->asset || size < sizeof head)
        return 0;
    memcpy(&head, bytes, sizeof head);
    if (size != size_of(&head))
        return 0;
    bytes += sizeof head;
    bool is_same_world = lua_touserdata(L, 4) == self->world;
    sg_rebind_mesh(world, (sg_slot)self->id, &holder->asset->shared, head.index);
    mesh->node = head.node;
    mesh->bounds = head.bounds;
    mesh->has_bounds = head.has_bounds;
    mesh->fixed = head.fixed;
    if (!fill_block(world, &mesh->joints, &sg_entity_items, is_same_world ? head.joint_count : 0,
                    bytes) ||
        !fill_block(world, &mesh->weights, &sg_double_items, head.weight_count,
                    bytes + head.joint_count * sizeof(uint64_t)))
        sgl_status_error(L, SG_ERROR_MEMORY);
    return 0;
}

void sgl_open_packing(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"pack_mesh", pack_mesh}, {"unpack_mesh", unpack_mesh}, {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, functions);
}
