/* The edits of the hierarchy that can run hooks: moving, detaching, disabling and destroying. */
#include "lua/api/entity/hierarchy.h"

#include "embed/entities.h"
#include "embed/world.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

sg_keep sgl_check_keep(lua_State *L, int index) {
    static const char *const keys[] = {"KeepGlobal", NULL};
    if (lua_isnoneornil(L, index))
        return SG_KEEP_LOCAL;
    int keep = sgl_push_options(L, index, "options", keys);
    return sgl_check_flag(L, keep, "KeepGlobal") ? SG_KEEP_GLOBAL : SG_KEEP_LOCAL;
}

void sgl_check_batch(const sgl_call *call, sgl_batch batch, bool gathered) {
    if (gathered && (batch == call->world->runtime.batched_count || sgl_has_room_for(call, batch)))
        return;
    sgl_close_batch(call->world, batch);
    if (!gathered)
        sgl_status_error(call->L, SG_ERROR_MEMORY);
    sgl_refuse_nesting(call->L);
}

bool sgl_move_matters(const sgl_world *world, sg_entity entity, sg_entity parent,
                      bool *enabled_only) {
    const sg_world *core = world->core;
    uint32_t flags = sg_node_flags(core, sg_slot_of(core, entity));
    uint32_t changes = (flags ^ sg_presence_under(core, sg_slot_of(core, parent), flags));
    bool in_scene = flags & SG_NODE_IN_SCENE;
    *enabled_only = !(changes & SG_NODE_IN_SCENE) && world->runtime.departures == 0;
    return changes & SG_NODE_IN_SCENE ||
           (in_scene && (world->runtime.departures > 0 || changes & SG_NODE_ACTIVE));
}

/* Ends a call whose edit has that status. */
static int finish_edit(const sgl_call *call, sg_status status) {
    if (status != SG_OK)
        sgl_status_error(call->L, status);
    return sgl_finish_call(call, 0);
}

/* The entity that an error names is at index 1. */
static int move(lua_State *L, sgl_world *world, sg_entity entity, sg_entity parent, sg_keep keep) {
    bool enabled_only = false;
    if (!world->runtime.counts.attached_count ||
        !sgl_move_matters(world, entity, parent, &enabled_only)) {
        SGL_TRY(L, world, sg_set_parent(world->core, entity, parent, keep));
        return 0;
    }
    sgl_call call = sgl_begin_call(L, 1);
    if (!sg_is_in_scene(world->core, parent))
        return sgl_move_all(&call, &(sgl_move){.entity = entity}, &(sgl_departure){entity, 0}, 1,
                            parent, keep);
    sgl_batch batch = sgl_open_batch(world);
    sgl_check_batch(&call, batch, sgl_gather(world, entity, enabled_only));
    sg_status status = SGL_CALL(L, world, sg_set_parent(world->core, entity, parent, keep));
    if (status == SG_OK)
        sgl_reconcile(&call, batch);
    sgl_close_batch(world, batch);
    return finish_edit(&call, status);
}

static int move_self(lua_State *L, int parent, int options) {
    const sgl_entity *self = sgl_writable_self(L);
    if (lua_isnoneornil(L, parent))
        sgl_error(L, "the parent cannot be nil: for the top level, use the simulation entity "
                     "(world:GetSimulationEntity()); to leave the scene, call RemoveFromParent");
    sg_entity to = sgl_check_entity(L, parent, "parent", self->world)->id;
    return move(L, self->world, self->id, to, sgl_check_keep(L, options));
}

static int set_parent(lua_State *L) {
    return move_self(L, 2, 3);
}

static int assign_parent(lua_State *L) {
    return move_self(L, 3, 4);
}

static int get_parent(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sgl_push_entity(L, 1, sg_get_parent(self->world->core, self->id));
    return 1;
}

static int add_child(lua_State *L) {
    const sgl_entity *self = sgl_writable_self(L);
    sg_entity child = sgl_check_entity(L, 2, "child", self->world)->id;
    sg_keep keep = sgl_check_keep(L, 3);
    lua_pushvalue(L, 1); /* an error names the child, and then its new parent */
    lua_copy(L, 2, 1);
    lua_replace(L, 2);
    return move(L, self->world, child, self->id, keep);
}

