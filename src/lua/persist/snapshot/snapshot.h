/* A script's snapshot: the core's snapshot, the runtime's records, and the contents of tables. */
#ifndef SG_LUA_PERSIST_SNAPSHOT_SNAPSHOT_H
#define SG_LUA_PERSIST_SNAPSHOT_SNAPSHOT_H

#include "lua/persist/snapshot/tables.h"
#include "lua/runtime/activities.h"
#include "snapshot/snapshot.h"

enum { SGL_ARRAYS = 4 + SGL_ROSTERS };

typedef struct sgl_snapshot {
    sgl_cargo cargo; /* since the world points to `core` */
    sgl_world *world;
    sg_allocator allocator;
    sg_snapshot core;
    sgl_kept kept;
    sgl_runtime runtime; /* its census, and copies of the arrays that sgl_list_arrays names */
    size_t capacities[SGL_ARRAYS];
    size_t charged_bytes;
    bool whole;     /* false if filling it ran out of memory */
    bool collected; /* a finalizer may still reach it */
} sgl_snapshot;

/* The user values of the userdata that a script holds. */
enum {
    SGL_SNAPSHOT_WORLD = 1,
    SGL_SNAPSHOT_CARGO,
    SGL_SNAPSHOT_FIELDS,
    SGL_SNAPSHOT_TABLES,
    SGL_SNAPSHOT_HANDLES, /* of the entities that have Data, which is found through its handle */
    SGL_SNAPSHOT_SUBSCRIPTIONS, /* the event and the ticket of each */
    SGL_SNAPSHOT_VALUES = SGL_SNAPSHOT_SUBSCRIPTIONS
};

/* One of the runtime's arrays: where its pointer is in an sgl_runtime, and the bytes in use. */
typedef struct sgl_array {
    size_t pointer, size;
} sgl_array;

void sgl_list_arrays(const sgl_runtime *runtime, sgl_array arrays[SGL_ARRAYS]);

static inline char *sgl_array_in(const sgl_runtime *runtime, const sgl_array *array) {
    char *items = NULL;
    memcpy((void *)&items, (const char *)runtime + array->pointer, sizeof items);
    return items;
}

/* The world at index 1, which must be between ticks and running no hook. */
sgl_world *sgl_check_resting(lua_State *L);

/* A snapshot of that world. */
sgl_snapshot *sgl_check_snapshot(lua_State *L, int index, const char *name, const sgl_world *world);

/* Pushes the two arrays of the snapshot at `index`. */
sgl_keeper sgl_push_keeper(lua_State *L, int index);

int sgl_restore(lua_State *L);

#endif
