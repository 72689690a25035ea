#include "lua/persist/assets.h"

#include "embed/assets.h"
#include "lua/runtime/handles.h"
#include "lua/support/errors.h"

const sgl_type sgl_asset_type = {"asset", sizeof(sgl_asset)};

static int release(lua_State *L) {
    sgl_asset *self = sgl_check(L, 1, "self", &sgl_asset_type);
    if (self->asset)
        self->asset->script_references--;
    sg_asset_release(self->asset);
    self->asset = NULL;
    return 0;
}

sgl_asset *sgl_push_empty_asset(lua_State *L) {
    sgl_asset *self = sgl_new(L, &sgl_asset_type, 0);
    self->asset = NULL;
    return self;
}

void sgl_hold_asset(sgl_asset *self, sg_asset *asset) {
    sg_asset_retain(asset);
    asset->script_references++;
    self->asset = asset;
}

sg_asset *sgl_check_asset(lua_State *L, int index) {
    const sgl_asset *self = sgl_check(L, index, "asset", &sgl_asset_type);
    if (!self->asset)
        sgl_error(L, "the model has been collected");
    return self->asset;
}

/* A generational collector frees what is old only when Lua's own heap grows, whatever it is told.
 * So a whole collection is forced once the files' memory has doubled, with this much to spare. An
 * incremental collector keeps within that by itself. */
enum { SPARE_HEAPS = 4, SPARE_BYTES = 4 << 20 };

void sgl_charge_for_assets(lua_State *L, const sgl_world *world) {
    if (!world->core || lua_gc(L, LUA_GCISRUNNING, 0) != 1)
        return;
    sg_account_growth growth = sg_take_account_growth(world->core, false);
    size_t heap = (size_t)lua_gc(L, LUA_GCCOUNT, 0) * 1024;
    if (growth.total <= 2 * growth.lowest + SPARE_HEAPS * heap + SPARE_BYTES) {
        sgl_charge_collector(L, growth.recent);
        return;
    }
    lua_gc(L, LUA_GCCOLLECT, 0);
    if (world->core)
        sg_take_account_growth(world->core, true);
}

void sgl_open_assets(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", release}, {NULL, NULL}};
    sgl_define(L, &sgl_asset_type, metamethods);
}
