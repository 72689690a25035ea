/* The part of a tick's movement that needs Lua. */
#include "lua/api/movement/easing.h"
#include "lua/api/movement/keyframes.h"
#include "lua/api/movement/movement.h"
#include "lua/api/movement/tweens.h"
#include "lua/runtime/components.h"

/* Each answer is a protected call with these arguments. The component may be nil. */
enum { ENTITY = 1, COMPONENT, ANSWER };

typedef struct answer {
    sg_movement_event event;
    bool completed; /* it did not raise */
} answer;

static int raise_failure(lua_State *L) {
    sgl_error(L, "a value was not finite, or contradicted another field");
}

static int ease_keyframes(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    uint32_t key = 0;
    double share = 0;
    if (!sg_keyframes_need_easing(self->world->core, self->id, &key, &share))
        return 0;
    /* Without the function, as when the class has been reloaded with other keys, it is linear. */
    if (!lua_isnil(L, COMPONENT) && sgl_push_key_easing(L, COMPONENT, key))
        share = sgl_call_easing(L, lua_gettop(L), share);
    SGL_TRY(L, self->world, sg_ease_keyframes(self->world->core, self->id, share));
    return 0;
}

static int complete_tween(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    sgl_world *world = self->world;
    answer *given = lua_touserdata(L, ANSWER);
    uint64_t serial = given->event.tween;
    const sg_tween_record *tween = sg_find_tween(world->core, self->id, serial);
    if (!tween || (tween->owner && lua_isnil(L, COMPONENT)))
        return 0;
    bool is_over = sg_is_over(&tween->movement);
    sg_progress progress = sg_progress_of(&tween->movement, is_over);
    if (progress.uneased) {
        sgl_push_tween_easing(L, ENTITY, serial);
        progress.share = sgl_call_easing(L, lua_gettop(L), progress.share);
    }
    if (sg_is_simulating(world->core, self->id)) {
        sg_status status = sg_apply_tween(world->core, self->id, serial, progress);
        if (status == SG_ERROR_ARGUMENT)
            return raise_failure(L);
        SGL_TRY(L, world, status);
        if (!lua_isnil(L, COMPONENT))
            sgl_write_script_fields(L, COMPONENT, self, serial, progress);
        if (is_over && sg_cancel_tween(world->core, self->id, serial) == SG_OK)
            sgl_finish_ticket(L, ENTITY, serial);
    }
    given->completed = true;
    return 0;
}

/* The entity's keyframed movement, or the owner of the tween; 0 if there is none. */
static uint32_t component_of(const sgl_world *world, const sg_movement_event *event) {
    const sg_tween_record *tween = sg_find_tween(world->core, event->entity, event->tween);
    SGL_EACH_COMPONENT (index, world, sg_slot_of(world->core, event->entity)) {
        const sgl_component *component = &world->runtime.components[index];
        if (event->tween ? tween && tween->owner == component->added
                         : component->class->pool == SG_POOL_KEYFRAMES)
            return index;
    }
    return 0;
}

static void answer_event(const sgl_call *call, sg_movement_event event) {
    lua_State *L = call->L;
    int top = lua_gettop(L);
    answer given = {event, false};
    lua_pushcfunction(L, event.kind == SG_MOVEMENT_FAILED ? raise_failure
                         : event.tween                    ? complete_tween
                                                          : ease_keyframes);
    sgl_push_entity(L, call->view, event.entity);
    if (!lua_isnil(L, -1) && sg_is_valid(call->world->core, event.entity)) {
        uint32_t component = component_of(call->world, &event);
        if (component)
            lua_rawgeti(L, call->objects, component);
        else
            lua_pushnil(L);
        lua_pushlightuserdata(L, &given);
        sgl_call_script(call, component, event.tween ? "a tween" : "the movement", ANSWER);
        if (event.tween && !given.completed)
            sg_cancel_tween(call->world->core, event.entity, event.tween);
    }
    lua_settop(L, top);
}

void sgl_answer_movement_events(const sgl_call *call) {
    size_t count = 0;
    const sg_movement_event *events = sg_get_movement_events(call->world->core, &count);
    /* These come first, so that no script sees a tween that is done but seems cancelled. */
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == SG_MOVEMENT_ENDED && events[i].tween)
            sgl_finish_ticket(call->L, call->view, events[i].tween);
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == SG_MOVEMENT_ENDED)
            continue;
        answer_event(call, events[i]);
        events = sg_get_movement_events(call->world->core, &count); /* the world may have closed */
    }
    sgl_release_tween_easings(call);
}
