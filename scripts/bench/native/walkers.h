/* Characters that walk round octagons on a level, and the same loop over them for every library.
 * Each peer's one file includes this, in C or C++, and defines the calls declared here. */
#ifndef BENCH_WALKERS_H
#define BENCH_WALKERS_H

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <lauxlib.h>
#ifdef __cplusplus
}
#endif

enum { MOST_WALKERS = 1000, SIDES = 8, TICKS_A_SIDE = 30 };
#define TICK (1.0 / 60)
#define SPEED 3.5

typedef struct point {
    double x, y, z;
} point;

/* A walker is a capsule of radius 0.4 and height 1.8, whose position is at its feet. It takes steps
 * of 0.35 and slopes of 50 degrees, under a gravity of 20, and collides with the others. */
static void place_walker(int walker, point feet);
static void steer_walker(int walker, double x, double z);
static point walker_position(int walker);
static void tick_walkers(void);

/* walk(starts), which are packed doubles. Returns how far they walked in all, and the ticks. */
static int walk(lua_State *L) {
    size_t bytes = 0;
    const point *starts = (const point *)(const void *)luaL_checklstring(L, 1, &bytes);
    int count = (int)(bytes / sizeof *starts);
    luaL_argcheck(L, count <= MOST_WALKERS, 1, "too many");
    static point corners[MOST_WALKERS];
    for (int i = 0; i < count; i++)
        place_walker(i, corners[i] = starts[i]);
    double walked = 0;
    for (int side = 0; side < SIDES; side++) {
        for (int i = 0; i < count; i++) {
            double angle = i + side * 8 * atan(1) / SIDES;
            steer_walker(i, SPEED * cos(angle), SPEED * sin(angle));
        }
        for (int tick = 0; tick < TICKS_A_SIDE; tick++)
            tick_walkers();
        for (int i = 0; i < count; i++) {
            point now = walker_position(i);
            walked += hypot(now.x - corners[i].x, now.z - corners[i].z);
            corners[i] = now;
        }
    }
    lua_pushnumber(L, walked);
    lua_pushinteger(L, (lua_Integer)SIDES * TICKS_A_SIDE);
    return 2;
}

#endif
