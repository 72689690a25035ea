/* The encoder's second pass. */
#include "lua/persist/values/encoder.h"

#include "lua/fields/frozen.h"
#include "lua/persist/values/integers.h"
#include "lua/persist/values/keys.h"
#include "lua/runtime/classes.h"
#include "lua/runtime/registered.h"
#include "lua/values/values.h"

/* A table nested deeper than this is written out of line, so the recursion stays shallow. */
enum { DEEPEST = 24, STACK_FOR_A_LEVEL = 24 };

static int push_table(lua_State *L) {
    lua_newtable(L);
    return lua_gettop(L);
}

void sgl_open_encoder(sgl_encoder *e) {
    int *tables[] = {&e->marks,    &e->containers,  &e->pending,      &e->descriptions,
                     &e->places,   &e->classes,     &e->namesakes,    &e->pairs,
                     &e->own.list, &e->shared.list, &e->objects.list, &e->identities};
    luaL_checkstack(e->L, sizeof tables / sizeof *tables + 4 * LUA_MINSTACK, NULL);
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        *tables[i] = push_table(e->L);
    e->own.form = "$own";
    e->shared.form = "$table";
    e->objects.form = "$object";
}

void sgl_close_encoder(sgl_encoder *e) {
    if (e->keys)
        SG_RESIZE(&e->saver->arena.allocator, e->keys, 0);
}

static sg_text text_at(lua_State *L, int index) {
    sg_text text;
    text.text = lua_tolstring(L, index, &text.length);
    return text;
}

static void pack_lineage(sg_packer *out, const sgl_class *class) {
    if (!class->is_built_in)
        pack_lineage(out, class->base);
    sg_pack_symbol(out, sgl_class_name(class));
}

void sgl_pack_class(sgl_encoder *e, const sgl_class *class) {
    sg_packer *out = &e->saver->out;
    size_t list = class->is_built_in ? 0 : sg_open_list(out);
    pack_lineage(out, class);
    if (!class->is_built_in)
        sg_close(out, list);
}

static void pack_value(sgl_encoder *e, int index, unsigned depth);

static void pack_pair_part(sgl_encoder *e, lua_Integer place, unsigned depth) {
    lua_rawgeti(e->L, e->pairs, place);
    pack_value(e, lua_gettop(e->L), depth);
    lua_pop(e->L, 1);
}

typedef enum shape { LIST, OBJECT, PAIRS } shape;

/* A form's key starts with "$", and jansson reads no key with a zero byte. */
static shape shape_of(const sgl_key *keys, uint32_t count) {
    bool is_list = count > 0, is_object = true;
    for (uint32_t i = 0; i < count; i++) {
        sg_text text = keys[i].text;
        is_list = is_list && keys[i].kind == SGL_NUMBER_KEY && keys[i].integer == (int64_t)i + 1;
        is_object = is_object && keys[i].kind == SGL_STRING_KEY && text.text[0] != '$' &&
                    !memchr(text.text, '\0', text.length) && sgf_is_utf8(text.text, text.length);
    }
    return is_list ? LIST : is_object ? OBJECT : PAIRS;
}

/* Packs the keys that have been gathered from `first` on, and their values, and drops them. */
static void pack_gathered(sgl_encoder *e, uint32_t first, unsigned depth) {
    sg_packer *out = &e->saver->out;
    uint32_t end = e->key_count;
    sgl_sort_keys(e, first);
    shape form = end > first ? shape_of(e->keys + first, end - first) : OBJECT;
    size_t outer = form == LIST ? sg_open_list(out) : sg_open_map(out);
    size_t list = form == PAIRS ? sg_open_list(sg_pack_key(out, "$pairs")) : 0;
    for (uint32_t i = first; i < end && !out->values.failed; i++) {
        size_t pair = form == PAIRS ? sg_open_list(out) : 0;
        if (form == OBJECT)
            sg_pack_symbol(out, e->keys[i].text);
        else if (form == PAIRS)
            pack_pair_part(e, e->keys[i].pair, depth + 1);
        pack_pair_part(e, e->keys[i].pair + 1, depth + 1);
        if (form == PAIRS)
            sg_close(out, pair);
    }
    if (form == PAIRS)
        sg_close(out, list);
    sg_close(out, outer);
    e->key_count = first;
}

