/* Built-in components on entities. lua/fields/fields.h says where their values are kept. A class
 * has such fields if its `builtin` is not NULL. */
#ifndef SGL_RUNTIME_BUILTINS_H
#define SGL_RUNTIME_BUILTINS_H

#include "lua/fields/fields.h"
#include "lua/runtime/components.h"

/* Defining them. These are called while the module opens. */

/* Adds methods to the type's first class, and so to all of its classes. */
void sgl_add_builtin_methods(lua_State *L, const sg_pool_type *type, const luaL_Reg *methods);

/* Defines a class. The library's Lua makes `sg.<name>` of it. */
void sgl_define_builtin(lua_State *L, const sgl_builtin *builtin);

/* For such a method. Raises unless index 1 is a component of that type which is on an entity. The
 * entity then takes its place at index 1, where errors look for it, and is returned. */
const sgl_entity *sgl_builtin_self(lua_State *L, const sg_pool_type *type);

/* The same for any argument. It pushes the entity. */
const sgl_entity *sgl_check_builtin(lua_State *L, int index, const char *name,
                                    const sg_pool_type *type);

/* Working on one */

/* Pushes the three values that a subject needs, for the built-in component at `object`. */
sgl_subject sgl_open_subject(lua_State *L, int object);

/* The same, faster, for a caller that has the class and its members at hand, and has pushed the
 * component's `Entity` field. It pushes one more value. */
sgl_subject sgl_finish_subject(lua_State *L, int object, const sgl_class *class, int defaults);

/* Raises unless it is SG_OK. */
static inline void sgl_check_status(lua_State *L, sg_status status) {
    if (status != SG_OK)
        sgl_status_error(L, status);
}

/* The component at `object` has just been attached by a script, or is about to be detached. Both
 * can raise. */
void sgl_builtin_added(lua_State *L, int object);
void sgl_builtin_removing(lua_State *L, int object);

/* Gives a clone's component the original's own values. The core has copied the record. */
void sgl_clone_own_values(lua_State *L, int original, int copy);

/* Pushes a new component, with no fields, of one of the type's classes. */
void sgl_push_blank_builtin(lua_State *L, const sg_pool_type *type, uint32_t variant);

/* Pushes the table of a built-in class's own defaults, by key. It must not be edited. */
void sgl_push_builtin_defaults(lua_State *L, const sgl_builtin *builtin);

/* Saving and loading. A file holds a component's record, these marks, and the few values that only
 * Lua holds. */

/* Each has a bit for each field, by its place in the record's list of fields. */
typedef struct sgl_field_marks {
    uint64_t assigned; /* the value is the component's own, and does not follow its class's */
    uint64_t integers; /* and its whole numbers are integers */
} sgl_field_marks;

/* For the component at `object`, which is on an entity. Pushes a new table of the values that the
 * record cannot give back, by key and with views thawed; or, in the usual case, pushes nil and
 * allocates nothing. Such values are a renderer's handle, a filter that names a class, and all the
 * fields of a component that has no record. A level clears the marks of `running` fields. */
sgl_field_marks sgl_push_unrecorded_values(lua_State *L, int object);

/* Pushes a new table of all that the component at `object` would need to be made again, by key and
 * with views thawed: its own values, and those defaults of a script's class that differ from the
 * built-in ones. It may be on an entity or on none. */
void sgl_push_own_fields(lua_State *L, int object);

/* Follows sgl_attach, for a component with no own values whose entity has its record already. The
 * record keeps its values, but a field that is not marked as assigned and has the built-in default
 * takes its class's default. It reads no file, so a mesh collider's triangles are left to the
 * caller. If there is no such record, the component is added with its defaults. It can raise. */
void sgl_take_record_values(lua_State *L, int object, sgl_field_marks marks);

/* Assigns each built-in field in the table at `values` to the component at `object`, which may be
 * on an entity or on none. It checks them, reads no file, and passes over other keys. */
void sgl_set_builtin_fields(lua_State *L, int object, int values);

#endif
