/* Lua 5.4's API, as far as the binding uses it, on top of LuaJIT's. Only compat.h includes this.
 *
 * What stays different:
 *   - lua_pushcfunction allocates the first time that it is given each function;
 *   - there are no continuations, so a C function can yield only as `return lua_yield(L, n)`;
 *   - a number is an integer if it is whole, at most 2^53 in size, and not -0;
 *   - a weak-keyed table keeps an entry whose value reaches its key;
 *   - __close, __name, __pairs, and a table's __gc and __len are ignored. */
#ifndef SG_LUA_SUPPORT_COMPAT_LUAJIT_H
#define SG_LUA_SUPPORT_COMPAT_LUAJIT_H

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <lauxlib.h>
#include <lua.h>

typedef size_t lua_Unsigned;
#define LUA_MAXINTEGER PTRDIFF_MAX
#define LUA_MININTEGER PTRDIFF_MIN
#define LUA_LOADED_TABLE "_LOADED"
#define LUA_PRELOAD_TABLE "_PRELOAD"
#define luaL_checkversion(L) ((void)(L))
#define lua_pushglobaltable(L) lua_pushvalue(L, LUA_GLOBALSINDEX)
#define lua_rawlen lua_objlen

static inline int lua_absindex(lua_State *L, int index) {
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

static inline void lua_rotate(lua_State *L, int index, int places) {
    index = lua_absindex(L, index);
    for (places += places < 0 ? lua_gettop(L) - index + 1 : 0; places > 0; places--)
        lua_insert(L, index);
}

/* Integers. LuaJIT's own conversion cuts off a fraction. */
static inline lua_Integer sgl_tointegerx(lua_State *L, int index, int *exact) {
    int whole = 0;
    lua_Number number = lua_tonumberx(L, index, &whole), least = (lua_Number)LUA_MININTEGER;
    whole =
        whole && number >= least && number < -least && (lua_Number)(lua_Integer)number == number;
    if (exact)
        *exact = whole;
    return whole ? (lua_Integer)number : 0;
}
#define lua_tointegerx sgl_tointegerx
#define lua_tointeger(L, index) sgl_tointegerx(L, index, NULL)

static inline int lua_isinteger(lua_State *L, int index) {
    lua_Number number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    return fabs(number) <= 0x1p53 && (lua_Number)(int64_t)number == number &&
           (number != 0 || !signbit(number));
}

/* Getters return the type of what they push, and keys may be wider than an int. */
static inline int sgl_pushed_type(lua_State *L) {
    return lua_type(L, -1);
}
#define lua_getfield(L, index, key) (lua_getfield(L, index, key), sgl_pushed_type(L))
#define lua_gettable(L, index) (lua_gettable(L, index), sgl_pushed_type(L))
#define lua_rawget(L, index) (lua_rawget(L, index), sgl_pushed_type(L))

static inline int sgl_getmetafield(lua_State *L, int index, const char *key) {
    return luaL_getmetafield(L, index, key) ? lua_type(L, -1) : LUA_TNIL;
}
#define luaL_getmetafield sgl_getmetafield

static inline int sgl_rawgeti(lua_State *L, int index, lua_Integer key) {
    if (key == (int)key)
        lua_rawgeti(L, index, (int)key);
    else {
        index = lua_absindex(L, index);
        lua_pushinteger(L, key);
        lua_rawget(L, index);
    }
    return lua_type(L, -1);
}
#define lua_rawgeti sgl_rawgeti

static inline void sgl_rawseti(lua_State *L, int index, lua_Integer key) {
    if (key == (int)key)
        lua_rawseti(L, index, (int)key);
    else {
        index = lua_absindex(L, index);
        lua_pushinteger(L, key);
        lua_insert(L, -2);
        lua_rawset(L, index);
    }
}
#define lua_rawseti sgl_rawseti

static inline int lua_geti(lua_State *L, int index, lua_Integer key) {
    index = lua_absindex(L, index);
    lua_pushinteger(L, key);
    return lua_gettable(L, index);
}

static inline int lua_rawgetp(lua_State *L, int index, const void *key) {
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    return lua_rawget(L, index);
}

static inline void lua_rawsetp(lua_State *L, int index, const void *key) {
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    lua_insert(L, -2);
    lua_rawset(L, index);
}

/* A C function is an object here, so each is made once and kept in the registry. */
static inline void sgl_pushcfunction(lua_State *L, lua_CFunction function) {
    const void *key = NULL;
    memcpy((void *)&key, (const void *)&function, sizeof key);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) == LUA_TNIL) {
        lua_pushcclosure(L, function, 0);
        lua_copy(L, -1, -2);
        lua_rawsetp(L, LUA_REGISTRYINDEX, key);
    }
}
#undef lua_pushcfunction
#define lua_pushcfunction sgl_pushcfunction

static inline int luaL_getsubtable(lua_State *L, int index, const char *key) {
    index = lua_absindex(L, index);
    if (lua_getfield(L, index, key) == LUA_TTABLE)
        return true;
    lua_newtable(L);
    lua_copy(L, -1, -2);
    lua_setfield(L, index, key);
    return false;
}

