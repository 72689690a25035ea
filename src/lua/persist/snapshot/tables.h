/* Keeping the contents of Lua tables, and restoring them in place.
 *
 * Numbers and booleans are kept in C. Any other key or value is held in a Lua array, two places to
 * a field, and is known in C by its address, so a field that has not changed costs no write. What a
 * weak table refers to weakly is held in a weak array. Otherwise each snapshot of a ring would keep
 * it alive for the next one to find.
 *
 * Nothing here lets a finalizer run, so a whole pass sees one state. */
#ifndef SG_LUA_PERSIST_SNAPSHOT_TABLES_H
#define SG_LUA_PERSIST_SNAPSHOT_TABLES_H

#include "embed/world.h"
#include "lua/support/errors.h"

typedef enum sgl_kept_type {
    SGL_KEPT_NOTHING,
    SGL_KEPT_BOOLEAN,
    SGL_KEPT_INTEGER,
    SGL_KEPT_FLOAT,
    SGL_KEPT_WEAKLY, /* in the weak array, from which it may have gone */
    SGL_KEPT_STRING,
    SGL_KEPT_TABLE,
    SGL_KEPT_REFERENCE /* any other value that has an address */
} sgl_kept_type;

typedef struct sgl_kept_field {
    uint64_t key, value; /* a scalar's bits, or an address */
    uint8_t key_type, value_type;
    uint8_t state; /* during a restore */
} sgl_kept_field;

typedef struct sgl_kept_table {
    const void *address;
    const void *metatable;         /* NULL if it has none, or is a component */
    const struct sgl_class *class; /* of a component, else NULL */
    uint32_t end;                  /* of its fields, which follow those of the table before */
    uint32_t parent, found_in;     /* the table and the field that led to it, but for a component */
    bool strict;                   /* an unregistered object in it is an error */
    /* During a restore. */
    bool reshaped; /* its keys differ, or come in another order */
    bool changed;
} sgl_kept_table;

/* Zeroed, it is empty. */
typedef struct sgl_kept {
    sgl_kept_field *fields;
    sgl_kept_table *tables;
    const void **seen; /* a hash set of the tables' addresses */
    uint32_t field_count, field_capacity, table_count, table_capacity, seen_capacity;
    uint32_t fields_held, tables_held; /* as far as the Lua arrays have anything */
} sgl_kept;

/* Both halves of what a snapshot keeps of tables, for the length of one call: the C arrays, and the
 * Lua arrays on the stack. */
typedef struct sgl_table_store {
    lua_State *L;
    sgl_kept *kept;
    sg_allocator *allocator;
    /* The stack indexes of the Lua arrays. The metatable of the table at place `n` of `held_tables`
     * is at place `-n`. */
    int held_fields, held_weakly, held_tables;
} sgl_table_store;

/* Keeps the contents of every table that scripts store in the world at `view`, and of each table
 * reached from those whose contents are state (see runtime/registered.h). The string "__mode" is at
 * stack index `mode_key`. It raises for an unregistered object, or for lack of memory, and `kept`
 * must then be filled again before it is used. */
void sgl_keep_tables(const sgl_table_store *store, int view, int mode_key);

/* Raises for the unregistered object in the last kept field, which belongs to the table `owner`. */
SGL_RAISES void sgl_refuse_object(const sgl_table_store *store, int view, uint32_t owner,
                                  bool is_key);

/* Raises if the class of the component at `object` has an unregistered object as a default. */
void sgl_check_rewindable_defaults(lua_State *L, int object);

/* The first half of a restore, and the only one that can raise: it finds what differs, and puts
 * back the fields that were removed. The caller then calls one of the two functions below. */
void sgl_prepare_tables(const sgl_table_store *store);
void sgl_restore_tables(const sgl_table_store *store);
void sgl_unprepare_tables(const sgl_table_store *store);

/* Whether the table at `index` is among those that are kept. */
bool sgl_is_kept(const sgl_table_store *store, int index);

void sgl_free_kept(sg_allocator *allocator, sgl_kept *kept);

#endif