/* With a metatable, it is {"$instance": [name, fields]}, or {"$weak": [mode, fields]}. */
static void pack_table(sgl_encoder *e, int table, unsigned depth) {
    lua_State *L = e->L;
    sg_packer *out = &e->saver->out;
    uint32_t first = e->key_count;
    int top = lua_gettop(L);
    size_t map = 0, list = 0;
    luaL_checkstack(L, STACK_FOR_A_LEVEL, NULL);
    bool has_metatable = lua_getmetatable(L, table);
    if (has_metatable) {
        bool is_named = sgl_push_registered_name(L, top + 1);
        if (!is_named) {
            lua_pushliteral(L, "__mode");
            lua_rawget(L, top + 1);
        }
        map = sg_open_map(out);
        list = sg_open_list(sg_pack_key(out, is_named ? "$instance" : "$weak"));
        sg_pack_symbol(out, text_at(L, -1));
        lua_settop(L, top);
    }
    sgl_gather_keys(e, table, false, 0);
    pack_gathered(e, first, depth);
    if (has_metatable) {
        sg_close(out, list);
        sg_close(out, map);
    }
}

static void pack_geometric(sgl_encoder *e, int index) {
    char form[sizeof "$transform"];
    double numbers[SGL_MOST_VALUE_NUMBERS];
    sg_format(form, sizeof form, "$%s", sgl_value_type_of(e->L, index)->name);
    sg_pack_reals(sg_pack_key(&e->saver->out, form), numbers,
                  sgl_get_value_numbers(e->L, index, numbers));
}

static void pack_component(sgl_encoder *e, int index) {
    sg_packer *out = &e->saver->out;
    uint32_t place = 0;
    size_t list = sg_open_list(sg_pack_key(out, "$component"));
    sg_pack_reference(e->saver, sgl_locate_component(e, index, &place));
    if (place == SG_NO_INDEX)
        sg_pack_symbol(out, sg_text_of("transform"));
    else
        sg_pack_integer(out, place);
    sg_close(out, list);
}

/* Packs the value itself, not a reference to it. */
static void pack_in_place(sgl_encoder *e, int index, sgl_value_form form, unsigned depth) {
    lua_State *L = e->L;
    sg_packer *out = &e->saver->out;
    unsigned ignored_parts = 0;
    if (form == SGL_TABLE) {
        pack_table(e, index, depth);
        return;
    }
    size_t map = sg_open_map(out);
    if (form == SGL_GEOMETRIC) {
        pack_geometric(e, index);
    } else if (form == SGL_COMPONENT) {
        pack_component(e, index);
    } else if (form == SGL_ENTITY) {
        sg_pack_key(out, "$entity");
        sg_pack_reference(e->saver, sg_lua_to_entity(L, index));
    } else if (form == SGL_CLASS) {
        sg_pack_key(out, "$class");
        sgl_pack_class(e, sgl_to_class(L, index));
    } else if (form == SGL_ORIGIN && e->types->unpack_origin(L, index, &ignored_parts)) {
        sg_pack_key(out, "$origin");
        sg_pack_origin(e->saver, sg_lua_to_entity(L, -1), ignored_parts);
        lua_pop(L, 1);
    } else if (sgl_push_registered_name(L, index)) {
        sg_pack_symbol(sg_pack_key(out, "$registered"), text_at(L, -1));
        lua_pop(L, 1);
    }
    sg_close(out, map);
}

lua_Integer sgl_place_apart(sgl_encoder *e, sgl_apart *apart, int index) {
    lua_State *L = e->L;
    lua_pushvalue(L, index);
    lua_Integer place = lua_rawget(L, e->places) == LUA_TNIL ? apart->count : lua_tointeger(L, -1);
    if (lua_isnil(L, -1)) {
        lua_pushvalue(L, index);
        lua_pushinteger(L, place);
        lua_rawset(L, e->places);
        lua_pushvalue(L, index);
        lua_rawseti(L, apart->list, ++apart->count);
    }
    lua_pop(L, 1);
    return place;
}

