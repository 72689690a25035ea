/* A playback's object: a view of its track, for as long as that is its layer's latest. The engine
 * has it read the track once more just before that ends (sg_announce_ends), so what it shows
 * afterwards does not depend on when a script last looked. */
#include "lua/api/animation/objects.h"
#include "lua/runtime/rewinds.h"
#include "lua/support/arguments.h"

_Static_assert(offsetof(sgl_playback, seen) == offsetof(sgl_playback_ticket, last),
               "snapshots know a playback as an sgl_playback_ticket");

/* Brings `seen` up to date. Returns a node of the model if the playback is running. */
static sg_entity look(sgl_playback *self) {
    const sg_world *core = self->model->world->core;
    sg_slot home = sgl_find_home(self->model);
    const sg_track *track = home ? sg_latest_track(sg_player_at(core, home), self->layer) : NULL;
    if (!track || track->clip == SG_NO_INDEX || track->serial != self->ticket.serial)
        return SG_NO_ENTITY;
    self->seen = sg_playback_of(&sg_model_at(core, home)->asset->clips, track);
    self->ticket.finished = track->ended;
    return track->ended ? SG_NO_ENTITY : sg_id_of(core, home);
}

static bool is_running(const sgl_ticket *ticket) {
    return look((sgl_playback *)ticket) != SG_NO_ENTITY;
}

static void cancel(lua_State *L, sgl_ticket *ticket) {
    sgl_playback *self = (sgl_playback *)ticket;
    SGL_TRY(L, ticket->world, sg_stop(ticket->world->core, look(self), self->layer, 0));
}

const sgl_ticket_kind sgl_playback_kind = {{"playback", sizeof(sgl_playback)}, is_running, cancel};

/* Fills in the new ticket, which is on top of the stack. */
static void bind(lua_State *L, sgl_playback *self, int model, uint32_t layer, sg_playback state) {
    self->model = lua_touserdata(L, model);
    self->layer = layer;
    self->seen = state;
    lua_pushvalue(L, model);
    lua_setiuservalue(L, -2, SGL_TICKET_VALUE);
}

sgl_playback *sgl_push_blank_playback(lua_State *L, int model, uint32_t layer, uint32_t clip) {
    sgl_playback *self = (sgl_playback *)sgl_new_ticket(L, model, &sgl_playback_kind);
    bind(L, self, model, layer, (sg_playback){.clip = clip, .speed = 1, .weight = 1});
    return self;
}

sgl_playback *sgl_push_playback(lua_State *L, int model, uint32_t layer, sg_playback state) {
    int result = lua_gettop(L) + 1;
    lua_getiuservalue(L, model, SGL_MODEL_PLAYBACKS);
    lua_rawgeti(L, result, layer);
    sgl_playback *playback = lua_touserdata(L, -1);
    if (!playback || playback->ticket.serial != state.id) {
        playback = (sgl_playback *)sgl_push_ticket(L, model, &sgl_playback_kind, state.id, 0);
        /* It is new, or was listed for a Play that failed. */
        if (!playback->model || !playback->ticket.serial)
            bind(L, playback, model, layer, state);
        playback->ticket.serial = state.id;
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
    sgl_playback *self = sgl_check(L, 1, "self", &sgl_playback_kind.type);
    look(self);
    return self;
}

static int get_clip(lua_State *L) {
    uint32_t clip = check_seen(L)->seen.clip;
    lua_getiuservalue(L, 1, SGL_TICKET_VALUE);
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

/* Setting a field of a finished playback does nothing. It is no error, since a script cannot always
 * know that the playback has finished. */
static int set_number(lua_State *L, size_t offset, double value) {
    sgl_playback *self = sgl_check(L, 1, "self", &sgl_playback_kind.type);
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

void sgl_open_playbacks(lua_State *L) {
    static const sgl_property properties[] = {{"Clip", get_clip, NULL},
                                              {"Time", get_time, set_time},
                                              {"Speed", get_speed, set_speed},
                                              {"Weight", get_weight, set_weight},
                                              {NULL, NULL, NULL}};
    sgl_define_ticket(L, &sgl_playback_kind);
    sgl_add_properties(L, &sgl_playback_kind.type, properties);
}
