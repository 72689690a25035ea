/* What C knows of a component class. Classes are made in Lua (runtime/classes.lua), which keeps
 * this description up to date.
 *
 * The metatable of a class's instances holds the description, and so does that of the class's own
 * table. Scripts can reach neither. */
#ifndef SGL_RUNTIME_CLASSES_H
#define SGL_RUNTIME_CLASSES_H

#include "embed/world.h"
#include "lua/runtime/call.h"

typedef struct sgl_class {
    const sgl_type *type;
    const char *name;
    size_t name_length;
    const struct sgl_class *base; /* NULL for sg.component */
    const struct sgl_class *family;
    double order;
    uint8_t hooks;     /* a bit for each tracked hook that it defines or inherits */
    sg_pool_kind pool; /* of the record that holds its built-in fields, or SG_POOL_KINDS */
    bool is_transform; /* it is of that family */
    const struct sgl_builtin *builtin; /* its built-in fields, or NULL */
    bool has_table_defaults, has_requirements;
    bool is_built_in; /* it is one of the library's own, not a script's subclass */
    bool name_hidden; /* it is built in, and a host that names it means a script's class */
    bool is_stand_in; /* Load made it for a class that it was not given */
    bool has_transient_fields, has_shared_defaults;
    bool has_transient_task; /* its OnSimulate may start again after a load */
    bool reviewed;           /* for another engine's hooks, since its members last changed */
    bool used;               /* one of its instances has been on an entity */
} sgl_class;

/* The places in a metatable. A class's own has only SGL_CLASS_ITSELF. */
enum { SGL_INSTANCE_OF = 1, SGL_MEMBERS, SGL_REQUIREMENTS, SGL_CLASS_ITSELF };

/* A description's user values, the first three of which keep alive what it points to. */
enum {
    SGL_CLASS_NAME = 1,
    SGL_CLASS_BASE,
    SGL_CLASS_RECORD,
    SGL_CLASS_TRANSIENTS,
    SGL_CLASS_SHARED_DEFAULTS,
    SGL_CLASS_USER_VALUES = SGL_CLASS_SHARED_DEFAULTS
};

/* Pushes what the metatable of the table at `index` has at that place, and returns it if it is a
 * description. */
sgl_class *sgl_push_class_description(lua_State *L, int index, int place);

/* The class of the component at `index`, or NULL if it is none. */
sgl_class *sgl_class_of(lua_State *L, int index);

/* The class that the value at `index` is, or NULL. The checked form raises. */
const sgl_class *sgl_to_class(lua_State *L, int index);
const sgl_class *sgl_check_class(lua_State *L, int index, const char *name);

static inline bool sgl_extends(const sgl_class *class, const sgl_class *base) {
    while (class && class != base)
        class = class->base;
    return class != NULL;
}

/* Whether it is sg.transform_component itself. The core knows who has one, so it needs no label. */
static inline bool sgl_is_transform_class(const sgl_class *class) {
    return class->is_transform && class->is_built_in;
}

/* Whether an entity has a component of that class as soon as it has a transform. */
static inline bool sgl_comes_with_transform(const sgl_class *class) {
    return !class->base || sgl_is_transform_class(class);
}

/* Whether a file cannot tell two classes apart: they and their ancestors have the same names. */
bool sgl_have_same_lineage(const sgl_class *a, const sgl_class *b);

static inline sg_text sgl_class_name(const sgl_class *class) {
    return (sg_text){class->name, class->name_length};
}

/* Between a class and the metatable of its instances, which is at `index` for the first two. */
const sgl_class *sgl_class_of_metatable(lua_State *L, int index);
void sgl_push_class_of_metatable(lua_State *L, int index);
void sgl_push_metatable_of_class(lua_State *L, int index);

/* Pushes one of the values in the metatable of the component at `index`. */
void sgl_push_class_value(lua_State *L, int index, int place);

/* Pushes the fields that `sg.Transient` has named for the class of the component at `index`, or for
 * a base of it, as a table from each name to true. If there are none, it returns false and pushes
 * nothing. The table is never edited: a change makes a new one. */
bool sgl_push_transient_fields(lua_State *L, int index);

/* Pushes the key of a default of that component's class which is an object with an unregistered
 * metatable. All instances share it, so its state cannot be saved. Transient fields do not count.
 * If there is none, it returns false and pushes nothing. */
bool sgl_push_unregistered_default(lua_State *L, int index);

/* A function, or anything but a class that has __call. */
bool sgl_is_callable(lua_State *L, int index);

/* class_labels.c */

/* The label of a class, or of a component's class, in the call's world. None for sg.component.
 * Finding gives none if the world has not met the class; making can raise. */
sg_label sgl_find_class_label(const sgl_call *call, int index);
sg_label sgl_make_class_label(const sgl_call *call, int index);

/* Pushes the class that has that label in the call's world, or nil. It never allocates. */
void sgl_push_class_of_label(const sgl_call *call, sg_label label);

/* Gives up the world's references to its classes' labels. */
void sgl_release_classes(lua_State *L, int view);

void sgl_open_class_labels(lua_State *L);

#endif
