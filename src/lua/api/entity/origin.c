#include "lua/api/entity/origin.h"

#include "embed/entities.h"
#include "lua/api/entity/hierarchy.h"
#include "lua/runtime/handles.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

/* Its user value is its entity. */
typedef struct entity_origin {
    const sgl_type *type;
    const sgl_entity *entity;
    unsigned ignored_parts;
} entity_origin;

static const sgl_type entity_origin_type = {"entity_origin", sizeof(entity_origin)};

void sgl_push_entity_origin(lua_State *L, int entity, unsigned ignored_parts) {
    entity = lua_absindex(L, entity);
    entity_origin *origin = sgl_new(L, &entity_origin_type, 1);
    origin->entity = lua_touserdata(L, entity);
    origin->ignored_parts = ignored_parts;
    lua_pushvalue(L, entity);
    lua_setiuservalue(L, -2, 1);
}

static int new_entity_origin(lua_State *L) {
    static const char *const keys[] = {"Entity", "Rotation", "Scale", NULL};
    lua_settop(L, 2);
    int at = sgl_push_options(L, 2, "the argument", keys);
    sgl_check_entity(L, at, "Entity", NULL);
    unsigned ignored_parts = 0;
    for (int key = 1; keys[key]; key++)
        if (!lua_isnil(L, at + key) && !sgl_check_boolean(L, at + key, keys[key]))
            ignored_parts |= key == 1 ? SG_ROTATION : SG_SCALE;
    sgl_push_entity_origin(L, at, ignored_parts);
    return 1;
}

static int cast(lua_State *L) {
    if (!lua_istable(L, 1))
        sgl_type_error(L, 1, "self", "sg.entity_origin (call it with a colon)");
    lua_settop(L, 2);
    if (!sgl_test(L, 2, &entity_origin_type))
        lua_pushnil(L);
    return 1;
}

bool sgl_unpack_entity_origin(lua_State *L, int index, unsigned *ignored_parts) {
    const entity_origin *origin = sgl_test(L, index, &entity_origin_type);
    if (origin) {
        *ignored_parts = origin->ignored_parts;
        lua_getiuservalue(L, index, 1);
    }
    return origin != NULL;
}

static const entity_origin *check_self(lua_State *L) {
    return sgl_check(L, 1, "self", &entity_origin_type);
}

static int get_origin_entity(lua_State *L) {
    check_self(L);
    lua_getiuservalue(L, 1, 1);
    return 1;
}

static int follows_rotation(lua_State *L) {
    lua_pushboolean(L, !(check_self(L)->ignored_parts & SG_ROTATION));
    return 1;
}

static int follows_scale(lua_State *L) {
    lua_pushboolean(L, !(check_self(L)->ignored_parts & SG_SCALE));
    return 1;
}

static int get_origin_transform(lua_State *L) {
    const entity_origin *self = check_self(L);
    sgl_world *world = self->entity->world;
    sg_transform global;
    SGL_TRY(L, world, sg_get_global(world->core, self->entity->id, &global));
    global = sg_without_parts(global, self->ignored_parts);
    sgl_push_transform(L, &global);
    return 1;
}

static int origin_to_string(lua_State *L) {
    const entity_origin *self = check_self(L);
    lua_pushfstring(L, "entity_origin{Entity=%s%s%s}",
                    sgl_push_label(L, self->entity->world, self->entity->id),
                    self->ignored_parts & SG_ROTATION ? ", Rotation=false" : "",
                    self->ignored_parts & SG_SCALE ? ", Scale=false" : "");
    return 1;
}

typedef struct question {
    const sgl_bridge *bridge;
    sg_entity follower;
    sg_transform *answer;
} question;

/* How deeply calls of Lua origins are nested. LuaJIT sets no limit of its own. */
static _Thread_local int nesting;
enum { DEEPEST_NESTING = 200 };

