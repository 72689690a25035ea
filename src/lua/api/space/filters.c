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
    const sgl_class *class = sgl_check_class(L, first + COMPONENT, "Component");
    return sgl_is_on_every_collider(class) ? 0 : first + COMPONENT;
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
