/* Saving a subtree as a level, or a whole world as a game. The world must not change meanwhile.
 *
 * The caller drives it, so that it can add a script's values to each record:
 *
 *   sg_begin_save
 *   sg_begin_record and sg_end_record, for each node in order and then for SG_SIMULATION
 *   sg_finish_save, before which `out` takes more members of the scene's record
 *
 * Free the saver whatever fails. */
#ifndef SG_SAVE_WRITE_SAVER_H
#define SG_SAVE_WRITE_SAVER_H

#include "core/store/world.h"
#include "save/packed/packer.h"
#include "save/stored/stored.h"

/* A mesh that a script has named, and that no asset stands behind. */
typedef struct sg_named_mesh {
    const char *path; /* it must last as long as the saver */
    uint32_t index;
} sg_named_mesh;

typedef struct sg_saved_file {
    const sg_asset *asset; /* NULL for one that only an sg_named_mesh names */
    const char *key, *path;
} sg_saved_file;

typedef struct sg_saver {
    /* The caller sets these, and zeroes the rest. */
    const sg_world *world;
    sg_entity top;
    const char *path;
    bool is_game;
    bool on_disk; /* otherwise paths are only text */

    sgf_report report;
    sg_entity culprit;  /* the entity that a failure is about, if any */
    sg_problems losses; /* what has been left out */
    sg_packer out;

    sg_entity *entities; /* by node: the scene depth first, and then a game's other trees */
    uint32_t count, count_in_scene;
    uint32_t *nodes; /* by slot: the node plus 1, or 0 */

    sg_arena arena;
    uint32_t node;              /* whose record is open */
    size_t record, scene, game; /* offsets of open maps */
    sg_section list;            /* of a game's entities */
    sg_saved_file *files;
    uint32_t file_count, file_capacity;

    /* Only for a level. */
    sg_asset outline; /* the nodes, as glTF has them */
    size_t *records;  /* by node: the offset of its record */
    uint32_t *ids;    /* by node: 0 until something refers to it */
    uint32_t last_id;
    uint32_t *representatives; /* see models.c */
} sg_saver;

bool sg_begin_save(sg_saver *saver);

/* Opens the node's record, and writes what the core holds. `name` may be NULL. A prefab has no
 * record of the simulation entity, so it gets an empty one. */
bool sg_begin_record(sg_saver *saver, uint32_t node, const sg_named_mesh *name);
void sg_end_record(sg_saver *saver);

/* Writes the finished file to `bytes`, whose allocator the caller has set. */
bool sg_finish_save(sg_saver *saver, sgf_text *bytes);

void sg_free_saver(sg_saver *saver);

static inline sg_entity sg_saved_entity(const sg_saver *saver, uint32_t node) {
    return node == SG_SIMULATION ? sg_root(saver->world) : saver->entities[node];
}

/* SG_SIMULATION for the simulation entity; SG_NO_INDEX for one that is dead or is not saved. */
uint32_t sg_saved_node(const sg_saver *saver, sg_entity entity);

/* Packs a reference. In a level, it is 0 for an entity that has no node. */
void sg_pack_reference(sg_saver *saver, sg_entity entity);

/* The key of a model's file, which is added to the list. `path` counts only if `asset` is NULL. */
const char *sg_file_key_of(sg_saver *saver, const sg_asset *asset, const char *path);
void sg_pack_file(sg_saver *saver, const sg_asset *asset, const char *path);

/* Packs where an entity's local transform is relative to. */
void sg_pack_origin(sg_saver *saver, sg_entity origin, unsigned ignored_parts);

/* Notes what is left out. A lack of memory for that fails the save. */
void sg_note_loss(sg_saver *saver, const char *format, ...) SG_PRINTF(2, 3);

/* The steps of saving, by the file that holds them. */

/* records.c */
void sg_pack_records(sg_saver *saver, sg_slot slot, const sg_named_mesh *name);

/* models.c */
void sg_pack_membership(sg_saver *saver, sg_slot slot);

/* files.c. A level names only the files that have something for it to keep. */
bool sg_is_worth_naming(const sg_saver *saver, const sg_asset *asset);
void sg_pack_files(sg_saver *saver);

/* level.c */
bool sg_outline_level(sg_saver *saver);
void sg_pack_baked(sg_saver *saver, uint32_t node);
bool sg_write_level(sg_saver *saver, sgf_text *bytes);

/* game.c */
void sg_pack_game_entity(sg_saver *saver, uint32_t node);
void sg_pack_game(sg_saver *saver);
bool sg_write_game(sg_saver *saver, sgf_text *bytes);

/* Packs the parts that are not at their defaults, as members of the open map. */
void sg_pack_transform(sg_packer *out, const sg_transform *transform);
void sg_pack_matrix(sg_packer *out, const sg_matrix *matrix);

#endif
