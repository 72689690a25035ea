/* Calling a script's code, so that nothing it does can unwind or suspend the caller.
 *
 * An error in a hook becomes a failure: a message that `world.OnError` did not take. The call that
 * ran the hook goes on with its work, keeps the first failure, and raises it at the end. Nothing
 * here raises but sgl_finish_call and sgl_refuse_nesting. */
#ifndef SGL_RUNTIME_CALL_H
#define SGL_RUNTIME_CALL_H

#include "embed/entities.h"
#include "lua/runtime/handles.h"

/* One call from a script into the runtime. The numbers are indexes of its Lua stack. */
typedef struct sgl_call {
    lua_State *L;
    sgl_world *world;
    int view;      /* the world */
    int objects;   /* the components' tables, by number */
    int constants; /* see sgl_constant */
    int failure;   /* nil, or the first one */
} sgl_call;

/* A script that is running, on the C stack of the call that runs it. */
typedef struct sgl_frame {
    struct sgl_frame *outer;
    const sgl_world *world;
    const char *what;   /* for a message: a hook's name, or "a timer" */
    uint32_t component; /* 0 for none */
    unsigned depth;
    /* If the script takes its own component away and then raises, the message needs these. */
    bool remembered;
    sg_entity entity;
    char place[SG_BRIEF_PATH];
} sgl_frame;

/* What all the worlds of a Lua state have in common. */
typedef struct sgl_shared {
    sgl_frame *frame; /* the innermost */
    unsigned open_worlds;
    unsigned refusals;       /* to nest further, since the outermost script began */
    unsigned hooks_named;    /* in the latest failure */
    uint32_t class_revision; /* rises when a class that is in use gains a hook or an Order */
    uint32_t jumps;          /* calls of Go, on any routine */
    uint32_t sweeps;         /* of any event's waiters; see events.c */
    struct sgl_running_task {
        lua_State *thread;
        sgl_world *world;
        uint64_t serial;
        uint32_t index;
    } task;
} sgl_shared;

enum { SGL_MAX_DEPTH = 100 };

/* Values that are fetched without allocating. The first are the hooks' names, from 1. */
typedef enum sgl_constant {
    SGL_ENTITY_KEY = SGL_HOOKS + 1,
    SGL_SHARED_STATE,
    SGL_TRACER, /* the message handler */
    SGL_TRAMPOLINE,
    SGL_REPORTER,
    SGL_PROBE,
    SGL_TRANSFORM_CLASS,
    SGL_REMEMBERED, /* and on: for each depth, the component of a frame that is remembered */
    SGL_CONSTANTS = SGL_REMEMBERED + SGL_MAX_DEPTH
} sgl_constant;

extern const char *const sgl_hook_names[SGL_HOOKS];

void sgl_push_constants(lua_State *L);
sgl_shared *sgl_shared_state(lua_State *L);

/* Pushes the four values. At `owner` is an open world, or one of its entities. */
sgl_call sgl_begin_call(lua_State *L, int owner);

/* Raises the call's failure, or returns `results`. */
int sgl_finish_call(const sgl_call *call, int results);

/* Pops a message, and makes it the call's failure unless it has one. */
void sgl_fail(const sgl_call *call);

static inline void sgl_push_constant(const sgl_call *call, int constant) {
    lua_rawgeti(call->L, call->constants, constant);
}

/* Whether there is room to run hooks. An end hook that could not start would be lost, so a call
 * asks before it changes anything. Like an allocation, it can run a finalizer. */
bool sgl_can_nest(const sgl_call *call);
bool sgl_is_too_deep(sgl_shared *shared);

/* Raises where sgl_can_nest is false, but looks only once hooks are nested. It is for calls whose
 * hooks lose nothing by failing to start. */
void sgl_check_depth(lua_State *L, sgl_shared *shared);
SGL_RAISES void sgl_refuse_nesting(lua_State *L);

/* Work that may raise. It gets a call of its own, with the `subject` that errors name at index 1
 * and `argument` at SGL_ARGUMENT. */
typedef void (*sgl_work)(const sgl_call *call, void *context);
enum { SGL_ARGUMENT = 2 };

/* Runs it, and passes on its failure. If it raises, returns false with the error pushed. `subject`
 * and `argument` are stack indexes, or 0 for nil. */
bool sgl_protect(const sgl_call *call, sgl_work work, void *context, int subject, int argument);

/* Runs work that calls scripts itself, with lua_call, having set `frame->component` for each. That
 * is much faster than protecting each one. An error is reported, and after a component's the work
 * is started again, so it keeps its place in `context`. */
typedef void (*sgl_loop)(const sgl_call *call, sgl_frame *frame, void *context);
void sgl_run_loop(const sgl_call *call, const char *what, sgl_loop loop, void *context,
                  int argument);

static inline void sgl_set_frame_component(sgl_frame *frame, uint32_t component) {
    frame->component = component;
    frame->remembered = false;
}

/* Pops a function and its arguments, and calls it on behalf of a component, or of none for 0. */
void sgl_call_script(const sgl_call *call, uint32_t component, const char *what, int arguments);

/* Calls the component's hook, if it has one, with the top `arguments` values, which stay. */
void sgl_call_hook(const sgl_call *call, uint32_t component, sgl_hook hook, int arguments);

/* The same for each component that is on the entity and simulating, now and at its turn. */
void sgl_call_hooks(const sgl_call *call, sg_entity entity, sgl_hook hook, int arguments);

/* Around any other way of running a script. */
void sgl_enter_frame(const sgl_call *call, sgl_frame *frame, uint32_t component, const char *what);
void sgl_leave_frame(const sgl_call *call, const sgl_frame *frame);

/* Call before a component or an entity is removed. It notes the names of the running scripts'
 * components, which an error message may need afterwards. */
void sgl_remember_frames(const sgl_call *call);

/* Pops what the frame's script raised, and gives it to OnError or makes it the call's failure. */
void sgl_report(const sgl_call *call, sgl_frame *frame);

/* Keeps the stack of a thread that died of an error, for the next sgl_report. */
void sgl_trace_thread(const sgl_call *call, lua_State *thread);

#endif
