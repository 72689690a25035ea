/* Reading and writing transforms: what the rest of the library needs beyond scenegraph.h. */
#ifndef SG_CORE_POSE_H
#define SG_CORE_POSE_H

#include "maths/matrix.h"

/* A space in the world. `matrix` is that of `pose` unless `affine`, when it may hold shear. */
typedef struct sg_frame {
    sg_transform pose;
    sg_matrix matrix;
    bool affine;
} sg_frame;

/* What the entity's local transform is relative to, with that origin's post matrix. If the
 * result is `affine`, the entity is placed by its matrix; otherwise by its pose. */
sg_status sg_get_origin_frame(sg_world *world, sg_entity entity, sg_frame *frame);

/* The entity's own space, without its own post matrix. It also gives the origin's frame, if
 * `origin` is not NULL, so that an origin callback is asked once. */
sg_status sg_get_frame(sg_world *world, sg_entity entity, sg_frame *frame, sg_frame *origin);

/* SG_OK if the entity can be moved now: it lives, is not the root, and no callback is running. */
sg_status sg_check_movable(const sg_world *world, sg_entity entity);

/* The transform component. Without one, the local transform is the identity and has no origin. */
bool sg_has_transform(const sg_world *world, sg_entity entity);
sg_status sg_set_has_transform(sg_world *world, sg_entity entity, bool present);

/* One of a transform's ten numbers: translation, rotation, scale. The four local rotation numbers
 * keep what was written, and the pose uses them normalised. */
sg_status sg_get_local_column(const sg_world *world, sg_entity entity, int column, double *value);
sg_status sg_set_local_column(sg_world *world, sg_entity entity, int column, double value);

#endif
