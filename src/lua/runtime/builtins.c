/* Defining built-in classes, and taking their components on and off entities. */
#include "lua/runtime/builtins.h"

#include "lua/support/module.h"

/* The registry holds each sgl_builtin as a userdata, under the address of its class's name. */
enum { DEFAULTS = 1, METATABLE, USER_VALUES = METATABLE };

static void push_definition_value(lua_State *L, const sg_pool_type *type, uint32_t variant,
                                  int user_value) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, (const void *)&type->classes[variant]);
    lua_getiuservalue(L, -1, user_value);
    lua_replace(L, -2);
}

void sgl_push_builtin_defaults(lua_State *L, const sgl_builtin *builtin) {
    push_definition_value(L, builtin->binding.type, builtin->variant, DEFAULTS);
}

void sgl_push_blank_builtin(lua_State *L, const sg_pool_type *type, uint32_t variant) {
    lua_createtable(L, 0, 2); /* for its entity and its own values */
    push_definition_value(L, type, variant, METATABLE);
    lua_setmetatable(L, -2);
}

/* Pushes the table of methods of the type's first class. */
static void push_methods(lua_State *L, const sg_pool_type *type) {
    luaL_getsubtable(L, SGL_NATIVE, "builtin_methods");
    if (!luaL_getsubtable(L, -1, type->classes[0]))
        sgl_list_members(L, -1);
    lua_remove(L, -2);
}

void sgl_add_builtin_methods(lua_State *L, const sg_pool_type *type, const luaL_Reg *methods) {
    push_methods(L, type);
    luaL_setfuncs(L, methods, 0);
    lua_pop(L, 1);
}

static void push_defaults(lua_State *L, const sgl_builtin *builtin) {
    const sgl_subject nobody = {.L = L, .builtin = builtin};
    sgl_record_copy record;
    sg_default_record(builtin->binding.type, record.bytes);
    lua_newtable(L);
    SGL_EACH_FIELD (field, builtin)
        if (field->form->push) {
            field->form->push(&nobody, field->description, record.bytes, true);
            lua_setfield(L, -2, field->description->key);
        }
}

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

/* Appends an sg.Definition to `native.builtins`: see runtime/builtins.lua. */
void sgl_define_builtin(lua_State *L, const sgl_builtin *builtin) {
    const sg_pool_type *type = builtin->binding.type;
    sgl_builtin *kept = lua_newuserdatauv(L, sizeof *kept, USER_VALUES);
    int userdata = lua_gettop(L);
    *kept = *builtin;
    lua_pushvalue(L, userdata);
    lua_rawsetp(L, LUA_REGISTRYINDEX, (const void *)&type->classes[kept->variant]);
    luaL_getsubtable(L, SGL_NATIVE, "builtins");

    lua_newtable(L);
    set_text(L, "name", type->classes[kept->variant]);
    set_text(L, "base", kept->variant > 0 ? type->classes[0] : NULL);
    set_text(L, "requires", type->requires ? type->requires->classes[0] : NULL);
    lua_pushboolean(L, kept->binding.needs_no_transform);
    lua_setfield(L, -2, "needs_no_transform");
    lua_pushvalue(L, userdata);
    lua_setfield(L, -2, "builtin");
    push_defaults(L, kept);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, userdata, DEFAULTS);
    lua_setfield(L, -2, "defaults");
    lua_newtable(L);
    SGL_EACH_FIELD (field, kept) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->description->key);
    }
    lua_setfield(L, -2, "fields");

    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_settop(L, userdata - 1);
}

const sgl_entity *sgl_check_builtin(lua_State *L, int index, const char *name,
                                    const sg_pool_type *type) {
    const sgl_class *class = sgl_class_of(L, index);
    if (lua_isnone(L, index)) /* so that it is not mistaken for what an error pushes */
        lua_settop(L, index);
    if (!class || !class->builtin || class->builtin->binding.type != type)
        sgl_type_error(L, index, name, sgl_push_with_article(L, type->classes[0]));
    const sgl_entity *entity = sgl_push_entity_field(L, index);
    if (entity)
        sgl_check_entity(L, lua_gettop(L), name, NULL);
    if (!entity || !sgl_is_on_entity(L, index, entity))
        sgl_error(L, "%s must be a %s that is on an entity, but the %s is on no entity", name,
                  type->classes[0], type->name);
    return entity;
}

const sgl_entity *sgl_builtin_self(lua_State *L, const sg_pool_type *type) {
    const sgl_entity *self = sgl_check_builtin(L, 1, "self", type);
    lua_replace(L, 1);
    return self;
}

sgl_subject sgl_finish_subject(lua_State *L, int object, const sgl_class *class, int defaults) {
    int top = lua_gettop(L);
    sgl_subject self = {L,
                        class->builtin,
                        class->base->builtin == class->builtin,
                        .component = object,
                        .entity = top,
                        .defaults = defaults,
                        .own = top + 1};
    const sgl_entity *entity = sgl_test(L, top, &sgl_entity_type);
    if (entity && sgl_is_on_entity(L, object, entity)) {
        self.core = &entity->world->core;
        self.id = entity->id;
    } else if (!entity || sg_is_valid(entity->world->core, entity->id)) {
        lua_pop(L, 1);
        lua_pushnil(L);
    }
    lua_rawgetp(L, object, &sgl_own_values_key);
    return self;
}

sgl_subject sgl_open_subject(lua_State *L, int object) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const sgl_class *class = sgl_class_of(L, object);
    sgl_push_entity_field(L, object);
    sgl_subject self = sgl_finish_subject(L, object, class, lua_gettop(L) + 1);
    sgl_push_class_value(L, object, SGL_MEMBERS);
    lua_insert(L, self.own++);
    return self;
}

void sgl_builtin_added(lua_State *L, int object) {
    sgl_subject self = sgl_open_subject(L, object);
    if (self.core)
        sgl_check_status(L, sgl_create_record(&self));
    lua_settop(L, self.entity - 1);
}

void sgl_builtin_removing(lua_State *L, int object) {
    sgl_subject self = sgl_open_subject(L, object);
    sgl_keep_record_values(&self);
    if (self.core && self.builtin->binding.removing)
        self.builtin->binding.removing(&self);
    lua_settop(L, self.entity - 1);
}

void sgl_clone_own_values(lua_State *L, int original, int copy) {
    sgl_subject from = sgl_open_subject(L, original);
    if (lua_istable(L, from.own) && !from.builtin->binding.get) {
        sgl_subject to = sgl_open_subject(L, copy);
        SGL_EACH_FIELD (field, from.builtin)
            if (sgl_push_own_value(&from, field->description))
                sgl_keep_value(&to, field->description);
            else
                lua_pop(L, 1);
    }
    lua_settop(L, from.entity - 1);
}

/* (builtin, the metatable of its class's instances) */
static int set_builtin_metatable(lua_State *L) {
    lua_setiuservalue(L, 1, METATABLE);
    return 0;
}

void sgl_open_builtins(lua_State *L) {
    lua_pushcfunction(L, set_builtin_metatable);
    lua_setfield(L, SGL_NATIVE, "set_builtin_metatable");
}
