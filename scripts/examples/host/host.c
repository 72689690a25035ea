/* A C game that shares a world with its gameplay script. The host moves the player, the script
 * aims a tower at it, and the host draws the result.
 *
 *     cc host.c -o host $(pkg-config --cflags --libs scenegraph lua5.4) -lm
 *     ./host sentry.lua
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/cglm.h>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <scenegraph.h>

enum { BUDGET = 16 << 20, TICKS = 13 };

/* Holds Lua to a budget, and with it every world that a script makes. */
static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    size_t *used = user;
    /* For a new block, Lua passes a type in place of the old size. */
    size_t others = *used - (block ? old_size : 0);
    if (new_size == 0) {
        free(block);
        *used = others;
        return NULL;
    }
    void *resized = new_size <= BUDGET - others ? realloc(block, new_size) : NULL;
    if (resized)
        *used = others + new_size;
    return resized;
}

static void check(lua_State *L, sg_status status, const char *subject) {
    if (status != SG_OK)
        luaL_error(L, "%s: %s", subject, sg_status_text(status));
}

static sg_entity find(lua_State *L, const sg_world *world, const char *path) {
    sg_entity entity = SG_NO_ENTITY;
    check(L, sg_find(world, SG_NO_ENTITY, path, strlen(path), &entity), path);
    return entity;
}

/* The script may close its world in any tick, so ask again after running Lua. */
static sg_world *open_world(lua_State *L, int index) {
    sg_world *world = sg_lua_to_world(L, index);
    if (!world)
        luaL_error(L, "the script must return a world, and leave it open");
    return world;
}

static void tick(lua_State *L, int world_index) {
    lua_getfield(L, world_index, "Tick");
    lua_pushvalue(L, world_index);
    lua_call(L, 1, 0);
}

/* A renderer would upload the whole buffer. This prints where each entity is and what it faces. */
static void draw(lua_State *L, sg_world *world) {
    check(L, sg_update_local_to_world(world, NULL, NULL), "render matrices");
    size_t count = 0;
    /* No copy. cglm's parameters are not const, but these calls only read. */
    mat4 *matrices = (mat4 *)sg_render_matrices(world, &count);

    sg_entity root = sg_root(world);
    for (sg_entity entity = sg_first_child(world, root); entity != SG_NO_ENTITY;
         entity = sg_next_descendant(world, root, entity)) {
        vec3 at, ahead;
        glm_mat4_mulv3(matrices[sg_render_index(entity)], GLM_VEC3_ZERO, 1, at);
        glm_mat4_mulv3(matrices[sg_render_index(entity)], GLM_ZUP, 0, ahead);
        printf("host: %s is at x %.1f, z %.1f, and faces x %.1f, z %.1f\n",
               sg_get_name(world, entity, NULL), at[0], at[2], ahead[0], ahead[2]);
    }
}

/* Runs under lua_pcall, so anything here may raise. */
static int play(lua_State *L) {
    const char *script = lua_touserdata(L, 1);
    luaL_openlibs(L);
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "preload");
    lua_pushcfunction(L, luaopen_scenegraph);
    lua_setfield(L, -2, "scenegraph");
    lua_pop(L, 2);
    if (luaL_loadfilex(L, script, "t") != LUA_OK)
        return lua_error(L);
    lua_call(L, 0, 1);
    int world_index = lua_gettop(L);

    sg_entity player = find(L, open_world(L, world_index), "Player");
    for (int step = 1; step <= TICKS; step++) {
        sg_transform place = {.translation = {10 - step, 0, 0}};
        check(L, sg_set_local(open_world(L, world_index), player, &place, SG_TRANSLATION),
              "Player");
        tick(L, world_index);
    }
    draw(L, open_world(L, world_index));
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: host SCRIPT\n", stderr);
        return 2;
    }
    size_t used = 0;
#if LUA_VERSION_NUM >= 505
    lua_State *L = lua_newstate(allocate, &used, luaL_makeseed(NULL));
#else
    lua_State *L = lua_newstate(allocate, &used);
#endif
    if (!L) {
        fputs("host: not enough memory\n", stderr);
        return 1;
    }
    lua_pushcfunction(L, play);
    lua_pushlightuserdata(L, argv[1]);
    bool played = lua_pcall(L, 1, 0, 0) == LUA_OK;
    if (!played)
        fprintf(stderr, "host: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "script error");
    lua_close(L);
    printf("host: %zu bytes are still allocated\n", used);
    return played ? 0 : 1;
}
