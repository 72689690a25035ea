/* The Lua module "bench_walkers": characters, through scenegraph.h. It finds those calls in the
 * scenegraph module, which must have been loaded with its symbols made global. */
#include "../walkers.h"

#include <stdlib.h>

#include "scenegraph.h"

static sg_world *world;
static sg_entity walkers[MOST_WALKERS];

static void require_ok(sg_status status) {
    if (status != SG_OK)
        abort();
}

static void place_walker(int walker, point feet) {
    sg_transform local = {{feet.x, feet.y, feet.z}, {0, 0, 0, 1}, {1, 1, 1}};
    sg_character character = sg_default_character();
    if (!walkers[walker])
        require_ok(sg_create(world, sg_root(world), "", 0, &local, &walkers[walker]));
    require_ok(sg_set_local(world, walkers[walker], &local, SG_TRANSLATION));
    require_ok(sg_set_character(world, walkers[walker], &character));
}

static void steer_walker(int walker, double x, double z) {
    sg_character character;
    sg_get_character(world, walkers[walker], &character);
    character.velocity = (sg_vec3){x, 0, z};
    require_ok(sg_set_character(world, walkers[walker], &character));
}

static point walker_position(int walker) {
    sg_transform global;
    require_ok(sg_get_global(world, walkers[walker], &global));
    return (point){global.translation.x, global.translation.y, global.translation.z};
}

static void tick_walkers(void) {
    require_ok(sg_tick(world, TICK));
}

/* open(world), which has the level. */
static int open_level(lua_State *L) {
    world = sg_lua_to_world(L, 1);
    luaL_argcheck(L, world, 1, "a world");
    sg_world_retain(world);
    return 0;
}

int luaopen_bench_walkers(lua_State *L);

int luaopen_bench_walkers(lua_State *L) {
    static const luaL_Reg functions[] = {{"open", open_level}, {"walk", walk}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
