#include "lua/support/errors.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "lua/support/module.h"
#include "lua/support/synonyms.h"
#include "lua/support/text.h"

enum { STACK_FOR_A_MESSAGE = 32 };

/* The registry holds the latest error here, as a pair, for those who word their own messages. */
static const char latest_error = 0;
enum { LATEST_MESSAGE = 1, LATEST_CAUSE };

static bool is_script_frame(const lua_Debug *frame) {
    return frame->currentline > 0 &&
           strncmp(frame->source, SGL_CHUNK_PREFIX, sizeof SGL_CHUNK_PREFIX - 1) != 0;
}

/* Pushes "script.lua:12: ", then the name of the member that the script used, or nil. */
static void push_place_and_member(lua_State *L) {
    sgl_push_accessed_name(L);
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        if (is_script_frame(&frame)) {
            lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
            lua_insert(L, -2);
            return;
        }
        lua_getinfo(L, "f", &frame);
        if (sgl_push_function_name(L, -1))
            lua_replace(L, -3);
        lua_pop(L, 1);
    }
    lua_pushliteral(L, "");
    lua_insert(L, -2);
}

static const char SUBJECT_KEY;

void sgl_name_subject_in_errors(lua_State *L, const sgl_error_subject *subject) {
    lua_pushlightuserdata(L, (void *)subject);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &SUBJECT_KEY);
}

/* Pushes and returns the name of the value at index 1, or returns NULL if errors do not name it. */
static const char *push_subject(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &SUBJECT_KEY);
    const sgl_error_subject *subject = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return subject && sgl_test(L, 1, subject->type) ? subject->push_name(L, 1) : NULL;
}

/* Raises the cause on top of the stack. */
static _Noreturn void raise_cause(lua_State *L) {
    int cause = lua_gettop(L);
    push_place_and_member(L);
    const char *member = lua_tostring(L, -1);
    const char *entity = push_subject(L);
    lua_pushvalue(L, cause + 1);
    lua_pushfstring(L, "%s%s%s%s", member ? member : "", member && entity ? " on " : "",
                    entity ? entity : "", member || entity ? ": " : "");
    lua_pushvalue(L, cause);
    lua_concat(L, 3);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &latest_error) == LUA_TTABLE) {
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, LATEST_MESSAGE);
        lua_pushvalue(L, cause);
        lua_rawseti(L, -2, LATEST_CAUSE);
    }
    lua_pop(L, 1);
    lua_error(L);
    __builtin_unreachable();
}

void sgl_error(lua_State *L, const char *format, ...) {
    luaL_checkstack(L, STACK_FOR_A_MESSAGE, NULL);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    raise_cause(L);
}

const char *sgl_push_with_article(lua_State *L, const char *noun) {
    return lua_pushfstring(L, "%s %s", *noun && strchr("aeio", *noun) ? "an" : "a", noun);
}

const char *sgl_push_description(lua_State *L, int index) {
    size_t length = 0;
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return lua_pushliteral(L, "nil");
    case LUA_TBOOLEAN:
        return lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false");
    case LUA_TNUMBER:
        if (isnan(lua_tonumber(L, index)))
            return lua_pushliteral(L, "nan");
        lua_pushvalue(L, index);
        return lua_tostring(L, -1);
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, index, &length);
        lua_pushfstring(L, "the string %s", sgl_push_quoted(L, text, length));
        lua_remove(L, -2);
        return lua_tostring(L, -1);
    }
    default: {
        const sgl_type *type = sgl_type_of(L, index);
        return sgl_push_with_article(L, type ? type->name : luaL_typename(L, index));
    }
    }
}

void sgl_type_error(lua_State *L, int index, const char *name, const char *expected) {
    luaL_checkstack(L, STACK_FOR_A_MESSAGE, NULL);
    bool overflowed = lua_type(L, index) == LUA_TNUMBER && !isfinite(lua_tonumber(L, index));
    sgl_error(L, "%s must be %s, got %s%s", name, expected, sgl_push_description(L, index),
              overflowed ? " (NaN and infinity are refused)" : "");
}

