/* The work on yard.glb, which the modules bench_navigation and bench_recast both do. Each function
 * returns its answer, and how many paths or steps of a walker that took. */
#ifndef BENCH_YARD_H
#define BENCH_YARD_H

#ifdef __cplusplus
extern "C" {
#endif
#include <lauxlib.h>
#ifdef __cplusplus
}
#endif

#include <stddef.h>

#define WALKER_RADIUS 0.6f
#define WALKER_HEIGHT 2.0f
#define WALKER_STEP 0.9f
#define WALKER_SPEED 3.5f
#define ARRIVAL 1.0f
#define TICK (1.0f / 60)
enum { WALKERS = 200, TICKS = 600, PATH_ROUNDS = 50 };

/* Points of three floats, from a packed string. */
typedef struct point_list {
    const float *numbers;
    size_t count;
} point_list;

static inline point_list check_points(lua_State *L, int index) {
    size_t size = 0;
    const void *bytes = luaL_checklstring(L, index, &size);
    point_list points = {(const float *)bytes, size / (3 * sizeof(float))};
    return points;
}

/* Walkers start on the first points. Each that arrives goes on to another. */
static inline const float *goal_of(point_list places, size_t walker, size_t trip) {
    return places.numbers + 3 * ((WALKERS + walker + 37 * trip) % places.count);
}

static inline int push_result(lua_State *L, double answer, double count) {
    lua_pushnumber(L, answer);
    lua_pushnumber(L, count);
    return 2;
}

#endif
