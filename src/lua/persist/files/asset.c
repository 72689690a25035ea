/* Reading a file: the asset, and the part of the document that Lua interprets. */
#include "lua/persist/files/files.h"

#include <inttypes.h>
#include <stdio.h>

#include "gltf/format.h"
#include "lua/support/module.h"

const sgl_type sgl_asset_type = {"asset", sizeof(sgl_asset)};

static void let_go(sgl_asset *self) {
    self->ready = false;
    sgf_document_close(&self->document);
    sg_asset_release(self->asset);
    self->asset = NULL;
}

static int release(lua_State *L) {
    let_go(sgl_check(L, 1, "self", &sgl_asset_type));
    return 0;
}

sgl_asset *sgl_push_empty_asset(lua_State *L) {
    sgl_asset *self = sgl_new(L, &sgl_asset_type, 0);
    *self = (sgl_asset){.type = &sgl_asset_type};
    return self;
}

void sgl_hold_asset(sgl_asset *self, sg_asset *asset) {
    sg_asset_retain(asset);
    self->asset = asset;
    self->ready = true;
}

static bool read_file(lua_State *L, sgl_asset *self, const sgf_access *access, uint64_t scene) {
    /* Lua's allocator, since an asset can outlive any world. */
    sg_allocator allocator = {0};
    allocator.allocate = lua_getallocf(L, &allocator.user);
    if (sgf_document_open_by(&self->document, access, allocator, &self->report))
        self->asset = sgf_read_asset(&self->document,
                                     (sgf_reading){scene, .lends_read = access->read != NULL});
    sgf_file_close(&self->document.file.file);
    return self->asset != NULL;
}

static void set_index(lua_State *L, const char *key, uint32_t index) {
    if (index != SG_NO_INDEX) {
        lua_pushinteger(L, index);
        lua_setfield(L, -2, key);
    }
}

/* Whether the extras hold more than the core has read from them. */
static bool concerns_lua(const sgl_asset *self, json_t *extras) {
    json_t *saved = self->document.saved.json ? json_object_get(extras, SGF_SIGNATURE) : NULL;
    if (!saved || json_object_size(extras) > 1)
        return extras != NULL;
    return json_object_get(saved, "id") || json_object_get(saved, "data") ||
           json_object_get(saved, "tags") || json_object_get(saved, "components");
}

static void push_details(lua_State *L, const sgl_asset *self) {
    lua_newtable(L);
    lua_Integer count = 0;
    for (uint32_t i = 0; i < self->asset->scene_size; i++) {
        uint32_t index = self->asset->order[i];
        const sg_asset_node *node = &self->asset->nodes[index];
        sgf_value place = sgf_element(&self->document.nodes, index);
        json_t *extras = sgf_member(&place, "extras").json;
        if (!concerns_lua(self, extras))
            continue;
        lua_createtable(L, 0, 2);
        set_index(L, "node", index);
        set_index(L, "mesh", node->mesh);
        set_index(L, "camera", node->camera);
        set_index(L, "light", node->light);
        sgl_push_json(L, extras);
        lua_setfield(L, -2, "extras");
        lua_rawseti(L, -2, ++count);
    }
}

static void push_source(lua_State *L, const sgl_asset *self, int asset) {
    lua_createtable(L, 0, 8);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, self->asset->hash);
    lua_pushstring(L, hash);
    lua_setfield(L, -2, "hash");
    lua_pushstring(L, sg_first_loss(self->asset->problems));
    lua_setfield(L, -2, "gap");
    push_details(L, self);
    lua_setfield(L, -2, "details");
    lua_pushvalue(L, asset);
    lua_setfield(L, -2, "asset");
    sgl_push_json(L, self->document.saved.json);
    lua_setfield(L, -2, "saved");
}

static int read_source(lua_State *L) {
    sgf_access access = {luaL_checkstring(L, 1), .root = luaL_optstring(L, 3, NULL),
                         .named_by = luaL_optstring(L, 5, NULL)};
    lua_Integer scene = luaL_optinteger(L, 2, 0);
    lua_settop(L, 5);
    sgl_reader reader = sgl_push_reader(L, 4);
    if (!lua_isnil(L, 4)) {
        access.read = sgl_read_file;
        access.user = &reader;
    }
    sgl_asset *self = sgl_push_empty_asset(L);
    if (!read_file(L, self, &access, (uint64_t)scene)) {
        let_go(self);
        return sgl_push_failure(L, &self->report);
    }
    push_source(L, self, lua_gettop(L));
    lua_pushvalue(L, 4);
    lua_setfield(L, -2, "read");
    self->ready = true;
    sgf_document_close(&self->document);
    /* The collector cannot see an asset's memory, and would let dropped ones pile up. */
    sgl_charge_collector(L, self->asset->arena.bytes);
    return 1;
}

void sgl_open_assets(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", release}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"read_source", read_source}, {NULL, NULL}};
    sgl_define(L, &sgl_asset_type, metamethods);
    sgl_add_functions(L, SGL_NATIVE, functions);
}
