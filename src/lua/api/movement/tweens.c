/* `Tween`, and the tickets of all tweens. */
#include "lua/api/movement/tweens.h"

#include "lua/api/movement/easing.h"
#include "lua/api/movement/keyframes.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

/* Tickets. Their subject is the entity. */

static bool is_running(const sgl_ticket *ticket) {
    return sg_get_tween(ticket->world->core, ticket->subject, ticket->serial, NULL);
}

static void cancel(lua_State *L, sgl_ticket *ticket) {
    SGL_TRY(L, ticket->world,
            sg_cancel_tween(ticket->world->core, ticket->subject, ticket->serial));
}

static const sgl_ticket_kind tween_kind = {{"tween", sizeof(sgl_ticket)}, is_running, cancel};

/* All zero for a tween that is over. */
static sg_tween_state check_state(lua_State *L) {
    const sgl_ticket *ticket = sgl_check(L, 1, "self", &tween_kind.type);
    sg_tween_state state = {0};
    sg_get_tween(ticket->world->core, ticket->subject, ticket->serial, &state);
    return state;
}

static int get_remaining(lua_State *L) {
    lua_pushnumber(L, check_state(L).remaining);
    return 1;
}

static int get_paused(lua_State *L) {
    lua_pushboolean(L, check_state(L).paused);
    return 1;
}

static int set_paused(lua_State *L) {
    const sgl_ticket *ticket = sgl_check(L, 1, "self", &tween_kind.type);
    bool paused = sgl_check_boolean(L, 3, "Paused");
    if (sgl_is_running(ticket))
        SGL_TRY(L, ticket->world,
                sg_pause_tween(ticket->world->core, ticket->subject, ticket->serial, paused));
    return 0;
}

/* Easing functions */

/* The key, in the world's state, of the tickets that hold one, by serial. */
#define EASED_TWEENS "eased_tweens"

/* Pushes that table, or nil, and returns whether there is one. */
static bool push_eased_tweens(lua_State *L, int owner) {
    sgl_push_world_value(L, owner, SGL_WORLD_STATE);
    if (lua_istable(L, -1))
        lua_getfield(L, -1, EASED_TWEENS);
    else
        lua_pushnil(L);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return lua_istable(L, -1);
}

/* Pops that table, or nil. */
static void set_eased_tweens(lua_State *L, int owner) {
    sgl_push_world_value(L, owner, SGL_WORLD_STATE);
    lua_pushvalue(L, -3);
    if (lua_istable(L, -2))
        lua_setfield(L, -2, EASED_TWEENS);
    else
        lua_pop(L, 1);
    lua_pop(L, 3);
}

/* Pushes that table, which it makes if need be. */
static void ensure_eased_tweens(lua_State *L, int owner) {
    if (push_eased_tweens(L, owner))
        return;
    lua_pop(L, 1);
    lua_newtable(L);
    if (!push_eased_tweens(L, owner)) { /* or a finalizer has just made one */
        lua_copy(L, -2, -1);
        set_eased_tweens(L, owner);
    } else {
        lua_remove(L, -2);
    }
}

void sgl_push_tween_easing(lua_State *L, int entity, uint64_t serial) {
    if (push_eased_tweens(L, entity))
        lua_rawgeti(L, -1, (lua_Integer)serial);
    if (!sgl_test(L, -1, &tween_kind.type) ||
        lua_getiuservalue(L, -1, SGL_TICKET_VALUE) != LUA_TFUNCTION)
        sgl_error(L, "the function that eased it has been lost");
}

void sgl_push_eased_tweens(const sgl_call *call) {
    lua_State *L = call->L;
    int list = lua_gettop(L) + 1, table = list + 1;
    lua_newtable(L);
    bool has_any = push_eased_tweens(L, call->view);
    for (lua_pushnil(L); has_any && lua_next(L, table); lua_settop(L, table + 1))
        if (sgl_is_tween(L, -1) && sgl_is_running(lua_touserdata(L, -1)))
            lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
    lua_settop(L, list);
}

bool sgl_is_tween(lua_State *L, int index) {
    return sgl_test(L, index, &tween_kind.type) != NULL;
}

void sgl_set_tween_easing(lua_State *L, int index) {
    sgl_ticket *ticket = lua_touserdata(L, index);
    if (!lua_isfunction(L, -1) && sgl_is_running(ticket))
        cancel(L, ticket);
    lua_setiuservalue(L, index, SGL_TICKET_VALUE);
    ensure_eased_tweens(L, index);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, (lua_Integer)ticket->serial);
    lua_pop(L, 1);
}

void sgl_release_tween_easings(const sgl_call *call) {
    lua_State *L = call->L;
    int table = lua_gettop(L) + 1;
    if (push_eased_tweens(L, call->view)) {
        bool any_running = false;
        for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1)) {
            const sgl_ticket *ticket = sgl_to_ticket(L, -1);
            if (ticket && sgl_is_running(ticket)) {
                any_running = true;
                continue;
            }
            lua_pushvalue(L, table + 1);
            lua_pushnil(L);
            lua_rawset(L, table);
        }
        if (!any_running) { /* or each tick would walk its empty places */
            lua_pushnil(L);
            set_eased_tweens(L, call->view);
        }
    }
    lua_settop(L, table - 1);
}

/* Starting a tween */

