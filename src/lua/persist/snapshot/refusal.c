/* The error for an object that a snapshot could not rewind, with the path of keys that leads to
 * it. */
#include "lua/persist/snapshot/values.h"
#include "lua/runtime/handles.h"

enum { MOST_KEYS_SHOWN = 8 };

/* Pushes ".Name", "[3]" or "[a table]" for the key at `index`. */
static void push_step(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TSTRING)
        lua_pushfstring(L, ".%s", lua_tostring(L, index));
    else {
        lua_pushfstring(L, "[%s]", sgl_push_description(L, index));
        lua_remove(L, -2);
    }
}

SGL_RAISES static void refuse(lua_State *L, const char *subject, const char *verb) {
    sgl_error(L,
              "%s %s an object whose metatable is not registered, so it cannot be rewound; give "
              "sg.Register its metatable (or the object, if it is a constant), or name the "
              "component's field in sg.Transient",
              subject, verb);
}

void sgl_refuse_object(const sgl_table_store *store, int view, uint32_t owner, bool is_key) {
    lua_State *L = store->L;
    const sgl_kept *kept = store->kept;
    const sgl_kept_table *tables = kept->tables;
    luaL_checkstack(L, MOST_KEYS_SHOWN + LUA_MINSTACK, NULL);

    /* All is read before the first allocation, since a finalizer could fill `kept` again. */
    int innermost = lua_gettop(L) + 1, depth = 0;
    if (!is_key) {
        push_key(store, kept->field_count - 1);
        depth++;
    }
    for (; !tables[owner].class && tables[tables[owner].parent].parent != tables[owner].parent;
         owner = tables[owner].parent)
        if (depth++ < MOST_KEYS_SHOWN)
            push_key(store, tables[owner].found_in);
    int outermost = lua_gettop(L);
    if (tables[owner].class) {
        lua_rawgeti(L, store->held_tables, (lua_Integer)owner + 1);
        lua_pushfstring(L, "%s: self", luaL_tolstring(L, -1, NULL));
    } else if (tables[owner].parent == DATA_BY_SLOT) {
        const sgl_world *world = lua_touserdata(L, view);
        sg_entity id = sg_id_of(world->core, (sg_slot)kept->fields[tables[owner].found_in].key);
        lua_pushfstring(L, "%s: Data", sgl_push_label(L, world, id));
    } else
        lua_pushliteral(L, "a timer or a routine: arguments");

    if (depth > MOST_KEYS_SHOWN)
        lua_pushfstring(L, "%s[...]", lua_tostring(L, -1));
    for (int key = outermost; key >= innermost; key--) {
        push_step(L, key);
        lua_concat(L, 2);
    }
    refuse(L, lua_tostring(L, -1), is_key ? "has as a key" : "is");
}

void sgl_check_rewindable_defaults(lua_State *L, int object) {
    if (!sgl_push_unregistered_default(L, object))
        return;
    push_step(L, lua_gettop(L));
    refuse(L,
           lua_pushfstring(L, "the default of %s%s", sgl_class_of(L, object)->name,
                           lua_tostring(L, -1)),
           "is");
}
