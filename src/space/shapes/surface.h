/* A mesh's triangles, where an entity and its GPU instances put them.
 *
 * The triangles are indexed once, in the mesh's own space, and the index is kept with the asset.
 * A search goes into that space only to rule triangles out. Those that remain are brought into the
 * world and tested there, so mirrors, shear and zero scales need no special case. */
#ifndef SG_SPACE_SURFACE_H
#define SG_SPACE_SURFACE_H

#include "asset/drawn.h"
#include "space/shapes/shape.h"

typedef struct sg_surface {
    sg_asset_mesh *mesh;
    sg_instances *instances; /* or NULL */
    sg_matrix matrix;
    double blur;
} sg_surface;

/* False if the entity's mesh is no surface: it is deformed, or its geometry is not there. */
bool sg_place_surface(const sg_world *world, sg_slot slot, const sg_matrix *matrix, double blur,
                      sg_surface *surface);

/* Indexes the triangles now, if there is memory, so that the first query need not. */
void sg_index_surface(const sg_world *world, sg_slot slot);

sg_extent sg_surface_extent(const sg_surface *surface);

/* A box that moves by up to `limit` along a unit direction, or that stands still. */
typedef struct sg_sweep {
    sg_extent extent;
    sg_vec3 direction;
    double limit;
} sg_sweep;

/* Looks at a piece, and returns the sweep's new limit, or SG_STOP to end one that stands still. */
typedef double (*sg_piece_fn)(void *user, const sg_convex *shape, uint64_t piece);
#define SG_STOP (-1.0)

/* Visits the triangles that the sweep may meet, and perhaps others. */
void sg_visit_surface(const sg_surface *surface, const sg_sweep *sweep, sg_piece_fn visit,
                      void *user);

#endif
