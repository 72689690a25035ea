/* What runtime/keyframes.lua needs of the core's movers, and the tick's step for them. */
#include "animation/player.h"
#include "core/motion/mover.h"
#include "lua/api/movement/easing.h"
#include "lua/api/movement/movement.h"
#include "lua/runtime/components.h"
#include "lua/runtime/turns.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

static uint8_t check_mode(lua_State *L, int index) {
    static const char *const modes[] = {"oneshot", "loop", "pingpong", NULL};
    return (uint8_t)sgl_check_choice(L, index, "Mode", modes);
}

/* The mover of the entity at index 1, which may be changed now; or NULL. */
static sg_mover *check_editable(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    SGL_TRY(L, self->world, sg_check_writable(self->world->core));
    return sg_mover_of(self->world->core, self->id);
}

/* The keys are in a userdata, which stays on the stack. */
static const sg_mover_key *read_keys(lua_State *L, int list, uint32_t *count) {
    *count = (uint32_t)sgl_check_list(L, list, "Keyframes");
    sg_mover_key *keys = lua_newuserdatauv(L, *count * sizeof *keys, 0);
    int key = lua_gettop(L) + 1;
    double end = 0;
    for (uint32_t i = 0; i < *count; i++, lua_settop(L, key - 1)) {
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        lua_getfield(L, key, "Transform");
        lua_getfield(L, key, "Duration");
        lua_getfield(L, key, "Easing");
        sgl_check_transform(L, key + 1, "Transform", &keys[i].pose);
        keys[i].end = end += sgl_check_amount(L, key + 2, "Duration");
        keys[i].easing = sgl_check_easing(L, key + 3, "Easing");
    }
    return keys;
}

/* (entity, keys, mode, time, playing, finished, start or nil) */
static int start_mover(lua_State *L) {
    enum { KEYS = 2, MODE, TIME, PLAYING, FINISHED, START };
    const sgl_entity *self = sgl_self(L);
    lua_settop(L, START);
    uint8_t mode = check_mode(L, MODE);
    double time = sgl_check_amount(L, TIME, "time");
    sg_transform start;
    if (!lua_isnil(L, START))
        sgl_check_transform(L, START, "start", &start);
    uint32_t count = 0;
    const sg_mover_key *keys = read_keys(L, KEYS, &count);
    SGL_TRY(L, self->world, sg_set_mover(self->world->core, self->id, keys, count));
    sg_mover *mover = sg_mover_of(self->world->core, self->id);
    mover->mode = mode;
    mover->time = time;
    mover->playing = lua_toboolean(L, PLAYING);
    mover->finished = lua_toboolean(L, FINISHED);
    if (!lua_isnil(L, START))
        sg_start_mover_at(mover, &start);
    return 0;
}

/* (entity, with_start) -> nothing, or time, playing, finished and perhaps start */
static int get_mover(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    const sg_mover *found = sg_mover_of(self->world->core, self->id);
    if (!found)
        return 0;
    const sg_mover mover = *found;
    bool with_start = lua_toboolean(L, 2) && mover.started;
    lua_pushnumber(L, mover.time);
    lua_pushboolean(L, mover.playing);
    lua_pushboolean(L, mover.finished);
    if (with_start)
        sgl_push_transform(L, &mover.start);
    return 3 + with_start;
}

/* (entity, playing). These three do nothing without a mover. */
static int set_mover_playing(lua_State *L) {
    sg_mover *mover = check_editable(L);
    if (mover)
        mover->playing = lua_toboolean(L, 2);
    return 0;
}

/* (entity, mode) */
static int set_mover_mode(lua_State *L) {
    uint8_t mode = check_mode(L, 2);
    sg_mover *mover = check_editable(L);
    if (mover)
        mover->mode = mode;
    return 0;
}

/* (entity, back_to_start) */
static int stop_mover(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    const sg_mover *mover = check_editable(L);
    if (mover && mover->started && lua_toboolean(L, 2))
        SGL_TRY(L, self->world,
                sg_set_local(self->world->core, self->id, &mover->start, SG_ALL_PARTS));
    sg_remove_record(self->world->core, SG_POOL_MOVER, (sg_slot)self->id);
    return 0;
}

/* (entity, component, the key's place from 0, progress) */
static int ease_mover(lua_State *L) {
    const sgl_entity *self = sgl_self(L);
    const sg_pose_request request = {.entity = self->id, .subject = (uint64_t)lua_tointeger(L, 3)};
    sgl_push_callback(L, "easing_of_key");
    lua_pushvalue(L, 2);
    lua_pushinteger(L, (lua_Integer)request.subject + 1);
    lua_call(L, 2, 1);
    double eased = sgl_call_easing(L, lua_gettop(L), lua_tonumber(L, 4));
    SGL_TRY(L, self->world, sg_ease_mover(self->world->core, &request, eased));
    return 0;
}

