/* The script's view of a world and of its entities.
 *
 * An entity's userdata is made when a script first asks for it, and its world then keeps it until
 * the entity is destroyed. It keeps its world in turn, as its user value. */
#ifndef SG_LUA_RUNTIME_HANDLES_H
#define SG_LUA_RUNTIME_HANDLES_H

#include "embed/world.h"
#include "lua/runtime/bridge.h"
#include "lua/runtime/state.h"
#include "lua/support/errors.h"
#include "lua/support/object.h"

typedef struct sgl_world {
    const sgl_type *type;
    sg_world *core; /* NULL once closed */
    sgl_bridge *bridge;
    size_t members_added; /* to any group, since the last group was made */
    /* Whether any entity has ever had one. Until then, Destroy and Snapshot skip that work. */
    bool has_had_data, has_had_origin_object;
    bool has_had_ticket_table; /* likewise: a routine's Step, or a task's results */
    bool may_reissue_ids;      /* since its first snapshot, or a saved game that failed to load */
    struct sgl_trace *traces;  /* see trace.h */
    sgl_runtime runtime;
} sgl_world;

/* A world's user values. All but the last are nil once it is closed. */
enum {
    /* Tables by slot, whose entries go with their entity. */
    SGL_WORLD_HANDLES = 1, /* entity userdata */
    SGL_WORLD_ORIGINS,     /* a follower's origin object */
    SGL_WORLD_DATA,
    /* Other tables. */
    SGL_WORLD_COMPONENTS,    /* by number */
    SGL_WORLD_SPARE_THREADS, /* by the component's number */
    SGL_WORLD_ACTIVITIES,    /* see activities.h */
    SGL_WORLD_CLASSES,       /* a label for each class's description */
    SGL_WORLD_STATE,         /* for the Lua half's own use */
    /* Weak tables. */
    SGL_WORLD_BIRTHS,  /* entity userdata by birth number, for a Restore to bring back */
    SGL_WORLD_TICKETS, /* of tweens and playbacks, by serial */
    /* Perhaps nil. */
    SGL_WORLD_COLUMNS,
    SGL_WORLD_MODELS,          /* see lua/api/animation/anchors.c */
    SGL_WORLD_LATE_TRANSFORMS, /* see sgl_push_transform_component */
    SGL_WORLD_PHYSICS,
    SGL_WORLD_ON_ERROR,
    SGL_WORLD_TRACES, /* the set of their userdata */
    /* Never nil. */
    SGL_WORLD_BRIDGE,
    SGL_WORLD_USER_VALUES = SGL_WORLD_BRIDGE
};

typedef struct sgl_entity {
    const sgl_type *type;
    sgl_world *world;
    sg_entity id;
} sgl_entity;

/* Set in the id of a userdata that must never name an entity, even if a Restore reissues its id. */
#define SGL_DEAD_ID ((sg_entity)1 << 63)

extern const sgl_type sgl_world_type, sgl_entity_type;

/* An open world. */
sgl_world *sgl_check_world(lua_State *L, int index, const char *name);

/* A live entity; one of `world`, unless that is NULL. */
const sgl_entity *sgl_check_entity(lua_State *L, int index, const char *name,
                                   const sgl_world *world);

/* The same for the value on top of the stack, which is `list[position]`. */
sg_entity sgl_check_element(lua_State *L, const char *list, size_t position,
                            const sgl_world *world);

/* The entity at index 1. It may be dead: use this where a core call follows, which will say so. */
static inline const sgl_entity *sgl_self(lua_State *L) {
    const sgl_entity *self = sgl_test(L, 1, &sgl_entity_type);
    return self ? self : sgl_check(L, 1, "self", &sgl_entity_type);
}

static inline const sgl_entity *sgl_live_self(lua_State *L) {
    return sgl_check_entity(L, 1, "self", NULL);
}

/* The same, in a world that may be edited now. */
const sgl_entity *sgl_writable_self(lua_State *L);

/* Pushes a new userdata for an id that is dead, which stays invalid whatever happens. */
void sgl_push_dead_entity(lua_State *L, int owner, sg_entity id);

/* Pushes an entity, or nil if it is dead. At `owner` is its world, or what has that world as its
 * first user value, as an entity does. */
void sgl_push_entity(lua_State *L, int owner, sg_entity id);

/* Pushes the world of `owner`, and then one of its user values. */
void sgl_push_world_value(lua_State *L, int owner, int user_value);

