/* A field that holds a filter: a read-only view in Lua, and an sg_stored_filter in the record. */
#include "lua/api/builtins/filter_form.h"

#include "lua/api/builtins/bindings.h"
#include "lua/api/space/space.h"
#include "lua/fields/frozen.h"

/* As sgl_read_filter pushes them. */
static const char *const keys[] = {"Tag", "Component", "Ignore", "Triggers"};
enum { TAG, COMPONENT, IGNORE, TRIGGERS, KEY_COUNT };

/* Sets the keys of a new view from the values at `first` and on, and leaves it in their place. */
static void freeze_parts(lua_State *L, int first, const sg_field *field) {
    lua_newtable(L);
    for (int key = 0; key < KEY_COUNT; key++) {
        lua_pushvalue(L, first + key);
        lua_setfield(L, -2, keys[key]);
    }
    sgl_freeze(L, field->key);
    lua_copy(L, -1, first);
    lua_settop(L, first);
}

/* Pushes the parts of a view; nils for anything else. Returns the index of the first. */
static int push_parts(lua_State *L, int value) {
    int first = lua_gettop(L) + 1;
    if (!sgl_push_frozen_contents(L, value)) {
        lua_settop(L, first + KEY_COUNT - 1);
        return first;
    }
    for (int key = 0; key < KEY_COUNT; key++)
        lua_getfield(L, first, keys[key]);
    lua_remove(L, first);
    return first;
}

void sgl_check_filter_field(const sgl_subject *self, const sg_field *field, int value) {
    lua_State *L = self->L;
    sg_filter filter;
    sgl_thaw(L, value);
    int first = lua_gettop(L) + 1;
    sgl_read_filter(L, value, field->key, NULL, &filter);
    freeze_parts(L, first, field);
    lua_replace(L, value);
}

static bool has_class(const sgl_subject *self, const sg_stored_filter *stored, int class) {
    lua_State *L = self->L;
    const sgl_class *given = sgl_to_class(L, class);
    if (stored->class_name) /* a host knows classes only by name */
        return !given ||
               (strlen(given->name) == stored->class_name->count &&
                memcmp(given->name, stored->class_name->items, stored->class_name->count) == 0);
    if (!given || !stored->class_label)
        return !stored->class_label && (!given || sgl_is_on_every_collider(given));
    sgl_call call = sgl_begin_call(L, self->entity);
    bool same = sgl_find_class_label(&call, class) == stored->class_label;
    lua_settop(L, call.view - 1);
    return same;
}

static bool has_tag(const sgl_subject *self, const sg_stored_filter *stored, int tag) {
    size_t length = 0;
    const char *text = lua_tolstring(self->L, tag, &length);
    return text ? stored->tag && stored->tag == sg_find_tag(*self->core, text, length)
                : !stored->tag;
}

/* An entity that is dead counts as none. */
static bool has_ignored(const sgl_subject *self, const sg_stored_filter *stored, int ignored) {
    const sgl_entity *given = sgl_test(self->L, ignored, &sgl_entity_type);
    return sg_slot_of(*self->core, stored->ignore) ==
           (given ? sg_slot_of(*self->core, given->id) : SG_NO_SLOT);
}

bool sgl_filter_matches(const sgl_subject *self, const sg_stored_filter *stored, int value) {
    lua_State *L = self->L;
    int first = push_parts(L, value);
    bool same = has_tag(self, stored, first + TAG) && has_class(self, stored, first + COMPONENT) &&
                has_ignored(self, stored, first + IGNORE) &&
                stored->triggers == lua_toboolean(L, first + TRIGGERS);
    lua_settop(L, first - 1);
    return same;
}

