/* Opening the binding of models, and its part in a tick. */
#include "lua/animation/objects.h"
#include "lua/module.h"
#include "lua/runtime/steps.h"

bool sgl_push_clip_event(lua_State *L, int world, size_t index, sg_entity *target) {
    const sgl_world *view = lua_touserdata(L, world);
    size_t count = 0;
    const sg_clip_event *events = sg_clip_events(view->core, &count);
    if (index >= count)
        return false;
    sg_clip_event event = events[index];
    world = lua_absindex(L, world);
    int name = lua_gettop(L) + 1, model = name + 1;
    lua_pushlstring(L, event.name, event.name_length);
    *target = sgl_push_model(L, world, event.model) ? event.model : SG_NO_ENTITY;
    if (*target) {
        sgl_push_playback(L, model, event.layer,
                          (sg_playback){event.playback, event.clip, 0, 1, 1});
        lua_replace(L, model);
    } else {
        lua_copy(L, model, name);
    }
    return true;
}

void sgl_step_models(const sgl_call *call, void *dt) {
    sgl_sweep_models(call->L, call->view);
    SGL_TRY(call->L, call->world, sg_animate(call->world->core, *(double *)dt));
}

void sgl_open_animation(lua_State *L) {
    sgl_open_clips(L);
    sgl_open_models(L);
    sgl_open_playing(L);
    sgl_open_playbacks(L);
    sgl_open_saving_models(L);
}
