/* Raising errors. Each message is "script.lua:12: Method on 'Entity.Path': cause".
 *
 * The place is the script's own line, past the library's frames. The method's name is looked up,
 * and the entity is the one at stack index 1, if any. So a caller words the cause alone. */
#ifndef SG_LUA_SUPPORT_ERRORS_H
#define SG_LUA_SUPPORT_ERRORS_H

#include "lua/support/object.h"

/* For a function that only raises. It stays out of the callers that are flattened for speed. */
#define SGL_RAISES __attribute__((cold, noinline)) _Noreturn

/* Formats as lua_pushfstring. */
SGL_RAISES void sgl_error(lua_State *L, const char *format, ...);

/* "<name> must be <expected>, got <what is at index>". */
SGL_RAISES void sgl_type_error(lua_State *L, int index, const char *name, const char *expected);

/* "unknown <what> 'key' (did you mean 'Key'?)", among the keys of the table at `known_index`. */
SGL_RAISES void sgl_unknown_error(lua_State *L, const char *what, int key_index, int known_index);

/* The same for the object at index 1 and the key at 2. `advice` ends the message. */
SGL_RAISES void sgl_unknown_member_error(lua_State *L, int members, const char *advice);

/* Pushes and returns a short description of a value: "nil", "nan", "a table", "a vector3". */
const char *sgl_push_description(lua_State *L, int index);

/* Pushes and returns "a noun" or "an noun". */
const char *sgl_push_with_article(lua_State *L, const char *noun);

/* The type whose values an error names when one is at stack index 1, and how to name one. */
typedef struct sgl_error_subject {
    const sgl_type *type;
    const char *(*push_name)(lua_State *L, int index);
} sgl_error_subject;

/* `subject` is static. */
void sgl_name_subject_in_errors(lua_State *L, const sgl_error_subject *subject);

/* Gives a warning to the script's handler, or prints it on standard error. It never raises, but
 * like an allocation it can run a script. */
void sgl_emit_warning(lua_State *L, const char *message);

/* Ends a __gc with the error on top of the stack, which becomes a warning. A __gc must not raise:
 * LuaJIT would throw the error at whichever code happened to be allocating. */
int sgl_fail_finalizer(lua_State *L);

/* If the value at the absolute index `error` is the error that the library raised last, pushes its
 * cause alone and returns true. */
bool sgl_push_cause_of(lua_State *L, int error);

/* Adds the functions that raise to `native`. */
void sgl_open_errors(lua_State *L);

#endif
