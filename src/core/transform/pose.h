/* Reading and writing transforms: what the rest of the library needs beyond scenegraph.h. */
#ifndef SG_CORE_TRANSFORM_POSE_H
#define SG_CORE_TRANSFORM_POSE_H

#include "maths/matrix.h"

/* A space in the world. `matrix` is that of `pose` unless `affine`, when it may hold shear. */
typedef struct sg_frame {
    sg_transform pose;
    sg_matrix matrix;
    bool affine;
} sg_frame;

/* False if the frame is flat. Only an affine frame needs `inverse`, and only then is it set. */
static inline bool sg_frame_invert(const sg_frame *frame, sg_matrix *inverse) {
    return !sg_vec3_has_zero(frame->pose.scale) &&
           (!frame->affine || sg_matrix_invert(&frame->matrix, inverse));
}

static inline sg_vec3 sg_frame_vector_from_world(const sg_frame *frame, const sg_matrix *inverse,
                                                 sg_vec3 vector) {
    if (frame->affine)
        return sg_matrix_vector(vector, inverse);
    return sg_vec3_div(sg_quat_rotate(vector, sg_quat_inverse(frame->pose.rotation)),
                       frame->pose.scale);
}

/* What the entity's local transform is relative to, with that origin's post matrix. If the
 * result is `affine`, the entity is placed by its matrix; otherwise by its pose. */
sg_status sg_get_origin_frame(sg_world *world, sg_entity entity, sg_frame *frame);

/* The entity's own space, without its own post matrix. */
sg_status sg_get_frame(sg_world *world, sg_entity entity, sg_frame *frame);

/* Copies `parts` of `from`, which must be finite, with the rotation normalised. */
static inline sg_status sg_take_parts(sg_transform *to, const sg_transform *from, unsigned parts) {
    if (((parts & SG_TRANSLATION) && !sg_vec3_is_finite(from->translation)) ||
        ((parts & SG_ROTATION) && !sg_quat_is_finite(from->rotation)) ||
        ((parts & SG_SCALE) && !sg_vec3_is_finite(from->scale)))
        return SG_ERROR_NOT_FINITE;
    if (parts > SG_ALL_PARTS || ((parts & SG_ROTATION) && sg_quat_is_zero(from->rotation)))
        return SG_ERROR_ARGUMENT;
    if (parts & SG_TRANSLATION)
        to->translation = from->translation;
    if (parts & SG_ROTATION)
        to->rotation = sg_quat_normalized(from->rotation);
    if (parts & SG_SCALE)
        to->scale = from->scale;
    return SG_OK;
}

/* As sg_get_global, for `parts` alone. */
sg_status sg_get_global_parts(sg_world *world, sg_entity entity, sg_transform *global,
                              unsigned parts);

/* The `parts` of the local transform that puts an entity at `global` in that origin's frame. */
sg_status sg_local_in_frame(const sg_frame *origin, const sg_transform *global, unsigned parts,
                            sg_transform *local);

/* SG_OK if the entity can be moved now: it lives, is not the root, and no callback is running. */
sg_status sg_check_movable(const sg_world *world, sg_entity entity);

/* Whether it has a transform component. */
bool sg_has_transform(const sg_world *world, sg_entity entity);

/* A column is one of a transform's ten numbers: translation, rotation, scale. */
enum { SG_COLUMN_COUNT = 10 };
_Static_assert(sizeof(sg_transform) == SG_COLUMN_COUNT * sizeof(double), "a row has no padding");

static inline double *sg_column(sg_transform *transform, int column) {
    return (double *)(void *)((char *)transform + (size_t)column * sizeof(double));
}

static inline sg_part sg_column_part(int column) {
    return column < 3 ? SG_TRANSLATION : column < 7 ? SG_ROTATION : SG_SCALE;
}

/* The four rotation columns keep what was written, and the pose uses them normalised. */
sg_status sg_get_local_column(const sg_world *world, sg_entity entity, int column, double *value);
sg_status sg_set_local_column(sg_world *world, sg_entity entity, int column, double value);

#endif
