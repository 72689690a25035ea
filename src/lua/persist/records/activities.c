/* A game's timers, subscriptions and routines, each stored as a plain table. */
#include "lua/persist/records/records.h"

#include "lua/runtime/registered.h"
#include "lua/runtime/saved.h"
#include "lua/support/arguments.h"

/* By sgl_activity_kind, from SGL_ROUTINE on. */
static const char *const kinds[] = {"routine", "timer", "subscription", NULL};

/* In the order of SGL_SAVED_OWNER and the rest. */
static const char *const value_keys[SGL_SAVED_VALUES] = {"owner", "action", "source", "arguments",
                                                         "step"};

static const char *const number_keys[] = {"due", "start", "period", "firings"};

/* Pushes and returns how a message names the component or the world at `owner`. */
static const char *push_owner_name(const sgl_call *call, int owner) {
    lua_State *L = call->L;
    uint32_t index = sgl_record_at(call, owner);
    if (!index)
        return lua_pushfstring(L, "the world");
    const sgl_component *component = &call->world->runtime.components[index];
    return lua_pushfstring(L, "%s on %s", component->class->name,
                           sgl_push_brief_label(L, call->world, component->entity));
}

static void note_task(sgl_encoder *e, sgl_activity_kind kind, int owner, int restarting) {
    lua_State *L = e->L;
    const sgl_class *class = sgl_class_of(L, owner);
    if (kind == SGL_SIMULATION && class && class->has_transient_task) {
        lua_pushvalue(L, owner);
        lua_pushboolean(L, true);
        lua_rawset(L, restarting);
    } else if (kind == SGL_SIMULATION) {
        sg_note_loss(e->saver,
                     "the OnSimulate of %.200s is a waiting task (write it as a routine, or let it "
                     "start again with sg.Transient(class, \"OnSimulate\"))",
                     push_owner_name(e->call, owner));
    } else if (kind == SGL_TASK) {
        sg_note_loss(e->saver, "%.200s has a waiting task (write it as a routine or a timer)",
                     push_owner_name(e->call, owner));
    }
}

/* An event that nothing else in the file holds would come back as one that nobody can signal. */
static bool is_loose_event(const sgl_encoder *e, int index) {
    return sgl_is_event(e->L, index) && !sgl_is_registered(e->L, index) && !sgl_is_held(e, index);
}

static bool can_store(sgl_encoder *e, sgl_activity_kind kind, int values) {
    int action = values + SGL_SAVED_ACTION, source = values + SGL_SAVED_SOURCE;
    const char *noun = kinds[kind - SGL_ROUTINE];
    if (sgl_form_of(e, action) == SGL_UNSTORABLE) {
        sg_note_loss(e->saver,
                     "a %s of %.200s holds a function, which cannot be stored (give it a method's "
                     "name, or use sg.Register)",
                     noun, push_owner_name(e->call, values + SGL_SAVED_OWNER));
        return false;
    }
    if (is_loose_event(e, source)) {
        sg_note_loss(e->saver,
                     "a %s of %.200s listens to an event that no saved field holds (keep the event "
                     "in one, or name it with sg.Register)",
                     noun, push_owner_name(e->call, values + SGL_SAVED_OWNER));
        return false;
    }
    return true;
}

static void push_description(lua_State *L, const sgl_saved_activity *saved, int values) {
    const double numbers[] = {saved->due, saved->start, saved->period, saved->firings};
    lua_createtable(L, 0, 8);
    lua_pushstring(L, kinds[saved->kind - SGL_ROUTINE]);
    lua_setfield(L, -2, "kind");
    lua_pushinteger(L, (lua_Integer)saved->serial);
    lua_setfield(L, -2, "serial");
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (numbers[i] != 0) {
            lua_pushnumber(L, numbers[i]);
            lua_setfield(L, -2, number_keys[i]);
        }
    }
    if (saved->paused) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, "paused");
    }
    for (int i = 0; i < SGL_SAVED_VALUES; i++) {
        lua_pushvalue(L, values + i);
        lua_setfield(L, -2, value_keys[i]);
    }
}

/* Pushes the activity's description, which it surveys; or notes the loss and pushes false. */
static void survey_activity(sgl_encoder *e, const sgl_saved_activity *saved, int values,
                            int restarting) {
    lua_State *L = e->L;
    if (saved->kind < SGL_ROUTINE)
        note_task(e, saved->kind, values + SGL_SAVED_OWNER, restarting);
    if (saved->kind < SGL_ROUTINE || !can_store(e, saved->kind, values)) {
        lua_pushboolean(L, false);
        return;
    }
    uint32_t owner = sgl_record_at(e->call, values + SGL_SAVED_OWNER);
    push_description(L, saved, values);
    sgl_begin_survey(e, SGL_SHARED,
                     owner ? e->call->world->runtime.components[owner].entity : e->saver->top,
                     kinds[saved->kind - SGL_ROUTINE]);
    sgl_survey_table(e, lua_gettop(L));
}

