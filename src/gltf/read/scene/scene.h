/* The steps that fill an asset with a document's nodes and with what they carry. */
#ifndef SGF_SCENE_H
#define SGF_SCENE_H

#include "asset/asset.h"
#include "gltf/read/data/arrays.h"

/* In the order in which they run. */
bool sgf_read_nodes(sg_asset *asset, sgf_document *document);
bool sgf_read_hierarchy(sg_asset *asset, sgf_document *document, uint64_t scene);
bool sgf_read_meshes(sg_asset *asset, sgf_document *document);
bool sgf_read_optics(sg_asset *asset, sgf_document *document);
bool sgf_read_rigs(sg_asset *asset, sgf_buffers *buffers);
bool sgf_mark_affine(sg_asset *asset, sgf_document *document);

/* What the JSON says of a mesh's morph targets. */
bool sgf_read_morphs(sg_asset *asset, const sgf_document *document, uint32_t index);

/* Finds the boxes of its joints, and of any morph target that declares none, from its vertices. */
bool sgf_measure_mesh(sg_asset *asset, sgf_arrays *arrays, uint32_t index);

#endif
