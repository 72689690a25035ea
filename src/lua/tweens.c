#include "lua/module.h"

void sgl_open_tweens(lua_State *L) {
    (void)L;
}
