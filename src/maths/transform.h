/* Translation, rotation and scale, composed by the rule that never shears. */
#ifndef SG_MATHS_TRANSFORM_H
#define SG_MATHS_TRANSFORM_H

#include "maths/quat.h"

#define SG_TRANSFORM_IDENTITY ((sg_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

static inline bool sg_transform_is_finite(const sg_transform *t) {
    return sg_vec3_is_finite(t->translation) && sg_quat_is_finite(t->rotation) &&
           sg_vec3_is_finite(t->scale);
}

static inline void sg_copy_parts(sg_transform *to, const sg_transform *from, unsigned parts) {
    if (parts & SG_TRANSLATION)
        to->translation = from->translation;
    if (parts & SG_ROTATION)
        to->rotation = from->rotation;
    if (parts & SG_SCALE)
        to->scale = from->scale;
}

/* local * origin. The rotation is not normalised again. */
static inline sg_transform sg_transform_compose(const sg_transform *local,
                                                const sg_transform *origin) {
    sg_transform global;
    sg_quat mirrored = sg_quat_mirrored(local->rotation, origin->scale);
    SG_FORMULA_COMPOSE(double, global, *local, mirrored, *origin);
    return global;
}

static inline sg_vec3 sg_transform_point(sg_vec3 point, const sg_transform *t) {
    return sg_vec3_add(sg_quat_rotate(sg_vec3_mul(point, t->scale), t->rotation), t->translation);
}

/* Mirrored and turned, but not stretched. */
static inline sg_vec3 sg_transform_direction(sg_vec3 direction, const sg_transform *t) {
    return sg_quat_rotate(sg_vec3_mul(direction, sg_vec3_signs(t->scale)), t->rotation);
}

/* The x for which x * origin is `global`. Not finite if origin has a zero scale. */
static inline sg_transform sg_transform_relative(const sg_transform *global,
                                                 const sg_transform *origin) {
    sg_quat undo = sg_quat_inverse(origin->rotation);
    sg_vec3 offset = sg_quat_rotate(sg_vec3_sub(global->translation, origin->translation), undo);
    sg_quat rotation = sg_quat_mirrored(sg_quat_then(global->rotation, undo), origin->scale);
    return (sg_transform){sg_vec3_div(offset, origin->scale), sg_quat_normalized(rotation),
                          sg_vec3_div(global->scale, origin->scale)};
}

static inline sg_transform sg_transform_lerp(const sg_transform *a, const sg_transform *b,
                                             double t) {
    return (sg_transform){sg_vec3_lerp(a->translation, b->translation, t),
                          sg_quat_slerp(a->rotation, b->rotation, t),
                          sg_vec3_lerp(a->scale, b->scale, t)};
}

#endif
