#include "lua/runtime/handles.h"

#include "embed/entities.h"
#include "embed/storage.h"
#include "lua/runtime/call.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"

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

const sgl_entity *sgl_writable_self(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_status status =
        sg_check_editable(self->world->core, sg_slot_of(self->world->core, self->id));
    if (status != SG_OK)
        sgl_status_error(L, status);
    return self;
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

/* Invalidates for good the handle on top of the stack, which has left the table of handles.
 * Otherwise a Restore that gives its id to another entity would bring it back to life. */
static void retire(lua_State *L) {
    sgl_entity *handle = lua_touserdata(L, -1);
    if (handle)
        handle->id |= SGL_DEAD_ID;
}

static void forget(lua_State *L, int table, sg_slot slot) {
    if (lua_rawgeti(L, table, slot) != LUA_TNIL) { /* or clearing it could allocate */
        lua_pushnil(L);
        lua_rawseti(L, table, slot);
    }
    lua_pop(L, 1);
}

/* Makes the userdata on top of the stack the slot's. If the host destroyed the entity that had the
 * slot before, its Data is still there. */
static void cache_handle(lua_State *L, int world_index, int handles, sg_slot slot) {
    if (lua_rawgeti(L, handles, slot) != LUA_TNIL) {
        retire(L);
        lua_getiuservalue(L, world_index, SGL_WORLD_DATA);
        forget(L, lua_gettop(L), slot);
        lua_pop(L, 1);
    }
    lua_copy(L, -2, -1);
    lua_rawseti(L, handles, slot);
}

void sgl_note_birth(lua_State *L, int world_index, uint32_t number) {
    if (!number)
        return;
    lua_getiuservalue(L, world_index, SGL_WORLD_BIRTHS);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, number);
    lua_pop(L, 1);
}

int sgl_push_slot_tables(lua_State *L, int world_index) {
    int first = lua_gettop(L) + 1;
    for (int value = SGL_WORLD_HANDLES; value <= SGL_WORLD_DATA; value++)
        lua_getiuservalue(L, world_index, value);
    return first;
}

void sgl_forget_slot(lua_State *L, const sgl_world *world, int tables, sg_slot slot) {
    if (lua_rawgeti(L, tables, slot) != LUA_TNIL) {
        if (world->may_reissue_ids) /* otherwise there is no need, and this saves a cache miss */
            retire(L);
        lua_pushnil(L);
        lua_rawseti(L, tables, slot);
    }
    lua_pop(L, 1);
    if (world->has_had_origin_object)
        forget(L, tables + SGL_WORLD_ORIGINS - SGL_WORLD_HANDLES, slot);
    if (world->has_had_data)
        forget(L, tables + SGL_WORLD_DATA - SGL_WORLD_HANDLES, slot);
}

bool sgl_push_data(lua_State *L, int owner, sg_entity id) {
    int world_index = lua_gettop(L) + 1;
    sgl_push_world_value(L, owner, SGL_WORLD_HANDLES);
    if (lua_istable(L, -1) && push_cached(L, world_index + 1, id)) {
        lua_getiuservalue(L, world_index, SGL_WORLD_DATA);
        lua_rawgeti(L, -1, (sg_slot)id);
    } else
        lua_pushnil(L);
    lua_replace(L, world_index);
    lua_settop(L, world_index);
    return !lua_isnil(L, -1);
}

void sgl_set_data(lua_State *L, int entity, int data) {
    const sgl_entity *owner = lua_touserdata(L, entity);
    if (!sg_is_valid(owner->world->core, owner->id))
        sgl_status_error(L, sg_absence(owner->world->core));
    owner->world->has_had_data = true;
    sgl_push_world_value(L, entity, SGL_WORLD_DATA);
    lua_pushvalue(L, data);
    lua_rawseti(L, -2, (sg_slot)owner->id);
    lua_pop(L, 2);
}

void sgl_swap_origin(lua_State *L, int index) {
    const sgl_entity *entity = lua_touserdata(L, index);
    int value = lua_gettop(L);
    sgl_push_world_value(L, index, SGL_WORLD_ORIGINS);
    if (lua_rawgeti(L, -1, (sg_slot)entity->id) != LUA_TNIL || !lua_isnil(L, value)) {
        entity->world->has_had_origin_object = true;
        lua_pushvalue(L, value);
        lua_rawseti(L, -3, (sg_slot)entity->id);
    }
    lua_copy(L, -1, value);
    lua_settop(L, value);
}

void sgl_forget_origin(lua_State *L, int index) {
    lua_pushnil(L);
    sgl_swap_origin(L, index);
    lua_pop(L, 1);
}

void sgl_push_dead_entity(lua_State *L, int owner, sg_entity id) {
    int world_index = lua_gettop(L) + 1;
    sgl_push_world_value(L, owner, SGL_WORLD_HANDLES);
    new_handle(L, world_index, id | SGL_DEAD_ID);
    lua_replace(L, world_index);
    lua_settop(L, world_index);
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
                sgl_note_birth(L, world_index, sg_birth_number(world->core, id));
                cache_handle(L, world_index, handles, (sg_slot)id);
            } else
                retire(L);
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
    cache_handle(L, world_index, lua_gettop(L) - 1, sg_upcoming_slot(entity->world->core));
    lua_pop(L, 2);
    return entity;
}

sg_entity *sgl_push_id_buffer(lua_State *L, size_t count) {
    return lua_newuserdatauv(L, count * sizeof(sg_entity), 0);
}

void sgl_push_entities(lua_State *L, int owner, const sg_entity *ids, size_t count) {
    owner = lua_absindex(L, owner);
    lua_createtable(L, (int)count, 0);
    int list = lua_gettop(L), handles = list + 2;
    sgl_push_world_value(L, owner, SGL_WORLD_HANDLES);
    const sgl_world *world = lua_touserdata(L, list + 1);
    lua_Integer length = 0;
    for (size_t i = 0; i < count; i++) {
        if (!sg_slot_of(world->core, ids[i]))
            continue;
        if (!push_cached(L, handles, ids[i])) {
            lua_pop(L, 1);
            sgl_push_entity(L, owner, ids[i]);
        }
        lua_rawseti(L, list, ++length);
    }
    lua_settop(L, list);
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

void sgl_charge_now(lua_State *L, sgl_world *world) {
    size_t growth = sg_allocated_bytes(world->core) - world->runtime.charged_bytes;
    world->runtime.charged_bytes += growth;
    /* With a single world, no dropped one can be waiting. */
    if (world->runtime.shared->open_worlds > 1)
        sgl_charge_collector(L, growth);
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

sg_world *sg_lua_to_world(lua_State *L, int index) {
    const sgl_world *world = sgl_test(L, index, &sgl_world_type);
    return world ? world->core : NULL;
}

sg_entity sg_lua_to_entity(lua_State *L, int index) {
    const sgl_entity *entity = sgl_test(L, index, &sgl_entity_type);
    return entity && sg_is_valid(entity->world->core, entity->id) ? entity->id : SG_NO_ENTITY;
}
