#include "lua/handles.h"

#include "core/edit/entity.h"
#include "core/transform/pose.h"
#include "lua/arguments.h"
#include "lua/text.h"
#include "lua/values.h"

const sgl_type sgl_world_type = {"world", sizeof(sgl_world)};
const sgl_type sgl_entity_type = {"entity", sizeof(sgl_entity)};
const char sgl_origin_failure = 0;

sgl_world *sgl_check_world(lua_State *L, int index, const char *name) {
    sgl_world *world = sgl_check(L, index, name, &sgl_world_type);
    if (!world->core)
        sgl_status_error(L, SG_ERROR_CLOSED);
    return world;
}

const sgl_entity *sgl_check_entity(lua_State *L, int index, const char *name,
                                   const sgl_world *world) {
    const sgl_entity *entity = sgl_check(L, index, name, &sgl_entity_type);
    if (world && entity->world != world)
        sgl_error(L, "%s (%s) belongs to another world", name, sgl_push_entity_label(L, index));
    if (sg_is_valid(entity->world->core, entity->id))
        return entity;
    if (!entity->world->core || index == 1)
        sgl_status_error(L, sg_absence(entity->world->core));
    sgl_error(L, "%s (%s) is destroyed", name, sgl_push_entity_label(L, index));
}

sg_entity sgl_check_element(lua_State *L, const char *list, size_t position,
                            const sgl_world *world) {
    int index = lua_gettop(L);
    const sgl_entity *entity = sgl_test(L, index, &sgl_entity_type);
    if (entity && entity->world == world && sg_is_valid(world->core, entity->id))
        return entity->id;
    const char *name = lua_pushfstring(L, "%s[%I]", list, (lua_Integer)position);
    return sgl_check_entity(L, index, name, world)->id;
}

void sgl_push_world_value(lua_State *L, int owner, int user_value) {
    if (sgl_test(L, owner, &sgl_world_type))
        lua_pushvalue(L, owner);
    else
        lua_getiuservalue(L, owner, 1);
    lua_getiuservalue(L, -1, user_value);
}

static sgl_entity *new_handle(lua_State *L, int world_index, sg_entity id) {
    sgl_entity *entity = sgl_new(L, &sgl_entity_type, 1);
    entity->world = lua_touserdata(L, world_index);
    entity->id = id;
    lua_pushvalue(L, world_index);
    lua_setiuservalue(L, -2, 1);
    return entity;
}

/* Pushes what the table holds at the entity's slot: its userdata, an earlier one's, or nil. */
static bool push_cached(lua_State *L, int handles, sg_entity id) {
    lua_rawgeti(L, handles, (sg_slot)id);
    const sgl_entity *cached = lua_touserdata(L, -1);
    return cached && cached->id == id;
}

void sgl_push_entity(lua_State *L, int owner, sg_entity id) {
    int world_index = lua_gettop(L) + 1, handles = world_index + 1;
    sgl_push_world_value(L, owner, SGL_WORLD_HANDLES);
    const sgl_world *world = lua_touserdata(L, world_index);
    if (!sg_is_valid(world->core, id))
        lua_pushnil(L);
    else if (!push_cached(L, handles, id)) {
        new_handle(L, world_index, id);
        /* That allocation may have run a finalizer, which asked for the entity or destroyed it. */
        if (!push_cached(L, handles, id)) {
            lua_pop(L, 1);
            if (sg_is_valid(world->core, id)) {
                lua_pushvalue(L, -1);
                lua_rawseti(L, handles, (sg_slot)id);
            }
        }
    }
    lua_copy(L, -1, world_index);
    lua_settop(L, world_index);
}

sgl_entity *sgl_push_upcoming_entity(lua_State *L, int world_index) {
    sgl_entity *entity = new_handle(L, world_index, SG_NO_ENTITY);
    if (!entity->world->core)
        sgl_status_error(L, SG_ERROR_CLOSED);
    lua_getiuservalue(L, world_index, SGL_WORLD_HANDLES);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, sg_upcoming_slot(entity->world->core));
    lua_pop(L, 1);
    return entity;
}