static void pack_apart(sgl_encoder *e, sgl_apart *apart, int index) {
    sg_packer *out = &e->saver->out;
    size_t map = sg_open_map(out);
    sg_pack_integer(sg_pack_key(out, apart->form), sgl_place_apart(e, apart, index));
    sg_close(out, map);
}

static void pack_scalar(sgl_encoder *e, int index) {
    lua_State *L = e->L;
    sg_packer *out = &e->saver->out;
    int64_t integer = 0;
    if (lua_type(L, index) == LUA_TSTRING)
        sg_pack_string(out, text_at(L, index));
    else if (lua_type(L, index) == LUA_TBOOLEAN)
        sg_pack_boolean(out, lua_toboolean(L, index));
    else if (sgl_to_file_integer(L, index, &integer))
        sg_pack_integer(out, integer);
    else
        sg_pack_real(out, lua_tonumber(L, index));
}

static void pack_value(sgl_encoder *e, int index, unsigned depth) {
    lua_State *L = e->L;
    sgl_value_form form = sgl_form_of(e, index);
    if (form == SGL_SCALAR) {
        pack_scalar(e, index);
        return;
    }
    if (form == SGL_VIEW) {
        sgl_push_frozen_contents(L, index);
        pack_value(e, lua_gettop(L), depth);
        lua_pop(L, 1);
        return;
    }
    lua_pushvalue(L, index);
    lua_rawget(L, e->marks);
    lua_Integer mark = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (form == SGL_DESCRIBED)
        pack_apart(e, &e->objects, index);
    else if (sgl_is_repeated(mark) || (form == SGL_TABLE && depth >= DEEPEST))
        pack_apart(
            e, e->saver->is_game || sgl_owner_of_mark(mark) == SGL_SHARED ? &e->shared : &e->own,
            index);
    else
        pack_in_place(e, index, form, depth);
}

void sgl_pack_value(sgl_encoder *e, int index) {
    pack_value(e, index, 0);
}

void sgl_pack_fields(sgl_encoder *e, const char *key, int index, int more, int skipped) {
    sgl_gather_keys(e, index, true, skipped);
    if (more)
        sgl_gather_keys(e, more, true, skipped);
    if (e->key_count == 0)
        return;
    sg_pack_key(&e->saver->out, key);
    pack_gathered(e, 0, 0);
}

/* The list grows as its values are packed. */
static void pack_list(sgl_encoder *e, sgl_apart *apart) {
    lua_State *L = e->L;
    while (apart->packed < apart->count) {
        lua_rawgeti(L, apart->list, ++apart->packed);
        if (apart == &e->objects)
            lua_rawget(L, e->descriptions);
        pack_in_place(e, lua_gettop(L), sgl_form_of(e, lua_gettop(L)), 0);
        lua_pop(L, 1);
    }
}

void sgl_pack_own_tables(sgl_encoder *e) {
    if (e->own.count == 0)
        return;
    size_t list = sg_open_list(sg_pack_key(&e->saver->out, "tables"));
    pack_list(e, &e->own);
    sg_close(&e->saver->out, list);
    e->own.count = e->own.packed = 0;
}

static void pack_namesakes(sgl_encoder *e) {
    sg_packer *out = &e->saver->out;
    sg_section names = sg_open_section(out, "namesakes", SG_LIST);
    sgl_gather_keys(e, e->namesakes, false, 0);
    sgl_sort_keys(e, 0);
    for (uint32_t i = 0; i < e->key_count; i++)
        sg_pack_symbol(out, e->keys[i].text);
    e->key_count = 0;
    sg_close_section(out, names);
}

/* The survey has listed all the objects, and they may add to the tables. */
void sgl_pack_shared(sgl_encoder *e) {
    sg_packer *out = &e->saver->out;
    sg_section list = sg_open_section(out, "objects", SG_LIST);
    pack_list(e, &e->objects);
    sg_close_section(out, list);
    list = sg_open_section(out, "tables", SG_LIST);
    pack_list(e, &e->shared);
    sg_close_section(out, list);
    pack_namesakes(e);
}
