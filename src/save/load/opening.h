/* What the steps of sg_open_model_files share. */
#ifndef SG_SAVE_LOAD_OPENING_H
#define SG_SAVE_LOAD_OPENING_H

#include "platform/disk.h"
#include "save/load/files.h"

typedef struct sg_opening {
    const sg_opener *opener;
    sg_asset *asset; /* the one that names the files */
    sg_model_files *files;
    sg_place place;
    const sg_asset *game; /* if `asset` is a prefab that a game names */
    sg_item shared;       /* then the prefab's keys, each followed by the game's for that file */
} sg_opening;

/* The paths at which to look for a file, in order, and its name. */
typedef struct sg_location {
    char places[2][SG_PATH_CAPACITY];
    size_t count;
    const char *name;
} sg_location;

/* files.c. `key` serves as the path of an entry that has none. */
bool sg_locate(const sg_opening *o, sg_item entry, sg_item key, sg_location *where);

/* Opens the first of the paths that works. If none does, it returns NULL, and `cause` says why the
 * first failed. */
sg_asset *sg_open_located(const sg_opening *o, sg_item entry, const sg_location *where,
                          sgf_report *cause);

/* With one reference, or NULL on failure. A request for its geometry fails with `cause`. */
sg_asset *sg_make_stand_in(const sg_opening *o, sg_item entry, const sg_location *where,
                           const char *cause);

/* clips.c. Sets `file->clips`, and gives the file the clips and events that had been added to it,
 * unless it has them already. */
bool sg_match_clips(const sg_opening *o, sg_model_file *file, bool has_additions);

/* For a file that is absent itself. */
bool sg_remember_lenders(const sg_opening *o, const sg_model_file *file);

/* colliders.c. Reads the triangles that the asset's mesh colliders will need. */
bool sg_prepare_colliders(const sg_opening *o);

#endif
