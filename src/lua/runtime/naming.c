/* Naming an entity in a message. */
#include "embed/entities.h"
#include "lua/runtime/handles.h"
#include "lua/support/text.h"

const char *sgl_push_label(lua_State *L, const sgl_world *world, sg_entity id) {
    if (id == SG_ROOT_SLOT)
        return lua_pushliteral(L, "the simulation entity");
    if (!sg_is_valid(world->core, id))
        return lua_pushfstring(L, "entity #%I", (lua_Integer)(id & ~SGL_DEAD_ID));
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
    return sgl_push_brief_label(L, entity->world, entity->id);
}

const char *sgl_push_brief_label(lua_State *L, const sgl_world *world, sg_entity id) {
    if (!sg_is_in_scene(world->core, id) || sg_has_cheap_path(world->core, (sg_slot)id))
        return sgl_push_label(L, world, id);
    char path[SG_BRIEF_PATH];
    sg_write_brief_path(world->core, id, path);
    return lua_pushfstring(L, "%s (entity #%I)", path, (lua_Integer)id);
}
