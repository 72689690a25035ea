#include "lua/runtime/call.h"

#include "lua/runtime/lifecycle.h"
#include "lua/support/module.h"

static const char CONSTANTS_KEY;

const char *const sgl_hook_names[SGL_HOOKS] = {
    "OnAddedToScene",      "OnBeginSimulation", "OnSimulate",    "OnEndSimulation",
    "OnRemovingFromScene", "OnPrePhysics",      "OnPostPhysics", "OnReceive",
    "OnOverlapBegin",      "OnOverlapEnd",      "OnClipEvent",   "OnResume"};

void sgl_push_constants(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &CONSTANTS_KEY);
}

sgl_shared *sgl_shared_state(lua_State *L) {
    sgl_push_constants(L);
    lua_rawgeti(L, -1, SGL_SHARED_STATE);
    sgl_shared *shared = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return shared;
}

sgl_call sgl_begin_call(lua_State *L, int owner) {
    int view = lua_gettop(L) + 1;
    sgl_push_world_value(L, owner, SGL_WORLD_COMPONENTS);
    sgl_push_constants(L);
    lua_pushnil(L);
    return (sgl_call){L, lua_touserdata(L, view), view, view + 1, view + 2, view + 3};
}

int sgl_finish_call(const sgl_call *call, int results) {
    if (lua_isnil(call->L, call->failure))
        return results;
    lua_pushvalue(call->L, call->failure);
    return lua_error(call->L);
}

void sgl_fail(const sgl_call *call) {
    if (lua_isnil(call->L, call->failure))
        lua_replace(call->L, call->failure);
    else
        lua_pop(call->L, 1);
}

/* Nesting */

/* Calls itself as deep as it is told, so it raises if Lua has no C stack for that. */
static int probe(lua_State *L) {
    lua_Integer levels = lua_tointeger(L, 2);
    if (levels > 1) {
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 1);
        lua_pushinteger(L, levels - 1);
        lua_call(L, 2, 0);
    }
    return 0;
}

/* A hook that recursively starts two others would reach the depth limit 2^100 times. So once the
 * limit has been hit this often, nothing more may nest until the outermost script has returned. */
enum { REFUSALS_BEFORE_UNWINDING = 64 };

bool sgl_is_too_deep(sgl_shared *shared) {
    return shared->frame &&
           (shared->frame->depth >= SGL_MAX_DEPTH ||
            (shared->frame->depth > 1 && shared->refusals >= REFUSALS_BEFORE_UNWINDING));
}

static bool has_c_stack(lua_State *L) {
    enum { LEVELS_FOR_A_HOOK = 6 };
    sgl_push_constants(L);
    lua_rawgeti(L, -1, SGL_PROBE);
    lua_pushvalue(L, -1);
    lua_pushinteger(L, LEVELS_FOR_A_HOOK);
    int status = lua_pcall(L, 2, 0, 0);
    lua_pop(L, status == LUA_OK ? 1 : 2);
    /* A lack of memory must not keep a script from freeing some. */
    return status == LUA_OK || status == LUA_ERRMEM;
}

bool sgl_can_nest(const sgl_call *call) {
    return !sgl_is_too_deep(call->world->runtime.shared) && has_c_stack(call->L);
}

void sgl_check_depth(lua_State *L, sgl_shared *shared) {
    enum { SHALLOW = 4 };
    if (shared->frame && shared->frame->depth > SHALLOW &&
        (sgl_is_too_deep(shared) || !has_c_stack(L)))
        sgl_refuse_nesting(L);
}

void sgl_refuse_nesting(lua_State *L) {
    sgl_shared_state(L)->refusals++;
    sgl_error(L, "hooks are nested too deeply");
}

/* Frames */

void sgl_enter_frame(const sgl_call *call, sgl_frame *frame, uint32_t component, const char *what) {
    sgl_shared *shared = call->world->runtime.shared;
    frame->outer = shared->frame;
    frame->world = call->world;
    frame->what = what;
    frame->depth = frame->outer ? frame->outer->depth + 1 : 1;
    sgl_set_frame_component(frame, component);
    if (frame->depth <= 2)
        shared->refusals = 0;
    shared->frame = frame;
}

static void forget_remembered(const sgl_call *call, const sgl_frame *frame) {
    if (frame->depth <= SGL_MAX_DEPTH) {
        lua_pushboolean(call->L, false);
        lua_rawseti(call->L, call->constants, SGL_REMEMBERED + frame->depth);
    }
}

void sgl_leave_frame(const sgl_call *call, const sgl_frame *frame) {
    call->world->runtime.shared->frame = frame->outer;
    if (frame->remembered)
        forget_remembered(call, frame);
}

void sgl_remember_frames(const sgl_call *call) {
    const sgl_world *world = call->world;
    for (sgl_frame *frame = world->runtime.shared->frame; frame; frame = frame->outer) {
        if (frame->world != world || !frame->component || frame->remembered)
            continue;
        if (frame->depth > SGL_MAX_DEPTH) {
            frame->component = 0;
            continue;
        }
        frame->remembered = true;
        frame->entity = world->runtime.components[frame->component].entity;
        sg_write_brief_path(world->core, frame->entity, frame->place);
        lua_rawgeti(call->L, call->objects, frame->component);
        lua_rawseti(call->L, call->constants, SGL_REMEMBERED + frame->depth);
    }
}

