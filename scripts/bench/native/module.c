/* The Lua module "bench_native": fine clocks, and the loops of loop.h with rows counted from 1. */
#define _POSIX_C_SOURCE 200809L

#include "loop.h"

#include "lua/support/compat.h"
#include <math.h>
#include <time.h>

#define LOOP "bench.loop"
#define CACHE_LINE 64

typedef struct loop {
    const loop_kind *kind;
    size_t count;
    int32_t *parents;
    char *locals, *globals;
} loop;

static int push_time(lua_State *L, clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    lua_pushnumber(L, (double)time.tv_sec + (double)time.tv_nsec * 1e-9);
    return 1;
}

/* Stands still while the system runs something else, but costs a system call. */
static int processor_time(lua_State *L) {
    return push_time(L, CLOCK_THREAD_CPUTIME_ID);
}

static int wall_time(lua_State *L) {
    return push_time(L, CLOCK_MONOTONIC);
}

/* The best of many copies of that many bytes, in seconds. */
static int time_memcpy(lua_State *L) {
    enum { PASSES = 200 };
    size_t size = (size_t)luaL_checkinteger(L, 1);
    char *from = memset(lua_newuserdatauv(L, size, 0), 1, size),
         *to = lua_newuserdatauv(L, size, 0);
    double best = HUGE_VAL;
    for (int pass = 0; pass < PASSES; pass++, lua_pop(L, 2)) {
        processor_time(L);
        memcpy(to, from, size);
        processor_time(L);
        best = fmin(best, lua_tonumber(L, -1) - lua_tonumber(L, -2));
    }
    lua_pushnumber(L, best);
    return 1;
}

/* An aligned array that lives as long as the userdata on top of the stack. */
static void *new_array(lua_State *L, int user_value, size_t size) {
    char *block = lua_newuserdatauv(L, size + CACHE_LINE, 0);
    lua_setiuservalue(L, -2, user_value);
    return block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE);
}

static int new_loop(lua_State *L) {
    static const char *const names[] = {"scalar", "copy", "cglm", NULL};
    static const loop_kind *const kinds[] = {&scalar_loop, &copy_loop, &cglm_loop};
    const loop_kind *kind = kinds[luaL_checkoption(L, 1, NULL, names)];
    size_t count = (size_t)luaL_checkinteger(L, 2);
    loop *self = lua_newuserdatauv(L, sizeof *self, 3);
    *self = (loop){kind, count, new_array(L, 1, count * sizeof(int32_t)),
                   new_array(L, 2, count * kind->local_size),
                   new_array(L, 3, count * kind->global_size)};
    luaL_setmetatable(L, LOOP);
    return 1;
}

static size_t check_row(lua_State *L, const loop *self) {
    size_t row = (size_t)luaL_checkinteger(L, 2) - 1;
    luaL_argcheck(L, row < self->count, 2, "no such row");
    return row;
}

static sg_vec3 check_vec3(lua_State *L, int first) {
    return (sg_vec3){luaL_checknumber(L, first), luaL_checknumber(L, first + 1),
                     luaL_checknumber(L, first + 2)};
}

/* loop:set(row, parent or 0, translation, rotation, scale), the last three as ten numbers. */
static int set(lua_State *L) {
    loop *self = luaL_checkudata(L, 1, LOOP);
    size_t row = check_row(L, self), parent = (size_t)luaL_checkinteger(L, 3);
    luaL_argcheck(L, parent <= row, 3, "a parent comes first");
    sg_vec3 q = check_vec3(L, 7);
    sg_transform local = {
        check_vec3(L, 4), {q.x, q.y, q.z, luaL_checknumber(L, 10)}, check_vec3(L, 11)};
    self->parents[row] = (int32_t)parent - 1;
    self->kind->store(self->locals + row * self->kind->local_size, &local);
    return 0;
}

static int update(lua_State *L) {
    loop *self = luaL_checkudata(L, 1, LOOP);
    self->kind->update(self->count, self->parents, self->locals, self->globals);
    return 0;
}

static int transform_point(lua_State *L) {
    loop *self = luaL_checkudata(L, 1, LOOP);
    char *global = self->globals + check_row(L, self) * self->kind->global_size;
    sg_vec3 point = self->kind->transform_point(global, check_vec3(L, 3));
    lua_pushnumber(L, point.x);
    lua_pushnumber(L, point.y);
    lua_pushnumber(L, point.z);
    return 3;
}

int luaopen_bench_native(lua_State *L);

int luaopen_bench_native(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"set", set}, {"update", update}, {"transform_point", transform_point}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"processor_time", processor_time},
                                         {"wall_time", wall_time},
                                         {"time_memcpy", time_memcpy},
                                         {"loop", new_loop},
                                         {NULL, NULL}};
    luaL_newmetatable(L, LOOP);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
