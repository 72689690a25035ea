/* Filling an asset from a glTF document. */
#ifndef SGF_READ_H
#define SGF_READ_H

#include "asset/asset.h"
#include "gltf/read/arrays.h"

typedef struct sgf_reading {
    uint64_t scene;  /* from 1, or 0 for the default */
    bool at_rest;    /* no clips, and a mesh, camera or light that is not valid is left out */
    bool lends_read; /* the document's function does not last: each later request brings one */
} sgf_reading;

/* An asset with one reference, or NULL with the document's report filled in. */
sg_asset *sgf_read_asset(sgf_document *document, sgf_reading reading);

/* Its steps, in order. */
bool sgf_read_nodes(sg_asset *asset, sgf_document *document);
bool sgf_read_hierarchy(sg_asset *asset, sgf_document *document, uint64_t scene);
bool sgf_read_meshes(sg_asset *asset, sgf_document *document, bool lenient);
bool sgf_read_optics(sg_asset *asset, sgf_document *document, bool lenient);
bool sgf_read_rigs(sg_asset *asset, sgf_buffers *buffers);
bool sgf_read_saved_nodes(sg_asset *asset, sgf_document *document);
bool sgf_mark_affine(sg_asset *asset, sgf_document *document);

/* Makes the asset's meshes, knowing nothing of them yet. */
bool sgf_list_meshes(sg_asset *asset, const sgf_document *document);

/* What the JSON says of a mesh's morph targets. */
bool sgf_read_morphs(sg_asset *asset, const sgf_document *document, uint32_t index);

/* Finds the boxes of its joints, and of any morph target that declares none, from its vertices. */
bool sgf_measure_mesh(sg_asset *asset, sgf_arrays *arrays, uint32_t index);

/* Carries on after a failure, unless it was a lack of memory. `problem` may be NULL; if not, it
 * gets the report's message. */
bool sgf_tolerate(sg_asset *asset, sgf_report *report, const char **problem);

/* The translation, rotation and scale that `owner` has. */
bool sgf_read_transform(const sgf_value *owner, sg_transform *transform, sgf_report *report);
bool sgf_read_matrix(const sgf_value *value, sg_matrix *matrix, sgf_report *report);

/* Sets the node's `camera`, `light` and `aimed`. */
bool sgf_read_attachments(const sgf_value *place, const sgf_value *cameras, const sgf_value *lights,
                          sg_asset_node *node, sgf_report *report);

/* sg_spawn_asset, with a failure worded by the file's places. */
bool sgf_spawn(sg_asset *asset, sg_world *world, sg_entity *entities, sgf_report *report);

static inline bool sgf_create_scratch_world(const sg_asset *asset, sg_world **world,
                                            sgf_report *report) {
    return sgf_check(report, NULL, sg_create_scratch_world(asset, world));
}

#endif
