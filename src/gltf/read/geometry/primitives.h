/* A mesh's primitives as lists of triangles. */
#ifndef SGF_PRIMITIVES_H
#define SGF_PRIMITIVES_H

#include "asset/shapes.h"
#include "gltf/read/data/arrays.h"

/* Whether it has positions, and is not points or lines. */
bool sgf_has_triangles(const sgf_value *primitive);

/* All but its material. Normals, colours and UVs that cannot be read are left out, with a note. */
bool sgf_read_primitive(sgf_arrays *arrays, const sgf_value *place, const sg_asset_mesh *mesh,
                        sg_primitive *primitive);

#endif
