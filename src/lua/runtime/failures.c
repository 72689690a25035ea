/* Wording what a script raised, and handing it to `world.OnError`. */
#include "lua/runtime/classes.h"
#include "lua/runtime/trace.h"
#include "lua/support/module.h"

/* The registry has the latest failure as it is raised, and its two parts: the words, and the stack
 * of the script that raised first. The command reads these too. */
#define FAILURE_KEY "scenegraph.failure"
#define MESSAGE_KEY "scenegraph.message"
#define TRACEBACK_KEY "scenegraph.traceback"
/* The stack of an error that is on its way to be reported. */
#define RAISED_ON_KEY "scenegraph.raised_on"
/* That of the branch whose error Race or Sync is raising again. */
#define BRANCH_KEY "scenegraph.branch_raised_on"

enum { MOST_HOOKS_NAMED = 4 }; /* of the nested hooks that one error passes through */

/* Whether the value is a failure that a nested call has raised again. */
static bool is_passed_on(lua_State *L, int index) {
    lua_getfield(L, LUA_REGISTRYINDEX, FAILURE_KEY);
    bool same = lua_type(L, index) == LUA_TSTRING && lua_rawequal(L, index, -1);
    lua_pop(L, 1);
    return same;
}

/* (error, traceback) */
static int raise_again(lua_State *L) {
    lua_setfield(L, LUA_REGISTRYINDEX, BRANCH_KEY);
    return lua_error(L);
}

static bool is_raised_again(lua_State *thread, int level) {
    lua_Debug raiser;
    if (!lua_getstack(thread, level, &raiser) || !sgl_has_stack_room(thread))
        return false;
    lua_getinfo(thread, "f", &raiser);
    bool again = lua_tocfunction(thread, -1) == raise_again;
    lua_pop(thread, 1);
    return again;
}

/* Notes the stack of an error that was raised at that level of the thread. */
static void note_stack(lua_State *L, lua_State *thread, int level) {
    if (is_raised_again(thread, level))
        lua_getfield(L, LUA_REGISTRYINDEX, BRANCH_KEY);
    else
        luaL_traceback(L, thread, NULL, level);
    lua_setfield(L, LUA_REGISTRYINDEX, RAISED_ON_KEY);
}

static int trace(lua_State *L) {
    if (!is_passed_on(L, 1))
        note_stack(L, L, 1);
    lua_settop(L, 1);
    return 1;
}

/* Pushes the stack that was noted last, and forgets it. */
static int take_stack(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, RAISED_ON_KEY);
    lua_pushboolean(L, false);
    lua_setfield(L, LUA_REGISTRYINDEX, RAISED_ON_KEY);
    return 1;
}

static void trace_thread(const sgl_call *call, void *thread) {
    note_stack(call->L, thread, 0);
}

void sgl_trace_thread(const sgl_call *call, lua_State *thread) {
    if (!sgl_protect(call, trace_thread, thread, 0, 0))
        lua_pop(call->L, 1);
}

static int to_text(lua_State *L) {
    luaL_tolstring(L, 1, NULL);
    return 1;
}

static void push_text(lua_State *L, int index) {
    lua_pushcfunction(L, to_text);
    lua_pushvalue(L, index);
    if (lua_pcall(L, 1, 1, 0) != LUA_OK) {
        lua_pop(L, 1);
        lua_pushliteral(L, "an error that cannot be shown");
    }
}

/* The arguments of `report`. */
enum { FRAME = 1, RAISED, COMPONENT, ON_ERROR, IS_FIRST };

/* Pushes " (in OnPrePhysics of door on 'Hall.Door')". */
static void push_source(lua_State *L, const sgl_frame *frame) {
    const sgl_class *class = sgl_class_of(L, COMPONENT);
    int result = lua_gettop(L) + 1;
    if (class) {
        const char *place = "no entity";
        if (sg_is_valid(frame->world->core, frame->entity))
            place = sgl_push_brief_label(L, frame->world, frame->entity);
        else if (frame->remembered && frame->place[0])
            place = frame->place;
        lua_pushfstring(L, " (in %s of %s on %s)", frame->what, class->name, place);
    } else
        lua_pushfstring(L, " (in %s)", frame->what);
    lua_copy(L, -1, result);
    lua_settop(L, result);
}