static int ask_protected(lua_State *L) {
    if (nesting > DEEPEST_NESTING)
        sgl_error(L, "C stack overflow");
    const question *asked = lua_touserdata(L, 1);
    sgl_push_view(L, asked->bridge->core);
    if (lua_touserdata(L, 2) != asked->bridge->view)
        sgl_error(L, "the world is being collected");
    lua_getiuservalue(L, 2, SGL_WORLD_ORIGINS);
    lua_rawgeti(L, -1, (sg_slot)asked->follower);
    lua_getfield(L, -1, "GetTransform");
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    if (!sgl_test(L, -1, &sgl_transform_type)) {
        /* An error will name the follower. */
        sgl_push_entity(L, 2, asked->follower);
        lua_replace(L, 1);
    }
    sgl_check_transform(L, lua_gettop(L), "the result of its origin's GetTransform", asked->answer);
    return 0;
}

/* An error cannot be thrown through the core, so it waits on the caller's stack. */
static bool ask_lua_origin(void *user, sg_entity follower, sg_transform *answer) {
    sgl_bridge *bridge = user;
    lua_State *caller = bridge->caller, *L = caller ? caller : bridge->main_thread;
    if (!sgl_has_stack_room(L))
        return false;
    lua_pushcfunction(L, ask_protected);
    lua_pushlightuserdata(L, &(question){bridge, follower, answer});
    bridge->caller = NULL;
    nesting++;
    bool answered = lua_pcall(L, 1, 0, 0) == LUA_OK;
    nesting--;
    bridge->caller = caller;
    if (!answered && caller)
        lua_pushlightuserdata(L, (void *)&sgl_origin_failure);
    else if (!answered)
        lua_pop(L, 1);
    return answered;
}

static bool has_get_transform(lua_State *L, int index) {
    if (!lua_istable(L, index)) {
        if (!lua_isuserdata(L, index) || sgl_type_of(L, index) ||
            luaL_getmetafield(L, index, "__index") == LUA_TNIL)
            return false;
    }
    return lua_getfield(L, index, "GetTransform") == LUA_TFUNCTION;
}

/* Reads the origin at index 2. An entity there is replaced with an entity_origin of it. */
static sg_origin check_origin(lua_State *L, sgl_world *world) {
    if (sgl_test(L, 2, &sgl_entity_type)) {
        sgl_push_entity_origin(L, 2, 0);
        lua_replace(L, 2);
    }
    const entity_origin *origin = sgl_test(L, 2, &entity_origin_type);
    if (origin) {
        lua_getiuservalue(L, 2, 1);
        return (sg_origin){sgl_check_entity(L, lua_gettop(L), "origin", world)->id,
                           origin->ignored_parts, NULL, NULL};
    }
    if (lua_isnil(L, 2))
        sgl_error(L, "origin is nil (to remove the origin, call ResetOrigin)");
    if (!has_get_transform(L, 2))
        sgl_type_error(L, 2, "origin", "an entity or an object with a GetTransform method");
    return (sg_origin){.callback = ask_lua_origin, .user = world->bridge};
}

static int set_origin(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sgl_world *world = self->world;
    lua_settop(L, 3);
    sg_origin origin = check_origin(L, world);
    bool keep_global = sgl_check_keep(L, 3) == SG_KEEP_GLOBAL;
    sg_transform global;
    SGL_TRY(L, world, sg_check_movable(world->core, self->id));
    if (keep_global)
        SGL_TRY(L, world, sg_get_global(world->core, self->id, &global));

    /* The new object goes in first, since the core may ask it. */
    lua_pushvalue(L, 2);
    sgl_swap_origin(L, 1);
    int former = lua_gettop(L);
    sg_status status = SGL_CALL(
        L, world, sg_set_origin_at(world->core, self->id, &origin, keep_global ? &global : NULL));
    if (status == SG_OK)
        return 0;
    lua_pushvalue(L, former);
    sgl_swap_origin(L, 1);
    lua_pop(L, 1);
    if (status == SG_ERROR_CYCLE) {
        lua_getiuservalue(L, 2, 1);
        lua_replace(L, 2);
    }
    sgl_status_error(L, status);
}

