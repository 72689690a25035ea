/* Loading a file for a world. Its bytes count in the world's Stats, and it is not read again while
 * the world, or anything that came from it, still uses an earlier load of the same bytes. */
#ifndef SGF_CACHE_H
#define SGF_CACHE_H

#include "gltf/read/read.h"

/* An asset with one reference, or NULL with the report filled in. Each call gives a new one, which
 * shares with the others only what cannot change: see sg_copy_asset.
 *
 * `memory` is where its bytes come from, and must outlast it. If `document` is not NULL, the caller
 * closes it, whatever happens. It is left open if the file was parsed, as one that we saved always
 * is, and is otherwise all zero. */
sg_asset *sgf_load_asset_with(sg_world *world, const sgf_access *access, sgf_reading reading,
                              sg_allocator memory, sgf_document *document, sgf_report *report);

/* The same, from the world's allocator. */
static inline sg_asset *sgf_load_asset(sg_world *world, const sgf_access *access,
                                       sgf_reading reading, sgf_report *report) {
    return sgf_load_asset_with(world, access, reading, sg_get_allocator(world), NULL, report);
}

#endif
