/* Between jansson's trees and Lua's. Both recurse, which the limit on nesting allows. */
#include "lua/persist/files/files.h"

#include "gltf/format.h"

void sgl_push_json(lua_State *L, json_t *json) {
    luaL_checkstack(L, 3, NULL);
    if (json_is_object(json)) {
        lua_createtable(L, 0, (int)json_object_size(json));
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
            sgl_push_json(L, json_object_iter_value(at));
            lua_setfield(L, -2, json_object_iter_key(at));
        }
    } else if (json_is_array(json)) {
        lua_createtable(L, (int)json_array_size(json), 0);
        for (size_t i = 0; i < json_array_size(json); i++) {
            sgl_push_json(L, json_array_get(json, i));
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_string(json)) {
        lua_pushlstring(L, json_string_value(json), json_string_length(json));
    } else if (json_is_integer(json)) {
        lua_pushinteger(L, json_integer_value(json));
    } else if (json_is_real(json)) {
        lua_pushnumber(L, json_real_value(json));
    } else if (json_is_boolean(json)) {
        lua_pushboolean(L, json_is_true(json));
    } else {
        lua_pushnil(L);
    }
}

static json_t *convert_top(lua_State *L, unsigned depth);

static json_t *convert_table(lua_State *L, unsigned depth) {
    if (depth > SGF_MAX_JSON_DEPTH || !lua_checkstack(L, 3))
        return NULL;
    int table = lua_gettop(L);
    lua_Integer count = (lua_Integer)lua_rawlen(L, table);
    json_t *json = count > 0 ? json_array() : json_object();
    bool done = json != NULL;
    for (lua_Integer i = 1; done && i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, table, i);
        done = json_array_append_new(json, convert_top(L, depth + 1)) == 0;
    }
    for (lua_pushnil(L); done && count == 0 && lua_next(L, table); lua_pop(L, 1))
        done = lua_type(L, -2) == LUA_TSTRING &&
               json_object_set_new(json, lua_tostring(L, -2), convert_top(L, depth + 1)) == 0;
    lua_settop(L, table);
    if (!done)
        json_decref(json);
    return done ? json : NULL;
}

static json_t *convert_top(lua_State *L, unsigned depth) {
    size_t length = 0;
    switch (lua_type(L, -1)) {
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(L, -1));
    case LUA_TNUMBER:
        return lua_isinteger(L, -1) ? json_integer(lua_tointeger(L, -1))
                                    : json_real(lua_tonumber(L, -1));
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, -1, &length);
        return json_stringn(text, length);
    }
    default:
        return lua_istable(L, -1) ? convert_table(L, depth) : NULL;
    }
}

json_t *sgl_to_json(lua_State *L, int index) {
    lua_pushvalue(L, index);
    json_t *json = convert_top(L, 0);
    lua_pop(L, 1);
    return json;
}
