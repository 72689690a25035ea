#include "lua/api/files/files.h"

#include "lua/api/animation/objects.h"

/* Pushes what the opener's Read needs. The caller keeps the core, which Read may close. */
static sg_opener push_opener(lua_State *L, sg_world *core, int source, sgl_reader *reader,
                             sgf_report *report) {
    /* Lua's allocator, since an asset can outlive any world. */
    sg_opener opener = {core, .report = report};
    opener.allocator.allocate = lua_getallocf(L, &opener.allocator.user);
    if (lua_getfield(L, source, "read") != LUA_TNIL) {
        opener.reader = lua_topointer(L, -1);
        *reader = sgl_push_reader(L, lua_gettop(L));
        opener.read = sgl_read_file;
        opener.user = reader;
        opener.lends_read = true;
    }
    return opener;
}

sg_asset *sgl_read_asset(lua_State *L, int view, int like, const char *path, sgf_reading reading,
                         sgf_report *report) {
    sgl_asset *holder = sgl_push_empty_asset(L);
    int top = lua_gettop(L);
    lua_getfield(L, like, "root");
    const char *root = lua_tostring(L, -1);
    sgl_reader reader;
    sg_opener opener = push_opener(L, NULL, like, &reader, report);
    if (!opener.read)
        sgl_note_file(L, path, SGL_FILE_READ);
    opener.world = sgl_check_world(L, view, "the world")->core;
    sg_asset *asset = sg_open_asset(&opener, path, root, reading);
    lua_settop(L, top);
    if (!asset)
        return NULL;
    sgl_hold_asset(holder, asset);
    sg_asset_release(asset);
    sgl_charge_for_assets(L, lua_touserdata(L, view));
    return asset;
}

void sgl_push_file_library(lua_State *L, int view, int source, sg_asset *file) {
    static const char *const inherited[] = {"classes", "root", "read"};
    int own = lua_gettop(L) + 1;
    lua_createtable(L, 0, 5);
    sgl_hold_asset(sgl_push_empty_asset(L), file);
    lua_setfield(L, own, "asset");
    for (size_t i = 0; i < sizeof inherited / sizeof *inherited; i++) {
        lua_getfield(L, source, inherited[i]);
        lua_setfield(L, own, inherited[i]);
    }
    sgl_check_world(L, view, "the world");
    sgl_push_library(L, view, own);
    lua_replace(L, own);
}

bool sgl_open_model_files(lua_State *L, int view, int source, sgf_report *report) {
    int top = lua_gettop(L);
    lua_getfield(L, source, "asset");
    sg_asset *asset = sgl_check_asset(L, top + 1);
    if (!asset->files || !sg_files_of(asset)->is_open) {
        sgl_reader reader;
        sg_opener opener = push_opener(L, NULL, source, &reader, report);
        opener.world = sgl_check_world(L, view, "the world")->core;
        sg_world_retain(opener.world);
        bool is_open = sg_open_model_files(&opener, asset);
        sg_world_release(opener.world);
        if (!is_open)
            return false;
        sgl_charge_for_assets(L, lua_touserdata(L, view));
    }
    for (uint32_t i = 0; i < sg_files_of(asset)->count; i++, lua_settop(L, top)) {
        sg_asset *file = sg_files_of(asset)->list[i].asset;
        if (!sgf_access_of(file)->read)
            sgl_note_file(L, sgf_access_of(file)->path, SGL_FILE_READ);
        sgl_push_file_library(L, view, source, file);
        sgl_anchor(L, view, -1, &((sgl_library *)lua_touserdata(L, -1))->anchored);
    }
    lua_settop(L, top);
    return true;
}

void sgl_push_problems(lua_State *L, const sg_asset *asset, bool only_losses) {
    lua_newtable(L);
    sgl_list_problems(L, asset->problems, only_losses);
    if (asset->files && sg_files_of(asset)->is_open)
        sgl_list_problems(L, &sg_files_of(asset)->problems, only_losses);
}
