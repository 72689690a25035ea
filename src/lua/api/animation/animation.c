/* Opening the binding of models, and its part in a tick. */
#include "lua/api/animation/objects.h"
#include "lua/support/module.h"

/* Sends a clip event to an entity and its ancestors. The name and the playback are on top of the
 * stack. A hook may move or destroy any of them, so each parent is found before its child's hooks
 * run, and the climb is limited to its original length. */
static void tell_upwards(const sgl_call *call, sg_entity entity) {
    size_t steps = 0;
    for (sg_entity above = entity; above; above = sg_get_parent(call->world->core, above))
        steps++;
    while (steps-- > 0 && sg_is_valid(call->world->core, entity)) {
        sg_entity parent = sg_get_parent(call->world->core, entity);
        sgl_call_hooks(call, entity, SGL_ON_CLIP_EVENT, 2);
        entity = parent;
    }
}

/* The library keeps the string, so that a steady tick makes none. */
static void push_name(lua_State *L, int model, const sg_clip_event *event) {
    lua_getiuservalue(L, model, SGL_MODEL_LIBRARY);
    lua_getiuservalue(L, -1, SGL_LIBRARY_EVENT_NAMES);
    if (lua_rawgetp(L, -1, event->name) == LUA_TNIL) {
        lua_pushlstring(L, event->name, event->name_length);
        lua_copy(L, -1, -2);
        lua_rawsetp(L, -3, event->name);
    }
}

void sgl_send_clip_events(const sgl_call *call, void *dt) {
    (void)dt;
    lua_State *L = call->L;
    int top = lua_gettop(L), model = top + 1;
    for (size_t next = 0, count = 0;; next++, lua_settop(L, top)) {
        const sg_clip_event *events = sg_clip_events(call->world->core, &count);
        if (next >= count)
            return;
        sg_clip_event event = events[next];
        /* This can run a finalizer, which takes the event's name with it if it closes the world. */
        if (!sgl_push_model(L, call->view, event.model) || !call->world->core)
            continue;
        push_name(L, model, &event);
        sgl_push_playback(L, model, event.layer,
                          (sg_playback){event.playback, event.clip, 0, 1, 1});
        tell_upwards(call, event.model);
    }
}

void sgl_open_animation(lua_State *L) {
    sgl_open_anchors(L);
    sgl_open_clips(L);
    sgl_open_models(L);
    sgl_open_model_nodes(L);
    sgl_open_playing(L);
    sgl_open_reach(L);
    sgl_open_playbacks(L);
}
