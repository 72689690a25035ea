/* Packing Lua values, exactly and in a fixed order. docs/format.md lists their forms.
 *
 * It takes two passes. The survey refuses what cannot be stored, and finds the values that are
 * reached more than once. Packing then writes each of those once, in a list of `tables`: the
 * record's own if one entity alone reaches it, so that a tool can duplicate the node, and otherwise
 * the scene's.
 *
 * No script may run between the passes, so the caller stops the collector. Everything here raises,
 * with the cause of a refusal in the saver's report. */
#ifndef SG_LUA_PERSIST_VALUES_ENCODER_H
#define SG_LUA_PERSIST_VALUES_ENCODER_H

#include "embed/storage.h"
#include "lua/persist/values/objects.h"

/* A list of values that are written once, out of line, and referred to by their place in it. */
typedef struct sgl_apart {
    const char *form; /* how a value refers to one */
    int list;
    lua_Integer count, packed;
} sgl_apart;

typedef struct sgl_encoder {
    lua_State *L;
    const sgl_call *call;
    sg_saver *saver;
    const sgl_object_types *types;

    /* Stack indexes of tables. */
    int marks;        /* by value: who reaches it, and whether twice */
    int containers;   /* by table: the one in which it was first found */
    int pending;      /* tables that the survey has still to look into */
    int descriptions; /* by object, and by built-in component: see records/pack.c */
    int places;       /* by value: its place in its list */
    int classes;      /* each class that was met, by its address and by its name */
    int namesakes;    /* the names that classes of different ancestry share */
    int identities;   /* by userdata: see `note_identity` in survey.c */
    int pairs;        /* the keys and values of the tables that are being packed */
    lua_Integer pending_count;
    size_t string_bytes; /* surveyed so far */
    sgl_apart own, shared, objects;

    /* Where the survey started. */
    uint32_t owner; /* a node, SG_SIMULATION, or SGL_SHARED */
    sg_entity entity;
    const char *label;

    struct sgl_key *keys; /* see keys.h */
    uint32_t key_count, key_capacity;
} sgl_encoder;

#define SGL_SHARED SG_NO_INDEX
/* In a game, the owner of a value that only weak references lead to. */
#define SGL_WEAKLY_HELD (SG_SIMULATION - 1)

/* Pushes its tables. The first four members are set. */
void sgl_open_encoder(sgl_encoder *e);
void sgl_close_encoder(sgl_encoder *e);

/* Raises, with that cause in the report. */
SGL_RAISES void sgl_refuse_to_save(sgl_encoder *e, const char *format, ...) SG_PRINTF(2, 3);

/* The first pass. */

/* Names what is surveyed next: whose it is, and what a message calls it. */
void sgl_begin_survey(sgl_encoder *e, uint32_t owner, sg_entity entity, const char *label);

/* Goes over the table at `index`, such as a `Data`, and all that it holds. */
void sgl_survey_table(sgl_encoder *e, int index);

/* The same for a table that is not stored itself, but for its fields. Those that are keys of the
 * table at `skipped` are left out, unless that is 0. */
void sgl_survey_fields(sgl_encoder *e, int index, int skipped);

/* Pops the metatable of a class's instances, and notes that the file names that class. */
void sgl_survey_class(sgl_encoder *e);

/* Refuses the component at `object` if its class has an unregistered object as a default. `entity`
 * is for the message, and may be none. */
void sgl_check_defaults(sgl_encoder *e, int object, sg_entity entity);

/* Whether the survey of a game has reached the object without following a weak reference. */
bool sgl_is_held(const sgl_encoder *e, int index);

/* The second pass. */

void sgl_pack_value(sgl_encoder *e, int index);

/* Packs `key` and the fields of up to two tables as one, or nothing if they have none. `more` and
 * `skipped` may be 0. */
void sgl_pack_fields(sgl_encoder *e, const char *key, int index, int more, int skipped);

void sgl_pack_class(sgl_encoder *e, const struct sgl_class *class);

/* Adds to the open record the `tables` that it has referred to. */
void sgl_pack_own_tables(sgl_encoder *e);

/* Adds to the scene's record all that is still to be written. */
void sgl_pack_shared(sgl_encoder *e);

/* What both passes know. */

typedef enum sgl_value_form {
    SGL_SCALAR,
    SGL_REGISTERED,
    SGL_TABLE,
    SGL_VIEW,      /* a built-in field's read-only table, which is stored as its contents */
    SGL_GEOMETRIC, /* one of the four value types */
    SGL_ENTITY,
    SGL_ORIGIN,
    SGL_COMPONENT,
    SGL_CLASS,
    SGL_DESCRIBED,     /* see objects.h */
    SGL_RUNNING_STATE, /* a timer or the like, which a level stores as nil */
    SGL_UNSTORABLE
} sgl_value_form;

sgl_value_form sgl_form_of(sgl_encoder *e, int index);

/* The entity that the component at `index` is on in the saver's world, or SG_NO_ENTITY. `place`
 * gets its place among that entity's entries, or SG_NO_INDEX for a transform that has none. */
sg_entity sgl_locate_component(const sgl_encoder *e, int index, uint32_t *place);

/* Whether a component on an entity has an entry in the file. */
bool sgl_has_entry(const sgl_encoder *e, uint32_t component);

/* Whether the key is one of a component's own fields, and not the library's. */
bool sgl_is_own_field(const sgl_encoder *e, int key, int skipped);

/* The value's place in the list, from 0. A new one is added. */
lua_Integer sgl_place_apart(sgl_encoder *e, sgl_apart *apart, int index);

/* Of a mark. */
static inline bool sgl_is_repeated(lua_Integer mark) {
    return mark % 2 != 0;
}

static inline uint32_t sgl_owner_of_mark(lua_Integer mark) {
    return (uint32_t)(mark / 2);
}

#endif
