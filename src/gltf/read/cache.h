/* Loading a file for a world. Its bytes count in the world's Stats, and it is not read again while
 * the world, or anything that came from it, still uses an earlier load of the same bytes. */
#ifndef SGF_CACHE_H
#define SGF_CACHE_H

#include "gltf/read/read.h"

/* An asset with one reference, or NULL with the report filled in. Each call gives a new one, which
 * shares with the others only what cannot change: see sg_copy_asset.
 *
 * `memory` is where its bytes come from, and must outlast it. */
sg_asset *sgf_load_asset(sg_world *world, const sgf_access *access, sg_allocator memory,
                         sgf_reading reading, sgf_report *report);

/* The newest load of that file that the world still uses, with no reference; or NULL. */
sg_asset *sgf_find_in_use(const sg_world *world, const char *path);

#endif
