/* What an asset remembers of its file: how to read its geometry later, and its `extras`.
 *
 * Geometry comes from the very bytes that were loaded, or not at all. The document is opened again
 * for the first mesh, and kept until the last. No file stays open between two calls. */
#ifndef SGF_SOURCE_H
#define SGF_SOURCE_H

#include "gltf/read/read.h"

typedef enum sgf_extras_kind {
    SGF_EXTRAS_OF_SCENE,
    SGF_EXTRAS_OF_CLIP,
    SGF_EXTRAS_OF_MESH,
    SGF_EXTRAS_OF_CAMERA,
    SGF_EXTRAS_OF_LIGHT,
    SGF_EXTRAS_OF_NODE,
    SGF_EXTRAS_KINDS
} sgf_extras_kind;

/* Gives a new asset its source, and returns the stamps for its buffers; NULL on failure. */
uint64_t *sgf_remember_file(sg_asset *asset, sgf_document *document, sgf_reading reading);

/* Keeps the JSON that geometry will need, if that is a small part of the document. */
void sgf_keep_geometry_json(sg_asset *asset, const sgf_document *document);

bool sgf_keep_extras(sg_asset *asset, const sgf_document *document);

/* NULL if there are none. The scene's index is 0. */
json_t *sgf_extras(const sg_asset *asset, sgf_extras_kind kind, uint32_t index);

/* An asset for a file that could not be read, with one reference; NULL if there is no memory. It is
 * called `name`, and a request for its geometry fails with `cause`. */
sg_asset *sgf_absent_asset(const sgf_access *access, const char *name, sg_allocator allocator,
                           const char *cause);

/* Where it was read from. Paths on the disk are absolute. */
const sgf_access *sgf_access_of(const sg_asset *asset);

/* Whether a request for geometry must bring the function that reads. */
bool sgf_borrows_read(const sg_asset *asset);

#endif
