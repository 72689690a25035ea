/* Reopening the model files that a level or a saved game refers to.
 *
 * Records refer to a model's nodes, meshes and clips by the indices that they had at saving. The
 * save has an entry for each model file with their names, so they can be found again after that
 * file has been edited.
 *
 * A file that cannot be opened gets a stand-in: an asset with no geometry or clips, which holds the
 * entry. A file that has lost a mesh gets one too, for the entities that showed that mesh, and so
 * does a missing file of added clips. Saving writes a stand-in's entry back unchanged, so a server
 * that has no art loses nothing. */
#ifndef SG_SAVE_LOAD_FILES_H
#define SG_SAVE_LOAD_FILES_H

#include "save/load/matching.h"
#include "save/stored/stored.h"

typedef struct sg_model_file {
    sg_asset *asset; /* a stand-in, if the file is absent */
    sg_asset *stand_in;
    const char *name; /* for messages */
    sg_item entry;
    sg_matches nodes, meshes, clips;
    uint32_t *showing;  /* by mesh: the first node that shows it, or SG_NO_INDEX */
    sg_entity *scratch; /* by node, and all zero between uses */
} sg_model_file;

/* The part of an asset that belongs to one load. The rest is shared by all loads of its file. */
typedef struct sg_model_files {
    sg_shared shared;
    sg_arena arena;
    sg_model_file *list; /* as `stored->files` */
    uint32_t count;
    bool is_open;         /* false while the host's function reads them */
    sg_problems problems; /* of this load; the asset's own list has those of the file */
} sg_model_files;

static inline sg_model_files *sg_files_of(const sg_asset *asset) {
    return (sg_model_files *)asset->files;
}

/* Among the problems of the file, or else of this load of it. NULL if there is none. */
static inline const char *sg_first_loss_of_load(const sg_asset *asset) {
    const char *loss = sg_first_loss(asset->problems);
    return loss ? loss : sg_first_loss(&sg_files_of(asset)->problems);
}

static inline bool sg_is_stand_in(const sg_asset *asset) {
    return asset->stored && asset->stored->absent_entry.at;
}

/* How files are read. If `world` is not NULL, a file that it has loaded already is reused. */
typedef struct sg_opener {
    sg_world *world;
    sg_allocator allocator;
    sg_read_fn read; /* NULL for the disk */
    void *user;
    bool lends_read; /* for these two, see sgf_reading */
    const void *reader;
    sgf_report *report;
} sg_opener;

/* Reads a file into an asset, with any records that this library saved in it. The caller releases
 * the asset. */
sg_asset *sg_open_asset(const sg_opener *opener, const char *path, const char *root,
                        sgf_reading reading);

/* Sets `asset->files`, unless that is done. It also reads the triangles of the mesh colliders, so
 * that nothing is read while the world is edited; with `wants_colliders`, those of every mesh. Only
 * a damaged entry or a lack of memory fails: all else is listed as a problem. */
bool sg_open_model_files(const sg_opener *opener, sg_asset *asset);

/* As sg_open_model_files, for an asset that was itself opened as a model file. Its files are read
 * in the same way as it was. */
bool sg_reopen_model_files(sg_world *world, sg_asset *asset, sgf_report *report);

/* The file that a record's key names, or NULL. */
sg_model_file *sg_find_model_file(const sg_asset *asset, sg_text key);

/* The present index of the mesh that a record saved, or SG_NO_INDEX if it is gone. */
uint32_t sg_find_mesh(const sg_model_file *file, uint32_t mesh, uint32_t node);

/* The name that a clip had, by the number that records give it. */
sg_text sg_saved_clip_name(const sg_model_file *file, uint32_t clip);

/* Adds to the problems of the asset's load. It fails only for lack of memory. */
bool sg_note(const sg_asset *asset, sgf_report *report, sg_problem_kind kind, const char *format,
             ...) SG_PRINTF(4, 5);

#endif
