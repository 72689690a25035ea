/* Paths, and what to say when one leads nowhere. */
#include <string.h>

#include "embed/entities.h"
#include "lua/runtime/handles.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/support/text.h"

/* To suggest a path, dots are tried as part of a name. These limit how many are tried on each side
 * of the failed step, and in how many names. */
enum { NEARBY_DOTS = 3, MOST_REPAIRS = 4 };

typedef struct lookup {
    const sgl_world *world;
    sg_entity source;
} lookup;

/* Follows the path on top of the stack. Returns how many of its bytes lead nowhere: 0 if it finds
 * an entity, and SIZE_MAX if it is malformed. */
static size_t follow(lua_State *L, const lookup *asked, sg_path_failure *failure) {
    size_t length = 0;
    const char *path = lua_tolstring(L, -1, &length);
    sg_entity found = SG_NO_ENTITY;
    sg_status status =
        sg_follow_path(asked->world->core, asked->source, path, length, &found, failure);
    return status == SG_OK ? 0 : status == SG_ERROR_NOT_FOUND ? length - failure->begin : SIZE_MAX;
}

/* Pushes the path with the dots that end steps `first` to `last - 1` escaped. */
static void push_joined(lua_State *L, const char *path, size_t length, size_t first, size_t last) {
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    size_t step = 1;
    for (size_t i = 0; i < length; i++) {
        if (path[i] == '\\')
            luaL_addchar(&buffer, path[i++]);
        else if (path[i] == '.' && i > 0 && step++ >= first && step <= last)
            luaL_addchar(&buffer, '\\');
        luaL_addchar(&buffer, path[i]);
    }
    luaL_pushresult(&buffer);
}

/* Replaces the path on top of the stack by one that leads further, with some dots escaped. */
static bool escape_dots(lua_State *L, const lookup *asked, size_t step, size_t left) {
    size_t length = 0;
    const char *path = lua_tolstring(L, -1, &length);
    sg_path_failure failure;
    for (size_t first = step; first > 0 && first + NEARBY_DOTS >= step; first--)
        for (size_t last = first == step ? step + 1 : step; last <= step + NEARBY_DOTS; last++) {
            push_joined(L, path, length, first, last);
            if (follow(L, asked, &failure) < left && lua_rawlen(L, -1) > length) {
                lua_remove(L, -2);
                return true;
            }
            lua_pop(L, 1);
        }
    return false;
}

/* Replaces the path on top of the stack by one in which all from `begin` on is a single name.
 * Returns whether that finds an entity. */
static bool escape_rest(lua_State *L, const lookup *asked, size_t begin) {
    size_t length = 0;
    const char *path = lua_tolstring(L, -1, &length);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (size_t i = 0; i < length; i++) {
        if (i >= begin && sg_needs_escape(path[i]))
            luaL_addchar(&buffer, '\\');
        luaL_addchar(&buffer, path[i]);
    }
    luaL_pushresult(&buffer);
    lua_remove(L, -2);
    sg_path_failure failure;
    return follow(L, asked, &failure) == 0;
}

/* Turns the path on top of the stack into one that finds an entity, if escaping can. */
static bool repair(lua_State *L, const lookup *asked) {
    sg_path_failure failure;
    size_t left = follow(L, asked, &failure);
    for (int round = 0; left != 0 && left != SIZE_MAX && round < MOST_REPAIRS; round++) {
        if (!memchr(lua_tostring(L, -1), '.', lua_rawlen(L, -1)) ||
            !escape_dots(L, asked, failure.step, left))
            return escape_rest(L, asked, failure.begin);
        left = follow(L, asked, &failure);
    }
    return left == 0;
}

/* Pushes a hint about the path at index 2, or "". */
static const char *push_hint(lua_State *L, const lookup *asked) {
    const char *why = "a dot or a bracket in a name needs a backslash";
    lua_pushvalue(L, 2);
    if (!repair(L, asked)) {
        why = "a path to a child starts with a dot";
        lua_pushliteral(L, ".");
        lua_pushvalue(L, 2);
        lua_concat(L, 2);
        if (!asked->source || !repair(L, asked))
            return "";
    }
    const char *quoted = sgl_push_quoted(L, lua_tostring(L, -1), lua_rawlen(L, -1));
    return lua_pushfstring(L, " (did you mean %s? %s)", quoted, why);
}

/* It is described by its name alone, since a failed Find is common and a whole path is slow to
 * make. */
static const char *push_dead_end(lua_State *L, const sg_world *core, sg_entity at) {
    if (at == sg_root(core))
        return "there is no such top-level entity";
    size_t length = 0;
    const char *name = sg_get_name(core, at, &length);
    if (length == 0)
        return "the unnamed entity has no such child";
    name = lua_pushlstring(L, name, length);
    return lua_pushfstring(L, "%s has no such child", sgl_push_quoted(L, name, length));
}

static const char *push_cause(lua_State *L, const lookup *asked, const sg_path_failure *failure) {
    if (failure->cause)
        return failure->cause;
    const char *cause = push_dead_end(L, asked->world->core, failure->at);
    return lua_pushfstring(L, "%s%s", cause, push_hint(L, asked));
}

static int find(lua_State *L, const lookup *asked) {
    size_t length = 0;
    const char *path = sgl_check_string(L, 2, "path", &length);
    sg_entity found = SG_NO_ENTITY;
    sg_path_failure failure;
    sg_status status =
        sg_follow_path(asked->world->core, asked->source, path, length, &found, &failure);
    if (status == SG_OK) {
        sgl_push_entity(L, 1, found);
        return 1;
    }
    if (status != SG_ERROR_PATH && status != SG_ERROR_NOT_FOUND)
        sgl_status_error(L, status);

    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    const char *whole = sgl_push_quoted(L, path, length);
    const char *step = sgl_push_quoted(L, path + failure.begin, failure.end - failure.begin);
    const char *cause = push_cause(L, asked, &failure);
    lua_pushnil(L);
    lua_pushfstring(L, "path %s %s at step %I, %s: %s", whole,
                    status == SG_ERROR_PATH ? "is malformed" : "fails", (lua_Integer)failure.step,
                    step, cause);
    return 2;
}

static int find_from_entity(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    return find(L, &(lookup){self->world, self->id});
}

static int find_in_world(lua_State *L) {
    const sgl_world *world = sgl_check_world(L, 1, "self");
    sg_entity source = lua_isnoneornil(L, 3) ? 0 : sgl_check_entity(L, 3, "source", world)->id;
    return find(L, &(lookup){world, source});
}

static int get_entity_path(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sgl_push_path(L, self->world, SG_NO_ENTITY, self->id);
    return 1;
}

static int path_to(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    if (sgl_push_path(L, self->world, self->id, sgl_check_entity(L, 2, "other", self->world)->id))
        return 1;
    lua_pushfstring(L, "no path leads to %s", sgl_push_entity_label(L, 2));
    lua_remove(L, -2);
    return 2;
}

void sgl_open_path(lua_State *L) {
    static const luaL_Reg entity_methods[] = {
        {"Find", find_from_entity}, {"PathTo", path_to}, {NULL, NULL}};
    static const sgl_property properties[] = {{"EntityPath", get_entity_path, NULL},
                                              {NULL, NULL, NULL}};
    static const luaL_Reg world_methods[] = {{"Find", find_in_world}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, entity_methods);
    sgl_add_properties(L, &sgl_entity_type, properties);
    sgl_add_methods(L, &sgl_world_type, world_methods);
}
