/* Values that belong to the program (`sg.Register`), and what they make of a table.
 *
 * A registered value is no part of a game's state: a file holds only its name, and copies and
 * snapshots keep it by reference. A name may be registered again, as in a reload. Its earlier
 * values keep the name for as long as they live, but the name gives only the newest.
 *
 * Nothing here raises, allocates or runs a script. Each call needs four free stack slots. */
#ifndef SGL_RUNTIME_REGISTERED_H
#define SGL_RUNTIME_REGISTERED_H

#include "lua/support/compat.h"

bool sgl_is_registered(lua_State *L, int index);
bool sgl_is_any_registered(lua_State *L);

/* Pushes the name of the value at `index`. If it has none, returns false and pushes nothing. */
bool sgl_push_registered_name(lua_State *L, int index);

/* Pushes the newest value of the name at `index`. If it has none, returns false and pushes
 * nothing. */
bool sgl_push_registered_value(lua_State *L, int index);

typedef enum sgl_table_kind {
    /* The contents of these three are state: they are saved, copied and rewound. */
    SGL_PLAIN_TABLE, /* it has no metatable */
    SGL_WEAK_TABLE,  /* its metatable has only `__mode`, and no name */
    SGL_OBJECT,      /* its metatable is registered */

    SGL_REGISTERED_TABLE, /* the table itself is registered */
    SGL_COMPONENT_TABLE,
    SGL_LIBRARY_TABLE,      /* a class, a clip or another read-only table of this library */
    SGL_UNREGISTERED_OBJECT /* it has any other metatable */
} sgl_table_kind;

sgl_table_kind sgl_kind_of_table(lua_State *L, int index);

static inline bool sgl_holds_state(sgl_table_kind kind) {
    return kind <= SGL_OBJECT;
}

/* Adds the natives on which runtime/registered.lua builds `sg.Register`. */
void sgl_open_registered(lua_State *L);

#endif
