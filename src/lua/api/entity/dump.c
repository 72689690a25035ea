/* A subtree as text, one entity a line. */
#include "lua/runtime/handles.h"
#include "lua/support/module.h"
#include "lua/support/text.h"

/* Deeper lines state their depth, so that a long chain's text stays linear. */
enum { DEEPEST_INDENT = 40 };

static void push_printable_name(lua_State *L, const sg_world *core, sg_entity id) {
    size_t length = 0;
    const char *name = sg_get_name(core, id, &length);
    if (length == 0) {
        lua_pushstring(L, id == sg_root(core) ? "(simulation entity)" : "(unnamed)");
        return;
    }
    name = lua_pushlstring(L, name, length);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    sgl_add_printable(&buffer, name, length);
    luaL_pushresult(&buffer);
    lua_remove(L, -2);
}

static void add_line(luaL_Buffer *buffer, const sgl_world *world, sg_entity id, int depth) {
    if (luaL_bufflen(buffer) > 0)
        luaL_addchar(buffer, '\n');
    for (int level = 0; level < depth && level < DEEPEST_INDENT; level++)
        luaL_addstring(buffer, "  ");
    if (depth > DEEPEST_INDENT) {
        lua_pushfstring(buffer->L, "(depth %d) ", depth);
        luaL_addvalue(buffer);
    }
    push_printable_name(buffer->L, world->core, id);
    luaL_addvalue(buffer);
    if (!sg_get_option(world->core, id, SG_OPTION_ENABLED))
        luaL_addstring(buffer, " (disabled)");
}

/* Lines of a negative depth are left out. */
static int push_dump(lua_State *L, const sgl_world *world, sg_entity top, int depth) {
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (sg_entity id = top; id;) {
        if (depth >= 0)
            add_line(&buffer, world, id, depth);
        sg_entity next = sg_next_descendant(world->core, top, id);
        sg_entity parent = sg_get_parent(world->core, next);
        for (depth++; next && id && id != parent; depth--)
            id = sg_get_parent(world->core, id);
        id = next;
    }
    luaL_pushresult(&buffer);
    return 1;
}

static int dump_entity(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    return push_dump(L, self->world, self->id, 0);
}

static int dump_world(lua_State *L) {
    const sgl_world *world = sgl_check_world(L, 1, "self");
    return push_dump(L, world, sg_root(world->core), -1);
}

void sgl_open_dump(lua_State *L) {
    static const luaL_Reg entity_methods[] = {{"Dump", dump_entity}, {NULL, NULL}};
    static const luaL_Reg world_methods[] = {{"Dump", dump_world}, {NULL, NULL}};
    sgl_add_methods(L, &sgl_entity_type, entity_methods);
    sgl_add_methods(L, &sgl_world_type, world_methods);
}
