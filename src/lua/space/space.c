#include "lua/module.h"

void sgl_open_space(lua_State *L) {
    (void)L;
}
