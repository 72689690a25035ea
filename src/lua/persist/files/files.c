#include "lua/persist/files/files.h"

#include "lua/support/module.h"

int sgl_push_failure(lua_State *L, const sgf_report *report) {
    lua_pushnil(L);
    lua_pushstring(L, report->message);
    return 2;
}

void sgl_open_files(lua_State *L) {
    sgl_open_assets(L);
    sgl_open_saving(L);
    sgl_open_games(L);
    sgl_open_sorting(L);
    sgl_open_weights(L);
}
