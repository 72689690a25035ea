/* Making entities from the tables that describe them. */
#include "embed/entities.h"
#include "embed/world.h"
#include "lua/api/entity/spec.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

#define SPAWN_KEYS                                                                                 \
    "Parent", "Name", "Translation", "Rotation", "Scale", "Affine", "Facing", "Enabled", "Data",   \
        "Tags", "Components", "Children"

static const char *const KEYS[] = {SPAWN_KEYS, NULL}, *const CLONE_KEYS[] = {SPAWN_KEYS, "Playing",
                                                                             NULL};

void sgl_read_spec_keys(lua_State *L, int index, const char *name, bool cloning, sgl_spec *spec) {
    *spec = (sgl_spec){.name = "", .local = SG_TRANSFORM_IDENTITY};
    spec->values =
        sgl_push_given_options(L, index, name, cloning ? CLONE_KEYS : KEYS, &spec->given);
}

static void read_values(lua_State *L, sgl_spec *spec) {
    int at = spec->values;
    if (sgl_spec_has(spec, SGL_SPEC_NAME))
        spec->name = sgl_check_string(L, at + SGL_SPEC_NAME, "Name", &spec->name_length);
    if (sgl_spec_has(spec, SGL_SPEC_TRANSLATION))
        spec->local.translation = sgl_check_vec3(L, at + SGL_SPEC_TRANSLATION, "Translation");
    if (sgl_spec_has(spec, SGL_SPEC_ROTATION))
        spec->local.rotation = sgl_check_quat(L, at + SGL_SPEC_ROTATION, "Rotation");
    if (sgl_spec_has(spec, SGL_SPEC_SCALE))
        spec->local.scale = sgl_check_scale(L, at + SGL_SPEC_SCALE, "Scale");
    spec->parts = spec->given >> SGL_SPEC_TRANSLATION & SG_ALL_PARTS;
    if ((spec->has_option[SG_OPTION_AFFINE] = sgl_spec_has(spec, SGL_SPEC_AFFINE)))
        spec->option[SG_OPTION_AFFINE] = sgl_check_boolean(L, at + SGL_SPEC_AFFINE, "Affine");
    if ((spec->has_option[SG_OPTION_FACE_NEGATIVE_Z] = sgl_spec_has(spec, SGL_SPEC_FACING)))
        spec->option[SG_OPTION_FACE_NEGATIVE_Z] = sgl_check_facing(L, at + SGL_SPEC_FACING);
    if ((spec->has_option[SG_OPTION_ENABLED] = sgl_spec_has(spec, SGL_SPEC_ENABLED)))
        spec->option[SG_OPTION_ENABLED] = sgl_check_boolean(L, at + SGL_SPEC_ENABLED, "Enabled");
}

static sg_status set_options(sg_world *core, sg_entity id, const sgl_spec *spec) {
    for (int option = 0; option < SGL_SPEC_OPTIONS; option++)
        if (spec->has_option[option])
            SG_TRY(sg_set_option(core, id, (sg_option)option, spec->option[option]));
    return SG_OK;
}

void sgl_configure(const sgl_call *call, sgl_spec *spec) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    sg_entity id = sgl_self(L)->id;
    read_values(L, spec);
    if (sgl_spec_has(spec, SGL_SPEC_NAME))
        SGL_TRY(L, world, sg_set_name(world->core, id, spec->name, spec->name_length));
    if (spec->parts)
        SGL_TRY(L, world, sg_set_local(world->core, id, &spec->local, spec->parts));
    SGL_TRY(L, world, set_options(world->core, id, spec));
}

/* Pushes the new entity, complete but for its Data, Tags, Components and Children. */
static void push_new(lua_State *L, int view, sgl_spec *spec, sg_entity parent, bool spawning) {
    read_values(L, spec);
    sgl_entity *entity = sgl_push_upcoming_entity(L, view);
    sgl_world *world = entity->world;
    SGL_TRY(L, world,
            sg_create(world->core, parent, spec->name, spec->name_length,
                      spawning || spec->parts ? &spec->local : NULL, &entity->id));
    sg_status status = set_options(world->core, entity->id, spec);
    if (status != SG_OK) {
        sg_free_subtree(world->core, (sg_slot)entity->id, NULL, NULL);
        sgl_status_error(L, status);
    }
}

