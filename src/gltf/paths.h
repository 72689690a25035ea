/* Paths as text. Nothing here looks at the disk, and both slashes are separators. */
#ifndef SGF_PATHS_H
#define SGF_PATHS_H

#include "platform/disk.h"

/* Works "." and ".." out from the words alone. Each name that is left ends with a slash, so
 * `tidied` needs room for `length` + 2 bytes. */
void sgf_tidy_path(const char *path, size_t length, char *tidied);

/* The length of the folder that holds `path`, with its last separator. */
size_t sgf_folder_length(const char *path);

/* Whether it starts with a slash, a drive or a scheme. */
bool sgf_is_absolute(const char *path);

/* The path that `way` leads to from the folder of the file `base`, or `way` itself if `base` is
 * NULL. What stays under that folder keeps its spelling, which may be a URL's. False if it is too
 * long. */
bool sgf_join_path(const char *base, const char *way, size_t length, char path[SG_PATH_CAPACITY]);

/* The way from the folder of the file `base` to `path`. False if their words do not show one. */
bool sgf_find_way(const char *base, const char *path, char way[SG_PATH_CAPACITY]);

#endif
