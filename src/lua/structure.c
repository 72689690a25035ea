/* Changes to the hierarchy, for the Lua half, which runs the hooks around them. */
#include "core/edit/entity.h"
#include "core/edit/hierarchy.h"
#include "core/graph/select.h"
#include "core/transform/pose.h"
#include "lua/arguments.h"
#include "lua/handles.h"
#include "lua/module.h"
#include "lua/origin.h"

/* As SGL_TRY, for a change that the Lua half knows of, and so is not the host's. */
#define EDIT(L, world, call)                                                                       \
    do {                                                                                           \
        (world)->host_edited |= sg_take_watched_edits((world)->core);                              \
        SGL_TRY(L, world, call);                                                                   \
        sg_take_watched_edits((world)->core);                                                      \
    } while (0)

static int take_host_edits(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "self");
    lua_pushboolean(L, sg_take_watched_edits(world->core) || world->host_edited);
    world->host_edited = false;
    return 1;
}

static sg_entity optional_parent(lua_State *L, const sgl_world *world) {
    return lua_isnoneornil(L, 2) ? SG_NO_ENTITY : sgl_check_entity(L, 2, "parent", world)->id;
}

static sg_keep optional_keep(lua_State *L) {
    return lua_toboolean(L, 3) ? SG_KEEP_GLOBAL : SG_KEEP_LOCAL;
}

static int check_parent(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_entity parent = optional_parent(L, self->world);
    SGL_TRY(L, self->world, sg_check_parent(self->world->core, self->id, parent, optional_keep(L)));
    return 0;
}

static int set_parent(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_entity parent = optional_parent(L, self->world);
    EDIT(L, self->world, sg_set_parent(self->world->core, self->id, parent, optional_keep(L)));
    return 0;
}

static int move_before(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sg_entity sibling = sgl_check_entity(L, 2, "sibling", self->world)->id;
    SGL_TRY(L, self->world, sg_move_before(self->world->core, self->id, sibling));
    return 0;
}

static int next_sibling(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sgl_push_entity(L, 1, sg_next_sibling(self->world->core, self->id));
    return 1;
}

enum { HANDLES = 3, ORIGINS = 5 };

/* It only empties entries that exist, so it cannot raise. */
static void forget(void *user, sg_entity id) {
    lua_State *L = user;
    for (int table = HANDLES; table <= ORIGINS; table += ORIGINS - HANDLES) {
        if (lua_rawgeti(L, table, (sg_slot)id) != LUA_TNIL) {
            lua_pushnil(L);
            lua_rawseti(L, table, (sg_slot)id);
        }
        lua_pop(L, 1);
    }
}

static int destroy(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    lua_settop(L, 1);
    sgl_push_world_value(L, 1, SGL_WORLD_HANDLES);
    sgl_push_world_value(L, 1, SGL_WORLD_ORIGINS);
    EDIT(L, self->world, sg_destroy_telling(self->world->core, self->id, forget, L));
    return 0;
}

static int clone(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sgl_world *world = self->world;
    lua_settop(L, 1);
    lua_getiuservalue(L, 1, 1);
    sgl_entity *copy = sgl_push_upcoming_entity(L, 2);
    EDIT(L, world, sg_clone(world->core, self->id, &copy->id));
    if (!sgl_copy_origins(L, 1, 3)) {
        sg_destroy(world->core, copy->id);
        lua_error(L);
    }
    return 1;
}

static int twins(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    const sgl_world *world = self->world;
    sg_entity top = sgl_check_entity(L, 2, "copy", world)->id, twin = top;
    bool watched_only = lua_toboolean(L, 3);
    sgl_push_world_value(L, 1, SGL_WORLD_HANDLES);
    int handles = lua_gettop(L);
    lua_newtable(L);
    for (sg_entity id = self->id; id && twin; id = sg_next_descendant(world->core, self->id, id)) {
        bool wanted = watched_only ? sg_is_watched(world->core, id)
                                   : lua_rawgeti(L, handles, (sg_slot)id) != LUA_TNIL;
        if (wanted) {
            sgl_push_entity(L, 1, id);
            sgl_push_entity(L, 1, twin);
            lua_rawset(L, handles + 1);
        }
        lua_settop(L, handles + 1);
        twin = sg_next_descendant(world->core, top, twin);
    }
    return 1;
}

static int set_enabled(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    bool on = sgl_check_boolean(L, 2, "Enabled");
    EDIT(L, self->world, sg_set_option(self->world->core, self->id, SG_OPTION_ENABLED, on));
    return 0;
}

static int presence(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    lua_pushboolean(L, sg_is_in_scene(self->world->core, self->id));
    lua_pushboolean(L, sg_is_active(self->world->core, self->id));
    lua_pushboolean(L, sg_get_option(self->world->core, self->id, SG_OPTION_ENABLED));
    return 3;
}

static int has_transform(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    lua_pushboolean(L, sg_has_transform(self->world->core, self->id));
    return 1;
}

static int set_has_transform(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    bool present = lua_toboolean(L, 2);
    SGL_TRY(L, self->world, sg_set_has_transform(self->world->core, self->id, present));
    if (!present)
        sgl_forget_origin(L, 1);
    return 0;
}

static int watch(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    SGL_TRY(L, self->world, sg_set_watched(self->world->core, self->id, lua_toboolean(L, 2)));
    return 0;
}

void sgl_open_structure(lua_State *L) {
    static const luaL_Reg natives[] = {{"take_host_edits", take_host_edits},
                                       {"check_parent", check_parent},
                                       {"set_parent", set_parent},
                                       {"move_before", move_before},
                                       {"next_sibling", next_sibling},
                                       {"destroy", destroy},
                                       {"clone", clone},
                                       {"twins", twins},
                                       {"set_enabled", set_enabled},
                                       {"presence", presence},
                                       {"has_transform", has_transform},
                                       {"set_has_transform", set_has_transform},
                                       {"watch", watch},
                                       {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
}