/* Pushes and returns "unknown <what> 'key'". It raises that itself if the key is no string. */
static const char *push_unknown(lua_State *L, const char *what, int key_index) {
    luaL_checkstack(L, STACK_FOR_A_MESSAGE, NULL);
    if (lua_type(L, key_index) != LUA_TSTRING)
        sgl_error(L, "unknown %s [%s]", what, sgl_push_description(L, key_index));
    size_t length = 0;
    const char *key = lua_tolstring(L, key_index, &length);
    return lua_pushfstring(L, "unknown %s %s", what, sgl_push_quoted(L, key, length));
}

void sgl_unknown_error(lua_State *L, const char *what, int key_index, int known_index) {
    known_index = lua_absindex(L, known_index);
    const char *key = lua_type(L, key_index) == LUA_TSTRING ? lua_tostring(L, key_index) : "";
    const char *unknown = push_unknown(L, what, key_index);
    int apart = 0;
    const char *nearest = sgl_push_nearest(L, key, known_index, &apart);
    if (!nearest)
        sgl_error(L, "%s", unknown);
    sgl_error(L, "%s (did you mean '%s'?)", unknown, nearest);
}

void sgl_unknown_member_error(lua_State *L, int members, const char *advice) {
    const char *unknown = push_unknown(L, "member", 2), *key = lua_tostring(L, 2);
    const sgl_type *type = sgl_type_of(L, 1);
    int apart = 0;
    const char *nearest = sgl_push_nearest(L, key, members, &apart);
    const char *meant = type && apart > 0 ? sgl_find_synonym(type->name, key) : NULL;
    if (!meant && apart > 0 && (strncmp(key, "Get", 3) == 0 || strncmp(key, "Set", 3) == 0) &&
        lua_getfield(L, members, key + 3) != LUA_TNIL)
        meant = lua_pushfstring(L, "'%s'", key + 3);
    /* Beyond this, about half of the letters differ, and the suggestion would only mislead. */
    if (!meant && nearest && (size_t)apart <= strlen(key) + 1)
        meant = lua_pushfstring(L, "'%s'", nearest);
    if (!meant)
        sgl_error(L, "%s%s", unknown, advice);
    sgl_error(L, "%s (did you mean %s?)%s", unknown, meant, advice);
}

static int raise_message(lua_State *L) {
    luaL_checktype(L, 2, LUA_TSTRING);
    lua_settop(L, 2);
    luaL_checkstack(L, STACK_FOR_A_MESSAGE, NULL);
    raise_cause(L);
}

static int raise_type(lua_State *L) {
    sgl_type_error(L, 2, luaL_checkstring(L, 3), luaL_checkstring(L, 4));
}

static int raise_unknown(lua_State *L) {
    luaL_checktype(L, 4, LUA_TTABLE);
    sgl_unknown_error(L, luaL_checkstring(L, 2), 3, 4);
}

bool sgl_push_cause_of(lua_State *L, int error) {
    int top = lua_gettop(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &latest_error);
    lua_rawgeti(L, top + 1, LATEST_MESSAGE);
    bool is_latest = lua_rawequal(L, error, -1);
    lua_rawgeti(L, top + 1, LATEST_CAUSE);
    lua_replace(L, top + 1);
    lua_settop(L, top + is_latest);
    return is_latest;
}

/* Unlike Lua's own pcall, it has no continuation, so the function cannot yield across it. */
static int protected_call(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushboolean(L, true);
    lua_insert(L, 1);
    if (lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0) != LUA_OK) {
        lua_pushboolean(L, false);
        lua_replace(L, 1);
    }
    return lua_gettop(L);
}

void sgl_open_errors(lua_State *L) {
    static const luaL_Reg functions[] = {{"raise", raise_message},
                                         {"raise_type", raise_type},
                                         {"raise_unknown", raise_unknown},
                                         {"pcall", protected_call},
                                         {NULL, NULL}};
    lua_createtable(L, LATEST_CAUSE, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &latest_error);
    sgl_add_functions(L, SGL_NATIVE, functions);
}
