/* A field that holds a filter: a read-only view in Lua, and an sg_stored_filter in the record. */
#include "lua/api/builtins/filter_form.h"

#include "lua/api/builtins/bindings.h"
#include "lua/api/space/space.h"
#include "lua/fields/frozen.h"

enum {
    TAG = SGL_FILTER_TAG,
    COMPONENT = SGL_FILTER_COMPONENT,
    IGNORE = SGL_FILTER_IGNORE,
    TRIGGERS = SGL_FILTER_TRIGGERS,
    WITHOUT = SGL_FILTER_WITHOUT,
    KEY_COUNT = SGL_FILTER_KEYS
};

/* Pushes a view of a copy of the list at `index`, or the value itself if it is no list. */
static void push_frozen_part(lua_State *L, int index, int key) {
    if (key == COMPONENT || !lua_istable(L, index)) {
        lua_pushvalue(L, index);
        return;
    }
    size_t count = sgl_count_filter_items(L, index);
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        sgl_push_filter_item(L, index, i);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    sgl_freeze(L, sgl_filter_keys[key]);
}

/* Sets the keys of a new view from the values at `first` and on, and leaves it in their place. */
static void freeze_parts(lua_State *L, int first, const sg_field *field) {
    lua_newtable(L);
    for (int key = 0; key < KEY_COUNT; key++) {
        push_frozen_part(L, first + key, key);
        lua_setfield(L, -2, sgl_filter_keys[key]);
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
        lua_getfield(L, first, sgl_filter_keys[key]);
    lua_remove(L, first);
    return first;
}

void sgl_check_filter_field(const sgl_subject *self, const sg_field *field, int value) {
    lua_State *L = self->L;
    sgl_filter filter;
    int top = lua_gettop(L);
    freeze_parts(L, sgl_read_filter(L, value, field->key, NULL, &filter), field);
    lua_replace(L, value);
    lua_settop(L, top);
}

static bool has_class(const sgl_subject *self, const sg_stored_filter *stored, int class) {
    lua_State *L = self->L;
    const sgl_class *given = sgl_to_class(L, class);
    if (stored->class_name) /* a host knows classes only by name */
        return !given ||
               (strlen(given->name) == stored->class_name->count &&
                memcmp(given->name, stored->class_name->items, stored->class_name->count) == 0);
    if (!given || !stored->class_label)
        return !stored->class_label && (!given || sgl_comes_with_transform(given));
    sgl_call call = sgl_begin_call(L, self->entity);
    bool same = sgl_find_class_label(&call, class) == stored->class_label;
    lua_settop(L, call.view - 1);
    return same;
}

/* A stored list: an item that is kept apart, if it is not zero, and then those of a block. */
typedef struct stored_list {
    uint64_t first;
    sg_block *rest;
    bool of_entities;
} stored_list;

static stored_list list_in(const sg_stored_filter *stored, int key) {
    return key == TAG      ? (stored_list){stored->tag, stored->more_tags, false}
           : key == IGNORE ? (stored_list){stored->ignore, stored->more_ignored, true}
                           : (stored_list){0, stored->without, false};
}

/* The next label or living entity from `*place` on, or 0 at the end. */
static uint64_t next_item(const sg_world *core, stored_list list, size_t *place) {
    while (*place <= sg_block_count(list.rest)) {
        size_t at = (*place)++;
        uint64_t item = at == 0            ? list.first
                        : list.of_entities ? SG_ITEMS(sg_entity, list.rest)[at - 1]
                                           : SG_ITEMS(sg_label, list.rest)[at - 1];
        if (list.of_entities ? sg_is_valid(core, item) : item != SG_NO_LABEL)
            return item;
    }
    return 0;
}

/* An entity that is dead counts as none. */
static bool has_list(const sgl_subject *self, stored_list list, int index) {
    lua_State *L = self->L;
    const sg_world *core = *self->core;
    size_t count = sgl_count_filter_items(L, index), place = 0;
    bool same = true;
    for (size_t i = 0, length = 0; same && i < count; i++) {
        sgl_push_filter_item(L, index, i);
        const sgl_entity *entity = sgl_test(L, -1, &sgl_entity_type);
        const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &length) : NULL;
        sg_label tag = text ? sg_find_tag(core, text, length) : SG_NO_LABEL;
        if (!list.of_entities)
            same = tag && tag == next_item(core, list, &place);
        else if (entity && sg_is_valid(core, entity->id))
            same = entity->id == next_item(core, list, &place);
        lua_pop(L, 1);
    }
    return same && !next_item(core, list, &place);
}

bool sgl_filter_matches(const sgl_subject *self, const sg_stored_filter *stored, int value) {
    lua_State *L = self->L;
    int first = push_parts(L, value);
    bool same = has_list(self, list_in(stored, TAG), first + TAG) &&
                has_list(self, list_in(stored, WITHOUT), first + WITHOUT) &&
                has_list(self, list_in(stored, IGNORE), first + IGNORE) &&
                has_class(self, stored, first + COMPONENT) &&
                (stored->tag != SG_NO_LABEL || stored->blocks_all) == !lua_isnil(L, first + TAG) &&
                stored->triggers == lua_toboolean(L, first + TRIGGERS);
    lua_settop(L, first - 1);
    return same;
}

/* The filter in the subject's record as it is now, or an empty one if that has gone. */
static sg_stored_filter present_filter(const sgl_subject *self, const sg_field *field) {
    const char *record = sgl_subject_record(self);
    if (record && field->form != SG_AS_FILTER)
        record = sg_record_of(*self->core, SG_POOL_TRIGGER, (sg_slot)self->id);
    else if (record)
        record += field->offset;
    return record ? *(const sg_stored_filter *)(const void *)record : (sg_stored_filter){0};
}

