/* An entity's identity, name and options. */
#include <string.h>

#include "embed/entities.h"
#include "lua/runtime/handles.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

static int entity_to_string(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    const char *label = sgl_push_label(L, self->world, self->id);
    if (!sg_is_valid(self->world->core, self->id))
        lua_pushfstring(L, "%s (destroyed)", label);
    else if (label[0] == '\'')
        lua_pushfstring(L, "entity %s", label);
    return 1;
}

static int is_valid(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    lua_pushboolean(L, sg_is_valid(self->world->core, self->id));
    return 1;
}

static int get_id(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)sgl_live_self(L)->id);
    return 1;
}

static int get_world(lua_State *L) {
    sgl_live_self(L);
    lua_getiuservalue(L, 1, 1);
    return 1;
}

static int get_name(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    size_t length = 0;
    const char *name = sg_get_name(self->world->core, self->id, &length);
    lua_pushlstring(L, name, length);
    return 1;
}

static int set_name(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    size_t length = 0;
    const char *name = sgl_check_string(L, 3, "Name", &length);
    SGL_TRY(L, self->world, sg_set_name(self->world->core, self->id, name, length));
    return 0;
}

static bool has_option(lua_State *L, sg_option option) {
    const sgl_entity *self = sgl_live_self(L);
    return sg_get_option(self->world->core, self->id, option);
}

static int set_option(lua_State *L, sg_option option, bool on) {
    const sgl_entity *self = sgl_self(L);
    SGL_TRY(L, self->world, sg_set_option(self->world->core, self->id, option, on));
    return 0;
}

static int get_affine(lua_State *L) {
    lua_pushboolean(L, has_option(L, SG_OPTION_AFFINE));
    return 1;
}

static int set_affine(lua_State *L) {
    return set_option(L, SG_OPTION_AFFINE, sgl_check_boolean(L, 3, "Affine"));
}

static int get_facing(lua_State *L) {
    lua_pushstring(L, has_option(L, SG_OPTION_FACE_NEGATIVE_Z) ? "-Z" : "+Z");
    return 1;
}

static int set_facing(lua_State *L) {
    return set_option(L, SG_OPTION_FACE_NEGATIVE_Z, sgl_check_facing(L, 3));
}

static int get_simulation_entity(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    const sg_world *core = self->world->core;
    sgl_push_entity(L, 1, sg_is_in_scene(core, self->id) ? sg_root(core) : SG_NO_ENTITY);
    return 1;
}

static int find_named(lua_State *L,
                      sg_entity (*find)(const sg_world *, sg_entity, const char *, size_t)) {
    const sgl_entity *self = sgl_live_self(L);
    size_t length = 0;
    const char *name = sgl_check_string(L, 2, "name", &length);
    sgl_push_entity(L, 1, find(self->world->core, self->id, name, length));
    return 1;
}

static int find_child(lua_State *L) {
    return find_named(L, sg_find_child);
}

static int find_descendant(lua_State *L) {
    return find_named(L, sg_find_descendant);
}

static int describe(lua_State *L) {
    sgl_self(L);
    sgl_push_entity_label(L, 1);
    return 1;
}

static int check_entity(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    const sgl_world *world = sgl_test(L, 3, &sgl_world_type);
    lua_settop(L, 4);
    /* An error names the entity at index 1, so any other entity is moved away from there. */
    bool is_subject = strcmp(name, "self") == 0;
    if (!is_subject)
        lua_insert(L, 1);
    sgl_check_entity(L, is_subject ? 1 : 2, name, world);
    return 0;
}

void sgl_open_entity(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__tostring", entity_to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"IsValid", is_valid},
                                       {"GetSimulationEntity", get_simulation_entity},
                                       {"FindChild", find_child},
                                       {"FindDescendant", find_descendant},
                                       {NULL, NULL}};
    static const sgl_property properties[] = {{"Id", get_id, NULL},
                                              {"World", get_world, NULL},
                                              {"Name", get_name, set_name},
                                              {"Affine", get_affine, set_affine},
                                              {"Facing", get_facing, set_facing},
                                              {NULL, NULL, NULL}};
    static const luaL_Reg natives[] = {
        {"describe", describe}, {"check_entity", check_entity}, {NULL, NULL}};
    sgl_define(L, &sgl_entity_type, metamethods);
    sgl_add_methods(L, &sgl_entity_type, methods);
    sgl_add_properties(L, &sgl_entity_type, properties);
    sgl_add_functions(L, SGL_NATIVE, natives);
    sgl_push_members(L, &sgl_entity_type);
    lua_setfield(L, SGL_NATIVE, "entity_members");
}
