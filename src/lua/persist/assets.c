#include "lua/persist/assets.h"

#include "asset/account.h"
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

void sgl_charge_for_assets(lua_State *L, const sgl_world *world) {
    if (world->core)
        sgl_charge_collector(L, sg_take_account_growth(world->core));
}

void sgl_open_assets(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", release}, {NULL, NULL}};
    sgl_define(L, &sgl_asset_type, metamethods);
}
