/* Writing a snapshot as a file. */
#ifndef SGF_SAVE_H
#define SGF_SAVE_H

#include "gltf/write/outline.h"
#include "gltf/write/text.h"

/* Gives `out` the bytes of the file. `root` is an object with whatever else the document should
 * hold; it is added to. A path that ends in .glb gets the binary form. */
bool sgf_encode(sgf_snapshot *snapshot, json_t *root, const char *path, sgf_text *out,
                sgf_report *report);

/* The same, onto the disk. Unless `overwrite`, only a file of ours is replaced. */
bool sgf_save(sgf_snapshot *snapshot, json_t *root, const char *path, bool overwrite,
              sgf_report *report);

#endif
