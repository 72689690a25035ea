/* What the steps of the migration share. They edit jansson's trees in place. A lack of memory is
 * noted and the step goes on, since jansson takes NULL for any value. */
#ifndef SG_SAVE_MIGRATE_STEPS_H
#define SG_SAVE_MIGRATE_STEPS_H

#include "core/store/pool.h"
#include "gltf/read/data/document.h"

typedef struct sg_migration {
    sgf_document *document;
    sgf_report *report;
    uint64_t version; /* the newest of the file's records; 0 until one is found */
    bool is_foreign;  /* another tool has written the file since */
    bool lacks_memory;
    size_t values;     /* in the texts that have been parsed */
    json_t *namesakes; /* an object whose keys do not matter */
    json_t *scene;     /* its record */
    json_t *ids;       /* in a saved game: each slot's id */
} sg_migration;

/* Both steal the reference to `value` and return it, or NULL if there is no memory. */
json_t *sg_put(sg_migration *m, json_t *object, const char *key, json_t *value);
json_t *sg_append(sg_migration *m, json_t *array, json_t *value);

/* Copies a member of `from` to `to`, if it exists. */
void sg_put_copy(sg_migration *m, json_t *to, const char *key, json_t *from, const char *old_key);

/* The member, which is made if it is not there or is of another type. */
json_t *sg_inner_object(sg_migration *m, json_t *object, const char *key);
json_t *sg_inner_array(sg_migration *m, json_t *object, const char *key);

/* The object that a string holds as JSON, or as a Python literal. The caller owns it. */
json_t *sg_parse_text(sg_migration *m, const sgf_value *value, bool python);

/* Blender stores a property that it has no type for as the text of a Python literal. This writes
 * that as JSON, in at most twice its length, and returns the length. */
size_t sg_python_to_json(const char *text, size_t length, char *json);

/* records.c */

/* Classes and references, anywhere in a tree of stored values. */
void sg_migrate_values(sg_migration *m, json_t *json);

/* A record of a node or of the simulation entity. In a game, its `records` are there already. */
void sg_migrate_record(sg_migration *m, json_t *record);

/* Blender writes 0 and 1 for the booleans of a version 1 record. */
void sg_migrate_flag(sg_migration *m, json_t *owner, const char *key);

/* components.c. Moves the fields of a built-in component from its entry to the core's record. */
void sg_migrate_built_in(sg_migration *m, json_t *record, json_t *entry);

/* movement.c. Renames and reshapes a game's pools `mover` and `tween`. */
void sg_migrate_movement(sg_migration *m, json_t *pools);

/* pools.c. `entities` has each slot's record. */
bool sg_migrate_pools(sg_migration *m, json_t *pools, json_t *entities, json_t *scene);

/* Converts a number from the notation of a version 2 game to today's. */
json_t *sg_migrate_real(json_t *number);

/* A file's key, from its place among a game's assets. */
json_t *sg_file_key(const json_t *number);

/* game.c. `records` lists those of the file's nodes. */
bool sg_migrate_game(sg_migration *m, json_t *scene, json_t *records);

/* runtime.c */
void sg_migrate_runtime(sg_migration *m, json_t *resume, json_t *entities, json_t *scene);

#endif
