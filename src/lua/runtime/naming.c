/* Naming an entity in a message. */
#include "core/graph/names.h"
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

/* An exact path costs the entity's depth, and a count of the namesakes before each step. */
static bool has_cheap_path(const sg_world *core, sg_slot slot) {
    int steps = 256;
    for (; core->nodes[slot].parent && steps-- > 0; slot = core->nodes[slot].parent) {
        sg_name_key name = sg_key_of(core, slot);
        for (sg_slot other = sg_first_named(core, core->nodes[slot].parent, &name);
             other != slot && steps > 0; steps--)
            other = sg_next_namesake(core, other, &name);
    }
    return steps > 0;
}

const char *sgl_push_brief_label(lua_State *L, const sgl_world *world, sg_entity id) {
    if (!sg_is_in_scene(world->core, id) || has_cheap_path(world->core, (sg_slot)id))
        return sgl_push_label(L, world, id);
    char path[SGL_BRIEF_PATH];
    sgl_write_brief_path(world->core, id, path);
    return lua_pushfstring(L, "%s (entity #%I)", path, (lua_Integer)id);
}

/* Writes the text just before `start`, if it fits after `limit`. */
static bool prepend(char **start, const char *limit, const char *text, size_t length) {
    if ((size_t)(*start - limit) < length)
        return false;
    memcpy(*start -= length, text, length);
    return true;
}

static bool prepend_name(char **start, const char *limit, const char *name, size_t length) {
    static const char digits[] = "0123456789ABCDEF";
    bool fits = length > 0 || prepend(start, limit, "(unnamed)", strlen("(unnamed)"));
    while (fits && length-- > 0) {
        unsigned char byte = (unsigned char)name[length];
        const char control[] = {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        if (byte < ' ' || byte == 0x7F)
            fits = prepend(start, limit, control, sizeof control);
        else if (byte == '.' || byte == '[' || byte == '\\')
            fits = prepend(start, limit, (const char[]){'\\', (char)byte}, 2);
        else
            fits = prepend(start, limit, name + length, 1);
    }
    return fits;
}

void sgl_write_brief_path(const sg_world *core, sg_entity id, char path[SGL_BRIEF_PATH]) {
    static const char cut[] = "'... ";
    sg_slot slot = sg_slot_of(core, id);
    char *end = path + SGL_BRIEF_PATH, *start = end, *limit = path + strlen(cut);
    path[0] = '\0';
    if (!slot)
        return;
    bool fits = prepend(&start, limit, "'", 2);
    for (bool last = true; fits && slot > SG_ROOT_SLOT; slot = core->nodes[slot].parent) {
        size_t length = 0;
        const char *name = sg_get_name(core, sg_id_of(core, slot), &length);
        fits =
            (last || prepend(&start, limit, ".", 1)) && prepend_name(&start, limit, name, length);
        last = false;
    }
    while (!fits && (*start & 0xC0) == 0x80) /* the rest of a character that was cut */
        start++;
    prepend(&start, path, cut, fits ? 1 : strlen(cut));
    memmove(path, start, (size_t)(end - start));
}
