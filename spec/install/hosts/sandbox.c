/* A host that makes the world itself, and lends it to a script that has no standard library. */
#include <stdio.h>

#include <lauxlib.h>
#include <scenegraph.h>

static const char script[] = "local world, a = ...\n"
                             "local b = world:Spawn{ Name = 'B', Parent = a, Translation = {1} }\n"
                             "a:SetLocalPosition(2, 0, 0)\n"
                             "world:Tick()\n"
                             "return b";

static int run(lua_State *L) {
    sg_world *world = lua_touserdata(L, 1);
    sg_entity a;
    if (sg_create(world, sg_root(world), "A", 1, NULL, &a))
        return luaL_error(L, "no entity");
    luaL_requiref(L, "scenegraph", luaopen_scenegraph, 0);
    if (luaL_loadstring(L, script) != LUA_OK)
        return lua_error(L);
    sg_lua_push_world(L, world);
    sg_lua_push_entity(L, -1, a);
    lua_call(L, 2, 1);
    return 1;
}

int main(void) {
    sg_world *world;
    lua_State *L = luaL_newstate();
    if (!L || sg_world_create(NULL, &world))
        return 1;
    lua_pushcfunction(L, run);
    lua_pushlightuserdata(L, world);
    if (lua_pcall(L, 1, 1, 0) != LUA_OK) {
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
        return 1;
    }
    sg_entity b = sg_lua_to_entity(L, -1);
    lua_close(L);

    sg_transform global;
    if (sg_get_global(world, b, &global))
        return 1;
    printf("%s %g\n", sg_get_name(world, b, NULL), global.translation.x);
    sg_world_release(world);
    return 0;
}