static uint32_t movement_of(const sgl_world *world, sg_entity entity) {
    sg_slot slot = sg_slot_of(world->core, entity);
    if (slot)
        SGL_EACH_COMPONENT (index, world, slot)
            if (world->runtime.components[index].class->pool == SG_POOL_MOVER)
                return index;
    return 0;
}

/* A mover that the host has cloned has no component, and so no function to ease it. It waits. */
static void answer(const sgl_call *call, const sg_pose_request *request) {
    lua_State *L = call->L;
    int top = lua_gettop(L);
    lua_pushcfunction(L, ease_mover);
    sgl_push_entity(L, call->view, request->entity);
    uint32_t component = movement_of(call->world, request->entity);
    if (request->kind == SG_REQUEST_OVERFLOW)
        sgl_report_overflow(call, request->entity, component, "the movement");
    else if (component) {
        lua_rawgeti(L, call->objects, component);
        lua_pushinteger(L, (lua_Integer)request->subject);
        lua_pushnumber(L, request->progress);
        sgl_call_script(call, component, "the movement", 4);
    }
    lua_settop(L, top);
}

/* Where a clip moves the same entity, the later of the two wins. They go in the order of hooks: a
 * model has Order 0, and began when it started to play. */
static bool comes_after_clips(const sgl_world *world, sg_slot slot) {
    sg_entity entity = sg_id_of(world->core, slot);
    sg_slot home = sg_home_of(world->core, entity);
    const sg_player *player = home ? sg_player_at(world->core, home) : NULL;
    uint32_t index = player && player->began ? movement_of(world, entity) : 0;
    if (!index)
        return false;
    const sgl_component *movement = &world->runtime.components[index];
    return movement->class->order != 0 ? movement->class->order > 0
                                       : movement->began > player->began;
}

/* Without memory it lists only some. */
static void list_askers(sgl_world *world) {
    const sg_pool *pool = &world->core->pools[SG_POOL_MOVER];
    sgl_turns *askers = &world->runtime.askers;
    bool sorted = true;
    askers->count = 0;
    for (uint32_t place = 0; place < pool->count; place++) {
        const sg_mover *mover = sg_pool_at(pool, place);
        uint32_t index =
            mover->request ? movement_of(world, sg_id_of(world->core, pool->owners[place])) : 0;
        if (!index || !sgl_reserve_turns(&world->core->allocator, askers, askers->count + 1))
            continue;
        const sgl_component *movement = &world->runtime.components[index];
        sgl_turn *turn = &askers->items[askers->count++];
        *turn = (sgl_turn){movement->class->order, movement->began, 0, index};
        sorted &= turn == askers->items || sgl_goes_before(turn - 1, turn);
    }
    if (!sorted)
        sgl_sort_turns(askers->items, askers->count);
}

/* An easing is a script's function, which may draw a random number, so their order can be seen. */
static void answer_in_order(const sgl_call *call) {
    sgl_world *world = call->world;
    list_askers(world);
    for (uint32_t place = 0; place < world->runtime.askers.count; place++) {
        const sgl_turn *turn = &world->runtime.askers.items[place];
        const sgl_component *movement = &world->runtime.components[turn->index];
        const sg_mover *mover =
            movement->began == turn->began ? sg_mover_of(world->core, movement->entity) : NULL;
        sg_slot slot = (sg_slot)movement->entity;
        if (!mover || !mover->request || !mover->playing || !sg_simulates(world->core, slot))
            continue;
        sg_pose_request request = {.cursor = world->core->pools[SG_POOL_MOVER].places[slot]};
        if (sg_take_mover_request(world->core, &request))
            answer(call, &request);
    }
}

static void step(const sgl_call *call, double dt, bool late) {
    if (!sg_step_movers(call->world->core, dt, late))
        return;
    answer_in_order(call);
    sg_pose_request request = {.cursor = UINT32_MAX}; /* for any that were not listed */
    while (sg_take_mover_request(call->world->core, &request))
        answer(call, &request);
}

void sgl_step_movers(const sgl_call *call, void *dt) {
    const sg_pool *pools = call->world->core->pools, *movers = &pools[SG_POOL_MOVER];
    for (uint32_t place = 0; pools[SG_POOL_PLAYER].count > 0 && place < movers->count; place++) {
        sg_mover *mover = sg_pool_at(movers, place);
        mover->late = mover->playing && comes_after_clips(call->world, movers->owners[place]);
    }
    step(call, *(const double *)dt, false);
}

void sgl_step_late_movers(const sgl_call *call, void *dt) {
    step(call, *(const double *)dt, true);
}

void sgl_open_movers(lua_State *L) {
    static const luaL_Reg natives[] = {{"start_mover", start_mover},
                                       {"get_mover", get_mover},
                                       {"set_mover_playing", set_mover_playing},
                                       {"set_mover_mode", set_mover_mode},
                                       {"stop_mover", stop_mover},
                                       {NULL, NULL}};
    sgl_add_functions(L, SGL_NATIVE, natives);
}
