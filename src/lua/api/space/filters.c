/* Reading filters. */
#include "lua/api/space/space.h"
#include "lua/runtime/components.h"
#include "lua/support/arguments.h"

static const char *const keys[] = {"Tag", "Component", "Ignore", "Triggers", NULL};
enum { TAG, COMPONENT, IGNORE, TRIGGERS, KEY_COUNT };

int sgl_read_filter(lua_State *L, int index, const char *name, const sgl_world *world,
                    sg_filter *filter) {
    int first = sgl_push_options(L, index, name, keys);
    *filter = (sg_filter){0};
    if (!lua_isnil(L, first + TAG))
        filter->tag = sgl_check_string(L, first + TAG, "Tag", &filter->tag_length);
    /* A filter may outlive what it ignores, as a shot does its shooter. */
    const sgl_entity *ignored = sgl_test(L, first + IGNORE, &sgl_entity_type);
    if (ignored && (!world || ignored->world == world))
        filter->ignore = ignored->id;
    else if (!lua_isnil(L, first + IGNORE))
        sgl_check_entity(L, first + IGNORE, "Ignore", world);
    if (!lua_isnil(L, first + TRIGGERS))
        filter->triggers = sgl_check_boolean(L, first + TRIGGERS, "Triggers");
    if (lua_isnil(L, first + COMPONENT))
        return 0;
    /* Whatever has a collider has a component, and a transform. */
    const sgl_class *class = sgl_check_class(L, first + COMPONENT, "Component");
    return !class->base || (class->is_transform && class == class->family) ? 0 : first + COMPONENT;
}

sg_sieve sgl_check_filter(lua_State *L, int index, const char *name, sgl_world *world) {
    if (lua_isnoneornil(L, index))
        return (sg_sieve){0};
    int top = lua_gettop(L);
    sg_filter filter;
    int class = sgl_read_filter(L, index, name, world, &filter);
    sg_label label = SG_NO_LABEL;
    if (class) {
        sgl_call call = sgl_begin_call(L, 1);
        sgl_adopt(&call);
        label = sgl_find_class_label(&call, class);
    }
    sg_sieve sieve = sg_sieve_of(world->core, &filter);
    sieve.class_label = label;
    sieve.blocks_all |= class && !label;
    lua_settop(L, top);
    return sieve;
}

/* (filter, name): checks it, and returns a copy. */
static int copy_filter(lua_State *L) {
    sg_filter filter;
    lua_settop(L, 2);
    sgl_read_filter(L, 1, lua_tostring(L, 2), NULL, &filter);
    lua_newtable(L);
    for (int key = 0; key < KEY_COUNT; key++) {
        lua_pushvalue(L, 3 + key);
        lua_setfield(L, -2, keys[key]);
    }
    return 1;
}

void sgl_open_filters(lua_State *L) {
    static const luaL_Reg natives[] = {{"copy_filter", copy_filter}, {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
}
