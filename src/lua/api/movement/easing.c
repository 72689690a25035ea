#include "lua/api/movement/easing.h"

#include "lua/support/arguments.h"
#include "lua/support/module.h"

/* The registry key of a table from each name to its number. */
static const char EASINGS_KEY;

sg_easing sgl_check_easing(lua_State *L, int index, const char *name) {
    if (lua_isnoneornil(L, index))
        return SG_EASING_LINEAR;
    if (lua_isfunction(L, index))
        return SG_EASING_SCRIPT;
    if (lua_type(L, index) != LUA_TSTRING)
        sgl_type_error(L, index, name, "a name or a function");
    index = lua_absindex(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &EASINGS_KEY);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL)
        sgl_unknown_error(L, "easing", index, -2);
    sg_easing easing = (sg_easing)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return easing;
}

double sgl_call_easing(lua_State *L, int index, double t) {
    lua_pushvalue(L, index);
    lua_pushnumber(L, t);
    lua_call(L, 1, 1);
    double eased = sgl_check_number(L, lua_gettop(L), "the result of Easing");
    lua_pop(L, 1);
    return eased;
}

static int ease(lua_State *L) {
    sg_easing easing = sgl_check_easing(L, 1, "easing");
    double t = sgl_check_number(L, 2, "t");
    lua_pushnumber(L, easing == SG_EASING_SCRIPT ? sgl_call_easing(L, 1, fmin(fmax(t, 0), 1))
                                                 : sg_ease(easing, t));
    return 1;
}

void sgl_open_easing(lua_State *L) {
    static const luaL_Reg functions[] = {{"Ease", ease}, {NULL, NULL}};
    lua_createtable(L, 0, SG_EASING_COUNT);
    for (sg_easing easing = 0; easing < SG_EASING_COUNT; easing++) {
        lua_pushinteger(L, easing);
        lua_setfield(L, -2, sg_easing_names[easing]);
    }
    lua_rawsetp(L, LUA_REGISTRYINDEX, &EASINGS_KEY);
    sgl_add_functions(L, SGL_MODULE, functions);
}
