/* `Clone`: the core copies the entities with their tags and records, and this copies what Lua keeps
 * for them. */
#include "embed/entities.h"
#include "lua/api/animation/animation.h"
#include "lua/api/entity/origin.h"
#include "lua/api/entity/spec.h"
#include "lua/runtime/builtins.h"
#include "lua/runtime/copy.h"
#include "lua/runtime/registered.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"

typedef struct cloning {
    sgl_copier copier; /* first, so that its callbacks can find the rest */
    const sgl_call *call;
    sg_entity top, top_copy, parent;
    int data; /* the stack index of the world's Data by slot */
} cloning;

/* The copy has its original's shape, so one walk pairs them. It holds ids, so a finalizer that
 * edits either can only cut it short. */
#define EACH_PAIR(original, copy, given)                                                           \
    for (sg_entity original = (given)->top, (copy) = (given)->top_copy; (original) && (copy);      \
         (original) = sg_next_descendant((given)->call->world->core, (given)->top, original),      \
                   (copy) =                                                                        \
                       sg_next_descendant((given)->call->world->core, (given)->top_copy, copy))

/* The entity's component after the one that was added at `added`, or 0. */
static uint32_t component_after(const sgl_world *world, sg_entity entity, uint64_t *added) {
    SGL_EACH_COMPONENT (index, world, sg_slot_of(world->core, entity))
        if (world->runtime.components[index].added > *added) {
            *added = world->runtime.components[index].added;
            return index;
        }
    return 0;
}

/* Pushes the original's next component and its copy, or returns false. */
static bool push_next_pair(const sgl_call *call, sg_entity original, sg_entity copy,
                           uint64_t *added) {
    const sgl_world *world = call->world;
    uint32_t index = component_after(world, original, added);
    uint32_t duplicate = index ? sgl_find_in_family(world, sg_slot_of(world->core, copy),
                                                    world->runtime.components[index].class)
                               : 0;
    if (duplicate) {
        lua_rawgeti(call->L, call->objects, index);
        lua_rawgeti(call->L, call->objects, duplicate);
    }
    return duplicate != 0;
}

static void find_copies(sgl_copier *copier) {
    const cloning *given = (const cloning *)copier;
    const sgl_call *call = given->call;
    lua_State *L = call->L;
    EACH_PAIR (original, copy, given) {
        for (uint64_t added = 0; push_next_pair(call, original, copy, &added);)
            lua_rawset(L, copier->copies);
        /* Ids are keys for the entities, so that no userdata is made that nothing refers to. */
        lua_pushinteger(L, (lua_Integer)copy);
        lua_rawseti(L, copier->copies, -(lua_Integer)original);
    }
}

/* Replaces the entity on top of the stack with its copy, and returns whether it has one. */
static bool translate_entity(cloning *given, const sgl_entity *entity) {
    lua_State *L = given->call->L;
    if (entity->world != given->call->world || entity->id & SGL_DEAD_ID)
        return false;
    sgl_need_copies(&given->copier);
    lua_rawgeti(L, given->copier.copies, -(lua_Integer)entity->id);
    sg_entity copy = (sg_entity)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (copy) {
        sgl_push_entity(L, given->call->view, copy);
        lua_replace(L, -2);
    }
    return copy != SG_NO_ENTITY;
}

/* Replaces a model on top of the stack with the copy's own, if it has got one. */
static void translate_model(cloning *given) {
    lua_State *L = given->call->L;
    int value = lua_gettop(L);
    sg_entity home = sgl_to_model_home(L, value, given->call->world);
    if (!home)
        return;
    lua_pushnil(L);
    if (translate_entity(given, &(sgl_entity){.world = given->call->world, .id = home}) &&
        !lua_isnil(L, -1)) {
        lua_getfield(L, -1, "GetModel");
        lua_insert(L, -2);
        lua_call(L, 1, 1);
        if (!lua_isnil(L, -1))
            lua_replace(L, value);
    }
    lua_settop(L, value);
}

