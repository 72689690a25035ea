/* Traces: what the viewer needs to know of a tick, and cannot read from the world afterwards.
 *
 * A world has a trace for each recorder that is attached to it, and usually none. A trace has a
 * fixed size, and only counts what does not fit. So adding to one never allocates or runs a script.
 * Entities are named at once, because they may be destroyed before the trace is read. */
#ifndef SGL_RUNTIME_TRACE_H
#define SGL_RUNTIME_TRACE_H

#include "lua/runtime/call.h"

enum { SGL_TRACED_CASTS = 256, SGL_TRACED_OVERLAPS = 32, SGL_TRACED_ERRORS = 4 };

typedef struct sgl_traced_entity {
    sg_entity id;
    char path[SG_BRIEF_PATH]; /* empty for none, or for one that is destroyed */
} sgl_traced_entity;

typedef struct sgl_cast {
    const char *call; /* its name in scripts */
    sg_vec3 from, direction;
    double limit;
    double radius;   /* of a SphereCast */
    sg_entity shape; /* of a ShapeCast: the entity whose collider it sweeps */
    sg_hit hit;
} sgl_cast;

typedef struct sgl_traced_cast {
    sgl_cast cast;
    sgl_traced_entity struck;
    sg_entity caster; /* the entity of the component whose script made the call, or none */
    char source[LUA_IDSIZE];
    int line;
} sgl_traced_cast;

typedef struct sgl_traced_overlap {
    sgl_traced_entity trigger, other;
    bool begins;
} sgl_traced_overlap;

typedef struct sgl_traced_error {
    sg_entity entity;
    char message[1024], traceback[2048];
} sgl_traced_error;

typedef struct sgl_trace {
    struct sgl_trace *next;
    /* Casts are counted from the start of the latest tick, and the others from the last reading. */
    uint64_t cast_count, overlap_count, error_count;
    sgl_traced_cast casts[SGL_TRACED_CASTS];
    sgl_traced_overlap overlaps[SGL_TRACED_OVERLAPS];
    sgl_traced_error errors[SGL_TRACED_ERRORS];
} sgl_trace;

/* Callers test `world->traces` first, so that a world without one makes no call. */
void sgl_trace_tick(const sgl_world *world);
void sgl_trace_cast(lua_State *L, const sgl_world *world, const sgl_cast *cast);
void sgl_trace_overlaps(const sgl_world *world); /* the events of the last update */
void sgl_trace_error(const sgl_frame *frame, const char *message, const char *traceback);

#endif
