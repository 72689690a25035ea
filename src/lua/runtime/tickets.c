#include "lua/runtime/tickets.h"

#include "lua/support/arguments.h"
#include "lua/support/module.h"

static const char TICKET_MARK, KINDS_KEY;

sgl_ticket *sgl_to_ticket(lua_State *L, int index) {
    sgl_ticket *ticket = lua_touserdata(L, index);
    return ticket && lua_rawlen(L, index) >= sizeof *ticket && ticket->mark == &TICKET_MARK ? ticket
                                                                                            : NULL;
}

static sgl_ticket *check_ticket(lua_State *L) {
    sgl_ticket *ticket = sgl_to_ticket(L, 1);
    if (!ticket)
        sgl_type_error(L, 1, "self",
                       "a task, routine, timer, tween, subscription, playback or walk (a method is "
                       "called with a colon)");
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

int sgl_push_outcome(lua_State *L, int index) {
    const sgl_ticket *ticket = lua_touserdata(L, index);
    index = lua_absindex(L, index);
    lua_pushboolean(L, ticket->finished);
    if (!ticket->finished || strcmp(ticket->type->name, "task") != 0)
        return 1;
    lua_getiuservalue(L, index, SGL_TICKET_VALUE);
    return 1 + sgl_unpack(L);
}

/* (ticket) -> what Await gives */
static int outcome_of(lua_State *L) {
    check_ticket(L);
    return sgl_push_outcome(L, 1);
}

/* (a, b): whether both are of one world, and `a` started later */
static int is_younger(lua_State *L) {
    const sgl_ticket *a = sgl_to_ticket(L, 1), *b = sgl_to_ticket(L, 2);
    lua_pushboolean(L, a->world == b->world && a->serial > b->serial);
    return 1;
}

const sgl_ticket_kind *sgl_find_ticket_kind(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &KINDS_KEY);
    lua_getfield(L, -1, name);
    const sgl_ticket_kind *kind = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return kind;
}

static void note_kind(lua_State *L, const sgl_ticket_kind *kind) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &KINDS_KEY) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -1, -2);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &KINDS_KEY);
    }
    lua_pushlightuserdata(L, (void *)kind);
    lua_setfield(L, -2, kind->type.name);
    lua_pop(L, 1);
}

/* Await has to yield, so it is written in Lua, which adds it to each table in this list. */
void sgl_define_ticket(lua_State *L, const sgl_ticket_kind *kind) {
    static const luaL_Reg metamethods[] = {{"__tostring", ticket_to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"Cancel", cancel}, {NULL, NULL}};
    static const sgl_property properties[] = {{"Done", is_done, NULL}, {NULL, NULL, NULL}};
    static const luaL_Reg natives[] = {
        {"is_done", is_done}, {"outcome_of", outcome_of}, {"is_younger", is_younger}, {NULL, NULL}};
    sgl_define(L, &kind->type, metamethods);
    note_kind(L, kind);
    sgl_add_methods(L, &kind->type, methods);
    sgl_add_properties(L, &kind->type, properties);
    sgl_add_functions(L, SGL_NATIVE, natives);
    luaL_getsubtable(L, SGL_NATIVE, "ticket_members");
    sgl_push_members(L, &kind->type);
    lua_setfield(L, -2, kind->type.name);
    lua_pop(L, 1);
}
