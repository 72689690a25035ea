#include "lua/module.h"

void sgl_open_snapshot(lua_State *L) {
    (void)L;
}
