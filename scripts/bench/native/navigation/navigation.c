/* The Lua module "bench_navigation": paths and walks through scenegraph.h, in a world whose root is
 * a navigation. It finds those calls in the scenegraph module, as bench_space does. */
#include "../yard.h"

#include <math.h>
#include <stdlib.h>

#include "scenegraph.h"

static sg_entity walkers[WALKERS];

static void require_ok(sg_status status) {
    if (status != SG_OK)
        abort();
}

static sg_vec3 vec3_of(const float *numbers) {
    return (sg_vec3){numbers[0], numbers[1], numbers[2]};
}

static double distance(sg_vec3 a, sg_vec3 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

/* (ends, world): the answer is the length of the paths that arrive */
static int paths(lua_State *L) {
    point_list ends = check_points(L, 1);
    sg_world *world = sg_lua_to_world(L, 2);
    double length = 0;
    for (int round = 0; round < PATH_ROUNDS; round++)
        for (const float *pair = ends.numbers; pair < ends.numbers + 3 * ends.count; pair += 6) {
            sg_path path;
            require_ok(
                sg_find_path(world, sg_root(world), vec3_of(pair), vec3_of(pair + 3), &path));
            for (size_t i = 1; round == 0 && path.reaches && i < path.count; i++)
                length += distance(path.corners[i - 1], path.corners[i]);
        }
    return push_result(L, length, PATH_ROUNDS * (double)ends.count / 2);
}

static sg_entity spawn_walker(sg_world *world, const float *place) {
    sg_entity walker = SG_NO_ENTITY;
    sg_transform pose = {vec3_of(place), {0, 0, 0, 1}, {1, 1, 1}};
    sg_collider capsule = {SG_SHAPE_CAPSULE, .center.y = WALKER_HEIGHT / 2, .radius = WALKER_RADIUS,
                           .height = WALKER_HEIGHT};
    sg_character character = sg_default_character();
    character.step_height = WALKER_STEP;
    require_ok(sg_create(world, sg_root(world), "", 0, &pose, &walker));
    require_ok(sg_set_collider(world, walker, &capsule));
    require_ok(sg_set_character(world, walker, &character));
    return walker;
}

/* (places, world): the answer is the number of arrivals */
static int crowd(lua_State *L) {
    point_list places = check_points(L, 1);
    sg_world *world = sg_lua_to_world(L, 2);
    size_t trips[WALKERS] = {0}, arrivals = 0, count = 0;
    for (size_t i = 0; i < WALKERS; i++)
        walkers[i] = spawn_walker(world, places.numbers + 3 * i);
    for (int tick = 0; tick < TICKS; tick++) {
        for (size_t i = 0; i < WALKERS; i++) {
            sg_walk walk;
            if (sg_get_walk(world, walkers[i], &walk))
                continue;
            sg_walk_options options = {vec3_of(goal_of(places, i, trips[i]++)),
                                       .speed = WALKER_SPEED, .within = ARRIVAL};
            require_ok(sg_go_to(world, walkers[i], &options, NULL));
        }
        require_ok(sg_tick(world, TICK));
        const sg_walk_event *events = sg_get_walk_events(world, &count);
        for (size_t i = 0; i < count; i++)
            arrivals += events[i].arrived;
    }
    for (size_t i = 0; i < WALKERS; i++)
        require_ok(sg_destroy(world, walkers[i]));
    return push_result(L, (double)arrivals, WALKERS * TICKS);
}

int luaopen_bench_navigation(lua_State *L);
int luaopen_bench_navigation(lua_State *L) {
    static const luaL_Reg functions[] = {{"paths", paths}, {"crowd", crowd}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
