/* Replacing a file so that it is always whole: the old content or the new. */
#ifndef SGF_REPLACE_H
#define SGF_REPLACE_H

#include "gltf/report.h"

/* Whether something is at `path` that a save would destroy. An empty file holds nothing. */
bool sgf_is_occupied(const char *path);

/* Writes a temporary file beside it, syncs that, and renames it. A symbolic link is followed, and
 * an existing file keeps its permissions. */
bool sgf_replace_file(const char *path, const void *bytes, size_t length, sgf_report *report);

#endif