static void translate(sgl_copier *copier) {
    lua_State *L = copier->L;
    int value = lua_gettop(L);
    const sgl_type *type = sgl_type_of(L, value);
    if (type == &sgl_entity_type)
        translate_entity((cloning *)copier, lua_touserdata(L, value));
    else
        translate_model((cloning *)copier);
    if (!type || strcmp(type->name, "entity_origin") != 0)
        return;
    sgl_need_copies(copier);
    lua_pushvalue(L, value);
    if (lua_rawget(L, copier->copies) == LUA_TNIL) {
        sgl_push_callback(L, "origin_like");
        lua_pushvalue(L, value);
        lua_getfield(L, value, "Entity");
        if (!translate_entity((cloning *)copier, lua_touserdata(L, -1))) {
            lua_settop(L, value);
            return;
        }
        lua_call(L, 2, 1);
        lua_pushvalue(L, value);
        lua_pushvalue(L, -2);
        lua_rawset(L, copier->copies);
    }
    lua_replace(L, value);
    lua_settop(L, value);
}

static int count_fields(lua_State *L, int table) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        count++;
    return count;
}

/* Gives the copy an empty duplicate of each of the original's components. */
static void attach_blanks(const sgl_call *call, sg_entity original, sg_entity copy) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    int entity = lua_gettop(L) + 1, source = entity + 1, blank = entity + 2;
    uint64_t added = 0;
    for (uint32_t index; (index = component_after(world, original, &added));) {
        uint8_t own_hooks = world->runtime.components[index].own_hooks;
        lua_pushnil(L);
        lua_rawgeti(L, call->objects, index);
        lua_createtable(L, 0, count_fields(L, source));
        lua_getmetatable(L, source);
        lua_setmetatable(L, blank);
        sgl_push_entity(L, call->view, copy);
        if (lua_isnil(L, -1))
            sgl_status_error(L, sg_absence(world->core));
        lua_replace(L, entity);
        uint32_t duplicate = sgl_attach(call, entity, blank);
        world->runtime.components[duplicate].intended = false;
        if (own_hooks) {
            world->runtime.components[duplicate].own_hooks = own_hooks;
            sgl_refresh_hooks(call, duplicate);
        }
        lua_settop(L, entity - 1);
    }
}

/* Gives the copy an empty duplicate of the original's Data. Entities that share one go on sharing.
 */
static void make_data_duplicate(cloning *given, sg_entity original, sg_entity copy) {
    lua_State *L = given->call->L;
    int data = lua_gettop(L) + 1;
    if (sgl_push_data(L, given->call->view, original)) {
        sgl_need_copies(&given->copier);
        lua_pushvalue(L, data);
        if (!sgl_is_registered(L, data) && lua_rawget(L, given->copier.copies) == LUA_TNIL)
            sgl_push_pending_duplicate(&given->copier, data);
        sgl_push_entity(L, given->call->view, copy);
        if (!lua_isnil(L, -1))
            sgl_set_data(L, lua_gettop(L), lua_gettop(L) - 1);
    }
    lua_settop(L, data - 1);
}

static void copy_components(cloning *given, sg_entity original, sg_entity copy, int entity_key) {
    lua_State *L = given->call->L;
    int source = lua_gettop(L) + 1;
    for (uint64_t added = 0; push_next_pair(given->call, original, copy, &added); lua_pop(L, 2)) {
        sgl_copy_fields(&given->copier, source, source + 1, entity_key);
        if (sgl_class_of(L, source)->builtin)
            sgl_clone_own_values(L, source, source + 1);
    }
}

/* Most subtrees that are cloned in bulk have nothing in Lua, and are spared the slower walks. */
static bool has_lua_values(const sgl_call *call, sg_entity top) {
    lua_State *L = call->L;
    const sgl_world *world = call->world;
    lua_getiuservalue(L, call->view, SGL_WORLD_DATA);
    int data = lua_gettop(L);
    bool any_data = world->has_had_data, found = false;
    sg_slot first = any_data || world->runtime.counts.attached_count ? (sg_slot)top : SG_NO_SLOT;
    for (sg_slot slot = first; slot && !found;
         slot = sg_next_in_subtree(world->core, first, slot)) {
        found = sgl_first_component(world, slot);
        if (any_data) {
            found |= lua_rawgeti(L, data, slot) != LUA_TNIL;
            lua_pop(L, 1);
        }
    }
    lua_pop(L, 1);
    return found;
}

