/* The metamethods of built-in components, and what the library's Lua needs of their fields. */
#include "lua/fields/frozen.h"
#include "lua/runtime/builtins.h"
#include "lua/support/module.h"

/* The upvalues of all three metamethods. FIELDS has a light userdata, an sgl_field, for each key.
 * OTHERWISE is the Lua function that handles what they do not. */
#define DESCRIPTION lua_upvalueindex(1)
#define FIELDS lua_upvalueindex(2)
#define METATABLE lua_upvalueindex(3)
#define OTHERWISE lua_upvalueindex(4)
#define MEMBERS lua_upvalueindex(5)
#define ENTITY_KEY lua_upvalueindex(6)

static const sgl_field *find_field(lua_State *L, int key) {
    lua_pushvalue(L, key);
    lua_rawget(L, FIELDS);
    const sgl_field *field = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return field;
}

static int leave_to_lua(lua_State *L, int arguments) {
    lua_settop(L, arguments);
    lua_pushvalue(L, OTHERWISE);
    lua_insert(L, 1);
    lua_call(L, arguments, 1);
    return 1;
}

static sgl_subject open_instance(lua_State *L, int object) {
    lua_pushvalue(L, ENTITY_KEY);
    lua_rawget(L, object);
    return sgl_finish_subject(L, object, lua_touserdata(L, DESCRIPTION), MEMBERS);
}

/* Scripts cannot reach the metamethods, so index 1 is always a component of the class. */
static int get(lua_State *L) {
    const sgl_field *field = find_field(L, 2);
    if (field) {
        sgl_subject self = open_instance(L, 1);
        sgl_push_field(&self, field);
        if (field->form->makes_objects)
            sgl_check_unedited(L, lua_gettop(L));
        return 1;
    }
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, MEMBERS);
    /* A table may have to be copied, and a missing member may be a mistake. */
    return type == LUA_TTABLE || type == LUA_TNIL ? leave_to_lua(L, 2) : 1;
}

static void announce_change(const sgl_subject *self, const sgl_field *field) {
    if (self->builtin->binding.changed)
        self->builtin->binding.changed(self, field->description);
}

static int set(lua_State *L) {
    const sgl_field *field = find_field(L, 2);
    if (!field)
        return leave_to_lua(L, 3);
    lua_pushvalue(L, 1);
    sgl_subject self = open_instance(L, 4);
    lua_copy(L, self.entity, 1); /* so that errors name it */
    sgl_check_status(L, sgl_set_field(&self, field, 3));
    announce_change(&self, field);
    return 0;
}

/* How many keys the table at index 2 has, or -1 if one of them is no built-in field. */
static int count_fields(lua_State *L) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, 2); count++) {
        lua_pop(L, 1);
        if (!find_field(L, -1))
            return -1;
    }
    return count;
}

static int construct(lua_State *L) {
    enum { GIVEN = 2, COMPONENT };
    const sgl_class *class = lua_touserdata(L, DESCRIPTION);
    lua_settop(L, GIVEN);
    int count = lua_istable(L, GIVEN) ? count_fields(L) : lua_isnil(L, GIVEN) ? 0 : -1;
    if (count < 0 || class->has_table_defaults)
        return leave_to_lua(L, GIVEN);
    lua_createtable(L, 0, 2); /* for its entity and its own values */
    lua_pushvalue(L, METATABLE);
    lua_setmetatable(L, COMPONENT);
    if (count > 0) {
        lua_createtable(L, 0, count);
        lua_rawsetp(L, COMPONENT, &sgl_own_values_key);
    }
    /* A script's class may have defaults that conflict, so it is checked even with nothing given.
     * The new component then serves as an empty table. */
    if (count > 0 || class->base->builtin == class->builtin)
        sgl_set_builtin_fields(L, COMPONENT, count > 0 ? GIVEN : COMPONENT);
    return 1;
}

/* (description, fields, metatable, which, otherwise) -> that metamethod */
static int new_accessor(lua_State *L) {
    static const char *const names[] = {"__index", "__newindex", "__call", NULL};
    static const lua_CFunction functions[] = {get, set, construct};
    lua_CFunction function = functions[luaL_checkoption(L, 4, NULL, names)];
    lua_remove(L, 4);
    lua_rawgeti(L, 3, SGL_MEMBERS);
    lua_pushliteral(L, "Entity");
    lua_pushcclosure(L, function, 6);
    return 1;
}

