/* The components that are on entities.
 *
 * A component is a plain table, with its entity in the field `Entity`. All that a world relies on
 * is in a record that scripts cannot reach, so nothing done to the table can corrupt the world.
 * An entity's records form a list, in the order of adding, and the core holds their classes'
 * labels. If the host destroys an entity, the list stays in its slot until the runtime next looks
 * there. */
#ifndef SGL_RUNTIME_COMPONENTS_H
#define SGL_RUNTIME_COMPONENTS_H

#include "embed/world.h"
#include "lua/runtime/classes.h"

/* 0 if the entity in that slot has none. A slot of none is allowed. */
static inline uint32_t sgl_first_component(const sgl_world *world, sg_slot slot) {
    const sgl_runtime *runtime = &world->runtime;
    uint32_t first = slot < runtime->slot_capacity ? runtime->first_components[slot] : 0;
    return first && runtime->components[first].entity == sg_id_of(world->core, slot) ? first : 0;
}

/* The body may not run a script. */
#define SGL_EACH_COMPONENT(index, world, slot)                                                     \
    for (uint32_t index = sgl_first_component(world, slot); index;                                 \
         (index) = (world)->runtime.components[index].next)

static inline sgl_reference sgl_refer(const sgl_world *world, uint32_t index) {
    return (sgl_reference){index, (uint32_t)world->runtime.components[index].added};
}

/* NULL if it has left its entity since, or the world is closed. */
static inline sgl_component *sgl_follow(const sgl_world *world, sgl_reference reference) {
    const sgl_runtime *runtime = &world->runtime;
    if (reference.index >= runtime->counts.component_count)
        return NULL;
    sgl_component *component = &runtime->components[reference.index];
    return component->entity && (uint32_t)component->added == reference.added ? component : NULL;
}

static inline unsigned sgl_hooks_of(const sgl_component *component) {
    return component->own_hooks | component->class->hooks;
}

/* The entity's component of that class's family, or 0. */
uint32_t sgl_find_in_family(const sgl_world *world, sg_slot slot, const sgl_class *class);

/* Pushes the `Entity` of the component at `index`, and returns it if it is an entity. */
const sgl_entity *sgl_push_entity_field(lua_State *L, int index);

/* Whether the table at `object` is one of that entity's components. */
static inline bool sgl_is_on_entity(lua_State *L, int object, const sgl_entity *entity) {
    const sgl_world *world = entity->world;
    const void *address = lua_topointer(L, object);
    SGL_EACH_COMPONENT (index, world, sg_slot_of(world->core, entity->id))
        if (world->runtime.components[index].address == address)
            return true;
    return false;
}

/* The record of the table at `index` among those of that entity of the call's world, or 0. */
uint32_t sgl_find_record(const sgl_call *call, sg_entity entity, int index);

/* The record of the value at `index`, if it is a component on an entity of the call's world. */
uint32_t sgl_record_at(const sgl_call *call, int index);

/* Pushes the component's hook and then its table, or nothing if it has none. It runs no script. */
bool sgl_push_hook(const sgl_call *call, uint32_t component, sgl_hook hook);

/* How many components ahead a loop prefetches. */
enum { SGL_AHEAD = 6 };

/* Prefetches a component's table, and the memory just after it, which often holds its fields. */
SG_PREFETCHER void sgl_prefetch_component(const sgl_component *component) {
    for (int line = 0; line < 3; line++)
        __builtin_prefetch(component->address + line * SG_CACHE_LINE);
}

/* The same for an sgl_loop, where the lookup may raise. The hook's name is at `key`. It leaves
 * values on the stack either way. */
static inline bool sgl_push_looped_hook(const sgl_call *call, uint32_t component, int key) {
    lua_State *L = call->L;
    lua_rawgeti(L, call->objects, component);
    lua_pushvalue(L, key);
    if (lua_gettable(L, -2) != LUA_TFUNCTION && !lua_toboolean(L, -1))
        return false;
    lua_pushvalue(L, -2);
    return true;
}

/* Puts the component at `object` on the entity at `entity`, and at the end of the innermost batch.
 * It runs no script, and raises if the entity has one of that family or there is no memory. */
uint32_t sgl_attach(const sgl_call *call, int entity, int object);

/* Take a component off its entity, whatever its phase. None of them allocates or runs a script. */
void sgl_detach(const sgl_call *call, uint32_t index);
void sgl_take_back(const sgl_call *call, uint32_t index);    /* as if it had never been added */
void sgl_drop_adopted(const sgl_call *call, uint32_t index); /* the core's record stays */
void sgl_orphan(const sgl_call *call, uint32_t index); /* its end hooks come in the next tick */

/* Frees the records that a destroyed entity has left in its slot, or makes orphans of them. */
void sgl_clear_slot(const sgl_call *call, sg_slot slot);
void sgl_free_record(const sgl_call *call, uint32_t index);

/* Looks at the component's own hooks again, and has it put on the lists where it belongs. */
void sgl_refresh_hooks(const sgl_call *call, uint32_t index);

/* Calls sgl_refresh_hooks for every component, if a class has changed. */
void sgl_follow_classes(const sgl_call *call);

/* Gives each mesh, camera, light or collider that C has added a component, and takes away those
 * whose record C has removed. It can raise, and like an allocation it can run a finalizer. */
void sgl_adopt_records(const sgl_call *call);

static inline void sgl_adopt(const sgl_call *call) {
    if (call->world->bridge->feed.edited.count > 0)
        sgl_adopt_records(call);
}

/* Pops a component without hooks, and puts it on the entity as if it had always been there, unless
 * the entity has one of that family. It can raise. */
void sgl_adopt_component(const sgl_call *call, sg_entity id);

/* Pushes the entity's transform component, which is made on first need, or nil. It can raise.
 *
 * A snapshot lacks one that is made later, but a Restore must not take it off its entity. So once
 * the world has had a snapshot, each new one becomes a weak key of SGL_WORLD_LATE_TRANSFORMS, with
 * its entity as the value. */
void sgl_push_transform_component(const sgl_call *call, sg_entity entity);

/* Puts the list at `list` on the entity at index 1, and then what its components require. Runs no
 * hook. If it raises, the caller takes the batch back. With `fresh`, the entity is being made, so a
 * component in the list stands for the transform or the record that it was made with. */
void sgl_add_components(const sgl_call *call, int list, const char *name, bool fresh);

/* Adds to the entity at index 1 what the component at that place in the batches requires of it. */
void sgl_meet_requirements(const sgl_call *call, uint32_t place);

/* Removes a component that was made only to represent one of the core's records, so that a
 * component of `class` can take its place. */
void sgl_make_way(const sgl_call *call, sg_entity entity, const sgl_class *class);

/* Pushes the entity's component of that class, or nil; for sg.component, its first. */
void sgl_push_component(const sgl_call *call, sg_entity entity, const sgl_class *class);

/* Appends the entity's components of that class to the table on top of the stack. */
void sgl_append_components(const sgl_call *call, sg_entity entity, const sgl_class *class,
                           lua_Integer *length);

void sgl_clear_entity_field(const sgl_call *call, uint32_t index);
SGL_RAISES void sgl_refuse_second(lua_State *L, const sgl_class *class, const sgl_class *existing);

#endif
