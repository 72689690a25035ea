/* The methods of a model that pose and play. */
#include "lua/api/animation/objects.h"
#include "lua/support/arguments.h"

/* Where a method has the model, what to play and its options. */
enum { SELF = 1, WHAT, OPTIONS };

double sgl_check_weight(lua_State *L, int index) {
    double weight = sgl_to_number(L, index);
    if (!(weight >= 0 && weight <= 1))
        sgl_type_error(L, index, "Weight", "a number from 0 to 1");
    return weight;
}

static uint32_t check_layer(lua_State *L, int index, const char *name) {
    lua_Integer layer = lua_type(L, index) == LUA_TNUMBER ? lua_tointeger(L, index) : 0;
    if (layer < 1 || layer > INT32_MAX)
        sgl_type_error(L, index, name, "a whole number from 1");
    return (uint32_t)layer;
}

enum { FEW_CLIPS = 16 };

/* Counts the free clips, and reads the first `capacity`. */
static size_t read_free_clips(lua_State *L, const sgl_model *self, int index, uint32_t *clips,
                              size_t capacity) {
    size_t count = 0;
    int value = lua_gettop(L) + 2;
    for (lua_pushnil(L); lua_next(L, index); lua_settop(L, value - 1)) {
        if (!lua_isboolean(L, value))
            sgl_error(L, "Free must map clips to booleans, as in Free = { Idle = true }");
        uint32_t clip = sgl_check_clip(L, self, value - 1);
        if (lua_toboolean(L, value) && count++ < capacity)
            clips[count - 1] = clip;
    }
    return count;
}

/* A longer list than `few` holds is a userdata, which takes the place of the options. */
static void read_free(lua_State *L, const sgl_model *self, int index, uint32_t few[FEW_CLIPS],
                      sg_play_request *request) {
    if (!request->weights)
        sgl_error(L, "Free is an option of Blend only");
    sgl_check_table(L, index, "Free");
    size_t capacity = FEW_CLIPS, *count = &request->extras.free_count;
    while ((*count = read_free_clips(L, self, index, few, capacity)) > capacity) {
        capacity = *count;
        few = lua_newuserdatauv(L, capacity * sizeof *few, 0);
        lua_replace(L, OPTIONS);
    }
    request->extras.free_clips = few;
}

/* A blend loops and goes on unless it is told otherwise. */
static void read_options(lua_State *L, const sgl_model *self, sg_play_request *request,
                         uint32_t free_clips[FEW_CLIPS]) {
    /* The first seven are in the order of the bits of `given`. */
    enum { SPEED, WEIGHT, MASK, LOOP, ADDITIVE, ROOT_MOTION, FREE, FADE, LAYER, RESTART };
    static const char *const keys[] = {"Speed",    "Weight",     "Mask", "Loop",
                                       "Additive", "RootMotion", "Free", "Fade",
                                       "Layer",    "Restart",    NULL};
    sg_play_options *options = &request->options;
    bool blends = request->weights != NULL;
    *options = (sg_play_options){1, .speed = 1, .weight = 1, .loop = blends, .keep = blends};
    if (lua_isnil(L, OPTIONS))
        return;
    int at = sgl_push_given_options(L, OPTIONS, "options", keys, &request->given);
    unsigned given = request->given;
    if (given & 1 << LOOP)
        options->loop = sgl_check_boolean(L, at + LOOP, "Loop");
    if (given & 1 << SPEED)
        options->speed = sgl_check_number(L, at + SPEED, "Speed");
    if (given & 1 << FADE)
        options->fade = sgl_check_seconds(L, at + FADE, "Fade");
    if (given & 1 << RESTART)
        options->keep = !sgl_check_boolean(L, at + RESTART, "Restart");
    if (given & 1 << LAYER)
        options->layer = check_layer(L, at + LAYER, "Layer");
    if (given & 1 << WEIGHT)
        options->weight = sgl_check_weight(L, at + WEIGHT);
    if (given & 1 << MASK)
        options->mask = sgl_check_entity(L, at + MASK, "Mask", self->world)->id;
    if (given & 1 << ADDITIVE)
        options->additive = sgl_check_boolean(L, at + ADDITIVE, "Additive");
    if (given & 1 << ROOT_MOTION && lua_toboolean(L, at + ROOT_MOTION))
        request->extras.root_motion =
            sgl_check_entity(L, at + ROOT_MOTION, "RootMotion", self->world)->id;
    if (given & 1 << FREE)
        read_free(L, self, at + FREE, free_clips, request);
    lua_settop(L, at - 1);
}

