/* The fields of built-in components, on their way to and from a file. */
#include "lua/fields/frozen.h"
#include "lua/runtime/builtins.h"

static uint64_t bit_of(const sgl_subject *self, const sgl_field *field) {
    return UINT64_C(1) << (field->description - self->builtin->binding.type->record.fields);
}

/* Whether a file leaves the field out. The entity saves what it holds itself. */
static bool is_unsaved(const sgl_subject *self, const sgl_field *field) {
    return field->description->read_only || (self->builtin->binding.get && self->core);
}

static bool record_has(const sgl_subject *self, const sgl_field *field, int value) {
    const void *record = sgl_subject_record(self);
    return !record || field->form->matches(self, field->description, record, value);
}

/* Whether the value on top of the stack is the built-in class's default. */
static bool is_builtin_default(const sgl_subject *self, const sgl_field *field) {
    lua_State *L = self->L;
    sgl_push_builtin_defaults(L, self->builtin);
    lua_getfield(L, -1, field->description->key);
    bool same = lua_rawequal(L, -1, -3);
    lua_pop(L, 2);
    return same;
}

/* Pops a value into the table at `values`, which is made if it is nil. */
static void add_value(lua_State *L, int values, const sgl_field *field) {
    if (lua_isnil(L, values)) {
        lua_newtable(L);
        lua_replace(L, values);
    }
    sgl_thaw(L, -1);
    if (field->form->prune)
        field->form->prune(L, lua_gettop(L));
    lua_setfield(L, values, field->description->key);
}

static void note_field(const sgl_subject *self, const sgl_field *field, int values,
                       sgl_field_marks *marks) {
    lua_State *L = self->L;
    const sgl_form *form = field->form;
    int value = lua_gettop(L) + 1;
    bool is_own = sgl_push_own_value(self, field->description);
    if (!is_own && !self->is_subclass)
        return;
    if (!is_own) {
        lua_pop(L, 1);
        lua_getfield(L, self->defaults, field->description->key);
    }
    if (field->in_record && !record_has(self, field, value)) { /* C has changed it */
        marks->assigned |= bit_of(self, field);
        if (!form->needs_lua)
            return;
        sgl_push_field(self, field);
        lua_replace(L, value);
        is_own = true;
    }
    /* A class's default goes too, so that the component is the same without its class. */
    if (!field->in_record ||
        (form->needs_lua && form->needs_lua(self, field->description, value))) {
        if (!lua_isnil(L, value) && (is_own || !is_builtin_default(self, field)))
            add_value(L, values, field);
    } else if (is_own || !is_builtin_default(self, field)) {
        marks->assigned |= bit_of(self, field);
        if (form->has_integers && form->has_integers(L, value))
            marks->integers |= bit_of(self, field);
    }
}

sgl_field_marks sgl_push_unrecorded_values(lua_State *L, int object) {
    object = lua_absindex(L, object);
    lua_pushnil(L);
    int values = lua_gettop(L);
    sgl_subject self = sgl_open_subject(L, object);
    sgl_field_marks marks = {0};
    if (lua_istable(L, self.own) || self.is_subclass)
        SGL_EACH_FIELD (field, self.builtin) {
            if (!is_unsaved(&self, field))
                note_field(&self, field, values, &marks);
            lua_settop(L, self.own);
        }
    lua_settop(L, values);
    return marks;
}

void sgl_push_own_fields(lua_State *L, int object) {
    object = lua_absindex(L, object);
    lua_newtable(L);
    int values = lua_gettop(L);
    sgl_subject self = sgl_open_subject(L, object);
    SGL_EACH_FIELD (field, self.builtin) {
        if (is_unsaved(&self, field))
            continue;
        bool is_own = sgl_push_own_value(&self, field->description);
        sgl_push_known_value(&self, field->description);
        if (field->in_record && !record_has(&self, field, lua_gettop(L)))
            sgl_push_field(&self, field);
        if (is_own || !is_builtin_default(&self, field))
            add_value(L, values, field);
        lua_settop(L, self.own);
    }
    lua_settop(L, values);
}

/* Whether the record has the built-in class's default for the field. */
static bool has_builtin_default(const sgl_subject *self, const sgl_field *field) {
    sgl_push_builtin_defaults(self->L, self->builtin);
    lua_getfield(self->L, -1, field->description->key);
    return record_has(self, field, lua_gettop(self->L));
}

static void take_record_value(const sgl_subject *self, const sgl_field *field,
                              sgl_field_marks marks) {
    lua_State *L = self->L;
    uint64_t bit = bit_of(self, field);
    if (!(marks.assigned & bit)) {
        lua_getfield(L, self->defaults, field->description->key);
        int class_default = lua_gettop(L);
        if (record_has(self, field, class_default))
            return;
        if (self->is_subclass && has_builtin_default(self, field)) {
            sgl_check_status(L, sgl_store_field(self, field, class_default, false));
            return;
        }
    }
    const void *record = sgl_subject_record(self);
    if (record) {
        field->form->push(self, field->description, record, (marks.integers & bit) != 0);
        sgl_keep_value(self, field->description);
    }
}

void sgl_take_record_values(lua_State *L, int object, sgl_field_marks marks) {
    sgl_subject self = sgl_open_subject(L, object);
    const sg_pool_type *type = self.builtin->binding.type;
    void *record = sgl_subject_record(&self);
    if (!record) {
        lua_settop(L, self.entity - 1);
        sgl_builtin_added(L, object);
        return;
    }
    if (type->classes[1]) /* a script's class may extend another light than when it was saved */
        sg_set_choice(sg_variant_field(&type->record), record, self.builtin->variant);
    if (marks.assigned)
        sgl_need_own_values(&self, __builtin_popcountll(marks.assigned));
    SGL_EACH_FIELD (field, self.builtin) {
        if (field->in_record && !field->description->read_only)
            take_record_value(&self, field, marks);
        lua_settop(L, self.own);
    }
    record = sgl_subject_record(&self);
    if (record && self.is_subclass)
        sgl_check_conflicts(&self, record);
    lua_settop(L, self.entity - 1);
}

void sgl_set_builtin_fields(lua_State *L, int object, int values) {
    values = lua_absindex(L, values);
    sgl_subject self = sgl_open_subject(L, lua_absindex(L, object));
    int value = self.own + 1;
    SGL_EACH_FIELD (field, self.builtin) {
        lua_pushstring(L, field->description->key);
        bool is_given = lua_rawget(L, values) != LUA_TNIL;
        if (is_given && self.core) {
            sgl_check_status(L, sgl_set_field(&self, field, value));
        } else if (is_given) {
            sgl_check_field(&self, field, value);
            sgl_keep_value(&self, field->description);
        }
        lua_settop(L, self.own);
    }
    if (self.builtin->binding.type->find_conflict) {
        sgl_record_copy copy;
        sgl_copy_record(&self, &copy);
        sgl_check_conflicts(&self, copy.bytes);
    }
    lua_settop(L, self.entity - 1);
}