/* Pushes the userdata for the entity that the next core call will make; the caller sets its id.
 * Making it first means that no Lua allocation can fail, or run a finalizer, once the entity
 * exists. */
sgl_entity *sgl_push_upcoming_entity(lua_State *L, int world_index);

/* Lists the entity on top of the stack under its birth number, unless that is 0. */
void sgl_note_birth(lua_State *L, int world_index, uint32_t number);

/* Pushes the tables that are kept by slot, and returns the stack index of the first. */
int sgl_push_slot_tables(lua_State *L, int world_index);

/* Empties a slot's entries in those tables. It cannot raise. */
void sgl_forget_slot(lua_State *L, const sgl_world *world, int tables, sg_slot slot);

/* Pushes the entity's Data and returns true, or pushes nil. */
bool sgl_push_data(lua_State *L, int owner, sg_entity id);

/* Both are stack indexes, the first of a live entity. */
void sgl_set_data(lua_State *L, int entity, int data);

/* Swaps the value on top of the stack with the origin object of the entity at `index`. */
void sgl_swap_origin(lua_State *L, int index);

/* Lets go of the origin object of the live entity at `index`. */
void sgl_forget_origin(lua_State *L, int index);

/* Tells Lua's collector of what the core has allocated, which it cannot see, or dropped worlds
 * would pile up. Finalizers may run. */
void sgl_charge_now(lua_State *L, sgl_world *world);

static inline void sgl_charge_for_growth(lua_State *L, sgl_world *world) {
    enum { WORTH_TELLING = 16384 };
    if (world->core &&
        sg_allocated_bytes(world->core) > world->runtime.charged_bytes + WORTH_TELLING)
        sgl_charge_now(L, world);
}

/* Pushes and returns a userdata with room for that many ids. */
sg_entity *sgl_push_id_buffer(lua_State *L, size_t count);

/* Pushes an array of those of the entities that live. */
void sgl_push_entities(lua_State *L, int owner, const sg_entity *ids, size_t count);

/* Pushes and returns the path, or nil and NULL if there is none. */
const char *sgl_push_path(lua_State *L, const sgl_world *world, sg_entity source, sg_entity id);

/* Pushes the world userdata that wraps a core, or nil, without allocating. "View" always means that
 * userdata, or its stack index. */
void sgl_push_view(lua_State *L, const sg_world *core);

/* Pushes a weak table whose values are the open worlds. */
void sgl_push_views(lua_State *L);

/* Closes the world at index 1 without running a hook. The host may still hold the core. */
void sgl_release_core(lua_State *L);

/* For a __gc: if a core call is under way, asks to be finalized again later and returns true. */
bool sgl_postpone_collection(lua_State *L, const sgl_world *world);

/* Whether a value is "-Z" rather than "+Z". */
bool sgl_check_facing(lua_State *L, int index);

/* Pushes and returns the entity's quoted path, or what else tells it apart. */
const char *sgl_push_label(lua_State *L, const sgl_world *world, sg_entity id);

/* The same in bounded time: for an entity that is very deep, or among many siblings of its name, it
 * gives the last names and the id. */
const char *sgl_push_brief_label(lua_State *L, const sgl_world *world, sg_entity id);
const char *sgl_push_entity_label(lua_State *L, int index);

/* Its address marks the error that a failed Lua origin leaves on the caller's stack. */
extern const char sgl_origin_failure;

/* Raises the status as an error, or the error of the Lua origin that failed. */
SGL_RAISES void sgl_status_error(lua_State *L, sg_status status);

static inline sg_status sgl_leave_core(sgl_world *world, sg_status status) {
    world->bridge->caller = NULL;
    return status;
}

/* Makes a core call that returns a status. Every call that can read a global transform goes through
 * this, so that Lua origins run on the caller's thread. */
#define SGL_CALL(L, world, call) ((world)->bridge->caller = (L), sgl_leave_core(world, call))

/* The same, and raises if it failed. */
#define SGL_TRY(L, world, call)                                                                    \
    do {                                                                                           \
        sg_status tried = SGL_CALL(L, world, call);                                                \
        if (tried != SG_OK)                                                                        \
            sgl_status_error(L, tried);                                                            \
    } while (0)

/* Reads a world point from `index` on: three numbers, a vector3, or an entity of `world`, for its
 * global position. Returns the index that follows. */
int sgl_read_target(lua_State *L, int index, const char *name, sgl_world *world, sg_vec3 *point);

sg_space sgl_check_space(lua_State *L, int index);

#endif
