#include "lua/persist/values/decoder.h"

#include <math.h>

#include "embed/storage.h"
#include "lua/persist/values/integers.h"
#include "lua/persist/values/keys.h"
#include "lua/runtime/components.h"
#include "lua/runtime/registered.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

enum { MOST_NESTED_OBJECTS = 8, MOST_ANCESTORS = 102, STACK_FOR_A_LEVEL = 24 };

void sgl_stop_loading(const sgl_decoder *d) {
    lua_pushboolean(d->L, false);
    lua_error(d->L);
    __builtin_unreachable();
}

void sgl_open_decoder(sgl_decoder *d) {
    sg_loading *loading = d->loading;
    int *tables[] = {&d->components, &d->classes, &d->shared, &d->own, &d->objects, &d->unfinished};
    luaL_checkstack(d->L, sizeof tables / sizeof *tables + 4 * LUA_MINSTACK, NULL);
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        lua_newtable(d->L);
        *tables[i] = lua_gettop(d->L);
    }
    d->place = (sg_place){loading->asset, SG_NO_INDEX, loading->report};
    sg_item objects = sg_member(loading->asset->stored->scene, "objects");
    d->object_count = sg_kind_of(objects) == SG_LIST ? sg_count_of(objects) : 0;
    d->object_list =
        sgf_allocate(&loading->arena, d->object_count, sizeof(sg_item), loading->report);
    d->spans = sgf_allocate(&loading->arena, (size_t)loading->asset->node_count + 1,
                            sizeof *d->spans, loading->report);
    if (!d->object_list || !d->spans)
        sgl_stop_loading(d);
    sg_cursor cursor = sg_enter(objects);
    for (uint32_t i = 0; i < d->object_count; i++)
        d->object_list[i] = sg_take(&cursor);
}

static void push_text(lua_State *L, sg_text text) {
    lua_pushlstring(L, text.text, text.length);
}

static bool is_namesake(const sgl_decoder *d, sg_text name) {
    sg_item names = sg_member(d->loading->asset->stored->scene, "namesakes");
    for (sg_cursor cursor = sg_enter(names); sg_has_more(&cursor);)
        if (sg_text_equal(sg_string_of(sg_take(&cursor)), name))
            return true;
    return false;
}

/* Pushes the names, with false for ancestors that are not known, and returns the last. */
static sg_text push_lineage(sgl_decoder *d, sg_item lineage) {
    sg_item name;
    sg_cursor cursor = sg_enter(lineage);
    lua_newtable(d->L);
    lua_Integer count = 0;
    do {
        name = sg_kind_of(lineage) == SG_LIST ? sg_take(&cursor) : lineage;
        bool is_between = count > 0 && sg_has_more(&cursor);
        if (++count > MOST_ANCESTORS)
            SGL_REFUSE_TO_LOAD(d, "a class's ancestors are past the limit of 100");
        if (sg_kind_of(name) == SG_STRING)
            push_text(d->L, sg_string_of(name));
        else if (is_between && sg_is_absent(name))
            lua_pushboolean(d->L, false);
        else
            SGL_REFUSE_TO_LOAD(d, "a class must be a name, or an array of names");
        lua_rawseti(d->L, -2, count);
    } while (sg_has_more(&cursor));
    return sg_string_of(name);
}

void sgl_push_class_metatable(sgl_decoder *d, sg_item lineage) {
    lua_State *L = d->L;
    int key = lua_gettop(L) + 1;
    push_text(L, sg_bytes_of(lineage));
    lua_pushvalue(L, key);
    if (lua_rawget(L, d->classes) == LUA_TNIL) {
        lua_pop(L, 1);
        sgl_push_callback(L, "find_class");
        lua_getfield(L, d->source, "classes");
        sg_text name = push_lineage(d, lineage);
        lua_pushboolean(L, is_namesake(d, name));
        lua_call(L, 3, 2);
        if (lua_toboolean(L, -1))
            SGL_NOTE(d, d->loading->resuming ? SG_PROBLEM_LOSS : SG_PROBLEM_NOTE,
                     "Classes lacks '%.*s', so such components keep their fields and do nothing",
                     SG_SHOWN(name));
        lua_pop(L, 1);
        lua_pushvalue(L, key);
        lua_pushvalue(L, -2);
        lua_rawset(L, d->classes);
    }
    lua_replace(L, key);
}

/* The key of a map that is a form, such as "$entity", without its "$". It is empty for any other.
 */
static sg_text form_of(sg_item item, sg_item *content) {
    sg_cursor cursor = sg_enter(item);
    sg_text key = sg_string_of(sg_take(&cursor));
    *content = sg_take(&cursor);
    bool is_form = sg_kind_of(item) == SG_MAP && key.length > 1 && key.text[0] == '$';
    return is_form && !sg_has_more(&cursor) ? (sg_text){key.text + 1, key.length - 1}
                                            : sg_text_of("");
}

