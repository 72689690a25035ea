/* To and from Unreal's left-handed axes: X forward, Y right, Z up. Both ways are exact.
 * `0 - x` negates without making a -0. */
#ifndef SG_MATHS_UNREAL_H
#define SG_MATHS_UNREAL_H

#include "scenegraph.h"

static inline sg_transform sg_transform_from_unreal(const sg_transform *t) {
    return (sg_transform){{0 - t->translation.y, t->translation.z, t->translation.x},
                          {t->rotation.y, 0 - t->rotation.z, 0 - t->rotation.x, t->rotation.w},
                          {t->scale.y, t->scale.z, t->scale.x}};
}

static inline sg_transform sg_transform_to_unreal(const sg_transform *t) {
    return (sg_transform){{t->translation.z, 0 - t->translation.x, t->translation.y},
                          {0 - t->rotation.z, t->rotation.x, 0 - t->rotation.y, t->rotation.w},
                          {t->scale.z, t->scale.x, t->scale.y}};
}

#endif