static int reset_origin(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_keep keep = sgl_check_keep(L, 2);
    SGL_TRY(L, self->world, sg_set_origin(self->world->core, self->id, NULL, keep));
    sgl_forget_origin(L, 1);
    return 0;
}

static bool is_current(const sgl_entity *follower, const entity_origin *object) {
    sg_origin origin;
    return object && sg_get_origin(follower->world->core, follower->id, &origin) &&
           origin.entity == object->entity->id && origin.ignored_parts == object->ignored_parts;
}

static int get_origin(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    sg_origin origin;
    if (!sg_get_origin(self->world->core, self->id, &origin) ||
        (origin.callback && origin.user != self->world->bridge)) {
        lua_pushnil(L);
        return 1;
    }
    sgl_push_world_value(L, 1, SGL_WORLD_ORIGINS);
    lua_rawgeti(L, -1, (sg_slot)self->id);
    if (origin.callback || is_current(self, sgl_test(L, -1, &entity_origin_type)))
        return 1;
    /* It was set by a clone, a file or the host, so it has no object yet. */
    sgl_push_entity(L, 1, origin.entity);
    sgl_push_entity_origin(L, -1, origin.ignored_parts);
    if (is_current(self, lua_touserdata(L, -1))) {
        lua_pushvalue(L, -1);
        sgl_swap_origin(L, 1);
        lua_pop(L, 1);
    }
    return 1;
}

static int copy_origins_protected(lua_State *L) {
    const sgl_entity *original = lua_touserdata(L, 1), *copy = lua_touserdata(L, 2);
    sgl_world *world = original->world;
    sg_world *core = world->core;
    sgl_push_world_value(L, 1, SGL_WORLD_ORIGINS);
    sg_origin origin;
    for (sg_entity id = original->id, duplicate = copy->id; id && duplicate;
         id = sg_next_descendant(core, original->id, id),
                   duplicate = sg_next_descendant(core, copy->id, duplicate))
        if (sg_get_origin(core, id, &origin) && origin.callback) {
            lua_rawgeti(L, -1, (sg_slot)id);
            lua_rawseti(L, -2, (sg_slot)duplicate);
            SGL_TRY(L, world, sg_set_origin(core, duplicate, &origin, SG_KEEP_LOCAL));
        }
    return 0;
}

bool sgl_copy_origins(lua_State *L, int original, int copy) {
    const sgl_entity *entity = lua_touserdata(L, original);
    if (!sg_has_origin_callbacks(entity->world->core))
        return true;
    lua_pushcfunction(L, copy_origins_protected);
    lua_pushvalue(L, original);
    lua_pushvalue(L, copy);
    return lua_pcall(L, 2, 0, 0) == LUA_OK;
}

void sgl_open_origin(lua_State *L) {
    lua_pushcfunction(L, ask_protected); /* so that it never allocates inside the core */
    lua_pop(L, 1);
    static const luaL_Reg metamethods[] = {{"__tostring", origin_to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"GetTransform", get_origin_transform}, {NULL, NULL}};
    static const sgl_property properties[] = {{"Entity", get_origin_entity, NULL},
                                              {"Rotation", follows_rotation, NULL},
                                              {"Scale", follows_scale, NULL},
                                              {NULL, NULL, NULL}};
    static const luaL_Reg entity_methods[] = {{"SetOrigin", set_origin},
                                              {"GetOrigin", get_origin},
                                              {"ResetOrigin", reset_origin},
                                              {NULL, NULL}};
    sgl_define(L, &entity_origin_type, metamethods);
    sgl_add_methods(L, &entity_origin_type, methods);
    sgl_add_properties(L, &entity_origin_type, properties);
    sgl_add_methods(L, &sgl_entity_type, entity_methods);

    lua_newtable(L);
    lua_pushcfunction(L, cast);
    lua_setfield(L, -2, "Cast");
    lua_newtable(L);
    lua_pushcfunction(L, new_entity_origin);
    lua_setfield(L, -2, "__call");
    lua_pushliteral(L, "entity_origin class");
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    lua_setfield(L, SGL_MODULE, "entity_origin");
}
