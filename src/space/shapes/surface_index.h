/* The trees over a mesh's triangles and over a node's GPU instances. Each is made on first need,
 * and is kept with the asset for all that show it.
 *
 * Triangles are numbered through all of a mesh's primitives. Two in a row that lie close together,
 * as the halves of a quad do, share a leaf, which halves the tree. So an item is twice the number
 * of its first triangle, plus 1 if it has a second. */
#ifndef SG_SPACE_SURFACE_INDEX_H
#define SG_SPACE_SURFACE_INDEX_H

#include "space/shapes/surface.h"

typedef struct sg_triangle {
    float corners[3][3];
} sg_triangle;

typedef struct sg_surface_index {
    sg_tree tree;
    sg_box box;
    sg_triangle *triangles; /* copied, so that a hit costs one trip to memory */
} sg_surface_index;

/* The triangle whose corners start at that place among the indices. */
static inline sg_triangle sg_triangle_of(const sg_primitive *primitive, size_t first) {
    sg_triangle made;
    for (size_t i = 0; i < 3; i++)
        memcpy(made.corners[i], primitive->positions + (size_t)3 * primitive->indices[first + i],
               sizeof made.corners[i]);
    return made;
}

static inline sg_vec3 sg_corner_of(const sg_triangle *of, int i) {
    return (sg_vec3){of->corners[i][0], of->corners[i][1], of->corners[i][2]};
}

size_t sg_count_triangles(const sg_geometry *geometry);

/* Both give NULL if there is no memory. */
const sg_surface_index *sg_triangle_index(sg_asset_mesh *mesh);
const sg_surface_index *sg_instance_index(sg_surface surface);

#endif
