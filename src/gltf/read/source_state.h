/* The inside of an asset's source, for the files of this folder. */
#ifndef SGF_SOURCE_STATE_H
#define SGF_SOURCE_STATE_H

#include "asset/account.h"
#include "gltf/read/geometry/materials.h"
#include "gltf/read/source.h"

typedef struct sgf_source {
    sg_asset_source base;
    sgf_access access; /* with absolute paths, if they are on the disk */
    sgf_reading reading;
    bool is_busy;
    uint64_t stamp, *buffer_stamps;
    json_t *extras[SGF_EXTRAS_KINDS]; /* arrays */

    /* For telling whether a later load may share the asset. */
    sg_account *account; /* that offers it, or NULL */
    uint64_t fingerprint;
    json_t *opened; /* as in sgf_document */
    bool names_files;

    json_t *trimmed; /* see trim.h; may be NULL */
    sg_arena geometry;
    sgf_arrays arrays;
    sgf_materials materials;
    uint32_t lacking_triangles, lacking_images; /* counts of the scene's meshes */
    bool wants_images;

    bool is_open;
    sgf_document document;
    sgf_buffers buffers;
    sgf_report report;
} sgf_source;

static inline sgf_source *sgf_source_of(const sg_asset *asset) {
    return (sgf_source *)asset->source;
}

/* The source's `read_geometry`. */
sg_status sgf_serve_geometry(sg_asset *asset, sg_geometry_request *request);

/* Closes the document, if it was left open for more geometry. */
void sgf_stop_serving(sgf_source *self);

#endif
