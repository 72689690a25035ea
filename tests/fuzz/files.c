/* Passes each input to the function TARGET of files.lua, which is at SCRIPT. */
#include "fuzz.h"

#include "lua/support/compat.h"

#include "core/edit/validate.h"
#include "scenegraph.h"

#ifndef TARGET
#define TARGET "glb"
#define SCRIPT "tests/fuzz/files.lua"
#endif

static int validate(lua_State *L) {
    const char *broken = sg_validate(sg_lua_to_world(L, 1));
    if (broken)
        report_finding(broken);
    return 0;
}

/* Leaves the target's function on the stack. */
static lua_State *open_script(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    if (luaL_loadfile(L, SCRIPT) != LUA_OK)
        report_finding(lua_tostring(L, -1));
    luaL_requiref(L, "scenegraph", luaopen_scenegraph, false);
    lua_pushcfunction(L, validate);
    lua_call(L, 2, 1);
    lua_getfield(L, -1, TARGET);
    return L;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static lua_State *L;
    L = L ? L : open_script();
    lua_pushvalue(L, -1);
    lua_pushlstring(L, (const char *)data, size);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK)
        report_finding(lua_tostring(L, -1));
    return 0;
}
