/* Reading values, and the tables and plain numbers that stand for them.
 *
 * Every setter comes through here. So a table is walked once, which also finds its unknown keys,
 * and no text is put together until there is an error to word. */
#include "embed/maths.h"
#include "lua/values/private.h"

/* Where a value came from: an argument, or a field of one. */
typedef struct place {
    const char *argument, *field;
} place;

static const char *const vector3_keys[] = {"X", "Y", "Z", "Left", "Up", "Forward", NULL};
static const char *const rotation_keys[] = {"X", "Y", "Z", "W", NULL};
static const char *const transform_keys[] = {"Translation", "Rotation", "Scale", NULL};

static int absolute(lua_State *L, int index) {
    return index > 0 ? index : lua_absindex(L, index);
}

static const char *push_place(lua_State *L, place at) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return at.field ? lua_pushfstring(L, "%s.%s", at.argument, at.field) : at.argument;
}

SGL_RAISES static void value_error(lua_State *L, int index, place at, const char *expected) {
    /* A missing argument must not be mistaken for the name that is pushed in its slot. */
    if (lua_isnone(L, index))
        lua_settop(L, index);
    sgl_type_error(L, index, push_place(L, at), expected);
}

/* The next two find a key and its value on top of the stack. */

SGL_RAISES static void key_error(lua_State *L, place at, const char *const keys[]) {
    int key = lua_gettop(L) - 1;
    sgl_unknown_key_error(L, lua_pushfstring(L, "%s key", push_place(L, at)), key, keys);
}

SGL_RAISES static void entry_error(lua_State *L, place at) {
    int value = lua_gettop(L), key = value - 1;
    const char *table = push_place(L, at);
    const char *entry = lua_isinteger(L, key)
                            ? lua_pushfstring(L, "%s[%I]", table, lua_tointeger(L, key))
                            : lua_pushfstring(L, "%s.%s", table, lua_tostring(L, key));
    sgl_type_error(L, value, entry, "a finite number");
}

/* Reads 3 or 4 axes, by name or by position, over the defaults in `numbers`. Returns how many
 * were given by position. */
static inline int read_axes(lua_State *L, int table, place at, int count, double numbers[]) {
    const char *const *keys = count == 3 ? vector3_keys : rotation_keys;
    unsigned seen = 0;
    int positional = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, -2)) {
        int axis = 0;
        if (lua_isinteger(L, -2)) {
            lua_Integer position = lua_tointegerx(L, -2, NULL);
            if (position < 1 || position > count)
                sgl_error(L, "%s takes %d numbers, got one at index %I", push_place(L, at), count,
                          position);
            axis = (int)position - 1;
            positional++;
        } else if ((axis = sgl_axis_of_key(L, -2, count)) < 0)
            key_error(L, at, keys);
        if (seen & (1U << axis))
            sgl_error(L, "%s gives its %s axis twice", push_place(L, at), keys[axis]);
        seen |= 1U << axis;
        numbers[axis] = sgl_to_number(L, -1);
        if (!isfinite(numbers[axis]))
            entry_error(L, at);
    }
    return positional;
}

static sg_vec3 read_vec3_table(lua_State *L, int index, place at, double missing) {
    double numbers[3] = {missing, missing, missing};
    read_axes(L, index, at, 3, numbers);
    return (sg_vec3){numbers[0], numbers[1], numbers[2]};
}

static inline sg_vec3 read_vec3(lua_State *L, int index, place at, const char *expected) {
    const sgl_vector3 *vector = sgl_test(L, index, &sgl_vector3_type);
    if (vector)
        return vector->value;
    if (!lua_istable(L, index))
        value_error(L, index, at, expected);
    return read_vec3_table(L, index, at, 0);
}

static sg_vec3 read_scale(lua_State *L, int index, place at) {
    const sgl_vector3 *vector = sgl_test(L, index, &sgl_vector3_type);
    if (vector)
        return vector->value;
    if (lua_istable(L, index))
        return read_vec3_table(L, index, at, 1);
    double uniform = sgl_to_number(L, index);
    if (!isfinite(uniform))
        value_error(L, index, at, "a finite number or a vector3");
    return (sg_vec3){uniform, uniform, uniform};
}

