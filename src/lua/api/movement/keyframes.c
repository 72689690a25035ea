/* The methods of `sg.keyframed_movement_component`. On an entity, its run is in the core's record.
 * On none, the component keeps how far the run has got among its own values. */
#include "lua/api/movement/keyframes.h"

#include "lua/api/builtins/bindings.h"
#include "lua/support/arguments.h"
#include "lua/values/values.h"

/* The key of that own value, a table that is replaced whole and never edited. */
#define RUN "(run)"

/* Runs as tables */

static void push_run(lua_State *L, const sg_run_state *run) {
    lua_createtable(L, 0, 4);
    lua_pushnumber(L, run->time);
    lua_setfield(L, -2, "time");
    lua_pushboolean(L, run->playing);
    lua_setfield(L, -2, "playing");
    lua_pushboolean(L, run->finished);
    lua_setfield(L, -2, "finished");
    if (run->started) {
        sgl_push_transform(L, &run->start);
        lua_setfield(L, -2, "start");
    }
}

static sg_run_state check_run(lua_State *L, int index) {
    static const char *const keys[] = {"time", "playing", "finished", "start", NULL};
    enum { TIME, PLAYING, FINISHED, START };
    int first = sgl_push_options(L, index, "a run", keys);
    sg_run_state run = {.time = sgl_check_seconds(L, first + TIME, "a run's time"),
                        .started = !lua_isnil(L, first + START),
                        .finished = lua_toboolean(L, first + FINISHED)};
    run.playing = lua_toboolean(L, first + PLAYING) && !run.finished;
    if (run.started)
        sgl_check_transform(L, first + START, "a run's start", &run.start);
    lua_settop(L, first - 1);
    return run;
}

/* Returns whether the component kept a run when it left an entity, or was played on none. */
static bool get_kept_run(const sgl_subject *self, sg_run_state *run) {
    lua_State *L = self->L;
    int top = lua_gettop(L);
    bool found = lua_istable(L, self->own) && lua_getfield(L, self->own, RUN) == LUA_TTABLE;
    if (found)
        *run = check_run(L, top + 1);
    lua_settop(L, top);
    return found;
}

/* NULL ends the run. */
static void keep_run(const sgl_subject *self, const sg_run_state *run) {
    if (!run && !lua_istable(self->L, self->own))
        return;
    sgl_need_own_values(self, 1);
    if (run)
        push_run(self->L, run);
    else
        lua_pushnil(self->L);
    lua_setfield(self->L, self->own, RUN);
}

/* A component that was destroyed with its entity has no run. */
static bool get_run(const sgl_subject *self, sg_run_state *run) {
    if (self->core)
        return sg_get_run(*self->core, self->id, run);
    return lua_isnil(self->L, self->entity) && get_kept_run(self, run);
}

static void check_has_keys(const sgl_subject *self) {
    lua_getfield(self->L, self->component, "Keyframes");
    if (!sgl_has_keys(self->L, lua_gettop(self->L)))
        sgl_error(self->L, "there are no keyframes to play; call SetKeyframes first");
    lua_pop(self->L, 1);
}

void sgl_push_keyframes_run(lua_State *L, int object) {
    sgl_subject self = sgl_open_subject(L, lua_absindex(L, object));
    sg_run_state run;
    bool has_run = get_run(&self, &run);
    lua_settop(L, self.entity - 1);
    if (has_run)
        push_run(L, &run);
    else
        lua_pushnil(L);
}

void sgl_set_keyframes_run(lua_State *L, int object, int run) {
    sg_run_state given = check_run(L, run);
    sgl_subject self = sgl_open_subject(L, lua_absindex(L, object));
    check_has_keys(&self);
    if (self.core)
        sgl_check_status(L, sg_set_run(*self.core, self.id, &given));
    else
        keep_run(&self, &given);
    lua_settop(L, self.entity - 1);
}

/* Joining and leaving an entity */

static void take_kept_run(const sgl_subject *self) {
    sg_run_state run;
    sg_status status = get_kept_run(self, &run) ? sg_set_run(*self->core, self->id, &run) : SG_OK;
    if (status != SG_ERROR_NOT_FOUND) /* its class may have lost its keys since */
        sgl_check_status(self->L, status);
}

