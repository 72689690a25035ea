/* Paths as text. Nothing here looks at the disk, and both slashes are separators. */
#ifndef SGF_PATHS_H
#define SGF_PATHS_H

#include "platform/disk.h"

/* Resolves "." and ".." from the text alone. Each name that is left ends with a slash, so `tidied`
 * needs room for `length` + 2 bytes. */
void sgf_tidy_path(const char *path, size_t length, char *tidied);

/* The length of the folder that holds `path`, with its last separator. */
size_t sgf_folder_length(const char *path);

/* Whether it starts with a slash, a drive or a scheme. */
bool sgf_is_absolute(const char *path);

/* Resolves the relative path `way` against the folder of the file `base`, or gives `way` itself if
 * `base` is NULL. A result under that folder keeps the folder's spelling, which may be a URL's.
 * False if it is too long. */
bool sgf_join_path(const char *base, const char *way, size_t length, char path[SG_PATH_CAPACITY]);

/* Makes `path` relative to the folder of the file `base`. False if that cannot be done from their
 * text alone. */
bool sgf_find_way(const char *base, const char *path, char way[SG_PATH_CAPACITY]);

#endif
