#include "lua/module.h"

void sgl_open_meshes(lua_State *L) {
    (void)L;
}
