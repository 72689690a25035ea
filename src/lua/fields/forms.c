/* The forms of field that need nothing but the record.
 *
 * Each `write` checks its value again, since a script that walks a component with `next` can reach
 * the own values. */
#include "lua/fields/fields.h"
#include "lua/fields/frozen.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"

static const void *value_in(const void *record, const sg_field *field) {
    return (const char *)record + field->offset;
}

static void *place_in(void *record, const sg_field *field) {
    return (char *)record + field->offset;
}

static const sg_range *range_of(const sg_field *field) {
    return field->range ? field->range : &sg_finite;
}

static void push_double(lua_State *L, double number, bool integers) {
    if (integers && fabs(number) < 0x1p63 && number == floor(number))
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

/* Numbers */

static double read_number(lua_State *L, const sg_field *field, int value) {
    double number = sgl_to_number(L, value);
    if (!sg_is_in_range(range_of(field), number))
        sgl_type_error(L, value, field->key, range_of(field)->text);
    return number;
}

static void check_number(const sgl_subject *self, const sg_field *field, int value) {
    read_number(self->L, field, value);
}

static void push_number(const sgl_subject *self, const sg_field *field, const void *record,
                        bool integers) {
    double number = *(const double *)value_in(record, field);
    if (field->optional && number == 0)
        lua_pushnil(self->L);
    else
        push_double(self->L, number, integers);
}

static bool number_matches(const sgl_subject *self, const sg_field *field, const void *record,
                           int value) {
    double number = *(const double *)value_in(record, field);
    return field->optional && number == 0 ? lua_isnil(self->L, value)
                                          : sgl_to_number(self->L, value) == number;
}

static void write_number(lua_State *L, const sg_field *field, void *record, int value) {
    *(double *)place_in(record, field) =
        field->optional && lua_isnil(L, value) ? 0 : read_number(L, field, value);
}

static bool is_integer(lua_State *L, int value) {
    return lua_isinteger(L, value);
}

/* Booleans and choices */

static void check_boolean(const sgl_subject *self, const sg_field *field, int value) {
    sgl_check_boolean(self->L, value, field->key);
}

static void push_boolean(const sgl_subject *self, const sg_field *field, const void *record,
                         bool integers) {
    (void)integers;
    lua_pushboolean(self->L, *(const bool *)value_in(record, field));
}

static bool boolean_matches(const sgl_subject *self, const sg_field *field, const void *record,
                            int value) {
    return lua_isboolean(self->L, value) &&
           lua_toboolean(self->L, value) == *(const bool *)value_in(record, field);
}

static void write_boolean(lua_State *L, const sg_field *field, void *record, int value) {
    *(bool *)place_in(record, field) = lua_toboolean(L, value);
}

static void check_choice(const sgl_subject *self, const sg_field *field, int value) {
    sgl_check_choice(self->L, value, field->key, field->choices);
}

static void push_choice(const sgl_subject *self, const sg_field *field, const void *record,
                        bool integers) {
    (void)integers;
    lua_pushstring(self->L, field->choices[sg_get_choice(field, record)]);
}

static bool choice_matches(const sgl_subject *self, const sg_field *field, const void *record,
                           int value) {
    return lua_type(self->L, value) == LUA_TSTRING &&
           strcmp(lua_tostring(self->L, value), field->choices[sg_get_choice(field, record)]) == 0;
}

static void write_choice(lua_State *L, const sg_field *field, void *record, int value) {
    sg_set_choice(field, record, (uint32_t)sgl_check_choice(L, value, field->key, field->choices));
}

/* Vectors and sizes */

static sg_vec3 read_vector(lua_State *L, const sg_field *field, int value) {
    double all = field->form == SG_AS_SIZE ? sgl_to_number(L, value) : NAN;
    sg_vec3 vector =
        isfinite(all) ? (sg_vec3){all, all, all} : sgl_check_vec3(L, value, field->key);
    const sg_range *range = range_of(field);
    if (!sg_is_in_range(range, vector.x) || !sg_is_in_range(range, vector.y) ||
        !sg_is_in_range(range, vector.z))
        sgl_error(L,
                  range == &sg_not_negative ? "%s must not be negative on any axis"
                                            : "each axis of %s must be %s",
                  field->key, range->text);
    return vector;
}

static sg_vec3 vector_in(const void *record, const sg_field *field) {
    const void *numbers = value_in(record, field);
    sg_vec3 vector = SG_VEC3_ZERO;
    if (field->type == SG_FIELD_BLOCK) {
        const sg_block *block = *(sg_block *const *)numbers;
        numbers = block ? block->items : NULL;
    }
    if (numbers)
        memcpy(&vector, numbers, sizeof vector);
    return vector;
}

static void check_vector(const sgl_subject *self, const sg_field *field, int value) {
    sg_vec3 vector = read_vector(self->L, field, value);
    if (lua_isuserdata(self->L, value))
        return;
    sgl_push_vec3(self->L, vector);
    lua_replace(self->L, value);
}

static void push_vector(const sgl_subject *self, const sg_field *field, const void *record,
                        bool integers) {
    (void)integers;
    sgl_push_vec3(self->L, vector_in(record, field));
}

static bool vector_matches(const sgl_subject *self, const sg_field *field, const void *record,
                           int value) {
    return sgl_test(self->L, value, &sgl_vector3_type) &&
           sg_vec3_equal(sgl_check_vec3(self->L, value, field->key), vector_in(record, field));
}

static void write_vector(lua_State *L, const sg_field *field, void *record, int value) {
    sg_vec3 vector = read_vector(L, field, value);
    memcpy(place_in(record, field), &vector, sizeof vector);
}

static sg_status store_vector_block(const sgl_subject *self, const sg_field *field, int value,
                                    bool assigned) {
    (void)assigned;
    sg_vec3 vector = read_vector(self->L, field, value);
    sg_world *world = *self->core;
    sg_block **block = (sg_block **)place_in(sgl_subject_record(self), field);
    if (sg_vec3_is_zero(vector)) {
        sg_release_block(world, *block);
        *block = NULL;
    } else if (sg_own_block(world, block, field->items, 3)) {
        memcpy((*block)->items, &vector, sizeof vector);
    } else {
        return SG_ERROR_MEMORY;
    }
    sg_note_edit(world, (sg_slot)self->id, self->builtin->binding.type->kind);
    return SG_OK;
}

/* Colours */

enum { CHANNELS = 3 };

static void push_list(lua_State *L, int value) {
    if (!sgl_push_frozen_contents(L, value))
        lua_pushvalue(L, value);
}

/* Pushes the list and then its channels. */
static void push_channels(lua_State *L, const sg_field *field, int value) {
    push_list(L, value);
    int list = lua_gettop(L);
    if (sgl_check_list(L, list, field->key) != CHANNELS)
        sgl_error(L, "%s must be three numbers: red, green and blue", field->key);
    for (int channel = 1; channel <= CHANNELS; channel++) {
        lua_rawgeti(L, list, channel);
        if (!sg_is_in_range(range_of(field), sgl_to_number(L, -1)))
            sgl_type_error(L, list + channel, lua_pushfstring(L, "%s[%d]", field->key, channel),
                           range_of(field)->text);
    }
}

/* Replaces the three channels on top of the stack with a view of them. */
static void freeze_channels(lua_State *L, const sg_field *field) {
    lua_createtable(L, CHANNELS, 0);
    lua_insert(L, -1 - CHANNELS);
    for (int channel = CHANNELS; channel >= 1; channel--)
        lua_rawseti(L, -1 - channel, channel);
    sgl_freeze(L, field->key);
}

static void check_color(const sgl_subject *self, const sg_field *field, int value) {
    push_channels(self->L, field, value);
    freeze_channels(self->L, field);
    lua_replace(self->L, value);
    lua_pop(self->L, 1);
}

static void push_color(const sgl_subject *self, const sg_field *field, const void *record,
                       bool integers) {
    const double *color = value_in(record, field);
    for (int channel = 0; channel < CHANNELS; channel++)
        push_double(self->L, color[channel], integers);
    freeze_channels(self->L, field);
}

static bool color_matches(const sgl_subject *self, const sg_field *field, const void *record,
                          int value) {
    lua_State *L = self->L;
    const double *color = value_in(record, field);
    if (!sgl_push_frozen_contents(L, value))
        return false;
    bool same = true;
    for (int channel = 0; channel < CHANNELS; channel++) {
        lua_rawgeti(L, -1, channel + 1);
        same &= sgl_to_number(L, -1) == color[channel];
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return same;
}

static void write_color(lua_State *L, const sg_field *field, void *record, int value) {
    double *color = place_in(record, field);
    push_channels(L, field, value);
    for (int channel = 0; channel < CHANNELS; channel++)
        color[channel] = lua_tonumber(L, channel - CHANNELS);
    lua_pop(L, 1 + CHANNELS);
}

/* Whether a channel is a whole number that is held as an integer, or else as a float. */
static bool has_whole_channel(lua_State *L, int value, bool as_integer) {
    bool found = false;
    if (!sgl_push_frozen_contents(L, value))
        return false;
    for (int channel = 1; channel <= CHANNELS; channel++) {
        lua_rawgeti(L, -1, channel);
        double number = sgl_to_number(L, -1);
        found |= number == floor(number) && (lua_isinteger(L, -1) != 0) == as_integer;
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return found;
}

static bool color_has_integers(lua_State *L, int value) {
    return has_whole_channel(L, value, true);
}

/* One flag cannot say which channels of {1, 1.0, 0} are integers. */
static bool color_needs_lua(const sgl_subject *self, const sg_field *field, int value) {
    (void)field;
    return has_whole_channel(self->L, value, true) && has_whole_channel(self->L, value, false);
}

/* Handles */

void sgl_check_handle(const sgl_subject *self, const sg_field *field, int value) {
    lua_State *L = self->L;
    if (lua_type(L, value) != LUA_TSTRING && !lua_istable(L, value) && !lua_isuserdata(L, value) &&
        !isfinite(sgl_to_number(L, value)))
        sgl_type_error(L, value, field->key, "a string, a number, a table or a userdata");
}

const sgl_form *sgl_plain_form(const sg_field *field) {
    static const sgl_form number = {check_number, push_number, number_matches, write_number,
                                    .has_integers = is_integer};
    static const sgl_form boolean = {check_boolean, push_boolean, boolean_matches,
                                     .write = write_boolean};
    static const sgl_form choice = {check_choice, push_choice, choice_matches,
                                    .write = write_choice};
    static const sgl_form vector = {check_vector, push_vector, vector_matches, write_vector,
                                    .makes_objects = true};
    static const sgl_form vector_block = {check_vector, push_vector, vector_matches,
                                          .store = store_vector_block, .makes_objects = true};
    static const sgl_form color = {check_color,
                                   push_color,
                                   color_matches,
                                   write_color,
                                   .has_integers = color_has_integers,
                                   .needs_lua = color_needs_lua,
                                   .makes_objects = true};
    static const sgl_form handle = {.check = sgl_check_handle};
    static const sgl_form *const forms[SG_AS_CUSTOM + 1] = {
        [SG_AS_NUMBER] = &number, [SG_AS_BOOLEAN] = &boolean, [SG_AS_CHOICE] = &choice,
        [SG_AS_VECTOR] = &vector, [SG_AS_SIZE] = &vector,     [SG_AS_COLOR] = &color,
        [SG_AS_HANDLE] = &handle};
    return field->form == SG_AS_VECTOR && field->type == SG_FIELD_BLOCK ? &vector_block
                                                                        : forms[field->form];
}
