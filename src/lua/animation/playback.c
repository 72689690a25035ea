/* A playback's object: a view of its track, for as long as that is its layer's latest. */
#include "lua/animation/objects.h"
#include "lua/arguments.h"

const sgl_type sgl_playback_type = {"playback", sizeof(sgl_playback)};

/* Brings `seen` up to date. Returns a node of the model if the playback is running. */
static sg_entity look(sgl_playback *self) {
    const sg_world *core = self->model->world->core;
    sg_slot home = sgl_find_home(self->model);
    const sg_track *track = home ? sg_latest_track(sg_player_at(core, home), self->layer) : NULL;
    if (!track || track->clip == SG_NO_INDEX || track->serial != self->seen.id)
        return SG_NO_ENTITY;
    self->seen = sg_playback_of(&sg_model_at(core, home)->asset->clips, track);
    self->ended = track->ended;
    return track->ended ? SG_NO_ENTITY : sg_id_of(core, home);
}

sgl_playback_state sgl_poll_playback(lua_State *L, int index) {
    sgl_playback *self = lua_touserdata(L, index);
    if (look(self))
        return SGL_PLAYBACK_RUNNING;
    return self->ended ? SGL_PLAYBACK_ENDED : SGL_PLAYBACK_CANCELLED;
}

sgl_playback *sgl_push_blank_playback(lua_State *L, int model, uint32_t layer, uint32_t clip) {
    sgl_playback *self = sgl_new(L, &sgl_playback_type, SGL_PLAYBACK_USER_VALUES);
    *self = (sgl_playback){&sgl_playback_type, lua_touserdata(L, model),
                           .seen = {.clip = clip, .speed = 1, .weight = 1}, .layer = layer};
    lua_getiuservalue(L, model, SGL_MODEL_WORLD);
    lua_setiuservalue(L, -2, SGL_PLAYBACK_WORLD);
    lua_pushvalue(L, model);
    lua_setiuservalue(L, -2, SGL_PLAYBACK_MODEL);
    return self;
}

/* Has the playback on top of the stack, if it is one, take a last look, and pops it into the
 * world's weak table, where a late event or a rewind can still find it. */
static void retire(lua_State *L, int model) {
    sgl_playback *playback = lua_touserdata(L, -1);
    if (playback) {
        look(playback);
        sgl_make_known(L, model, -1, playback->seen.id);
    }
    lua_pop(L, 1);
}

void sgl_retire_playbacks(lua_State *L, int model, uint32_t layer) {
    lua_getiuservalue(L, model, SGL_MODEL_PLAYBACKS);
    if (layer) {
        lua_rawgeti(L, -1, layer);
        retire(L, model);
    } else {
        for (lua_pushnil(L); lua_next(L, -2);)
            retire(L, model);
    }
    lua_pop(L, 1);
}

/* Pushes what is known by that id. A damaged game can give a model the same. */
static bool push_known_playback(lua_State *L, int known, uint64_t id) {
    lua_rawgeti(L, known, (lua_Integer)id);
    return sgl_test(L, -1, &sgl_playback_type);
}

static sgl_playback *find_or_make(lua_State *L, int model, uint32_t layer, sg_playback state) {
    sgl_push_known(L, model);
    int known = lua_gettop(L);
    if (!push_known_playback(L, known, state.id)) {
        sgl_push_blank_playback(L, model, layer, state.clip)->seen = state;
        /* That allocation may have run a finalizer, which asked for the same playback. */
        if (!push_known_playback(L, known, state.id)) {
            lua_copy(L, -2, -1);
            lua_pushvalue(L, -1);
            lua_rawseti(L, known, (lua_Integer)state.id);
        }
    }
    return lua_touserdata(L, -1);
}

sgl_playback *sgl_push_playback(lua_State *L, int model, uint32_t layer, sg_playback state) {
    int result = lua_gettop(L) + 1;
    lua_getiuservalue(L, model, SGL_MODEL_PLAYBACKS);
    lua_rawgeti(L, result, layer);
    sgl_playback *playback = lua_touserdata(L, -1);
    if (!playback || playback->seen.id != state.id) {
        sgl_retire_playbacks(L, model, layer);
        playback = find_or_make(L, model, layer, state);
        if (look(playback)) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, result, layer);
        }
    }
    lua_copy(L, -1, result);
    lua_setiuservalue(L, model, SGL_MODEL_SHOWN);
    ((sgl_model *)lua_touserdata(L, model))->shown = state.id;
    lua_settop(L, result);
    return playback;
}

static sgl_playback *check_seen(lua_State *L) {
    sgl_playback *self = sgl_check(L, 1, "self", &sgl_playback_type);
    look(self);
    return self;
}

static int get_clip(lua_State *L) {
    uint32_t clip = check_seen(L)->seen.clip;
    lua_getiuservalue(L, 1, SGL_PLAYBACK_MODEL);
    sgl_push_library_value(L, lua_gettop(L), SGL_LIBRARY_OWN_CLIPS);
    lua_rawgeti(L, -1, (lua_Integer)clip + 1);
    return 1;
}

static int get_time(lua_State *L) {
    lua_pushnumber(L, check_seen(L)->seen.time);
    return 1;
}

static int get_speed(lua_State *L) {
    lua_pushnumber(L, check_seen(L)->seen.speed);
    return 1;
}

static int get_weight(lua_State *L) {
    lua_pushnumber(L, check_seen(L)->seen.weight);
    return 1;
}

static int get_done(lua_State *L) {
    lua_pushboolean(L, !look(sgl_check(L, 1, "self", &sgl_playback_type)));
    return 1;
}

/* A playback that is done has nothing to change, and a script cannot always know that it is. */
static int set_number(lua_State *L, size_t offset, double value) {
    sgl_playback *self = sgl_check(L, 1, "self", &sgl_playback_type);
    sgl_world *world = self->model->world;
    SGL_TRY(L, world, sg_check_writable(world->core));
    sg_entity node = look(self);
    sg_playback state = self->seen;
    memcpy((char *)&state + offset, &value, sizeof value);
    if (node)
        SGL_TRY(L, world, sg_set_playback(world->core, node, self->layer, &state));
    return 0;
}

static int set_time(lua_State *L) {
    return set_number(L, offsetof(sg_playback, time), sgl_check_number(L, 3, "Time"));
}

static int set_speed(lua_State *L) {
    return set_number(L, offsetof(sg_playback, speed), sgl_check_number(L, 3, "Speed"));
}

static int set_weight(lua_State *L) {
    return set_number(L, offsetof(sg_playback, weight), sgl_check_weight(L, 3));
}

static int cancel(lua_State *L) {
    sgl_playback *self = sgl_check(L, 1, "self", &sgl_playback_type);
    sgl_world *world = self->model->world;
    sg_entity node = look(self);
    if (node)
        SGL_TRY(L, world, sg_stop(world->core, node, self->layer, 0));
    return 0;
}

void sgl_open_playbacks(lua_State *L) {
    static const sgl_property properties[] = {
        {"Clip", get_clip, NULL},        {"Time", get_time, set_time},
        {"Speed", get_speed, set_speed}, {"Weight", get_weight, set_weight},
        {"Done", get_done, NULL},        {NULL, NULL, NULL}};
    static const luaL_Reg methods[] = {{"Cancel", cancel}, {NULL, NULL}};
    sgl_define(L, &sgl_playback_type, NULL);
    sgl_add_properties(L, &sgl_playback_type, properties);
    sgl_add_methods(L, &sgl_playback_type, methods);
}
