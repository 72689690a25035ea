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
static bool push_parts(lua_State *L, int index, const sg_mesh_record *loose) {
    header head = header_of(loose ? loose : sgl_mesh_at(L, index));
    size_t size = size_of(&head);
    char *bytes = lua_newuserdatauv(L, size, 0);
    sgl_asset *holder = sgl_push_empty_asset(L);
    const sg_mesh_record *mesh = loose ? loose : sgl_mesh_at(L, index);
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

void sgl_pack_mesh(lua_State *L, int index, const sg_mesh_record *loose) {
    lua_pushnil(L);
    int packed = lua_gettop(L);
    const sg_mesh_record *mesh = loose ? loose : sgl_mesh_at(L, index);
    if (mesh && mesh->asset && push_parts(L, index, loose)) {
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

/* A packed mesh, whose table keeps what this points to. */
typedef struct opened {
    header head;
    sg_asset *asset;
    const char *joints, *weights;
} opened;

/* A script can reach the table, so this is false for anything that is not as it was packed. */
static bool open_packed(lua_State *L, int packed, const sgl_world *world, opened *mesh) {
    size_t size = 0;
    lua_rawgeti(L, packed, ASSET);
    const sgl_asset *holder = sgl_test(L, -1, &sgl_asset_type);
    const char *bytes =
        lua_rawgeti(L, packed, BYTES) == LUA_TSTRING ? lua_tolstring(L, -1, &size) : NULL;
    lua_rawgeti(L, packed, WORLD);
    bool is_same_world = lua_touserdata(L, -1) == world;
    lua_pop(L, 3);
    if (!holder || !holder->asset || size < sizeof mesh->head)
        return false;
    memcpy(&mesh->head, bytes, sizeof mesh->head);
    if (size != size_of(&mesh->head))
        return false;
    mesh->asset = holder->asset;
    mesh->joints = bytes + sizeof mesh->head;
    mesh->weights = mesh->joints + mesh->head.joint_count * sizeof(uint64_t);
    if (!is_same_world)
        mesh->head.joint_count = 0;
    return true;
}

static void apply_header(const header *head, sg_mesh_record *mesh) {
    mesh->index = head->index;
    mesh->node = head->node;
    mesh->bounds = head->bounds;
    mesh->has_bounds = head->has_bounds;
    mesh->fixed = head->fixed;
}

void sgl_unpack_mesh(lua_State *L, int index, int packed) {
    const sgl_entity *self = lua_touserdata(L, index);
    sg_world *world = self->world->core;
    sg_mesh_record *mesh = sgl_mesh_at(L, index) ? sg_mesh_of(world, (sg_slot)self->id) : NULL;
    opened given;
    if (!mesh || !open_packed(L, packed, self->world, &given))
        return;
    sg_rebind_mesh(world, (sg_slot)self->id, &given.asset->shared, given.head.index);
    apply_header(&given.head, mesh);
    if (!fill_block(world, &mesh->joints, &sg_entity_items, given.head.joint_count, given.joints) ||
        !fill_block(world, &mesh->weights, &sg_double_items, given.head.weight_count,
                    given.weights))
        sgl_status_error(L, SG_ERROR_MEMORY);
    lua_rawgeti(L, packed, ASSET);
    sgl_push_mesh_library(L, index, lua_gettop(L));
    lua_pop(L, 2);
}

/* Gives the table on top of the stack a list of ids or of doubles, unless that is empty. */
static void set_list(lua_State *L, const char *key, const char *items, uint32_t count,
                     bool of_ids) {
    if (count == 0)
        return;
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        union {
            uint64_t id;
            double number;
        } item;
        memcpy(&item, items + i * sizeof(uint64_t), sizeof(uint64_t));
        if (of_ids)
            lua_pushinteger(L, (lua_Integer)item.id);
        else
            lua_pushnumber(L, item.number);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, key);
}

bool sgl_describe_packed_mesh(lua_State *L, int packed, const sgl_world *world,
                              sg_mesh_record *mesh) {
    opened given;
    if (!open_packed(L, packed, world, &given))
        return false;
    *mesh = (sg_mesh_record){.asset = &given.asset->shared};
    apply_header(&given.head, mesh);
    lua_newtable(L);
    lua_pushinteger(L, mesh->index);
    lua_setfield(L, -2, "index");
    lua_pushinteger(L, mesh->node);
    lua_setfield(L, -2, "node");
    lua_pushboolean(L, mesh->has_bounds);
    lua_setfield(L, -2, "has_bounds");
    lua_pushboolean(L, mesh->fixed);
    lua_setfield(L, -2, "fixed");
    set_list(L, "bounds", (const char *)&mesh->bounds, sizeof mesh->bounds / sizeof(double), false);
    set_list(L, "joints", given.joints, given.head.joint_count, true);
    set_list(L, "weights", given.weights, given.head.weight_count, false);
    return true;
}