/* Takes the entity at index 1 out of the scene, and destroys it if `marks` has SGL_DYING. */
static void depart(lua_State *L, const sgl_entity *entity, uint32_t marks) {
    sgl_world *world = entity->world;
    sg_slot slot = sg_slot_of(world->core, entity->id);
    SGL_TRY(L, world, sg_check_movable_slot(world->core, slot));
    if ((sg_node_flags(world->core, slot) & marks) == marks)
        return; /* the call that is taking it out will finish the job */
    sgl_call call = sgl_begin_call(L, 1);
    sgl_departure top = {entity->id, 0};
    sgl_batch batch = sgl_open_batch(world);
    if (sg_node_has(world->core, slot, SG_NODE_IN_SCENE))
        sgl_check_batch(&call, batch, sgl_gather(world, top.entity, false));
    bool any = batch != world->runtime.batched_count;
    if (any)
        sgl_begin_departure(&call, &top, 1, marks, batch);
    sg_status status = SG_OK;
    if (sg_is_valid(world->core, top.entity))
        status = marks & SGL_DYING
                     ? sgl_destroy(&call, top.entity)
                     : SGL_CALL(L, world, sg_set_parent(world->core, top.entity, 0, SG_KEEP_LOCAL));
    if (any)
        sgl_end_departure(&call, &top, 1);
    finish_edit(&call, status);
}

SG_FLAT static int destroy(lua_State *L) {
    depart(L, sgl_self(L), SGL_LEAVING | SGL_DYING);
    return 0;
}

static int remove_from_parent(lua_State *L) {
    depart(L, sgl_self(L), SGL_LEAVING);
    lua_settop(L, 1);
    return 1;
}

static int remove_child(lua_State *L) {
    const sgl_entity *self = sgl_writable_self(L);
    const sg_world *core = self->world->core;
    sg_entity child = SG_NO_ENTITY;
    size_t length = 0;
    int exact = 0;
    if (lua_type(L, 2) == LUA_TSTRING) {
        const char *name = lua_tolstring(L, 2, &length);
        child = sg_find_child(core, self->id, name, length);
    } else if (sgl_test(L, 2, &sgl_entity_type))
        child = sgl_check_entity(L, 2, "child", self->world)->id;
    else {
        child = lua_type(L, 2) == LUA_TNUMBER ? (sg_entity)lua_tointegerx(L, 2, &exact) : 0;
        if (!exact)
            sgl_type_error(L, 2, "child", "an entity, a name or an id");
    }
    sgl_push_entity(L, 1, sg_get_parent(core, child) == self->id ? child : SG_NO_ENTITY);
    if (lua_isnil(L, -1))
        return 1;
    lua_replace(L, 1);
    return remove_from_parent(L);
}

static int get_enabled(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    lua_pushboolean(L, sg_get_option(self->world->core, self->id, SG_OPTION_ENABLED));
    return 1;
}

static int set_enabled(lua_State *L) {
    const sgl_entity *self = sgl_writable_self(L);
    sgl_world *world = self->world;
    bool on = sgl_check_boolean(L, 3, "Enabled");
    sg_slot slot = (sg_slot)self->id;
    /* Under a parent that is not simulating, it does not simulate either way. */
    bool matters = on == sg_node_has(world->core, slot, SG_NODE_DISABLED) &&
                   sg_simulates(world->core, sg_parent_slot(world->core, slot));
    sgl_call call = sgl_begin_call(L, 1);
    sgl_batch batch = sgl_open_batch(world);
    sgl_check_batch(&call, batch, !matters || sgl_gather(world, self->id, true));
    sg_status status = sg_set_option(world->core, self->id, SG_OPTION_ENABLED, on);
    if (status == SG_OK)
        sgl_reconcile(&call, batch);
    sgl_close_batch(world, batch);
    return finish_edit(&call, status);
}

static int is_simulating(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_slot slot = sg_slot_of(self->world->core, self->id);
    lua_pushboolean(L, slot && sg_simulates(self->world->core, slot));
    return 1;
}

void sgl_open_hierarchy(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"SetParent", set_parent},       {"GetParent", get_parent},
        {"AddChild", add_child},         {"RemoveFromParent", remove_from_parent},
        {"RemoveChild", remove_child},   {"Destroy", destroy},
        {"IsSimulating", is_simulating}, {NULL, NULL}};
    static const sgl_property properties[] = {{"Parent", get_parent, assign_parent},
                                              {"Enabled", get_enabled, set_enabled},
                                              {NULL, NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, methods);
    sgl_add_properties(L, &sgl_entity_type, properties);
    lua_pushcfunction(L, sgl_add_entities);
    lua_setfield(L, SGL_NATIVE, "add_entities");
}