static void keep_present_run(const sgl_subject *self) {
    sg_run_state run;
    keep_run(self, get_run(self, &run) ? &run : NULL);
}

/* New keys of its own end the run. New keys of its class do not, since each Reload gives it some.
 */
static void end_run_for_new_keys(const sgl_subject *self, const sg_field *field) {
    bool is_own = sgl_push_own_value(self, field);
    lua_pop(self->L, 1);
    if (!is_own || field->form != SG_AS_CUSTOM)
        return;
    if (self->core)
        sg_end_run(*self->core, self->id);
    else
        keep_run(self, NULL);
}

const sgl_binding sgl_keyframes_binding = {
    &sg_keyframes_pool, .forms = {{"Keyframes", &sgl_keyframes_form}}, .added = take_kept_run,
    .removing = keep_present_run, .changed = end_run_for_new_keys};

/* Methods */

/* Opens the component at index 1, and puts its entity there instead, so that errors name it. */
static sgl_subject open_self(lua_State *L, int arguments) {
    const sgl_class *class = sgl_class_of(L, 1);
    if (!class || class->pool != SG_POOL_KEYFRAMES)
        sgl_type_error(L, 1, "self", "a keyframed_movement_component");
    lua_settop(L, arguments);
    lua_pushvalue(L, 1);
    sgl_subject self = sgl_open_subject(L, arguments + 1);
    lua_copy(L, self.entity, 1);
    return self;
}

/* The same, but it raises if the component was destroyed with its entity. */
static sgl_subject open_live_self(lua_State *L, int arguments) {
    sgl_subject self = open_self(L, arguments);
    if (!lua_isnil(L, 1))
        sgl_live_self(L);
    return self;
}

static int set_keyframes(lua_State *L) {
    enum { KEYS = 2, MODE };
    sgl_subject self = open_live_self(L, MODE);
    if (lua_isnil(L, MODE)) {
        lua_pushstring(L, sg_keyframe_modes[SG_KEYFRAMES_ONESHOT]);
        lua_replace(L, MODE);
    }
    sgl_check_choice(L, MODE, "mode", sg_keyframe_modes);
    SGL_EACH_FIELD (field, self.builtin) {
        int value = field->form == &sgl_keyframes_form ? KEYS : MODE;
        sgl_check_status(L, sgl_set_field(&self, field, value));
        end_run_for_new_keys(&self, field->description);
    }
    return 0;
}

static int play(lua_State *L) {
    sgl_subject self = open_live_self(L, 1);
    sg_run_state run;
    if (!get_run(&self, &run) || run.finished) {
        check_has_keys(&self);
        run = (sg_run_state){0};
    }
    run.playing = true;
    if (self.core)
        sgl_check_status(L, sg_play_keyframes(*self.core, self.id));
    else
        keep_run(&self, &run);
    return 0;
}

static int pause_run(lua_State *L) {
    sgl_subject self = open_live_self(L, 1);
    sg_run_state run;
    if (self.core) {
        sgl_check_status(L, sg_pause_keyframes(*self.core, self.id));
    } else if (get_run(&self, &run)) {
        run.playing = false;
        keep_run(&self, &run);
    }
    return 0;
}

static int stop(lua_State *L) {
    sgl_subject self = open_live_self(L, 1);
    if (self.core)
        sgl_check_status(L, sg_stop_keyframes(*self.core, self.id));
    else
        keep_run(&self, NULL);
    return 0;
}

static int is_playing(lua_State *L) {
    sgl_subject self = open_self(L, 1);
    sg_run_state run;
    lua_pushboolean(L, get_run(&self, &run) && run.playing);
    return 1;
}

void sgl_open_keyframes(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"SetKeyframes", set_keyframes}, {"Play", play}, {"Pause", pause_run}, {"Stop", stop},
        {"IsPlaying", is_playing},       {NULL, NULL}};
    sgl_add_builtin_methods(L, &sg_keyframes_pool, methods);
}
