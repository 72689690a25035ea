/* One copy of an asset's scene, and its player. Its members are in lua/scenegraph/files. */
#include "lua/files/files.h"

#include "animation/player.h"
#include "lua/errors.h"
#include "lua/handles.h"
#include "lua/module.h"

typedef struct sgl_model {
    const sgl_type *type;
    sgl_world *world;
    const sgl_asset *source;
    sgf_player player;
} sgl_model;

enum { WORLD = 1, ASSET, ROOM, STATE, USER_VALUES = STATE };

static const sgl_type model_type = {"model", sizeof(sgl_model)};

static void check_ready(lua_State *L, const sgl_asset *source) {
    if (!source->ready)
        sgl_error(L, "the model has been collected");
}

static sgl_model *check_model(lua_State *L) {
    sgl_model *self = sgl_check(L, 1, "self", &model_type);
    check_ready(L, self->source);
    return self;
}

static sgl_model *check_open_model(lua_State *L) {
    sgl_model *self = check_model(L);
    if (!self->world->core)
        sgl_status_error(L, SG_ERROR_CLOSED);
    return self;
}

static const sgf_clip *check_clip(lua_State *L, const sgl_model *self, int index) {
    const sgf_clips *clips = &self->source->asset->clips;
    lua_Integer number = luaL_checkinteger(L, index);
    luaL_argcheck(L, number >= 1 && number <= (lua_Integer)clips->count, index, "no such clip");
    return &clips->list[number - 1];
}

static int new_model(lua_State *L) {
    sgl_world *world = sgl_check_world(L, 1, "world");
    const sgl_asset *source = sgl_check(L, 2, "asset", &sgl_asset_type);
    check_ready(L, source);
    lua_settop(L, 3);
    void *room = lua_newuserdatauv(L, sgf_player_bytes(source->asset), 0);
    sgl_model *self = sgl_new(L, &model_type, USER_VALUES);
    check_ready(L, source);
    self->world = world;
    self->source = source;
    sgf_player_init(&self->player, source->asset, room);
    static const int arguments[] = {[WORLD] = 1, [ASSET] = 2, [ROOM] = 4, [STATE] = 3};
    for (int value = 1; value <= USER_VALUES; value++) {
        lua_pushvalue(L, arguments[value]);
        lua_setiuservalue(L, -2, value);
    }
    return 1;
}

static int model_state(lua_State *L) {
    sgl_check(L, 1, "self", &model_type);
    lua_getiuservalue(L, 1, STATE);
    return 1;
}

static int spawn_nodes(lua_State *L) {
    sgl_model *self = check_open_model(L);
    sgf_report report;
    if (!sgf_spawn(self->source->asset, self->world->core, self->player.entities, &report))
        return sgl_push_failure(L, &report);
    lua_pushboolean(L, true);
    return 1;
}

static int unspawn_nodes(lua_State *L) {
    sgl_model *self = check_model(L);
    sgf_unspawn(self->source->asset, self->world->core, self->player.entities);
    return 0;
}

/* A node that is gone still gets a handle, as it would have if a script had asked in time. */
static void push_node(lua_State *L, const sgl_model *self, int world, uint32_t node) {
    sg_entity id = self->player.entities[node];
    sgl_push_entity(L, world, id);
    if (!lua_isnil(L, -1))
        return;
    lua_pop(L, 1);
    sgl_entity *dead = sgl_new(L, &sgl_entity_type, 1);
    dead->world = self->world;
    dead->id = id;
    lua_pushvalue(L, world);
    lua_setiuservalue(L, -2, 1);
}

static int node_entity(lua_State *L) {
    sgl_model *self = check_model(L);
    lua_Integer node = luaL_checkinteger(L, 2);
    luaL_argcheck(L, node >= 0 && node < (lua_Integer)self->source->asset->node_count, 2,
                  "no node");
    lua_getiuservalue(L, 1, WORLD);
    push_node(L, self, lua_gettop(L), (uint32_t)node);
    return 1;
}

static int node_entities(lua_State *L) {
    sgl_model *self = check_model(L);
    const sgf_asset *asset = self->source->asset;
    bool tops_only = lua_toboolean(L, 2);
    lua_getiuservalue(L, 1, WORLD);
    int world = lua_gettop(L);
    lua_createtable(L, tops_only ? 0 : (int)asset->node_count, 0);
    lua_Integer count = 0;
    for (uint32_t i = 0; i < asset->scene_size; i++) {
        check_ready(L, self->source);
        uint32_t node = asset->order[i];
        if (tops_only && asset->nodes[node].parent != SGF_NONE)
            continue;
        push_node(L, self, world, node);
        lua_rawseti(L, -2, tops_only ? ++count : (lua_Integer)node + 1);
    }
    return 1;
}

static int sample_clip(lua_State *L) {
    sgl_model *self = check_open_model(L);
    const sgf_clip *clip = check_clip(L, self, 2);
    double time = luaL_checknumber(L, 3);
    SGL_TRY(L, self->world, sgf_player_sample(&self->player, self->world->core, clip, time));
    return 0;
}

static int play_clip(lua_State *L) {
    sgl_model *self = check_open_model(L);
    sgf_player_play(&self->player, self->world->core, check_clip(L, self, 2), lua_toboolean(L, 3),
                    luaL_checknumber(L, 4), luaL_checknumber(L, 5));
    return 0;
}

static int stop_clip(lua_State *L) {
    sgf_player_stop(&check_open_model(L)->player);
    return 0;
}

static int advance_clip(lua_State *L) {
    sgl_model *self = check_open_model(L);
    double seconds = luaL_checknumber(L, 2);
    SGL_TRY(L, self->world, sgf_player_advance(&self->player, self->world->core, seconds));
    lua_pushboolean(L, self->player.current.clip != NULL);
    return 1;
}

void sgl_open_models(lua_State *L) {
    static const luaL_Reg functions[] = {{"new_model", new_model},
                                         {"model_state", model_state},
                                         {"spawn_nodes", spawn_nodes},
                                         {"unspawn_nodes", unspawn_nodes},
                                         {"node_entity", node_entity},
                                         {"node_entities", node_entities},
                                         {"sample_clip", sample_clip},
                                         {"play_clip", play_clip},
                                         {"stop_clip", stop_clip},
                                         {"advance_clip", advance_clip},
                                         {NULL, NULL}};
    sgl_define(L, &model_type, NULL);
    sgl_add_functions(L, SGL_NATIVE, functions);
    sgl_push_members(L, &model_type);
    lua_setfield(L, SGL_NATIVE, "model_members");
}
