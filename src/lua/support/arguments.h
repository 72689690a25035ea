/* Reading plain arguments. Nothing is coerced, nil is never 0, and tables are read raw, so no
 * metamethod runs. `name` is the argument's, for the error. */
#ifndef SG_LUA_SUPPORT_ARGUMENTS_H
#define SG_LUA_SUPPORT_ARGUMENTS_H

#include <math.h>
#include <stdbool.h>

#include "lua/support/errors.h"

/* NaN for what is not a number, so that one test of the range finds every fault. */
static inline double sgl_to_number(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER ? lua_tonumberx(L, index, NULL) : NAN;
}

static inline double sgl_check_number(lua_State *L, int index, const char *name) {
    double number = sgl_to_number(L, index);
    if (!isfinite(number))
        sgl_type_error(L, index, name, "a finite number");
    return number;
}

static inline double sgl_check_seconds(lua_State *L, int index, const char *name) {
    double seconds = sgl_to_number(L, index);
    if (!isfinite(seconds) || seconds < 0)
        sgl_type_error(L, index, name, "a finite number of seconds, 0 or more");
    return seconds;
}

lua_Integer sgl_check_integer(lua_State *L, int index, const char *name);
bool sgl_check_boolean(lua_State *L, int index, const char *name);
const char *sgl_check_string(lua_State *L, int index, const char *name, size_t *length);
void sgl_check_table(lua_State *L, int index, const char *name);

/* A boolean that is false if it was left out. */
static inline bool sgl_check_flag(lua_State *L, int index, const char *name) {
    return !lua_isnoneornil(L, index) && sgl_check_boolean(L, index, name);
}

/* `table` is an absolute index. */
static inline bool sgl_has_entries(lua_State *L, int table) {
    lua_pushnil(L);
    bool found = lua_next(L, table);
    lua_pop(L, 2 * found);
    return found;
}

/* A table whose keys are 1 to n. Returns n. */
size_t sgl_check_list(lua_State *L, int index, const char *name);

/* The place of the string at `index` among `choices`, which end with NULL. */
int sgl_check_choice(lua_State *L, int index, const char *name, const char *const choices[]);

/* As sgl_unknown_error, among `keys`, which end with NULL. `key` is an absolute index. */
SGL_RAISES void sgl_unknown_key_error(lua_State *L, const char *what, int key,
                                      const char *const keys[]);

/* Reads a table of options, or nil for none; an unknown key raises. Pushes one value, perhaps
 * nil, for each of `keys`, which end with NULL, and returns the stack index of the first. */
int sgl_push_options(lua_State *L, int index, const char *name, const char *const keys[]);

/* The same, and sets a bit of `given` for each key that is there. */
int sgl_push_given_options(lua_State *L, int index, const char *name, const char *const keys[],
                           unsigned *given);

/* Pushes a table of the `count` values from `first` on, with their number in `n`. */
void sgl_pack(lua_State *L, int first, int count);

/* Replaces such a table on top of the stack with its values, and returns how many they are. Any
 * other value holds none. It leaves LUA_MINSTACK free places, or raises. */
int sgl_unpack(lua_State *L);

#endif