static sg_quat to_rotation(lua_State *L, place at, const double numbers[4]) {
    sg_quat q = {numbers[0], numbers[1], numbers[2], numbers[3]};
    if (sg_quat_is_zero(q))
        sgl_error(L, "%s cannot be all zero: the identity is (0, 0, 0, 1)", push_place(L, at));
    return sg_quat_normalized(q);
}

static sg_quat read_quat(lua_State *L, int index, place at, const char *expected) {
    const sgl_rotation *rotation = sgl_test(L, index, &sgl_rotation_type);
    if (rotation)
        return rotation->value;
    if (!lua_istable(L, index))
        value_error(L, index, at, expected);
    double numbers[4] = {0, 0, 0, 1};
    int positional = read_axes(L, index, at, 4, numbers);
    /* Three numbers are most likely angles, which would pass for a quaternion unnoticed. */
    if (positional != 0 && positional != 4)
        sgl_error(L,
                  "%s needs 4 numbers {x, y, z, w}, got %d; for angles, use "
                  "sg.MakeRotationFromEulerDegrees",
                  push_place(L, at), positional);
    return to_rotation(L, at, numbers);
}

sg_vec3 sgl_check_vec3(lua_State *L, int index, const char *name) {
    return read_vec3(L, absolute(L, index), (place){name, NULL}, "a vector3");
}

static sg_vec3 to_direction(lua_State *L, const char *name, sg_vec3 vector) {
    if (sg_vec3_is_zero(vector))
        sgl_error(L, "%s has zero length, so it gives no direction", name);
    return sg_vec3_unit(vector);
}

sg_vec3 sgl_check_direction(lua_State *L, int index, const char *name) {
    return to_direction(L, name, sgl_check_vec3(L, index, name));
}

double sgl_check_amount(lua_State *L, int index, const char *name) {
    double amount = sgl_check_number(L, index, name);
    if (amount < 0)
        sgl_error(L, "%s cannot be negative, got %f", name, amount);
    return amount;
}

sg_vec3 sgl_check_scale(lua_State *L, int index, const char *name) {
    return read_scale(L, absolute(L, index), (place){name, NULL});
}

sg_quat sgl_check_quat(lua_State *L, int index, const char *name) {
    return read_quat(L, absolute(L, index), (place){name, NULL}, "a rotation");
}

void sgl_read_transform_fields(lua_State *L, int index, const char *name, sg_transform *transform) {
    int value = lua_gettop(L) + 2;
    for (lua_pushnil(L); lua_next(L, index); lua_settop(L, -2)) {
        switch (sgl_part_of_key(L, -2)) {
        case SG_TRANSLATION:
            transform->translation = read_vec3(L, value, (place){name, "Translation"}, "a vector3");
            break;
        case SG_ROTATION:
            transform->rotation = read_quat(L, value, (place){name, "Rotation"}, "a rotation");
            break;
        case SG_SCALE:
            transform->scale = read_scale(L, value, (place){name, "Scale"});
            break;
        default:
            key_error(L, (place){name, NULL}, transform_keys);
        }
    }
}

void sgl_check_transform(lua_State *L, int index, const char *name, sg_transform *transform) {
    const sgl_transform *given = sgl_test(L, index, &sgl_transform_type);
    if (given) {
        *transform = given->value;
        return;
    }
    if (!lua_istable(L, index))
        sgl_type_error(L, index, name, "a transform");
    *transform = SG_TRANSFORM_IDENTITY;
    sgl_read_transform_fields(L, absolute(L, index), name, transform);
}

