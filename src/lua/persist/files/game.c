/* The core's part of a saved game. lua/scenegraph/files/{suspend,resume}.lua add the rest. */
#include "lua/persist/files/files.h"

#include <inttypes.h>
#include <stdio.h>

#include "gltf/read/source.h"
#include "lua/runtime/handles.h"
#include "lua/support/module.h"
#include "save/migrate/movement.h"
#include "save/resume.h"

enum { WORLD = 1, TEXT, ASSETS };

/* It has a reference to each, since making their userdata can run a finalizer. */
typedef struct sgl_asset_list {
    const sgl_type *type;
    uint32_t count;
    sg_shared *items[SG_MAX_SHARED];
} sgl_asset_list;

static const sgl_type asset_list_type = {"asset list", sizeof(sgl_asset_list)};

static int release_list(lua_State *L) {
    sgl_asset_list *self = sgl_check(L, 1, "self", &asset_list_type);
    while (self->count > 0)
        sg_release_shared(self->items[--self->count]);
    return 0;
}

static int write_game(lua_State *L) {
    sgf_text *entities = sgl_push_text(L), *records = sgl_push_text(L);
    sgl_asset_list *held = sgl_new(L, &asset_list_type, 0);
    held->count = 0;
    const sg_world *world = sgl_check_world(L, WORLD, "world")->core;
    sg_shared_list shared = {held->items, 0};
    sg_entity culprit = SG_NO_ENTITY;
    sgf_report report;
    if (!sg_write_entities(world, entities, &culprit, &report) ||
        !sg_write_records(world, records, &shared, &report)) {
        sgl_push_failure(L, &report);
        sgl_push_entity(L, WORLD, culprit);
        return 3;
    }
    while (held->count < shared.count)
        sg_retain_shared(held->items[held->count++]);
    sgl_push_and_free_text(L, entities);
    sgl_push_and_free_text(L, records);
    lua_createtable(L, (int)held->count, 0);
    for (uint32_t i = 0; i < held->count; i++) {
        sgl_hold_asset(sgl_push_empty_asset(L), (sg_asset *)held->items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 3;
}

static sg_asset *check_asset(lua_State *L, int index) {
    const sgl_asset *self = sgl_check(L, index, "asset", &sgl_asset_type);
    if (!self->ready)
        sgl_error(L, "the model has been collected");
    return self->asset;
}

static int identify_asset(lua_State *L) {
    char hash[sizeof(uint64_t) * 2 + 1];
    sg_asset *asset = check_asset(L, 1);
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, asset->hash);
    bool is_link = asset->hash == 0;
    lua_pushlightuserdata(L, asset);
    lua_pushinteger(L, asset->scene);
    lua_pushstring(L, asset->path);
    lua_pushstring(L, is_link ? NULL : hash);
    return 4;
}

static int link_asset(lua_State *L) {
    size_t length = 0;
    const char *path = luaL_checklstring(L, 2, &length);
    sgl_asset *self = sgl_push_empty_asset(L);
    sg_asset *link = sgf_link_asset(check_asset(L, 1), path, length);
    if (!link)
        sgl_status_error(L, SG_ERROR_MEMORY);
    sgl_hold_asset(self, link);
    sg_asset_release(link);
    return 1;
}

/* With `shared`, the records; otherwise the entities. Nothing allocates in Lua once it is parsed.
 */
static int read_part(lua_State *L, sgf_text *copy, const sg_shared_list *shared) {
    size_t length = 0;
    const char *text = lua_tolstring(L, TEXT, &length);
    sg_world *world = sgl_check_world(L, WORLD, "world")->core;
    sgf_report report;
    sgf_value root = {0}, part = {.parent = &root, .key = shared ? "records" : "entities"};
    if (sgf_check(&report, NULL,
                  sgf_append_bytes(copy, text, length + 1) ? SG_OK : SG_ERROR_MEMORY))
        part.json = sgf_json_parse(copy->bytes, length, &report);
    sgf_free_text(copy);
    if (part.json && shared && !sg_migrate_movement_records(part.json)) {
        json_decref(part.json);
        sgl_status_error(L, SG_ERROR_MEMORY);
    }
    bool done = part.json && (shared ? sg_read_records(world, &part, shared, &report)
                                     : sg_read_entities(world, &part, &report));
    json_decref(part.json);
    if (!done)
        return sgl_push_failure(L, &report);
    lua_pushboolean(L, true);
    return 1;
}

static int read_entities(lua_State *L) {
    luaL_checktype(L, TEXT, LUA_TSTRING);
    return read_part(L, sgl_push_text(L), NULL);
}

static int read_records(lua_State *L) {
    luaL_checktype(L, TEXT, LUA_TSTRING);
    luaL_checktype(L, ASSETS, LUA_TTABLE);
    sg_shared_list shared = {.count = (uint32_t)lua_rawlen(L, ASSETS)};
    shared.items = lua_newuserdatauv(L, shared.count * sizeof(sg_shared *), 0);
    sgf_text *copy = sgl_push_text(L);
    for (uint32_t i = 0; i < shared.count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, ASSETS, (lua_Integer)i + 1);
        shared.items[i] = &check_asset(L, lua_gettop(L))->shared;
    }
    return read_part(L, copy, &shared);
}

static int is_new(lua_State *L) {
    lua_pushboolean(L, sg_is_new(sgl_check_world(L, WORLD, "world")->core));
    return 1;
}

static int renew(lua_State *L) {
    sgl_world *world = sgl_check_world(L, WORLD, "world");
    int tables = sgl_push_slot_tables(L, WORLD);
    world->may_reissue_ids = true;
    for (sg_slot slot = SG_ROOT_SLOT + 1; slot < world->core->slot_count; slot++)
        sgl_forget_slot(L, world, tables, slot);
    sg_renew(world->core);
    return 0;
}

static int entity_in_slot(lua_State *L) {
    const sg_world *world = sgl_check_world(L, WORLD, "world")->core;
    lua_Integer slot = lua_tointeger(L, 2);
    bool exists = slot > SG_ROOT_SLOT && slot < (lua_Integer)world->slot_count;
    sgl_push_entity(L, WORLD, exists ? sg_id_of(world, (sg_slot)slot) : SG_NO_ENTITY);
    return 1;
}

static int next_outside(lua_State *L) {
    const sg_world *world = sgl_check_world(L, WORLD, "world")->core;
    for (lua_Integer slot = luaL_checkinteger(L, 2) + 1; slot < world->slot_count; slot++) {
        if (sg_node_has(world, (sg_slot)slot, SG_NODE_LIVE) && !world->nodes[slot].parent) {
            lua_pushinteger(L, slot);
            sgl_push_entity(L, WORLD, sg_id_of(world, (sg_slot)slot));
            return 2;
        }
    }
    return 0;
}

void sgl_open_games(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__gc", release_list}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"write_game", write_game},
                                         {"identify_asset", identify_asset},
                                         {"link_asset", link_asset},
                                         {"read_entities", read_entities},
                                         {"read_records", read_records},
                                         {"is_new", is_new},
                                         {"renew", renew},
                                         {"entity_in_slot", entity_in_slot},
                                         {"next_outside", next_outside},
                                         {NULL, NULL}};
    sgl_define(L, &asset_list_type, metamethods);
    sgl_add_functions(L, SGL_NATIVE, functions);
}