/* Protected work */

typedef struct protected_job {
    sgl_world *world;
    sgl_work work;
    void *context;
    bool started;
} protected_job;

static int trampoline(lua_State *L) {
    enum { VIEW = SGL_ARGUMENT + 1, OBJECTS, CONSTANTS, FAILURE };
    protected_job *given = lua_touserdata(L, FAILURE + 1);
    given->started = true;
    if (given->world->core)
        given->work(&(sgl_call){L, given->world, VIEW, OBJECTS, CONSTANTS, FAILURE},
                    given->context);
    lua_settop(L, FAILURE);
    return 1;
}

static bool run_job(const sgl_call *call, protected_job *given, int subject, int argument,
                    int tracer) {
    lua_State *L = call->L;
    const int values[] = {subject,       argument,        call->view,
                          call->objects, call->constants, call->failure};
    sgl_push_constant(call, SGL_TRAMPOLINE);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (values[i])
            lua_pushvalue(L, values[i]);
        else
            lua_pushnil(L);
    lua_pushlightuserdata(L, given);
    if (lua_pcall(L, sizeof values / sizeof *values + 1, 1, tracer) != LUA_OK)
        return false;
    lua_replace(L, call->failure);
    return true;
}

bool sgl_protect(const sgl_call *call, sgl_work work, void *context, int subject, int argument) {
    return run_job(call, &(protected_job){call->world, work, context, false}, subject, argument, 0);
}

typedef struct looping {
    sgl_loop loop;
    void *context;
    sgl_frame frame;
} looping;

static void run_looping(const sgl_call *call, void *context) {
    looping *given = context;
    given->loop(call, &given->frame, given->context);
}

void sgl_run_loop(const sgl_call *call, const char *what, sgl_loop loop, void *context,
                  int argument) {
    looping given;
    given.loop = loop;
    given.context = context;
    sgl_enter_frame(call, &given.frame, 0, what);
    sgl_push_constant(call, SGL_TRACER);
    protected_job job = {call->world, run_looping, &given, true};
    while (job.started) {
        job.started = false;
        sgl_set_frame_component(&given.frame, 0);
        if (run_job(call, &job, 0, argument, lua_gettop(call->L)))
            break;
        job.started = given.frame.component != 0; /* else it would raise the same again */
        sgl_report(call, &given.frame);
    }
    lua_pop(call->L, 1);
    forget_remembered(call, &given.frame);
    sgl_leave_frame(call, &given.frame);
}

/* Single scripts */

void sgl_call_script(const sgl_call *call, uint32_t component, const char *what, int arguments) {
    lua_State *L = call->L;
    int tracer = lua_gettop(L) - arguments;
    sgl_push_constant(call, SGL_TRACER);
    lua_insert(L, tracer);
    sgl_frame frame;
    sgl_enter_frame(call, &frame, component, what);
    if (lua_pcall(L, arguments, 0, tracer) != LUA_OK)
        sgl_report(call, &frame);
    sgl_leave_frame(call, &frame);
    lua_pop(L, 1);
}

void sgl_call_hook(const sgl_call *call, uint32_t component, sgl_hook hook, int arguments) {
    lua_State *L = call->L;
    int top = lua_gettop(L);
    if (!sgl_push_hook(call, component, hook))
        return;
    for (int i = arguments - 1; i >= 0; i--)
        lua_pushvalue(L, top - i);
    sgl_call_script(call, component, sgl_hook_names[hook], 1 + arguments);
}

void sgl_call_hooks(const sgl_call *call, sg_entity entity, sgl_hook hook, int arguments) {
    const sgl_world *world = call->world;
    uint64_t told = 0, newest = world->core ? sg_last_serial(world->core) : 0;
    while (world->core) { /* A hook may edit the list, so the next is found afresh each time. */
        uint32_t next = sgl_first_component(world, sg_slot_of(world->core, entity));
        while (next && world->runtime.components[next].added <= told)
            next = world->runtime.components[next].next;
        if (!next || (told = world->runtime.components[next].added) > newest)
            return;
        if (world->runtime.components[next].began)
            sgl_call_hook(call, next, hook, arguments);
    }
}

void sgl_open_calls(lua_State *L) {
    lua_createtable(L, SGL_CONSTANTS, 0);
    for (int i = 0; i < SGL_CONSTANTS; i++) {
        if (i < SGL_HOOKS)
            lua_pushstring(L, sgl_hook_names[i]);
        else
            lua_pushboolean(L, false);
        lua_rawseti(L, -2, i + 1);
    }
    lua_pushliteral(L, "Entity");
    lua_rawseti(L, -2, SGL_ENTITY_KEY);
    *(sgl_shared *)lua_newuserdatauv(L, sizeof(sgl_shared), 0) = (sgl_shared){0};
    lua_rawseti(L, -2, SGL_SHARED_STATE);
    lua_pushcfunction(L, trampoline);
    lua_rawseti(L, -2, SGL_TRAMPOLINE);
    lua_pushcfunction(L, probe);
    lua_rawseti(L, -2, SGL_PROBE);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &CONSTANTS_KEY);
}
