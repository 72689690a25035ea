/* Subscriptions: activities that call a function, or a method of their owner, at each signal.
 * runtime/events.lua builds on these. */
#include "lua/runtime/activities.h"
#include "lua/support/module.h"

/* (event, owner, what) -> ticket */
static int subscribe(lua_State *L) {
    lua_settop(L, 3);
    sgl_call call = sgl_begin_owned_call(L, 2);
    sgl_check_action(L, 2, 3);
    sgl_new_ticket(L, call.view, &sgl_subscription_kind);
    uint32_t index =
        sgl_new_activity(&call, SGL_SUBSCRIPTION, sgl_check_owner(&call, 2), 0, 3, lua_gettop(L));
    lua_pushvalue(L, 1);
    sgl_set_activity_value(&call, index, SGL_SOURCE);
    return 1;
}

/* Stands in for a subscriber's method, so that looking it up is protected too. */
static int call_method(lua_State *L) {
    sgl_push_method(L, 2, 1);
    lua_replace(L, 1);
    lua_call(L, lua_gettop(L) - 1, 0);
    return 0;
}

/* (ticket, failure, ...) -> the first failure. It calls the subscriber, unless the subscription has
 * ended. */
static int notify(lua_State *L) {
    const sgl_ticket *ticket = sgl_to_ticket(L, 1);
    int count = lua_gettop(L) - 2;
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    if (!sgl_is_running(ticket)) {
        lua_settop(L, 2);
        return 1;
    }
    SGL_TRY(L, ticket->world, sg_check_writable(ticket->world->core));
    sgl_call call = sgl_begin_call(L, 1);
    lua_copy(L, 2, call.failure);
    uint32_t owner = ticket->world->runtime.activities[ticket->subject].owner;
    sgl_push_activity_value(&call, (uint32_t)ticket->subject, SGL_ACTION);
    if (lua_type(L, -1) == LUA_TSTRING) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, -2);
    }
    sgl_push_owner(&call, owner);
    for (int i = 1; i <= count; i++)
        lua_pushvalue(L, 2 + i);
    sgl_call_script(&call, owner, "a subscriber", lua_gettop(L) - call.failure - 1);
    return 1;
}

void sgl_open_subscriptions(lua_State *L) {
    lua_pushcfunction(L, subscribe);
    lua_setfield(L, SGL_NATIVE, "subscribe");
    lua_pushcfunction(L, call_method);
    lua_pushcclosure(L, notify, 1);
    lua_setfield(L, SGL_NATIVE, "notify");
}
