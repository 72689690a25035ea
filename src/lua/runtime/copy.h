/* Deep copies of tables, without recursion and without running a metamethod.
 *
 * A table whose contents are state (see registered.h) is copied once however often it is reached,
 * so cycles and sharing come out as they were. Copies share any other table. A duplicate is what
 * stands for a value in the copy. */
#ifndef SGL_RUNTIME_COPY_H
#define SGL_RUNTIME_COPY_H

#include "lua/fields/fields.h"
#include "lua/support/compat.h"

typedef struct sgl_copier {
    lua_State *L;
    /* Stack indexes of two tables, or of nil until one is needed: what stands for what in the copy,
     * and the tables whose copies are still empty. */
    int copies, pending;
    lua_Integer pending_count;
    /* Each may be NULL. The first fills `copies` when it is made. The second replaces the userdata
     * on top of the stack, which has no duplicate, with what stands for it. */
    void (*find_copies)(struct sgl_copier *copier);
    void (*translate)(struct sgl_copier *copier);
} sgl_copier;

/* Pushes the copier's two places. */
sgl_copier sgl_new_copier(lua_State *L);

/* Makes `copies`, if that has not been done. */
void sgl_need_copies(sgl_copier *copier);

/* Pushes a duplicate for the table at `original`, with the same metatable unless that is protected
 * and unregistered. It stays empty until sgl_finish_copying. */
void sgl_push_pending_duplicate(sgl_copier *copier, int original);

/* Copies the keys and values of one table into another, but for the key at `skipped`, if not 0. The
 * tables in them stay empty until sgl_finish_copying. */
void sgl_copy_fields(sgl_copier *copier, int from, int to, int skipped);
void sgl_finish_copying(sgl_copier *copier);

#endif
