/* Reading a file: the asset, and the part of the document that Lua interprets. */
#include "lua/files/files.h"

#include <limits.h>

#include "gltf/format.h"
#include "lua/module.h"
#include "lua/values.h"

const sgl_type sgl_asset_type = {"asset", sizeof(sgl_asset)};

static int release(lua_State *L) {
    sgl_asset *self = sgl_check(L, 1, "self", &sgl_asset_type);
    self->ready = false;
    sgf_document_close(&self->document);
    sgf_arena_clear(&self->asset.arena);
    return 0;
}

static bool read_file(lua_State *L, sgl_asset *self, const char *path, uint64_t scene,
                      const char *root) {
    /* Lua's allocator, since an asset can outlive any world. */
    sg_allocator allocator = {0};
    allocator.allocate = lua_getallocf(L, &allocator.user);
    sgf_buffers buffers = {0};
    bool done = sgf_document_open(&self->document, path, allocator, &self->report) &&
                sgf_buffers_open(&buffers, &self->document, root) &&
                sgf_read_asset(&self->asset, &self->document, scene, &buffers);
    sgf_buffers_close(&buffers);
    sgf_file_close(&self->document.file);
    return done;
}

static void set_index(lua_State *L, const char *key, uint32_t index) {
    if (index != SGF_NONE) {
        lua_pushinteger(L, index);
        lua_setfield(L, -2, key);
    }
}

/* Fills in the mesh's place in the table at `bounds`, if it is still empty. */
static bool add_bounds(lua_State *L, const sgl_asset *self, uint32_t mesh, int bounds) {
    bool done = lua_rawgeti(L, bounds, mesh) != LUA_TNIL, known;
    sg_vec3 min, max;
    lua_pop(L, 1);
    if (done || !sgf_read_mesh_bounds(&self->document, mesh, &known, &min, &max))
        return done;
    if (known) {
        lua_createtable(L, 0, 2);
        sgl_push_vec3(L, min);
        lua_setfield(L, -2, "Min");
        sgl_push_vec3(L, max);
        lua_setfield(L, -2, "Max");
    } else {
        lua_pushboolean(L, false);
    }
    lua_rawseti(L, bounds, mesh);
    return true;
}

/* Whether the extras hold more than the core has read from them. */
static bool concerns_lua(const sgl_asset *self, json_t *extras) {
    json_t *saved = self->document.saved.json ? json_object_get(extras, SGF_SIGNATURE) : NULL;
    if (!saved || json_object_size(extras) > 1)
        return extras != NULL;
    return json_object_get(saved, "id") || json_object_get(saved, "data") ||
           json_object_get(saved, "tags") || json_object_get(saved, "components");
}

static bool push_details(lua_State *L, const sgl_asset *self) {
    lua_newtable(L);
    lua_newtable(L);
    int bounds = lua_gettop(L), list = bounds - 1;
    lua_Integer count = 0;
    for (uint32_t i = 0; i < self->asset.scene_size; i++) {
        uint32_t index = self->asset.order[i];
        const sgf_node *node = &self->asset.nodes[index];
        sgf_value place = sgf_element(&self->document.nodes, index);
        json_t *extras = sgf_member(&place, "extras").json;
        if (node->mesh == SGF_NONE && !sgf_has_optics(node) && !concerns_lua(self, extras))
            continue;
        lua_createtable(L, 0, 4);
        set_index(L, "node", index);
        set_index(L, "mesh", node->mesh);
        set_index(L, "camera", node->camera);
        set_index(L, "light", node->light);
        sgl_push_json(L, extras);
        lua_setfield(L, -2, "extras");
        /* Instances stand elsewhere than the mesh's own box. */
        if (node->mesh != SGF_NONE && !sgf_extension(&place, "EXT_mesh_gpu_instancing")) {
            if (!add_bounds(L, self, node->mesh, bounds))
                return false;
            lua_rawgeti(L, bounds, node->mesh);
            lua_setfield(L, -2, "bounds");
        }
        lua_rawseti(L, list, ++count);
    }
    lua_pop(L, 1);
    return true;
}

static void push_clips(lua_State *L, const sgf_clips *clips) {
    lua_createtable(L, (int)clips->count, 0);
    for (uint32_t i = 0; i < clips->count; i++) {
        lua_createtable(L, 0, 2);
        lua_pushlstring(L, clips->list[i].name, clips->list[i].name_length);
        lua_setfield(L, -2, "Name");
        lua_pushnumber(L, clips->list[i].duration);
        lua_setfield(L, -2, "Duration");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static bool push_source(lua_State *L, const sgl_asset *self, int asset) {
    lua_createtable(L, 0, 8);
    if (!push_details(L, self))
        return false;
    lua_setfield(L, -2, "details");
    lua_pushvalue(L, asset);
    lua_setfield(L, -2, "asset");
    push_clips(L, &self->asset.clips);
    lua_setfield(L, -2, "clips");
    sgl_push_json(L, self->document.cameras.json);
    lua_setfield(L, -2, "cameras");
    sgl_push_json(L, self->document.lights.json);
    lua_setfield(L, -2, "lights");
    sgl_push_json(L, self->document.saved.json);
    lua_setfield(L, -2, "saved");
    return true;
}

/* The collector cannot see an asset's memory, and would let dropped ones pile up. */
static void tell_collector(lua_State *L, size_t bytes) {
    sgl_charge_collector(L, bytes);
}

static int read_source(lua_State *L) {
    const char *path = luaL_checkstring(L, 1), *root = luaL_optstring(L, 3, NULL);
    lua_Integer scene = luaL_optinteger(L, 2, 0);
    sgl_asset *self = sgl_new(L, &sgl_asset_type, 0);
    *self = (sgl_asset){.type = &sgl_asset_type};
    self->ready =
        read_file(L, self, path, (uint64_t)scene, root) && push_source(L, self, lua_gettop(L));
    sgf_document_close(&self->document);
    if (!self->ready) {
        sgf_arena_clear(&self->asset.arena);
        return sgl_push_failure(L, &self->report);
    }
    tell_collector(L, self->asset.arena.bytes);
    return 1;
}

void sgl_open_assets(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", release}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"read_source", read_source}, {NULL, NULL}};
    sgl_define(L, &sgl_asset_type, metamethods);
    sgl_add_functions(L, SGL_NATIVE, functions);
}
