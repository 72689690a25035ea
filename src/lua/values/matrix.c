/* sg.matrix. */
#include "embed/maths.h"
#include "lua/values/private.h"

const sgl_type sgl_matrix_type = {"matrix", sizeof(sgl_matrix)};

static const sg_matrix *check_self(lua_State *L) {
    const sgl_matrix *self = sgl_check(L, 1, "self", &sgl_matrix_type);
    return &self->value;
}

void sgl_matrix_numbers(const sg_matrix *matrix, double numbers[SGL_MATRIX_NUMBERS]) {
    const sg_vec3 columns[] = {matrix->x, matrix->y, matrix->z, matrix->translation};
    for (int i = 0; i < 4; i++) {
        *numbers++ = columns[i].x;
        *numbers++ = columns[i].y;
        *numbers++ = columns[i].z;
        *numbers++ = i == 3 ? 1 : 0;
    }
}

static int construct(lua_State *L) {
    sg_matrix m = SG_MATRIX_IDENTITY;
    if (!lua_isnone(L, 1))
        sgl_check_matrix(L, 1, "matrix", &m);
    sgl_push_matrix(L, &m);
    return 1;
}

static int get_member(lua_State *L) {
    if (lua_type(L, 2) != LUA_TNUMBER)
        return sgl_index(L);
    lua_Integer position = lua_tointegerx(L, 2, NULL);
    if (position < 1 || position > SGL_MATRIX_NUMBERS)
        sgl_type_error(L, 2, "a matrix index", "an integer from 1 to 16");
    double numbers[SGL_MATRIX_NUMBERS];
    sgl_matrix_numbers(check_self(L), numbers);
    lua_pushnumber(L, numbers[position - 1]);
    return 1;
}

static int set_member(lua_State *L) {
    sgl_immutable_error(L, &sgl_matrix_type, "n = {m:Unpack()}; n[13] = value; m = sg.matrix(n)");
}

static int length(lua_State *L) {
    lua_pushinteger(L, SGL_MATRIX_NUMBERS);
    return 1;
}

static int equal(lua_State *L) {
    const sgl_matrix *a = sgl_test(L, 1, &sgl_matrix_type), *b = sgl_test(L, 2, &sgl_matrix_type);
    lua_pushboolean(L, a && b && sg_vec3_equal(a->value.x, b->value.x) &&
                           sg_vec3_equal(a->value.y, b->value.y) &&
                           sg_vec3_equal(a->value.z, b->value.z) &&
                           sg_vec3_equal(a->value.translation, b->value.translation));
    return 1;
}

static int unpack(lua_State *L) {
    double numbers[SGL_MATRIX_NUMBERS];
    sgl_matrix_numbers(check_self(L), numbers);
    for (int i = 0; i < SGL_MATRIX_NUMBERS; i++)
        lua_pushnumber(L, numbers[i]);
    return SGL_MATRIX_NUMBERS;
}

static int invert(lua_State *L) {
    sg_matrix inverse;
    if (!sg_matrix_invert(check_self(L), &inverse))
        sgl_error(L, "the matrix is singular: it has a zero scale, or no finite inverse");
    return sgl_return_matrix(L, &inverse);
}

static int decompose(lua_State *L) {
    sg_transform transform;
    bool exact = sg_matrix_decompose(check_self(L), &transform);
    sgl_push_transform(L, &transform);
    lua_pushboolean(L, exact);
    return 2;
}

void sgl_open_matrix(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", get_member},
        {"__newindex", set_member},
        {"__tostring", sgl_value_tostring},
        {"__eq", equal},
        {"__mul", sgl_multiply},
        {"__len", length},
        {NULL, NULL},
    };
    static const luaL_Reg methods[] = {
        {"Unpack", unpack},
        {"Invert", invert},
        {"Decompose", decompose},
        {NULL, NULL},
    };
    lua_pushcfunction(L, construct);
    lua_setfield(L, -2, "matrix");
    sgl_define(L, &sgl_matrix_type, metamethods);
    sgl_add_methods(L, &sgl_matrix_type, methods);
}
