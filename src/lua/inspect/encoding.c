/* JSON from jansson, and base64 from the glTF writer, since Lua has neither. */
#include <stdlib.h>

#include "embed/assets.h"
#include "lua/inspect/inspect.h"

enum { DEEPEST = 32, SHORT_DIGITS = 15, EXACT_DIGITS = 17 };

/* Raises `digits` if the short form would not give the number back. */
static json_t *number_to_json(double number, int *digits) {
    if (!isfinite(number))
        return json_null();
    if (fabs(number) <= 0x1p53 && number == floor(number))
        return json_integer((json_int_t)number);
    char text[32];
    (void)snprintf(text, sizeof text, "%.*g", SHORT_DIGITS, number);
    if (strtod(text, NULL) != number)
        *digits = EXACT_DIGITS;
    return json_real(number);
}

static json_t *to_json(lua_State *L, int depth, int *digits);

static json_t *table_to_json(lua_State *L, int depth, int *digits) {
    int table = lua_gettop(L), failed = 0;
    size_t length = lua_rawlen(L, table);
    lua_pushnil(L);
    bool is_object = length == 0 && lua_next(L, table);
    json_t *json = is_object ? json_object() : json_array();
    for (size_t i = 1; i <= length && !failed; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, table, (lua_Integer)i);
        failed = json_array_append_new(json, to_json(L, depth + 1, digits));
    }
    for (; is_object && !failed; is_object = lua_next(L, table)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : NULL;
        failed = json_object_set_new(json, key, to_json(L, depth + 1, digits));
        lua_pop(L, 1);
    }
    lua_settop(L, table);
    if (failed)
        json_decref(json);
    return failed ? NULL : json;
}

/* Converts the value on top of the stack, or gives NULL. It cannot raise. */
static json_t *to_json(lua_State *L, int depth, int *digits) {
    switch (lua_type(L, -1)) {
    case LUA_TNIL:
        return json_null();
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(L, -1));
    case LUA_TNUMBER:
        return number_to_json(lua_tonumber(L, -1), digits);
    case LUA_TSTRING:
        return json_stringn(lua_tostring(L, -1), lua_rawlen(L, -1));
    case LUA_TTABLE:
        return depth < DEEPEST ? table_to_json(L, depth, digits) : NULL;
    default:
        return NULL;
    }
}

static int push_bytes(lua_State *L) {
    const sgf_text *text = lua_touserdata(L, 1);
    lua_pushlstring(L, text->bytes, text->length);
    return 1;
}

/* Frees the text even if Lua has no memory for its copy. Call prepare_text first. */
static int return_text(lua_State *L, sgf_text *text, const char *failure) {
    lua_pushlightuserdata(L, text);
    bool is_made = !failure && !text->failed && lua_pcall(L, 1, 1, 0) == LUA_OK;
    sgf_free_text(text);
    return is_made ? 1 : luaL_error(L, "%s", failure ? failure : sg_status_text(SG_ERROR_MEMORY));
}

static sgf_text prepare_text(lua_State *L) {
    sgf_text text = {0};
    text.allocator.allocate = lua_getallocf(L, &text.allocator.user);
    lua_settop(L, 1);
    lua_pushcfunction(L, push_bytes);
    return text;
}

static int append_json(const char *bytes, size_t length, void *text) {
    return sgf_append_bytes(text, bytes, length) ? 0 : -1;
}

int sgl_inspect_json(lua_State *L) {
    sgf_text text = prepare_text(L);
    luaL_checkstack(L, 3 * DEEPEST, NULL);
    lua_pushvalue(L, 1);
    int digits = SHORT_DIGITS;
    json_t *json = to_json(L, 0, &digits);
    size_t flags = JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(digits);
    bool is_written = json && sgf_json_dump(json, append_json, &text, flags);
    json_decref(json);
    lua_pop(L, 1);
    return return_text(L, &text,
                       is_written || text.failed ? NULL : "this cannot be written as JSON");
}

int sgl_inspect_base64(lua_State *L) {
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    sgf_text text = prepare_text(L);
    sgf_append_base64(&text, bytes, length);
    while (text.length > 0 && text.bytes[text.length - 1] == '=')
        text.length--;
    return return_text(L, &text, NULL);
}