/* From here on, the entity that is being filled is at index 1, where an error looks for it. */

static void add_tags(const sgl_call *call, int list) {
    lua_State *L = call->L;
    sg_entity id = sgl_self(L)->id;
    lua_Integer count = (lua_Integer)sgl_check_list(L, list, "Tags");
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        if (lua_rawgeti(L, list, i) != LUA_TSTRING) {
            int tag = lua_gettop(L);
            sgl_type_error(L, tag, lua_pushfstring(L, "Tags[%I]", i), "a string");
        }
        size_t length = 0;
        const char *tag = lua_tolstring(L, -1, &length);
        SGL_TRY(L, call->world, sg_add_tag(call->world->core, id, tag, length));
    }
}

static void add_own_things(const sgl_call *call, const sgl_spec *spec, bool fresh) {
    lua_State *L = call->L;
    if (fresh && sgl_spec_has(spec, SGL_SPEC_DATA)) {
        sgl_check_table(L, spec->values + SGL_SPEC_DATA, "Data");
        sgl_set_data(L, 1, spec->values + SGL_SPEC_DATA);
    }
    if (sgl_spec_has(spec, SGL_SPEC_TAGS))
        add_tags(call, spec->values + SGL_SPEC_TAGS);
    if (sgl_spec_has(spec, SGL_SPEC_COMPONENTS))
        sgl_add_components(call, spec->values + SGL_SPEC_COMPONENTS, "Components", fresh);
}

/* The walk over nested Children keeps its stack in a table, with these places for each level. The
 * table also has the specs of all levels as keys, to detect a spec that contains itself. */
enum { LEVEL_ENTITY = 1, LEVEL_SPEC, LEVEL_CHILDREN, LEVEL_DONE, LEVEL_SIZE = LEVEL_DONE };

static void open_level(lua_State *L, int levels, lua_Integer level, int table, int children) {
    sgl_check_list(L, children, "Children");
    const int values[] = {[LEVEL_ENTITY] = 1, [LEVEL_SPEC] = table, [LEVEL_CHILDREN] = children};
    for (int place = LEVEL_ENTITY; place <= LEVEL_CHILDREN; place++) {
        lua_pushvalue(L, values[place]);
        lua_rawseti(L, levels, level + place);
    }
    lua_pushinteger(L, 0);
    lua_rawseti(L, levels, level + LEVEL_DONE);
    lua_pushvalue(L, table);
    lua_pushboolean(L, true);
    lua_rawset(L, levels);
}

/* Pushes the level's next spec and returns its place; or closes the level and returns 0. */
static lua_Integer push_next_child(lua_State *L, int levels, lua_Integer level) {
    lua_rawgeti(L, levels, level + LEVEL_ENTITY);
    lua_replace(L, 1);
    lua_rawgeti(L, levels, level + LEVEL_DONE);
    lua_Integer place = lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, place);
    lua_rawseti(L, levels, level + LEVEL_DONE);
    lua_rawgeti(L, levels, level + LEVEL_CHILDREN);
    if (lua_rawgeti(L, -1, place) != LUA_TNIL)
        return place;
    lua_rawgeti(L, levels, level + LEVEL_SPEC);
    lua_pushboolean(L, false);
    lua_rawset(L, levels);
    return 0;
}

static void read_child(lua_State *L, int levels, lua_Integer place, sgl_spec *spec) {
    int table = lua_gettop(L);
    if (!lua_istable(L, table))
        sgl_type_error(L, table, lua_pushfstring(L, "Children[%I]", place), "a table");
    lua_pushvalue(L, table);
    lua_rawget(L, levels);
    if (lua_toboolean(L, -1))
        sgl_error(L, "Children[%I] contains itself", place);
    sgl_read_spec_keys(L, table, "a child", false, spec);
    if (sgl_spec_has(spec, SGL_SPEC_PARENT))
        sgl_error(L, "Children[%I] cannot have a Parent", place);
}

