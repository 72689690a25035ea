/* The fields of collider_component, which runtime/collider.lua has checked. Its plain numbers go
 * through the runtime's own calls for records. */
#include "lua/api/meshes/meshes.h"
#include "lua/api/space/space.h"
#include "lua/runtime/classes.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"
#include "space/colliders/collider.h"
#include "space/shapes/surface.h"

static int add_collider(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_collider collider = sg_default_collider(SG_SHAPE_BOX);
    SGL_TRY(L, self->world, sg_store_collider(self->world->core, self->id, &collider, SG_NO_LABEL));
    return 0;
}

/* (entity): three numbers, or nothing. */
static int get_center(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sg_collider collider;
    return sg_get_collider(self->world->core, self->id, &collider)
               ? sgl_unpack_vec3(L, collider.center)
               : 0;
}

/* (entity, center) */
static int set_center(lua_State *L) {
    sg_vec3 center = sgl_check_vec3(L, 2, "Center");
    const sgl_entity *self = sgl_live_self(L);
    sg_collider collider;
    if (!sg_get_collider(self->world->core, self->id, &collider))
        return 0;
    collider.center = center;
    sg_label class_label = SG_NO_LABEL;
    if (collider.trigger)
        class_label = sg_trigger_sieve(self->world->core, (sg_slot)self->id).class_label;
    SGL_TRY(L, self->world, sg_store_collider(self->world->core, self->id, &collider, class_label));
    return 0;
}

/* (entity): whether it is a trigger, and its filter's Triggers, Tag and Ignore; or nothing. */
static int get_trigger(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sg_collider collider;
    if (!sg_get_collider(self->world->core, self->id, &collider))
        return 0;
    lua_pushboolean(L, collider.trigger);
    lua_pushboolean(L, collider.senses.triggers);
    if (collider.senses.tag)
        lua_pushlstring(L, collider.senses.tag, collider.senses.tag_length);
    else
        lua_pushnil(L);
    sgl_push_entity(L, 1, collider.senses.ignore);
    return 4;
}

/* (entity, false or true or a filter) */
static int set_trigger(lua_State *L) {
    const sgl_entity *self = sgl_writable_self(L);
    lua_settop(L, 2);
    sg_filter senses = {0};
    int class = lua_istable(L, 2) ? sgl_read_filter(L, 2, "Trigger", self->world, &senses) : 0;
    sg_label class_label = SG_NO_LABEL;
    if (class) {
        sgl_call call = sgl_begin_call(L, 1);
        class_label = sgl_make_class_label(&call, class);
    }
    sg_collider collider;
    if (!sg_get_collider(self->world->core, self->id, &collider))
        return 0;
    collider.trigger = lua_toboolean(L, 2);
    collider.senses = senses;
    SGL_TRY(L, self->world, sg_store_collider(self->world->core, self->id, &collider, class_label));
    return 0;
}

/* (entity): reads the triangles that its collider needs. Returns why, if a file's cannot be. */
static int read_triangles(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    const sg_mesh_record *mesh = sgl_mesh_at(L, 1);
    const sg_collider_record *collider =
        mesh ? sg_collider_of(self->world->core, (sg_slot)self->id) : NULL;
    if (!collider || collider->shape != SG_SHAPE_MESH || mesh->joints)
        return 0;
    if (!sgl_read_geometry(L, 1)) {
        mesh = sgl_mesh_at(L, 1);
        return mesh && mesh->asset;
    }
    if (sg_is_valid(self->world->core, self->id)) {
        sg_index_surface(self->world->core, (sg_slot)self->id);
        sg_journal_edited(&self->world->core->journal, (sg_slot)self->id, SG_POOL_COLLIDER);
    }
    return 0;
}

void sgl_open_colliders(lua_State *L) {
    static const luaL_Reg natives[] = {{"add_collider", add_collider},
                                       {"get_collider_center", get_center},
                                       {"set_collider_center", set_center},
                                       {"get_trigger", get_trigger},
                                       {"set_trigger", set_trigger},
                                       {"read_triangles", read_triangles},
                                       {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
}
