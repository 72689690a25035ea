/* The fields of built-in components, as scripts see them. core/store/record.h describes them.
 *
 * While a component is on an entity, the core's record has the true values. The component also
 * keeps a table of its own values: those that were assigned to it. That table tells them from its
 * class's defaults, keeps a vector's identity and an integer's type, and is all there is while the
 * component has no entity. A read gives the own value, or else the class's, provided that the
 * record agrees; otherwise it converts the record's.
 *
 * Any Lua allocation can run a finalizer that removes the record, so a pointer to it is good only
 * until the next one. */
#ifndef SG_LUA_FIELDS_FIELDS_H
#define SG_LUA_FIELDS_FIELDS_H

#include "embed/world.h"
#include "lua/support/errors.h"

/* Its address is the key under which a component holds its table of own values. */
extern const char sgl_own_values_key;

/* The component that is being worked on. The ints are indexes of the stack. */
typedef struct sgl_subject {
    lua_State *L;
    const struct sgl_builtin *builtin;
    bool is_subclass;      /* its class is a script's, which may have other defaults */
    sg_world *const *core; /* where its world keeps the core; NULL if it is on no entity */
    sg_entity id;
    int component;
    int entity;   /* the one that it is on or was destroyed with, or nil */
    int defaults; /* its class's members */
    int own;      /* its own values, or nil until it has some */
} sgl_subject;

/* Converts between Lua values and one form of field. `value` is an absolute index of the stack.
 * Each function leaves the stack as high as it was, but for `push`. */
typedef struct sgl_form {
    /* Raises, or leaves at `value` what to keep, such as a vector3 in place of a list. It is not
     * called for the nil of an optional field. */
    void (*check)(const sgl_subject *self, const sg_field *field, int value);

    /* A form without `push` is held by Lua alone, and needs none of the rest. */

    /* Pushes the record's value, with whole numbers as integers if `integers`. It reads the record
     * before it allocates. */
    void (*push)(const sgl_subject *self, const sg_field *field, const void *record, bool integers);
    /* Whether the record holds that value, which may be anything. It never raises or allocates. */
    bool (*matches)(const sgl_subject *self, const sg_field *field, const void *record, int value);

    /* A form has one of these two. `write` changes only the bytes of the record, which may be a
     * copy, and allocates only to raise. `store` may do anything; `assigned` is false while the
     * component is being added. */
    void (*write)(lua_State *L, const sg_field *field, void *record, int value);
    sg_status (*store)(const sgl_subject *self, const sg_field *field, int value, bool assigned);

    /* These may be NULL. Whether the value has integers, and whether `push` could not make it again
     * from a record that was read from a file. */
    bool (*has_integers)(lua_State *L, int value);
    bool (*needs_lua)(const sgl_subject *self, const sg_field *field, int value);
    /* It may be NULL too. Takes what a file cannot refer to out of a thawed copy of the value. */
    void (*prune)(lua_State *L, int value);
    bool makes_objects; /* `push` allocates, so what it gives is kept for the next read */
} sgl_form;

/* NULL for the forms that a higher layer supplies: entities, filters and custom ones. */
const sgl_form *sgl_plain_form(const sg_field *field);

/* The `check` of SG_AS_HANDLE. */
void sgl_check_handle(const sgl_subject *self, const sg_field *field, int value);

/* What a built-in component needs beyond its description. All but `type` is optional. */
typedef struct sgl_binding {
    const sg_pool_type *type;
    bool has_no_record;      /* `type` only describes the fields, and Lua holds their values */
    bool needs_no_transform; /* so the simulation entity can have it */
    struct {
        const char *key;
        const sgl_form *form;
    } forms[4]; /* for fields that are SG_AS_CUSTOM, or in place of a plain form */

    /* For a component whose fields are properties of its entity. `get` pushes the value. */
    void (*get)(const sgl_subject *self, const sg_field *field);
    void (*set)(const sgl_subject *self, const sg_field *field, int value);

    /* A script adds it: before the fields are written to the record, and after. */
    void (*adding)(const sgl_subject *self);
    void (*added)(const sgl_subject *self);
    /* A script removes it. The record is still there, and its values have become own values. */
    void (*removing)(const sgl_subject *self);
    /* A field was assigned, or its class's default changed. The component may be on no entity. */
    void (*changed)(const sgl_subject *self, const sg_field *field);
} sgl_binding;

typedef struct sgl_field {
    const sg_field *description;
    const sgl_form *form;
    bool in_record;
} sgl_field;

enum { SGL_MAX_FIELDS = 24, SGL_MAX_RECORD_SIZE = 1024 };

/* One built-in class, which its subclasses share. */
typedef struct sgl_builtin {
    sgl_binding binding;
    uint32_t variant; /* its place among the type's classes */
    int field_count;
    sgl_field fields[SGL_MAX_FIELDS];
} sgl_builtin;

/* NOLINTBEGIN(bugprone-macro-parentheses): `field` names a new variable. */
#define SGL_EACH_FIELD(field, builtin)                                                             \
    for (const sgl_field *field = (builtin)->fields;                                               \
         field < (builtin)->fields + (builtin)->field_count; field++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Room for a copy of any built-in component's record. */
typedef struct sgl_record_copy {
    _Alignas(double) char bytes[SGL_MAX_RECORD_SIZE];
} sgl_record_copy;

/* The slot of the subject's entity; none if it has no entity, or that has gone. */
static inline sg_slot sgl_subject_slot(const sgl_subject *self) {
    return self->core ? sg_slot_of(*self->core, self->id) : SG_NO_SLOT;
}

/* NULL if there is none. */
static inline void *sgl_subject_record(const sgl_subject *self) {
    const sgl_binding *binding = &self->builtin->binding;
    sg_slot slot = binding->has_no_record ? SG_NO_SLOT : sgl_subject_slot(self);
    return slot ? sg_record_of(*self->core, binding->type->kind, slot) : NULL;
}

/* Own values */

/* Makes the table of own values, with room for `count`, if there is none. */
void sgl_need_own_values(const sgl_subject *self, int count);

/* Pushes the own value, or nil, and returns whether there is one. It can be nil itself. */
bool sgl_push_own_value(const sgl_subject *self, const sg_field *field);

/* Pushes the own value, or else the class's default. */
void sgl_push_known_value(const sgl_subject *self, const sg_field *field);

/* Pops a value, and makes it the own value even if it is nil. The record is left alone. */
void sgl_keep_value(const sgl_subject *self, const sg_field *field);

/* Reading and assigning */

void sgl_push_field(const sgl_subject *self, const sgl_field *field);

/* Raises, or leaves at `value` what to keep. */
void sgl_check_field(const sgl_subject *self, const sgl_field *field, int value);

/* Checks a value, and makes it the component's own. On failure nothing has changed. The caller
 * calls the binding's `changed`. */
sg_status sgl_set_field(const sgl_subject *self, const sgl_field *field, int value);

/* Writes a value that has been checked to the record, if there is one. */
sg_status sgl_store_field(const sgl_subject *self, const sgl_field *field, int value,
                          bool assigned);

/* Copies the record. Without one, it fills the copy from the own values and the defaults. */
void sgl_copy_record(const sgl_subject *self, sgl_record_copy *copy);

/* Raises if the fields of that record contradict each other. */
void sgl_check_conflicts(const sgl_subject *self, const void *record);

/* Joining and leaving an entity */

/* Makes the record of a component that has just been attached, and writes its values there. */
sg_status sgl_create_record(const sgl_subject *self);

/* Turns whatever C has changed in the record into own values, so that they outlast it. */
void sgl_keep_record_values(const sgl_subject *self);

#endif
