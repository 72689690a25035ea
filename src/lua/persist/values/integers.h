/* A file's integers under LuaJIT, whose numbers are all doubles. A script sees one that is past
 * 2^53 rounded. The Lua state remembers what it was rounded from, so saving writes the same digits.
 * On the other Luas these are the plain calls. */
#ifndef SG_LUA_PERSIST_VALUES_INTEGERS_H
#define SG_LUA_PERSIST_VALUES_INTEGERS_H

#include <stdbool.h>
#include <stdint.h>

#include "lua/support/compat.h"

void sgl_push_file_integer(lua_State *L, int64_t integer);

/* False unless the number at `index` is to be stored as an integer. */
bool sgl_to_file_integer(lua_State *L, int index, int64_t *integer);

/* Whether different integers have been rounded to the value, so that its digits are not known. */
bool sgl_is_ambiguous_integer(lua_State *L, int index);

#endif
