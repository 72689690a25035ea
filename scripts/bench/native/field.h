/* The field: boxes of size 2 at random in 1000 x 50 x 1000, and the same loops over it for every
 * library. Each peer's one file includes this, in C or C++, and defines the calls declared here.
 * Positions are float32 values, so that all the libraries hold the very same boxes. */
#ifndef BENCH_FIELD_H
#define BENCH_FIELD_H

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <lauxlib.h>
#ifdef __cplusplus
}
#endif

enum { QUESTIONS = 20000, RAY_LENGTH = 200, BALL_RADIUS = 10 };

typedef struct point {
    double x, y, z;
} point;

typedef struct question {
    point from, direction;
} question;

static struct {
    point *boxes;
    size_t count;
    double side; /* it shrinks with the count, to keep the density */
    question questions[QUESTIONS];
    uint64_t seed;
} field;

/* The library takes in `field.boxes`, and later hears that one of them has moved. */
static void open_boxes(void);
static void box_moved(size_t box);

static inline double draw(double low, double high) {
    field.seed = field.seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(low + (high - low) * ldexp((double)(field.seed >> 11), -53));
}

static inline point draw_point(void) {
    point drawn;
    drawn.x = draw(0, field.side);
    drawn.y = draw(0, 50);
    drawn.z = draw(0, field.side);
    return drawn;
}

static inline point draw_heading(double rise) {
    double angle = draw(0, 6.283185307179586), level = sqrt(1 - rise * rise);
    point heading = {(float)(level * cos(angle)), rise, (float)(level * sin(angle))};
    return heading;
}

/* open(count) */
static inline int open_field(lua_State *L) {
    field.count = (size_t)luaL_checkinteger(L, 1);
    field.side = 1000 * sqrt((double)field.count / 100000);
    field.boxes = (point *)realloc(field.boxes, field.count * sizeof *field.boxes);
    luaL_argcheck(L, field.boxes, 1, "too many");
    for (size_t i = 0; i < field.count; i++)
        field.boxes[i] = draw_point();
    for (int i = 0; i < QUESTIONS; i++) {
        field.questions[i].from = draw_point();
        field.questions[i].direction = draw_heading(0);
    }
    open_boxes();
    return 0;
}

/* Rays that slant down from above a terrain of that side, whose hills are under 10 high. */
static inline void aim_at_terrain(double side) {
    for (int i = 0; i < QUESTIONS; i++) {
        field.questions[i].from.x = draw(0, side);
        field.questions[i].from.y = draw(10, 30);
        field.questions[i].from.z = draw(0, side);
        field.questions[i].direction = draw_heading(draw(-0.9, -0.2));
    }
}

/* Asks every question, and pushes the sum of the answers and how many there were. */
static inline int ask_all(lua_State *L, double (*ask)(const question *)) {
    double sum = 0;
    for (int i = 0; i < QUESTIONS; i++)
        sum += ask(&field.questions[i]);
    lua_pushnumber(L, sum);
    lua_pushinteger(L, QUESTIONS);
    return 2;
}

/* Moves a box by 0.1 along an axis of its own, forwards if `way` is 1 and back if it is -1. */
static inline void nudge(size_t box, double way) {
    point *at = &field.boxes[box];
    double *moving = box % 3 == 0 ? &at->x : box % 3 == 1 ? &at->y : &at->z;
    *moving += box % 2 ? 0.1 * way : -0.1 * way;
    box_moved(box);
}

/* Moves every box out and asks once, then back and asks once. */
static inline int move_all(lua_State *L, double (*ask)(const question *)) {
    double sum = 0;
    for (int trip = 0; trip < 2; trip++) {
        for (size_t box = 0; box < field.count; box++)
            nudge(box, trip ? -1 : 1);
        sum += ask(&field.questions[trip]);
    }
    lua_pushnumber(L, sum);
    lua_pushinteger(L, 2 * (lua_Integer)field.count);
    return 2;
}

#endif
