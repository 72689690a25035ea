/* Reading filters. */
#include "lua/api/space/space.h"
#include "lua/fields/frozen.h"
#include "lua/runtime/components.h"
#include "lua/support/arguments.h"

const char *const sgl_filter_keys[] = {"Tag", "Component", "Ignore", "Triggers", "Without", NULL};

size_t sgl_count_filter_items(lua_State *L, int index) {
    if (sgl_push_frozen_contents(L, index))
        lua_replace(L, index);
    return lua_istable(L, index) ? lua_rawlen(L, index) : !lua_isnil(L, index);
}

void sgl_push_filter_item(lua_State *L, int index, size_t item) {
    if (lua_istable(L, index))
        lua_rawgeti(L, index, (lua_Integer)item + 1);
    else
        lua_pushvalue(L, index);
}

/* A set, as in `{ enemy = true }`, must not pass for an empty list. */
static size_t check_count(lua_State *L, int index, const char *name, const char *expected) {
    size_t count = sgl_count_filter_items(L, index);
    if (count == 0 && lua_istable(L, index) && sgl_has_entries(L, index))
        sgl_type_error(L, index, name, expected);
    return count;
}

/* The caller's array if that is enough, or else a userdata that stays on the stack. */
static void *room_for(lua_State *L, size_t count, size_t size, void *few, size_t few_size) {
    return count * size <= few_size ? few : lua_newuserdatauv(L, count * size, 0);
}

/* The strings stay on the stack, since a finalizer or a Lua origin could edit the list. */
static const sg_text *read_tags(lua_State *L, int index, const char *name,
                                sg_text few[SGL_FEW_TAGS], size_t *count) {
    *count = 0;
    if (lua_isnil(L, index))
        return NULL;
    *count = check_count(L, index, name, "a string or a list of strings");
    if (*count > SGL_MOST_TAGS)
        sgl_error(L, "%s must list at most %d tags", name, (int)SGL_MOST_TAGS);
    luaL_checkstack(L, (int)*count + LUA_MINSTACK, NULL);
    sg_text *tags = room_for(L, *count, sizeof *few, few, SGL_FEW_TAGS * sizeof *few);
    for (size_t i = 0; i < *count; i++) {
        sgl_push_filter_item(L, index, i);
        tags[i].text = sgl_check_string(L, lua_gettop(L), name, &tags[i].length);
    }
    return tags;
}

static void read_ignored(lua_State *L, int index, const sgl_world *world, sgl_filter *filter) {
    if (lua_isnil(L, index))
        return;
    size_t count = check_count(L, index, "Ignore", "an entity or a list of entities");
    sg_entity *ids = room_for(L, count, sizeof *ids, filter->ignored, sizeof filter->ignored);
    for (size_t i = 0; i < count; i++) {
        sgl_push_filter_item(L, index, i);
        /* A destroyed entity is allowed here, since a filter may outlive what it ignores, as a shot
         * outlives its shooter. */
        const sgl_entity *ignored = sgl_test(L, -1, &sgl_entity_type);
        if (!ignored || (world && ignored->world != world))
            ignored = sgl_check_entity(L, lua_gettop(L), "Ignore", world);
        ids[i] = ignored->id;
        lua_pop(L, 1);
    }
    filter->lists.ignore = ids;
    filter->lists.ignore_count = count;
}

int sgl_read_filter(lua_State *L, int index, const char *name, const sgl_world *world,
                    sgl_filter *filter) {
    if (sgl_push_frozen_contents(L, index))
        index = lua_gettop(L);
    int first = sgl_push_options(L, index, name, sgl_filter_keys);
    sg_query_filter *lists = &filter->lists;
    *lists = (sg_query_filter){0};
    lists->tags = read_tags(L, first + SGL_FILTER_TAG, "Tag", filter->tags, &lists->tag_count);
    lists->without =
        read_tags(L, first + SGL_FILTER_WITHOUT, "Without", filter->without, &lists->without_count);
    read_ignored(L, first + SGL_FILTER_IGNORE, world, filter);
    if (!lua_isnil(L, first + SGL_FILTER_TRIGGERS))
        lists->triggers = sgl_check_boolean(L, first + SGL_FILTER_TRIGGERS, "Triggers");
    /* Every collider has a transform, so such a class filters nothing out. */
    int class = first + SGL_FILTER_COMPONENT;
    filter->class =
        lua_isnil(L, class) || sgl_comes_with_transform(sgl_check_class(L, class, "Component"))
            ? 0
            : class;
    return first;
}

sg_resolved_filter sgl_check_filter(lua_State *L, int index, const char *name, sgl_world *world,
                                    sgl_filter *room) {
    if (lua_isnoneornil(L, index))
        return (sg_resolved_filter){0};
    sgl_read_filter(L, index, name, world, room);
    sg_label label = SG_NO_LABEL;
    if (room->class) {
        sgl_call call = sgl_begin_call(L, 1);
        sgl_adopt(&call);
        label = sgl_find_class_label(&call, room->class);
    }
    sg_resolved_filter resolved = sg_resolve_query_filter(world->core, &room->lists);
    resolved.class_label = label;
    resolved.blocks_all |= room->class && !label;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return resolved;
}