static bool is(sg_text form, const char *name) {
    return sg_text_equal(form, sg_text_of(name));
}

static void decode_pair(sgl_decoder *d, sg_item pair, int table) {
    lua_State *L = d->L;
    int key = lua_gettop(L) + 1;
    sg_cursor parts = sg_enter(pair);
    sg_item first = sg_take(&parts);
    if (sg_kind_of(pair) != SG_LIST || sg_is_absent(first) || isnan(sg_number_of(first)))
        SGL_REFUSE_TO_LOAD(d, "a pair must be an array whose key is not null or NaN");
    sgl_push_decoded(d, first);
    sgl_push_decoded(d, sg_take(&parts));
    if (!lua_isnil(L, key) && sg_kind_of(first) >= SG_LIST && !sgl_test(L, key, &sgl_entity_type))
        sgl_rank_key(L, table, key);
    if (!lua_isnil(L, key))
        lua_rawset(L, table);
    lua_settop(L, key - 1);
}

void sgl_decode_fields(sgl_decoder *d, sg_item item, int table) {
    lua_State *L = d->L;
    sg_item pairs;
    sg_text form = form_of(item, &pairs);
    luaL_checkstack(L, STACK_FOR_A_LEVEL, NULL);
    if (sg_kind_of(item) < SG_LIST ||
        (form.length > 0 && (!is(form, "pairs") || sg_kind_of(pairs) != SG_LIST)))
        SGL_REFUSE_TO_LOAD(d, "a table must be an object, an array or $pairs");
    sg_cursor cursor = sg_enter(form.length > 0 ? pairs : item);
    for (lua_Integer place = 1; sg_has_more(&cursor); place++) {
        if (form.length > 0) {
            decode_pair(d, sg_take(&cursor), table);
        } else if (sg_kind_of(item) == SG_LIST) {
            sgl_push_decoded(d, sg_take(&cursor));
            lua_rawseti(L, table, place);
        } else {
            push_text(L, sg_string_of(sg_take(&cursor)));
            sgl_push_decoded(d, sg_take(&cursor));
            lua_rawset(L, table);
        }
    }
}

/* Pushes nil for a name that the program has not registered. */
static void push_registered(sgl_decoder *d, sg_item name) {
    if (sg_kind_of(name) != SG_STRING)
        SGL_REFUSE_TO_LOAD(d, "a registered value's name must be a string");
    push_text(d->L, sg_string_of(name));
    if (!sgl_push_registered_value(d->L, lua_gettop(d->L))) {
        SGL_NOTE(d, SG_PROBLEM_LOSS, "nothing is registered as '%.*s' (call sg.Register first)",
                 SG_SHOWN(sg_string_of(name)));
        lua_pushnil(d->L);
    }
    lua_remove(d->L, -2);
}

static bool is_table_form(sg_text form) {
    return form.length == 0 || is(form, "pairs") || is(form, "instance") || is(form, "weak");
}

/* Fills the table on top of the stack, and gives it its metatable. */
static void decode_table(sgl_decoder *d, sg_item item) {
    lua_State *L = d->L;
    int table = lua_gettop(L);
    sg_item content;
    sg_text form = form_of(item, &content);
    if (!is(form, "instance") && !is(form, "weak")) {
        sgl_decode_fields(d, item, table);
        return;
    }
    sg_cursor parts = sg_enter(content);
    sg_item name = sg_take(&parts);
    sgl_decode_fields(d, sg_take(&parts), table);
    if (is(form, "instance")) {
        push_registered(d, name);
    } else {
        lua_createtable(L, 0, 1);
        push_text(L, sg_string_of(name));
        lua_setfield(L, -2, "__mode");
    }
    if (lua_istable(L, -1))
        lua_setmetatable(L, table);
    else if (!lua_isnil(L, -1))
        SGL_REFUSE_TO_LOAD(d, "what is registered as '%.*s' is no metatable",
                           SG_SHOWN(sg_string_of(name)));
    lua_settop(L, table);
}

static void push_entity(sgl_decoder *d, sg_item reference) {
    sg_entity entity = SG_NO_ENTITY;
    sgl_check_loading(d, sg_read_reference(d->loading, d->place.node, reference, &entity));
    sgl_push_entity(d->L, d->call->view, entity);
}

static void tolerate_dangling(sgl_decoder *d, const char *what, double number) {
    if (!d->loading->asset->stored->tool &&
        (!sg_is_game(d->loading->asset) || d->loading->resuming))
        SGL_REFUSE_TO_LOAD(d, "there is no %s %.0f", what, number);
    sgl_check_loading(d, sg_note_dangling(&d->place, &sg_files_of(d->loading->asset)->problems));
}

