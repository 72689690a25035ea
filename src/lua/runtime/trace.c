#include "lua/runtime/trace.h"

#include <stdio.h>

#include "lua/support/module.h"

static void name_entity(sgl_traced_entity *traced, const sgl_world *world, sg_entity id) {
    traced->id = id;
    sg_write_brief_path(world->core, id, traced->path);
}

/* The entity of the component whose script the frame runs, or none. */
static sg_entity entity_of(const sgl_frame *frame) {
    if (frame->remembered)
        return frame->entity;
    return frame->component ? frame->world->runtime.components[frame->component].entity
                            : SG_NO_ENTITY;
}

/* Finds the script's line, past any frames of the library's own. */
static void find_caller(lua_State *L, sgl_traced_cast *traced) {
    lua_Debug caller;
    for (int level = 1; lua_getstack(L, level, &caller) && lua_getinfo(L, "Sl", &caller); level++)
        if (caller.currentline > 0 &&
            strncmp(caller.source, SGL_CHUNK_PREFIX, strlen(SGL_CHUNK_PREFIX)) != 0) {
            memcpy(traced->source, caller.short_src, sizeof traced->source);
            traced->line = caller.currentline;
            return;
        }
}

void sgl_trace_tick(const sgl_world *world) {
    for (sgl_trace *trace = world->traces; trace; trace = trace->next)
        trace->cast_count = 0;
}

void sgl_trace_cast(lua_State *L, const sgl_world *world, const sgl_cast *cast) {
    const sgl_frame *frame = world->runtime.shared->frame;
    for (sgl_trace *trace = world->traces; trace; trace = trace->next) {
        if (trace->cast_count++ >= SGL_TRACED_CASTS)
            continue;
        sgl_traced_cast *traced = &trace->casts[trace->cast_count - 1];
        *traced = (sgl_traced_cast){
            *cast, .caster = frame && frame->world == world ? entity_of(frame) : SG_NO_ENTITY};
        name_entity(&traced->struck, world, cast->hit.entity);
        find_caller(L, traced);
    }
}

void sgl_trace_overlaps(const sgl_world *world) {
    size_t count = 0;
    const sg_overlap_event *events = sg_get_overlap_events(world->core, &count);
    for (sgl_trace *trace = world->traces; trace; trace = trace->next) {
        for (size_t i = 0; i < count && trace->overlap_count + i < SGL_TRACED_OVERLAPS; i++) {
            sgl_traced_overlap *traced = &trace->overlaps[trace->overlap_count + i];
            name_entity(&traced->trigger, world, events[i].trigger);
            name_entity(&traced->other, world, events[i].other);
            traced->begins = events[i].begins;
        }
        trace->overlap_count += count;
    }
}

void sgl_trace_error(const sgl_frame *frame, const char *message, const char *traceback) {
    for (sgl_trace *trace = frame->world->traces; trace; trace = trace->next) {
        if (trace->error_count++ >= SGL_TRACED_ERRORS)
            continue;
        sgl_traced_error *traced = &trace->errors[trace->error_count - 1];
        traced->entity = entity_of(frame);
        (void)snprintf(traced->message, sizeof traced->message, "%s", message);
        (void)snprintf(traced->traceback, sizeof traced->traceback, "%s", traceback);
    }
}
