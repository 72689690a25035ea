/* The labels by which a world's core knows classes. The world's table of classes maps each
 * description to its label. */
#include "lua/runtime/classes.h"

#include "embed/world.h"
#include "lua/support/module.h"

/* Pushes the description of a class or of a component's class, then the world's table. */
static const sgl_class *push_class_and_table(const sgl_call *call, int index) {
    const sgl_class *class = sgl_push_class_description(call->L, index, SGL_INSTANCE_OF);
    if (!class) {
        lua_pop(call->L, 1);
        class = sgl_push_class_description(call->L, index, SGL_CLASS_ITSELF);
    }
    lua_getiuservalue(call->L, call->view, SGL_WORLD_CLASSES);
    return class;
}

static sg_label label_in(lua_State *L, int table, int description) {
    lua_pushvalue(L, description);
    lua_rawget(L, table);
    sg_label label = (sg_label)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return label;
}

sg_label sgl_find_class_label(const sgl_call *call, int index) {
    lua_State *L = call->L;
    int top = lua_gettop(L);
    push_class_and_table(call, index);
    sg_label label = call->world->core ? label_in(L, top + 2, top + 1) : SG_NO_LABEL;
    lua_settop(L, top);
    return label;
}

void sgl_push_class_of_label(const sgl_call *call, sg_label label) {
    lua_State *L = call->L;
    lua_getiuservalue(L, call->view, SGL_WORLD_CLASSES);
    int table = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if ((sg_label)lua_tointeger(L, -1) == label) {
            lua_getiuservalue(L, -2, SGL_CLASS_RECORD);
            lua_getfield(L, -1, "object");
            lua_copy(L, -1, table);
            lua_settop(L, table);
            return;
        }
    lua_pushnil(L);
    lua_replace(L, table);
}

/* Forgets the classes that only the table refers to, or all, so that they can be collected. */
static void sweep_classes(lua_State *L, sgl_world *world, int table, bool all) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        sg_label label = (sg_label)lua_tointeger(L, -1);
        if (label && !all && sg_label_references(world->core, label) > 1)
            continue;
        sg_release_label(world->core, label);
        world->runtime.class_count -= label != SG_NO_LABEL;
        lua_pushvalue(L, -2);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
    world->runtime.last_class = NULL;
    world->runtime.class_count_after_sweep = world->runtime.class_count;
}

/* It recurses once for each base, of which a class has a hundred at most. */
static sg_label make_label(lua_State *L, sgl_world *world, int table, int description) {
    const sgl_class *class = lua_touserdata(L, description);
    sg_label label = label_in(L, table, description);
    if (label || !class->base)
        return label;
    luaL_checkstack(L, 4, NULL);
    lua_getiuservalue(L, description, SGL_CLASS_BASE);
    sg_label base = make_label(L, world, table, lua_gettop(L));
    lua_pop(L, 1);
    /* The entry comes first, so that a lack of memory cannot lose the label. */
    lua_pushvalue(L, description);
    lua_pushboolean(L, false);
    lua_rawset(L, table);
    label = sg_make_class(world->core, class->name, strlen(class->name), base);
    if (!label)
        sgl_status_error(L, SG_ERROR_MEMORY);
    lua_pushvalue(L, description);
    lua_pushinteger(L, label);
    lua_rawset(L, table);
    world->runtime.class_count++;
    if (class->name_hidden)
        sg_hide_class_name(world->core, label);
    return label;
}

sg_label sgl_make_class_label(const sgl_call *call, int index) {
    enum { FEW_CLASSES = 32 };
    lua_State *L = call->L;
    sgl_runtime *runtime = &call->world->runtime;
    int top = lua_gettop(L);
    if (!call->world->core)
        sgl_status_error(L, SG_ERROR_CLOSED);
    const sgl_class *class = push_class_and_table(call, index);
    sg_label label = label_in(L, top + 2, top + 1);
    if (!label && runtime->class_count > 2 * runtime->class_count_after_sweep + FEW_CLASSES)
        sweep_classes(L, call->world, top + 2, false);
    if (!label)
        label = make_label(L, call->world, top + 2, top + 1);
    runtime->last_class = label ? class : NULL;
    runtime->last_label = label;
    lua_settop(L, top);
    return label;
}

void sgl_release_classes(lua_State *L, int view) {
    if (lua_getiuservalue(L, view, SGL_WORLD_CLASSES) == LUA_TTABLE)
        sweep_classes(L, lua_touserdata(L, view), lua_gettop(L), true);
    lua_pop(L, 1);
}

/* (description): leaves a built-in class's name to a script's class, in all worlds. */
static int hide_class_name(lua_State *L) {
    ((sgl_class *)lua_touserdata(L, 1))->name_hidden = true;
    sgl_push_views(L);
    for (lua_pushnil(L); lua_next(L, 2); lua_settop(L, 3)) {
        const sgl_world *world = lua_touserdata(L, 4);
        sg_label label = lua_getiuservalue(L, 4, SGL_WORLD_CLASSES) == LUA_TTABLE
                             ? label_in(L, 5, 1)
                             : SG_NO_LABEL;
        if (label)
            sg_hide_class_name(world->core, label);
    }
    return 0;
}

void sgl_open_class_labels(lua_State *L) {
    lua_pushcfunction(L, hide_class_name);
    lua_setfield(L, SGL_NATIVE, "hide_class_name");
}