static void push_component(sgl_decoder *d, sg_item pair) {
    sg_cursor parts = sg_enter(pair);
    sg_item owner = sg_take(&parts), place = sg_take(&parts);
    push_entity(d, owner);
    sg_entity entity = sg_lua_to_entity(d->L, -1);
    uint32_t node = sg_identify(&d->place, owner);
    if (!entity)
        return;
    lua_pop(d->L, 1);
    const struct sgl_span *span =
        node == SG_NO_INDEX ? &(struct sgl_span){0} : sgl_span_of(d, node);
    if (sg_is_string(place, "transform"))
        sgl_push_transform_component(d->call, entity);
    else if (sg_kind_of(place) == SG_INTEGER && (uint64_t)sg_integer_of(place) < span->count)
        lua_rawgeti(d->L, d->components, (lua_Integer)span->first + sg_integer_of(place) + 1);
    else
        lua_pushnil(d->L);
    if (lua_toboolean(d->L, -1))
        return;
    tolerate_dangling(d, "component", sg_number_of(place));
    lua_pop(d->L, 1);
    lua_pushnil(d->L);
}

static void push_origin(sgl_decoder *d, sg_item origin) {
    bool rotates = true, scales = true;
    sgl_check_loading(d, sg_read_flag(&d->place, origin, "rotation", &rotates) &&
                             sg_read_flag(&d->place, origin, "scale", &scales));
    push_entity(d, sg_member(origin, "entity"));
    if (lua_isnil(d->L, -1))
        return;
    d->types->push_origin(d->L, -1, (rotates ? 0 : SG_ROTATION) | (scales ? 0 : SG_SCALE));
    lua_remove(d->L, -2);
}

/* A tool may have dropped the scene's tables. Each of those becomes an empty one. */
static void push_apart(sgl_decoder *d, int list, uint32_t count, sg_item place) {
    lua_Integer index = (lua_Integer)(uint32_t)sg_integer_of(place) + 1;
    if (sg_kind_of(place) != SG_INTEGER || (list == d->own && index > count))
        SGL_REFUSE_TO_LOAD(d, "there is no table %.0f", sg_number_of(place));
    if (lua_rawgeti(d->L, list, index) != LUA_TNIL || index <= count)
        return;
    tolerate_dangling(d, "table", sg_number_of(place));
    lua_newtable(d->L);
    lua_copy(d->L, -1, -2);
    lua_rawseti(d->L, list, index);
}

/* Pushes the members of a description that are, or are not, its `fields` and `value`. */
static bool push_description(sgl_decoder *d, sg_item entry, bool late) {
    bool has_others = false;
    lua_createtable(d->L, 0, (int)sg_count_of(entry));
    for (sg_cursor cursor = sg_enter(entry); sg_kind_of(entry) == SG_MAP && sg_has_more(&cursor);) {
        sg_item key = sg_take(&cursor), value = sg_take(&cursor);
        if ((sg_is_string(key, "fields") || sg_is_string(key, "value")) != late) {
            has_others = true;
            continue;
        }
        push_text(d->L, sg_string_of(key));
        sgl_push_decoded(d, value);
        lua_rawset(d->L, -3);
    }
    return has_others;
}

static void push_object(sgl_decoder *d, uint64_t index) {
    lua_State *L = d->L;
    sg_item entry = index < d->object_count ? d->object_list[index] : (sg_item){0};
    luaL_checkstack(L, STACK_FOR_A_LEVEL, NULL);
    bool is_of_level =
        !sg_is_game(d->loading->asset) && sg_is_string(sg_member(entry, "kind"), "clip");
    if (!entry.at || (!d->loading->resuming && !is_of_level)) {
        tolerate_dangling(d, "object", (double)index);
        lua_pushnil(L);
        return;
    }
    if (lua_rawgeti(L, d->objects, (lua_Integer)index + 1) == LUA_TNIL) {
        if (++d->nesting > MOST_NESTED_OBJECTS)
            SGL_REFUSE_TO_LOAD(d, "objects are past the limit of %d deep", MOST_NESTED_OBJECTS);
        int object = lua_gettop(L);
        bool is_unfinished = push_description(d, entry, false);
        d->types->make(d, object + 1);
        d->nesting--;
        lua_copy(L, -1, object);
        lua_rawseti(L, d->objects, (lua_Integer)index + 1);
        lua_pushinteger(L, (lua_Integer)index);
        if (is_unfinished && !lua_isnil(L, object))
            lua_rawseti(L, d->unfinished, (lua_Integer)lua_rawlen(L, d->unfinished) + 1);
        lua_settop(L, object);
    }
}

void sgl_make_all_objects(sgl_decoder *d) {
    for (uint32_t index = 0; index < d->object_count; index++, lua_pop(d->L, 1))
        push_object(d, index);
}

