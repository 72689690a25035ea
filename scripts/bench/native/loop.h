/* A peer in C: one pass over flat arrays, with no change tracking and no mirror rule. */
#ifndef BENCH_LOOP_H
#define BENCH_LOOP_H

#include "scenegraph.h"

#define NO_PARENT (-1)

typedef struct loop_kind {
    size_t local_size, global_size;
    void (*store)(void *local, const sg_transform *value);
    void (*update)(size_t count, const int32_t *parents, void *locals, void *globals);
    sg_vec3 (*transform_point)(void *global, sg_vec3 point);
} loop_kind;

extern const loop_kind scalar_loop, copy_loop, cglm_loop;

#endif
