/* What runtime/stored.lua builds saving and loading on. Only `enter` runs a hook. */
#include "lua/runtime/activities.h"
#include "lua/runtime/lifecycle.h"
#include "lua/support/module.h"

/* (top): the entities of the subtree that have Data, tags or components, depth first */
static int holders(lua_State *L) {
    const sgl_entity *top = sgl_live_self(L);
    const sgl_world *world = top->world;
    sgl_call call = sgl_begin_call(L, 1);
    sgl_adopt(&call);
    lua_newtable(L);
    lua_Integer length = 0;
    for (sg_entity id = top->id; sg_is_valid(world->core, id);
         id = sg_next_descendant(world->core, top->id, id)) {
        bool holds = sgl_push_data(L, 1, id) || sg_first_holding(&world->core->labels, (sg_slot)id);
        lua_pop(L, 1);
        if (holds) {
            sgl_push_entity(L, 1, id);
            lua_rawseti(L, -2, ++length);
        }
    }
    return 1;
}

/* (entity): its components, in the order of adding */
static int components_of(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sgl_call call = sgl_begin_call(L, 1);
    sgl_adopt(&call);
    lua_newtable(L);
    lua_Integer length = 0;
    SGL_EACH_COMPONENT (index, self->world, sg_slot_of(self->world->core, self->id)) {
        lua_rawgeti(L, call.objects, index);
        lua_rawseti(L, -2, ++length);
    }
    return 1;
}

static int data_of(lua_State *L) {
    sgl_push_data(L, 1, sgl_live_self(L)->id);
    return 1;
}

static int set_data(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    lua_settop(L, 2);
    if (!lua_isnil(L, 2) || sgl_push_data(L, 1, self->id))
        sgl_set_data(L, 1, 2);
    return 0;
}

/* The argument is a pair: the components to add, and a list to note all that were added in. */
static void attach_and_list(const sgl_call *call, void *batch) {
    lua_State *L = call->L;
    const sgl_runtime *runtime = &call->world->runtime;
    lua_rawgeti(L, SGL_ARGUMENT, 1);
    sgl_add_components(call, lua_gettop(L), "components", true);
    for (uint32_t place = *(sgl_batch *)batch; place < runtime->batched_count; place++) {
        lua_rawgeti(L, call->objects, runtime->batched[place].index);
        lua_rawseti(L, SGL_ARGUMENT, (lua_Integer)lua_rawlen(L, SGL_ARGUMENT) + 1);
    }
}

/* (entity, log): adds the list at `log[1]`, and appends each component to `log` */
static int attach(lua_State *L) {
    sgl_world *world = sgl_writable_self(L)->world;
    sgl_call call = sgl_begin_call(L, 1);
    sgl_batch batch = sgl_open_batch(world);
    if (!sgl_protect(&call, attach_and_list, &batch, 1, 2)) {
        sgl_take_back_batch(&call, batch);
        return lua_error(L);
    }
    sgl_close_batch(world, batch);
    return 0;
}

/* The record of the component at a place of the log at index 2, or 0. */
static uint32_t arrived(const sgl_call *call, lua_Integer place) {
    lua_rawgeti(call->L, 2, place);
    uint32_t index = sgl_record_at(call, lua_gettop(call->L));
    lua_pop(call->L, 1);
    return index;
}

/* Puts the batch's components in the phases that they were saved in, and tells them. */
static void carry_on(const sgl_call *call, sgl_batch batch) {
    sgl_world *world = call->world;
    uint32_t end = world->runtime.batched_count;
    for (uint32_t place = batch; place < end; place++)
        if (sgl_batched(world, place))
            sgl_resume_phase(world, world->runtime.batched[place].index);
    for (uint32_t place = batch; place < end; place++)
        if (sgl_batched(world, place) && sgl_batched(world, place)->phase != SGL_OUTSIDE)
            sgl_call_hook(call, world->runtime.batched[place].index, SGL_ON_RESUME, 0);
}

/* (world, log, resuming) */
static int enter(lua_State *L) {
    sgl_world *world = sgl_check(L, 1, "world", &sgl_world_type);
    if (!world->core)
        return 0;
    bool resuming = lua_toboolean(L, 3);
    sgl_call call = sgl_begin_call(L, 1);
    sgl_batch batch = sgl_open_batch(world);
    for (lua_Integer place = 2, end = (lua_Integer)lua_rawlen(L, 2); place <= end; place++) {
        uint32_t index = arrived(&call, place);
        if (index && !sgl_add_to_batch(world, index)) /* the next tick makes up for it */
            sg_bitset_add(&world->bridge->feed.presence,
                          (sg_slot)world->runtime.components[index].entity);
    }
    if (resuming)
        carry_on(&call, batch);
    sgl_reconcile(&call, batch);
    return sgl_finish_call(&call, 0);
}

/* (world, log, resuming) */
static int take_back(lua_State *L) {
    if (!sg_lua_to_world(L, 1))
        return 0;
    bool resuming = lua_toboolean(L, 3);
    sgl_call call = sgl_begin_call(L, 1);
    for (uint32_t i = 1; resuming && i < call.world->runtime.census.activity_count; i++)
        if (call.world->runtime.activities[i].serial)
            sgl_cancel(&call, i);
    for (lua_Integer place = (lua_Integer)lua_rawlen(L, 2); place >= 2; place--) {
        uint32_t index = arrived(&call, place);
        if (index)
            sgl_take_back(&call, index);
    }
    return 0;
}

static int destroy(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sgl_call call = sgl_begin_call(L, 1);
    sg_status status = sgl_destroy(&call, self->id);
    if (status != SG_OK)
        sgl_status_error(L, status);
    return 0;
}

/* (entity, parent or nil, keep_global) */
static int set_parent(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_entity parent =
        lua_isnoneornil(L, 2) ? SG_NO_ENTITY : sgl_check_entity(L, 2, "parent", self->world)->id;
    SGL_TRY(L, self->world,
            sg_set_parent(self->world->core, self->id, parent,
                          lua_toboolean(L, 3) ? SG_KEEP_GLOBAL : SG_KEEP_LOCAL));
    return 0;
}

void sgl_open_stored(lua_State *L) {
    static const luaL_Reg natives[] = {{"holders", holders},       {"components_of", components_of},
                                       {"data_of", data_of},       {"set_data", set_data},
                                       {"attach", attach},         {"enter", enter},
                                       {"take_back", take_back},   {"destroy", destroy},
                                       {"set_parent", set_parent}, {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
}
