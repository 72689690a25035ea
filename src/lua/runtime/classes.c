#include "lua/runtime/classes.h"

#include "lua/fields/fields.h"
#include "lua/runtime/registered.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

static const sgl_type class_type = {"class description", sizeof(sgl_class)};

sgl_class *sgl_push_class_description(lua_State *L, int index, int place) {
    if (lua_type(L, index) != LUA_TTABLE || !lua_getmetatable(L, index)) {
        lua_pushnil(L);
        return NULL;
    }
    lua_rawgeti(L, -1, place);
    lua_replace(L, -2);
    return sgl_test(L, -1, &class_type);
}

static sgl_class *description_at(lua_State *L, int index, int place) {
    sgl_class *class = sgl_push_class_description(L, index, place);
    lua_pop(L, 1);
    return class;
}

sgl_class *sgl_class_of(lua_State *L, int index) {
    return description_at(L, index, SGL_INSTANCE_OF);
}

const sgl_class *sgl_to_class(lua_State *L, int index) {
    return description_at(L, index, SGL_CLASS_ITSELF);
}

const sgl_class *sgl_check_class(lua_State *L, int index, const char *name) {
    const sgl_class *class = sgl_to_class(L, index);
    if (!class)
        sgl_type_error(L, index, name, "a component class");
    return class;
}

bool sgl_have_same_lineage(const sgl_class *a, const sgl_class *b) {
    for (; a != b; a = a->base, b = b->base)
        if (a->is_built_in || b->is_built_in || a->name_length != b->name_length ||
            memcmp(a->name, b->name, a->name_length) != 0)
            return false;
    return true;
}

const sgl_class *sgl_class_of_metatable(lua_State *L, int index) {
    lua_rawgeti(L, index, SGL_INSTANCE_OF);
    const sgl_class *class = sgl_test(L, -1, &class_type);
    lua_pop(L, 1);
    return class;
}

/* Replaces the description on top of the stack with a member of the Lua half's record of it. */
static void take_member(lua_State *L, const char *key) {
    lua_getiuservalue(L, -1, SGL_CLASS_RECORD);
    lua_getfield(L, -1, key);
    lua_replace(L, -3);
    lua_pop(L, 1);
}

void sgl_push_class_of_metatable(lua_State *L, int index) {
    lua_rawgeti(L, index, SGL_INSTANCE_OF);
    take_member(L, "object");
}

void sgl_push_metatable_of_class(lua_State *L, int index) {
    sgl_push_class_description(L, index, SGL_CLASS_ITSELF);
    take_member(L, "metatable");
}

void sgl_push_class_value(lua_State *L, int index, int place) {
    lua_getmetatable(L, index);
    lua_rawgeti(L, -1, place);
    lua_replace(L, -2);
}

bool sgl_push_transient_fields(lua_State *L, int index) {
    const sgl_class *class = sgl_push_class_description(L, index, SGL_INSTANCE_OF);
    if (!class->has_transient_fields) {
        lua_pop(L, 1);
        return false;
    }
    lua_getiuservalue(L, -1, SGL_CLASS_TRANSIENTS);
    lua_replace(L, -2);
    return true;
}

bool sgl_push_unregistered_default(lua_State *L, int index) {
    int description = lua_gettop(L) + 1, defaults = description + 1;
    const sgl_class *class = sgl_push_class_description(L, index, SGL_INSTANCE_OF);
    if (class->has_shared_defaults) {
        lua_getiuservalue(L, description, SGL_CLASS_SHARED_DEFAULTS);
        for (lua_pushnil(L); lua_next(L, defaults); lua_pop(L, 1))
            if (sgl_kind_of_table(L, -1) == SGL_UNREGISTERED_OBJECT) {
                lua_copy(L, -2, description);
                lua_settop(L, description);
                return true;
            }
    }
    lua_settop(L, description - 1);
    return false;
}

/* For the Lua half */

/* (record, name, base description, builtin, is_transform) */
static int new_class(lua_State *L) {
    const sgl_class *base = lua_touserdata(L, 3);
    const sgl_builtin *builtin = lua_touserdata(L, 4);
    lua_settop(L, 5);
    sgl_class *class = lua_newuserdatauv(L, sizeof *class, SGL_CLASS_USER_VALUES);
    *class = (sgl_class){
        &class_type,
        lua_tostring(L, 2),
        (size_t)lua_rawlen(L, 2),
        base,
        .family = base && base->base ? base->family : class,
        .pool = builtin ? builtin->binding.type->kind : SG_POOL_KINDS,
        .is_transform = lua_toboolean(L, 5),
        .builtin = builtin,
    };
    const int sources[] = {[SGL_CLASS_NAME] = 2, [SGL_CLASS_BASE] = 3, [SGL_CLASS_RECORD] = 1};
    for (int value = SGL_CLASS_NAME; value <= SGL_CLASS_RECORD; value++) {
        lua_pushvalue(L, sources[value]);
        lua_setiuservalue(L, -2, value);
    }
    return 1;
}

