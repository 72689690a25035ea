/* Another tool's JSON, such as `extras`, as Lua values. */
#ifndef SG_LUA_PERSIST_VALUES_JSON_H
#define SG_LUA_PERSIST_VALUES_JSON_H

#include <jansson.h>

#include "lua/support/compat.h"

/* Arrays become lists, objects tables, and null or NULL nil. It recurses as deep as the JSON nests,
 * which is limited. */
void sgl_push_json(lua_State *L, json_t *json);

#endif
