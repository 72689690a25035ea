#include "lua/runtime/tickets.h"

#include "core/store/world.h"
#include "lua/support/module.h"

static const char TICKET_MARK;

sgl_ticket *sgl_to_ticket(lua_State *L, int index) {
    sgl_ticket *ticket = lua_touserdata(L, index);
    return ticket && lua_rawlen(L, index) >= sizeof *ticket && ticket->mark == &TICKET_MARK ? ticket
                                                                                            : NULL;
}

static sgl_ticket *check_ticket(lua_State *L) {
    sgl_ticket *ticket = sgl_to_ticket(L, 1);
    if (!ticket)
        sgl_type_error(L, 1, "self",
                       "a task, timer, tween, subscription or playback (a method is called with a "
                       "colon)");
    return ticket;
}

sgl_ticket *sgl_new_ticket(lua_State *L, int owner, const sgl_ticket_kind *kind) {
    sgl_push_world_value(L, owner, SGL_WORLD_HANDLES);
    sgl_ticket *ticket = sgl_new(L, &kind->type, SGL_TICKET_VALUE);
    memset(ticket, 0, kind->type.size);
    *ticket = (sgl_ticket){&kind->type, &TICKET_MARK, .world = lua_touserdata(L, -3)};
    lua_pushvalue(L, -3);
    lua_setiuservalue(L, -2, SGL_TICKET_WORLD);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return ticket;
}

void sgl_list_ticket(lua_State *L, uint64_t serial) {
    int ticket = lua_gettop(L);
    ((sgl_ticket *)lua_touserdata(L, ticket))->serial = serial;
    sgl_push_world_value(L, ticket, SGL_WORLD_TICKETS);
    if (lua_istable(L, -1)) {
        lua_pushvalue(L, ticket);
        lua_rawseti(L, -2, (lua_Integer)serial);
    }
    lua_settop(L, ticket);
}

/* Pushes the listed ticket, or nil. */
static sgl_ticket *push_listed(lua_State *L, int owner, uint64_t serial) {
    sgl_push_world_value(L, owner, SGL_WORLD_TICKETS);
    if (lua_istable(L, -1))
        lua_rawgeti(L, -1, (lua_Integer)serial);
    else
        lua_pushnil(L);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return lua_touserdata(L, -1);
}

sgl_ticket *sgl_push_ticket(lua_State *L, int owner, const sgl_ticket_kind *kind, uint64_t serial,
                            uint64_t subject) {
    owner = lua_absindex(L, owner);
    sgl_ticket *ticket = push_listed(L, owner, serial);
    if (ticket && ticket->type == &kind->type)
        return ticket;
    lua_pop(L, 1);
    ticket = sgl_new_ticket(L, owner, kind);
    ticket->subject = subject;
    sgl_list_ticket(L, serial);
    return ticket;
}

void sgl_finish_ticket(lua_State *L, int owner, uint64_t serial) {
    sgl_ticket *ticket = push_listed(L, lua_absindex(L, owner), serial);
    if (ticket)
        ticket->finished = true;
    lua_pop(L, 1);
}

static int is_done(lua_State *L) {
    lua_pushboolean(L, !sgl_is_running(check_ticket(L)));
    return 1;
}

static int cancel(lua_State *L) {
    sgl_ticket *ticket = check_ticket(L);
    if (sgl_is_running(ticket)) {
        SGL_TRY(L, ticket->world, sg_check_writable(ticket->world->core));
        lua_settop(L, 1);
        ticket->finished = false;
        ((const sgl_ticket_kind *)ticket->type)->cancel(L, ticket);
    }
    return 0;
}

static int ticket_to_string(lua_State *L) {
    const sgl_ticket *ticket = check_ticket(L);
    lua_pushfstring(L, "%s%s", ticket->type->name, sgl_is_running(ticket) ? "" : " (done)");
    return 1;
}

/* (ticket) -> whether it ran to its end, and its value */
static int outcome_of(lua_State *L) {
    lua_pushboolean(L, check_ticket(L)->finished);
    lua_getiuservalue(L, 1, SGL_TICKET_VALUE);
    return 2;
}

/* (a, b): whether both are of one world, and `a` started later */
static int is_younger(lua_State *L) {
    const sgl_ticket *a = sgl_to_ticket(L, 1), *b = sgl_to_ticket(L, 2);
    lua_pushboolean(L, a->world == b->world && a->serial > b->serial);
    return 1;
}

/* Await has to yield, so it is written in Lua, which adds it to each table in this list. */
void sgl_define_ticket(lua_State *L, const sgl_ticket_kind *kind) {
    static const luaL_Reg metamethods[] = {{"__tostring", ticket_to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"Cancel", cancel}, {NULL, NULL}};
    static const sgl_property properties[] = {{"Done", is_done, NULL}, {NULL, NULL, NULL}};
    static const luaL_Reg natives[] = {
        {"is_done", is_done}, {"outcome_of", outcome_of}, {"is_younger", is_younger}, {NULL, NULL}};
    sgl_define(L, &kind->type, metamethods);
    sgl_add_methods(L, &kind->type, methods);
    sgl_add_properties(L, &kind->type, properties);
    sgl_add_functions(L, SGL_NATIVE, natives);
    luaL_getsubtable(L, SGL_NATIVE, "ticket_members");
    sgl_push_members(L, &kind->type);
    lua_setfield(L, -2, kind->type.name);
    lua_pop(L, 1);
}
