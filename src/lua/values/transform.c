/* sg.transform. */
#include "embed/maths.h"
#include "lua/values/private.h"

const sgl_type sgl_transform_type = {"transform", sizeof(sgl_transform)};

static const sg_transform *check_self(lua_State *L) {
    const sgl_transform *self = sgl_test(L, 1, &sgl_transform_type);
    return &(self ? self : (sgl_transform *)sgl_check(L, 1, "self", &sgl_transform_type))->value;
}

static int construct(lua_State *L) {
    sg_transform t = SG_TRANSFORM_IDENTITY;
    if (!lua_isnone(L, 1))
        sgl_check_transform(L, 1, "transform", &t);
    sgl_push_transform(L, &t);
    return 1;
}

static int get_member(lua_State *L) {
    switch (sgl_part_of_key(L, 2)) {
    case SG_TRANSLATION:
        sgl_push_vec3(L, check_self(L)->translation);
        return 1;
    case SG_ROTATION:
        sgl_push_quat(L, check_self(L)->rotation);
        return 1;
    case SG_SCALE:
        sgl_push_vec3(L, check_self(L)->scale);
        return 1;
    default:
        return sgl_index(L);
    }
}

static int set_member(lua_State *L) {
    const char *field = sgl_part_of_key(L, 2) < 0 ? "Translation" : lua_tostring(L, 2);
    sgl_immutable_error(L, &sgl_transform_type,
                        lua_pushfstring(L, "e.LocalTransform = t:With{%s = value}", field));
}

static int equal(lua_State *L) {
    const sgl_transform *a = sgl_test(L, 1, &sgl_transform_type),
                        *b = sgl_test(L, 2, &sgl_transform_type);
    lua_pushboolean(L, a && b && sg_vec3_equal(a->value.translation, b->value.translation) &&
                           sg_quat_equal(a->value.rotation, b->value.rotation) &&
                           sg_vec3_equal(a->value.scale, b->value.scale));
    return 1;
}

static int unpack(lua_State *L) {
    const sg_transform *self = check_self(L);
    int count = sgl_unpack_vec3(L, self->translation);
    count += sgl_unpack_quat(L, self->rotation);
    return count + sgl_unpack_vec3(L, self->scale);
}

static int relative_to(lua_State *L) {
    const sg_transform *self = check_self(L);
    sg_transform parent;
    sgl_check_transform(L, 2, "parent", &parent);
    if (sg_vec3_has_zero(parent.scale))
        sgl_error(L, "parent has a zero scale, so nothing can be relative to it");
    sg_transform relative = sg_transform_relative(self, &parent);
    sgl_push_transform(L, &relative);
    return 1;
}

static int with(lua_State *L) {
    sg_transform changed = *check_self(L);
    sgl_check_table(L, 2, "changes");
    sgl_read_transform_fields(L, 2, "changes", &changed);
    sgl_push_transform(L, &changed);
    return 1;
}

static int to_matrix(lua_State *L) {
    sg_matrix matrix = sg_matrix_from_transform(check_self(L));
    return sgl_return_matrix(L, &matrix);
}

void sgl_open_transform(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", get_member}, {"__newindex", set_member}, {"__tostring", sgl_value_tostring},
        {"__eq", equal},         {"__mul", sgl_multiply},    {NULL, NULL},
    };
    static const sgl_property fields[] = {
        {"Translation", get_member, NULL},
        {"Rotation", get_member, NULL},
        {"Scale", get_member, NULL},
        {NULL, NULL, NULL},
    };
    static const luaL_Reg methods[] = {
        {"Unpack", unpack}, {"RelativeTo", relative_to}, {"With", with}, {"ToMatrix", to_matrix},
        {NULL, NULL},
    };
    lua_pushcfunction(L, construct);
    lua_setfield(L, -2, "transform");
    sgl_define(L, &sgl_transform_type, metamethods);
    sgl_add_properties(L, &sgl_transform_type, fields);
    sgl_add_methods(L, &sgl_transform_type, methods);
}