sg_tween_timing sgl_check_timing(lua_State *L) {
    static const char *const keys[] = {"Easing", "Repeat", "PingPong", NULL};
    sg_tween_timing timing = {.seconds = sgl_check_amount(L, SGL_TWEEN_SECONDS, "seconds")};
    if (!lua_istable(L, SGL_TWEEN_HOW)) {
        timing.easing = sgl_check_easing(L, SGL_TWEEN_HOW, "easing");
        return timing;
    }
    int easing = sgl_push_options(L, SGL_TWEEN_HOW, "how", keys);
    int repeat = easing + 1, ping_pong = easing + 2;
    timing.easing = sgl_check_easing(L, easing, "Easing");
    timing.passes = lua_isnil(L, repeat) ? 0 : sgl_to_number(L, repeat);
    if (!lua_isnil(L, repeat) && !(timing.passes >= 1 && timing.passes == floor(timing.passes)))
        sgl_type_error(L, repeat, "Repeat", "a whole number, 1 or more, or math.huge");
    timing.ping_pong = sgl_check_flag(L, ping_pong, "PingPong");
    lua_settop(L, easing);
    lua_replace(L, SGL_TWEEN_HOW);
    return timing;
}

sgl_ticket *sgl_push_upcoming_tween(lua_State *L, int entity, const sg_tween_timing *timing) {
    sgl_ticket *ticket = sgl_new_ticket(L, entity, &tween_kind);
    int made = lua_gettop(L);
    if (timing->easing == SG_EASING_SCRIPT) {
        lua_pushvalue(L, SGL_TWEEN_HOW);
        lua_setiuservalue(L, made, SGL_TICKET_VALUE);
        ensure_eased_tweens(L, entity);
    }

    /* No finalizer runs from here on, so this is the serial that the tween gets. */
    SGL_TRY(L, ticket->world, sg_check_writable(ticket->world->core));
    uint64_t serial = sg_last_serial(ticket->world->core) + 1;
    if (timing->easing == SG_EASING_SCRIPT) {
        lua_pushvalue(L, made);
        lua_rawseti(L, -2, (lua_Integer)serial);
        lua_pop(L, 1);
    }
    sgl_list_ticket(L, serial);
    return ticket;
}

void sgl_tween_started(sgl_ticket *ticket, sg_entity entity, const sg_tween_timing *timing) {
    ticket->subject = entity;
    ticket->finished = timing->seconds == 0;
}

static void check_turn(lua_State *L, int index, sg_tween_target *target) {
    static const char *const keys[] = {"Axis", "Angle", NULL};
    int axis = sgl_push_options(L, index, "Turn", keys);
    target->axis = sgl_check_direction(L, axis, "Turn.Axis");
    target->angle = sgl_check_number(L, axis + 1, "Turn.Angle");
}

static sg_tween_target check_target(lua_State *L) {
    /* In the order of the bits of sg_part and sg_tween_part. */
    static const char *const keys[] = {"Translation", "Rotation", "Scale", "X",
                                       "Y",           "Z",        "Turn",  NULL};
    enum { TRANSLATION, ROTATION, SCALE, X, Y, Z, TURN };
    sg_tween_target target = {.parts = SG_ALL_PARTS};
    if (!lua_istable(L, SGL_TWEEN_TARGET)) {
        sgl_check_transform(L, SGL_TWEEN_TARGET, "parts", &target.local);
        return target;
    }
    int first = sgl_push_given_options(L, SGL_TWEEN_TARGET, "parts", keys, &target.parts);
    unsigned parts = target.parts;
    if (!parts)
        sgl_error(L, "parts must have a Translation, a Rotation, a Scale, an X, Y or Z, or a Turn");
    if (parts & SG_TRANSLATION && parts & SG_AXES)
        sgl_error(L, "parts cannot have both a Translation and an X, Y or Z");
    if (parts & SG_ROTATION && parts & SG_TWEEN_TURN)
        sgl_error(L, "parts cannot have both a Rotation and a Turn");
    if (parts & SG_TRANSLATION)
        target.local.translation = sgl_check_vec3(L, first + TRANSLATION, "parts.Translation");
    if (parts & SG_ROTATION)
        target.local.rotation = sgl_check_quat(L, first + ROTATION, "parts.Rotation");
    if (parts & SG_SCALE)
        target.local.scale = sgl_check_scale(L, first + SCALE, "parts.Scale");
    if (parts & SG_TWEEN_X)
        target.local.translation.x = sgl_check_number(L, first + X, "parts.X");
    if (parts & SG_TWEEN_Y)
        target.local.translation.y = sgl_check_number(L, first + Y, "parts.Y");
    if (parts & SG_TWEEN_Z)
        target.local.translation.z = sgl_check_number(L, first + Z, "parts.Z");
    if (parts & SG_TWEEN_TURN)
        check_turn(L, first + TURN, &target);
    lua_settop(L, first - 1);
    return target;
}

static int start_tween(lua_State *L) {
    const sgl_entity *self = sgl_live_self(L);
    lua_settop(L, SGL_TWEEN_HOW);
    sg_tween_target target = check_target(L);
    sg_tween_timing timing = sgl_check_timing(L);
    sgl_ticket *ticket = sgl_push_upcoming_tween(L, 1, &timing);
    SGL_TRY(L, self->world, sg_start_tween(self->world->core, self->id, &target, &timing, NULL));
    sgl_tween_started(ticket, self->id, &timing);
    return 1;
}

void sgl_open_tweens(lua_State *L) {
    static const luaL_Reg methods[] = {{"Tween", start_tween}, {NULL, NULL}};
    static const sgl_property properties[] = {
        {"Remaining", get_remaining, NULL}, {"Paused", get_paused, set_paused}, {NULL, NULL, NULL}};
    sgl_define_ticket(L, &tween_kind);
    sgl_add_properties(L, &tween_kind.type, properties);
    sgl_add_methods(L, &sgl_entity_type, methods);
    sgl_open_easing(L);
    sgl_open_field_tweens(L);
    sgl_open_keyframes(L);
}