static void copy_lua_values(cloning *given) {
    const sgl_call *call = given->call;
    lua_State *L = call->L;
    given->copier = sgl_new_copier(L);
    given->copier.find_copies = find_copies;
    given->copier.translate = translate;
    lua_getiuservalue(L, call->view, SGL_WORLD_DATA);
    given->data = lua_gettop(L);
    sgl_push_constant(call, SGL_ENTITY_KEY);
    bool has_data = false;
    EACH_PAIR (original, copy, given) {
        attach_blanks(call, original, copy);
        has_data |= lua_rawgeti(L, given->data, (sg_slot)original) != LUA_TNIL;
        lua_pop(L, 1);
    }
    if (has_data)
        EACH_PAIR (original, copy, given)
            make_data_duplicate(given, original, copy);
    EACH_PAIR (original, copy, given)
        copy_components(given, original, copy, given->data + 1);
    sgl_finish_copying(&given->copier);
}

/* `Tags`, `Components`, `Children` and `Data` add to what was copied. The other options replace it.
 */
static void apply_options(const sgl_call *call) {
    lua_State *L = call->L;
    sgl_spec spec;
    sgl_read_spec_keys(L, SGL_ARGUMENT, "options", true, &spec);
    sgl_configure(call, &spec);
    if (sgl_spec_has(&spec, SGL_SPEC_DATA)) {
        int given = spec.values + SGL_SPEC_DATA;
        sgl_check_table(L, given, "Data");
        lua_getfield(L, 1, "Data");
        if (sgl_is_registered(L, lua_gettop(L))) /* so the original has this very table */
            sgl_error(L, "cannot add to its Data, which is a registered table");
        for (lua_pushnil(L); lua_next(L, given); lua_rawset(L, -4)) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
        }
    }
    sgl_add_contents(call, &spec, SGL_ARGUMENT, false);
}

static void complete_clone(const sgl_call *call, void *context) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    cloning *given = context;
    given->call = call;
    sgl_batch batch = sgl_open_batch(world);
    if (sg_is_valid(world->core, given->top) && has_lua_values(call, given->top))
        copy_lua_values(given);
    if (given->parent)
        SGL_TRY(L, world,
                sg_set_parent(world->core, given->top_copy, given->parent, SG_KEEP_LOCAL));
    uint32_t copied = world->runtime.batched_count;
    if (!lua_isnil(L, SGL_ARGUMENT))
        apply_options(call);
    if (world->runtime.batched_count != copied) { /* parents must come first again */
        if (!sgl_reserve_batches(world, batch + world->runtime.counts.attached_count))
            sgl_status_error(L, SG_ERROR_MEMORY);
        sgl_close_batch(world, batch);
        sgl_gather(world, given->top_copy, false);
    }
}

static int clone(lua_State *L) {
    const sgl_entity *self = sgl_writable_self(L);
    sgl_world *world = self->world;
    cloning given = {.top = self->id, .parent = sg_get_parent(world->core, self->id)};
    bool playing = false;
    lua_settop(L, 2);
    if (!lua_isnil(L, 2)) {
        sgl_spec spec;
        sgl_read_spec_keys(L, 2, "options", true, &spec);
        if (sgl_spec_has(&spec, SGL_SPEC_PARENT))
            given.parent = sgl_check_entity(L, spec.values + SGL_SPEC_PARENT, "Parent", world)->id;
        if (sgl_spec_has(&spec, SGL_SPEC_PLAYING))
            playing = sgl_check_boolean(L, spec.values + SGL_SPEC_PLAYING, "Playing");
        lua_settop(L, 2);
    }
    sgl_call call = sgl_begin_call(L, 1);
    sgl_adopt(&call);
    sgl_entity *copy = sgl_push_upcoming_entity(L, call.view);
    int top = lua_gettop(L);
    SGL_TRY(L, world, sg_clone_subtree(world->core, self->id, playing, &copy->id));
    given.top_copy = copy->id;
    if (!sgl_copy_origins(L, 1, top)) {
        sgl_destroy(&call, copy->id);
        return lua_error(L);
    }
    return sgl_complete(&call, top, 2, complete_clone, &given);
}

void sgl_open_clone(lua_State *L) {
    static const luaL_Reg methods[] = {{"Clone", clone}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, methods);
}
