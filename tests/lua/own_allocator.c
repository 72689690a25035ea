/* A Lua state on Lua's own allocator, which under LuaJIT is freed whole when the state closes. */
#include "suite.h"
#include "support/host.h"

#include "scenegraph.h"

START_TEST(a_host_keeps_a_scripts_world_after_the_state) {
    enum { ENTITIES = 5000 };
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_requiref(L, "scenegraph", luaopen_scenegraph, true);
    run_code(L, lua_pushfstring(L,
                                "local world = scenegraph.world()\n"
                                "for _ = 1, %d do world:Spawn{} end return world",
                                ENTITIES));
    sg_world *world = sg_lua_to_world(L, -1);
    sg_world_retain(world);
    lua_close(L);

    ck_assert_int_eq(sg_update(world), SG_OK);
    ck_assert_uint_eq(sg_world_stats(world).entities, ENTITIES);
    sg_world_release(world);
}
END_TEST

SUITE(own_allocator) {
    tcase_add_test(tests, a_host_keeps_a_scripts_world_after_the_state);
}