static inline void luaL_requiref(lua_State *L, const char *name, lua_CFunction open, int global) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushcfunction(L, open);
    lua_pushstring(L, name);
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, name);
    lua_remove(L, -2);
    if (global) {
        lua_pushvalue(L, -1);
        lua_setglobal(L, name);
    }
}

/* User values are an array in the userdata's environment, so setting one never allocates. */
static inline void *lua_newuserdatauv(lua_State *L, size_t size, int user_values) {
    void *block = lua_newuserdata(L, size);
    if (user_values > 0) {
        lua_createtable(L, user_values, 0);
        lua_setfenv(L, -2);
    }
    return block;
}

static inline int lua_getiuservalue(lua_State *L, int index, int which) {
    lua_getfenv(L, index);
    int type = lua_rawgeti(L, -1, which);
    lua_replace(L, -2);
    return type;
}

static inline int lua_setiuservalue(lua_State *L, int index, int which) {
    lua_getfenv(L, index);
    lua_insert(L, -2);
    lua_rawseti(L, -2, which);
    lua_pop(L, 1);
    return true;
}

/* As in Lua 5.4, a buffer is one block of memory, and takes one slot of the stack. */
typedef struct sgl_buffer {
    char *bytes;
    size_t length, capacity;
    lua_State *L;
    int slot;
    char first[256];
} sgl_buffer;

static inline char *luaL_prepbuffsize(sgl_buffer *buffer, size_t more) {
    if (more > buffer->capacity - buffer->length) {
        size_t capacity = buffer->length + (more > buffer->length ? more : buffer->length);
        char *bytes = lua_newuserdata(buffer->L, capacity < more ? SIZE_MAX : capacity);
        buffer->bytes = memcpy(bytes, buffer->bytes, buffer->length);
        buffer->capacity = capacity;
        lua_replace(buffer->L, buffer->slot);
    }
    return buffer->bytes + buffer->length;
}

static inline char *luaL_buffinitsize(lua_State *L, sgl_buffer *buffer, size_t size) {
    lua_pushnil(L);
    *buffer = (sgl_buffer){buffer->first, 0, sizeof buffer->first, L, lua_gettop(L), {0}};
    return luaL_prepbuffsize(buffer, size);
}

static inline void sgl_buffer_add(sgl_buffer *buffer, const char *bytes, size_t length) {
    if (length > 0)
        memcpy(luaL_prepbuffsize(buffer, length), bytes, length);
    buffer->length += length;
}

static inline void sgl_buffer_add_string(sgl_buffer *buffer, const char *text) {
    sgl_buffer_add(buffer, text, strlen(text));
}

static inline void sgl_buffer_add_value(sgl_buffer *buffer) {
    size_t length = 0;
    const char *bytes = lua_tolstring(buffer->L, -1, &length);
    sgl_buffer_add(buffer, bytes, length);
    lua_pop(buffer->L, 1);
}

static inline void luaL_pushresultsize(sgl_buffer *buffer, size_t more) {
    lua_pushlstring(buffer->L, buffer->bytes, buffer->length + more);
    lua_replace(buffer->L, buffer->slot);
}

#undef luaL_addchar
#undef luaL_addsize
#define luaL_Buffer sgl_buffer
#define luaL_buffinit(L, buffer) ((void)luaL_buffinitsize(L, buffer, 0))
#define luaL_bufflen(buffer) ((buffer)->length)
#define luaL_buffaddr(buffer) ((buffer)->bytes)
#define luaL_addsize(buffer, size) ((buffer)->length += (size))
#define luaL_addchar(buffer, byte) sgl_buffer_add(buffer, &(char){(char)(byte)}, 1)
#define luaL_addlstring sgl_buffer_add
#define luaL_addstring sgl_buffer_add_string
#define luaL_addvalue sgl_buffer_add_value
#define luaL_pushresult(buffer) luaL_pushresultsize(buffer, 0)

/* Strings. Lua 5.4 copies the text and then lets finalizers run, so the binding may push what lies
 * in the core. LuaJIT runs them first, so the text is put aside before it is called. */
typedef struct sgl_aside {
    char *bytes;
    size_t length;
    char few[256];
} sgl_aside;

static inline void sgl_make_aside(lua_State *L, sgl_aside *text, size_t length) {
    text->length = length;
    text->few[0] = 0; /* gcc cannot tell that an empty text is not read */
    text->bytes = length <= sizeof text->few ? text->few : malloc(length);
    if (!text->bytes) {
        luaL_error(L, "not enough memory");
        abort();
    }
}

static inline int sgl_copy_aside(lua_State *L) {
    const sgl_aside *text = lua_touserdata(L, 1);
    lua_pushlstring(L, text->bytes, text->length);
    lua_rawsetp(L, LUA_REGISTRYINDEX, text);
    return 0;
}