/* (description, members, has_table_defaults, has_requirements) */
static int describe_class(lua_State *L) {
    sgl_class *class = lua_touserdata(L, 1);
    uint8_t hooks = 0;
    for (int hook = 0; hook < SGL_TRACKED_HOOKS; hook++) {
        lua_getfield(L, 2, sgl_hook_names[hook]);
        hooks |= lua_toboolean(L, -1) << hook;
        lua_pop(L, 1);
    }
    lua_getfield(L, 2, "Order");
    double order = lua_tonumber(L, -1);
    if (class->used && (hooks != class->hooks || order != class->order))
        sgl_shared_state(L)->class_revision++;
    class->hooks = hooks;
    class->reviewed = false;
    class->order = order;
    class->has_table_defaults = lua_toboolean(L, 3);
    class->has_requirements = lua_toboolean(L, 4);
    return 0;
}

/* (description, transient fields, has_transient_task, shared defaults, is_built_in, is_stand_in) */
static int describe_storage(lua_State *L) {
    sgl_class *class = lua_touserdata(L, 1);
    class->has_transient_fields = sgl_has_entries(L, 2);
    class->has_transient_task = lua_toboolean(L, 3);
    class->has_shared_defaults = sgl_has_entries(L, 4);
    class->is_built_in = lua_toboolean(L, 5);
    class->is_stand_in = lua_toboolean(L, 6);
    lua_settop(L, 4);
    lua_setiuservalue(L, 1, SGL_CLASS_SHARED_DEFAULTS);
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, 1, SGL_CLASS_TRANSIENTS);
    return 0;
}

static int push_record(lua_State *L, int place) {
    if (!sgl_push_class_description(L, 1, place))
        return 0;
    lua_getiuservalue(L, -1, SGL_CLASS_RECORD);
    return 1;
}

static int find_class(lua_State *L) {
    return push_record(L, SGL_CLASS_ITSELF);
}

static int find_class_of(lua_State *L) {
    return push_record(L, SGL_INSTANCE_OF);
}

bool sgl_is_callable(lua_State *L, int index) {
    if (lua_isfunction(L, index))
        return true;
    if (sgl_to_class(L, index) || luaL_getmetafield(L, index, "__call") == LUA_TNIL)
        return false;
    lua_pop(L, 1);
    return true;
}

static int is_callable(lua_State *L) {
    lua_pushboolean(L, sgl_is_callable(L, 1));
    return 1;
}

/* The upvalues of a class's __call. */
#define DESCRIPTION lua_upvalueindex(1)
#define METATABLE lua_upvalueindex(2)
#define SPECIAL_KEYS lua_upvalueindex(3)
#define CAREFUL_CONSTRUCTOR lua_upvalueindex(4)

/* Pushes the key and the value of each field of the table at index 2, and returns how many there
 * are; or -1 if one of them needs a closer look. */
static int push_plain_fields(lua_State *L) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, 2); count++) {
        bool is_function = lua_isfunction(L, -1);
        lua_pushvalue(L, -2);
        if (lua_rawget(L, SPECIAL_KEYS) != LUA_TNIL || is_function || !lua_checkstack(L, 4))
            return -1;
        lua_copy(L, -3, -1); /* the key, for lua_next */
    }
    return count;
}

/* Makes an instance that only has to be given its fields, and leaves any other to Lua. */
static int construct(lua_State *L) {
    const sgl_class *class = lua_touserdata(L, DESCRIPTION);
    lua_settop(L, 2);
    int count = lua_istable(L, 2) ? push_plain_fields(L) : lua_isnil(L, 2) ? 0 : -1;
    if (count < 0 || class->has_table_defaults || !class->base) {
        lua_settop(L, 2);
        lua_pushvalue(L, CAREFUL_CONSTRUCTOR);
        lua_insert(L, 1);
        lua_call(L, 2, 1);
        return 1;
    }
    lua_createtable(L, 0, count + 1); /* and Entity */
    lua_replace(L, 1);
    while (count-- > 0)
        lua_rawset(L, 1);
    lua_pushvalue(L, METATABLE);
    lua_setmetatable(L, 1);
    lua_pushvalue(L, 1);
    return 1;
}

static int new_constructor(lua_State *L) {
    lua_pushcclosure(L, construct, 4);
    return 1;
}

static int set_transform_class(lua_State *L) {
    sgl_push_constants(L);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, SGL_TRANSFORM_CLASS);
    return 0;
}

void sgl_open_classes(lua_State *L) {
    static const luaL_Reg natives[] = {{"new_class", new_class},
                                       {"describe_class", describe_class},
                                       {"describe_storage", describe_storage},
                                       {"find_class", find_class},
                                       {"class_of", find_class_of},
                                       {"is_callable", is_callable},
                                       {"new_constructor", new_constructor},
                                       {"set_transform_class", set_transform_class},
                                       {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
    sgl_open_class_labels(L);
    sgl_open_registered(L);
}