static const sg_track *latest_track(const sgl_model *self, sg_slot home, uint32_t layer) {
    return home ? sg_latest_track(sg_player_at(self->world->core, home), layer) : NULL;
}

static sg_playback state_of(const sgl_model *self, const sg_track *track) {
    return sg_playback_of(&self->library->owner->asset->clips, track);
}

static void call_core(lua_State *L, const sgl_model *self, sg_slot home,
                      const sg_play_request *request) {
    sg_status status = sg_check_writable(self->world->core);
    if (status == SG_OK && home)
        status = sg_start(self->world->core, home, request);
    if (status == SG_ERROR_NOT_FOUND)
        sgl_error(L, "Mask (%s) is not a node of the model, and has none under it",
                  sgl_push_label(L, self->world, request->options.mask));
    if (status == SG_ERROR_ARGUMENT && !sg_is_valid(self->world->core, self->holder))
        sgl_error(L, "RootMotion moves the model's Holder, and it has none; give Load or "
                     "Instantiate a Translation, Rotation or Scale");
    if (status == SG_ERROR_ARGUMENT)
        sgl_error(L, "RootMotion (%s) is not a node of the model",
                  sgl_push_label(L, self->world, request->extras.root_motion));
    if (status != SG_OK)
        sgl_status_error(L, status);
}

/* The playback is made before the core is called, so that a lack of memory changes nothing. */
static int start(lua_State *L, sgl_model *self, const sg_play_request *request) {
    uint32_t layer = request->options.layer;
    sg_slot home = sgl_find_home(self);
    const sg_track *track = latest_track(self, home, layer);
    bool goes_on = sg_goes_on(track, request);
    if (goes_on && track->serial == self->shown) {
        call_core(L, self, home, request);
        lua_getiuservalue(L, SELF, SGL_MODEL_SHOWN);
        return 1;
    }
    sgl_playback *playback = NULL;
    if (goes_on) {
        playback = sgl_push_playback(L, SELF, layer, state_of(self, track));
    } else {
        playback = sgl_push_blank_playback(L, SELF, layer, request->clip);
        if (self->world->core) {
            /* The ticket is listed under the serial that it will get, but has no serial until the
             * core call succeeds. */
            sgl_list_ticket(L, sg_last_serial(self->world->core) + 1);
            playback->ticket.serial = 0;
        }
        lua_getiuservalue(L, SELF, SGL_MODEL_PLAYBACKS);
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, layer);
        lua_pop(L, 1);
    }
    home = sgl_find_home(self);
    call_core(L, self, home, request);
    track = latest_track(self, home, layer);
    /* They differ only if a finalizer has played something in between. */
    if (track && playback->ticket.serial && playback->ticket.serial != track->serial) {
        sgl_push_playback(L, SELF, layer, state_of(self, track));
    } else if (track) {
        playback->ticket.serial = track->serial;
        playback->seen = state_of(self, track);
    }
    return 1;
}

/* Lists the clips first, so that no finalizer runs while a table of weights is being read. */
static sgl_model *check_call(lua_State *L) {
    sgl_model *self = sgl_check_writable_model(L);
    lua_settop(L, OPTIONS);
    if (self->library->listed < self->library->owner->asset->clips.count) {
        sgl_push_library_value(L, SELF, SGL_LIBRARY_NUMBERS);
        lua_pop(L, 1);
    }
    return self;
}

static int play(lua_State *L) {
    sgl_model *self = check_call(L);
    sg_play_request request = {.clip = sgl_check_clip(L, self, WHAT)};
    uint32_t free_clips[FEW_CLIPS];
    read_options(L, self, &request, free_clips);
    return start(L, self, &request);
}

