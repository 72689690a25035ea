#include "lua/runtime/signals.h"

#include "lua/support/arguments.h"

/* Drops the signals up to `end` from the queue at stack index `queue`. It allocates nothing, since
 * it writes only where there is a value. */
static void drop_signals(lua_State *L, sgl_activity *listener, int queue, uint32_t end) {
    for (; listener->signals_read < end; lua_pop(L, 1))
        if (lua_rawgeti(L, queue, ++listener->signals_read) > LUA_TNUMBER) {
            lua_pushboolean(L, false);
            lua_rawseti(L, queue, listener->signals_read);
        }
    if (!sgl_has_signal(listener))
        listener->signals_read = listener->signals_written = 0;
}

void sgl_stop_listening(const sgl_call *call, uint32_t index) {
    lua_State *L = call->L;
    sgl_activity *listener = &call->world->runtime.activities[index];
    if (!listener->event)
        return;
    listener->event = NULL;
    sgl_push_activity_value(call, index, SGL_ARGUMENTS);
    drop_signals(L, listener, lua_gettop(L), listener->signals_written);
    lua_pop(L, 1);
    if (!listener->awaited) {
        lua_pushboolean(L, false);
        sgl_set_activity_value(call, index, SGL_SOURCE);
    }
}

/* Pushes the values of the signal that follows `place` in the queue, and returns their number. */
static int push_signal(lua_State *L, int queue, uint32_t place) {
    lua_rawgeti(L, queue, (lua_Integer)place + 1);
    int count = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    for (int i = 1; i <= count; i++) {
        if (i % (LUA_MINSTACK / 4) == 0)
            luaL_checkstack(L, LUA_MINSTACK, "too many values");
        lua_rawgeti(L, queue, (lua_Integer)place + 1 + i);
    }
    return count;
}

void sgl_write_signal(lua_State *L, const sgl_activity *listener, int first, int count) {
    lua_Integer place = (lua_Integer)listener->signals_written + 1;
    if (place + count >= INT32_MAX)
        sgl_status_error(L, SG_ERROR_MEMORY);
    lua_pushinteger(L, count);
    lua_rawseti(L, -2, place);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, first + i);
        lua_rawseti(L, -2, ++place);
    }
    lua_pop(L, 1);
}

int sgl_take_signal(const sgl_call *call, uint32_t index) {
    lua_State *L = call->L;
    sgl_activity *listener = &call->world->runtime.activities[index];
    sgl_push_activity_value(call, index, SGL_ARGUMENTS);
    int queue = lua_gettop(L), count = push_signal(L, queue, listener->signals_read);
    drop_signals(L, listener, queue, listener->signals_read + 1 + (uint32_t)count);
    lua_remove(L, queue);
    return count;
}

void sgl_push_signals(const sgl_call *call, uint32_t index) {
    lua_State *L = call->L;
    const sgl_activity listener = call->world->runtime.activities[index];
    sgl_push_activity_value(call, index, SGL_ARGUMENTS);
    int queue = lua_gettop(L), list = queue + 1;
    lua_newtable(L);
    lua_Integer length = 0;
    for (uint32_t place = listener.signals_read; place < listener.signals_written;) {
        int count = push_signal(L, queue, place);
        sgl_pack(L, list + 1, count);
        lua_rawseti(L, list, ++length);
        lua_settop(L, list);
        place += 1 + (uint32_t)count;
    }
    lua_remove(L, queue);
}

void sgl_queue_signals(const sgl_call *call, uint32_t index, int list) {
    lua_State *L = call->L;
    uint64_t serial = call->world->runtime.activities[index].serial;
    int top = lua_gettop(L);
    for (lua_Integer place = 1; lua_rawgeti(L, list, place) != LUA_TNIL; place++) {
        int count = sgl_unpack(L);
        sgl_activity *listener = sgl_activity_at(call->world, index, serial);
        if (!listener)
            break;
        sgl_push_activity_value(call, index, SGL_ARGUMENTS);
        sgl_write_signal(L, listener, top + 1, count);
        listener->signals_written += 1 + (uint32_t)count;
        lua_settop(L, top);
    }
    lua_settop(L, top);
}
