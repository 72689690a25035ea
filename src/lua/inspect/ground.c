/* A navigation's mesh, tile by tile. Building a tile early changes no answer. */
#include "embed/simulation.h"
#include "lua/api/navigation/navigation.h"
#include "lua/inspect/inspect.h"
#include "lua/support/arguments.h"

int sgl_inspect_navigations(lua_State *L) {
    const sg_world *core = sgl_check_world(L, 1, "world")->core;
    lua_newtable(L);
    for (uint32_t place = 0; place < sg_record_count(core, SG_POOL_NAVIGATION); place++) {
        sgl_push_entity(L, 1, sg_id_of(core, sg_record_owner(core, SG_POOL_NAVIGATION, place)));
        sgl_put_last(L);
    }
    return 1;
}

/* The first corner's position as three doubles. Then for each polygon, as floats, its number of
 * corners and their offsets from that position. */
static void push_tile(lua_State *L, const sg_navmesh *mesh, uint32_t tile) {
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    sg_vec3 corners[SG_POLYGON_CORNERS], first = SG_VEC3_ZERO;
    for (uint32_t i = 0; i < mesh->tiles[tile].data.polygon_count; i++) {
        int count = sg_polygon_corners(mesh, sg_first_polygon(mesh, tile) + i, corners);
        if (i == 0) {
            first = corners[0];
            luaL_addlstring(&bytes, (const char *)&first, sizeof first);
        }
        luaL_addlstring(&bytes, (const char *)&(float){(float)count}, sizeof(float));
        for (int corner = 0; corner < count; corner++) {
            sg_vec3 offset = sg_vec3_sub(corners[corner], first);
            const float parts[] = {(float)offset.x, (float)offset.y, (float)offset.z};
            luaL_addlstring(&bytes, (const char *)parts, sizeof parts);
        }
    }
    luaL_pushresult(&bytes);
}

int sgl_inspect_ground(lua_State *L) {
    enum { ENTITY = 1, KNOWN_HASH, MOST_POLYGONS };
    const sgl_entity *self = sgl_live_self(L);
    sgl_world *world = self->world;
    lua_Integer room = sgl_check_integer(L, MOST_POLYGONS, "most");
    sg_navmesh *mesh = NULL;
    sgl_check_navigation_status(L, world, self->id,
                                SGL_CALL(L, world, sg_get_navmesh(world->core, self->id, &mesh)));
    uint64_t hash = sg_navmesh_hash(mesh), builds = mesh->builds;
    lua_pushlstring(L, (const char *)&hash, sizeof hash);
    if (room == 0 || lua_rawequal(L, -1, KNOWN_HASH))
        return 1;
    lua_newtable(L);
    for (uint32_t tile = 0; tile < sg_tile_count(mesh); tile++) {
        sgl_check_navigation_status(L, world, self->id,
                                    SGL_CALL(L, world, sg_need_tile(mesh, tile)));
        room -= mesh->tiles[tile].data.polygon_count;
        if (room < 0)
            break;
        if (mesh->tiles[tile].data.polygon_count > 0) {
            push_tile(L, mesh, tile);
            sgl_put_last(L);
        }
    }
    lua_pushinteger(L, room);
    lua_pushinteger(L, (lua_Integer)(mesh->builds - builds));
    return 4;
}