/* (component, given): `given` may be another component. */
static int set_fields(lua_State *L) {
    const sgl_class *class = sgl_class_of(L, 2);
    if (class && class->builtin)
        sgl_push_own_fields(L, 2);
    sgl_set_builtin_fields(L, 1, -1);
    return 0;
}

/* (component, only_used): a new table of its built-in fields' values. With `only_used`, it leaves
 * out those that the variant ignores, such as a box's radius. */
static int list_fields(lua_State *L) {
    lua_settop(L, 2);
    sgl_subject self = sgl_open_subject(L, 1);
    const sg_field *selector = sg_variant_field(&self.builtin->binding.type->record);
    bool filters = lua_toboolean(L, 2) && selector && selector->key;
    sgl_record_copy copy;
    if (filters)
        sgl_copy_record(&self, &copy);
    lua_newtable(L);
    if (self.builtin->binding.get && !self.core && !lua_isnil(L, self.entity))
        return 1; /* the values went with the entity */
    SGL_EACH_FIELD (field, self.builtin)
        if (!filters || sg_variant_uses(sg_get_choice(selector, copy.bytes), field->description)) {
            sgl_push_field(&self, field);
            lua_setfield(L, -2, field->description->key);
        }
    return 1;
}

/* (builtin, field, value) -> what a class keeps as its default */
static int check_default(lua_State *L) {
    lua_settop(L, 3);
    lua_pushnil(L);
    const sgl_subject nobody = {.L = L, .builtin = lua_touserdata(L, 1), .entity = 4};
    const sgl_field *field = lua_touserdata(L, 2);
    if (nobody.builtin->binding.get)
        sgl_error(L, "%s cannot be set on a class", field->description->key);
    sgl_check_field(&nobody, field, 3);
    lua_settop(L, 3);
    return 1;
}

/* Opens the component at index 1, and puts its entity there instead, so that errors name it. */
static sgl_subject open_first_argument(lua_State *L) {
    lua_pushvalue(L, 1);
    sgl_subject self = sgl_open_subject(L, lua_gettop(L));
    lua_copy(L, self.entity, 1);
    return self;
}

/* (component), before its class's defaults change. What a tween or the engine has written to its
 * record becomes its own, so that a new default does not replace it. */
static int keep_record_values(lua_State *L) {
    sgl_subject self = sgl_open_subject(L, 1);
    sgl_keep_record_values(&self);
    return 0;
}

/* Pushes the class's default if the field is among the keys at index 2 and follows its class. */
static bool push_changed_default(const sgl_subject *self, const sgl_field *field) {
    lua_State *L = self->L;
    lua_settop(L, self->own);
    if (lua_getfield(L, 2, field->description->key) == LUA_TNIL ||
        sgl_push_own_value(self, field->description))
        return false;
    lua_getfield(L, self->defaults, field->description->key);
    return true;
}

/* (component, keys): raises if its class's new defaults for those keys conflict with its values. */
static int check_new_defaults(lua_State *L) {
    sgl_subject self = open_first_argument(L);
    sgl_record_copy copy;
    sgl_copy_record(&self, &copy);
    SGL_EACH_FIELD (field, self.builtin)
        if (field->form->write && push_changed_default(&self, field))
            field->form->write(L, field->description, copy.bytes, lua_gettop(L));
    sgl_check_conflicts(&self, copy.bytes);
    return 0;
}

/* (component, keys): writes its class's new defaults for those keys to its record. */
static int follow_new_defaults(lua_State *L) {
    sgl_subject self = open_first_argument(L);
    SGL_EACH_FIELD (field, self.builtin)
        if (self.core && push_changed_default(&self, field)) {
            sgl_check_status(L, sgl_store_field(&self, field, lua_gettop(L), true));
            announce_change(&self, field);
        }
    return 0;
}

void sgl_open_accessors(lua_State *L) {
    static const luaL_Reg natives[] = {{"new_accessor", new_accessor},
                                       {"set_fields", set_fields},
                                       {"list_fields", list_fields},
                                       {"check_default", check_default},
                                       {"keep_record_values", keep_record_values},
                                       {"check_new_defaults", check_new_defaults},
                                       {"follow_new_defaults", follow_new_defaults},
                                       {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
}