static inline const char *sgl_push_aside(lua_State *L, sgl_aside *text) {
    if (text->bytes == text->few)
        lua_pushlstring(L, text->few, text->length);
    else { /* protected, so that the copy is freed */
        int status = lua_cpcall(L, sgl_copy_aside, text);
        free(text->bytes);
        if (status != LUA_OK)
            lua_error(L);
        lua_rawgetp(L, LUA_REGISTRYINDEX, text);
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, text);
    }
    return lua_tostring(L, -1);
}

static inline const char *sgl_pushlstring(lua_State *L, const char *bytes, size_t length) {
    sgl_aside text;
    sgl_make_aside(L, &text, length);
    if (length > 0)
        memcpy(text.bytes, bytes, length);
    return sgl_push_aside(L, &text);
}

static inline const char *sgl_pushstring(lua_State *L, const char *text) {
    if (!text)
        lua_pushnil(L);
    return text ? sgl_pushlstring(L, text, strlen(text)) : NULL;
}
#define lua_pushlstring sgl_pushlstring
#define lua_pushstring sgl_pushstring

/* Lua 5.4's formats, %I among them. Returns the length, and writes the text unless `out` is NULL.
 */
static inline size_t sgl_expand(char *out, const char *format, va_list arguments) {
    size_t length = 0;
    for (; *format; format++) {
        char digits[32] = {*format};
        const char *piece = digits;
        int kind = *format == '%' ? *++format : 0;
        if (kind == 's')
            piece = va_arg(arguments, const char *);
        else if (kind == 'I')
            (void)snprintf(digits, sizeof digits, "%lld",
                           (long long)va_arg(arguments, lua_Integer));
        else if (kind == 'f')
            (void)snprintf(digits, sizeof digits, "%.14g", va_arg(arguments, lua_Number));
        else if (kind == 'p')
            (void)snprintf(digits, sizeof digits, "%p", va_arg(arguments, void *));
        else if (kind == 'c' || kind == 'd')
            (void)snprintf(digits, sizeof digits, kind == 'c' ? "%c" : "%d",
                           va_arg(arguments, int));
        for (piece = piece ? piece : "(null)"; *piece; piece++, length++)
            if (out)
                out[length] = *piece;
    }
    return length;
}

static inline const char *sgl_pushvfstring(lua_State *L, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t length = sgl_expand(NULL, format, again);
    va_end(again);
    sgl_aside text;
    sgl_make_aside(L, &text, length);
    sgl_expand(text.bytes, format, arguments);
    return sgl_push_aside(L, &text);
}

static inline const char *sgl_pushfstring(lua_State *L, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = sgl_pushvfstring(L, format, arguments);
    va_end(arguments);
    return text;
}
#define lua_pushvfstring sgl_pushvfstring
#define lua_pushfstring sgl_pushfstring

static inline const char *luaL_tolstring(lua_State *L, int index, size_t *length) {
    int type = lua_type(L, index);
    if (luaL_callmeta(L, index, "__tostring")) {
        if (!lua_isstring(L, -1))
            luaL_error(L, "'__tostring' must return a string");
    } else if (type == LUA_TSTRING || type == LUA_TNUMBER)
        lua_pushvalue(L, index);
    else if (type == LUA_TNIL || type == LUA_TBOOLEAN)
        lua_pushstring(L, type == LUA_TNIL ? "nil" : lua_toboolean(L, index) ? "true" : "false");
    else
        lua_pushfstring(L, "%s: %p", lua_typename(L, type), lua_topointer(L, index));
    return lua_tolstring(L, -1, length);
}

#define SGL_IDLE_KEY "scenegraph.idle"

static inline int sgl_idle(lua_State *L) {
    (void)L;
    return 0;
}

/* Builds from before September 2023 take `thread` for the running one until the next call, so an
 * error that is raised first makes compiled code crash. A call that does nothing puts that right.
 */
static inline int sgl_resume_thread(lua_State *thread, lua_State *from, int arguments,
                                    int *results) {
    int status = lua_resume(thread, arguments);
    (void)lua_getfield(from, LUA_REGISTRYINDEX, SGL_IDLE_KEY);
    if (lua_pcall(from, 0, 0, 0) != LUA_OK)
        lua_pop(from, 1);
    *results = lua_gettop(thread);
    return status;
}
#define lua_resume(thread, from, arguments, results)                                               \
    sgl_resume_thread(thread, from, arguments, results)

static inline void *sgl_allocate_with_libc(void *user, void *block, size_t old_size, size_t size) {
    (void)user, (void)old_size;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

/* LuaJIT's own allocator dies with its state, and a host may keep a world for longer. */
static inline lua_Alloc sgl_getallocf(lua_State *L, void **user) {
    static _Thread_local lua_Alloc luajits_own;
    lua_State *fresh = luajits_own ? NULL : luaL_newstate();
    if (fresh) {
        luajits_own = lua_getallocf(fresh, NULL);
        lua_close(fresh);
    }
    lua_Alloc allocate = lua_getallocf(L, user);
    return allocate == luajits_own ? sgl_allocate_with_libc : allocate;
}
#define lua_getallocf sgl_getallocf

#endif