void sgl_complete_objects(sgl_decoder *d) {
    lua_State *L = d->L;
    int top = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, d->unfinished, i) != LUA_TNIL; i++) {
        lua_Integer index = lua_tointeger(L, -1);
        lua_rawgeti(L, d->objects, index + 1);
        push_description(d, d->object_list[index], true);
        d->types->complete(d, top + 2, top + 3, d->object_list[index]);
        lua_settop(L, top);
    }
    lua_settop(L, top);
}

static void push_geometric(sgl_decoder *d, sg_text form, sg_item content) {
    static const sgl_type *const types[] = {&sgl_vector3_type, &sgl_rotation_type,
                                            &sgl_transform_type, &sgl_matrix_type};
    static const size_t counts[] = {3, 4, 10, SGL_MOST_VALUE_NUMBERS};
    double numbers[SGL_MOST_VALUE_NUMBERS];
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        if (!is(form, types[i]->name))
            continue;
        if (!sg_get_numbers(content, numbers, counts[i]) ||
            !sgl_push_value_of(d->L, types[i], numbers))
            SGL_REFUSE_TO_LOAD(d, "a value must be an array of %zu numbers that make a %s",
                               counts[i], types[i]->name);
        return;
    }
    SGL_REFUSE_TO_LOAD(d, "\"$%.*s\" is not a form of value, or is malformed", SG_SHOWN(form));
}

static void push_container(sgl_decoder *d, sg_item item) {
    lua_State *L = d->L;
    sg_item content;
    sg_text form = form_of(item, &content);
    if (is_table_form(form)) {
        int count = form.length > 0 ? 0 : (int)sg_count_of(item);
        bool is_list = sg_kind_of(item) == SG_LIST;
        lua_createtable(L, is_list ? count : 0, is_list ? 0 : count);
        decode_table(d, item);
    } else if (is(form, "entity")) {
        push_entity(d, content);
    } else if (is(form, "table")) {
        push_apart(d, d->shared, d->shared_count, content);
    } else if (is(form, "own")) {
        push_apart(d, d->own, d->own_count, content);
    } else if (is(form, "object")) {
        push_object(d, (uint64_t)sg_integer_of(content));
    } else if (is(form, "component")) {
        push_component(d, content);
    } else if (is(form, "registered")) {
        push_registered(d, content);
    } else if (is(form, "origin")) {
        push_origin(d, content);
    } else if (is(form, "class")) {
        sgl_push_class_metatable(d, content);
        sgl_push_class_of_metatable(L, -1);
        lua_remove(L, -2);
    } else {
        push_geometric(d, form, content);
    }
}

void sgl_push_decoded(sgl_decoder *d, sg_item item) {
    switch (sg_kind_of(item)) {
    case SG_ABSENT:
        lua_pushnil(d->L);
        break;
    case SG_BOOLEAN:
        lua_pushboolean(d->L, sg_is_true(item));
        break;
    case SG_INTEGER:
        sgl_push_file_integer(d->L, sg_integer_of(item));
        break;
    case SG_REAL:
        lua_pushnumber(d->L, sg_number_of(item));
        break;
    case SG_STRING:
        push_text(d->L, sg_string_of(item));
        break;
    default:
        push_container(d, item);
    }
}

/* All the tables are created before any is filled, since they may refer to one another. */
void sgl_decode_tables(sgl_decoder *d, sg_item record, bool is_scene, sg_item data, int present) {
    lua_State *L = d->L;
    int list = is_scene ? d->shared : d->own;
    uint32_t *count = is_scene ? &d->shared_count : &d->own_count;
    sg_item tables = sg_member(record, "tables"), content;
    sg_item reference = present ? sg_member(data, is_scene ? "$table" : "$own") : (sg_item){0};
    lua_Integer replaced = reference.at ? (lua_Integer)(uint32_t)sg_integer_of(reference) + 1 : 0;
    sgl_check_loading(d, sg_expect(&d->place, tables, SG_LIST, "tables"));
    lua_pushnil(L);
    int result = lua_gettop(L);
    *count = 0;
    for (sg_cursor cursor = sg_enter(tables); sg_has_more(&cursor);) {
        sg_item item = sg_take(&cursor);
        if (!is_table_form(form_of(item, &content)))
            sgl_push_decoded(d, item);
        else if (*count + 1 == replaced)
            lua_pushvalue(L, present);
        else
            lua_newtable(L);
        lua_rawseti(L, list, ++*count);
    }
    sg_cursor cursor = sg_enter(tables);
    for (lua_Integer place = 1; place <= *count; place++) {
        sg_item item = sg_take(&cursor);
        if (!is_table_form(form_of(item, &content)))
            continue;
        if (place == replaced)
            lua_newtable(L);
        else
            lua_rawgeti(L, list, place);
        decode_table(d, item);
        if (place == replaced)
            lua_copy(L, -1, result);
        lua_settop(L, result);
    }
}