/* Pushes nil, one item or a list. Each allocation can run a finalizer that replaces the filter, so
 * that is looked up again for each item. */
static void push_list(const sgl_subject *self, const sg_field *field, int key) {
    lua_State *L = self->L;
    lua_newtable(L);
    lua_Integer count = 0;
    for (size_t place = 0, length = 0;;) {
        sg_stored_filter filter = present_filter(self, field);
        uint64_t item = next_item(*self->core, list_in(&filter, key), &place);
        if (!item) {
            if (count == 1 || (count == 0 && !(key == TAG && filter.blocks_all))) {
                lua_rawgeti(L, -1, 1);
                lua_replace(L, -2);
            }
            return;
        }
        if (key == IGNORE) {
            sgl_push_entity(L, self->entity, item);
        } else {
            const char *text = sg_label_text(*self->core, (sg_label)item, &length);
            lua_pushlstring(L, text, length);
        }
        lua_rawseti(L, -2, ++count);
    }
}

bool sgl_push_filter(const sgl_subject *self, const sg_field *field) {
    lua_State *L = self->L;
    if (!self->core)
        return false;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    sgl_push_known_value(self, field);
    int known = lua_gettop(L), first = push_parts(L, known);
    const sg_stored_filter filter = present_filter(self, field);
    if (filter.class_label) {
        sgl_call call = sgl_begin_call(L, self->entity);
        sgl_push_class_of_label(&call, filter.class_label);
        lua_replace(L, first + COMPONENT);
    } else if (!has_class(self, &filter, first + COMPONENT)) {
        lua_pushnil(L);
        lua_replace(L, first + COMPONENT);
    }
    for (int key = 0; key < KEY_COUNT; key++) {
        if (key == COMPONENT)
            continue;
        if (key != TRIGGERS)
            push_list(self, field, key);
        else if (filter.triggers)
            lua_pushboolean(L, true);
        else
            lua_pushnil(L);
        lua_replace(L, first + key);
    }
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
                            sgl_filter *filter) {
    lua_State *L = self->L;
    const sgl_entity *entity = lua_touserdata(L, self->entity);
    filter->lists = (sg_query_filter){0};
    if (!sgl_push_frozen_contents(L, value))
        return SG_NO_LABEL;
    sgl_read_filter(L, lua_gettop(L), field->key, entity->world, filter);
    if (!filter->class)
        return SG_NO_LABEL;
    sgl_call call = sgl_begin_call(L, self->entity);
    return sgl_make_class_label(&call, filter->class);
}

/* A file cannot name a class without Lua, and an empty filter would come back as none. */
bool sgl_filter_needs_lua(const sgl_subject *self, const sg_field *field, int value) {
    (void)field;
    lua_State *L = self->L;
    int first = push_parts(L, value);
    bool is_empty = lua_isnil(L, first + TAG) && lua_isnil(L, first + IGNORE) &&
                    lua_isnil(L, first + WITHOUT) && !lua_toboolean(L, first + TRIGGERS);
    bool needs = lua_istable(L, value) && (is_empty || !lua_isnil(L, first + COMPONENT));
    lua_settop(L, first - 1);
    return needs;
}

static bool is_destroyed(lua_State *L, int index) {
    const sgl_entity *entity = sgl_test(L, index, &sgl_entity_type);
    return entity && !sg_is_valid(entity->world->core, entity->id);
}

/* Takes destroyed entities out of `Ignore`, as saving the record's filter does. */
void sgl_prune_filter(lua_State *L, int value) {
    if (!lua_istable(L, value))
        return;
    int ignored = lua_gettop(L) + 1;
    bool is_list = lua_getfield(L, value, sgl_filter_keys[IGNORE]) == LUA_TTABLE;
    if (is_list) {
        lua_newtable(L);
        for (lua_Integer place = 1, count = 0; lua_rawgeti(L, ignored, place) != LUA_TNIL; place++)
            if (is_destroyed(L, -1))
                lua_pop(L, 1);
            else
                lua_rawseti(L, ignored + 1, ++count);
    }
    if (is_list || is_destroyed(L, ignored)) {
        lua_settop(L, ignored + 1); /* the new list, or nil */
        lua_setfield(L, value, sgl_filter_keys[IGNORE]);
    }
    lua_settop(L, ignored - 1);
}

static sg_stored_filter *filter_in(const void *record, const sg_field *field) {
    return (sg_stored_filter *)(void *)((char *)record + field->offset);
}

static void push(const sgl_subject *self, const sg_field *field, const void *record,
                 bool integers) {
    (void)record, (void)integers;
    if (!sgl_push_filter(self, field))
        lua_pushnil(self->L);
}

static bool matches(const sgl_subject *self, const sg_field *field, const void *record, int value) {
    return sgl_filter_matches(self, filter_in(record, field), value);
}

static sg_status store(const sgl_subject *self, const sg_field *field, int value, bool assigned) {
    (void)assigned;
    sgl_filter filter;
    int top = lua_gettop(self->L);
    sg_label class_label = sgl_resolve_filter(self, field, value, &filter);
    void *record = sgl_subject_record(self);
    bool stored = record && sg_store_filter(*self->core, filter_in(record, field), &filter.lists,
                                            class_label);
    lua_settop(self->L, top);
    if (!stored)
        return record ? SG_ERROR_MEMORY : SG_OK;
    sg_note_edit(*self->core, (sg_slot)self->id, self->builtin->binding.type->kind);
    return SG_OK;
}

const sgl_form sgl_filter_form = {sgl_check_filter_field,
                                  push,
                                  matches,
                                  .store = store,
                                  .needs_lua = sgl_filter_needs_lua,
                                  .prune = sgl_prune_filter,
                                  .makes_objects = true};