/* Returns the failure, or nothing if OnError took it or the call will raise an earlier one. */
static int report(lua_State *L) {
    enum { TRACEBACK = IS_FIRST + 1, MESSAGE };
    const sgl_frame *frame = lua_touserdata(L, FRAME);
    sgl_shared *shared = frame->world->runtime.shared;
    bool passed_on = is_passed_on(L, RAISED);
    unsigned named = passed_on ? shared->hooks_named : 0;
    take_stack(L);
    if (passed_on) {
        lua_pop(L, 1);
        lua_getfield(L, LUA_REGISTRYINDEX, TRACEBACK_KEY);
    }
    if (!lua_isstring(L, TRACEBACK)) {
        lua_pop(L, 1);
        lua_pushliteral(L, ""); /* Lua traces no lack of memory */
    }
    if (passed_on)
        lua_getfield(L, LUA_REGISTRYINDEX, MESSAGE_KEY);
    else
        push_text(L, RAISED);
    if (named < MOST_HOOKS_NAMED) {
        push_source(L, frame);
        lua_concat(L, 2);
    }
    if (frame->world->traces && !passed_on)
        sgl_trace_error(frame, lua_tostring(L, MESSAGE), lua_tostring(L, TRACEBACK));
    if (!lua_isnil(L, ON_ERROR)) {
        const int arguments[] = {ON_ERROR, MESSAGE, COMPONENT, TRACEBACK, RAISED};
        for (int i = 0; i < 5; i++)
            lua_pushvalue(L, arguments[i]);
        if (lua_pcall(L, 4, 0, 0) == LUA_OK)
            return 0;
        push_text(L, MESSAGE + 1);
        lua_pushliteral(L, " (in OnError, given: ");
        lua_pushvalue(L, MESSAGE);
        lua_pushliteral(L, ")");
        lua_concat(L, 4);
    }
    if (!lua_toboolean(L, IS_FIRST))
        return 0;
    lua_pushvalue(L, -1);
    lua_pushstring(L, lua_rawlen(L, TRACEBACK) > 0 ? "\n" : "");
    lua_pushvalue(L, TRACEBACK);
    lua_concat(L, 3);
    shared->hooks_named = named + 1;
    lua_pushvalue(L, TRACEBACK);
    lua_setfield(L, LUA_REGISTRYINDEX, TRACEBACK_KEY);
    lua_pushvalue(L, -2);
    lua_setfield(L, LUA_REGISTRYINDEX, MESSAGE_KEY);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, FAILURE_KEY);
    return 1;
}

void sgl_report(const sgl_call *call, sgl_frame *frame) {
    lua_State *L = call->L;
    int raised = lua_gettop(L);
    sgl_push_constant(call, SGL_REPORTER);
    lua_pushlightuserdata(L, frame);
    lua_pushvalue(L, raised);
    if (frame->remembered)
        sgl_push_constant(call, SGL_REMEMBERED + (int)frame->depth);
    else if (frame->component) {
        frame->entity = call->world->runtime.components[frame->component].entity;
        lua_rawgeti(L, call->objects, frame->component);
    } else
        lua_pushnil(L);
    /* Without OnError or a trace only the first failure is seen, so the others need no words. */
    bool is_first = lua_isnil(L, call->failure);
    if (lua_getiuservalue(L, call->view, SGL_WORLD_ON_ERROR) != LUA_TNIL || is_first ||
        call->world->traces) {
        lua_pushboolean(L, is_first);
        lua_pcall(L, IS_FIRST, 1, 0);
        sgl_fail(call);
    }
    lua_settop(L, raised - 1);
}

void sgl_open_failures(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"trace", trace}, {"take_stack", take_stack}, {"raise_again", raise_again}, {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
    sgl_push_constants(L);
    lua_pushcfunction(L, trace);
    lua_rawseti(L, -2, SGL_TRACER);
    lua_pushcfunction(L, report);
    lua_rawseti(L, -2, SGL_REPORTER);
}
