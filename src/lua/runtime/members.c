/* Adding components to entities, finding them there, and removing them. */
#include "embed/entities.h"
#include "lua/runtime/builtins.h"
#include "lua/runtime/lifecycle.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

/* Finding */

void sgl_push_component(const sgl_call *call, sg_entity entity, const sgl_class *class) {
    lua_State *L = call->L;
    const sgl_world *world = call->world;
    if (sgl_comes_with_transform(class)) {
        sgl_push_transform_component(call, entity);
        if (!lua_isnil(L, -1))
            return;
        lua_pop(L, 1);
    }
    SGL_EACH_COMPONENT (index, world, sg_slot_of(world->core, entity))
        if (sgl_extends(world->runtime.components[index].class, class)) {
            lua_rawgeti(L, call->objects, index);
            return;
        }
    lua_pushnil(L);
}

void sgl_append_components(const sgl_call *call, sg_entity entity, const sgl_class *class,
                           lua_Integer *length) {
    lua_State *L = call->L;
    const sgl_world *world = call->world;
    sgl_push_component(call, entity, class);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        return;
    }
    int list = lua_gettop(L) - 1, first = list + 1;
    lua_pushvalue(L, first);
    lua_rawseti(L, list, ++*length);
    SGL_EACH_COMPONENT (index, world, class->base ? SG_NO_SLOT : sg_slot_of(world->core, entity)) {
        lua_rawgeti(L, call->objects, index);
        if (lua_rawequal(L, -1, first))
            lua_pop(L, 1);
        else
            lua_rawseti(L, list, ++*length);
    }
    lua_pop(L, 1);
}

static int get_component(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    const sgl_class *class = sgl_check_class(L, 2, "class");
    sgl_call call = sgl_begin_call(L, 1);
    sgl_adopt(&call);
    sgl_push_component(&call, self->id, class);
    return 1;
}

static int get_components(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sgl_call call = sgl_begin_call(L, 1);
    sgl_adopt(&call);
    sgl_push_constant(&call, SGL_TRANSFORM_CLASS);
    const sgl_class *any = sgl_to_class(L, -1)->base;
    lua_Integer length = 0;
    lua_newtable(L);
    sgl_append_components(&call, self->id, any, &length);
    return 1;
}

/* Adding. The entity is at index 1. */

static const sgl_entity *subject(const sgl_call *call) {
    return lua_touserdata(call->L, 1);
}

static sg_slot subject_slot(const sgl_call *call) {
    return sg_slot_of(call->world->core, subject(call)->id);
}

SGL_RAISES static void refuse_taken(lua_State *L, int object, const char *name) {
    const sgl_entity *owner = sgl_push_entity_field(L, object);
    int field = lua_gettop(L);
    const char *problem = "went with its entity,";
    if (sg_is_valid(owner->world->core, owner->id)) {
        sgl_call theirs = sgl_begin_call(L, field);
        problem = sgl_find_record(&theirs, owner->id, object) ? "is already on"
                                                              : "was made for another Entity,";
    }
    sgl_error(L, "%s, a %s, %s %s", name, sgl_class_of(L, object)->name, problem,
              sgl_push_brief_label(L, owner->world, owner->id));
}

/* The value on top of the stack, which is `list[place]`, must be a component that is free. */
static const sgl_class *check_addable(const sgl_call *call, const char *list, lua_Integer place) {
    lua_State *L = call->L;
    int object = lua_gettop(L);
    const sgl_class *class = sgl_class_of(L, object);
    if (class) {
        sgl_push_constant(call, SGL_ENTITY_KEY);
        lua_rawget(L, object);
        const sgl_entity *owner = sgl_test(L, -1, &sgl_entity_type);
        lua_pop(L, 1);
        if (!owner || (owner == subject(call) && !sgl_find_record(call, owner->id, object)))
            return class;
    }
    const char *name = lua_pushfstring(L, "%s[%I]", list, place);
    if (class)
        refuse_taken(L, object, name);
    if (sgl_to_class(L, object))
        sgl_error(L, "%s is a class; make a component with %s{}", name,
                  sgl_to_class(L, object)->name);
    sgl_type_error(L, object, name, "a component");
}

/* Pops a component and attaches it. A built-in one hands its fields to the core. */
static void place(const sgl_call *call, const sgl_class *class) {
    lua_State *L = call->L;
    int object = lua_gettop(L);
    sgl_attach(call, 1, object);
    if (class->builtin)
        sgl_builtin_added(L, object);
    lua_pop(L, 1);
}

/* Some built-in components say what the one that they require should be like, as a character does
 * of its collider. Adds that, unless the entity has one. */
static void add_tailored_requirement(const sgl_call *call, const sgl_class *requirer) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    const sg_pool_type *type = requirer->builtin ? requirer->builtin->binding.type : NULL;
    if (!type || !type->add_required)
        return;
    sgl_push_blank_builtin(L, type->requires, 0);
    int object = lua_gettop(L);
    if (!sgl_find_in_family(world, subject_slot(call), sgl_class_of(L, object))) {
        sgl_attach(call, 1, object); /* first, so that taking it back removes the record */
        if (!sg_record_of(world->core, type->requires->kind, subject_slot(call)))
            SGL_TRY(L, world, type->add_required(world->core, subject(call)->id));
        sgl_take_record_values(L, object, (sgl_field_marks){0});
    }
    lua_pop(L, 1);
}

