/* Which form a value is stored in. */
#include "lua/persist/values/encoder.h"

#include "lua/fields/frozen.h"
#include "lua/runtime/components.h"
#include "lua/runtime/copy.h"
#include "lua/runtime/registered.h"
#include "lua/runtime/tickets.h"
#include "lua/values/values.h"

bool sgl_is_own_field(const sgl_encoder *e, int key, int skipped) {
    lua_State *L = e->L;
    sgl_push_constant(e->call, SGL_ENTITY_KEY);
    bool is_own = !lua_rawequal(L, key, -1) && lua_touserdata(L, key) != &sgl_own_values_key;
    lua_pop(L, 1);
    if (is_own && skipped) {
        lua_pushvalue(L, key);
        is_own = lua_rawget(L, skipped) == LUA_TNIL;
        lua_pop(L, 1);
    }
    return is_own;
}

static bool has_own_fields(const sgl_encoder *e, uint32_t component) {
    lua_State *L = e->L;
    int object = lua_gettop(L) + 1;
    bool found = false;
    lua_rawgeti(L, e->call->objects, component);
    for (lua_pushnil(L); !found && lua_next(L, object); lua_pop(L, 1))
        found = sgl_is_own_field(e, object + 1, 0);
    lua_settop(L, object - 1);
    return found;
}

/* A stand-in gives way to a component of the class that it stands for. The plain transform is made
 * whenever a script asks for it. */
bool sgl_has_entry(const sgl_encoder *e, uint32_t component) {
    const sgl_world *world = e->call->world;
    const sgl_component *self = &world->runtime.components[component];
    if (sgl_is_transform_class(self->class))
        return has_own_fields(e, component);
    SGL_EACH_COMPONENT (other, world, self->class->is_stand_in ? (sg_slot)self->entity : SG_NO_SLOT)
        if (!world->runtime.components[other].class->is_stand_in &&
            sgl_have_same_lineage(self->class, world->runtime.components[other].class))
            return false;
    return true;
}

sg_entity sgl_locate_component(const sgl_encoder *e, int index, uint32_t *place) {
    const sgl_world *world = e->call->world;
    const sgl_component *components = world->runtime.components;
    uint32_t component = sgl_record_at(e->call, index), count = 0;
    if (!component || components[component].orphaned)
        return SG_NO_ENTITY;
    *place = SG_NO_INDEX;
    SGL_EACH_COMPONENT (other, world, (sg_slot)components[component].entity) {
        if (!sgl_has_entry(e, other))
            continue;
        if (sgl_have_same_lineage(components[other].class, components[component].class))
            *place = count;
        count++;
    }
    return components[component].entity;
}

/* An object is described once, so that both passes see the same table. */
static sgl_value_form describe(sgl_encoder *e, int index) {
    lua_State *L = e->L;
    lua_pushvalue(L, index);
    bool is_known = lua_rawget(L, e->descriptions) != LUA_TNIL;
    lua_pop(L, 1);
    if (is_known)
        return SGL_DESCRIBED;
    lua_pushvalue(L, index);
    if (!e->types->describe(e, index)) {
        lua_pop(L, 1);
        return SGL_UNSTORABLE;
    }
    lua_rawset(L, e->descriptions);
    return SGL_DESCRIBED;
}

static sgl_value_form form_of_table(sgl_encoder *e, int index) {
    sgl_table_kind kind = sgl_kind_of_table(e->L, index);
    uint32_t place = 0;
    if (sgl_holds_state(kind))
        return SGL_TABLE;
    if (kind == SGL_REGISTERED_TABLE)
        return SGL_REGISTERED;
    if (kind == SGL_UNREGISTERED_OBJECT)
        return SGL_UNSTORABLE;
    if (kind == SGL_COMPONENT_TABLE && sgl_locate_component(e, index, &place))
        return SGL_COMPONENT;
    if (sgl_to_class(e->L, index))
        return SGL_CLASS;
    if (!sgl_push_frozen_contents(e->L, index))
        return describe(e, index);
    lua_pop(e->L, 1);
    return SGL_VIEW;
}

static sgl_value_form form_of_userdata(sgl_encoder *e, int index) {
    lua_State *L = e->L;
    unsigned ignored_parts = 0;
    const sgl_entity *entity = sgl_test(L, index, &sgl_entity_type);
    if (entity && entity->world == e->call->world && sg_is_valid(entity->world->core, entity->id))
        return SGL_ENTITY;
    if (sgl_is_registered(L, index))
        return SGL_REGISTERED;
    if (sgl_value_type_of(L, index))
        return SGL_GEOMETRIC;
    if (e->types->unpack_origin(L, index, &ignored_parts)) {
        lua_pop(L, 1);
        return SGL_ORIGIN;
    }
    return !e->saver->is_game && sgl_to_ticket(L, index) ? SGL_RUNNING_STATE : describe(e, index);
}

sgl_value_form sgl_form_of(sgl_encoder *e, int index) {
    switch (lua_type(e->L, index)) {
    case LUA_TNIL:
    case LUA_TBOOLEAN:
    case LUA_TNUMBER:
    case LUA_TSTRING:
        return SGL_SCALAR;
    case LUA_TTABLE:
        return form_of_table(e, index);
    case LUA_TUSERDATA:
        return form_of_userdata(e, index);
    default:
        return sgl_is_registered(e->L, index) ? SGL_REGISTERED : SGL_UNSTORABLE;
    }
}
