/* `Tween`, and the tick's step for tweens.
 *
 * An easing that is a function is the value of its tween's ticket, and the world keeps such a
 * ticket in its state, which snapshots rewind, until a step finds that the tween is over. */
#include "core/motion/tween.h"
#include "lua/api/movement/easing.h"
#include "lua/api/movement/movement.h"
#include "lua/runtime/tickets.h"
#include "lua/support/arguments.h"
#include "lua/support/module.h"
#include "lua/values/values.h"

typedef struct tween_ticket {
    sgl_ticket ticket; /* its subject is the entity */
    bool eased;        /* the last call of its easing did not raise */
} tween_ticket;

/* The key, in the world's state, of those tickets by serial. */
#define EASED_TWEENS "eased_tweens"

static bool is_running(const sgl_ticket *ticket) {
    return sg_has_tween(ticket->world->core, ticket->subject, ticket->serial);
}

static void cancel(lua_State *L, sgl_ticket *ticket) {
    SGL_TRY(L, ticket->world,
            sg_cancel_tween(ticket->world->core, ticket->subject, ticket->serial));
}

static const sgl_ticket_kind tween_kind = {{"tween", sizeof(tween_ticket)}, is_running, cancel};

/* Returns the parts that are given. */
static unsigned check_parts(lua_State *L, int index, sg_transform *to) {
    static const char *const keys[] = {"Translation", "Rotation", "Scale", NULL};
    unsigned parts = SG_ALL_PARTS;
    sgl_check_transform(L, index, "parts", to);
    if (lua_istable(L, index))
        lua_settop(L, sgl_push_given_options(L, index, "parts", keys, &parts) - 1);
    if (!parts)
        sgl_error(L, "parts must have a Translation, a Rotation or a Scale");
    return parts;
}

/* Pushes those tickets' table, or nil, and returns whether there is one. */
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

static int start_tween(lua_State *L) {
    enum { PARTS = 2, SECONDS, EASING };
    const sgl_entity *self = sgl_live_self(L);
    sgl_world *world = self->world;
    lua_settop(L, EASING);
    sg_transform to;
    unsigned parts = check_parts(L, PARTS, &to);
    double seconds = sgl_check_amount(L, SECONDS, "seconds");
    sg_easing easing = sgl_check_easing(L, EASING, "easing");
    sgl_ticket *ticket = sgl_new_ticket(L, 1, &tween_kind);
    int made = lua_gettop(L);
    if (easing == SG_EASING_CALLER) {
        lua_pushvalue(L, EASING);
        lua_setiuservalue(L, made, SGL_TICKET_VALUE);
        lua_newtable(L);
        if (!push_eased_tweens(L, 1)) {
            lua_copy(L, -2, -1);
            set_eased_tweens(L, 1);
        } else
            lua_remove(L, -2);
    }

    /* No finalizer runs from here on, so this is the serial that the tween gets. */
    SGL_TRY(L, world, sg_check_movable(world->core, self->id));
    uint64_t serial = world->core->last_serial + 1;
    if (easing == SG_EASING_CALLER) {
        lua_pushvalue(L, made);
        lua_rawseti(L, -2, (lua_Integer)serial);
        lua_pop(L, 1);
    }
    sgl_list_ticket(L, serial);
    SGL_TRY(L, world, sg_start_tween(world->core, self->id, &to, parts, seconds, easing, &serial));
    ticket->subject = self->id;
    return 1;
}

/* (entity, ticket or nil, progress) */
static int ease_tween(lua_State *L) {
    tween_ticket *held = sgl_test(L, 2, &tween_kind.type);
    if (!held || lua_getiuservalue(L, 2, SGL_TICKET_VALUE) != LUA_TFUNCTION)
        sgl_error(L, "the function that eased it has been lost");
    double eased = sgl_call_easing(L, lua_gettop(L), lua_tonumber(L, 3));
    sgl_world *world = held->ticket.world;
    const sg_pose_request request = {.entity = held->ticket.subject,
                                     .subject = held->ticket.serial};
    SGL_TRY(L, world, sg_ease_tween(world->core, &request, eased));
    held->eased = true;
    return 0;
}

/* A tween whose easing fails is cancelled. */
static void answer_easing(const sgl_call *call, const sg_pose_request *request) {
    lua_State *L = call->L;
    int top = lua_gettop(L);
    if (push_eased_tweens(L, call->view))
        lua_rawgeti(L, -1, (lua_Integer)request->subject);
    int ticket = lua_gettop(L);
    tween_ticket *held = sgl_test(L, ticket, &tween_kind.type);
    if (held)
        held->eased = false;
    lua_pushcfunction(L, ease_tween);
    sgl_push_entity(L, call->view, request->entity);
    lua_pushvalue(L, ticket);
    lua_pushnumber(L, request->progress);
    if (sg_has_tween(call->world->core, request->entity, request->subject))
        sgl_call_script(call, 0, "a tween", 3);
    if (!held || !held->eased)
        sg_cancel_tween(call->world->core, request->entity, request->subject);
    lua_settop(L, top);
}

static void release_easings(const sgl_call *call) {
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

void sgl_step_tweens(const sgl_call *call, void *dt) {
    sgl_world *world = call->world;
    sg_pose_request request = {.cursor = UINT32_MAX};
    bool any = sg_step_tweens(world->core, *(const double *)dt);
    while (any && sg_take_tween_request(world->core, &request))
        if (request.kind == SG_REQUEST_END)
            sgl_finish_ticket(call->L, call->view, request.subject);
        else if (request.kind == SG_REQUEST_EASING)
            answer_easing(call, &request);
        else
            sgl_report_overflow(call, request.entity, 0, "a tween");
    release_easings(call);
}

/* (ticket [, id]) -> the id of its entity. A saved game gives that to a ticket that it has made. */
static int tween_subject(lua_State *L) {
    sgl_ticket *ticket = sgl_check(L, 1, "tween", &tween_kind.type);
    if (!lua_isnoneornil(L, 2))
        ticket->subject = (uint64_t)lua_tointeger(L, 2);
    lua_pushinteger(L, (lua_Integer)ticket->subject);
    return 1;
}

/* (world, serial, finished) -> a ticket with no subject yet */
static int make_tween(lua_State *L) {
    sgl_check_world(L, 1, "world");
    bool finished = lua_toboolean(L, 3);
    sgl_push_ticket(L, 1, &tween_kind, (uint64_t)lua_tointeger(L, 2), 0)->finished = finished;
    return 1;
}

void sgl_open_tweens(lua_State *L) {
    static const luaL_Reg natives[] = {
        {"tween_subject", tween_subject}, {"make_tween", make_tween}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"Tween", start_tween}, {NULL, NULL}};
    sgl_define_ticket(L, &tween_kind);
    sgl_add_methods(L, &sgl_entity_type, methods);
    sgl_add_functions(L, SGL_NATIVE, natives);
    sgl_open_easing(L);
    sgl_open_movers(L);
}