static sg_matrix read_matrix_table(lua_State *L, int index, const char *name) {
    size_t count = sgl_check_list(L, index, name);
    if (count == 0)
        return SG_MATRIX_IDENTITY;
    if (count != SGL_MATRIX_NUMBERS)
        sgl_error(L, "%s needs 16 numbers, got %I", name, (lua_Integer)count);
    double m[SGL_MATRIX_NUMBERS];
    for (int i = 0; i < SGL_MATRIX_NUMBERS; i++) {
        lua_pushinteger(L, i + 1);
        lua_rawgeti(L, index, i + 1);
        m[i] = sgl_to_number(L, -1);
        if (!isfinite(m[i]))
            entry_error(L, (place){name, NULL});
        lua_pop(L, 2);
    }
    if (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1)
        sgl_error(L,
                  "%s must be affine: 0 at 4, 8 and 12, the translation at 13 to 15, and 1 at 16",
                  name);
    return (sg_matrix){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

void sgl_check_matrix(lua_State *L, int index, const char *name, sg_matrix *matrix) {
    const sgl_matrix *given = sgl_test(L, index, &sgl_matrix_type);
    if (!given && !lua_istable(L, index))
        sgl_type_error(L, index, name, "a matrix");
    *matrix = given ? given->value : read_matrix_table(L, absolute(L, index), name);
}

/* Raises for the first of the plain numbers from `index` on that is not a finite one. */
SGL_RAISES static void numbers_error(lua_State *L, int index, const char *name) {
    int axis = 0;
    while (axis < 3 && isfinite(sgl_to_number(L, index + axis)))
        axis++;
    value_error(L, index + axis, (place){name, rotation_keys[axis]}, "a finite number");
}

int sgl_read_vec3(lua_State *L, int index, const char *name, sg_vec3 *vector) {
    if (lua_type(L, index) != LUA_TNUMBER) {
        *vector = read_vec3(L, index, (place){name, NULL}, "three numbers or a vector3");
        return index + 1;
    }
    sg_vec3 v = {lua_tonumberx(L, index, NULL), sgl_to_number(L, index + 1),
                 sgl_to_number(L, index + 2)};
    if (!sg_vec3_is_finite(v))
        numbers_error(L, index, name);
    *vector = v;
    return index + 3;
}

int sgl_read_direction(lua_State *L, int index, const char *name, sg_vec3 *direction) {
    int next = sgl_read_vec3(L, index, name, direction);
    *direction = to_direction(L, name, *direction);
    return next;
}

int sgl_read_scale(lua_State *L, int index, const char *name, sg_vec3 *scale) {
    if (lua_type(L, index) == LUA_TNUMBER && !lua_isnone(L, index + 1))
        return sgl_read_vec3(L, index, name, scale);
    *scale = read_scale(L, index, (place){name, NULL});
    return index + 1;
}

int sgl_read_quat(lua_State *L, int index, const char *name, sg_quat *rotation) {
    place at = {name, NULL};
    if (lua_type(L, index) != LUA_TNUMBER) {
        *rotation = read_quat(L, index, at, "four numbers or a rotation");
        return index + 1;
    }
    double numbers[4];
    for (int i = 0; i < 4; i++) {
        numbers[i] = sgl_to_number(L, index + i);
        if (!isfinite(numbers[i]))
            numbers_error(L, index, name);
    }
    *rotation = to_rotation(L, at, numbers);
    return index + 4;
}

static const sgl_type *table_type(lua_State *L, int index, const sgl_type *fallback) {
    lua_Unsigned length = lua_rawlen(L, index);
    if (length > 0)
        return length < 4 ? &sgl_vector3_type : length == 4 ? &sgl_rotation_type : &sgl_matrix_type;
    const sgl_type *type = fallback;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (sgl_part_of_key(L, -2) >= 0)
            type = &sgl_transform_type;
        else if (sgl_axis_of_key(L, -2, 4) == 3)
            type = &sgl_rotation_type;
        else if (sgl_axis_of_key(L, -2, 3) >= 0 && sgl_axis_of_key(L, -2, 4) < 0)
            type = &sgl_vector3_type;
    }
    return type;
}

const sgl_type *sgl_value_type_of(lua_State *L, int index) {
    const sgl_type *const *object = lua_touserdata(L, index);
    if (!object)
        return NULL;
    lua_Unsigned size = lua_rawlen(L, index);
    if (size < sizeof(sgl_vector3))
        return NULL;
    const sgl_type *type = *object;
    bool known = type == &sgl_vector3_type || type == &sgl_rotation_type ||
                 type == &sgl_transform_type || type == &sgl_matrix_type;
    return known && size == type->size ? type : NULL;
}

const sgl_type *sgl_guess_value_type(lua_State *L, int index, const sgl_type *fallback) {
    const sgl_type *type = sgl_value_type_of(L, index);
    return type || !lua_istable(L, index) ? type : table_type(L, index, fallback);
}
