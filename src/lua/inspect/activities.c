/* What is under way on each entity: its walk, its routines, its playbacks and its timers. */
#include "lua/runtime/activities.h"
#include "embed/simulation.h"
#include "lua/inspect/inspect.h"
#include "lua/support/arguments.h"

enum { MOST_ON_AN_ENTITY = 16, MOST_CORNERS = 64 };

typedef struct listing {
    sgl_call call;
    int lists;        /* the stack index of the result */
    lua_Integer room; /* for more entities */
    bool is_cut;
} listing;

/* Adds an entry to the entity's list and pushes it, unless there is no room. */
static bool begin_entry(listing *all, sg_entity entity, const char *kind) {
    lua_State *L = all->call.L;
    lua_settop(L, all->lists);
    lua_pushinteger(L, (lua_Integer)entity);
    if (lua_rawget(L, all->lists) == LUA_TNIL && all->room > 0) {
        all->room--;
        lua_newtable(L);
        lua_pushinteger(L, (lua_Integer)entity);
        lua_pushvalue(L, -2);
        lua_rawset(L, all->lists);
    }
    if (lua_isnil(L, -1) || lua_rawlen(L, -1) == MOST_ON_AN_ENTITY) {
        all->is_cut = true;
        return false;
    }
    lua_newtable(L);
    sgl_put_text(L, "kind", kind);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
    return true;
}

static void list_walks(listing *all, const sg_world *core) {
    lua_State *L = all->call.L;
    for (uint32_t place = 0; place < sg_record_count(core, SG_POOL_WALK); place++) {
        sg_slot slot = sg_record_owner(core, SG_POOL_WALK, place);
        const sg_walk_record *record = sg_walk_of(core, slot);
        sg_walk walk;
        if (!sg_get_walk(core, sg_id_of(core, slot), &walk) ||
            !begin_entry(all, sg_id_of(core, slot), "walk"))
            continue;
        all->is_cut |= walk.count > MOST_CORNERS;
        sgl_put_points(L, "corners", walk.corners,
                       walk.count < MOST_CORNERS ? walk.count : MOST_CORNERS);
        sgl_put_points(L, "goal", &record->goal, 1);
        sgl_put_id(L, "target", record->target);
        sgl_put_flag(L, "reaches", record->reaches);
        sgl_put_flag(L, "blocked", record->blocked >= SG_BLOCKED_AFTER);
    }
}

/* Pops a value, and reports it if it is a method's name. */
static void report_method(lua_State *L, const char *key) {
    if (lua_type(L, -1) == LUA_TSTRING)
        lua_setfield(L, -2, key);
    else
        lua_pop(L, 1);
}

static void report_routine(const sgl_call *call, uint32_t index) {
    lua_State *L = call->L;
    const sgl_activity *routine = &call->world->runtime.activities[index];
    sgl_push_step(call, index);
    report_method(L, "step");
    if (routine->awaited || routine->event)
        sgl_put_text(L, "awaits", routine->awaited ? routine->awaited->type->name : "event");
    else if (routine->due > 0)
        sgl_put_number(L, "due", routine->due);
}

static void report_timer(const sgl_call *call, uint32_t index) {
    const sgl_activity *timer = &call->world->runtime.activities[index];
    sgl_put_number(call->L, timer->paused ? "left" : "due", timer->due);
    if (timer->period > 0)
        sgl_put_number(call->L, "period", timer->period);
}

static void list_kind(listing *all, sgl_activity_kind kind, const char *name,
                      void (*report)(const sgl_call *, uint32_t)) {
    const sgl_call *call = &all->call;
    const sgl_runtime *runtime = &call->world->runtime;
    for (uint32_t index = 1; index < runtime->counts.activity_count; index++) {
        const sgl_activity *activity = &runtime->activities[index];
        if (!activity->serial || activity->kind != kind || !activity->owner)
            continue;
        const sgl_component *owner = &runtime->components[activity->owner];
        if (!begin_entry(all, owner->entity, name))
            continue;
        sgl_put_text(call->L, "class", owner->class->name);
        sgl_push_activity_value(call, index, SGL_ACTION);
        report_method(call->L, "calls");
        report(call, index);
    }
}

/* A clip's time is given as `start + rate * Time`, which stays the same from tick to tick. */
static void report_clip(lua_State *L, const sg_world *core, const sg_clips *clips,
                        const sg_track *track, sg_clip_weight share) {
    const sg_clip *clip = &clips->list[share.clip];
    bool follows_cycle = track->share_count > 0 && !sg_free_clock_of(track, share.clip);
    double rate = follows_cycle ? sg_track_step(clips, track, 1) * clip->duration : track->speed;
    double time = track->share_count > 0 ? sg_clip_time(clips, track, share.clip) : track->time;
    sgl_put_text(L, "clip", clip->name);
    sgl_put_number(L, "length", clip->duration);
    sgl_put_number(L, "rate", rate);
    sgl_put_number(L, "start", round((time - rate * sg_now(core)) * 1e4) / 1e4);
    sgl_put_number(L, "weight", round(share.weight * track->weight * 1e3) / 1e3);
    sgl_put_number(L, "layer", track->layer);
    sgl_put_flag(L, "loops", track->loop);
}

/* A blend has an entry for each clip that has any weight. */
static void list_clips(listing *all, const sg_world *core, sg_slot home, sg_entity entity) {
    const sg_player *player = sg_player_at(core, home);
    const sg_clips *clips = &sg_model_at(core, home)->asset->clips;
    for (uint32_t place = 0; place < player->count; place++) {
        const sg_track *track = &sg_tracks_of(player)[place];
        if (!sg_is_latest(player, place) || !sg_is_playing(track))
            continue;
        const sg_clip_weight only = {track->clip, 1};
        const sg_clip_weight *shares = track->share_count ? sg_shares_of(track) : &only;
        for (uint32_t i = 0; i < (track->share_count ? track->share_count : 1); i++)
            if (shares[i].weight > 0 && begin_entry(all, entity, "playback"))
                report_clip(all->call.L, core, clips, track, shares[i]);
    }
}

/* A model's playbacks are listed under its holder, or else under each of its top entities. */
static void list_playbacks(listing *all, const sg_world *core) {
    for (uint32_t place = 0; place < sg_record_count(core, SG_POOL_PLAYER); place++) {
        sg_slot home = sg_record_owner(core, SG_POOL_PLAYER, place);
        const sg_model_record *model = sg_model_at(core, home);
        const sg_entity *nodes = SG_ITEMS(sg_entity, model->nodes);
        if (sg_is_valid(core, model->holder)) {
            list_clips(all, core, home, model->holder);
            continue;
        }
        for (uint32_t node = 0; node < model->asset->node_count; node++)
            if (sg_is_valid(core, nodes[node]) && sg_is_top_node(model->asset, nodes, node))
                list_clips(all, core, home, nodes[node]);
    }
}

int sgl_inspect_activities(lua_State *L) {
    const sg_world *core = sgl_check_world(L, 1, "world")->core;
    lua_Integer most = sgl_check_integer(L, 2, "most");
    listing all = {sgl_begin_call(L, 1), .room = most};
    lua_newtable(L);
    all.lists = lua_gettop(L);
    list_walks(&all, core);
    list_kind(&all, SGL_ROUTINE, "routine", report_routine);
    list_playbacks(&all, core);
    list_kind(&all, SGL_TIMER, "timer", report_timer);
    lua_settop(L, all.lists);
    lua_pushboolean(L, all.is_cut);
    return 2;
}