static void add_children(const sgl_call *call, int table, int children) {
    lua_State *L = call->L;
    lua_pushvalue(L, 1);
    lua_createtable(L, 2 * LEVEL_SIZE, 2);
    int levels = lua_gettop(L);
    open_level(L, levels, 0, table, children);
    for (lua_Integer level = 0; level >= 0; lua_settop(L, levels)) {
        lua_Integer place = push_next_child(L, levels, level);
        if (place == 0) {
            level -= LEVEL_SIZE;
            continue;
        }
        int child = lua_gettop(L);
        sgl_spec spec;
        read_child(L, levels, place, &spec);
        push_new(L, call->view, &spec, sgl_self(L)->id, true);
        lua_replace(L, 1);
        add_own_things(call, &spec, true);
        if (sgl_spec_has(&spec, SGL_SPEC_CHILDREN))
            open_level(L, levels, level += LEVEL_SIZE, child, spec.values + SGL_SPEC_CHILDREN);
    }
    lua_pop(L, 1);
    lua_replace(L, 1);
}

void sgl_add_contents(const sgl_call *call, const sgl_spec *spec, int table, bool fresh) {
    add_own_things(call, spec, fresh);
    if (sgl_spec_has(spec, SGL_SPEC_CHILDREN))
        add_children(call, table, spec->values + SGL_SPEC_CHILDREN);
}

int sgl_complete(const sgl_call *call, int top, int argument, sgl_work complete, void *context) {
    lua_State *L = call->L;
    sgl_world *world = call->world;
    sgl_batch batch = sgl_open_batch(world);
    bool completed = sgl_protect(call, complete, context, top, argument);
    if (!completed || (batch != world->runtime.batched_count && !sgl_has_room_for(call, batch))) {
        int raised = lua_gettop(L);
        sgl_take_back_batch(call, batch);
        sgl_destroy(call, ((const sgl_entity *)lua_touserdata(L, top))->id);
        lua_settop(L, raised);
        if (completed)
            sgl_refuse_nesting(L);
        return lua_error(L);
    }
    sgl_reconcile(call, batch);
    sgl_charge_for_growth(L, world);
    lua_pushvalue(L, top);
    return sgl_finish_call(call, 1);
}

/* Reads Data, Tags, Components and Children again, as this call has a stack of its own. */
static void add_top_contents(const sgl_call *call, void *context) {
    lua_State *L = call->L;
    sgl_spec *spec = context;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    spec->values = lua_gettop(L) + 1 - SGL_SPEC_DATA;
    for (sgl_spec_key key = SGL_SPEC_DATA; key <= SGL_SPEC_CHILDREN; key++)
        if (sgl_spec_has(spec, key))
            lua_getfield(L, SGL_ARGUMENT, KEYS[key]);
        else
            lua_pushnil(L);
    sgl_add_contents(call, spec, SGL_ARGUMENT, true);
}

static int construct(lua_State *L, bool spawning) {
    sgl_world *world = sgl_check_world(L, 1, "self");
    sgl_spec spec;
    sgl_read_spec_keys(L, 2, "the argument", false, &spec);
    sg_entity parent = spawning ? SG_ROOT_SLOT : SG_NO_ENTITY;
    if (sgl_spec_has(&spec, SGL_SPEC_PARENT)) {
        if (!spawning)
            sgl_error(
                L, "unknown key 'Parent' (Spawn takes it; this makes an entity outside the scene)");
        parent = sgl_check_entity(L, spec.values + SGL_SPEC_PARENT, "Parent", world)->id;
    }
    push_new(L, 1, &spec, parent, spawning);
    if (spec.given >> SGL_SPEC_DATA == 0) {
        sgl_charge_for_growth(L, world);
        return 1;
    }
    int top = lua_gettop(L);
    sgl_call call = sgl_begin_call(L, 1);
    return sgl_complete(&call, top, 2, add_top_contents, &spec);
}

SG_FLAT static int spawn(lua_State *L) {
    return construct(L, true);
}

static int new_entity(lua_State *L) {
    return construct(L, false);
}

void sgl_open_spawn(lua_State *L) {
    static const luaL_Reg methods[] = {{"Spawn", spawn}, {"entity", new_entity}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_world_type, methods);
}
