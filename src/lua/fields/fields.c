#include "lua/fields/fields.h"

#include "lua/fields/frozen.h"

const char sgl_own_values_key = 0;

/* Their addresses are marks among the own values. The first stands for an own value of nil, which
 * only C can give a field that has another default. The second holds a place for a value. */
static const char own_nil, reserved;

void sgl_need_own_values(const sgl_subject *self, int count) {
    lua_State *L = self->L;
    if (lua_istable(L, self->own))
        return;
    lua_createtable(L, 0, count);
    if (lua_rawgetp(L, self->component, &sgl_own_values_key) != LUA_TTABLE) {
        lua_pushvalue(L, -2);
        lua_rawsetp(L, self->component, &sgl_own_values_key);
        lua_pop(L, 1);
    } else { /* a finalizer has made one */
        lua_remove(L, -2);
    }
    lua_replace(L, self->own);
}

bool sgl_push_own_value(const sgl_subject *self, const sg_field *field) {
    lua_State *L = self->L;
    if (!lua_istable(L, self->own)) {
        lua_pushnil(L);
        return false;
    }
    int type = lua_getfield(L, self->own, field->key);
    const void *mark = type == LUA_TLIGHTUSERDATA ? lua_touserdata(L, -1) : NULL;
    if (mark != &own_nil && mark != &reserved)
        return type != LUA_TNIL;
    lua_pop(L, 1);
    lua_pushnil(L);
    return mark == &own_nil;
}

void sgl_push_known_value(const sgl_subject *self, const sg_field *field) {
    if (sgl_push_own_value(self, field))
        return;
    lua_pop(self->L, 1);
    lua_getfield(self->L, self->defaults, field->key);
}

void sgl_keep_value(const sgl_subject *self, const sg_field *field) {
    lua_State *L = self->L;
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushlightuserdata(L, (void *)&own_nil);
    }
    sgl_need_own_values(self, 1);
    lua_setfield(L, self->own, field->key);
}

/* The record, if it has another value for the field than the one on top of the stack. */
static const void *record_if_different(const sgl_subject *self, const sgl_field *field) {
    const void *record = field->in_record ? sgl_subject_record(self) : NULL;
    return record && !field->form->matches(self, field->description, record, lua_gettop(self->L))
               ? record
               : NULL;
}

/* Replaces the value on top of the stack with the record's. An object is kept among the own values,
 * under the field's address, so that reading it again makes no garbage. */
static void read_record(const sgl_subject *self, const sgl_field *field, const void *record) {
    lua_State *L = self->L;
    const sgl_form *form = field->form;
    lua_pop(L, 1);
    if (form->makes_objects && lua_istable(L, self->own)) {
        lua_rawgetp(L, self->own, field->description);
        if (form->matches(self, field->description, record, lua_gettop(L)))
            return;
        lua_pop(L, 1);
    }
    form->push(self, field->description, record, false);
    if (form->makes_objects) {
        sgl_need_own_values(self, 1);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, self->own, field->description);
    }
}

static void push_derived(const sgl_subject *self, const sg_field *field) {
    sgl_record_copy copy;
    sgl_copy_record(self, &copy);
    lua_pushnumber(self->L, field->derive(copy.bytes));
}

void sgl_push_field(const sgl_subject *self, const sgl_field *field) {
    lua_State *L = self->L;
    if (self->builtin->binding.get && !lua_isnil(L, self->entity)) {
        self->builtin->binding.get(self, field->description);
        return;
    }
    sgl_push_known_value(self, field->description);
    const void *record = record_if_different(self, field);
    if (record)
        read_record(self, field, record);
    if (field->description->derive && lua_isnil(L, -1)) {
        lua_pop(L, 1);
        push_derived(self, field->description);
    }
}

void sgl_check_field(const sgl_subject *self, const sgl_field *field, int value) {
    if (field->description->read_only)
        sgl_error(self->L, "%s is read only and cannot be assigned", field->description->key);
    sgl_check_unedited(self->L, value);
    if (!field->description->optional || !lua_isnil(self->L, value))
        field->form->check(self, field->description, value);
}

/* Fills the copy from the own values and the defaults alone. */
static void build_record(const sgl_subject *self, sgl_record_copy *copy) {
    sg_default_record(self->builtin->binding.type, copy->bytes);
    SGL_EACH_FIELD (field, self->builtin)
        if (field->form->write && !field->description->read_only) {
            sgl_push_known_value(self, field->description);
            field->form->write(self->L, field->description, copy->bytes, lua_gettop(self->L));
            lua_pop(self->L, 1);
        }
}

