/* Read-only views. A built-in field that holds a table gives scripts a view of it, so that the
 * table can neither become invalid after its check nor be edited to no effect. */
#ifndef SG_LUA_FIELDS_FROZEN_H
#define SG_LUA_FIELDS_FROZEN_H

#include "lua/support/compat.h"

/* Replaces the table on top of the stack, which no script may hold, with a view of it. `name` is
 * the field's, for the error that an edit raises. */
void sgl_freeze(lua_State *L, const char *name);

/* If the value at `index` is a view, pushes the table behind it, which must not be edited or given
 * to a script. Otherwise it returns false and pushes nothing. It never allocates. */
bool sgl_push_frozen_contents(lua_State *L, int index);

/* Under LuaJIT a view of a list holds the items too, so it cannot refuse an edit of one. If the
 * value at the absolute `index` is a view that has been edited, this undoes that and raises. */
void sgl_check_unedited(lua_State *L, int index);

/* Replaces a view at `index` with a plain copy, and likewise any views inside it. Any other value
 * stays as it is. */
void sgl_thaw(lua_State *L, int index);

#endif
