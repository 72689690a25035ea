#include "lua/api/files/files.h"

#include "lua/support/module.h"

enum { MOST_NAMED = 3 };

const char *sgl_check_path(lua_State *L, int index, const char *name) {
    size_t length = 0;
    const char *path = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
    if (!path || strlen(path) != length)
        sgl_type_error(L, index, name, "a string without a zero byte");
    return path;
}

void sgl_check_callback(lua_State *L, int index, const char *name) {
    if (!lua_isnil(L, index) && !lua_isfunction(L, index))
        sgl_type_error(L, index, name, "a function");
}

void sgl_note_file(lua_State *L, const char *path, const char *how) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, how) == LUA_TTABLE) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, path);
    }
    lua_pop(L, 1);
}

int sgl_push_failure(lua_State *L, const char *path, const char *cause) {
    lua_pushnil(L);
    lua_pushfstring(L, "%s: %s", path, cause);
    return 2;
}

const char *sgl_push_cause(lua_State *L, const sgf_report *report) {
    if (!lua_toboolean(L, -1))
        return lua_pushfstring(L, "%s", report->message);
    if (!sgl_push_cause_of(L, lua_gettop(L)))
        lua_pushstring(L,
                       lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "it was interrupted");
    return lua_tostring(L, -1);
}

void sgl_list_problems(lua_State *L, const sg_problems *problems, bool only_losses) {
    for (uint32_t i = 0; i < problems->count; i++) {
        if (only_losses && problems->items[i].kind != SG_PROBLEM_LOSS)
            continue;
        lua_pushstring(L, problems->items[i].text);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
}

const char *sgl_summarize_problems(lua_State *L) {
    int list = lua_gettop(L), count = (int)lua_rawlen(L, list);
    for (int i = 1; i <= count && i <= MOST_NAMED; i++) {
        lua_pushstring(L, i > 1 ? "; " : "");
        lua_rawgeti(L, list, i);
    }
    lua_pushstring(L, count > MOST_NAMED ? "; and more" : "");
    lua_concat(L, lua_gettop(L) - list);
    lua_replace(L, list);
    return lua_tostring(L, list);
}

void sgl_open_files(lua_State *L) {
    sgl_open_assets(L);
    sgl_open_loading(L);
    sgl_open_saving(L);
}
