/* Keeping the contents of Lua tables, and giving them back.
 *
 * Numbers and booleans are kept in C. Any other key or value is held in a Lua array, two places to
 * a field, and is known in C by its address, so a field that has not changed costs no write.
 * Nothing here lets a finalizer run, so a whole pass sees one state. */
#ifndef SG_LUA_PERSIST_SNAPSHOT_TABLES_H
#define SG_LUA_PERSIST_SNAPSHOT_TABLES_H

#include "core/store/memory.h"
#include "lua/support/compat.h"

typedef enum sgl_kept_type {
    SGL_KEPT_NOTHING,
    SGL_KEPT_BOOLEAN,
    SGL_KEPT_INTEGER,
    SGL_KEPT_FLOAT,
    SGL_KEPT_OBJECT,
    SGL_KEPT_TICKET,         /* an object, */
    SGL_KEPT_FINISHED_TICKET /* and its outcome */
} sgl_kept_type;

typedef struct sgl_kept_field {
    uint64_t key, value; /* a scalar's bits, or an address */
    uint8_t key_type, value_type;
    uint8_t state; /* during a restore */
} sgl_kept_field;

typedef struct sgl_kept_table {
    const void *address;
    uint32_t end;  /* of its fields, which follow those of the table before */
    bool reshaped; /* during a restore: its keys differ, or come in another order */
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

/* The stack indexes of the two Lua arrays. */
typedef struct sgl_keeper {
    lua_State *L;
    sgl_kept *kept;
    sg_allocator *allocator;
    int held_fields, held_tables;
} sgl_keeper;

/* Keeps the `count` tables from stack index `first` on, and every plain table and component that
 * they reach, and the values of the first whatever their metatables. If it raises, `kept` must be
 * filled again before it is used. */
void sgl_keep_tables(const sgl_keeper *keeper, int first, int count);

/* Finds what differs, and puts back the fields that are gone, which is all that can raise. Then
 * either of the two calls after it follows. */
void sgl_prepare_tables(const sgl_keeper *keeper);
void sgl_restore_tables(const sgl_keeper *keeper);
void sgl_unprepare_tables(const sgl_keeper *keeper);

/* Whether the table at `index` is among those that are kept. */
bool sgl_is_kept(const sgl_keeper *keeper, int index);

void sgl_free_kept(sg_allocator *allocator, sgl_kept *kept);

#endif
