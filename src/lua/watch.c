#include "lua/module.h"

void sgl_open_watch(lua_State *L) {
    (void)L;
}
