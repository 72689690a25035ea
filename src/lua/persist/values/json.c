#include "lua/persist/values/json.h"

#include "lua/persist/values/integers.h"

void sgl_push_json(lua_State *L, json_t *json) {
    luaL_checkstack(L, 8, NULL);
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
        sgl_push_file_integer(L, json_integer_value(json));
    } else if (json_is_real(json)) {
        lua_pushnumber(L, json_real_value(json));
    } else if (json_is_boolean(json)) {
        lua_pushboolean(L, json_is_true(json));
    } else {
        lua_pushnil(L);
    }
}