/* An event may be held only by another activity, among a timer's arguments or a routine's queued
 * signals. So the listeners of a loose event are put off until a round has surveyed nothing. */
void sgl_survey_activities(sgl_encoder *e, int restarting) {
    lua_State *L = e->L;
    uint32_t count = 0;
    int list = lua_gettop(L) + 1, described = list + 1;
    lua_newtable(L);
    lua_newtable(L);
    const sgl_turn *items = sgl_push_activity_list(e->call, &count);
    int values = lua_gettop(L) + 1;
    for (uint32_t put_off = count, before = UINT32_MAX; put_off > 0;) {
        bool is_last = put_off == before;
        before = put_off;
        put_off = 0;
        for (uint32_t i = 0; i < count; i++, lua_settop(L, values - 1)) {
            bool is_done = lua_rawgeti(L, described, (lua_Integer)i + 1) != LUA_TNIL;
            lua_pop(L, 1);
            sgl_saved_activity saved;
            if (is_done || !sgl_describe_activity(e->call, &items[i], &saved))
                continue;
            if (!is_last && is_loose_event(e, values + SGL_SAVED_SOURCE)) {
                put_off++;
                continue;
            }
            survey_activity(e, &saved, values, restarting);
            lua_rawseti(L, described, (lua_Integer)i + 1);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (lua_rawgeti(L, described, (lua_Integer)i + 1) == LUA_TTABLE)
            lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
        lua_settop(L, described);
    }
    lua_settop(L, list);
}

/* False, with the loss noted, if the program no longer has what the activity calls or listens to.
 */
static bool can_resume(sgl_decoder *d, sg_item saved, sgl_activity_kind kind, int values) {
    lua_State *L = d->L;
    int owner = values + SGL_SAVED_OWNER, action = values + SGL_SAVED_ACTION;
    for (int i = 0; i < SGL_SAVED_VALUES; i++)
        if (lua_isnil(L, values + i) && !sg_is_absent(sg_member(saved, value_keys[i])))
            return false;
    /* A missing class has been noted. What it listens to does nothing, and is saved again. */
    const sgl_class *class = sgl_class_of(L, owner);
    if (lua_type(L, action) != LUA_TSTRING || !class || (class->is_stand_in && kind != SGL_ROUTINE))
        return true;
    lua_pushvalue(L, action);
    lua_gettable(L, owner);
    bool has_method = sgl_is_callable(L, lua_gettop(L));
    if (!has_method)
        SGL_NOTE(
            d, SG_PROBLEM_LOSS, "a %s of %.200s calls '%.100s', which is no method of it any more",
            kinds[kind - SGL_ROUTINE], push_owner_name(d->call, owner), lua_tostring(L, action));
    lua_settop(L, values + SGL_SAVED_VALUES - 1);
    return has_method;
}

void sgl_unpack_activities(sgl_decoder *d) {
    lua_State *L = d->L;
    sg_item list = sg_member(d->loading->asset->stored->scene, "activities");
    sgl_check_loading(d, sg_expect(&d->place, list, SG_LIST, "activities"));
    int values = lua_gettop(L) + 1;
    for (sg_cursor cursor = sg_enter(list); sg_has_more(&cursor); lua_settop(L, values - 1)) {
        sg_item item = sg_take(&cursor);
        size_t kind = 0;
        while (kinds[kind] && !sg_is_string(sg_member(item, "kind"), kinds[kind]))
            kind++;
        if (!kinds[kind])
            SGL_REFUSE_TO_LOAD(d, "an activity must be a routine, a timer or a subscription");
        sgl_saved_activity saved = {(sgl_activity_kind)(SGL_ROUTINE + kind),
                                    .paused = sg_is_true(sg_member(item, "paused"))};
        double *numbers[] = {&saved.due, &saved.start, &saved.period, &saved.firings};
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
            *numbers[i] = sg_number_of(sg_member(item, number_keys[i]));
        sgl_check_loading(d, sg_read_count(&d->place, sg_member(item, "serial"), "a serial",
                                           SG_MOST_SERIALS, &saved.serial));
        for (int i = 0; i < SGL_SAVED_VALUES; i++)
            sgl_push_decoded(d, sg_member(item, value_keys[i]));
        if (can_resume(d, item, saved.kind, values))
            sgl_remake_activity(d->call, &saved);
    }
}