/* Counts the weights, and reads the first `capacity`. `clip` gets one that weighs something. */
static size_t read_weights(lua_State *L, const sgl_model *self, sg_clip_weight *weights,
                           size_t capacity, uint32_t *clip) {
    size_t count = 0;
    *clip = SG_NO_INDEX;
    int value = lua_gettop(L) + 2;
    for (lua_pushnil(L); lua_next(L, WHAT); lua_settop(L, value - 1), count++) {
        sg_clip_weight read = {sgl_check_clip(L, self, value - 1), sgl_to_number(L, value)};
        if (!(read.weight >= 0 && isfinite(read.weight)))
            sgl_type_error(
                L, value,
                lua_pushfstring(L, "the weight of '%s'",
                                sg_clip_name(sgl_asset_of(L, self->library), read.clip, NULL)),
                "a finite number that is not negative");
        if (read.weight > 0 && read.clip < *clip)
            *clip = read.clip;
        if (count < capacity)
            weights[count] = read;
    }
    return count;
}

static int blend(lua_State *L) {
    sgl_model *self = check_call(L);
    sgl_check_table(L, WHAT, "weights");
    sg_clip_weight few[FEW_CLIPS], *weights = few;
    sg_play_request request = {0};
    for (size_t capacity = FEW_CLIPS;
         (request.weight_count = read_weights(L, self, weights, capacity, &request.clip)) >
         capacity;) {
        capacity = request.weight_count;
        lua_settop(L, OPTIONS);
        weights = lua_newuserdatauv(L, capacity * sizeof *weights, 0);
    }
    if (request.clip == SG_NO_INDEX)
        sgl_error(L, "weights must give some clip a weight above 0");
    request.weights = weights;
    uint32_t free_clips[FEW_CLIPS];
    read_options(L, self, &request, free_clips);
    return start(L, self, &request);
}

static int sample(lua_State *L) {
    sgl_model *self = check_call(L);
    uint32_t clip = sgl_check_clip(L, self, WHAT);
    double time = sgl_check_number(L, 3, "time");
    sg_world *core = self->world->core;
    sg_slot home = sgl_find_home(self);
    SGL_TRY(L, self->world,
            home ? sg_sample(core, sg_id_of(core, home), clip, time) : sg_check_writable(core));
    return 0;
}

static bool are_options(lua_State *L, int index) {
    if (!lua_istable(L, index))
        return false;
    bool is_object = lua_getmetatable(L, index);
    lua_pop(L, is_object);
    return !is_object;
}

/* Warns of a call such as `model:Stop("Run")`, which stops every clip and not just that one. */
static void warn_of_stray_argument(lua_State *L) {
    static const char WARNED_KEY;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &WARNED_KEY) == LUA_TNIL) {
        lua_pushboolean(L, true);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &WARNED_KEY);
        sgl_emit_warning(L, "a model's Stop ignores an argument that is not a table of options, "
                            "and stops every layer; for one, write Stop{ Layer = 2 }");
    }
    lua_pop(L, 1);
}

static int stop(lua_State *L) {
    static const char *const keys[] = {"Layer", "Fade", NULL};
    sgl_model *self = sgl_check_writable_model(L);
    lua_settop(L, 2);
    if (!lua_isnil(L, 2) && !are_options(L, 2)) {
        warn_of_stray_argument(L);
        lua_pushnil(L);
    }
    int at = sgl_push_options(L, -1, "options", keys);
    uint32_t layer = lua_isnil(L, at) ? 0 : check_layer(L, at, "Layer");
    double fade = lua_isnil(L, at + 1) ? 0 : sgl_check_seconds(L, at + 1, "Fade");
    sg_world *core = self->world->core;
    sg_slot home = sgl_find_home(self);
    if (home)
        SGL_TRY(L, self->world, sg_stop(core, sg_id_of(core, home), layer, fade));
    return 0;
}

static int get_playback(lua_State *L) {
    sgl_model *self = sgl_check_model(L);
    uint32_t layer = lua_isnoneornil(L, 2) ? 1 : check_layer(L, 2, "layer");
    if (!self->world->core)
        sgl_status_error(L, SG_ERROR_CLOSED);
    const sg_track *track = latest_track(self, sgl_find_home(self), layer);
    if (sg_is_playing(track))
        sgl_push_playback(L, SELF, layer, state_of(self, track));
    else
        lua_pushnil(L);
    return 1;
}

void sgl_open_playing(lua_State *L) {
    static const luaL_Reg methods[] = {{"Play", play},
                                       {"Blend", blend},
                                       {"Sample", sample},
                                       {"Stop", stop},
                                       {"GetPlayback", get_playback},
                                       {NULL, NULL}};
    sgl_add_methods(L, &sgl_model_type, methods);
}
