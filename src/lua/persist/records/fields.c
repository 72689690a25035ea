/* Giving a loaded component its fields. */
#include "lua/persist/records/records.h"

#include "lua/runtime/builtins.h"
#include "lua/runtime/components.h"
#include "lua/support/module.h"

/* For an entry that the migration has marked. Blender has written 0 and 1 for booleans, and 0 is
 * true in Lua. A class's defaults show which fields were booleans. */
static void restore_flags(lua_State *L, int object, int fields) {
    int members = lua_gettop(L) + 1, key = members + 1;
    sgl_push_class_value(L, object, SGL_MEMBERS);
    for (lua_pushnil(L); lua_next(L, fields); lua_settop(L, key)) {
        lua_Number number = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
        lua_pushvalue(L, key);
        if (lua_rawget(L, members) != LUA_TBOOLEAN || (number != 0 && number != 1))
            continue;
        lua_pushvalue(L, key);
        lua_pushboolean(L, number == 1);
        lua_rawset(L, fields);
    }
    lua_pop(L, 1);
}

static bool is_builtin_key(lua_State *L, const sgl_class *class, int key) {
    if (class->builtin && lua_type(L, key) == LUA_TSTRING)
        SGL_EACH_FIELD (field, class->builtin)
            if (strlen(field->description->key) == lua_rawlen(L, key) &&
                !strcmp(field->description->key, lua_tostring(L, key)))
                return true;
    return false;
}

static void check_hook(sgl_decoder *d, int key, int value) {
    lua_State *L = d->L;
    if (lua_type(L, key) != LUA_TSTRING || !lua_toboolean(L, value) || sgl_is_callable(L, value))
        return;
    for (int hook = 0; hook < SGL_HOOKS; hook++)
        if (!strcmp(lua_tostring(L, key), sgl_hook_names[hook]))
            SGL_REFUSE_TO_LOAD(d, "%s must be a function", sgl_hook_names[hook]);
}

void sgl_set_fields(sgl_decoder *d, int object, int fields) {
    lua_State *L = d->L;
    const sgl_class *class = sgl_class_of(L, object);
    int key = lua_gettop(L) + 1;
    if (!lua_isnil(L, fields) && (!lua_istable(L, fields) || lua_getmetatable(L, fields)))
        SGL_REFUSE_TO_LOAD(d, "a component's fields must be a plain table");
    for (lua_pushnil(L); lua_istable(L, fields) && lua_next(L, fields); lua_settop(L, key)) {
        sgl_push_constant(d->call, SGL_ENTITY_KEY);
        if (lua_rawequal(L, key, -1))
            SGL_REFUSE_TO_LOAD(d, "Entity is not a field that can be stored");
        check_hook(d, key, key + 1);
        if (is_builtin_key(L, class, key))
            continue;
        lua_copy(L, key, -1);
        lua_insert(L, -2);
        lua_rawset(L, object);
    }
    lua_settop(L, key - 1);
    if (class->builtin && lua_istable(L, fields))
        sgl_set_builtin_fields(L, object, fields);
    if (class->has_table_defaults) {
        sgl_push_callback(L, "copy_defaults");
        lua_pushvalue(L, object);
        lua_call(L, 1, 0);
    }
}

/* Whether the fields can go straight into the component: none is the library's, or a hook. */
static bool are_plain(sg_item entry, const sgl_class *class) {
    sg_item fields = sg_member(entry, "fields");
    bool is_plain =
        !class->builtin && sg_kind_of(fields) == SG_MAP && !sg_member(entry, "numeric_flags").at;
    for (sg_cursor cursor = sg_enter(fields); is_plain && sg_has_more(&cursor); sg_take(&cursor)) {
        sg_text key = sg_string_of(sg_take(&cursor));
        is_plain = !sg_text_equal(key, sg_text_of("Entity")) &&
                   (key.length == 0 || key.text[0] != '$') &&
                   (key.length < 2 || memcmp(key.text, "On", 2) != 0);
    }
    return is_plain;
}

void sgl_fill_component(sgl_decoder *d, sg_item entry, int object) {
    lua_State *L = d->L;
    sg_item fields = sg_member(entry, "fields");
    bool is_plain = are_plain(entry, sgl_class_of(L, object)),
         has_others = !is_plain && !sg_is_absent(fields);
    if (has_others)
        lua_newtable(L);
    else
        lua_pushnil(L);
    if (is_plain || has_others)
        sgl_decode_fields(d, fields, is_plain ? object : object + 1);
    if (has_others && sg_is_true(sg_member(entry, "numeric_flags")))
        restore_flags(L, object, object + 1);
    sgl_set_fields(d, object, object + 1);
    uint32_t index = has_others && d->call->world->core ? sgl_record_at(d->call, object) : 0;
    if (index)
        sgl_refresh_hooks(d->call, index);
}
