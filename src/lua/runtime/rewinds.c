#include "lua/runtime/rewinds.h"

#include "embed/storage.h"

void sgl_settle_tickets(lua_State *L, int view, uint64_t last_serial) {
    lua_getiuservalue(L, view, SGL_WORLD_TICKETS);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        sgl_ticket *ticket = lua_touserdata(L, -1);
        if (sgl_last_playback(ticket))
            sgl_is_running(ticket);
        ticket->finished &= ticket->serial > last_serial;
    }
    lua_pop(L, 1);
}

/* Handles */

void sgl_note_handle(lua_State *L, int view, sg_entity entity, uint32_t number) {
    lua_getiuservalue(L, view, SGL_WORLD_HANDLES);
    lua_rawgeti(L, -1, (sg_slot)entity);
    const sgl_entity *handle = lua_touserdata(L, -1);
    if (handle && handle->id == entity)
        sgl_note_birth(L, view, number);
    lua_pop(L, 2);
}

sgl_rebirths sgl_push_rebirths(lua_State *L, int view) {
    lua_getiuservalue(L, view, SGL_WORLD_HANDLES);
    lua_getiuservalue(L, view, SGL_WORLD_BIRTHS);
    return (sgl_rebirths){L, lua_gettop(L) - 1, lua_gettop(L)};
}

/* A false in the handles counts as nil. */
static void reserve_handle(void *user, sg_slot slot, uint32_t number) {
    const sgl_rebirths *given = user;
    if (number && lua_rawgeti(given->L, given->handles, slot) == LUA_TNIL) {
        lua_pushboolean(given->L, false);
        lua_rawseti(given->L, given->handles, slot);
    }
    lua_settop(given->L, given->births);
}

void sgl_reserve_handles(lua_State *L, int view, const sg_snapshot *snapshot) {
    sgl_rebirths given = sgl_push_rebirths(L, view);
    sg_each_rebirth(snapshot->tether.world, snapshot, reserve_handle, &given);
    lua_pop(L, 2);
}

void sgl_swap_handle(void *user, sg_slot slot, uint32_t number) {
    const sgl_rebirths *given = user;
    lua_State *L = given->L;
    if (lua_rawgeti(L, given->handles, slot) != LUA_TNIL) {
        sgl_entity *leaving = lua_touserdata(L, -1);
        if (leaving)
            leaving->id |= SGL_DEAD_ID;
        if (lua_rawgeti(L, given->births, number) != LUA_TNIL)
            ((sgl_entity *)lua_touserdata(L, -1))->id &= ~SGL_DEAD_ID;
        lua_rawseti(L, given->handles, slot);
    }
    lua_pop(L, 1);
}
