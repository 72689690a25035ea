/* Values as text: the Lua that makes each one again, and the advice for one who assigns to it. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "lua/values/private.h"

/* The fewest digits that read back as `number`, as Lua source. */
static void add_number(luaL_Buffer *text, double number) {
    if (number == 0 && signbit(number)) {
        luaL_addstring(text, "-0.0"); /* -0 would be an integer, which has no sign */
        return;
    }
    /* %g drops trailing zeros, so only a subnormal can gain from fewer than DBL_DIG digits. */
    char digits[48];
    for (int count = isnormal(number) ? DBL_DIG : 1; count <= DBL_DECIMAL_DIG; count++) {
        (void)snprintf(digits, sizeof digits, "%.*g", count, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    /* The locale's decimal point may be any bytes. */
    static const char portable[] = "0123456789+-e";
    size_t whole = strspn(digits, portable);
    luaL_addlstring(text, digits, whole);
    if (digits[whole] != '\0') {
        luaL_addchar(text, '.');
        luaL_addstring(text, digits + whole + strcspn(digits + whole, portable));
    }
}

/* Adds `form` with the next of `numbers` in place of each '#'. */
static void add_form(luaL_Buffer *text, const char *form, const double *numbers) {
    for (; *form; form++) {
        if (*form == '#')
            add_number(text, *numbers++);
        else
            luaL_addchar(text, *form);
    }
}

static void add_vector3(luaL_Buffer *text, sg_vec3 v) {
    add_form(text, "vector3{Left=#, Up=#, Forward=#}", (double[]){v.x, v.y, v.z});
}

static void add_rotation(luaL_Buffer *text, sg_quat q) {
    add_form(text, "rotation{X=#, Y=#, Z=#, W=#}", (double[]){q.x, q.y, q.z, q.w});
}

static void add_transform(luaL_Buffer *text, const sg_transform *t) {
    luaL_addstring(text, "transform{Translation=");
    add_vector3(text, t->translation);
    luaL_addstring(text, ", Rotation=");
    add_rotation(text, t->rotation);
    luaL_addstring(text, ", Scale=");
    add_vector3(text, t->scale);
    luaL_addchar(text, '}');
}

static void add_matrix(luaL_Buffer *text, const sg_matrix *m) {
    double numbers[SGL_MATRIX_NUMBERS];
    sgl_matrix_numbers(m, numbers);
    add_form(text, "matrix{#, #, #, #,  #, #, #, #,  #, #, #, #,  #, #, #, #}", numbers);
}

int sgl_value_tostring(lua_State *L) {
    const sgl_type *type = sgl_value_type_of(L, 1);
    const void *self = lua_touserdata(L, 1);
    if (!type)
        sgl_type_error(L, 1, "self", "a vector3, rotation, transform or matrix");
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    if (type == &sgl_vector3_type)
        add_vector3(&text, ((const sgl_vector3 *)self)->value);
    else if (type == &sgl_rotation_type)
        add_rotation(&text, ((const sgl_rotation *)self)->value);
    else if (type == &sgl_transform_type)
        add_transform(&text, &((const sgl_transform *)self)->value);
    else
        add_matrix(&text, &((const sgl_matrix *)self)->value);
    luaL_pushresult(&text);
    return 1;
}

void sgl_immutable_error(lua_State *L, const sgl_type *type, const char *advice) {
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_pushfstring(L, "'%s'", lua_tostring(L, 2))
                                                    : "an element";
    sgl_error(L, "cannot assign to %s: a %s is immutable; make a new one and assign that, as in %s",
              key, type->name, advice);
}