bool sgl_push_filter(const sgl_subject *self, const sg_field *field,
                     const sg_stored_filter *stored) {
    lua_State *L = self->L;
    const sg_stored_filter filter = *stored;
    if (!self->core)
        return false;
    sgl_push_known_value(self, field);
    int known = lua_gettop(L), first = push_parts(L, known);
    if (filter.class_label) {
        sgl_call call = sgl_begin_call(L, self->entity);
        sgl_push_class_of_label(&call, filter.class_label);
        lua_replace(L, first + COMPONENT);
    } else if (!has_class(self, &filter, first + COMPONENT)) {
        lua_pushnil(L);
        lua_replace(L, first + COMPONENT);
    }
    size_t length = 0;
    const char *tag = filter.tag ? sg_label_text(*self->core, filter.tag, &length) : NULL;
    if (tag)
        lua_pushlstring(L, tag, length);
    else
        lua_pushnil(L);
    lua_replace(L, first + TAG);
    sgl_push_entity(L, self->entity, filter.ignore);
    lua_replace(L, first + IGNORE);
    if (filter.triggers)
        lua_pushboolean(L, true);
    else
        lua_pushnil(L);
    lua_replace(L, first + TRIGGERS);
    bool has_parts = false;
    for (int key = 0; key < KEY_COUNT; key++)
        has_parts |= !lua_isnil(L, first + key);
    if (has_parts) {
        freeze_parts(L, first, field);
        lua_replace(L, known);
    }
    lua_settop(L, known - !has_parts);
    return has_parts;
}

sg_label sgl_resolve_filter(const sgl_subject *self, const sg_field *field, int value,
                            sg_filter *filter) {
    lua_State *L = self->L;
    const sgl_entity *entity = lua_touserdata(L, self->entity);
    *filter = (sg_filter){0};
    if (!sgl_push_frozen_contents(L, value))
        return SG_NO_LABEL;
    int top = lua_gettop(L) - 1,
        class = sgl_read_filter(L, top + 1, field->key, entity->world, filter);
    sg_label label = SG_NO_LABEL;
    if (class) {
        sgl_call call = sgl_begin_call(L, self->entity);
        label = sgl_make_class_label(&call, class);
    }
    lua_settop(L, top);
    return label;
}

/* A file cannot name a class without Lua, and an empty filter would come back as none. */
bool sgl_filter_needs_lua(const sgl_subject *self, const sg_field *field, int value) {
    (void)field;
    lua_State *L = self->L;
    int first = push_parts(L, value);
    bool is_empty = lua_isnil(L, first + TAG) && lua_isnil(L, first + IGNORE) &&
                    !lua_toboolean(L, first + TRIGGERS);
    bool needs = lua_istable(L, value) && (is_empty || !lua_isnil(L, first + COMPONENT));
    lua_settop(L, first - 1);
    return needs;
}

static sg_stored_filter *filter_in(const void *record, const sg_field *field) {
    return (sg_stored_filter *)(void *)((char *)record + field->offset);
}

static void push(const sgl_subject *self, const sg_field *field, const void *record,
                 bool integers) {
    (void)integers;
    if (!sgl_push_filter(self, field, filter_in(record, field)))
        lua_pushnil(self->L);
}

static bool matches(const sgl_subject *self, const sg_field *field, const void *record, int value) {
    return sgl_filter_matches(self, filter_in(record, field), value);
}

static sg_status store(const sgl_subject *self, const sg_field *field, int value, bool assigned) {
    (void)assigned;
    sg_filter filter;
    sg_label class_label = sgl_resolve_filter(self, field, value, &filter);
    void *record = sgl_subject_record(self);
    if (!record)
        return SG_OK;
    if (!sg_fill_filter(*self->core, &filter, class_label, filter_in(record, field)))
        return SG_ERROR_MEMORY;
    sg_note_edit(*self->core, (sg_slot)self->id, self->builtin->binding.type->kind);
    return SG_OK;
}

const sgl_form sgl_filter_form = {
    sgl_check_filter_field, push, matches, .store = store, .needs_lua = sgl_filter_needs_lua,
    .makes_objects = true};
