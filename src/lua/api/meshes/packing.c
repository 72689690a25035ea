/* Holding a mesh's data from its file in a table, while its component is on no entity. */
#include "lua/api/meshes/meshes.h"

/* The places in the table. */
enum { ASSET = 1, BYTES, WORLD, LIBRARY /* only to keep the asset's Read and memo alive */ };

/* The start of its bytes. The joints and then the weights follow, at eight bytes each. */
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

/* Pushes the asset and the bytes. False if a finalizer has changed the mesh meanwhile. */
static bool push_parts(lua_State *L, int index) {
    header head = header_of(sgl_mesh_at(L, index));
    size_t size = size_of(&head);
    char *bytes = lua_newuserdatauv(L, size, 0);
    sgl_asset *holder = sgl_push_empty_asset(L);
    const sg_mesh_record *mesh = sgl_mesh_at(L, index);
    if (!mesh || !mesh->asset)
        return false;
    head = header_of(mesh);
    if (size_of(&head) != size)
        return false;
    sgl_hold_asset(holder, sg_mesh_asset(mesh));
    memcpy(bytes, &head, sizeof head);
    append(append(bytes + sizeof head, mesh->joints), mesh->weights);
    lua_pushlstring(L, bytes, size);
    return true;
}

void sgl_pack_mesh(lua_State *L, int index) {
    lua_pushnil(L);
    int packed = lua_gettop(L);
    const sg_mesh_record *mesh = sgl_mesh_at(L, index);
    if (mesh && mesh->asset && push_parts(L, index)) {
        lua_createtable(L, LIBRARY, 0);
        lua_replace(L, packed);
        lua_rawseti(L, packed, BYTES);
        sgl_push_mesh_library(L, index, lua_gettop(L));
        lua_rawseti(L, packed, LIBRARY);
        lua_rawseti(L, packed, ASSET);
        lua_getiuservalue(L, index, 1);
        lua_rawseti(L, packed, WORLD);
    }
    lua_settop(L, packed);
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
void sgl_unpack_mesh(lua_State *L, int index, int packed) {
    const sgl_entity *self = lua_touserdata(L, index);
    sg_world *world = self->world->core;
    sg_mesh_record *mesh = sgl_mesh_at(L, index) ? sg_mesh_of(world, (sg_slot)self->id) : NULL;
    size_t size = 0;
    lua_rawgeti(L, packed, ASSET);
    const sgl_asset *holder = sgl_test(L, -1, &sgl_asset_type);
    const char *bytes =
        lua_rawgeti(L, packed, BYTES) == LUA_TSTRING ? lua_tolstring(L, -1, &size) : NULL;
    lua_rawgeti(L, packed, WORLD);
    bool is_same_world = lua_touserdata(L, -1) == self->world;
    lua_pop(L, 3); /* the table keeps them */
    header head;
    if (!mesh || !holder || !holder->asset || size < sizeof head)
        return;
    memcpy(&head, bytes, sizeof head);
    if (size != size_of(&head))
        return;
    bytes += sizeof head;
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
    lua_rawgeti(L, packed, ASSET);
    sgl_push_mesh_library(L, index, lua_gettop(L));
    lua_pop(L, 2);
}
