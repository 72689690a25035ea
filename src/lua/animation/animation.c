#include "lua/module.h"

void sgl_open_animation(lua_State *L) {
    (void)L;
}
