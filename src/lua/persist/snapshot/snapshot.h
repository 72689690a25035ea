/* A script's snapshot: the core's snapshot, the runtime's records, and the contents of tables. */
#ifndef SG_LUA_PERSIST_SNAPSHOT_SNAPSHOT_H
#define SG_LUA_PERSIST_SNAPSHOT_SNAPSHOT_H

#include "embed/storage.h"
#include "lua/persist/snapshot/tables.h"
#include "lua/runtime/activities.h"

enum { SGL_ARRAYS = 4 + SGL_ROSTERS };

/* See outcomes.c. */
typedef struct sgl_outcome {
    uint64_t serial;
    bool finished;
    sg_playback last; /* of a playback */
} sgl_outcome;

/* The Lua values in a snapshot. Collecting them can fail halfway. So a snapshot that is reused
 * fills a spare snapshot first, and on success swaps this struct and its Lua arrays with the
 * spare's. */
typedef struct sgl_contents {
    sg_allocator allocator;
    sgl_kept kept;
    sgl_outcome *outcomes;
    uint32_t outcome_count, outcome_capacity;
    uint64_t last_serial; /* when it was last filled */
} sgl_contents;

typedef struct sgl_snapshot {
    sgl_held block; /* since the world points to `core` */
    sgl_world *world;
    sg_allocator allocator;
    sg_snapshot core;
    sgl_contents contents;
    sgl_runtime runtime; /* its counts, and copies of the arrays that sgl_copy_runtime copies */
    size_t capacities[SGL_ARRAYS];
    size_t charged_bytes;
    bool collected; /* a finalizer may still reach it */
} sgl_snapshot;

/* The user values of the userdata that a script holds. */
enum {
    SGL_SNAPSHOT_WORLD = 1,
    SGL_SNAPSHOT_HELD,
    SGL_SNAPSHOT_SPARE, /* all the snapshots of a world share one, which lasts as long as they do */
    SGL_SNAPSHOT_LATE_TRANSFORMS, /* a list that is used only during a Restore */
    /* The Lua arrays. */
    SGL_SNAPSHOT_FIELDS,
    SGL_SNAPSHOT_WEAK_FIELDS,
    SGL_SNAPSHOT_TABLES,
    SGL_SNAPSHOT_HANDLES, /* of the entities that have Data, which is found through its handle */
    SGL_SNAPSHOT_SUBSCRIPTIONS, /* the event and the ticket of each */
    SGL_SNAPSHOT_VALUES = SGL_SNAPSHOT_SUBSCRIPTIONS
};

/* Copies the records, timers and rosters. `to` has room for them. */
void sgl_copy_runtime(sgl_runtime *to, const sgl_runtime *from);

/* The world at index 1, which must be between ticks and running no hook. */
sgl_world *sgl_check_between_ticks(lua_State *L);

/* A snapshot of that world. */
sgl_snapshot *sgl_check_snapshot(lua_State *L, int index, const char *name, const sgl_world *world);

/* Pushes the three Lua arrays of the snapshot at `index`. */
sgl_table_store sgl_push_table_store(lua_State *L, int index);

/* Empties the list at stack index `list` after `count` items, and pops it and all above it. */
void sgl_cut_list(lua_State *L, int list, lua_Integer count);

/* outcomes.c. The first can raise. The second follows sgl_settle_tickets. */
void sgl_keep_outcomes(const sgl_call *call, sgl_contents *contents);
void sgl_restore_outcomes(const sgl_call *call, const sgl_contents *contents);

int sgl_restore(lua_State *L);

#endif
