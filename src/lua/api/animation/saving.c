/* What a saved game needs beside the core's records: what was added to an asset's clips, and the
 * script's objects as plain values. lua/scenegraph/files/animations.lua uses these, and checks the
 * types of what a file gives. Whatever numbers it gives, an object is safe: see sgl_find_home. */
#include "lua/api/animation/objects.h"
#include "lua/support/module.h"

static sg_asset *check_asset(lua_State *L, int index) {
    const sgl_asset *owner = sgl_check(L, index, "asset", &sgl_asset_type);
    if (!owner->asset)
        sgl_error(L, "the model has been collected");
    return owner->asset;
}

/* Ids and serials are exact as doubles. Any other number names nothing. */
static uint64_t to_id(lua_State *L, int index) {
    double id = lua_tonumber(L, index);
    return id >= 0 && id < 0x1p63 ? (uint64_t)id : 0;
}

static uint32_t to_index(lua_State *L, int index) {
    uint64_t number = to_id(L, index);
    return number > 0 && number <= INT32_MAX ? (uint32_t)number - 1 : SG_NO_INDEX;
}

/* The asset that clip `number` was added from, if that is the first of its clips. */
static int clip_lender(lua_State *L) {
    sgl_asset *lender = sgl_push_empty_asset(L);
    const sg_clips *clips = &check_asset(L, 1)->clips;
    uint32_t clip = to_index(L, 2);
    if (clip >= clips->count || !clips->list[clip].lender || clips->list[clip].index > 0)
        return 0;
    sgl_hold_asset(lender, clips->list[clip].lender);
    return 1;
}

static int clip_count(lua_State *L) {
    lua_pushinteger(L, check_asset(L, 1)->clips.count);
    return 1;
}

static int clip_event(lua_State *L) {
    const sg_clips *clips = &check_asset(L, 1)->clips;
    uint32_t clip = to_index(L, 2), event = to_index(L, 3);
    if (clip >= clips->count || event >= clips->list[clip].cue_count)
        return 0;
    sg_cue cue = clips->list[clip].cues[event];
    lua_pushnumber(L, cue.time);
    lua_pushlstring(L, cue.name, cue.name_length);
    return 2;
}

static int push_cause(lua_State *L, sg_status status) {
    if (status != SG_OK)
        lua_pushstring(L, sg_status_text(status));
    return status != SG_OK;
}

static int restore_clips(lua_State *L) {
    uint32_t first = 0;
    return push_cause(L, sg_add_clips(check_asset(L, 1), check_asset(L, 2), &first));
}

static int restore_clip_event(lua_State *L) {
    size_t length = 0;
    const char *name = luaL_checklstring(L, 4, &length);
    return push_cause(
        L, sg_add_clip_event(check_asset(L, 1), to_index(L, 2), lua_tonumber(L, 3), name, length));
}

/* Keeps the source for as long as the world has models of it. */
static int adopt_source(lua_State *L) {
    sgl_check_world(L, 1, "world");
    luaL_checktype(L, 2, LUA_TTABLE);
    sgl_library *library = sgl_push_library(L, 1, 2);
    sgl_anchor(L, 1, -1, &library->anchored);
    return 0;
}

static int describe_clip(lua_State *L) {
    uint32_t number = 0;
    if (!sgl_push_clip_library(L, 1, &number))
        return 0;
    lua_getiuservalue(L, -1, SGL_LIBRARY_SOURCE);
    lua_pushinteger(L, (lua_Integer)number + 1);
    return 2;
}

static int describe_model(lua_State *L) {
    const sgl_model *model = sgl_check(L, 1, "model", &sgl_model_type);
    uint32_t count = sgl_asset_of(L, model->library)->node_count;
    lua_getiuservalue(L, 1, SGL_MODEL_WORLD);
    sgl_push_library_value(L, 1, SGL_LIBRARY_SOURCE);
    lua_pushnumber(L, (double)model->serial);
    lua_pushnumber(L, (double)model->holder);
    lua_createtable(L, (int)count, 0);
    for (uint32_t node = 0; node < count; node++) {
        lua_pushnumber(L, (double)model->nodes[node]);
        lua_rawseti(L, -2, (lua_Integer)node + 1);
    }
    return 5;
}

/* Makes a model that has no entities stand for one that the core is about to have. */
static int restore_model(lua_State *L) {
    sgl_model *model = sgl_check_writable_model(L);
    luaL_checktype(L, 4, LUA_TTABLE);
    model->serial = to_id(L, 2);
    model->holder = to_id(L, 3);
    for (uint32_t node = 0; node < model->library->owner->asset->node_count; node++) {
        lua_rawgeti(L, 4, (lua_Integer)node + 1);
        model->nodes[node] = to_id(L, -1);
        lua_pop(L, 1);
    }
    sgl_make_known(L, 1);
    return 0;
}

enum { RUNNING, ENDED, CANCELLED };

static int describe_playback(lua_State *L) {
    const sgl_playback *playback = sgl_check(L, 1, "playback", &sgl_playback_kind.type);
    int state = sgl_is_running(&playback->ticket) ? RUNNING
                : playback->ticket.finished       ? ENDED
                                                  : CANCELLED;
    const sg_playback *seen = &playback->seen;
    double numbers[] = {playback->layer,
                        (double)seen->id,
                        seen->clip + 1.0,
                        seen->time,
                        seen->speed,
                        seen->weight,
                        state};
    lua_getiuservalue(L, 1, SGL_TICKET_VALUE);
    lua_createtable(L, sizeof numbers / sizeof *numbers, 0);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 2;
}

/* Takes a model, and the numbers that describe_playback lists. */
static int restore_playback(lua_State *L) {
    enum { LAYER = 2, ID, CLIP, TIME, SPEED, WEIGHT, STATE };
    sgl_check_writable_model(L);
    lua_settop(L, STATE);
    sgl_playback *playback = sgl_push_blank_playback(L, 1, to_index(L, LAYER) + 1, 0);
    playback->seen = (sg_playback){to_id(L, ID), to_index(L, CLIP), lua_tonumber(L, TIME),
                                   lua_tonumber(L, SPEED), lua_tonumber(L, WEIGHT)};
    playback->ticket.finished = to_id(L, STATE) == ENDED;
    sgl_list_ticket(L, playback->seen.id);
    if (to_id(L, STATE) == RUNNING) {
        lua_getiuservalue(L, 1, SGL_MODEL_PLAYBACKS);
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, playback->layer);
        lua_pop(L, 1);
    }
    return 1;
}

void sgl_open_saving_models(lua_State *L) {
    static const luaL_Reg functions[] = {{"clip_count", clip_count},
                                         {"clip_lender", clip_lender},
                                         {"clip_event", clip_event},
                                         {"restore_clips", restore_clips},
                                         {"restore_clip_event", restore_clip_event},
                                         {"adopt_source", adopt_source},
                                         {"describe_clip", describe_clip},
                                         {"describe_model", describe_model},
                                         {"restore_model", restore_model},
                                         {"describe_playback", describe_playback},
                                         {"restore_playback", restore_playback},
                                         {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, functions);
}