void sgl_copy_record(const sgl_subject *self, sgl_record_copy *copy) {
    const void *record = sgl_subject_record(self);
    if (record)
        memcpy(copy->bytes, record, self->builtin->binding.type->record.size);
    else
        build_record(self, copy);
}

void sgl_check_conflicts(const sgl_subject *self, const void *record) {
    const sg_pool_type *type = self->builtin->binding.type;
    const char *conflict = type->find_conflict ? type->find_conflict(record) : NULL;
    if (conflict)
        sgl_error(self->L, "%s", conflict);
}

sg_status sgl_store_field(const sgl_subject *self, const sgl_field *field, int value,
                          bool assigned) {
    void *record = field->in_record ? sgl_subject_record(self) : NULL;
    if (!record)
        return SG_OK;
    SG_TRY(sg_check_writable(*self->core));
    if (field->form->store)
        return field->form->store(self, field->description, value, assigned);
    field->form->write(self->L, field->description, record, value);
    sg_note_edit(*self->core, (sg_slot)self->id, self->builtin->binding.type->kind);
    return SG_OK;
}

static void check_new_conflicts(const sgl_subject *self, const sgl_field *field, int value) {
    sgl_record_copy copy;
    sgl_copy_record(self, &copy);
    field->form->write(self->L, field->description, copy.bytes, value);
    sgl_check_conflicts(self, copy.bytes);
}

sg_status sgl_set_field(const sgl_subject *self, const sgl_field *field, int value) {
    lua_State *L = self->L;
    const sgl_binding *binding = &self->builtin->binding;
    const char *key = field->description->key;
    sgl_check_field(self, field, value);
    if (binding->set && !lua_isnil(L, self->entity)) {
        binding->set(self, field->description, value);
        return SG_OK;
    }
    /* Take Lua's memory first, so that nothing can fail once the record has changed. */
    sgl_need_own_values(self, 1);
    int top = lua_gettop(L), effective = value;
    if (lua_getfield(L, self->own, key) == LUA_TNIL) {
        lua_pushlightuserdata(L, (void *)&reserved);
        lua_setfield(L, self->own, key);
    }
    if (lua_isnil(L, value)) {
        lua_getfield(L, self->defaults, key);
        effective = lua_gettop(L);
    }
    if (binding->type->find_conflict && field->form->write)
        check_new_conflicts(self, field, effective);
    sg_status status = sgl_store_field(self, field, effective, true);
    if (status == SG_OK) {
        lua_pushvalue(L, value);
        lua_setfield(L, self->own, key);
    }
    lua_settop(L, top);
    return status;
}

/* `existed` says whether the entity had one already. */
static sg_status add_record(const sgl_subject *self, bool *existed) {
    const sg_pool_type *type = self->builtin->binding.type;
    sg_slot slot = sgl_subject_slot(self);
    SG_TRY(sg_check_editable(*self->core, slot));
    *existed = sgl_subject_record(self) != NULL;
    void *record = sg_add_record(*self->core, type, slot);
    if (!record)
        return SG_ERROR_MEMORY;
    if (!*existed)
        sg_default_record(type, record);
    if (type->classes[1])
        sg_set_choice(sg_variant_field(&type->record), record, self->builtin->variant);
    return SG_OK;
}

sg_status sgl_create_record(const sgl_subject *self) {
    lua_State *L = self->L;
    const sgl_binding *binding = &self->builtin->binding;
    if (binding->type
            ->find_conflict) { /* its class's defaults may have changed since it was made */
        sgl_record_copy copy;
        build_record(self, &copy);
        sgl_check_conflicts(self, copy.bytes);
    }
    bool existed = false;
    if (!binding->has_no_record)
        SG_TRY(add_record(self, &existed));
    if (binding->adding)
        binding->adding(self);
    bool has_defaults = !existed && !self->is_subclass && !binding->adding;
    SGL_EACH_FIELD (field, self->builtin) {
        if (!field->in_record || field->description->read_only)
            continue;
        bool is_own = sgl_push_own_value(self, field->description);
        if (!is_own && !has_defaults) {
            lua_pop(L, 1);
            lua_getfield(L, self->defaults, field->description->key);
        }
        if (is_own || !has_defaults)
            SG_TRY(sgl_store_field(self, field, lua_gettop(L), false));
        lua_pop(L, 1);
    }
    if (binding->added)
        binding->added(self);
    return SG_OK;
}

void sgl_keep_record_values(const sgl_subject *self) {
    SGL_EACH_FIELD (field, self->builtin) {
        sgl_push_known_value(self, field->description);
        const void *record = record_if_different(self, field);
        lua_pop(self->L, 1);
        if (record && !field->description->read_only) {
            field->form->push(self, field->description, record, false);
            sgl_keep_value(self, field->description);
        }
    }
}