/* Pops a class that `requirer` requires, and adds an instance of it if the entity has none. */
static void meet_requirement(const sgl_call *call, const sgl_class *requirer) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    const sgl_class *class = sgl_to_class(L, -1);
    uint32_t index = sgl_find_in_family(world, subject_slot(call), class);
    const sgl_component *existing = index ? &world->runtime.components[index] : NULL;
    if (existing && existing->removing)
        sgl_error(L, "%s requires a %s, but its %s is being removed", requirer->name, class->name,
                  existing->class->name);
    if (existing && !sgl_extends(existing->class, class))
        sgl_error(L, "%s requires a %s, but a %s is in its place", requirer->name, class->name,
                  existing->class->name);
    if (sgl_comes_with_transform(class))
        SGL_TRY(L, world, sg_set_has_transform(world->core, subject(call)->id, true));
    else if (!existing) {
        lua_call(L, 0, 1);
        place(call, class);
        add_tailored_requirement(call, class);
        return;
    }
    lua_pop(L, 1);
}

void sgl_meet_requirements(const sgl_call *call, uint32_t place) {
    lua_State *L = call->L;
    const sgl_component *component = sgl_batched(call->world, place);
    if (!component || !component->class->has_requirements)
        return;
    const sgl_class *requirer = component->class;
    lua_rawgeti(L, call->objects, call->world->runtime.batched[place].index);
    sgl_push_class_value(L, -1, SGL_REQUIREMENTS);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++)
        meet_requirement(call, requirer);
    lua_pop(L, 3);
}

void sgl_make_way(const sgl_call *call, sg_entity entity, const sgl_class *class) {
    const sgl_world *world = call->world;
    uint32_t existing = sgl_find_in_family(world, sg_slot_of(world->core, entity), class);
    if (existing && !class->is_transform && world->runtime.components[existing].adopted &&
        !world->runtime.components[existing].first_activity)
        sgl_drop_adopted(call, existing);
}

static void add_requirements(const sgl_call *call, uint32_t first) {
    const sgl_world *world = call->world;
    for (uint32_t at = first; at < world->runtime.batched_count; at++)
        if (sgl_batched(world, at))
            add_tailored_requirement(call, sgl_batched(world, at)->class);
    for (uint32_t at = first; at < world->runtime.batched_count; at++)
        sgl_meet_requirements(call, at);
}

void sgl_add_components(const sgl_call *call, int list, const char *name, bool fresh) {
    lua_State *L = call->L;
    const sgl_world *world = call->world;
    if (sgl_class_of(L, list) || sgl_to_class(L, list))
        sgl_error(L, "%s must be a list of components; put braces around this one", name);
    uint32_t first = world->runtime.batched_count;
    lua_Integer count = (lua_Integer)sgl_check_list(L, list, name);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, list, i);
        const sgl_class *class = check_addable(call, name, i);
        if (fresh)
            sgl_make_way(call, subject(call)->id, class);
        else if (class->is_transform && !sgl_find_in_family(world, subject_slot(call), class) &&
                 sg_has_transform(world->core, subject(call)->id))
            sgl_refuse_second(L, class, class->family);
        place(call, class);
    }
    add_requirements(call, first);
}

static void add_all(const sgl_call *call, void *batch) {
    sgl_add_components(call, SGL_ARGUMENT, "components", false);
    if (!sgl_has_room_for(call, *(sgl_batch *)batch))
        sgl_refuse_nesting(call->L);
}

static int add_components(lua_State *L) {
    const sgl_entity *self = sgl_writable_self(L);
    sgl_world *world = self->world;
    lua_settop(L, 2);
    sgl_call call = sgl_begin_call(L, 1);
    sgl_adopt(&call);
    bool had_transform = sg_has_transform(world->core, self->id);
    sgl_batch batch = sgl_open_batch(world);
    if (!sgl_protect(&call, add_all, &batch, 1, 2)) {
        sgl_take_back_batch(&call, batch);
        if (!had_transform && sg_has_transform(world->core, self->id) &&
            sg_set_has_transform(world->core, self->id, false) == SG_OK)
            sgl_forget_origin(L, 1);
        return lua_error(L);
    }
    sgl_reconcile(&call, batch);
    return sgl_finish_call(&call, 0);
}

/* Removing */

static void check_not_required(const sgl_call *call, uint32_t index) {
    lua_State *L = call->L;
    const sgl_component *components = call->world->runtime.components;
    SGL_EACH_COMPONENT (other, call->world, (sg_slot)components[index].entity) {
        lua_rawgeti(L, call->objects, other);
        sgl_push_class_value(L, -1, SGL_REQUIREMENTS);
        for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1))
            if (other != index && sgl_extends(components[index].class, sgl_to_class(L, -1)))
                sgl_error(L, "cannot remove its %s while its %s requires it",
                          components[index].class->name, components[other].class->name);
        lua_pop(L, 3);
    }
}

