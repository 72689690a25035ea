/* The Lua module "bench_skins": the skin matrices of a crowd, through scenegraph.h and by the usual
 * cglm loop. Both read the world's render matrices, and write one array. It finds the library's
 * calls in the scenegraph module, which must have been loaded with its symbols made global. */
#include <stdlib.h>

#include <cglm/cglm.h>
#include <lauxlib.h>

#include "scenegraph.h"

static sg_world *world;
static sg_entity *skinned;
static size_t mesh_count, joint_count;
static uint32_t *places; /* of each joint's render matrix */
static mat4 *inverse_binds, *skins;

static void require(bool condition) {
    if (!condition)
        abort();
}

static sg_entity find_skinned(sg_entity model) {
    sg_entity entity = model;
    while (entity && !sg_get_joints(world, entity, &joint_count))
        entity = sg_next_descendant(world, model, entity);
    require(entity != SG_NO_ENTITY);
    return entity;
}

/* The library does not hand them out, so they are worked back from its own answer. */
static void find_inverse_binds(void) {
    size_t count = 0;
    mat4 *drawn = (mat4 *)sg_render_matrices(world, &count);
    require(sg_get_skin_matrices(world, skinned[0], skins, joint_count, &count) == SG_OK);
    for (size_t joint = 0; joint < joint_count; joint++) {
        glm_mat4_inv(drawn[places[joint]], inverse_binds[joint]);
        glm_mat4_mul(inverse_binds[joint], skins[joint], inverse_binds[joint]);
    }
}

static int open_crowd(lua_State *L) {
    sg_asset *asset = NULL;
    mesh_count = (size_t)luaL_checkinteger(L, 2);
    skinned = calloc(mesh_count, sizeof *skinned);
    require(skinned && sg_world_create(NULL, &world) == SG_OK &&
            sg_asset_read(luaL_checkstring(L, 1), NULL, &asset, NULL, 0) == SG_OK);
    for (size_t i = 0; i < mesh_count; i++) {
        sg_transform place = {{(double)i, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        sg_entity model = SG_NO_ENTITY;
        require(sg_instantiate(world, asset, sg_root(world), &place, &model) == SG_OK &&
                sg_sample(world, model, 2, (double)i / (double)mesh_count) == SG_OK);
        skinned[i] = find_skinned(model);
    }
    sg_asset_release(asset);
    places = calloc(mesh_count * joint_count, sizeof *places);
    skins = aligned_alloc(sizeof(mat4), mesh_count * joint_count * sizeof(mat4));
    inverse_binds = aligned_alloc(sizeof(mat4), joint_count * sizeof(mat4));
    require(places && skins && inverse_binds &&
            sg_update_local_to_world(world, NULL, NULL) == SG_OK);
    for (size_t i = 0; i < mesh_count; i++) {
        const sg_entity *joints = sg_get_joints(world, skinned[i], &joint_count);
        for (size_t joint = 0; joint < joint_count; joint++)
            places[i * joint_count + joint] = (uint32_t)sg_render_index(joints[joint]);
    }
    find_inverse_binds();
    return 0;
}

static int run_ours(lua_State *L) {
    (void)L;
    size_t count = 0;
    for (size_t i = 0; i < mesh_count; i++)
        require(sg_get_skin_matrices(world, skinned[i], &skins[i * joint_count], joint_count,
                                     &count) == SG_OK);
    return 0;
}

static int run_cglm(lua_State *L) {
    (void)L;
    size_t count = 0;
    mat4 *drawn = (mat4 *)sg_render_matrices(world, &count);
    for (size_t i = 0, at = 0; i < mesh_count; i++)
        for (size_t joint = 0; joint < joint_count; joint++, at++)
            glm_mul(drawn[places[at]], inverse_binds[joint], skins[at]);
    return 0;
}

static int digest(lua_State *L) {
    double sum = 0;
    for (size_t i = 0; i < mesh_count * joint_count; i++) {
        vec3 point;
        glm_mat4_mulv3(skins[i], (vec3){1, 2, 3}, 1, point);
        sum += glm_vec3_norm(point);
    }
    lua_pushnumber(L, sum);
    return 1;
}

int luaopen_bench_skins(lua_State *L);

int luaopen_bench_skins(lua_State *L) {
    static const luaL_Reg functions[] = {{"open", open_crowd},
                                         {"ours", run_ours},
                                         {"cglm", run_cglm},
                                         {"digest", digest},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