sg_entity *sgl_push_id_buffer(lua_State *L, size_t count) {
    return lua_newuserdatauv(L, count * sizeof(sg_entity), 0);
}

void sgl_push_entities(lua_State *L, int owner, const sg_entity *ids, size_t count) {
    lua_createtable(L, (int)count, 0);
    lua_Integer length = 0;
    for (size_t i = 0; i < count; i++) {
        sgl_push_entity(L, owner, ids[i]);
        if (lua_isnil(L, -1))
            lua_pop(L, 1);
        else
            lua_rawseti(L, -2, ++length);
    }
}

const char *sgl_push_path(lua_State *L, const sgl_world *world, sg_entity source, sg_entity id) {
    char small[256], *buffer = small;
    size_t capacity = sizeof small, length = 0;
    int result = lua_gettop(L) + 1;
    sg_status status = SG_OK;
    while ((status = sg_get_path(world->core, source, id, buffer, capacity, &length)) == SG_OK &&
           length >= capacity) {
        lua_settop(L, result - 1);
        capacity = length + 1;
        buffer = lua_newuserdatauv(L, capacity, 0);
    }
    if (status == SG_OK)
        lua_pushlstring(L, buffer, length);
    else
        lua_pushnil(L);
    lua_copy(L, -1, result);
    lua_settop(L, result);
    return lua_tostring(L, result);
}

const char *sgl_push_label(lua_State *L, const sgl_world *world, sg_entity id) {
    if (id == SG_ROOT_SLOT)
        return lua_pushliteral(L, "the simulation entity");
    if (!sg_is_valid(world->core, id))
        return lua_pushfstring(L, "entity #%I", (lua_Integer)id);
    int result = lua_gettop(L) + 1;
    size_t length = 0;
    const char *text = sgl_push_path(L, world, SG_NO_ENTITY, id);
    if (text)
        sgl_push_quoted(L, text, lua_rawlen(L, -1));
    else {
        text = sg_get_name(world->core, id, &length);
        text = lua_pushlstring(L, text, length);
        lua_pushfstring(L, "%s (outside the scene)", sgl_push_quoted(L, text, length));
    }
    lua_copy(L, -1, result);
    lua_settop(L, result);
    return lua_tostring(L, result);
}

const char *sgl_push_entity_label(lua_State *L, int index) {
    const sgl_entity *entity = lua_touserdata(L, index);
    return sgl_push_label(L, entity->world, entity->id);
}

void sgl_status_error(lua_State *L, sg_status status) {
    if (status == SG_ERROR_ORIGIN && lua_touserdata(L, -1) == &sgl_origin_failure) {
        lua_pop(L, 1);
        lua_error(L);
    }
    if (status == SG_ERROR_CYCLE && sgl_test(L, 2, &sgl_entity_type))
        sgl_error(L, "linking it to %s would close a cycle of parent and origin links",
                  sgl_push_entity_label(L, 2));
    sgl_error(L, "%s", sg_status_text(status));
}

bool sgl_postpone_collection(lua_State *L, const sgl_world *world) {
    if (sg_check_writable(world->core) != SG_ERROR_BUSY)
        return false;
    sgl_finalize_again(L);
    return true;
}

int sgl_read_target(lua_State *L, int index, const char *name, sgl_world *world, sg_vec3 *point) {
    if (!sgl_test(L, index, &sgl_entity_type))
        return sgl_read_vec3(L, index, name, point);
    sg_entity id = sgl_check_entity(L, index, name, world)->id;
    sg_transform global;
    SGL_TRY(L, world, sg_get_global_parts(world->core, id, &global, SG_TRANSLATION));
    *point = global.translation;
    return index + 1;
}

sg_space sgl_check_space(lua_State *L, int index) {
    static const char *const spaces[] = {[SG_SPACE_OBJECT] = "object",
                                         [SG_SPACE_INERTIAL] = "inertial",
                                         [SG_SPACE_WORLD] = "world",
                                         NULL};
    return (sg_space)sgl_check_choice(L, index, "space", spaces);
}

bool sgl_check_facing(lua_State *L, int index) {
    static const char *const facings[] = {"+Z", "-Z", NULL};
    return sgl_check_choice(L, index, "Facing", facings) == 1;
}