/* For a component whose `Entity` a script has overwritten. */
static uint32_t search_all_records(const sgl_call *call, int object) {
    const sgl_runtime *runtime = &call->world->runtime;
    for (uint32_t index = 1; index < runtime->counts.component_count; index++) {
        lua_rawgeti(call->L, call->objects, index);
        bool same = lua_rawequal(call->L, -1, object);
        lua_pop(call->L, 1);
        if (same && sg_is_valid(call->world->core, runtime->components[index].entity))
            return runtime->components[index].orphaned ? 0 : index;
    }
    return 0;
}

static void keep_fields(const sgl_call *call, void *context) {
    (void)context;
    sgl_builtin_removing(call->L, SGL_ARGUMENT);
}

/* The entity is at index 1, and the component at 2. */
static void remove_component(const sgl_call *call, sgl_reference reference, sgl_batch batch) {
    sgl_world *world = call->world;
    sgl_follow(world, reference)->removing = true;
    sgl_reconcile(call, batch);
    sgl_component *component = sgl_follow(world, reference); /* a hook may have destroyed it */
    bool kept =
        !component || !component->class->builtin || sgl_protect(call, keep_fields, NULL, 1, 2);
    if (!kept)
        sgl_fail(call);
    component = sgl_follow(world, reference);
    if (!component || component->orphaned || !sg_is_valid(world->core, component->entity))
        return;
    component->removing = false;
    sgl_remember_frames(call);
    if (kept)
        sgl_detach(call, reference.index);
    else
        sg_bitset_add(&world->bridge->feed.presence, (sg_slot)component->entity);
}

static int remove_from_entity(lua_State *L) {
    enum { ENTITY = 1, OBJECT };
    if (!sgl_class_of(L, 1))
        sgl_type_error(L, 1, "self", "a component");
    lua_settop(L, 1);
    if (!sgl_push_entity_field(L, 1))
        return 0;
    lua_insert(L, ENTITY);
    const sgl_entity *entity = sgl_writable_self(L);
    sgl_world *world = entity->world;
    sgl_call call = sgl_begin_call(L, ENTITY);
    sgl_adopt(&call);
    uint32_t index = sgl_find_record(&call, entity->id, OBJECT);
    index = index ? index : search_all_records(&call, OBJECT);
    if (!index || world->runtime.components[index].removing)
        return 0;
    sgl_reference reference = sgl_refer(world, index);
    check_not_required(&call, index);
    if (!sgl_can_nest(&call))
        sgl_refuse_nesting(L);
    sgl_batch batch = sgl_open_batch(world);
    if (!sgl_follow(world, reference))
        return 0;
    if (!sgl_add_to_batch(world, index))
        sgl_status_error(L, SG_ERROR_MEMORY);
    remove_component(&call, reference, batch);
    return sgl_finish_call(&call, 0);
}

/* For the Lua half */

/* (component) -> the entity that it is on, if that is valid */
static int owner_of(lua_State *L) {
    lua_settop(L, 1);
    const sgl_entity *entity = sgl_push_entity_field(L, 1);
    if (!entity || !entity->world->core)
        return 0;
    sgl_call call = sgl_begin_call(L, 2);
    bool found = sgl_find_record(&call, entity->id, 1) != 0;
    lua_settop(L, 2);
    return found;
}

/* (component), after a hook has been assigned to it */
static int refresh_hooks(lua_State *L) {
    const sgl_entity *entity = sgl_push_entity_field(L, 1);
    if (entity && entity->world->core) {
        sgl_call call = sgl_begin_call(L, lua_gettop(L));
        uint32_t index = sgl_find_record(&call, entity->id, 1);
        if (index)
            sgl_refresh_hooks(&call, index);
    }
    return 0;
}

/* (class) -> its instances, and its subclasses', that are on an entity of any world */
static int instances_of(lua_State *L) {
    const sgl_class *class = sgl_check_class(L, 1, "class");
    lua_Integer length = 0;
    lua_settop(L, 1);
    lua_newtable(L);
    sgl_push_views(L);
    for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 2)) {
        const sgl_world *world = lua_touserdata(L, -1);
        lua_getiuservalue(L, -1, SGL_WORLD_COMPONENTS);
        for (uint32_t index = 1; index < world->runtime.counts.component_count; index++)
            if (sgl_extends(world->runtime.components[index].class, class)) {
                lua_rawgeti(L, -1, index);
                lua_rawseti(L, 2, ++length);
            }
    }
    lua_settop(L, 2);
    return 1;
}

void sgl_open_members(lua_State *L) {
    static const luaL_Reg methods[] = {{"AddComponents", add_components},
                                       {"GetComponent", get_component},
                                       {"GetComponents", get_components},
                                       {NULL, NULL}};
    static const luaL_Reg natives[] = {{"remove_from_entity", remove_from_entity},
                                       {"owner_of", owner_of},
                                       {"refresh_hooks", refresh_hooks},
                                       {"instances_of", instances_of},
                                       {NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, methods);
    sgl_add_functions(L, SGL_NATIVE, natives);
}
