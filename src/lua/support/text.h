/* Showing names and paths, which may hold any bytes, in messages. */
#ifndef SG_LUA_SUPPORT_TEXT_H
#define SG_LUA_SUPPORT_TEXT_H

#include "lua/support/compat.h"

/* Adds the text with its control characters escaped. */
void sgl_add_printable(luaL_Buffer *buffer, const char *text, size_t length);

/* Pushes and returns the text, printable and in quotes, without its middle if it is long. */
const char *sgl_push_quoted(lua_State *L, const char *text, size_t length);

/* Pushes and returns the string key of the table at `known_index` that is nearest to `word`.
 * `apart` gets how near: 0 if only the case differs, and 1 to 3 for each letter that does. */
const char *sgl_push_nearest(lua_State *L, const char *word, int known_index, int *apart);

#endif
